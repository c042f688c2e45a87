#include "runtime/src/triangles/lights.h"

#include <algorithm>
#include <cmath>

#include "raster/src/geometry/shadows.h"

namespace tendril::runtime {
namespace {

constexpr double kCutsPerRadius = 4;
constexpr double kFinestCutPx = 24;

struct Lamp {
  double share_at(Point at) const {
    const Point way = (at - light.at) / light.radius;
    const double squared = dot(way, way);
    if (squared >= 1) return 0;
    const double share = (1 - squared) * (1 - squared) / (1 + 2 * squared);
    if (light.cone_degrees >= 360 || squared == 0) return share;
    const double cosine =
        dot(way, light.direction) / (std::sqrt(squared) * length(light.direction));
    const double t = cosine >= cone.inner  ? 1
                     : cosine > cone.outer ? (cosine - cone.outer) / (cone.inner - cone.outer)
                                           : 0;
    return share * t * t * (3 - 2 * t);
  }

  const Light& light;
  raster::ConeEdges cone;
  Tint color;
};

// Along a grid that is as fine as each light needs, as far as that reaches.
void cut_for(Patch& patch, const std::vector<Lamp>& lamps, double Point::* axis) {
  const auto level_above = [&](double at) {
    double least = HUGE_VAL;
    for (const Lamp& lamp : lamps) {
      double step_px = kFinestCutPx;
      while (step_px * kCutsPerRadius * 1.5 < lamp.light.radius) step_px *= 2;
      const double start = lamp.light.at.*axis - lamp.light.radius - step_px;
      const double level = (std::floor(std::max(at, start) / step_px) + 1) * step_px;
      if (level < lamp.light.at.*axis + lamp.light.radius + step_px) least = std::min(least, level);
    }
    return least;
  };
  slice(patch, [&](const Vertex& vertex) { return vertex.at.*axis; }, level_above);
}

}  // namespace

void illuminate(Patch& patch, const Lighting& lighting) {
  const Bounds bounds = patch.bounds();
  std::vector<Lamp> lamps;
  for (const Light& light : lighting.lights) {
    if (light.radius <= 0 || !Bounds{light.at, light.at}.grown(light.radius).touches(bounds))
      continue;
    Tint color = tint_of(light.color);
    const float weight = color[3] * static_cast<float>(light.strength);
    multiply(color, {weight, weight, weight, 0});
    lamps.push_back({light, raster::cone_edges_of(light), color});
  }
  if (!lamps.empty()) {
    cut_for(patch, lamps, &Point::x);
    cut_for(patch, lamps, &Point::y);
  }
  for (Vertex& vertex : patch.vertices) {
    Tint sum = tint_of(lighting.ambient);
    sum[3] = 1;
    for (const Lamp& lamp : lamps) {
      const auto share = static_cast<float>(lamp.share_at(vertex.at));
      for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += lamp.color[i] * share;
    }
    multiply(vertex.tint, sum);
    // To clip one channel would turn a warm light green.
    const float share = 1 / std::max({1.0F, vertex.tint[0], vertex.tint[1], vertex.tint[2]});
    multiply(vertex.tint, {share, share, share, 1});
  }
}

}  // namespace tendril::runtime
