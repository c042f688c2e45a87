// The textures that an engine is given. It need only clamp and filter them: each comes shrunk to
// about the size at which it is drawn, and with a border if it repeats.

#pragma once

#include <tendril/raster/mesh.h>
#include <tendril/raster/paint.h>

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <variant>
#include <vector>

namespace tendril::runtime {

// A radial gradient about a texture's middle. A radius of 1 reaches its sides.
struct Rings {
  std::vector<ColorStop> stops;
  double from = 0;
  double to = 0;
};

struct TextureUse {
  struct Axis {
    Wrap wrap = Wrap::kClamp;
    int count = 0;  // of texels, after halving
    int halvings = 0;

    // A small tile is stored several times over, so that it takes fewer triangles.
    int repeats() const;
    int border() const { return wrap == Wrap::kClamp ? 0 : 1; }
    int stored() const { return repeats() * count + 2 * border(); }
  };

  Image image() const;
  bool is_opaque() const;

  std::variant<Texture, Rings> source;
  std::array<Axis, 2> axes;
  bool smooth = true;
  bool silhouette = false;  // white, with the texture's alpha
  bool premultiplied = false;
};

// Numbers them from 0, which is white. Threads may share it.
class TextureTable {
 public:
  TextureTable();

  // A number is never given to another texture.
  std::uint32_t number_of(const TextureUse& use);
  // Throws InputError for one that was never given, or has not been used for thousands of others.
  TextureUse find(std::uint32_t number) const;

 private:
  struct Entry {
    TextureUse use;
    std::uint32_t number = 0;
    std::uint64_t last_used = 0;
  };

  mutable std::mutex lock_;
  std::map<std::uint64_t, Entry> entries_;  // by a hash of their images
  std::uint32_t next_number_ = 0;
  std::uint64_t uses_ = 0;
};

}  // namespace tendril::runtime
