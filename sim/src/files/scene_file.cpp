#include "sim/src/files/scene_file.h"

#include <algorithm>
#include <map>
#include <optional>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "sim/src/assets/font.h"
#include "sim/src/assets/svg/svg_file.h"
#include "sim/src/assets/svg_name.h"
#include "sim/src/kinds/registry.h"
#include "sim/src/load/load_scene.h"
#include "sim/src/pack/pack.h"
#include "support/src/system/files.h"
#include "support/src/system/thread_pool.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxAssetBytes = std::size_t{1} << 30;

FileReader reader_for(const LoadOptions& options) {
  return options.read ? options.read : read_file;
}

std::optional<PixelSize> size_in(const std::string& fragment) {
  if (fragment.empty()) return std::nullopt;
  const std::size_t by = fragment.find('x');
  const std::optional<double> width = parse_number(fragment.substr(0, by));
  const std::optional<double> height = parse_number(fragment.substr(by + 1));
  if (!width || !height) throw InputError(R"(a texture is the whole page; "rect" cuts a part out)");
  raster::check_picture_size(*width, *height);
  return PixelSize{static_cast<int>(*width), static_cast<int>(*height)};
}

Image decode_embedded(std::string_view bytes) { return raster::decode_image(bytes, {}); }

class Folder : public Resolver {
 public:
  Folder(std::filesystem::path folder, const LoadOptions& options)
      : folder_(std::move(folder)), read_(reader_for(options)), thread_count_(options.threads) {}

  std::string bytes(const std::string& name) const override {
    return read_(locate(name), kMaxAssetBytes);
  }

  StoredImage image(const std::string& name) const override {
    if (const std::optional<SvgName> svg = svg_name_in(name))
      return svg_image(bytes(svg->file), size_in(svg->fragment), decode_embedded);
    std::string file = bytes(name);
    return {raster::stored_image_size(file, {}), hash_bytes(file),
            [file = std::move(file)](ImageUse use) {
              using enum raster::ImageColors;
              return raster::decode_image(file, {}, use == ImageUse::kData ? kAsStored : kAsShown);
            }};
  }

  TextLine line(const std::string& font, std::u32string_view text) const override {
    if (!fonts_.contains(font)) fonts_.emplace(font, font.empty() ? Font() : Font(bytes(font)));
    return fonts_.at(font).set(text);
  }

  SvgFigure figure(const std::string& name, double side_px) const override {
    return svg_figure(bytes(name), side_px, decode_embedded);
  }

  std::string locate(const std::string& name) const override {
    std::string relative = name;
    std::ranges::replace(relative, '\\', '/');
    return (folder_ / relative).string();
  }

  void for_each(int count, const std::function<void(int)>& task) const override {
    if (!threads_) threads_.emplace(thread_count_);
    threads_->run(count, [&](int index, int /*worker*/) { task(index); });
  }

 private:
  std::filesystem::path folder_;
  FileReader read_;
  int thread_count_;
  mutable std::map<std::string, Font> fonts_;
  mutable std::optional<ThreadPool> threads_;
};

}  // namespace

std::unique_ptr<Resolver> files_beside(const std::filesystem::path& scene,
                                       const LoadOptions& options) {
  return std::make_unique<Folder>(scene.parent_path(), options);
}

Scene read_scene_file(const std::filesystem::path& file, const LoadOptions& options) {
  return scene_from(
      {file.string(), reader_for(options)(file, kMaxSceneBytes), options.overrides, options.loop},
      all_kinds(), *files_beside(file, options), options.textures);
}

std::string pack_scene_file(const std::filesystem::path& file, const LoadOptions& options) {
  const std::unique_ptr<Resolver> files = files_beside(file, options);
  const SceneSource source{file.string(), reader_for(options)(file, kMaxSceneBytes),
                           options.overrides};
  return pack_of(document_of(source, all_kinds(), *files), all_kinds(), *files);
}

}  // namespace tendril::sim

namespace tendril {

Scene Scene::load(const std::filesystem::path& file, const std::vector<std::string>& overrides) {
  return sim::read_scene_file(file, {.overrides = overrides});
}

}  // namespace tendril
