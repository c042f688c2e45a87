
// One backward Euler step, by Newton's method on the places of the nodes and the bodies. Each of
// its linear systems is solved directly, so a load reaches the far end of a rope at once, however
// heavy the one and long the other. Links and contacts are springs that are stiff for the whole
// island's mass. The forces of one solution shape the next one's matrix.

#include "sim/src/physics/ropes/island.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/physics/ropes/contact.h"
#include "sim/src/physics/ropes/stay.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

// Nearly every step takes one solution. After this many it counts as hard,
constexpr int kEasySolutions = 4;
// after this many it goes carefully,
constexpr int kSolutionsToWedge = 12;
// and after this many it takes the best so far.
constexpr int kMostSolutions = 100;
// Stiffnesses, as multiples of the island's mass over the square of the step.
constexpr double kRopeStiffness = 16;
constexpr double kContactStiffness = 4000;
// Double precision loses a node that is lighter than this share of the island.
constexpr double kLightestShare = 1e-7;
// The most that one solution may turn a link or a body, in radians.
constexpr double kMostTurn = 0.35;

// A branch turns with the part of its parent that is this near, as a share of the parent's length.
constexpr double kBranchBase = 0.25;

constexpr Point kAxes[] = {{1, 0}, {0, 1}};

Point times(Point turn, Point vector) { return turn * vector.x + perpendicular(turn) * vector.y; }

}  // namespace

class IslandSolver::Newton {
 public:
  double solve(const Island& island, std::span<Solid> solids) {
    island_ = &island;
    solids_ = solids;
    begin();
    bool stands = false;
    int count = 0;
    for (; !(measure() && stands) && count < kMostSolutions; ++count) {
      if (count == kSolutionsToWedge) {
        for (Contact& contact : contacts_) contact.stop_wedging();
      }
      if (count >= kSolutionsToWedge) keep_if_best();
      add_all();
      equations_.solve();
      stands = accept(count);
    }
    if (count == kMostSolutions) take_best();

    for (const Contact& contact : contacts_) contact.keep_forces();
    for (const BodyId body : island.bodies) solid(body).unknown = -1;
    return count > kEasySolutions || spins_fast() ? speed_share() : 1;
  }

 private:
  struct Link {
    Stay stay;
    Rope::Node* node;
  };

  struct Tether {
    Stay stay;
    Site on_rope;
    const Site* on_body;
  };

  struct Knot {
    Rope::Tie* tie;
    Rope::Node* node;
    Point allowed;  // of the node from the site
  };

  Solid& solid(BodyId body) const { return solids_[static_cast<std::size_t>(body)]; }

  bool is_present(const Site& site) const {
    return site.rope != nullptr || solid(site.body).is_present;
  }

  Spot spot_of(const Site& site) const {
    if (site.rope == nullptr) {
      const Solid& body = solid(site.body);
      return Spot::on_body(body, body.to_world(body.end, site.local));
    }
    const auto [link, share] = site.rope->stop_at(site.along);
    return Spot::on_link(site.rope->nodes[link], share);
  }

  Point start_of(const Site& site) const {
    if (site.rope != nullptr) return site.rope->point_at(site.along);
    return solid(site.body).to_world(solid(site.body).start, site.local);
  }

  void begin() {
    double kg = 0;
    for (const Rope* rope : island_->ropes) kg += rope->kg;
    for (const BodyId body : island_->bodies) {
      kg += solid(body).kg;
      solid(body).end = solid(body).unroped;
    }
    weight_ = kg / (kStepS * kStepS);
    least_error_px_ = HUGE_VAL;
    links_.clear();
    tethers_.clear();
    knots_.clear();
    contacts_.clear();
    for (Rope* rope : island_->ropes) {
      for (Rope::Node& node : rope->nodes) node.end = node.unhindered;
    }
    for (Rope* rope : island_->ropes) begin(*rope);
    for (const Bearing& bearing : island_->bearings)
      contacts_.emplace_back(bearing, solids_, hardness());
    for (const Guard& guard : island_->guards) contacts_.emplace_back(guard, solids_, hardness());
    number_unknowns();
  }

