// An iterative solver passes a load along a chain slowly, so a light chain under a heavy one
// stretches and then flies apart. Here the masses are also tethered straight to each held end, by
// as much chain as lies between them.

#include "sim/src/kinds/tentacle/chain.h"

#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>
#include <list>
#include <map>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/kinds/tentacle/grasp.h"
#include "sim/src/model/capabilities.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

constexpr double kFastestDragPxPerTick = 60;
constexpr double kSwayPxPerS2PerDegree = 22;  // tilts a hanging chain about that far
constexpr double kHeldLinkShare = 0.25;       // of its load, which a lighter link could not steer

class Chain : public Actor, public Handholds {
 public:
  explicit Chain(const ChainPlan& plan) : plan_(plan), links_(plan.start.size() - 1) {}

  void connect(StepContext& step) override {
    const Settings& settings = plan_.settings;
    for (std::size_t i = 0; i <= links_; ++i) nodes_.push_back(make_node(step, i));
    if (plan_.prey) grasp_.emplace(nodes_.front(), nodes_.back(), step.body_of(*plan_.prey));
    for (std::size_t i = 1; i <= links_; ++i) {
      join(step.physics, i - 1, i);
      if (is_elastic()) continue;
      if (i > 1 && is_tethered(i)) join(step.physics, 0, i);
      if (!tip_is_free() && i + 1 < links_) join(step.physics, i, links_);
    }
    for (std::size_t i = 1; i <= last_own(); ++i) {
      for (const auto& tied : {plan_.root_body, plan_.tip_body, plan_.prey}) {
        if (tied) step.physics.never_collide(nodes_[i], step.body_of(*tied));
      }
    }
    spare_buried_links(step.physics, 0, 1);
    if (!tip_is_free()) spare_buried_links(step.physics, links_, -1);
    shape_links(step.physics, settings);
    tune(step.physics, settings);
  }

  std::unique_ptr<Grip> take(StepContext& step, Point at) override {
    Physics& physics = step.physics;
    if (grasp_ && grasp_->holding()) {
      grasp_->let_go(physics);
      tune(physics, plan_.settings.at(step.seconds));
    }
    std::optional<std::size_t> nearest;
    const auto away = [&](std::size_t i) { return distance(physics.position(nodes_[i]), at); };
    for (std::size_t i = 0; i <= links_; ++i) {
      if (physics.mass(nodes_[i]) > 0 && (!nearest || away(i) < away(*nearest))) nearest = i;
    }
    if (!nearest) return nullptr;
    const Point node = physics.position(nodes_[*nearest]);
    const double kg = plan_.settings.at(step.seconds).get(kChain.mass) + load_kg(physics);
    drags_.push_front({*nearest, physics.add_pull(nodes_[*nearest], node, kg), node, node});
    return std::make_unique<ChainGrip>(drags_, node - at);
  }

  void before_step(StepContext& step) override {
    Physics& physics = step.physics;
    const Settings now = plan_.settings.at(step.seconds);
    if (now.animated(kChain.from)) physics.drive_to(nodes_.front(), now.get(kChain.from).at);
    if (now.animated(kChain.to)) physics.drive_to(nodes_.back(), now.get(kChain.to).at);
    const bool held_before = grasp_ && grasp_->holding();
    if (grasp_) grasp_->update(physics, now, !drags_.empty());
    if ((grasp_ && grasp_->holding() != held_before) ||
        now.any_animated(kChain.length, kChain.mass, kChain.stiffness, kChain.damping,
                         kChain.friction)) {
      tune(physics, now);
    }
    for (Drag& drag : drags_) lead(physics, now, drag);
    shape_links(physics, now);
    push_links(physics, now, *step.pose.data().settings.at(step.seconds).get(kScene.physics),
               step.seconds);
  }

  std::shared_ptr<const State> state(const Physics& physics) const override {
    auto state = std::make_shared<ChainState>();
    state->points = stepped_ ? positions(physics) : plan_.start;
    state->holding = grasp_ && grasp_->holding();
    return state;
  }

  void after_step(StepContext& /*step*/) override { stepped_ = true; }

  Handholds* handholds() override { return this; }

  std::optional<BodyId> nearest_hold(const Physics& physics, Point to) const override {
    if (!plan_.settings.get(kChain.collide) || last_own() == 0) return std::nullopt;
    const auto own = std::span(nodes_).subspan(1, last_own());
    return *std::ranges::min_element(
        own, {}, [&](BodyId node) { return distance(physics.position(node), to); });
  }

  void load(StepContext& step, BodyId hold, double kg) override {
    const auto i = static_cast<std::size_t>(std::ranges::find(nodes_, hold) - nodes_.begin());
    const auto [hanging, is_first] = hanging_kg_.emplace(i, 0);
    hanging->second += kg;
    if (is_first && i > 1 && !is_elastic() && !is_tethered(i)) join(step.physics, 0, i);
    tune(step.physics, plan_.settings.at(step.seconds));
  }

