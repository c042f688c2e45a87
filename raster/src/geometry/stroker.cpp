#include "raster/src/geometry/stroker.h"

#include <iterator>
#include <utility>

#include "raster/src/limits.h"
#include "support/src/portable_math.h"

namespace tendril::raster {
namespace {

// A cut across a third of a turn stays well inside the pen's reach.
constexpr double kWidestCutCosine = -0.5;

void append_backwards(PlainVector<Point>& side, const PlainVector<Point>& points) {
  side.append(std::reverse_iterator(points.end()), std::reverse_iterator(points.begin()));
}

}  // namespace

void Stroker::set_up(const Pen& pen, const StrokeView& style, Polygons& out) {
  pen_ = pen;
  style_ = style;
  out_ = &out;
  tip_side_ = nullptr;
  widest_chord_radians_ = std::min(std::sqrt(8 * pen.tolerance / pen.half_width), 0.8);
  if (style.cap == LineCap::kRound) half_turn_ = arc_over(portable::kPi);
}

Stroker::Arc Stroker::arc_over(double radians) const {
  const int chords = static_cast<int>(std::abs(radians) / widest_chord_radians_) + 1;
  if (chords == 1) return {};
  const double step = radians / chords;
  return {chords, Transform::rotation(step), 1 + step * step / 12};
}

void Stroker::add_arc(PlainVector<Point>& side, Point centre, Point from_offset, const Arc& arc) {
  Point offset = from_offset * arc.bulge;
  for (int i = 1; i < arc.chords; ++i) {
    offset = arc.turn(offset);
    side.push_back(centre + offset);
  }
}

inline Point Stroker::to_left(const Station& station) const {
  return perpendicular(station.heading) * -pen_.half_width;
}

void Stroker::stroke(std::span<const Station> stations, bool closed) {
  PlainVector<Point>& left = out_->points;
  const Station& first = stations.front();
  const Station& last = stations.back();
  const std::size_t first_left = left.size();
  left.push_back(first.at + to_left(first));
  right_.clear();
  right_.push_back(first.at - to_left(first));
  stations_ = stations;
  closed_ = closed;
  run_ = {};
  backwards_ = {};

  for (std::size_t i = 1; i < stations.size(); ++i) {
    now_ = i;
    const Station& from = stations[i - 1];
    const Station& to = stations[i];
    if (to.step == Step::kCorner) {
      const bool is_last = i + 1 == stations.size();
      const double after = is_last && !closed ? 0 : stations[is_last ? 1 : i + 1].step_length;
      join(from, to, std::min(from.step_length, after) / 2);
    } else if (to.step == Step::kCusp) {
      pivot(from, to);
    } else {
      sweep(from, to,
            i + 1 < stations.size() && stations[i + 1].step == Step::kAlong ? &to + 1 : nullptr);
    }
    if (left.size() > kMaxVerticesInView) check_vertex_count(left.size());
  }

  end_tip();
  if (closed) {
    // The last join may have moved the point where each side starts.
    left[first_left] = left.back();
    right_.front() = right_.back();
    out_->close();
  } else {
    cap(last.at, to_left(last));
  }
  append_backwards(left, right_);
  if (!closed) cap(first.at, -to_left(first));
  out_->close();
  if (left.size() > kMaxVerticesInView) check_vertex_count(left.size());
}

// `next` is given if the curve goes on.
inline void Stroker::sweep(const Station& from, const Station& to, const Station* next) {
  const Point offset = to_left(to);
  const Point chord = to.at - from.at;
  const double sine = cross(from.heading, to.heading);
  // The two positions of the pen cross this far to the left of `from`, times `sine`.
  const double crossing_left = -dot(chord, to.heading);
  if (to.step == Step::kOutOfView || std::abs(crossing_left) >= pen_.half_width * std::abs(sine)) {
    if (tip_side_ != nullptr) end_tip();
    // Chords all lie inside a bend. Moving their ends out by two thirds of their stray evens that
    // out.
    const bool bulges = next != nullptr && to.step == Step::kAlong;
    const double next_sine = bulges ? cross(to.heading, next->heading) : 0;
    const double shift = bulges ? (to.step_length * sine + next->step_length * next_sine) / 24 : 0;
    const Point middle = to.at - perpendicular(to.heading) * shift;
    const Point reach = offset * (1 + sine * next_sine / 12);
    out_->points.push_back(middle + reach);
    right_.push_back(middle - reach);
    return;
  }
  if (!is_deep_in_run()) return extend_tip(from, to, crossing_left, sine);
  end_tip();
  // The inner side runs backwards there, inside the stroke, so it may cut corners.
  PlainVector<Point>& inner = sine < 0 ? out_->points : right_;
  const bool goes_on = backwards_.next == now_ && backwards_.side == &inner &&
                       dot(backwards_.heading, to.heading) > kWidestCutCosine;
  if (goes_on) inner.end_at(inner.end() - 1);
  backwards_ = {now_ + 1, &inner, goes_on ? backwards_.heading : from.heading};
  out_->points.push_back(to.at + offset);
  right_.push_back(to.at - offset);
}

// Whether any join there would be as good as a round one.
bool Stroker::is_smooth_into(std::size_t index) const {
  const Station& to = stations_[index];
  if (to.step != Step::kCorner) return to.step != Step::kOutOfView;
  const double cosine = dot(stations_[index - 1].heading, to.heading);
  return cosine > 0.99 && pen_.half_width * (1 - cosine) < pen_.tolerance / 4;
}

// The sides wind round a point once for each stretch of a smooth path that passes within the pen's
// reach of it, however tightly that bends. So a tip needs no mending if the path leaves that reach
// both ways before it comes to a corner or an end.
bool Stroker::is_deep_in_run() {
  if (!is_smooth_into(now_)) return false;
  if (now_ >= run_.end) survey_run();
  return now_ > run_.first_deep && now_ <= run_.last_deep;
}

void Stroker::survey_run() {
  std::size_t first = now_;
  while (first > 0 && is_smooth_into(first)) --first;
  std::size_t last = now_;
  while (last + 1 < stations_.size() && is_smooth_into(last + 1)) ++last;
  // The station by which those from `from` on have spread over so many widths of the pen, with a
  // tenth to spare. Past one width, no point has them all in its reach.
  const auto spread_by = [&](std::size_t from, std::size_t to, double widths) {
    Bounds passed;
    for (; from != to; from < to ? ++from : --from) {
      passed.add(stations_[from].at);
      const Point size = passed.high - passed.low;
      if (std::max(size.x, size.y) > 2.2 * widths * pen_.half_width) break;
    }
    return from;
  };
  const bool is_loop = closed_ && last - first + 1 == stations_.size();
  run_ = is_loop && spread_by(first, last, 1) != last
             ? Run{first, last, last + 1}
             : Run{spread_by(first, last, 2), spread_by(last, first, 2), last + 1};
}

void Stroker::extend_tip(const Station& from, const Station& to, double crossing_left,
                         double sine) {
  const Point offset = to_left(to);
  const Point crossing = from.at - perpendicular(from.heading) * (crossing_left / sine);
  const bool inner_is_left = sine < 0;
  const double inwards = inner_is_left ? 1 : -1;
  PlainVector<Point>& inner = inner_is_left ? out_->points : right_;
  if (tip_side_ != &inner) {
    end_tip();
    tip_side_ = &inner;
    tip_rim_.clear();
    tip_rim_.push_back(from.at + to_left(from) * inwards);
    tip_crossings_.clear();
  }
  tip_crossings_.push_back(crossing);
  tip_rim_.push_back(to.at + offset * inwards);
  (inner_is_left ? right_ : out_->points).push_back(to.at - offset * inwards);
}

// On the inside of a bend tighter than the pen, the side runs backwards. Near an end or a corner,
// the tip beyond where the pen's positions cross would wind the wrong way. Going round it twice
// puts that right.
void Stroker::end_tip() {
  if (tip_side_ == nullptr) return;
  PlainVector<Point>& side = *std::exchange(tip_side_, nullptr);
  side.push_back(tip_rim_.front());
  side.append(tip_crossings_.begin(), tip_crossings_.end());
  append_backwards(side, tip_rim_);
  side.append(tip_crossings_.begin(), tip_crossings_.end());
  side.push_back(tip_rim_.back());
}

// `room` is how far along each neighbouring step this join may cut.
void Stroker::join(const Station& from, const Station& to, double room) {
  end_tip();
  const double sine = cross(from.heading, to.heading);
  const double cosine = dot(from.heading, to.heading);
  if (cosine > 0.99 && pen_.half_width * std::abs(sine) < pen_.tolerance / 8) return;

  const bool outer_is_left = sine >= 0;
  PlainVector<Point>& outer = outer_is_left ? out_->points : right_;
  PlainVector<Point>& inner = outer_is_left ? right_ : out_->points;
  const double outwards = outer_is_left ? 1 : -1;
  const Point before = to_left(from) * outwards;
  const Point after = to_left(to) * outwards;
  const auto miter = [&] { return (before + after) / (1 + cosine); };

  if (style_.join == LineJoin::kRound) {
    // An angle is less than its tangent, so most need no arc tangent to show that one chord will
    // do.
    if (std::abs(sine) >= widest_chord_radians_ * cosine)
      add_arc(outer, to.at, before, arc_over(outwards * portable::atan2(std::abs(sine), cosine)));
  } else if (style_.join == LineJoin::kMiter && 1 + cosine > 1e-14 &&
             (1 + cosine) * style_.miter_limit * style_.miter_limit >= 2) {
    outer.push_back(to.at + miter());
  }
  outer.push_back(to.at + after);

  // Where the inner edges cross soon enough, stop there. Otherwise go round by the corner itself.
  if (pen_.half_width * std::abs(sine) < room * std::min(1.0, 1 + cosine) && 1 + cosine > 1e-14) {
    inner.back() = to.at - miter();
  } else {
    if (!is_deep_in_run()) inner.push_back(to.at);
    inner.push_back(to.at - after);
  }
}

void Stroker::pivot(const Station& from, const Station& to) {
  const Arc arc =
      arc_over(portable::atan2(cross(from.heading, to.heading), dot(from.heading, to.heading)));
  Station before = from;
  backwards_ = {};  // no corner is cut into a pivot, nor from within one
  for (int i = 1; i < arc.chords; ++i) {
    const Station between{to.at, arc.turn(before.heading)};
    sweep(before, between);
    backwards_ = {};
    before = between;
  }
  sweep(before, to);
}

// From one side of the pen, clockwise round its end, to just before the other.
void Stroker::cap(Point centre, Point from_offset) {
  if (style_.cap == LineCap::kRound) {
    add_arc(out_->points, centre, from_offset, half_turn_);
  } else if (style_.cap == LineCap::kSquare) {
    const Point beyond = centre + perpendicular(from_offset);
    out_->points.push_back(beyond + from_offset);
    out_->points.push_back(beyond - from_offset);
  }
}

}  // namespace tendril::raster
