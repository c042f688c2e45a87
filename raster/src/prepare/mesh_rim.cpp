#include "raster/src/prepare/mesh_rim.h"

namespace tendril::raster {
namespace {

// Whether c and d are not both strictly on one side of the line through a and b.
bool straddles(Point a, Point b, Point c, Point d) {
  const double first = cross(b - a, c - a);
  const double second = cross(b - a, d - a);
  const bool on_one_side = (first > 0 && second > 0) || (first < 0 && second < 0);
  return !on_one_side;
}

}  // namespace

std::span<const RimFinder::RimEdge> RimFinder::find(std::span<const Corners> triangles,
                                                    std::span<const Point> positions) {
  positions_ = positions;
  steps_left_ = 64 * static_cast<std::int64_t>(triangles.size());
  rim_.clear();
  if (!cancel_shared_edges(triangles) || !trace_loop() || touches_itself()) return {};
  return rim_;
}

std::span<const RimFinder::RimEdge> RimFinder::open_edges() {
  rim_.clear();
  for (std::uint32_t vertex = 0; open_edges_ > 0 && vertex < first_link_.size(); ++vertex) {
    for (std::uint32_t link = first_link_[vertex]; link != kEnd; link = links_[link].next)
      rim_.push_back({vertex, links_[link].triangle});
  }
  return rim_;
}

bool RimFinder::cancel_shared_edges(std::span<const Corners> triangles) {
  first_link_.assign(positions_.size(), kEnd);
  links_.clear();
  open_edges_ = 0;
  for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
    std::uint32_t from = triangles[triangle][2];
    for (const std::uint32_t to : triangles[triangle]) {
      std::uint32_t* reverse = &first_link_[to];
      for (; *reverse != kEnd && links_[*reverse].to != from; --steps_left_) {
        reverse = &links_[*reverse].next;
      }
      if (*reverse != kEnd) {
        *reverse = links_[*reverse].next;
        --open_edges_;
      } else {
        links_.push_back({to, triangle, first_link_[from]});
        first_link_[from] = static_cast<std::uint32_t>(links_.size() - 1);
        ++open_edges_;
      }
      from = to;
    }
    if (steps_left_ < 0) {
      open_edges_ = 0;
      break;
    }
  }
  return open_edges_ > 0;
}

bool RimFinder::trace_loop() {
  std::uint32_t start = 0;
  while (first_link_[start] == kEnd) ++start;
  // As many open edges leave each vertex as reach it, so without a fork the walk comes back.
  std::uint32_t vertex = start;
  do {
    const Link& link = links_[first_link_[vertex]];
    if (link.next != kEnd) return false;
    rim_.push_back({vertex, link.triangle});
    vertex = link.to;
  } while (vertex != start);
  return rim_.size() == open_edges_;
}

Point RimFinder::rim_point(std::size_t index) const {
  return positions_[rim_[index == rim_.size() ? 0 : index].from];
}

bool RimFinder::touches_itself() {
  const std::size_t count = rim_.size();
  tree_.assign(2 * count, {});
  for (std::size_t i = 0; i < count; ++i) {
    tree_[count + i].add(rim_point(i));
    tree_[count + i].add(rim_point(i + 1));
  }
  for (std::size_t node = count - 1; node > 0; --node) {
    tree_[node] = tree_[2 * node];
    tree_[node].add(tree_[2 * node + 1].low);
    tree_[node].add(tree_[2 * node + 1].high);
    if (touch(2 * node, 2 * node + 1)) return true;
  }
  return false;
}

bool RimFinder::touch(std::size_t node, std::size_t other) {
  if (!tree_[node].touches(tree_[other])) return false;
  if (--steps_left_ < 0) return true;
  if (node > other) std::swap(node, other);
  const std::size_t count = rim_.size();
  if (node < count) return touch(2 * node, other) || touch(2 * node + 1, other);

  const std::size_t first = node - count;
  const std::size_t second = other - count;
  if (second - first == 1 || second - first == count - 1) return false;
  const Point a = rim_point(first);
  const Point b = rim_point(first + 1);
  const Point c = rim_point(second);
  const Point d = rim_point(second + 1);
  return straddles(a, b, c, d) && straddles(c, d, a, b);
}

}  // namespace tendril::raster
