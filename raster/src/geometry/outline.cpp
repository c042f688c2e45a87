#include "raster/src/geometry/outline.h"

#include <numbers>

#include "raster/src/geometry/bezier.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

// Calls the visitor's move, line, curve and close, with each point passed through `map`.
template <typename Visitor, typename Map>
void visit(const PathView& path, const Map& map, Visitor& visitor) {
  const Point* next = path.points.data();
  Point current;
  const auto take = [&] { return current = within_reach(map(*next++)); };
  for (const Path::Verb verb : path.verbs) {
    // Braced lists are evaluated in order.
    switch (verb) {
      case Path::Verb::kMove:
        visitor.move(take());
        break;
      case Path::Verb::kLine:
        visitor.line(take());
        break;
      case Path::Verb::kQuadratic:
        visitor.curve(Bezier<3>{{current, take(), take()}});
        break;
      case Path::Verb::kCubic:
        visitor.curve(Bezier<4>{{current, take(), take(), take()}});
        break;
      case Path::Verb::kClose:
        visitor.close();
        break;
    }
  }
}

struct Flattener {
  void move(Point to) {
    out.close();
    line(to);
  }
  void line(Point to) { out.points.push_back(to); }
  void close() {}

  template <int kPoints>
  void curve(const Bezier<kPoints>& bezier) {
    const int chords = bezier.chords_for(kFlatnessPx);
    if (chords > kMaxChords) {
      if (!bezier.hull().touches(view_px)) return line(bezier.end());
      const auto [first, second] = bezier.halves();
      curve(first);
      return curve(second);
    }
    // Chords between points on a curve all lie inside its bend, and shrink the shape. Moving the
    // points out by two thirds of a chord's stray, and more for the ends that stay, keeps its area.
    const auto bend = bezier.derivative().derivative();
    const double step = 1.0 / chords;
    const double outwards = step * step / (chords > 3 ? 12 * (1 - step) : 8);
    for (int i = 1; i < chords; ++i) line(bezier.at(i * step) - bend.at(i * step) * outwards);
    line(bezier.end());
    if (out.points.size() > kMaxVerticesInView) check_vertex_count(out.points.size());
  }

  Polygons& out;
  const Bounds& view_px;
};

// Gathers each subpath's spine and strokes it.
struct SubpathStroker {
  void move(Point to) {
    finish(/*closed=*/false);
    spine.begin(to);
  }
  void line(Point to) { spine.add_line(to); }
  template <int kPoints>
  void curve(const Bezier<kPoints>& bezier) {
    spine.add_curve(bezier);
  }
  void close() {
    spine.close();
    finish(/*closed=*/true);
  }

  void finish(bool closed) {
    if (spine.stations().empty()) return;
    if (dasher != nullptr) {
      dasher->stroke(spine.stations(), closed, stroker);
    } else {
      stroker.stroke(spine.stations(), closed);
    }
    spine.begin({});
  }

  Spine& spine;
  Dasher* dasher;
  Stroker& stroker;
};

// A huge pen, or a transform that all but collapses the plane, brings curves of any size into view.
// The tolerance then grows with them, or there would be no end to their chords.
double tolerance_for(double half_width, const Bounds& local_view, const Transform& to_px) {
  const Point size = within_reach(local_view.high) - within_reach(local_view.low);
  return std::max(
      {kFlatnessPx / largest_stretch(to_px), half_width * 1e-7, std::max(size.x, size.y) * 1e-10});
}

}  // namespace

const Polygons& Outliner::fill(const PathView& path, const Transform& to_px,
                               const Bounds& view_px) {
  polygons_.clear();
  Flattener flattener{polygons_, view_px};
  visit(path, to_px, flattener);
  polygons_.close();
  return polygons_;
}

const Polygons& Outliner::stroke(const PathView& path, const StrokeView& style,
                                 const Transform& to_px, const Bounds& view_px) {
  polygons_.clear();
  const std::optional<Transform> to_local = to_px.inverse();
  if (!to_local) return polygons_;

  // The pen is round in local coordinates, so all is done there.
  const double half_width = std::min(style.width / 2, 1e100);
  const Bounds view = transformed(view_px.grown(1), *to_local);
  const Pen pen{half_width, tolerance_for(half_width, view, to_px)};
  spine_.set_up(pen, view.grown(half_width * std::numbers::sqrt2));
  stroker_.set_up(pen, style, polygons_);
  if (!style.dashes.empty()) dasher_.set_up(style.dashes, style.dash_offset);

  SubpathStroker subpaths{spine_, style.dashes.empty() ? nullptr : &dasher_, stroker_};
  visit(path, [](Point point) { return point; }, subpaths);
  subpaths.finish(/*closed=*/false);
  for (Point& point : polygons_.points) point = within_reach(to_px(point));
  return polygons_;
}

}  // namespace tendril::raster
