#include "raster/src/geometry/spine.h"

#include <utility>

#include "raster/src/geometry/line_cut.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

// After this many halvings, a turn that is still too sharp is a cusp.
constexpr int kMaxHalvings = 16;

// Whether two points differ by more than the rounding of a transform or an arc's end.
bool apart(Point a, Point b) {
  const Point gap = b - a;
  return dot(gap, gap) > std::max(dot(a, a) * 1e-28, 1e-300);
}

Point direction(Point from, Point to) { return (to - from) / distance(from, to); }

// Towards the first control point that is elsewhere; zero if there is none.
template <int kPoints>
Point first_heading(const Bezier<kPoints>& curve) {
  for (const Point point : curve.points) {
    if (apart(curve.start(), point)) return direction(curve.start(), point);
  }
  return {};
}

template <int kPoints>
Point last_heading(Bezier<kPoints> curve) {
  std::ranges::reverse(curve.points);
  return -first_heading(curve);
}

// Gauss-Legendre quadrature with two points on each of 16 intervals.
template <int kPoints>
double arc_length(const Bezier<kPoints>& curve) {
  constexpr int kIntervals = 16;
  const auto velocity = curve.derivative();
  double sum = 0;
  for (int i = 0; i < kIntervals; ++i) {
    for (const double node : {0.21132486540518713, 0.7886751345948129}) {
      sum += length(velocity.at((i + node) / kIntervals));
    }
  }
  return sum / (2 * kIntervals);
}

}  // namespace

void Spine::set_up(const Pen& pen, const Bounds& view) {
  pen_ = pen;
  view_ = view;
  stations_.clear();
}

void Spine::begin(Point start) {
  stations_.clear();
  current_ = start;
}

inline void Spine::advance(Point to, Point heading, double step_length, Step step) {
  // Field by field: copying a whole one just after it was put together stalls the processor.
  Station& station = stations_.extend();
  station.at = to;
  station.heading = heading;
  station.step_length = step_length;
  station.step = step;
  current_ = to;
}

inline void Spine::advance(Point to, Point heading, Step step) {
  advance(to, heading, distance(current_, to), step);
}

inline void Spine::face(Point heading) {
  advance(current_, heading, 0, Step::kCorner);
  if (stations_.size() > kMaxVerticesInView) check_vertex_count(stations_.size());
}

void Spine::add_line(Point to) {
  if (!apart(current_, to)) return;
  const double line_length = distance(current_, to);
  const Point heading = (to - current_) / line_length;
  face(heading);
  if (view_.contains({current_, current_}) && view_.contains({to, to})) {
    return advance(to, heading, line_length, Step::kAlong);
  }
  const CutLine line = cut_line(current_, to, view_);
  for (int i = 1; i < line.count; ++i) {
    const Point middle = (current_ + line.points[i]) * 0.5;
    const bool in_view = view_.contains({middle, middle});
    advance(line.points[i], heading, in_view ? Step::kAlong : Step::kOutOfView);
  }
}

template <int kPoints>
void Spine::add_curve(const Bezier<kPoints>& curve) {
  const Point heading = first_heading(curve);
  if (heading == Point{}) return;
  face(heading);
  add_piece(curve);
}

template void Spine::add_curve(const Bezier<3>&);
template void Spine::add_curve(const Bezier<4>&);

template <int kPoints>
void Spine::add_piece(const Bezier<kPoints>& curve) {
  const Bounds hull = curve.hull();
  if (!hull.touches(view_)) {
    const Point heading = last_heading(curve);
    advance(curve.end(), heading == Point{} ? stations_.back().heading : heading, arc_length(curve),
            Step::kOutOfView);
    return;
  }
  // A long, nearly straight piece is halved too, so that its dashes are counted only in view.
  const int chords = chords_for<kPoints>(curve.points.data(), pen_.tolerance * 0.75);
  const bool long_beyond_view =
      !view_.contains(hull) &&
      distance(hull.low, hull.high) > 4 * distance(view_.low, view_.high) &&
      apart(hull.low, mix(hull.low, hull.high, 0.01));
  if (chords > kMaxChords || long_beyond_view) {
    const auto [first, second] = curve.halves();
    add_piece(first);
    return add_piece(second);
  }
  // All are found before any is judged, so that their square roots are worked out side by side.
  const auto velocity = curve.derivative();
  const double step = 1.0 / chords;
  Station* const stops = stops_.make_room(chords);
  Point last = current_;
  for (int i = 0; i < chords; ++i) {
    const bool is_last = i + 1 == chords;
    const double t = is_last ? 1 : (i + 1) * step;
    const Point at = is_last ? curve.end() : curve.at(t);
    const Point way = velocity.at(t);
    const double speed = length(way);
    stops[i].at = at;
    stops[i].heading = speed > 0 ? way * (1 / speed) : Point{};
    stops[i].step_length = distance(std::exchange(last, at), at);
  }
  const bool ends_plainly = apart(curve.points[kPoints - 2], curve.end());
  for (int i = 0; i < chords; ++i) {
    const bool is_last = i + 1 == chords;
    const auto& [at, heading, step_length, kind] = stops[i];
    if ((ends_plainly || !is_last) && is_smooth(at, heading, step_length)) {
      advance(at, heading, step_length, Step::kAlong);
    } else {
      follow(curve, i * step, is_last ? 1 : (i + 1) * step, kMaxHalvings);
    }
  }
  if (stations_.size() > kMaxVerticesInView) check_vertex_count(stations_.size());
}

// The outer edge is longer than the spine by the half width times the turn, and a chord over an arc
// strays by its length times the turn over eight.
inline bool Spine::is_smooth(Point to, Point heading, double chord_length) const {
  const Point before = stations_.back().heading;
  const double squared_turn = dot(heading - before, heading - before);
  const double leeway = 8 * 0.85 * pen_.tolerance - pen_.half_width * squared_turn;
  return leeway >= 0 && chord_length * chord_length * squared_turn <= leeway * leeway &&
         squared_turn < 0.8 * 0.8 && dot(to - current_, before) >= 0;
}

template <int kPoints>
void Spine::follow(const Bezier<kPoints>& curve, double from_t, double to_t, int halvings_left) {
  const Point to = to_t == 1 ? curve.end() : curve.at(to_t);
  const Point before = stations_.back().heading;
  const Point velocity = curve.derivative().at(to_t);
  const double speed = length(velocity);
  Point heading = speed > 0 ? velocity / speed : Point{};
  if (to_t == 1 && !apart(curve.points[kPoints - 2], to)) heading = last_heading(curve);
  if (heading == Point{}) heading = before;

  const double chord_length = distance(current_, to);
  if (is_smooth(to, heading, chord_length)) return advance(to, heading, chord_length, Step::kAlong);
  if (halvings_left == 0 || !apart(current_, to)) {
    advance(to, before, Step::kAlong);
    return advance(to, heading, Step::kCusp);
  }
  const double middle_t = (from_t + to_t) / 2;
  follow(curve, from_t, middle_t, halvings_left - 1);
  follow(curve, middle_t, to_t, halvings_left - 1);
}

void Spine::close() {
  if (stations_.empty()) return;
  add_line(stations_.front().at);
  face(stations_.front().heading);
}

}  // namespace tendril::raster
