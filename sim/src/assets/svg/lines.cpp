#include "sim/src/assets/svg/lines.h"

#include <algorithm>
#include <array>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/svg_path.h"

namespace tendril::sim::svg {
namespace {

using enum Path::Verb;

// Calls visit(verb, points) for each command. The points start with the pen's, but for a move.
template <typename Visit>
void for_each_segment(const Path& path, const Visit& visit) {
  std::size_t next = 0;
  std::size_t start = 0;
  for (const Path::Verb verb : path.verbs()) {
    if (verb == kMove) {
      visit(verb, path.points().subspan(start = next++, 1));
    } else if (verb == kClose) {
      const std::array ends{path.points()[next - 1], path.points()[start]};
      visit(verb, std::span<const Point>(ends));
    } else {
      const std::size_t count = verb == kLine ? 1 : verb == kQuadratic ? 2 : 3;
      visit(verb, path.points().subspan(next - 1, count + 1));
      next += count;
    }
  }
}

double length_along(const Path& path) {
  const Bounds box = bounds_of(path.points());
  double px = 0;
  for (const Polygon& line : flatten_path(path, 1e-4 * distance(box.low, box.high) + 1e-9)) {
    for (std::size_t i = 1; i < line.size(); ++i) px += distance(line[i - 1], line[i]);
    if (path.verbs().back() == kClose) px += distance(line.back(), line.front());
  }
  return px;
}

}  // namespace

Stroke stroke_of(const XmlElement& element, const Path& path, const Context& context) {
  const std::string_view cap = context["stroke-linecap"];
  const std::string_view join = context["stroke-linejoin"];
  Stroke stroke{length_of(context["stroke-width"], context.diagonal(), 1),
                cap == "round"    ? LineCap::kRound
                : cap == "square" ? LineCap::kSquare
                                  : LineCap::kButt,
                join == "round"   ? LineJoin::kRound
                : join == "bevel" ? LineJoin::kBevel
                                  : LineJoin::kMiter,
                length_of(context["stroke-miterlimit"], 1, 4),
                number_list(context["stroke-dasharray"], context.diagonal()),
                length_of(context["stroke-dashoffset"], context.diagonal())};
  if (const double stated = length_of(attribute(element, "pathLength"), 1); stated > 0) {
    const double scale = length_along(path) / stated;
    for (double& dash : stroke.dashes) dash *= scale;
    stroke.dash_offset *= scale;
  }
  return stroke;
}

Path with_dots_opened(const Path& path, double pen_px) {
  Path opened = path;
  std::optional<Point> dot;
  bool has_length = false;
  const auto finish = [&] {
    if (dot && !has_length) opened.move_to(*dot).line_to(*dot + Point{pen_px / 1000, 0});
    dot.reset();
    has_length = false;
  };
  for_each_segment(path, [&](Path::Verb verb, std::span<const Point> points) {
    if (verb == kMove) return finish();
    dot = points.front();
    has_length |= std::ranges::count(points, *dot) < std::ssize(points);
  });
  finish();
  return opened;
}

std::vector<bool> written_verbs(const XmlElement& element) {
  return element.name == "path" ? command_ends(attribute(element, "d")) : std::vector<bool>();
}

std::vector<Vertex> vertices_of(const Path& path, const std::vector<bool>& is_written) {
  std::vector<Vertex> vertices;
  std::size_t start = 0;
  std::size_t index = 0;
  bool has_left = false;  // the last vertex
  for_each_segment(path, [&](Path::Verb verb, std::span<const Point> points) {
    Point leaving;
    Point arriving;
    for (std::size_t i = 1; i < points.size(); ++i) {
      leaving = unit_or(points[points.size() - i] - points.front(), leaving);
      arriving = unit_or(points.back() - points[i - 1], arriving);
    }
    if (verb == kMove) start = vertices.size();
    // An arc begins with a line to where it already is.
    const bool is_inner = index < is_written.size() && !is_written[index];
    ++index;
    if (is_inner && verb == kLine) return;
    if (verb != kMove && !has_left) vertices.back().way = vertices.back().way + leaving;
    has_left = is_inner;
    if (is_inner) return;
    vertices.push_back({points.back(), arriving});
    if (verb == kClose) vertices.back().way = vertices[start].way = vertices[start].way + arriving;
  });
  for (Vertex& vertex : vertices) vertex.way = unit_or(vertex.way, {1, 0});
  return vertices;
}

}  // namespace tendril::sim::svg
