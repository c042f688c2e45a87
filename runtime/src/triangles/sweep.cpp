#include "runtime/src/triangles/sweep.h"

#include <tendril/error.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "support/src/sort_by.h"

namespace tendril::runtime {
namespace {

constexpr double kGridPx = 1.0 / 256;
constexpr double kSamePx = 1e-6;
constexpr double kThinnestBandPx = 1e-8;
constexpr double kMostSteps = 2e8;
constexpr std::size_t kNoPiece = SIZE_MAX;

struct Edge {
  double x_at(double y) const { return y == bottom.y ? bottom.x : top.x + (y - top.y) * x_per_y; }

  Point top;
  Point bottom;
  double x_per_y = 0;
  int winding = 0;  // that it adds to what is on its right
  // In the band in hand: just below its top, and at its bottom.
  double upper_x = 0;
  double lower_x = 0;
  // These are for `boundary_of`. A side is 1 with the inside on its right, and -1 on its left.
  int side = 0;
  int next_side = 0;
  std::size_t piece = kNoPiece;
};

std::vector<Edge> sorted_edges(std::span<const Segment> segments) {
  std::vector<Edge> all;
  std::vector<std::pair<double, std::size_t>> order;
  for (const Segment& segment : segments) {
    Edge edge{snapped(segment.to), snapped(segment.from), 0, 1};
    if (edge.top.y == edge.bottom.y) continue;
    if (edge.top.y > edge.bottom.y) edge = {edge.bottom, edge.top, 0, -1};
    edge.x_per_y = (edge.bottom.x - edge.top.x) / (edge.bottom.y - edge.top.y);
    order.emplace_back(edge.top.y, all.size());
    all.push_back(edge);
  }
  sort_all(order);
  std::vector<Edge> sorted;
  sorted.reserve(all.size());
  for (const auto& [y, index] : order) sorted.push_back(all[index]);
  return sorted;
}

// Puts the edges in order below `y`, and returns how far down that order holds.
double order_band(std::vector<Edge*>& active, double y, double bottom) {
  for (std::size_t i = 0; i < active.size(); ++i) {
    Edge* const edge = active[i];
    edge->upper_x = edge->x_at(y + kThinnestBandPx);
    edge->lower_x = edge->x_at(bottom);
    std::size_t place = i;
    for (; place > 0; --place) {
      const Edge& left = *active[place - 1];
      const double lead = std::abs(left.upper_x - edge->upper_x) > kSamePx
                              ? left.upper_x - edge->upper_x
                              : left.lower_x - edge->lower_x;
      if (lead <= kSamePx) break;
      active[place] = active[place - 1];
    }
    active[place] = edge;
  }
  double until = bottom;
  for (std::size_t i = 1; i < active.size(); ++i) {
    const double overlap = active[i - 1]->lower_x - active[i]->lower_x;
    if (overlap <= kSamePx) continue;
    const double gap = std::max(0.0, active[i]->x_at(y) - active[i - 1]->x_at(y));
    until = std::min(until, y + std::max(kThinnestBandPx, (bottom - y) * gap / (gap + overlap)));
  }
  return until;
}

// Calls band(y, sides) at the top of each band in which no edge starts, ends or crosses another,
// and once below them all. The sides are the edges between outside and inside, from the left.
template <typename Band>
void sweep(std::vector<Edge>& edges, Inside inside, const Band& band) {
  std::vector<Edge*> active;
  std::vector<Edge*> sides;
  std::size_t next = 0;
  double steps = 0;
  for (double y = edges.empty() ? HUGE_VAL : edges.front().top.y; y < HUGE_VAL;) {
    std::erase_if(active, [&](const Edge* edge) { return edge->bottom.y <= y; });
    for (; next < edges.size() && edges[next].top.y <= y; ++next) active.push_back(&edges[next]);
    double bottom = next < edges.size() ? edges[next].top.y : HUGE_VAL;
    for (const Edge* edge : active) bottom = std::min(bottom, edge->bottom.y);
    bottom = order_band(active, y, bottom);
    sides.clear();
    int winding = 0;
    for (std::size_t i = 0; i < active.size(); ++i) {
      winding += active[i]->winding;
      // Edges that lie on each other count as one, so that shapes which abut have no seam.
      if (i + 1 < active.size() &&
          std::abs(active[i + 1]->upper_x - active[i]->upper_x) <= kSamePx &&
          std::abs(active[i + 1]->lower_x - active[i]->lower_x) <= kSamePx)
        continue;
      const bool is_in = inside == Inside::kOdd        ? winding % 2 != 0
                         : inside == Inside::kPositive ? winding > 0
                                                       : winding != 0;
      if (is_in == (sides.size() % 2 == 0)) sides.push_back(active[i]);
    }
    if (sides.size() % 2 != 0) sides.pop_back();
    band(y, std::span<Edge* const>(sides));
    steps += static_cast<double>(active.size());
    if (steps > kMostSteps) throw InputError("a shape is too intricate for triangles; take pixels");
    y = bottom;
  }
}

// A stretch of an edge that is part of the boundary, in the direction of its ring.
struct Piece {
  Segment line;
  std::size_t next = kNoPiece;
};

struct PieceEnd {
  double x;
  std::size_t piece;
  bool is_exit;
};

// Joins the ends that lie at one height, each to the nearest that runs the other way.
void join(std::vector<PieceEnd>& ends, std::vector<Piece>& pieces) {
  sort_all(ends, [](const PieceEnd& end) { return std::tuple(end.x, end.piece, end.is_exit); });
  std::size_t waiting = 0;
  for (const PieceEnd end : ends) {
    if (waiting == 0 || ends[waiting - 1].is_exit == end.is_exit) {
      ends[waiting++] = end;
      continue;
    }
    const PieceEnd other = ends[--waiting];
    pieces[end.is_exit ? end.piece : other.piece].next = end.is_exit ? other.piece : end.piece;
  }
  ends.clear();
}

// The inside between a left and a right edge. It goes on down from edge to edge until it splits or
// merges, and is cut into triangles as it goes.
class Span {
 public:
  Span(const Edge* left, const Edge* right, double y, const Tint& tint, Patch& patch)
      : left_(left), right_(right), tint_(tint) {
    add_both(y, patch);
  }

