#include "runtime/src/triangles/gradients.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace tendril::runtime {
namespace {

using raster::GradientKind;
using raster::GradientRecord;

void shade_linear(Patch& patch, const GradientRecord& gradient, std::span<const ColorStop> stops,
                  const Transform& to_local) {
  const Point axis = gradient.to - gradient.from;
  const auto offset_of = [&](const Vertex& vertex) {
    return dot(to_local(vertex.at) - gradient.from, axis) / dot(axis, axis);
  };
  std::vector<double> levels;
  for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
    // Some engines blend straight colours and some premultiplied ones. Over a short way they agree.
    const int parts = 1 + std::abs(stops[i].color.a - stops[i + 1].color.a) / 40;
    for (int part = 0; part < parts; ++part)
      levels.push_back(stops[i].offset + (stops[i + 1].offset - stops[i].offset) * part / parts);
  }
  levels.insert(levels.end(), {stops.back().offset, HUGE_VAL});
  slice(patch, offset_of,
        [&](double offset) { return *std::upper_bound(levels.begin(), levels.end() - 1, offset); });
  Patch shaded;
  // For each vertex, the stretch of the gradient that it was last shaded for, and as which vertex.
  std::vector<std::pair<const ColorStop*, std::uint32_t>> made(patch.vertices.size());
  for (Triangle triangle : patch.triangles) {
    double middle = 0;
    for (const std::uint32_t index : triangle) middle += offset_of(patch.vertices[index]) / 3;
    const ColorStop* stretch =
        std::to_address(std::ranges::upper_bound(stops, middle, {}, &ColorStop::offset));
    for (std::uint32_t& index : triangle) {
      if (made[index].first != stretch) {
        Vertex vertex = patch.vertices[index];
        multiply(vertex.tint, tint_at(stops, offset_of(vertex), middle));
        made[index] = {stretch, shaded.add(vertex)};
      }
      index = made[index].second;
    }
    shaded.triangles.push_back(triangle);
  }
  patch = std::move(shaded);
}

// It becomes a texture, whose outermost texels have its last colour.
TextureUse shade_radial(Patch& patch, const GradientRecord& gradient,
                        std::span<const ColorStop> stops, const Transform& to_local) {
  const double radius = std::max(gradient.from_radius, gradient.to_radius);
  const double radius_px = radius / largest_stretch(to_local);
  int side = 32;
  while (side < 2 * radius_px && side < 256) side *= 2;
  Rings rings{{stops.begin(), stops.end()}};
  const double reach = radius * side / (side - 2);
  rings.from = gradient.from_radius / reach;
  rings.to = gradient.to_radius / reach;
  for (Vertex& vertex : patch.vertices)
    vertex.uv = (to_local(vertex.at) - gradient.from) / (2 * reach) + Point{0.5, 0.5};
  return {rings, {{{.count = side}, {.count = side}}}};
}

}  // namespace

std::optional<TextureUse> shade(Patch& patch, const GradientRecord& gradient,
                                std::span<const ColorStop> stops, const Transform& px_to_local) {
  const bool is_linear = gradient.kind == GradientKind::kLinear;
  if (stops.empty() || (is_linear ? distance(gradient.from, gradient.to) < 1e-9
                                  : gradient.from_radius == gradient.to_radius)) {
    patch.triangles.clear();
  } else if (is_linear) {
    shade_linear(patch, gradient, stops, px_to_local);
  } else {
    return shade_radial(patch, gradient, stops, px_to_local);
  }
  return std::nullopt;
}

}  // namespace tendril::runtime
