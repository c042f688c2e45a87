#include "sim/src/physics/ropes/equations.h"

#include <algorithm>
#include <numeric>

#include "support/src/portable_math.h"

namespace tendril::sim {

Stance::Stance(Point of_centre, double of_radians) : centre(of_centre), radians(of_radians) {
  if (radians != 0) forward = {portable::cos(radians), portable::sin(radians)};
}

Point Spot::moved() const {
  if (node != nullptr) return at - (share > 0 ? mix(node->at, node[1].at, share) : node->at);
  return solid->end.centre - solid->start.centre +
         perpendicular(arm()) * (solid->end.radians - solid->start.radians);
}

Slopes& Slopes::add(const Spot& spot, Point way) {
  const auto add_both = [&](int unknown, double share) {
    if (unknown < 0 || share == 0) return;
    add(unknown, way.x * share);
    add(unknown + 1, way.y * share);
  };
  if (spot.solid != nullptr) {
    add_both(spot.solid->unknown, 1);
    return add_turn(*spot.solid, cross(spot.arm(), way));
  }
  add_both(spot.node->unknown, 1 - spot.share);
  if (spot.share > 0) add_both(spot.node[1].unknown, spot.share);
  return *this;
}

Slopes& Slopes::add_turn(const Solid& solid, double slope) {
  if (solid.unknown >= 0 && solid.kg_px2 > 0) add(solid.unknown + 2, slope);
  return *this;
}

Slopes& Slopes::add(const Slopes& other, double factor) {
  for (int i = 0; i < other.count_; ++i) add(other.unknowns_[i], other.slopes_[i] * factor);
  return *this;
}

void Equations::start(int unknowns) {
  terms_.clear();
  blocks_.clear();
  diagonal_.assign(unknowns, 0);
  values_.assign(unknowns, 0);
  firsts_.resize(unknowns);
  std::iota(firsts_.begin(), firsts_.end(), 0);
}

void Equations::add_link(int from, int to, Point way, double along, double across, double force) {
  const double extra = along - across;
  blocks_.push_back({from, to, across + extra * way.x * way.x, extra * way.x * way.y,
                     across + extra * way.y * way.y});
  values_[from] -= force * way.x;
  values_[from + 1] -= force * way.y;
  values_[to] += force * way.x;
  values_[to + 1] += force * way.y;
  for (const int row : {from + 1, to, to + 1}) firsts_[row] = std::min(firsts_[row], from);
}

void Equations::solve() {
  for (const Term& term : terms_) {
    const auto unknowns = std::span(term.slopes.unknowns_).first(term.slopes.count_);
    if (unknowns.empty() || term.stiffness == 0) continue;
    const int first = std::ranges::min(unknowns);
    for (const int row : unknowns) firsts_[row] = std::min(firsts_[row], first);
  }
  matrix_.reset(firsts_);
  for (int i = 0; i < static_cast<int>(diagonal_.size()); ++i) matrix_.at(i, i) = diagonal_[i];
  for (const auto& [from, to, xx, xy, yy] : blocks_) {
    for (const int node : {from, to}) {
      matrix_.at(node, node) += xx;
      matrix_.at(node + 1, node) += xy;
      matrix_.at(node + 1, node + 1) += yy;
    }
    matrix_.at(to, from) -= xx;
    matrix_.at(to, from + 1) -= xy;
    matrix_.at(to + 1, from) -= xy;
    matrix_.at(to + 1, from + 1) -= yy;
  }
  for (const auto& [slopes, stiffness, force] : terms_) {
    for (int i = 0; i < slopes.count_; ++i) {
      const int row = slopes.unknowns_[i];
      values_[row] += force * slopes.slopes_[i];
      for (int j = 0; j < slopes.count_ && stiffness != 0; ++j) {
        const int column = slopes.unknowns_[j];
        if (column <= row)
          matrix_.at(row, column) += stiffness * slopes.slopes_[i] * slopes.slopes_[j];
      }
    }
  }
  matrix_.solve(values_);
}

double Equations::change(const Slopes& slopes) const {
  double sum = 0;
  for (int i = 0; i < slopes.count_; ++i) sum += slopes.slopes_[i] * values_[slopes.unknowns_[i]];
  return sum;
}

}  // namespace tendril::sim