  double left_x(double y) const { return left_->x_at(y); }

  // False if that is not where it goes.
  bool go_on(const Edge* left, const Edge* right, double y, Patch& patch) {
    if ((left != left_ && left->x_at(y) != left_->x_at(y)) ||
        (right != right_ && right->x_at(y) != right_->x_at(y)))
      return false;
    if (std::exchange(left_, left) != left) add({left->x_at(y), y}, true, patch);
    if (std::exchange(right_, right) != right) add({right->x_at(y), y}, false, patch);
    return true;
  }

  void add_both(double y, Patch& patch) {
    add({left_->x_at(y), y}, true, patch);
    add({right_->x_at(y), y}, false, patch);
  }

 private:
  void add(Point at, bool on_left, Patch& patch) {
    const std::uint32_t index = patch.add({at, {}, tint_});
    const auto turn = [&](std::size_t i) {
      const Point middle = patch.vertices[open_[i]].at;
      return cross(middle - patch.vertices[open_[i - 1]].at, at - middle);
    };
    const auto cut_off = [&](std::size_t i) {
      if (turn(i) != 0) patch.triangles.push_back({open_[i - 1], open_[i], index});
    };
    if (std::exchange(last_on_left_, on_left) != on_left && !open_.empty()) {
      for (std::size_t i = 1; i < open_.size(); ++i) cut_off(i);
      open_.erase(open_.begin(), open_.end() - 1);
    }
    for (; open_.size() > 1 && turn(open_.size() - 1) * (on_left ? -1 : 1) > 0; open_.pop_back())
      cut_off(open_.size() - 1);
    open_.push_back(index);
  }

  const Edge* left_;
  const Edge* right_;
  Tint tint_;
  std::vector<std::uint32_t> open_;  // corners that still need a triangle, from the top
  bool last_on_left_ = false;
};

}  // namespace

Point snapped(Point point) {
  return Point{std::rint(point.x / kGridPx), std::rint(point.y / kGridPx)} * kGridPx;
}

std::vector<Ring> boundary_of(std::span<const Segment> segments, Inside inside) {
  std::vector<Edge> edges = sorted_edges(segments);
  std::vector<Piece> pieces;
  std::vector<PieceEnd> ends;
  std::vector<Edge*> before;
  sweep(edges, inside, [&](double y, std::span<Edge* const> sides) {
    // A ring goes up where the inside is on its right.
    const auto end_at = [&](const Edge& edge, bool is_exit) {
      Segment& line = pieces[edge.piece].line;
      (is_exit ? line.to : line.from) = Point{edge.x_at(y), y};
      ends.push_back({edge.x_at(y), edge.piece, is_exit});
    };
    for (std::size_t i = 0; i < sides.size(); ++i) sides[i]->next_side = i % 2 == 0 ? 1 : -1;
    for (Edge* edge : before) {
      if (edge->next_side != edge->side) end_at(*edge, std::exchange(edge->side, 0) < 0);
    }
    for (Edge* edge : sides) {
      const int side = std::exchange(edge->next_side, 0);
      if (std::exchange(edge->side, side) == side) continue;
      edge->piece = pieces.size();
      pieces.emplace_back();
      end_at(*edge, side > 0);
    }
    join(ends, pieces);
    before.assign(sides.begin(), sides.end());
  });
  std::vector<Ring> rings;
  for (std::size_t first = 0; first < pieces.size(); ++first) {
    if (pieces[first].next == kNoPiece) continue;
    Ring& ring = rings.emplace_back();
    for (std::size_t i = first; pieces[i].next != kNoPiece;
         i = std::exchange(pieces[i].next, kNoPiece)) {
      if (ring.empty() || ring.back() != pieces[i].line.from) ring.push_back(pieces[i].line.from);
      ring.push_back(pieces[i].line.to);
    }
  }
  return rings;
}

void triangulate(std::span<const Segment> segments, Inside inside, const Tint& tint, Patch& patch) {
  std::vector<Edge> edges = sorted_edges(segments);
  std::vector<Span> spans;
  std::vector<Span> before;
  sweep(edges, inside, [&](double y, std::span<Edge* const> sides) {
    std::swap(spans, before);
    spans.clear();
    auto old = before.begin();
    for (std::size_t i = 0; i < sides.size(); i += 2) {
      for (; old != before.end() && old->left_x(y) < sides[i]->x_at(y); ++old)
        old->add_both(y, patch);
      if (old != before.end() && old->go_on(sides[i], sides[i + 1], y, patch)) {
        spans.push_back(std::move(*old++));
      } else {
        spans.emplace_back(sides[i], sides[i + 1], y, tint, patch);
      }
    }
    for (; old != before.end(); ++old) old->add_both(y, patch);
  });
}

}  // namespace tendril::runtime
