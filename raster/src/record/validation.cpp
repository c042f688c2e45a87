#include "raster/src/record/validation.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {
namespace {

void validate_line(Point from, Point to, const std::vector<ColorStop>& stops) {
  if (!is_finite(from) || !is_finite(to)) throw InputError("a gradient's points must be finite");
  for (const ColorStop& stop : stops) {
    if (stop.offset >= 0 && stop.offset <= 1) continue;
    throw InputError(fmt::format("a gradient's stop must be from 0 to 1, not {}", stop.offset));
  }
}

}  // namespace

void validate(const LinearGradient& gradient) {
  validate_line(gradient.from, gradient.to, gradient.stops);
}

void validate(const RadialGradient& gradient) {
  validate_line(gradient.from, gradient.to, gradient.stops);
  for (const double radius : {gradient.from_radius, gradient.to_radius}) {
    if (radius >= 0 && std::isfinite(radius)) continue;
    throw InputError(fmt::format("a gradient's radius must be 0 or more, not {}", radius));
  }
}

void validate(const Mesh& mesh, bool textured) {
  const std::size_t vertices = mesh.positions.size();
  if (mesh.indices.size() % 3 != 0) {
    throw InputError(fmt::format("a mesh needs three indices for each triangle, but has {}",
                                 mesh.indices.size()));
  }
  if (!mesh.colors.empty() && mesh.colors.size() != vertices) {
    throw InputError(
        fmt::format("a mesh has {} positions but {} colours", vertices, mesh.colors.size()));
  }
  if (textured && mesh.uvs.size() != vertices) {
    throw InputError(
        fmt::format("a textured mesh has {} positions but {} uvs", vertices, mesh.uvs.size()));
  }
  for (const std::uint32_t index : mesh.indices) {
    if (index < vertices) continue;
    throw InputError(
        fmt::format("a mesh's index {} is out of range: it has {} positions", index, vertices));
  }
}

}  // namespace tendril::raster
