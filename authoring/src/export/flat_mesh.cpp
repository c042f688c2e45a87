#include "authoring/src/export/flat_mesh.h"

#include <algorithm>
#include <utility>

#include "sim/src/geometry/colors.h"
#include "sim/src/geometry/polyline.h"

namespace tendril::sim {
namespace {

constexpr int kBorderTexels = 2;
constexpr double kUvTolerance = 1e-6;

// From the unit triangle to the one that starts at `first`.
Transform spanning(const std::vector<Point>& points, const std::uint32_t* first) {
  const Point origin = points[first[0]];
  const Point u = points[first[1]] - origin;
  const Point v = points[first[2]] - origin;
  return {u.x, u.y, v.x, v.y, origin.x, origin.y};
}

// The one transform that takes every position to its texture coordinates, if there is one.
std::optional<Transform> uv_mapping(const Mesh& mesh) {
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const auto to_unit = spanning(mesh.positions, &mesh.indices[i]).inverse();
    if (!to_unit) continue;
    const Transform to_uv = spanning(mesh.uvs, &mesh.indices[i]) * *to_unit;
    const auto fits = [&](std::uint32_t k) {
      return distance(to_uv(mesh.positions[k]), mesh.uvs[k]) < kUvTolerance;
    };
    return std::ranges::all_of(mesh.indices, fits) ? std::optional(to_uv) : std::nullopt;
  }
  return std::nullopt;
}

bool add_tile(FlatMesh& flat, const raster::MeshRecord& record, const Texture& texture) {
  const Mesh& mesh = *record.mesh;
  const std::optional<Transform> from_uv = uv_mapping(mesh).value_or(Transform{0}).inverse();
  if (!from_uv) return false;
  const Bounds uvs = transformed(bounds_of(mesh.uvs), Transform::translation(record.uv_offset));
  const auto can_repeat = [](Wrap wrap, double low, double high) {
    return wrap == Wrap::kRepeat || (low > -kUvTolerance && high < 1 + kUvTolerance);
  };
  if (!can_repeat(record.wrap_u, uvs.low.x, uvs.high.x) ||
      !can_repeat(record.wrap_v, uvs.low.y, uvs.high.y)) {
    return false;
  }
  const Image image = texture.image();
  const int left = record.wrap_u == Wrap::kRepeat ? 0 : kBorderTexels;
  const int top = record.wrap_v == Wrap::kRepeat ? 0 : kBorderTexels;
  Image& tile = flat.tile.emplace(PixelSize{image.width() + 2 * left, image.height() + 2 * top});
  for (int y = 0; y < tile.height(); ++y) {
    for (int x = 0; x < tile.width(); ++x) {
      tile.at(x, y) = tinted(image.at(std::clamp(x - left, 0, image.width() - 1),
                                      std::clamp(y - top, 0, image.height() - 1)),
                             flat.color);
    }
  }
  flat.tile_transform = *from_uv * Transform::translation(-record.uv_offset) *
                        Transform::scaling(1.0 / image.width(), 1.0 / image.height()) *
                        Transform::translation({-1.0 * left, -1.0 * top});
  return true;
}

}  // namespace

std::optional<FlatMesh> flattened(const raster::MeshRecord& record, const raster::ListData& list) {
  const Mesh& mesh = *record.mesh;
  FlatMesh flat{.color = mesh.colors.empty() ? kWhite : mesh.colors.front()};
  if (std::ranges::count(mesh.colors, flat.color) != std::ssize(mesh.colors)) return std::nullopt;
  if (record.texture != raster::kNone && !add_tile(flat, record, list.textures[record.texture]))
    return std::nullopt;
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const Point a = mesh.positions[mesh.indices[i]];
    Point b = mesh.positions[mesh.indices[i + 1]];
    Point c = mesh.positions[mesh.indices[i + 2]];
    if (cross(b - a, c - a) < 0) std::swap(b, c);
    flat.triangles.move_to(a).line_to(b).line_to(c).close();
  }
  return flat;
}

}  // namespace tendril::sim
