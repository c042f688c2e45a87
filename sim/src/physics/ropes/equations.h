// The linear equations of one Newton step: two unknowns for each node, and three for each body.

#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/src/physics/ropes/envelope_matrix.h"
#include "sim/src/physics/ropes/island.h"

namespace tendril::sim {

// A point of a link or of a body, as the step now ends.
struct Spot {
  Point at;
  Rope::Node* node = nullptr;  // it is `share` of the way from this to the next
  double share = 0;
  const Solid* solid = nullptr;

  static Spot on_link(Rope::Node& node, double share) {
    return {share > 0 ? mix(node.end, (&node)[1].end, share) : node.end, &node, share};
  }
  static Spot on_body(const Solid& solid, Point at) { return {at, nullptr, 0, &solid}; }

  Point arm() const { return solid != nullptr ? at - solid->end.centre : Point{}; }
  bool can_move() const { return node != nullptr || solid->unknown >= 0; }
  // Since the step began; for a body, to the first order of its turn.
  Point moved() const;
};

// How much one length grows with each unknown. An unknown may be listed twice.
class Slopes {
 public:
  // Of how far the spot is along `way`.
  Slopes& add(const Spot& spot, Point way);
  Slopes& add_turn(const Solid& solid, double slope);
  Slopes& add(const Slopes& other, double factor);

  static Slopes between(const Spot& from, const Spot& to, Point way) {
    return Slopes().add(to, way).add(from, -way);
  }

 private:
  friend class Equations;

  void add(int unknown, double slope) {
    unknowns_[count_] = unknown;
    slopes_[count_++] = slope;
  }

  int count_ = 0;
  std::array<int, 14> unknowns_;
  std::array<double, 14> slopes_;
};

class Equations {
 public:
  void start(int unknowns);

  // A force that lengthens what `slopes` measure, and falls by `stiffness` for each pixel of that.
  void add(const Slopes& slopes, double stiffness, double force) {
    terms_.push_back({slopes, stiffness, force});
  }
  // The same for one unknown.
  void add(int unknown, double stiffness, double force) {
    diagonal_[unknown] += stiffness;
    values_[unknown] += force;
  }
  // And for a link between two nodes, which is stiff `along` its `way` and `across` it.
  void add_link(int from, int to, Point way, double along, double across, double force);

  void solve();
  // These two are of the solution.
  double change(const Slopes& slopes) const;
  double change(int unknown) const { return values_[unknown]; }
  Point shift(int unknown) const { return {values_[unknown], values_[unknown + 1]}; }

 private:
  struct Term {
    Slopes slopes;
    double stiffness;
    double force;
  };

  struct Block {
    int from;
    int to;
    double xx;
    double xy;
    double yy;
  };

  std::vector<Term> terms_;
  std::vector<Block> blocks_;
  std::vector<double> diagonal_;
  std::vector<double> values_;
  std::vector<int> firsts_;
  EnvelopeMatrix matrix_;
};

}  // namespace tendril::sim
