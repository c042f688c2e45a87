#include "raster/src/geometry/outline.h"

#include <numbers>

#include "raster/src/geometry/bezier.h"
#include "raster/src/geometry/point_lanes.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

// Calls the visitor's move, line, curve and close. A curve's points start with the current one.
template <typename Visitor>
void visit(std::span<const Path::Verb> verbs, const Point* next, Visitor& visitor) {
  for (const Path::Verb verb : verbs) {
    if (verb == Path::Verb::kLine) {
      visitor.line(*next++);
    } else if (verb == Path::Verb::kQuadratic) {
      visitor.template curve<3>(next - 1);
      next += 2;
    } else if (verb == Path::Verb::kCubic) {
      visitor.template curve<4>(next - 1);
      next += 3;
    } else if (verb == Path::Verb::kMove) {
      visitor.move(*next++);
    } else {
      visitor.close();
    }
  }
}

template <int kPoints>
Bezier<kPoints> bezier_from(const Point* points) {
  Bezier<kPoints> bezier;
  std::copy_n(points, kPoints, bezier.points.begin());
  return bezier;
}

// Counts every curve's chords before any is cut up, so that no loop waits for a square root.
struct ChordCounter {
  void move(const Point& /*to*/) {}
  void line(const Point& /*to*/) {}
  void close() {}
  template <int kPoints>
  void curve(const Point* points) {
    *next++ = chords_for<kPoints>(points, kFlatnessPx);
  }

  int* next;
};

// What a point between two chords takes of a curve's control points, from its start.
struct ChordWeights {
  std::array<double, 2> quadratic;
  std::array<double, 3> cubic;
};

// Chords between points on a curve all lie inside its bend, and shrink the shape. Moving the points
// out by two thirds of a chord's stray, and more for the ends that stay, keeps its area.
constexpr void find_weights(int chords, ChordWeights* weights) {
  const double step = 1.0 / chords;
  const double out = step * step / (chords > 3 ? 12 * (1 - step) : 8);
  for (int i = 1; i < chords; ++i) {
    const double t = i * step;
    const double s = 1 - t;
    *weights++ = {{2 * s * t + 4 * out, t * t - 2 * out},
                  {3 * s * s * t - 6 * out * (t - 2 * s), 3 * s * t * t - 6 * out * (s - 2 * t),
                   t * t * t - 6 * out * t}};
  }
}

// Those for n chords start at n (n - 1) / 2.
constexpr int kFewChords = 16;
constexpr auto kChordWeights = [] {
  std::array<ChordWeights, kFewChords*(kFewChords + 1) / 2 + 1> weights{};
  for (int chords = 2; chords <= kFewChords; ++chords)
    find_weights(chords, &weights[chords * (chords - 1) / 2]);
  return weights;
}();

struct Flattener {
  void move(const Point& to) {
    out.close();
    line(to);
  }
  void line(const Point& to) { store(load(to), out.points.extend()); }
  void close() {}
  template <int kPoints>
  void curve(const Point* points) {
    const int chords = *next_chords++;
    if (chords > kFewChords) return add_long(bezier_from<kPoints>(points));
    add<kPoints>(points, chords, &kChordWeights[chords * (chords - 1) / 2]);
  }

  template <int kPoints>
  [[gnu::always_inline]] void add(const Point* points, int chords, const ChordWeights* weights) {
    if (out.points.size() > kMaxVerticesInView) check_vertex_count(out.points.size());
    const PointLanes start = load(points[0]);
    const PointLanes a = load(points[1]) - start;
    const PointLanes b = load(points[2]) - start;
    const PointLanes end = load(points[kPoints - 1]);
    // A few at a time, as a loop that mostly runs once is seldom mispredicted.
    constexpr int kAtOnce = 3;
    Point* const first = out.points.make_room(chords + kAtOnce);
    int done = 0;
    do {
#pragma GCC unroll 3
      for (int i = 0; i < kAtOnce; ++i, ++done) {
        const auto& [quadratic, cubic] = weights[done];
        store(kPoints == 3 ? start + (a * quadratic[0] + b * quadratic[1])
                           : start + (a * cubic[0] + b * cubic[1] + (end - start) * cubic[2]),
              first[done]);
      }
    } while (done < chords - 1);
    store(end, first[chords - 1]);
    out.points.end_at(first + chords);
  }

  template <int kPoints>
  [[gnu::noinline]] void add_many(const Point* points, int chords) {
    std::array<ChordWeights, kMaxChords + 2> weights{};
    find_weights(chords, weights.data());
    add<kPoints>(points, chords, weights.data());
  }

  template <int kPoints>
  [[gnu::noinline]] void add_long(const Bezier<kPoints>& bezier) {
    const int chords = chords_for<kPoints>(bezier.points.data(), kFlatnessPx);
    if (chords <= kMaxChords) return add_many<kPoints>(bezier.points.data(), chords);
    if (!bezier.hull().touches(view_px)) return line(bezier.end());
    const auto [first, second] = bezier.halves();
    add_long(first);
    add_long(second);
  }

  Polygons& out;
  const Bounds& view_px;
  const int* next_chords;
};

// Gathers each subpath's spine and strokes it.
struct SubpathStroker {
  void move(Point to) {
    finish(/*closed=*/false);
    spine.begin(to);
  }
  void line(Point to) { spine.add_line(to); }
  template <int kPoints>
  void curve(const Point* points) {
    spine.add_curve(bezier_from<kPoints>(points));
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

// Gives their bounds.
Bounds Outliner::map_points(std::span<const Point> points, const Transform& transform) {
  const PointMapper mapped(transform);
  BoundsFinder finder;
  mapped_.clear();
  Point* out = mapped_.make_room(points.size());
  for (const Point& point : points) {
    const PointLanes lanes = mapped(point);
    finder.add(lanes);
    store(lanes, *out++);
  }
  mapped_.end_at(out);
  return finder.bounds();
}

const Polygons& Outliner::fill(const PathView& path, const Transform& to_px, const Bounds& view_px,
                               const Bounds& wanted_px) {
  polygons_.clear();
  if (!map_points(path.points, to_px).touches(wanted_px)) return polygons_;
  ChordCounter counter{chord_counts_.make_room(path.verbs.size())};
  Flattener flattener{polygons_, view_px, counter.next};
  visit(path.verbs, mapped_.data(), counter);
  visit(path.verbs, mapped_.data(), flattener);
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
  map_points(path.points, {});
  visit(path.verbs, mapped_.data(), subpaths);
  subpaths.finish(/*closed=*/false);
  const PointMapper mapped(to_px);
  for (Point& point : polygons_.points) store(mapped(point), point);
  return polygons_;
}

}  // namespace tendril::raster
