#include "sim/src/assets/textures/texture_shelf.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/src/assets/svg_name.h"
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
    if (entry.has(kTextureEntry.size) && !svg_name_in(entry.get(kTextureEntry.file)))
      entry.fail(kTextureEntry.size, R"("size" goes only with "generate" or an SVG file)");
    for (const Field& key :
         Fields{kTextureEntry.seed, kTextureEntry.colors, kTextureEntry.detail}) {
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

bool is_set(const Settings& settings, const Field& key) {
  return settings.find(key)->layer > 0 || settings.find(key)->origin == Origin::kOverride;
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

std::string TextureShelf::Entry::recipe() const {
  return fmt::format("{} {} {}", settings.hash(Settings::Scope::kAll), seed, name);
}

TextureShelf::TextureShelf(const NamedGroups& entries, std::uint64_t seed, const Resolver& files,
                           const MadeTextures* earlier)
    : files_(files), earlier_(earlier != nullptr ? *earlier : made_) {
  add_scope(entries, seed, false);
}

void TextureShelf::add_scope(const NamedGroups& entries, std::optional<std::uint64_t> seed,
                             bool is_part) {
  Shelf shelf{.seed = seed ? *seed : shelves_[scope_].seed, .outer = scope_, .is_part = is_part};
  for (const auto& [name, written] : entries) {
    const Entry entry{completed(written), name, shelf.seed};
    if (entry.settings.has(kTextureEntry.file)) expect_file(entry.settings, kTextureEntry.file);
    shelf.declared.emplace(name, entry);
  }
  shelves_.push_back(std::move(shelf));
  scope_ = shelves_.size() - 1;
}

void TextureShelf::read_files() {
  for (auto& [name, entry] : shelves_[scope_].declared) {
    if (entry.settings.has(kTextureEntry.file)) picture_of(entry);
  }
}

void TextureShelf::expect_images_of(const Settings& user) {
  for (const Field& field : user.table().fields()) {
    if (field.table != nullptr) {
      for (const Settings& group : user.groups(field)) expect_images_of(group);
    }
    if (field.type != FieldType::kTexture || !user.has(field)) continue;
    const std::string& name = user.text(field);
    const Entry* entry = declared(name, is_set(user, field));
    if (entry == nullptr) {
      if (name.find('.') != std::string::npos) expect_file(user, field);
    } else if (entry->settings.has(kTextureEntry.generate)) {
      const Point size = entry->settings.get(kTextureEntry.size);
      reserve(entry->recipe(), size.x * size.y, entry->settings, kTextureEntry.size);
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
  std::string name = settings.text(key);
  if (&settings.table() == &table_of<kTextureEntry>() && settings.has(kTextureEntry.size)) {
    const Point size = settings.get(kTextureEntry.size);
    name += fmt::format("#{}x{}", size.x, size.y);
  }
  if (opened_.contains(name)) return opened_.at(name);
  const StoredImage& stored = opened_[name] =
      files_.blaming(settings, key, [&] { return files_.image(name); });
  if (!stored.warning.empty())
    warnings_.emplace_back(settings.place(key), settings.text(key) + ": " + stored.warning);
  return stored;
}

SharedImage TextureShelf::load(const Settings& settings, const Field& key, ImageUse use) {
  const StoredImage& stored = open(settings, key);
  return reuse_or(name_of(stored) + (use == ImageUse::kData ? " as data" : ""), [&] {
    return files_.blaming(settings, key, [&] { return stored.decode(use); });
  });
}

SharedImage TextureShelf::make(const Entry& from, ImageUse use) {
  const Settings& entry = from.settings;
  SharedImage image;
  if (entry.has(kTextureEntry.file)) {
    image = load(entry, kTextureEntry.file, use);
  } else {
    const Point size = entry.get(kTextureEntry.size);
    reserve(from.recipe(), size.x * size.y, entry, kTextureEntry.size);
    image = reuse_or(from.recipe(),
                     [&] { return generate_texture(entry, from.seed, from.name, files_); });
  }
  if (!entry.has(kTextureEntry.rect)) return image;
  const PixelRect area = area_in(*image, entry);
  const std::string part =
      fmt::format("{} of {}", name_of_part(area, kWhite), static_cast<const void*>(image.get()));
  reserve(part, 1.0 * area.width * area.height, entry, kTextureEntry.rect);
  return reuse_or(part, [&] { return cut_out(*image, area, kWhite); });
}

TextureShelf::Entry* TextureShelf::declared(const std::string& name, bool is_set) {
  for (Scope scope = scope_;; scope = shelves_[scope].outer) {
    Shelf& shelf = shelves_[scope];
    if (const auto found = shelf.declared.find(name); found != shelf.declared.end())
      return &found->second;
    if (scope == 0 || (shelf.is_part && !is_set && find_generator(name) != nullptr)) return nullptr;
  }
}

TextureShelf::Entry* TextureShelf::entry_for(const std::string& written, bool is_set) {
  if (Entry* entry = declared(written, is_set)) return entry;
  const std::string name = keyword(written);
  if (find_generator(name) == nullptr) return nullptr;
  if (Entry* entry = declared(name, is_set)) return entry;
  Shelf& shelf = shelves_[scope_];
  if (!shelf.built_in.contains(name)) {
    const Node keys = parse_flow("{generate: " + name + "}");
    shelf.built_in.emplace(
        name,
        Entry{completed(read_settings(keys, table_of<kTextureEntry>(), "")), name, shelf.seed});
  }
  return &shelf.built_in.at(name);
}

const Image& TextureShelf::picture_of(Entry& entry) {
  if (!entry.picture) entry.picture = make(entry, ImageUse::kPicture);
  return *entry.picture;
}

const Image* TextureShelf::find(const std::string& written) {
  Entry* entry = entry_for(written, false);
  return entry != nullptr ? &picture_of(*entry) : nullptr;
}

std::string TextureShelf::objection_to(const std::string& name) const {
  std::vector<std::string> known = generator_names();
  for (Scope scope = scope_;; scope = shelves_[scope].outer) {
    for (const auto& [own, entry] : shelves_[scope].declared) {
      if (find_generator(own) == nullptr) known.insert(known.begin(), own);
    }
    if (scope == 0) break;
  }
  return "there is no texture " + in_quotes(name) + suggest(name, known, "textures");
}

const Image& TextureShelf::image(const Settings& settings, const Field& key, ImageUse use) {
  const std::string& name = settings.text(key);
  if (Entry* entry = entry_for(name, is_set(settings, key)))
    return use == ImageUse::kData ? *make(*entry, use) : picture_of(*entry);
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
