#include "sim/src/assets/textures/texture_shelf.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/src/document/node.h"
#include "sim/src/fields/read_settings.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

// Checks the entry, and fills in what its generator implies.
Settings completed(Settings entry) {
  if (entry.choose({kTextureEntry.file, kTextureEntry.generate}) == nullptr)
    entry.fail(R"(a texture needs "file" or "generate")");
  if (entry.has(kTextureEntry.file)) {
    for (const Field& key : Fields{kTextureEntry.size, kTextureEntry.seed, kTextureEntry.colors,
                                   kTextureEntry.detail}) {
      if (entry.given(key))
        entry.fail(key, fmt::format(R"("{}" goes only with "generate")", key.name));
    }
    return entry;
  }
  const Generator& generator = *find_generator(entry.get(kTextureEntry.generate));
  entry.assume(kTextureEntry.size, Point{1.0 * generator.size.width, 1.0 * generator.size.height});
  entry.assume(kTextureEntry.colors, generator.colors);
  entry.assume(kTextureEntry.detail, 1);
  const Point size = entry.get(kTextureEntry.size);
  if (size.x != std::floor(size.x) || size.y != std::floor(size.y)) {
    entry.fail(kTextureEntry.size, R"("size" must be in whole pixels)");
  }
  raster::check_picture_size(size.x, size.y, entry.place(kTextureEntry.size));
  return entry;
}

