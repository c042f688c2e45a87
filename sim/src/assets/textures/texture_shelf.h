#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "raster/src/limits.h"
#include "sim/src/assets/resolver.h"
#include "sim/src/assets/textures/generators.h"
#include "sim/src/assets/textures/made_textures.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {

inline constexpr struct TextureEntryKeys {
  static constexpr std::string_view kNoun = "a texture";
  Key<std::string> file =
      Field("file", "", "A PNG, a JPEG or an SVG, relative to the scene.").naming_file();
  Key<Rect> rect = Field("rect", "", "Use only this part, such as one cell of an atlas.")
                       .in("px", 0, raster::kMaxSidePx)
                       .constant();
  Key<Word> generate =
      Field("generate", "", "A built-in texture, in place of a file.").one_of(generator_names);
  Key<Point> size = Field("size", "", "Of a built-in texture, or to draw an SVG at.")
                        .in("px", 1, raster::kMaxSidePx)
                        .constant();
  Key<std::int64_t> seed =
      Field("seed", "", "By default it comes from the scene's seed and the name.")
          .in("", -9e15, 9e15)
          .usually(0, 100)
          .constant();
  Key<Colors> colors = Field("colors", "", "In place of the built-in texture's own.").constant();
  Key<double> detail = Field("detail", "", "2 makes its features half as large. By default 1.")
                           .in("", 0.1, 16)
                           .usually(0.25, 4)
                           .constant();
} kTextureEntry;

// Makes the built-in texture that such an entry asks for. The entry's own seed wins.
Image generate_texture(const Settings& entry, std::uint64_t seed, std::string_view name,
                       const Resolver& files);

// A scene's textures while it loads. Each is made once, and a built-in one only if it is used.
class TextureShelf {
 public:
  // The scene is scope 0, and each group that has textures of its own is another.
  using Scope = std::size_t;

  // `entries` are the scene's `textures`. What `earlier` has is not made again. All of these throw
  // InputError.
  TextureShelf(const NamedGroups& entries, std::uint64_t seed, const Resolver& files,
               const MadeTextures* earlier);

  // Enters a new one inside the present. A part keeps the built-in textures that outer scopes
  // redefine.
  void add_scope(const NamedGroups& entries, std::optional<std::uint64_t> seed, bool is_part);
  // Names are looked up from there outwards.
  void enter(Scope scope) { scope_ = scope; }
  Scope scope() const { return scope_; }
  // Counts the images that `user` names, so that too many are refused before any takes its memory.
  void expect_images_of(const Settings& user);
  // Reads the files of the present scope's entries, whether they are used or not.
  void read_files();

  // What the key names: an entry of `textures`, a built-in texture or a file. Throws InputError.
  Texture get(const Settings& settings, const Field& key, Color tint = kWhite);
  // One cell of that, cut out so that its neighbours cannot bleed into it.
  Texture cell(const Settings& settings, const Field& key, const PixelRect& area, Color tint);
  // The image that the key names.
  const Image& image(const Settings& settings, const Field& key, ImageUse use = ImageUse::kPicture);
  // The entry or the built-in texture of this name, or null.
  const Image* find(const std::string& written);
  // Why `name` is neither.
  std::string objection_to(const std::string& name) const;

  const Resolver& files() const { return files_; }

  const MadeTextures& made() const { return made_; }
  const auto& warnings() const { return warnings_; }

 private:
  struct Entry {
    Settings settings;
    std::string name;
    std::uint64_t seed = 0;
    SharedImage picture;  // once it is made

    std::string recipe() const;
  };
  struct Shelf {
    std::map<std::string, Entry> declared;
    std::map<std::string, Entry> built_in;  // those that are used
    std::uint64_t seed = 0;
    Scope outer = 0;
    bool is_part = false;
  };

  // Both give null if there is none. `is_set`: the name was not written in the part.
  Entry* declared(const std::string& name, bool is_set);
  Entry* entry_for(const std::string& written, bool is_set);
  const Image& picture_of(Entry& entry);
  template <typename Make>
  SharedImage reuse_or(const std::string& recipe, const Make& make);
  SharedImage make(const Entry& from, ImageUse use);
  const StoredImage& open(const Settings& settings, const Field& key);
  SharedImage load(const Settings& settings, const Field& key, ImageUse use);
  void expect_file(const Settings& settings, const Field& key);
  // Counts the pixels of `what` against the scene's limit, once. Throws InputError at the key.
  void reserve(const std::string& what, double pixels, const Settings& settings, const Field& key);

  const Resolver& files_;
  std::vector<Shelf> shelves_;  // by scope
  Scope scope_ = 0;
  std::map<std::string, StoredImage> opened_;
  std::vector<std::pair<Place, std::string>> warnings_;
  MadeTextures made_;
  const MadeTextures& earlier_;
  std::set<std::string> reserved_;
  double reserved_pixels_ = 0;
};

}  // namespace tendril::sim