 private:
  struct Joint {
    JointId id;
    std::size_t links;  // between its ends: one for a link, more for a tether
  };

  struct Drag {
    std::size_t node;
    JointId pull;
    Point wanted;
    Point target;  // follows `wanted` no faster and no further than the chain can
  };

  // Holds the first of the drags, as it is made.
  class ChainGrip : public Grip {
   public:
    ChainGrip(std::list<Drag>& drags, Point offset)
        : drags_(drags), drag_(drags.begin()), offset_(offset) {}

    void move(StepContext& /*step*/, Point to) override { drag_->wanted = to + offset_; }
    void release(StepContext& step) override {
      step.physics.remove(drag_->pull);
      drags_.erase(drag_);
    }

   private:
    std::list<Drag>& drags_;
    std::list<Drag>::iterator drag_;
    Point offset_;
  };

  bool is_elastic() const { return plan_.settings.get(kChain.joint) == Linkage::kElastic; }
  bool tip_is_free() const { return !plan_.settings.has(kChain.to); }
  // The chain's own masses run from 1 to this. The rest are pins or other objects' bodies.
  std::size_t last_own() const { return tip_is_free() ? links_ : links_ - 1; }
  // To the root, from the start. A free end carries little, so it makes do with fewer tethers.
  bool is_tethered(std::size_t i) const { return !tip_is_free() || (links_ - i) % 4 == 0; }
  double share(std::size_t i) const { return static_cast<double>(i) / static_cast<double>(links_); }

  std::vector<Point> positions(const Physics& physics) const {
    std::vector<Point> points;
    points.reserve(nodes_.size());
    for (const BodyId node : nodes_) points.push_back(physics.position(node));
    return points;
  }

  double load_kg(const Physics& physics) const {
    double kg = physics.mass(nodes_.front()) + (tip_is_free() ? 0 : physics.mass(nodes_.back())) +
                (grasp_ ? grasp_->held_kg(physics) : 0);
    for (const auto& [node, hanging_kg] : hanging_kg_) kg += hanging_kg;
    return kg;
  }

  BodyId make_node(StepContext& step, std::size_t i) const {
    if (i == 0 && plan_.root_body) return step.body_of(*plan_.root_body);
    if (i == links_ && plan_.tip_body) return step.body_of(*plan_.tip_body);
    Mobility mobility = Mobility::kDynamic;
    if (i == 0 || i > last_own()) {
      mobility = plan_.settings.animated(i == 0 ? kChain.from : kChain.to) ? Mobility::kDriven
                                                                           : Mobility::kStatic;
    }
    return step.physics.add_body({.owner = plan_.self,
                                  .mobility = mobility,
                                  .at = plan_.start[i],
                                  .turns = false,
                                  .is_link = true});
  }

  void join(Physics& physics, std::size_t from, std::size_t to) {
    if (nodes_[from] == nodes_[to]) return;
    joints_.push_back({physics.add_joint(nodes_[from], nodes_[to], {}), to - from});
  }

  // An end may be pinned inside the ground, which would otherwise squeeze its first links out.
  void spare_buried_links(Physics& physics, std::size_t end, int way) const {
    const double margin_px = plan_.settings.get(kChain.thickness) / 2 - 0.5;
    for (const BodyId ground : physics.ground_near(plan_.start[end], std::max(margin_px, 0.0))) {
      for (std::size_t i = end + way; i >= 1 && i <= last_own(); i += way) {
        const Point start = mix(plan_.start[i - way], plan_.start[i], 0.5);
        if (std::ranges::count(physics.ground_near(start, margin_px), ground) == 0) break;
        physics.never_collide(nodes_[i], ground);
      }
    }
  }

  // Each mass collides as a capsule that reaches halfway to its neighbours.
  void shape_links(Physics& physics, const Settings& now) const {
    const double radius_px = now.get(kChain.thickness) / 2;
    if (!now.get(kChain.collide)) return;
    const std::vector<Point> points = positions(physics);
    for (std::size_t i = 1; i <= last_own(); ++i) {
      const Point next = points[std::min(i + 1, links_)];
      const Point half = unit_or(next - points[i - 1], {1, 0}) / 2;
      physics.set_capsule(nodes_[i], half * -distance(points[i], points[i - 1]),
                          half * distance(points[i], next), radius_px);
    }
  }

