#include "server/src/stream/vertex_frame.h"

#include <libdeflate.h>

#include <algorithm>
#include <bit>
#include <new>
#include <unordered_map>

#include "raster/src/formats/image_codec.h"
#include "raster/src/texture/texture_data.h"
#include "server/src/protocol/packets.h"
#include "support/src/hash.h"

namespace tendril::server {
namespace {

using raster::Draw;
using raster::NumberArray;

constexpr int kDeflateLevel = 4;
// How far to look for an array that an item inserted or removed before it has shifted.
constexpr std::size_t kSearchReach = 8;

enum class Origin : std::uint8_t { kSame, kNew, kChanged };

// The one statement of a draw's numbers, in order. Viewers learn it from `draw_layout`.
void lay_out(const Draw& draw, TextureId texture, auto& out) {
  const auto transform = [&](const char* name, const Transform& t) {
    out.floats(name, t.a, t.b, t.c, t.d, t.e, t.f);
  };
  out.integers("op", draw.op);
  out.integers("composite", draw.composite);
  out.integers("rule", draw.rule);
  out.array("positions", draw.positions);
  out.array("indices", draw.indices);
  out.array("colors", draw.colors);
  out.array("uvs", draw.uvs);
  out.array("stops", draw.stops);
  out.integers("texture", texture);
  out.integers("shading", draw.shading);
  out.integers("edges", draw.edge_u, draw.edge_v);
  out.integers("smoothing", draw.smoothing);
  out.integers("color", draw.color.r, draw.color.g, draw.color.b, draw.color.a);
  out.integers("alpha", draw.alpha);
  out.integers("bounds", draw.bounds.x, draw.bounds.y, draw.bounds.width, draw.bounds.height);
  transform("to_pixels", draw.to_px);
  transform("to_paint", draw.to_paint);
  const auto [q0, q1, q2, q3] = draw.parameters;
  out.floats("parameters", q0, q1, q2, q3);
}

struct DrawWriter {
  void integers(const char* /*name*/, auto... values) {
    (numbers.push_back(static_cast<std::int32_t>(values)), ...);
  }
  void floats(const char* name, auto... values) {
    integers(name,
             std::bit_cast<std::int32_t>(static_cast<float>(std::clamp(values, -1e30, 1e30)))...);
  }
  // The draws themselves are array 0, so 0 means none.
  void array(const char* name, raster::Index index) { integers(name, index + 1); }

  std::vector<std::int32_t> numbers;
};

struct DrawDescriber {
  void integers(const char* name, auto... values) {
    parts.push_back({name, "integer", sizeof...(values)});
  }
  void floats(const char* name, auto... values) {
    parts.push_back({name, "float", sizeof...(values)});
  }
  void array(const char* name, raster::Index /*index*/) { parts.push_back({name, "array", 1}); }

  std::vector<DrawPart> parts;
};

void put_varint(std::string& bytes, std::size_t value) {
  for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
  bytes += static_cast<char>(value);
}

// Small differences of either sign become small numbers.
void put_difference(std::string& bytes, std::uint32_t difference) {
  put_varint(bytes, (difference << 1) ^ (0U - (difference >> 31)));
}

// Neighbouring vertices move alike, so each change is told from that of the vertex before.
void put_numbers(std::string& bytes, const NumberArray& array, std::span<const std::int32_t> base) {
  const auto change = [&](std::size_t i) {
    return static_cast<std::uint32_t>(array.numbers[i]) -
           static_cast<std::uint32_t>(i < base.size() ? base[i] : 0);
  };
  const auto stride = static_cast<std::size_t>(array.stride);
  put_varint(bytes, stride);
  put_varint(bytes, array.numbers.size());
  for (std::size_t i = 0; i < array.numbers.size(); ++i) {
    put_difference(bytes, change(i) - (stride != 0 && i >= stride ? change(i - stride) : 0));
  }
}

std::optional<std::size_t> find_forerunner(const NumberArray& array,
                                           std::span<const NumberArray> before,
                                           std::size_t expected) {
  for (std::size_t i = expected; i < std::min(expected + kSearchReach, before.size()); ++i) {
    if (before[i].stride != array.stride) continue;
    if (array.stride == 0 || before[i].numbers.size() == array.numbers.size()) return i;
  }
  return std::nullopt;
}

std::string differences(std::span<const NumberArray> arrays, std::span<const NumberArray> before) {
  std::unordered_map<std::uint64_t, std::size_t> by_hash;
  for (std::size_t i = 0; i < before.size(); ++i) by_hash[before[i].hash] = i;
  std::string bytes;
  put_varint(bytes, arrays.size());
  std::size_t expected = 0;
  for (const NumberArray& array : arrays) {
    const auto same = by_hash.find(array.hash);
    const bool is_same = same != by_hash.end();
    const auto source = is_same ? same->second : find_forerunner(array, before, expected);
    put(bytes, is_same ? Origin::kSame : source ? Origin::kChanged : Origin::kNew);
    if (source) {
      put_difference(bytes, static_cast<std::uint32_t>(*source - expected));
      expected = *source + 1;
    }
    if (is_same) continue;
    put_numbers(bytes, array, source ? before[*source].numbers : std::span<const std::int32_t>());
  }
  return bytes;
}

std::string zlib_compressed(const std::string& bytes) {
  thread_local const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)>
      compressor(libdeflate_alloc_compressor(kDeflateLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(),
                                         packed.data(), packed.size()));
  return packed;
}

}  // namespace

std::vector<DrawPart> draw_layout() {
  DrawDescriber describer;
  lay_out({}, 0, describer);
  return describer.parts;
}

VertexFrame::VertexFrame(raster::TriangleFrame triangles) : arrays_(std::move(triangles.arrays)) {
  DrawWriter writer;
  for (const Draw& draw : triangles.draws) {
    TextureId id = 0;
    if (draw.texture != raster::kNone) {
      const Texture& texture = triangles.textures[draw.texture];
      id = static_cast<TextureId>(raster::content_hash(texture)) | 1U;
      textures_.emplace(id, texture);
    }
    lay_out(draw, id, writer);
  }
  Hasher of_draws;
  of_draws.add_all(writer.numbers);
  arrays_.insert(arrays_.begin(), {/*stride=*/0, std::move(writer.numbers), of_draws.value()});
  Hasher hasher;
  for (const NumberArray& array : arrays_) hasher.add(array.hash);
  hash_ = hasher.value();
}

SharedBytes VertexFrame::encode(const VertexFrame* before) {
  SharedBytes& encoded = encodings_[before ? before->hash_ : 0];
  if (!encoded) {
    encoded = share(zlib_compressed(
        differences(arrays_, before ? before->arrays_ : std::span<const NumberArray>())));
  }
  return encoded;
}

SharedBytes VertexFrame::encode_texture(TextureId id) {
  SharedBytes& encoded = texture_encodings_[id];
  if (!encoded) {
    const std::string file = raster::encode_png(textures_.at(id).image());
    std::string header;
    put(header, id);
    put(header, static_cast<std::uint32_t>(file.size()));
    encoded = share(header + file);
  }
  return encoded;
}

}  // namespace tendril::server