  double hardness() const { return kContactStiffness * weight_; }
  double weight_of(const Rope::Node& node) const {
    return std::max(node.weight, kLightestShare * weight_);
  }

  void begin(Rope& rope) {
    for (Rope::Node& node : std::span(rope.nodes).first(rope.nodes.size() - 1)) {
      if (node.is_cut) continue;
      const Rope::Node& next = (&node)[1];
      links_.push_back({{node.strain, *rope.eased, next.along - node.along,
                         kRopeStiffness * weight_, distance(node.at, next.at)},
                        &node});
    }
    for (Rope::Tether& tether : rope.tethers) {
      if (!is_present(tether.site)) continue;
      const Site own{.rope = &rope, .along = tether.along};
      tethers_.push_back({{tether.strain, *tether.eased, 1, kRopeStiffness * weight_,
                           distance(start_of(own), start_of(tether.site))},
                          own,
                          &tether.site});
    }
    for (const auto& [tie, node] :
         {std::pair(&rope.root, &rope.nodes.front()), std::pair(&rope.tip, &rope.nodes.back())}) {
      if (!*tie || !is_present((*tie)->site)) continue;
      const Point apart = node->at - start_of((*tie)->site);
      const double px = length(apart);
      knots_.push_back(
          {&**tie, node,
           px > Stay::kMostRecoveryPx ? apart * (1 - Stay::kMostRecoveryPx / px) : Point{}});
    }
    for (Touch& touch : rope.touches) contacts_.emplace_back(rope, touch, solids_, hardness());
  }

  // A body comes right after the last node that it acts on, which keeps the matrix narrow.
  void number_unknowns() {
    int nodes = 0;
    const auto note = [&](BodyId body, std::size_t node) {
      Solid& met = solid(body);
      if (met.kg > 0) met.unknown = std::max(met.unknown, nodes + static_cast<int>(node));
    };
    for (const Rope* rope : island_->ropes) {
      const std::size_t last = rope->nodes.size() - 1;
      if (rope->root && rope->root->site.rope == nullptr)
        note(rope->root->site.body, rope->nodes[1].pose_hz > 0 ? last : 0);
      if (rope->tip && rope->tip->site.rope == nullptr) note(rope->tip->site.body, last);
      for (const Rope::Tether& tether : rope->tethers)
        note(tether.site.body, rope->stop_at(tether.along).link + 1);
      for (const Touch& touch : rope->touches)
        note(touch.pair.body, std::min(touch.pair.index + 1, last));
      nodes += static_cast<int>(rope->nodes.size());
    }
    for (const Bearing& bearing : island_->bearings) {
      Solid& from = solid(bearing.from);
      Solid& to = solid(bearing.to);
      if (from.kg > 0 && from.unknown < 0) from.unknown = to.unknown;
      if (to.kg > 0 && to.unknown < 0) to.unknown = from.unknown;
    }
    order_.assign(island_->bodies.begin(), island_->bodies.end());
    if (order_.size() > 1) sort_by(order_, [&](BodyId body) { return solid(body).unknown; });
    unknowns_ = 0;
    nodes = 0;
    auto next = order_.begin();
    for (Rope* rope : island_->ropes) {
      for (Rope::Node& node : rope->nodes) {
        node.unknown = std::exchange(unknowns_, unknowns_ + 2);
        for (; next != order_.end() && solid(*next).unknown <= nodes; ++next) {
          solid(*next).unknown =
              std::exchange(unknowns_, unknowns_ + (solid(*next).kg_px2 > 0 ? 3 : 2));
        }
        ++nodes;
      }
    }
  }

  // Returns whether all is as the last solution foresaw.
  bool measure() {
    bool foreseen = true;
    bool tautened = false;
    for (auto& [stay, node] : links_) {
      const bool was_taut = stay.is_taut();
      foreseen &= stay.measure(node[1].end - node->end);
      tautened |= stay.is_taut() && !was_taut;
    }
    if (tautened) {
      take_up_slack(links_.begin(), links_.end());
      take_up_slack(links_.rbegin(), links_.rend());
    }
    for (auto& [stay, on_rope, on_body] : tethers_)
      foreseen &= stay.measure(spot_of(*on_body).at - spot_of(on_rope).at);
    for (Contact& contact : contacts_) foreseen &= contact.measure();
    return foreseen;
  }

