#include "sim/src/textures/image_budget.h"

#include <map>
#include <set>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "sim/src/scene/scene_data.h"

namespace tendril::sim {
namespace {

class Tally {
 public:
  Tally(const Settings& scene, const SceneFiles& files) : files_(files) {
    const std::vector<Settings> entries = scene.groups("textures");
    for (std::size_t i = 0; i < entries.size(); ++i) {
      entries_.emplace(scene.find("textures")->names[i], entries[i]);
      if (entries[i].has("file")) add_file(entries[i], "file");
    }
  }

  void add_textures_of(const Settings& settings) {
    for (const Field& field : settings.table().fields()) {
      const Value* value = settings.find(field.name);
      if (value == nullptr) continue;
      for (const Settings& group : value->groups) add_textures_of(group);
      if (field.type == FieldType::kTexture) add_texture(settings, field.name);
    }
  }

 private:
  void add_texture(const Settings& settings, std::string_view field) {
    const std::string& name = settings.text(field);
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) {
      if (name.find('.') != std::string::npos) add_file(settings, field);
    } else if (entry->second.has("size") && generated_.insert(name).second) {
      const Point size = entry->second.point("size");
      raster::check_picture_size(size.x, size.y, entry->second.place("size"));
      budget_.reserve(entry->second, "size", size.x * size.y);
    }
  }

  void add_file(const Settings& settings, std::string_view field) {
    const std::filesystem::path file = files_.locate(settings.text(field));
    if (files_seen_.insert(file.lexically_normal()).second) {
      budget_.reserve(settings, field, pixels_in(file));
    }
  }

  double pixels_in(const std::filesystem::path& file) const {
    try {
      const PixelSize size =
          raster::stored_image_size(files_.reader(file, SceneFiles::kMaxBytes), {});
      return 1.0 * size.width * size.height;
    } catch (const InputError&) {
      return 0;
    }
  }

  const SceneFiles& files_;
  ImageBudget budget_;
  std::map<std::string, Settings> entries_;
  std::set<std::string> generated_;
  std::set<std::filesystem::path> files_seen_;
};

}  // namespace

void ImageBudget::reserve(const Settings& settings, std::string_view field, double pixels) {
  pixels_ += pixels;
  if (pixels_ * sizeof(Color) > raster::kMaxDecodedImageBytes) {
    settings.fail(field, "the scene's images are past the limit of 1 GB once decoded");
  }
}

void check_images_fit(const SceneData& scene, const SceneFiles& files) {
  Tally tally(scene.settings, files);
  for (const SceneObject& object : scene.objects) tally.add_textures_of(object.settings);
}

}  // namespace tendril::sim
