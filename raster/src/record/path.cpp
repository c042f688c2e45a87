#include <fmt/core.h>
#include <tendril/error.h>
#include <tendril/raster/path.h>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/record/append_point.h"
#include "support/src/portable_math.h"

namespace tendril {
namespace {

using portable::kPi;
using portable::kTau;
using raster::append_point;

Point on_unit_circle(double angle) { return {portable::cos(angle), portable::sin(angle)}; }

void refuse_negative(double radius) {
  if (radius < 0) throw InputError(fmt::format("a radius cannot be negative, but is {}", radius));
}

// The signed angle that an arc covers: at most one turn, and a whole one if its ends only meet
// after going round.
double turn_between(double from_angle, double to_angle, bool anticlockwise) {
  const double direction = anticlockwise ? -1 : 1;
  const double forwards = (to_angle - from_angle) * direction;
  if (forwards >= kTau) return kTau * direction;
  if (forwards >= 0) return forwards * direction;
  return (kTau - std::fmod(-forwards, kTau)) * direction;
}

// A cubic over an eighth of a turn strays by 4.3e-6 radii, and 64 times less for each halving.
int cubics_for(double turn, double radius_px) {
  double step = kPi / 4;
  double stray_px = 4.3e-6 * radius_px;
  while (stray_px > 0.01 && step > 0.005) {
    step /= 2;
    stray_px /= 64;
  }
  return std::max(1, static_cast<int>(std::ceil(std::abs(turn) / step - 1e-9)));
}

}  // namespace

Point Path::current_point() const {
  return verbs_.back() == Verb::kClose ? points_[subpath_start_] : points_.back();
}

void Path::ensure_subpath(Point start) {
  if (verbs_.empty()) move_to(start);
  if (verbs_.back() == Verb::kClose) move_to(points_[subpath_start_]);
}

[[gnu::flatten]] Path& Path::move_to(Point to) {
  if (!is_finite(to)) return *this;
  subpath_start_ = points_.size();
  verbs_.push_back(Verb::kMove);
  append_point(points_, to.x, to.y);
  return *this;
}

[[gnu::flatten]] Path& Path::line_to(Point to) {
  if (!is_finite(to)) return *this;
  if (verbs_.empty()) return move_to(to);
  ensure_subpath(to);
  verbs_.push_back(Verb::kLine);
  append_point(points_, to.x, to.y);
  return *this;
}

[[gnu::flatten]] Path& Path::quadratic_to(Point control, Point to) {
  if (!is_finite(control) || !is_finite(to)) return *this;
  ensure_subpath(control);
  verbs_.push_back(Verb::kQuadratic);
  append_point(points_, control.x, control.y);
  append_point(points_, to.x, to.y);
  return *this;
}

[[gnu::flatten]] Path& Path::cubic_to(Point control1, Point control2, Point to) {
  if (!is_finite(control1) || !is_finite(control2) || !is_finite(to)) return *this;
  ensure_subpath(control1);
  verbs_.push_back(Verb::kCubic);
  append_point(points_, control1.x, control1.y);
  append_point(points_, control2.x, control2.y);
  append_point(points_, to.x, to.y);
  return *this;
}

Path& Path::arc_to(Point corner, Point towards, double radius) {
  if (!is_finite(corner) || !is_finite(towards) || !std::isfinite(radius)) return *this;
  refuse_negative(radius);
  ensure_subpath(corner);
  const Point from = current_point();
  if (from == corner || corner == towards || radius == 0) return line_to(corner);
  const Point in = (corner - from) / distance(from, corner);
  const Point out = (towards - corner) / distance(corner, towards);
  const double sine = cross(in, out);
  // Points that were collinear before a transform are so only nearly after it.
  if (!(std::abs(sine) > 1e-12)) return line_to(corner);

  const double setback = radius * length(out - in) / length(out + in);
  const Point start = corner - in * setback;
  const Point outwards = perpendicular(in) * (sine > 0 ? -radius : radius);
  const Point centre = start - outwards;
  line_to(start);
  sweep({outwards.x, outwards.y, -outwards.y, outwards.x, centre.x, centre.y}, 0,
        portable::atan2(sine, dot(in, out)), corner + out * setback);
  return *this;
}

Path& Path::arc(const Ellipse& ellipse, double from_angle, double to_angle, bool anticlockwise) {
  if (!is_finite(ellipse.centre) || !is_finite(Point{ellipse.radius_x, ellipse.radius_y}) ||
      !std::isfinite(ellipse.rotation) || !is_finite(Point{from_angle, to_angle})) {
    return *this;
  }
  refuse_negative(std::min(ellipse.radius_x, ellipse.radius_y));
  const Transform place = Transform::translation(ellipse.centre) *
                          Transform::rotation(ellipse.rotation) *
                          Transform::scaling(ellipse.radius_x, ellipse.radius_y);
  const double turn = turn_between(from_angle, to_angle, anticlockwise);
  const double start_angle = std::fmod(from_angle, kTau);
  const Point start = place(on_unit_circle(start_angle));
  line_to(start);
  if (std::abs(turn) > 0) {
    sweep(place, start_angle, turn,
          std::abs(turn) == kTau ? start : place(on_unit_circle(start_angle + turn)));
  }
  return *this;
}

void Path::sweep(const Transform& from_unit_circle, double from_angle, double turn, Point end) {
  const int count = cubics_for(turn, largest_stretch(from_unit_circle) * expected_scale_);
  const double step = turn / count;
  const double handle = 4.0 / 3 * portable::sin(step / 4) / portable::cos(step / 4);
  Point from = on_unit_circle(from_angle);
  for (int i = 1; i <= count; ++i) {
    const Point to = on_unit_circle(from_angle + step * i);
    cubic_to(from_unit_circle(from + perpendicular(from) * handle),
             from_unit_circle(to - perpendicular(to) * handle),
             i == count ? end : from_unit_circle(to));
    from = to;
  }
}

Path& Path::circle(Point centre, double radius) {
  if (!is_finite(centre) || !std::isfinite(radius)) return *this;
  refuse_negative(radius);
  const Point start = centre + Point{radius, 0};
  move_to(start);
  sweep({radius, 0, 0, radius, centre.x, centre.y}, 0, kTau, start);
  return close();
}

Path& Path::rect(const Rect& rect) {
  const Point near{rect.x, rect.y};
  const Point far{rect.x + rect.width, rect.y + rect.height};
  if (!is_finite(far)) return *this;
  return move_to(near).line_to({far.x, near.y}).line_to(far).line_to({near.x, far.y}).close();
}

Path& Path::round_rect(const Rect& rect, const std::array<Point, 4>& radii) {
  const Point far{rect.x + rect.width, rect.y + rect.height};
  if (!is_finite(far) ||
      !std::ranges::all_of(radii, [](Point radius) { return is_finite(radius); }))
    return *this;
  double scale = 1;
  for (int i = 0; i < 4; ++i) {
    refuse_negative(std::min(radii[i].x, radii[i].y));
    const Point both = radii[i] + radii[(i + 1) % 4];
    const double wanted = i % 2 == 0 ? both.x : both.y;
    if (wanted > 0)
      scale = std::min(scale, std::abs(i % 2 == 0 ? rect.width : rect.height) / wanted);
  }

  // A negative side mirrors it.
  const Transform fit =
      Transform::scaling(std::copysign(scale, rect.width), std::copysign(scale, rect.height));
  const Point corners[] = {{rect.x, rect.y}, {far.x, rect.y}, far, {rect.x, far.y}};
  move_to({rect.x + fit(radii[0]).x, rect.y});
  for (const int i : {1, 2, 3, 0}) {
    const Point radius = fit(radii[i]);
    const Point centre =
        corners[i] + Point{i % 3 == 0 ? radius.x : -radius.x, i < 2 ? radius.y : -radius.y};
    const Point on_level_side{centre.x, corners[i].y};
    const Point on_upright_side{corners[i].x, centre.y};
    line_to(i % 2 == 1 ? on_level_side : on_upright_side);
    if (radius == Point{}) continue;
    sweep({radius.x, 0, 0, radius.y, centre.x, centre.y}, (i - 2) * kPi / 2, kPi / 2,
          i % 2 == 1 ? on_upright_side : on_level_side);
  }
  return close().move_to(corners[0]);
}

Path& Path::round_rect(const Rect& rect, double radius) {
  const Point each{radius, radius};
  return round_rect(rect, {each, each, each, each});
}

Path& Path::close() {
  if (!verbs_.empty() && verbs_.back() != Verb::kClose) verbs_.push_back(Verb::kClose);
  return *this;
}

Path& Path::append(const Path& other, const Transform& transform) {
  if (other.empty()) return *this;
  Path added = other;  // which may be this path
  added.transform(transform);
  subpath_start_ = points_.size() + added.subpath_start_;
  verbs_.insert(verbs_.end(), added.verbs_.begin(), added.verbs_.end());
  points_.insert(points_.end(), added.points_.begin(), added.points_.end());
  return *this;
}

void Path::transform(const Transform& transform) {
  for (Point& point : points_) point = within_reach(transform(point));
}

void Path::clear() {
  verbs_.clear();
  points_.clear();
}

}  // namespace tendril