  // A link that is too long will take the slack of those beside it. Left to the solutions, a jerk
  // would reach just one more link with each.
  template <typename Links>
  static void take_up_slack(const Links& first, const Links& end) {
    double excess_px = 0;
    for (Links link = first; link != end; ++link) {
      if (link != first && link->node != link[-1].node + 1 && link->node + 1 != link[-1].node) {
        excess_px = 0;
      }
      const bool is_reached = excess_px > 0;
      excess_px = std::max(0.0, excess_px + link->stay.excess_px());
      if (is_reached && excess_px > 0) link->stay.tauten();
    }
  }

  void add_all() {
    equations_.start(unknowns_);
    for (Rope* rope : island_->ropes) {
      for (const Rope::Node& node : rope->nodes)
        hold(node.unknown, weight_of(node), node.unhindered - node.end);
      add_pose(*rope);
      for (const Rope::Pull& pull : rope->pulls) add_pull(*rope, pull);
    }
    for (const BodyId id : island_->bodies) {
      const Solid& body = solid(id);
      hold(body.unknown, body.kg / (kStepS * kStepS), body.unroped.centre - body.end.centre);
      const double weight = body.kg_px2 / (kStepS * kStepS);
      if (weight > 0)
        equations_.add(body.unknown + 2, weight,
                       weight * (body.unroped.radians - body.end.radians));
    }
    for (const auto& [stay, node] : links_) {
      equations_.add_link(node->unknown, node[1].unknown, stay.way(), stay.stiffness_along(),
                          stay.stiffness_across(), -stay.tension_at(stay.length_px()));
    }
    for (const auto& [stay, on_rope, on_body] : tethers_) {
      const Spot from = spot_of(on_rope);
      const Spot to = spot_of(*on_body);
      equations_.add(Slopes::between(from, to, stay.way()), stay.stiffness_along(),
                     -stay.tension_at(stay.length_px()));
      equations_.add(Slopes::between(from, to, perpendicular(stay.way())), stay.stiffness_across(),
                     0);
      steady(to, stay.stiffness_across() * stay.scale_px());
    }
    for (const Knot& knot : knots_) {
      const Spot site = spot_of(knot.tie->site);
      const Point short_by = site.at + knot.allowed - knot.node->end;
      if (!site.can_move()) {
        hold(knot.node->unknown, hardness(), short_by);
        continue;
      }
      for (const Point axis : kAxes) {
        equations_.add(Slopes::between(site, Spot::on_link(*knot.node, 0), axis), hardness(),
                       hardness() * dot(axis, short_by));
      }
      steady(site, length(knot.tie->force));
    }
    for (const Contact& contact : contacts_) contact.add_to(equations_);
  }

  // A spring from a point to where it is `short_by`.
  void hold(int unknown, double stiffness, Point short_by) {
    equations_.add(unknown, stiffness, stiffness * short_by.x);
    equations_.add(unknown + 1, stiffness, stiffness * short_by.y);
  }

  // A force off a body's centre resists its turning, as tension does a link's.
  void steady(const Spot& spot, double force) {
    if (spot.solid != nullptr)
      equations_.add(Slopes().add_turn(*spot.solid, 1), force * length(spot.arm()), 0);
  }

  void add_pull(Rope& rope, const Rope::Pull& pull) {
    constexpr double kSpring = kPullRadiansPerS * kPullRadiansPerS;
    constexpr double kDamper = 2 * kPullRadiansPerS / kStepS;
    const Spot spot = spot_of({.rope = &rope, .along = pull.along});
    const Point px_per_s2 = (pull.target - spot.at) * kSpring - spot.moved() * kDamper;
    const double kg = pull.kg / std::max(1.0, length(px_per_s2) / kStrongestPullPxPerS2);
    for (const Point axis : kAxes)
      equations_.add(Slopes().add(spot, axis), kg * (kSpring + kDamper), kg * dot(axis, px_per_s2));
  }

