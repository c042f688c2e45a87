#include "raster/src/tessellate/shapes.h"

#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"
#include "raster/src/pixel.h"
#include "raster/src/tessellate/tessellate.h"
#include "support/src/hash.h"

namespace tendril::raster {
namespace {

// Finer than a GPU's samples can tell.
constexpr double kStepsPerPx = 32;
constexpr double kFarthestSteps = 1 << 30;
constexpr const char* kTooFar = "a shape that reaches far beyond the picture";

// A power of two, so that geometry stays the same while an item turns or grows a little.
double scale_for(const Transform& to_px) {
  int exponent = 0;
  std::frexp(largest_stretch(to_px) * 0.99, &exponent);
  return std::ldexp(1.0, exponent);
}

PixelRect pixels_of(const Bounds& bounds, PixelSize size) {
  const auto within = [](double at, int side) {
    return static_cast<int>(std::clamp(at, 0.0, static_cast<double>(side)));
  };
  const int left = within(std::floor(bounds.low.x), size.width);
  const int top = within(std::floor(bounds.low.y), size.height);
  return {left, top, within(std::ceil(bounds.high.x), size.width) - left,
          within(std::ceil(bounds.high.y), size.height) - top};
}

// Whether a fan from the first point covers nothing twice: it sweeps one way, and by under a turn.
bool fans_cleanly(std::span<const Point> polygon) {
  bool clockwise = false;
  bool anticlockwise = false;
  const auto note = [&](double turn) {
    clockwise = clockwise || turn > 0;
    anticlockwise = anticlockwise || turn < 0;
  };
  if (polygon[1] == polygon[0]) return false;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    note(cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]));
    note(cross(polygon[1] - polygon[0], polygon[i] - polygon[0]));
  }
  return !(clockwise && anticlockwise);
}

std::vector<std::int32_t> channels_of(std::span<const Color> colors) {
  std::vector<std::int32_t> numbers;
  numbers.reserve(colors.size() * 4);
  for (const Color color : colors) {
    const Pixel pixel = premultiplied(color);
    for (int i = 0; i < 4; ++i) numbers.push_back(static_cast<std::int32_t>(channel(pixel, i)));
  }
  return numbers;
}

std::vector<std::int32_t> quantized(std::span<const Point> points, double steps_per_unit) {
  std::vector<std::int32_t> numbers;
  numbers.reserve(points.size() * 2);
  for (const Point point : points) {
    numbers.push_back(to_whole(point.x * steps_per_unit));
    numbers.push_back(to_whole(point.y * steps_per_unit));
  }
  return numbers;
}

}  // namespace

std::int32_t to_whole(double number) {
  if (!(std::abs(number) < kFarthestSteps)) throw NotForGpu(kTooFar);
  return static_cast<std::int32_t>(number + (number < 0 ? -0.5 : 0.5));
}

std::optional<Transform> ShapeBuilder::fill(const PathView& path, const Transform& to_px,
                                            Draw& draw) {
  const double scale = scale_for(to_px);
  return add_polygons(
      outliner_.fill(path, Transform::scaling(scale, scale), view_of(path, to_px, scale)), scale,
      to_px, draw);
}

std::optional<Transform> ShapeBuilder::stroke(const StrokeItem& item, const Transform& to_px,
                                              Draw& draw) {
  const double scale = scale_for(to_px);
  const PathView path = list_.view(item.path);
  return add_polygons(outliner_.stroke(path, list_.style_of(item), Transform::scaling(scale, scale),
                                       view_of(path, to_px, scale)),
                      scale, to_px, draw);
}

std::optional<Transform> ShapeBuilder::mesh(const Mesh& mesh, const Transform& to_px, Draw& draw) {
  const std::optional<Transform> to_local = add_positions(mesh.positions, 1, to_px, draw);
  if (!to_local) return std::nullopt;
  draw.op = DrawOp::kTriangles;
  draw.indices = add_array(3, {mesh.indices.begin(), mesh.indices.end()});
  if (!mesh.colors.empty()) draw.colors = add_array(4, channels_of(mesh.colors));
  if (draw.texture != kNone) draw.uvs = add_array(2, quantized(mesh.uvs, kFractionParts));
  return to_local;
}

Index ShapeBuilder::add_array(int stride, std::vector<std::int32_t> numbers) {
  Hasher hasher;
  hasher.add(stride);
  hasher.add_all(numbers);
  const auto [entry, is_new] = by_hash_.emplace(hasher.value(), static_cast<Index>(arrays_.size()));
  if (is_new) arrays_.push_back({stride, std::move(numbers), hasher.value()});
  return entry->second;
}

// The picture, in an item's coordinates times `scale`.
Bounds ShapeBuilder::view_of(const PathView& path, const Transform& to_px, double scale) const {
  const Transform from_px =
      Transform::scaling(scale, scale) * to_px.inverse().value_or(Transform{});
  const Bounds view =
      transformed(Bounds{{0, 0}, {1.0 * list_.size.width, 1.0 * list_.size.height}}, from_px);
  // A transform that all but collapses the plane brings curves of any size into view.
  if (distance(view.low, view.high) < kFarthestSteps) return view;
  const auto is_far = [&](Point point) { return length(point) * scale > kFarthestSteps; };
  if (std::ranges::any_of(path.points, is_far)) throw NotForGpu(kTooFar);
  return view;
}

// `points` are the item's coordinates times `prescale`.
std::optional<Transform> ShapeBuilder::add_positions(std::span<const Point> points, double prescale,
                                                     const Transform& to_px, Draw& draw) {
  if (points.empty()) return std::nullopt;
  Bounds bounds;
  for (const Point point : points) bounds.add(to_px(point / prescale));
  if (!is_finite(bounds.low) || !is_finite(bounds.high)) throw NotForGpu("an infinite shape");
  draw.bounds = pixels_of(bounds, list_.size);
  if (draw.bounds.width <= 0 || draw.bounds.height <= 0) return std::nullopt;
  vertices_ += points.size();
  check_vertex_count(vertices_);

  const double steps_per_unit = scale_for(to_px) * kStepsPerPx;
  const Transform to_local = Transform::scaling(1 / steps_per_unit, 1 / steps_per_unit);
  draw.positions = add_array(2, quantized(points, steps_per_unit / prescale));
  draw.to_px = to_px * to_local;
  return to_local;
}

std::optional<Transform> ShapeBuilder::add_polygons(const Polygons& polygons, double prescale,
                                                    const Transform& to_px, Draw& draw) {
  const std::optional<Transform> to_local = add_positions(polygons.points, prescale, to_px, draw);
  if (!to_local) return std::nullopt;
  std::vector<std::int32_t> fans;
  fans.reserve(polygons.points.size() * 3);
  std::int32_t first = 0;
  for (const std::uint32_t end : polygons.ends) {
    for (std::int32_t i = first + 2; i < static_cast<std::int32_t>(end); ++i) {
      fans.insert(fans.end(), {first, i - 1, i});
    }
    first = static_cast<std::int32_t>(end);
  }
  draw.indices = add_array(3, std::move(fans));
  const bool simple = polygons.ends.size() == 1 && fans_cleanly(polygons.points);
  draw.op = simple ? DrawOp::kTriangles : DrawOp::kFill;
  return to_local;
}

}  // namespace tendril::raster
