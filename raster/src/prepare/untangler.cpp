#include "raster/src/prepare/untangler.h"

#include <algorithm>
#include <array>
#include <utility>

#include "support/src/sort_by.h"

namespace tendril::raster {
namespace {

constexpr std::int32_t kNever = INT32_MAX;
// Chains this many subpixels out of order are left so, or those that coincide would swap at every
// turn.
constexpr double kSlack = 1;
// A long look ahead is wasted if another chain comes between.
constexpr int kMostStepsAhead = 48;
// Work is counted in steps along the order. A crossing takes about as long as this many.
constexpr int kCrossingWork = 64;
// Doubts are searched in blocks, which compile to vectors.
constexpr int kBlock = 8;

// Events sort by their row first.
constexpr std::uint32_t kStartBit = 1U << 31;
std::uint64_t event(std::int32_t y, std::uint32_t what) {
  return static_cast<std::uint64_t>(std::int64_t{y} - INT32_MIN) << 32 | what;
}
std::int32_t row_of(std::uint64_t event) {
  return static_cast<std::int32_t>(static_cast<std::int64_t>(event >> 32) + INT32_MIN);
}
int chain_of(std::uint64_t event) { return static_cast<int>(event & (kStartBit - 1)); }

FixedPoint point_at(std::int32_t y, FixedPoint top, FixedPoint bottom) {
  return {top.x + static_cast<std::int32_t>(std::int64_t{bottom.x - top.x} * (y - top.y) /
                                            (bottom.y - top.y)),
          y};
}

// How far right of an edge a point is, times the edge's height.
std::int64_t right_of(FixedPoint top, FixedPoint bottom, FixedPoint point) {
  return std::int64_t{point.x - top.x} * (bottom.y - top.y) -
         std::int64_t{bottom.x - top.x} * (point.y - top.y);
}

}  // namespace

inline void Untangler::Chain::move_to(std::int32_t y) {
  const std::int32_t row = std::min(y, rest.bottom - 1);
  if (corner[rest.step].y > row) return;
  do {
    corner += rest.step;
  } while (corner[rest.step].y <= row);
  x_per_y =
      static_cast<double>(corner[rest.step].x - corner->x) / (corner[rest.step].y - corner->y);
}

inline double Untangler::x_now(int chain) {
  chains_[chain].move_to(now_);
  return chains_[chain].x_in(now_);
}

void Untangler::start_frame(PixelSize picture, std::size_t most_pieces) {
  picture_ = picture;
  most_pieces_ = most_pieces;
  edges_gained_ = 0;
  work_done_ = 0;
}

bool Untangler::add_boundary(const Polygons& polygons, const Bounds& bounds, FillRule rule,
                             const PixelBox& window, EdgeList& edges) {
  corners_.clear();
  rings_.clear();
  corner_count_ = 0;
  for (std::size_t i = 0; i < polygons.ends.size(); ++i) snap(polygons.polygon(i), bounds);
  chains_.clear();
  turns_.clear();
  edge_rows_ = 0;
  for (std::size_t ring = 0; ring < rings_.size(); ++ring) add_chains(static_cast<int>(ring));
  edge_rows_ /= kSubpixels;
  winding_mask_ = rule == FillRule::kEvenOdd ? 1 : ~0;
  const std::size_t without_gain = edges.edge_count() + corner_count_;
  if (!(is_scribble(bounds) && add_by_pairs(window, edges)) && !add_by_sweep(bounds, window, edges))
    return false;
  edges_gained_ += std::max(edges.edge_count(), without_gain) - without_gain;
  return true;
}

// A few edges that turn back at nearly every corner.
bool Untangler::is_scribble(const Bounds& bounds) const {
  const Point size = bounds.high - bounds.low;
  return corner_count_ <= PairUntangler::kMostEdges && chains_.size() >= 6 &&
         4 * std::ssize(chains_) >= corner_count_ && std::max(size.x, size.y) < kLongestEdgePx - 1;
}

bool Untangler::add_by_pairs(const PixelBox& window, EdgeList& edges) {
  pairs_.start();
  for (const Ring& ring : rings_)
    pairs_.add_ring({&corners_[ring.first], ring.last - ring.first + 1});
  const bool is_added = pairs_.add_boundary(winding_mask_, most_pieces_, window, edges);
  work_done_ += pairs_.work_done();
  return is_added;
}

bool Untangler::add_by_sweep(const Bounds& bounds, const PixelBox& window, EdgeList& edges) {
  // About what sampling would take.
  const std::int64_t most_work = kCrossingWork * (8192 + 24 * corner_count_ + edge_rows_);
  work_left_ = most_work;
  const bool is_swept = sweep();
  work_done_ += most_work - work_left_;
  if (!is_swept) return false;

  const bool fits = fits_whole(bounds, window);
  for (const Ring& ring : rings_) {
    if (!fits || !ring.is_whole()) continue;
    const bool forwards = ring.uses == Ring::kForwards;
    edges.add_whole(&corners_[forwards ? ring.first : ring.last], ring.last - ring.first,
                    forwards ? 1 : -1);
  }
  for (const Piece& piece : pieces_) {
    if (!fits || !rings_[piece.ring].is_whole()) add_edges(piece, window, edges);
  }
  return true;
}

// Cutting an edge rounds it, so that is not done above or below the picture.
void Untangler::add_edges(const Piece& piece, const PixelBox& window, EdgeList& edges) const {
  const std::int32_t height = picture_.height * kSubpixels;
  if (piece.bottom <= 0 || piece.top >= height) return;
  const FixedPoint* upper = piece.corner;
  const FixedPoint* lower = upper + piece.step;
  const FixedPoint top =
      piece.top > std::max(upper->y, 0) ? point_at(piece.top, *upper, *lower) : *upper;
  while (lower->y < piece.bottom) lower += piece.step;
  const FixedPoint bottom = piece.bottom < std::min(lower->y, height)
                                ? point_at(piece.bottom, lower[-piece.step], *lower)
                                : *lower;

  const bool downwards = piece.weight > 0;
  const std::ptrdiff_t step = piece.weight * piece.step;
  FixedPoint from = downwards ? top : bottom;
  const FixedPoint* const end = downwards ? lower : upper;
  for (const FixedPoint* next = (downwards ? upper : lower) + step; next != end; next += step)
    edges.add(std::exchange(from, *next), *next, window);
  edges.add(from, downwards ? bottom : top, window);
}

void Untangler::snap(std::span<const Point> polygon, const Bounds& bounds) {
  const std::size_t first = corners_.size();
  if (inside_guard(bounds.low) && inside_guard(bounds.high)) {
    FixedPoint* out = corners_.make_room(polygon.size());
    for (const Point& px : polygon) *out++ = to_fixed(load(px));
    corners_.end_at(out);
  } else {
    Point from = polygon.back();
    for (const Point to : polygon) {
      cut_to_guard(std::exchange(from, to), to,
                   [&](FixedPoint /*from*/, FixedPoint end) { corners_.push_back(end); });
    }
  }
  if (!Bounds{{0, 0}, {1.0 * picture_.width, 1.0 * picture_.height}}.contains(bounds))
    drop_detours(first);

  // The ring starts at its highest corner, so those before it are repeated after the last.
  const std::size_t count = corners_.size() - first;
  FixedPoint* const corners = corners_.make_room(count) - count;
  std::uint64_t highest = ~0ULL;
  for (std::size_t i = 0; i < count; ++i) {
    highest = std::min(highest, event(corners[i].y, i));
    corners[count + i] = corners[i];
  }
  const std::size_t before = static_cast<std::uint32_t>(highest);
  corners_.end_at(corners + count + before + 1);
  rings_.push_back({first + before, first + before + count});
  corner_count_ += static_cast<std::int64_t>(count) + 1;
}

// Where corners are beyond the same side of the picture, a short cut changes no winding inside it.
void Untangler::drop_detours(std::size_t first) {
  const auto sides_beyond = [&](FixedPoint at) {
    constexpr int kMargin = 2 * kSubpixels;
    return static_cast<int>(at.x < -kMargin) | static_cast<int>(at.y < -kMargin) << 1 |
           static_cast<int>(at.x > picture_.width * kSubpixels + kMargin) << 2 |
           static_cast<int>(at.y > picture_.height * kSubpixels + kMargin) << 3;
  };
  std::size_t kept = first;
  int before_last = 0;
  int last = 0;
  for (const FixedPoint corner : std::span(corners_).subspan(first)) {
    const int sides = sides_beyond(corner);
    if ((before_last & last & sides) != 0) {
      --kept;
    } else {
      before_last = last;
    }
    last = sides;
    corners_[kept++] = corner;
  }
  corners_.end_at(corners_.data() + kept);
}

// From a polygon's highest corner, its chains go down and up in turn.
void Untangler::add_chains(int ring) {
  const int first_chain = static_cast<int>(chains_.size());
  const FixedPoint* const last = &corners_[rings_[ring].last];
  int step = 1;
  for (const FixedPoint* to = &corners_[rings_[ring].first]; to != last; step = -step) {
    const FixedPoint* const from = to;
    std::int32_t left = to->x;
    std::int32_t right = to->x;
    for (; to != last && (to[1].y - to->y) * step >= 0; ++to) {
      left = std::min(left, to[1].x);
      right = std::max(right, to[1].x);
    }
    if (to->y == from->y) return;  // the whole polygon is level

    const FixedPoint* top = step > 0 ? from : to;
    while (top[step].y == top->y) top += step;
    const Piece whole{top, step, top->y, std::max(from->y, to->y), 0, ring};
    const int chain = static_cast<int>(chains_.size());
    chains_.extend() = {whole,
                        left,
                        right,
                        chain - step,
                        chain + step,
                        top,
                        static_cast<double>(top[step].x - top->x) / (top[step].y - top->y)};
    turns_.push_back(step > 0 ? event(whole.top, chain | kStartBit) : event(whole.bottom, chain));
    const auto in_picture = [&](std::int32_t y) {
      return std::clamp(y, 0, picture_.height * kSubpixels);
    };
    edge_rows_ += in_picture(whole.bottom) - in_picture(whole.top);
  }
  chains_[first_chain].top_partner = static_cast<int>(chains_.size()) - 1;
}

bool Untangler::sweep() {
  order_.clear();
  doubts_.assign(kBlock, kNever);
  no_doubt_above_ = kNever;
  pieces_.clear();
  sort_all(turns_);
  for (const std::uint64_t turn : turns_) {
    const bool starts = (turn & kStartBit) != 0;
    // In one row, chains end, then cross, then start.
    if (!swap_crossings_above(row_of(turn) + static_cast<int>(starts))) return false;
    now_ = row_of(turn);
    const int chain = chain_of(turn);
    if (starts) {
      insert(chain, chains_[chain].top_partner);
    } else {
      remove(chain, chains_[chain].bottom_partner);
    }
  }
  return true;
}

// False once the work or the pieces allowed are used up.
bool Untangler::swap_crossings_above(std::int32_t y) {
  while (work_left_ >= 0 && pieces_.size() <= chains_.size() + most_pieces_) {
    if (no_doubt_above_ >= y) return true;
    const auto [doubt, position] = earliest_doubt();
    no_doubt_above_ = doubt;
    work_left_ -= kCrossingWork + std::ssize(order_) / 4;
    if (doubt >= y) return true;

    now_ = doubt;
    if (x_now(order_[position + 1]) - x_now(order_[position]) + kSlack < 0) {
      std::swap(order_[position], order_[position + 1]);
      reweigh(position, position + 2);
      watch(position - 1);
      watch(position + 1);
    }
    watch(position);
  }
  return false;
}

// Its row, and a position that has it.
std::pair<std::int32_t, int> Untangler::earliest_doubt() const {
  std::array<std::int32_t, kBlock> earliest;
  earliest.fill(kNever);
  for (std::size_t block = 0; block < order_.size(); block += kBlock) {
    for (int i = 0; i < kBlock; ++i) earliest[i] = std::min(earliest[i], doubts_[block + i]);
  }
  std::uint64_t least = ~0ULL;
  for (int i = 0; i < kBlock; ++i) least = std::min(least, event(earliest[i], i));
  int position = chain_of(least);
  while (doubts_[position] != row_of(least)) position += kBlock;
  return {row_of(least), position};
}

// Two chains that start together are apart only if a level edge joins them.
void Untangler::insert(int one, int other) {
  if (x_now(other) < x_now(one)) std::swap(one, other);
  const auto x_of = [this](int chain) { return x_now(chain); };
  // Not std::upper_bound: the order holds only to within the slack, and every library must agree.
  int left = 0;
  const double x = x_of(one);
  for (int end = static_cast<int>(order_.size()); left < end;) {
    const int middle = (left + end) / 2;
    if (x < x_of(order_[middle])) {
      end = middle;
    } else {
      left = middle + 1;
    }
  }
  int right = left;
  while (right < std::ssize(order_) && x_of(order_[right]) < x_of(other)) ++right;
  work_left_ -= (std::ssize(order_) - left) / 8;
  for (const auto& [position, chain] : {std::pair{right, other}, std::pair{left, one}}) {
    order_.insert(order_.begin() + position, chain);
    doubts_.insert(doubts_.begin() + position, kNever);
  }
  ++right;

  reweigh(left, right + 1);
  watch(left - 1);
  watch(left);
  if (right - 1 > left) watch(right - 1);
  watch(right);
}

void Untangler::remove(int one, int other) {
  for (const int chain : {one, other}) keep(chains_[chain].rest);
  const auto [left, right] = std::minmax({position_of(one), position_of(other)});
  work_left_ -= (std::ssize(order_) - left) / 8;
  for (const int position : {right, left}) {
    order_.erase(order_.begin() + position);
    doubts_.erase(doubts_.begin() + position);
  }

  reweigh(left, right - 1);
  watch(left - 1);
  if (right - 1 > left) watch(right - 2);
}

// Counts the windings beside the chains at these positions again.
void Untangler::reweigh(int from, int to) {
  const auto inside = [&](int winding) { return static_cast<int>((winding & winding_mask_) != 0); };
  int winding = from == 0 ? 0 : chains_[order_[from - 1]].winding;
  for (int position = from; position < to; ++position) {
    Chain& chain = chains_[order_[position]];
    chain.position = position;
    chain.winding = winding + chain.rest.step;
    const int weight = inside(chain.winding) - inside(winding);
    winding = chain.winding;
    if (weight == chain.rest.weight) continue;
    keep(chain.rest);
    chain.move_to(now_);
    chain.rest.corner = chain.corner;
    chain.rest.top = now_;
    chain.rest.weight = weight;
  }
  work_left_ -= 8 * std::int64_t{to - from};
}

// Ends the stretch that has kept its weight until now.
inline void Untangler::keep(const Piece& rest) {
  if (rest.top >= now_) return;
  rings_[rest.ring].uses |= 1 << (rest.weight * rest.step + 1);
  if (rest.weight == 0) return;
  pieces_.extend() = {rest.corner, rest.step, rest.top, now_, rest.weight, rest.ring};
}

// Notes when the chain at this position may next be on the wrong side of the one after it.
void Untangler::watch(int position) {
  if (position < 0) return;
  Chain& chain = chains_[order_[position]];
  chain.position = position;
  doubts_[position] = position + 1 < std::ssize(order_)
                          ? first_doubt(chain, chains_[order_[position + 1]])
                          : kNever;
  no_doubt_above_ = std::min(no_doubt_above_, doubts_[position]);
}

std::int32_t Untangler::first_doubt(Chain& left, Chain& right) const {
  const std::int32_t end = std::min(left.rest.bottom, right.rest.bottom);
  if (left.right <= right.left || end <= now_) return kNever;
  left.move_to(now_);
  right.move_to(now_);
  const FixedPoint* on_left = left.corner;
  const FixedPoint* on_right = right.corner;
  const std::ptrdiff_t left_step = left.rest.step;
  const std::ptrdiff_t right_step = right.rest.step;

  // While both keep to these edges, the row where they cross is found.
  std::int32_t y = std::min(on_left[left_step].y, on_right[right_step].y);
  const double first_gap = right.x_in(now_) - left.x_in(now_) + kSlack;
  const double last_gap = right.x_in(y - 1) - left.x_in(y - 1) + kSlack;
  if (first_gap < 0) return now_;
  if (last_gap < 0)
    return now_ + 1 +
           static_cast<std::int32_t>((y - 1 - now_) * (first_gap / (first_gap - last_gap)));

  // Below, it is enough to know how far every corner of each is on its own side of the other.
  for (int steps = 0; steps < kMostStepsAhead && y < end; ++steps) {
    const bool left_first = on_left[left_step].y <= on_right[right_step].y;
    const FixedPoint corner = left_first ? on_left[left_step] : on_right[right_step];
    const FixedPoint* edge = left_first ? on_right : on_left;
    const std::int64_t side = right_of(*edge, edge[left_first ? right_step : left_step], corner);
    if ((left_first ? side : -side) > 0) return y;
    y = corner.y;
    on_left += left_first ? left_step : 0;
    on_right += left_first ? 0 : right_step;
  }
  return y < end ? y : kNever;
}

// Chains that came or went on its left have moved it, mostly not far.
int Untangler::position_of(int chain) {
  const int last = static_cast<int>(order_.size()) - 1;
  const int guess = std::min(chains_[chain].position, last);
  for (int away = 0;; ++away) {
    for (const int position : {std::min(guess + away, last), std::max(guess - away, 0)}) {
      if (order_[position] != chain) continue;
      work_left_ -= 2 * away;
      return position;
    }
  }
}

}  // namespace tendril::raster