PixelRect area_in(const Image& image, const Settings& entry) {
  const Rect rect = entry.get(kTextureEntry.rect);
  const PixelRect area{static_cast<int>(rect.x), static_cast<int>(rect.y),
                       static_cast<int>(rect.width), static_cast<int>(rect.height)};
  if (rect != Rect{1.0 * area.x, 1.0 * area.y, 1.0 * area.width, 1.0 * area.height} ||
      area.width < 1 || area.height < 1 || area.x + area.width > image.width() ||
      area.y + area.height > image.height()) {
    entry.fail(kTextureEntry.rect,
               fmt::format(R"("rect" must be [x, y, width, height] in whole pixels, )"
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

std::string name_of(const StoredImage& stored) { return fmt::format("file {}", stored.digest); }

std::string name_of_part(const PixelRect& area, Color tint) {
  return fmt::format("{} {} {} {} {}", area.x, area.y, area.width, area.height,
                     std::bit_cast<std::uint32_t>(tint));
}

}  // namespace

Image generate_texture(const Settings& entry, std::uint64_t seed, std::string_view name,
                       const Resolver& files) {
  const Settings full = completed(entry);
  const Point size = full.get(kTextureEntry.size);
  Recipe recipe{{static_cast<int>(size.x), static_cast<int>(size.y)},
                full.get(kTextureEntry.colors),
                full.get(kTextureEntry.detail),
                full.has(kTextureEntry.seed)
                    ? Random(static_cast<std::uint64_t>(full.get(kTextureEntry.seed)),
                             full.get(kTextureEntry.generate))
                    : Random(seed, name)};
  const RowPainter paint = find_generator(full.get(kTextureEntry.generate))->prepare(recipe);
  Image image(recipe.size);
  files.for_each(image.height(), [&](int y) {
    paint(y, {&image.at(0, y), static_cast<std::size_t>(image.width())});
  });
  return image;
}

TextureShelf::TextureShelf(const NamedGroups& entries, const Groups& users, std::uint64_t seed,
                           const Resolver& files, const MadeTextures* earlier)
    : files_(files), seed_(seed), earlier_(earlier != nullptr ? *earlier : made_) {
  // Too many images are refused from their headers, before the first has taken its memory.
  for (const auto& [name, written] : entries) {
    const Settings& entry = entries_.emplace(name, completed(written)).first->second;
    if (entry.has(kTextureEntry.file)) expect_file(entry, kTextureEntry.file);
  }
  for (const Settings& user : users) expect_images_of(user);
  for (const auto& [name, entry] : entries) {
    if (entry.has(kTextureEntry.file)) find(name);
  }
}

void TextureShelf::expect_images_of(const Settings& user) {
  for (const Field& field : user.table().fields()) {
    for (const Settings& group : user.groups(field)) expect_images_of(group);
    if (field.type != FieldType::kTexture || !user.has(field)) continue;
    const std::string& name = user.text(field);
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) {
      if (name.find('.') != std::string::npos) expect_file(user, field);
    } else if (entry->second.has(kTextureEntry.size)) {
      const Point size = entry->second.get(kTextureEntry.size);
      reserve("generated " + name, size.x * size.y, entry->second, kTextureEntry.size);
    }
  }
}

void TextureShelf::expect_file(const Settings& settings, const Field& key) {
  const StoredImage* stored = nullptr;
  try {
    stored = &open(settings, key);
  } catch (const InputError&) {
    return;  // it may yet lose to a rival key; if not, loading it will fail again
  }
  reserve(name_of(*stored), 1.0 * stored->size.width * stored->size.height, settings, key);
}

void TextureShelf::reserve(const std::string& what, double pixels, const Settings& settings,
                           const Field& key) {
  if (reserved_.insert(what).second) reserved_pixels_ += pixels;
  if (reserved_pixels_ * sizeof(Color) > raster::kMaxDecodedImageBytes) {
    settings.fail(key, "the scene's images are past the limit of 1 GB once decoded");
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

const StoredImage& TextureShelf::open(const Settings& settings, const Field& key) {
  const std::string& name = settings.text(key);
  if (!opened_.contains(name)) {
    opened_.emplace(name, files_.blaming(settings, key, [&] { return files_.image(name); }));
  }
  return opened_.at(name);
}

SharedImage TextureShelf::load(const Settings& settings, const Field& key, ImageUse use) {
  const StoredImage& stored = open(settings, key);
  return reuse_or(name_of(stored) + (use == ImageUse::kData ? " as data" : ""), [&] {
    return files_.blaming(settings, key, [&] { return stored.decode(use); });
  });
}

SharedImage TextureShelf::make(const Settings& entry, const std::string& name, ImageUse use) {
  SharedImage image;
  if (entry.has(kTextureEntry.file)) {
    image = load(entry, kTextureEntry.file, use);
  } else {
    const Point size = entry.get(kTextureEntry.size);
    reserve("generated " + name, size.x * size.y, entry, kTextureEntry.size);
    image = reuse_or(fmt::format("{} {} {}", entry.hash(Settings::Scope::kAll), seed_, name),
                     [&] { return generate_texture(entry, seed_, name, files_); });
  }
  if (!entry.has(kTextureEntry.rect)) return image;
  const PixelRect area = area_in(*image, entry);
  const std::string part =
      fmt::format("{} of {}", name_of_part(area, kWhite), static_cast<const void*>(image.get()));
  reserve(part, 1.0 * area.width * area.height, entry, kTextureEntry.rect);
  return reuse_or(part, [&] { return cut_out(*image, area, kWhite); });
}

const Image* TextureShelf::find(const std::string& written) {
  const bool built_in = !entries_.contains(written) && find_generator(keyword(written)) != nullptr;
  const std::string name = built_in ? keyword(written) : written;
  if (built_in && !entries_.contains(name)) {
    entries_.emplace(name, completed(read_settings(parse_flow("{generate: " + name + "}"),
                                                   table_of<kTextureEntry>(), "")));
  }
  if (!entries_.contains(name)) return nullptr;
  SharedImage& image = by_name_[name];
  if (!image) image = make(entries_.at(name), name, ImageUse::kPicture);
  return image.get();
}

std::string TextureShelf::objection_to(const std::string& name) const {
  std::vector<std::string> known = generator_names();
  for (const auto& [declared, entry] : entries_) {
    if (find_generator(declared) == nullptr) known.insert(known.begin(), declared);
  }
  return "there is no texture " + in_quotes(name) + suggest(name, known, "textures");
}

const Image& TextureShelf::image(const Settings& settings, const Field& key, ImageUse use) {
  const std::string& name = settings.text(key);
  if (use == ImageUse::kData && entries_.contains(name)) return *make(entries_.at(name), name, use);
  if (const Image* named = find(name)) return *named;
  if (name.find('.') == std::string::npos) settings.fail(key, objection_to(name));
  return *load(settings, key, use);
}

Texture TextureShelf::get(const Settings& settings, const Field& key, Color tint) {
  const Image& whole = image(settings, key);
  return cell(settings, key, {0, 0, whole.width(), whole.height()}, tint);
}

Texture TextureShelf::cell(const Settings& settings, const Field& key, const PixelRect& area,
                           Color tint) {
  const Image& whole = image(settings, key);
  const std::pair part(&whole, name_of_part(area, tint));
  if (made_.textures.contains(part)) return made_.textures.at(part);
  const bool as_it_is = tint == kWhite && PixelSize{area.width, area.height} == whole.size();
  if (!as_it_is) {
    reserve(fmt::format("cell {}", made_.textures.size()), 1.0 * area.width * area.height, settings,
            key);
  }
  const Texture texture = earlier_.textures.contains(part) ? earlier_.textures.at(part)
                          : as_it_is                       ? Texture(whole)
                                                           : Texture(cut_out(whole, area, tint));
  return made_.textures.emplace(part, texture).first->second;
}

}  // namespace tendril::sim
