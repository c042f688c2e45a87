#include "sim/src/textures/texture_shelf.h"

#include <fmt/core.h>

#include <cmath>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "sim/src/document/text.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/textures/generators.h"
#include "sim/src/tooling/textures.h"
#include "support/src/hash.h"

namespace tendril::sim {
namespace {

// Checks the entry, and fills in what its generator implies.
Settings completed(Settings entry) {
  const std::string_view source = entry.choose({"file", "generate"});
  if (source.empty()) entry.fail("", R"(a texture needs "file" or "generate")");
  if (source == "file") {
    for (const char* key : {"size", "seed", "colors", "detail"}) {
      if (entry.given(key)) entry.fail(key, fmt::format(R"("{}" goes only with "generate")", key));
    }
    return entry;
  }
  const Generator& generator = *find_generator(entry.text("generate"));
  entry.assume("size", Point{1.0 * generator.size.width, 1.0 * generator.size.height});
  entry.assume("colors", Json::list(generator.colors));
  entry.assume("detail", 1);
  const Point size = entry.point("size");
  if (size.x != std::floor(size.x) || size.y != std::floor(size.y)) {
    entry.fail("size", R"("size" must be in whole pixels)");
  }
  raster::check_picture_size(size.x, size.y, entry.place("size"));
  return entry;
}

PixelRect area_in(const Image& image, const Settings& entry) {
  const Rect rect = entry.rect("rect");
  const PixelRect area{static_cast<int>(rect.x), static_cast<int>(rect.y),
                       static_cast<int>(rect.width), static_cast<int>(rect.height)};
  if (rect != Rect{1.0 * area.x, 1.0 * area.y, 1.0 * area.width, 1.0 * area.height} ||
      area.width < 1 || area.height < 1 || area.x + area.width > image.width() ||
      area.y + area.height > image.height()) {
    entry.fail("rect", fmt::format(R"("rect" must be [x, y, width, height] in whole pixels, )"
                                   "inside the {} x {} image",
                                   image.width(), image.height()));
  }
  return area;
}

Image cut_out(const Image& image, const PixelRect& area, Color tint) {
  Image part({area.width, area.height});
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x)
      part.at(x, y) = tinted(image.at(area.x + x, area.y + y), tint);
  }
  return part;
}

std::string name_of_part(const PixelRect& area, Color tint) {
  return fmt::format("{} {} {} {} {}", area.x, area.y, area.width, area.height,
                     Json(tint).compact());
}

}  // namespace

const Table& texture_table() {
  using enum FieldType;
  static const Table table(
      "a texture",
      {{
          Field("file", kText, "", "A PNG or a JPEG, relative to the scene."),
          Field("rect", kRect, "", "Use only this part, such as one cell of an atlas.")
              .in("px", 0, raster::kMaxSidePx)
              .constant(),
          Field("generate", kChoice, "", "A built-in texture, in place of a file.")
              .one_of(built_in_texture_names()),
          Field("size", kPoint, "", "Of a built-in texture.")
              .in("px", 1, raster::kMaxSidePx)
              .constant(),
          Field("seed", kInteger, "", "By default it comes from the scene's seed and the name.")
              .in("", -9e15, 9e15)
              .usually(0, 100)
              .constant(),
          Field("colors", kColors, "", "In place of the built-in texture's own.").constant(),
          Field("detail", kNumber, "", "2 makes its features half as large. By default 1.")
              .in("", 0.1, 16)
              .usually(0.25, 4)
              .constant(),
      }});
  return table;
}

std::uint64_t seed_of(const Settings& settings) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(settings.number("seed")));
}

Image generate_texture(const Settings& entry, std::uint64_t seed, std::string_view name,
                       ThreadPool& threads) {
  const Settings full = completed(entry);
  const Point size = full.point("size");
  Recipe recipe{
      {static_cast<int>(size.x), static_cast<int>(size.y)},
      full.colors("colors"),
      full.number("detail"),
      full.has("seed") ? Random(seed_of(full), full.text("generate")) : Random(seed, name)};
  const RowPainter paint = find_generator(full.text("generate"))->prepare(recipe);
  Image image(recipe.size);
  threads.run(image.height(), [&](int y, int /*worker*/) {
    paint(y, {&image.at(0, y), static_cast<std::size_t>(image.width())});
  });
  return image;
}