  // Brings the tie's `turn` up to date, and returns its slopes.
  Slopes turn_of(Rope::Tie& tie) const {
    Slopes slopes;
    Point way;
    if (Rope* parent = tie.site.rope) {
      const auto [first, last] = parent->piece_at(tie.site.along);
      const double from = std::max(first, tie.site.along - kBranchBase);
      const double to = std::min(std::nextafter(last, 0.0), tie.site.along + kBranchBase);
      const Spot back = spot_of({.rope = parent, .along = from});
      const Spot front = spot_of({.rope = parent, .along = to});
      way = unit_or(front.at - back.at, {1, 0});
      const double base_px =
          std::max(distance(back.at, front.at), (to - from) * parent->leeway.rest_px / 10);
      slopes = Slopes::between(back, front, perpendicular(way) / base_px);
      if (!tie.first_way)
        tie.first_way = unit_or(parent->point_at(to) - parent->point_at(from), way);
    } else {
      const Solid& body = solid(tie.site.body);
      way = body.end.forward;
      slopes.add_turn(body, 1);
      if (!tie.first_way) tie.first_way = body.start.forward;
    }
    tie.turn = {dot(*tie.first_way, way), cross(*tie.first_way, way)};
    return slopes;
  }

  // The pose's springs pull back on what the rope is tied to, so they can give it no energy.
  void add_pose(Rope& rope) {
    if (!rope.root) return;
    const Slopes turning = rope.root->turns_pose ? turn_of(*rope.root) : Slopes();
    const Spot root = spot_of(rope.root->site);
    const Spot tip = rope.tip ? spot_of(rope.tip->site) : root;
    double steadying = 0;
    for (Rope::Node& node : rope.nodes) {
      if (node.pose_hz <= 0) continue;
      const double omega = portable::kTau * node.pose_hz;
      const double stiffness =
          node.weight / (1 + rope.drag_per_s * kStepS) * (kStepS * kStepS * omega * omega);
      const Point arm = times(rope.root->turn, node.pose);
      const Point short_by = mix(root.at, tip.at, node.tip_share) + arm - node.end;
      if (!root.can_move() && !tip.can_move()) {
        hold(node.unknown, stiffness, short_by);
        continue;
      }
      for (const Point axis : kAxes) {
        Slopes slopes = Slopes::between(root, Spot::on_link(node, 0), axis * (1 - node.tip_share));
        if (node.tip_share > 0)
          slopes.add(Slopes::between(tip, Spot::on_link(node, 0), axis), node.tip_share);
        equations_.add(slopes.add(turning, -cross(arm, axis)), stiffness,
                       stiffness * dot(axis, short_by));
      }
      steadying += stiffness * length(short_by) * length(arm);
    }
    if (steadying > 0) equations_.add(turning, steadying, 0);
  }

  // Moves towards the solution, and takes its forces. Returns whether it stands.
  bool accept(int count) {
    bool stands = true;
    double turn = 0;
    const auto stretch_of = [&](const Link& link) {
      return equations_.shift(link.node[1].unknown) - equations_.shift(link.node->unknown);
    };
    for (Link& link : links_) {
      const Point change = stretch_of(link);
      stands &= link.stay.accept(dot(link.stay.way(), change),
                                 std::max(weight_of(*link.node), weight_of(link.node[1])));
      turn = std::max(turn, std::abs(cross(link.stay.way(), change)) / link.stay.scale_px());
    }
    for (const BodyId id : island_->bodies) {
      const Solid& body = solid(id);
      const bool is_ball = body.hulls.front().radius_px > 0;
      if (body.kg_px2 > 0 && !is_ball)
        turn = std::max(turn, std::abs(equations_.change(body.unknown + 2)));
    }
    const double share =
        std::min(1.0, kMostTurn / (1 + 0.1 * std::max(0, count - kSolutionsToWedge)) / turn);
    for (Link& link : links_) link.stay.foresee(share * dot(link.stay.way(), stretch_of(link)));
    for (auto& [stay, on_rope, on_body] : tethers_) {
      const Spot from = spot_of(on_rope);
      const double change_px =
          equations_.change(Slopes::between(from, spot_of(*on_body), stay.way()));
      stands &= stay.accept(change_px, weight_of(*from.node));
      stay.foresee(share * change_px);
    }
    for (const Knot& knot : knots_) {
      const Spot site = spot_of(knot.tie->site);
      const auto gained = [&](Point axis) {
        return equations_.change(Slopes::between(site, Spot::on_link(*knot.node, 0), axis));
      };
      knot.tie->force =
          (knot.node->end + Point{gained(kAxes[0]), gained(kAxes[1])} - site.at - knot.allowed) *
          hardness();
      // A turning body takes the site round an arc.
      if (site.solid != nullptr && site.can_move() && site.solid->kg_px2 > 0) {
        const double radians = equations_.change(site.solid->unknown + 2);
        stands &= radians * radians * length(site.arm()) < 1e-3;
      }
    }
    for (Contact& contact : contacts_) {
      stands &= contact.accept(equations_);
      contact.foresee(share);
    }
    for (Rope* rope : island_->ropes) {
      for (Rope::Node& node : rope->nodes)
        node.end = node.end + equations_.shift(node.unknown) * share;
    }
    for (const BodyId id : island_->bodies) {
      Solid& body = solid(id);
      body.end = {
          body.end.centre + equations_.shift(body.unknown) * share,
          body.end.radians + (body.kg_px2 > 0 ? equations_.change(body.unknown + 2) * share : 0)};
    }
    return stands && share == 1;
  }

