// What geometry reads of a path and a stroke, wherever they are stored.

#pragma once

#include <tendril/raster/paint.h>
#include <tendril/raster/path.h>

#include <array>
#include <span>

namespace tendril::raster {

struct PathView {
  std::span<const Path::Verb> verbs;
  std::span<const Point> points;
};

// A rectangle as a path.
inline constexpr std::array kRectVerbs{Path::Verb::kMove, Path::Verb::kLine, Path::Verb::kLine,
                                       Path::Verb::kLine, Path::Verb::kClose};
inline std::array<Point, 4> corners_of(const Rect& rect) {
  const double right = rect.x + rect.width;
  const double bottom = rect.y + rect.height;
  return {{{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}}};
}

struct StrokeView {
  double width = 1;
  LineCap cap = LineCap::kButt;
  LineJoin join = LineJoin::kMiter;
  double miter_limit = 10;
  std::span<const double> dashes;  // an even count with a positive sum, or none
  double dash_offset = 0;
};

}  // namespace tendril::raster