TextureShelf::TextureShelf(const Settings& scene, const SceneFiles& files, std::uint64_t seed,
                           const LoadOptions& options)
    : files_(files),
      seed_(seed),
      thread_count_(options.threads),
      earlier_(options.textures != nullptr ? *options.textures : made_) {
  const std::vector<Settings> entries = scene.groups("textures");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string& name = scene.find("textures")->names[i];
    const Settings& entry = entries_.emplace(name, completed(entries[i])).first->second;
    if (entry.has("file")) by_name_[name] = make(entry, name);
  }
}

template <typename Make>
SharedImage TextureShelf::reuse_or(const std::string& recipe, const Make& make) {
  if (!made_.images.contains(recipe)) {
    const auto found = earlier_.images.find(recipe);
    made_.images.emplace(recipe, found != earlier_.images.end()
                                     ? found->second
                                     : std::make_shared<const Image>(make()));
  }
  return made_.images.at(recipe);
}

SharedImage TextureShelf::load(const Settings& settings, std::string_view field) {
  SharedImage& image = by_file_[files_.locate(settings.text(field)).lexically_normal().string()];
  if (image) return image;
  const auto [bytes, size] = files_.read(settings, field, [](std::string file) {
    const PixelSize stored = raster::stored_image_size(file, {});
    return std::pair(std::move(file), stored);
  });
  budget_.reserve(settings, field, 1.0 * size.width * size.height);
  const auto decode = [&file = bytes] { return raster::decode_image(file, {}); };
  return image = reuse_or(fmt::format("file {}", hash_bytes(bytes)),
                          [&] { return files_.blaming(settings, field, decode); });
}

SharedImage TextureShelf::make(const Settings& entry, const std::string& name) {
  SharedImage image;
  if (entry.has("file")) {
    image = load(entry, "file");
  } else {
    budget_.reserve(entry, "size", entry.point("size").x * entry.point("size").y);
    image = reuse_or(fmt::format("{} {} {}", entry.json().compact(), seed_, name), [&] {
      if (!threads_) threads_.emplace(thread_count_);
      return generate_texture(entry, seed_, name, *threads_);
    });
  }
  if (!entry.has("rect")) return image;
  const PixelRect area = area_in(*image, entry);
  budget_.reserve(entry, "rect", 1.0 * area.width * area.height);
  return reuse_or(
      fmt::format("{} of {}", name_of_part(area, kWhite), static_cast<const void*>(image.get())),
      [&] { return cut_out(*image, area, kWhite); });
}

const Image& TextureShelf::image(const std::string& written, const Settings& settings,
                                 std::string_view field) {
  const bool built_in = !entries_.contains(written) && find_generator(keyword(written)) != nullptr;
  const std::string name = built_in ? keyword(written) : written;
  if (built_in && !entries_.contains(name)) {
    entries_.emplace(
        name, completed(read_settings(parse_yaml("generate: " + name, name), texture_table(), "")));
  }
  SharedImage& image = by_name_[name];
  if (image) return *image;
  if (const auto entry = entries_.find(name); entry != entries_.end()) {
    return *(image = make(entry->second, name));
  }
  if (name.find('.') != std::string::npos && !field.empty())
    return *(image = load(settings, field));
  std::vector<std::string> known = built_in_texture_names();
  for (const auto& [declared, entry] : entries_) {
    if (find_generator(declared) == nullptr) known.insert(known.begin(), declared);
  }
  settings.fail(field, "there is no texture " + in_quotes(name) + suggest(name, known, "textures"));
}

Texture TextureShelf::get(const Settings& settings, std::string_view field, Color tint) {
  const Image& whole = image(settings.text(field), settings, field);
  return cell(settings, field, {0, 0, whole.width(), whole.height()}, tint);
}

Texture TextureShelf::cell(const Settings& settings, std::string_view field, const PixelRect& area,
                           Color tint) {
  const Image& whole = image(settings.text(field), settings, field);
  const std::pair key(&whole, name_of_part(area, tint));
  if (made_.textures.contains(key)) return made_.textures.at(key);
  const bool as_it_is = tint == kWhite && PixelSize{area.width, area.height} == whole.size();
  if (!as_it_is) budget_.reserve(settings, field, 1.0 * area.width * area.height);
  const Texture texture = earlier_.textures.contains(key) ? earlier_.textures.at(key)
                          : as_it_is                      ? Texture(whole)
                                                          : Texture(cut_out(whole, area, tint));
  return made_.textures.emplace(key, texture).first->second;
}

}  // namespace tendril::sim