  // A step that does not settle ends at the solution that broke the limits least.
  void keep_if_best() {
    double error_px = 0;
    for (const Link& link : links_) error_px += std::max(0.0, link.stay.excess_px());
    for (const Contact& contact : contacts_) error_px += 4 * contact.depth_px();
    for (const Knot& knot : knots_)
      error_px += distance(spot_of(knot.tie->site).at + knot.allowed, knot.node->end);
    if (!(error_px < least_error_px_)) return;
    least_error_px_ = error_px;
    best_.clear();
    for (const Rope* rope : island_->ropes) {
      for (const Rope::Node& node : rope->nodes) best_.emplace_back(node.end, 0);
    }
    for (const BodyId body : island_->bodies) best_.push_back(solid(body).end);
  }

  void take_best() {
    keep_if_best();
    if (least_error_px_ == HUGE_VAL) return;
    auto next = best_.begin();
    for (Rope* rope : island_->ropes) {
      for (Rope::Node& node : rope->nodes) node.end = next++->centre;
    }
    for (const BodyId body : island_->bodies) solid(body).end = *next++;
  }

  bool spins_fast() const {
    return std::ranges::any_of(island_->bodies, [&](BodyId id) {
      const Solid& body = solid(id);
      return body.hulls.front().radius_px <= 0 &&
             std::abs(body.end.radians - body.start.radians) > 0.1;
    });
  }

  // Where things turn far in one step, putting them in their places can speed them up. So a hard
  // step leaves the island no more kinetic energy than it came with.
  double speed_share() const {
    double before = 0;
    double after = 0;
    const auto add = [&](double weight, Point unhindered, Point end) {
      before += weight * dot(unhindered, unhindered);
      after += weight * dot(end, end);
    };
    for (const Rope* rope : island_->ropes) {
      for (const Rope::Node& node : rope->nodes)
        add(node.weight * kStepS * kStepS, node.unhindered - node.at, node.end - node.at);
    }
    for (const BodyId id : island_->bodies) {
      const Solid& body = solid(id);
      add(body.kg, body.unroped.centre - body.start.centre, body.end.centre - body.start.centre);
      add(body.kg_px2, {body.unroped.radians - body.start.radians},
          {body.end.radians - body.start.radians});
    }
    return after > before ? std::sqrt(before / after) : 1;
  }

  const Island* island_ = nullptr;
  std::span<Solid> solids_;
  double weight_ = 0;  // of the whole island
  int unknowns_ = 0;
  std::vector<BodyId> order_;
  std::vector<Link> links_;
  std::vector<Tether> tethers_;
  std::vector<Knot> knots_;
  std::vector<Contact> contacts_;
  Equations equations_;
  std::vector<Stance> best_;
  double least_error_px_ = 0;
};

IslandSolver::IslandSolver() : newton_(std::make_unique<Newton>()) {}
IslandSolver::~IslandSolver() = default;

double IslandSolver::solve(const Island& island, std::span<Solid> solids) {
  return newton_->solve(island, solids);
}

}  // namespace tendril::sim
