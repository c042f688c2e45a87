#include "raster/src/geometry/dots.h"

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {
namespace {

constexpr int kSoftnessSteps = 8;
constexpr int kTexels = 32;

Texture disc_of(double softness) {
  constexpr double kRadius = kTexels / 2.0;
  Image image({kTexels, kTexels});
  for (int y = 0; y < kTexels; ++y) {
    for (int x = 0; x < kTexels; ++x) {
      const double inside = kRadius - length({x + 0.5 - kRadius, y + 0.5 - kRadius});
      const double t = std::clamp(inside / std::max(softness * kRadius, 0.5), 0.0, 1.0);
      image.at(x, y) = {255, 255, 255,
                        static_cast<std::uint8_t>(std::lround(255 * t * t * (3 - 2 * t)))};
    }
  }
  return Texture(image);
}

}  // namespace

Mesh mesh_of(const Dots& dots) {
  Mesh mesh;
  for (const auto& [at, radius, color, tail] : dots.dots) {
    const bool has_tail = length(tail) > 0;
    const Point along = has_tail ? tail * (radius / length(tail)) : Point{radius, 0};
    const auto add_rib = [&](Point centre, double u, Color paint) {
      const auto n = static_cast<std::uint32_t>(mesh.positions.size());
      if (u > 0) mesh.indices.insert(mesh.indices.end(), {n - 2, n - 1, n, n, n - 1, n + 1});
      mesh.positions.insert(mesh.positions.end(),
                            {centre - perpendicular(along), centre + perpendicular(along)});
      mesh.uvs.insert(mesh.uvs.end(), {{u, 0}, {u, 1}});
      mesh.colors.insert(mesh.colors.end(), 2, paint);
    };
    add_rib(at - along, 0, color);
    if (has_tail) {
      add_rib(at, 0.5, color);
      add_rib(at + tail + along, 0.5, {color.r, color.g, color.b, 0});
    } else {
      add_rib(at + along, 1, color);
    }
  }
  return mesh;
}

Texture dot_texture(double softness) {
  static const std::vector<Texture> discs = [] {
    std::vector<Texture> all;
    for (int i = 0; i <= kSoftnessSteps; ++i) all.push_back(disc_of(1.0 * i / kSoftnessSteps));
    return all;
  }();
  return discs[std::lround(softness * kSoftnessSteps)];
}

}  // namespace tendril::raster