  void tune(Physics& physics, const Settings& now) const {
    const auto links = static_cast<double>(links_);
    const double link_px = now.get(kChain.length) / links;
    const double kg = now.get(kChain.mass);
    const double pose_hz = is_elastic() ? 0 : now.get(kChain.stiffness);
    for (std::size_t i = 1; i <= last_own(); ++i) {
      const double held_kg = i == links_ && grasp_ ? grasp_->held_kg(physics) : 0;
      physics.set_mass(nodes_[i], std::max(kg / links, held_kg / 20));
      physics.set_material(nodes_[i], {now.get(kChain.friction), 0});
      physics.set_drag(nodes_[i],
                       2 * now.get(kChain.damping) * std::max(2.0, portable::kTau * pose_hz));
    }
    for (const auto& [i, hanging_kg] : hanging_kg_) {
      if (kHeldLinkShare * hanging_kg <= physics.mass(nodes_[i])) continue;
      physics.set_mass(nodes_[i], kHeldLinkShare * hanging_kg);
      physics.set_drag(nodes_[i], 0);
    }
    Span link{now.get(kChain.joint) == Linkage::kHinge ? link_px : link_px / 4, link_px, link_px};
    if (is_elastic()) {
      // Springs in a row are softer than each, and 0.4 of a spring's own mass bounces with it.
      link.spring = {(load_kg(physics) + 0.4 * kg) * links, now.get(kChain.stiffness),
                     now.get(kChain.damping)};
      link.most_px = kFarPx;
    }
    for (const Joint& joint : joints_) {
      const double most_px = link_px * static_cast<double>(joint.links);
      physics.set_span(joint.id, joint.links == 1 ? link : Span{0, most_px, most_px});
    }
  }

  void lead(Physics& physics, const Settings& now, Drag& drag) const {
    const auto within = [](Point point, Point centre, double reach_px) {
      const double away = distance(centre, point);
      return away > reach_px ? mix(centre, point, reach_px / away) : point;
    };
    Point goal = drag.wanted;
    for (int pass = 0; pass < 8 && !is_elastic(); ++pass) {
      for (const std::size_t end : {std::size_t{0}, links_}) {
        if (physics.mass(nodes_[end]) > 0) continue;
        goal = within(goal, physics.position(nodes_[end]),
                      now.get(kChain.length) * std::abs(share(end) - share(drag.node)));
      }
    }
    drag.target = within(goal, drag.target, kFastestDragPxPerTick);
    physics.set_target(drag.pull, drag.target);
  }

  std::vector<Point> rest_pose(const Settings& now, const std::vector<Point>& points,
                               double sway_turns) const {
    if (tip_is_free()) return free_pose(now, points.front(), now.get(kChain.sway), sway_turns);
    std::vector<Point> pose = plan_.start;
    for (std::size_t i = 0; i <= links_; ++i) {
      pose[i] = pose[i] + mix(points.front() - plan_.start.front(),
                              points.back() - plan_.start.back(), share(i));
    }
    return pose;
  }

  // Wind, sway, and the spring back to the rest pose.
  void push_links(Physics& physics, const Settings& now, const Settings& air,
                  double seconds) const {
    const Point wind = air.get(kPhysics.wind);
    const double sway_turns = now.travel(kChain.sway_rate) + plan_.phase;
    const bool busy = grasp_ && (grasp_->holding() || grasp_->reaching());
    const double omega =
        is_elastic() ? 0 : portable::kTau * now.get(kChain.stiffness) * (busy ? 0.3 : 1);
    const double sway =
        omega > 0 && tip_is_free() ? 0 : now.get(kChain.sway) * kSwayPxPerS2PerDegree;
    if (wind == Point{} && omega == 0 && sway == 0) return;

    const double gusts = air.get(kPhysics.gusts);
    const std::vector<Point> points = positions(physics);
    const std::vector<Point> pose = omega > 0 ? rest_pose(now, points, sway_turns) : points;
    // Unlike omega², this cannot overshoot within a tick, however stiff.
    const double spring = omega * omega / (1 + omega * omega * kTickS * kTickS);
    // From 1 Hz it carries its own weight, which would otherwise buckle an upright one.
    const Point lift = air.get(kPhysics.gravity) * -std::min(1.0, omega / portable::kTau);
    for (std::size_t i = 1; i <= last_own(); ++i) {
      Point push = (pose[i] - points[i]) * spring + lift;
      if (wind != Point{})
        push = push + wind * (1 + gusts * sway_wave(0.27 * seconds, points[i].x / 900));
      if (sway != 0) {
        const Point side = perpendicular(unit_or(points[i] - points[i - 1], {}));
        push = push + side * (sway * sway_wave(sway_turns, share(i)));
      }
      physics.accelerate(nodes_[i], push);
    }
  }

  const ChainPlan& plan_;
  std::size_t links_;
  std::vector<BodyId> nodes_;
  std::vector<Joint> joints_;
  std::list<Drag> drags_;
  std::optional<Grasp> grasp_;
  std::map<std::size_t, double> hanging_kg_;  // on each node that a player has ever held
  bool stepped_ = false;  // until then it is exactly where the scene says, not in single precision
};

}  // namespace

std::unique_ptr<Actor> start_chain(const ChainPlan& plan) { return std::make_unique<Chain>(plan); }

}  // namespace tendril::sim
