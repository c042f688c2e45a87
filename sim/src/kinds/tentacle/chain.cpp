#include "sim/src/kinds/tentacle/chain.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/clearing.h"
#include "sim/src/kinds/tentacle/grasp.h"
#include "sim/src/kinds/tentacle/posture.h"
#include "sim/src/model/capabilities.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/physics/physics.h"
#include "sim/src/view/camera.h"

namespace tendril::sim {
namespace {

constexpr double kSwayPxPerS2PerDegree = 22;  // tilts a hanging chain about that far
constexpr double kReachingHz = 2.5;           // the stiffness of even a limp arm, while it reaches
constexpr double kDefaultGravityPxPerS2 = 900;
constexpr std::size_t kMostPieces = 64;
// What is shown is rounded to this, so that a rope at rest is the same from frame to frame.
constexpr double kShownGridPx = 1.0 / 4096;

class RopeGrip : public Grip {
 public:
  RopeGrip(Rope& rope, const Rope::Pull& pull, Point at, int& grips)
      : rope_(rope),
        pull_(rope.pulls.insert(rope.pulls.end(), pull)),
        offset_(pull.target - at),
        grips_(++grips) {}

  void move(StepContext& /*step*/, Point to) override { pull_->target = to + offset_; }
  void release(StepContext& /*step*/) override {
    rope_.pulls.erase(pull_);
    --grips_;
  }

 private:
  Rope& rope_;
  std::list<Rope::Pull>::iterator pull_;
  Point offset_;
  int& grips_;
};

class Chain : public Actor, public Handholds {
 public:
  Chain(const ChainPlan& plan, Physics& physics)
      : plan_(plan), rope_(physics.add_rope(self(), space_.to_world(plan.start), plan.rank)) {}

  void connect(StepContext& step) override {
    rope_.root = tie(step, plan_.root, kChain.from, plan_.start.front());
    if (plan_.tip) rope_.tip = tie(step, *plan_.tip, kChain.to, plan_.start.back());
    rope_.root->turns_pose = plan_.root.turns && !plan_.tip;
    rope_.spread_mass();
    for (const auto& sought : {plan_.prey, plan_.quarry}) {
      if (const auto body = body_of(step, sought)) rope_.passes.push_back({*body});
    }
    if (plan_.prey) grasp_.emplace(rope_, step.body_of(*plan_.prey), space_.scale());
    tune(step.physics, plan_.settings, 0);
    clear_of_ground(rope_, step.physics);
  }

  std::unique_ptr<Grip> take(StepContext& step, Point at) override {
    if (grasp_) grasp_->let_go();
    const double along = rope_.nearest_to(at);
    const double kg = step.settings().get(kChain.mass) + load_kg(step.physics);
    return std::make_unique<RopeGrip>(rope_, Rope::Pull{along, rope_.point_at(along), kg}, at,
                                      grips_);
  }

  void on_input(StepContext& step, const Input& input) override {
    const auto* pointer = std::get_if<PointerInput>(&input);
    if (pointer == nullptr || !(plan_.reaches_for_pointer || plan_.settings.get(kChain.cuttable)))
      return;
    if (pointer->lifts()) {
      blades_.erase(pointer->pointer);
      return;
    }
    const Point at = *(pointer_ = at_depth_of({step.pose, self()}, pointer->at_world_px));
    if (!plan_.settings.get(kChain.cuttable)) return;
    if (pointer->phase == PointerInput::Phase::kDown) {
      step.pointer_holds ? void(blades_.erase(pointer->pointer))
                         : void(blades_[pointer->pointer] = at);
    } else if (const auto blade = blades_.find(pointer->pointer); blade != blades_.end()) {
      swipe(step, std::exchange(blade->second, at), at);
    }
  }

  void before_step(StepContext& step) override {
    const Settings now = step.settings();
    space_ = step.space();
    move_end(step, now, plan_.root, kChain.from, *rope_.root);
    if (plan_.tip) move_end(step, now, *plan_.tip, kChain.to, *rope_.tip);
    if (!plan_.tip) aim(step, now);
    const bool is_elastic = now.get(kChain.joint) == Linkage::kElastic;
    const double own_hz = is_elastic ? 0 : now.get(kChain.stiffness);
    const double pose_hz = std::max(own_hz, kReachingHz * posture_.eagerness());
    tune(step.physics, now, pose_hz);
    pose_nodes(now, pose_hz);
    push_nodes(now, *step.scene.settings.at(step.seconds).get(kScene.physics), step.seconds);
  }

  void after_step(StepContext& step) override {
    stepped_ = true;
    if (!plan_.settings.has(kChain.snaps_at)) return;
    const auto strained = std::ranges::max_element(rope_.nodes, {}, &Rope::Node::load);
    if (strained->load <= step.settings().get(kChain.snaps_at) * kDefaultGravityPxPerS2) return;
    cut(step, {static_cast<std::size_t>(strained - rope_.nodes.begin()), 0.5});
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    auto state = std::make_shared<ChainState>();
    state->holding = holding().has_value();
    state->root_pull_kg = rope_.root->force / kDefaultGravityPxPerS2;
    if (rope_.tip) state->tip_pull_kg = rope_.tip->force / kDefaultGravityPxPerS2;
    state->pieces.emplace_back().points.reserve(rope_.nodes.size());
    for (const Rope::Node& node : rope_.nodes) {
      const Point at = space_.from_world(node.at);
      const Point rounded =
          Point{std::rint(at.x / kShownGridPx), std::rint(at.y / kShownGridPx)} * kShownGridPx;
      state->pieces.back().points.push_back(stepped_ ? rounded : at);
      if (pieces_ > 1) state->pieces.back().shares.push_back(node.along);
      if (node.is_cut) state->pieces.emplace_back();
    }
    return state;
  }

  std::optional<ObjectIndex> holding() const override {
    return grasp_ && grasp_->holding() ? plan_.prey : std::nullopt;
  }

  Handholds* handholds() override { return this; }
  Rope& rope() override { return rope_; }
  void load(double kg) override { hanging_kg_ += kg; }

 private:
  static std::optional<BodyId> body_of(const StepContext& step, std::optional<ObjectIndex> index) {
    return index && step.actors[*index] ? step.actors[*index]->body() : std::nullopt;
  }

  ObjectIndex self() const { return plan_.standing.self; }

  // A scaled copy must hold the same pose. A free one does if all forces on it scale with it. One
  // that is tied at both ends bears real loads, so its springs are tuned to its size instead.
  double force_share() const { return plan_.tip ? 1 : space_.scale(); }
  double hz_share() const { return plan_.tip ? 1 / std::sqrt(space_.scale()) : 1; }

  // What its root turns with has turned by as much as its group since the start.
  const Space& pose_space() const { return rope_.root->turns_pose ? plan_.standing.space : space_; }

  // On the physical body, which has the size that it has in the world.
  Point site_on_body(const StepContext& step, const Mooring& mooring, double facing) const {
    return Point{mooring.local.x * facing * space_.facing(), mooring.local.y} *
           step.pose.data().objects[*mooring.body].space.scale();
  }

  Rope::Tie tie(StepContext& step, const Mooring& mooring, const Key<Anchor>& key, Point own) {
    if (mooring.parent)
      return {{.rope = &step.actors[*mooring.parent]->handholds()->rope(), .along = mooring.along}};
    if (!mooring.body) {
      const Point start = space_.to_world(own);
      const Mobility mobility = plan_.standing.is_carried || plan_.settings.animated(key)
                                    ? Mobility::kDriven
                                    : Mobility::kStatic;
      const BodyId pin = step.physics.add_body({self(), mobility, start});
      // Box2D's single precision leaves the pin a little off.
      return {{pin, start - step.physics.position(pin)}};
    }
    rope_.passes.push_back({step.body_of(*mooring.body)});
    return {{step.body_of(*mooring.body), site_on_body(step, mooring, mooring.facing)}};
  }

  void move_end(StepContext& step, const Settings& now, const Mooring& mooring,
                const Key<Anchor>& key, Rope::Tie& tie) {
    if (now.animated(key) || (step.is_carried() && !mooring.body && !mooring.parent))
      step.physics.drive_to(tie.site.body, space_.to_world(now.get(key).at));
    if (!mooring.body || !mooring.turns) return;
    // What faces the other way is drawn mirrored, and takes its limbs along.
    const double facing = facing_of(step.pose.placement_of(*mooring.body)) * space_.facing();
    const Transform body = step.physics.placement(tie.site.body);
    const Point was_at = space_.from_world(body(tie.site.local));
    tie.site.local = site_on_body(step, mooring, facing);
    if (plan_.tip || std::exchange(facing_, facing) == facing) return;
    const Point root = space_.from_world(body(tie.site.local));
    for (Rope::Node& node : rope_.nodes) {
      const Point at = space_.from_world(node.at);
      const Point velocity = space_.vector_from_world(node.velocity);
      node.at = space_.to_world(Point{root.x - (at.x - was_at.x), at.y});
      node.velocity = space_.vector_to_world({-velocity.x, velocity.y});
      if (node.is_cut) break;
    }
    tie.last_at.reset();
  }

  void swipe(const StepContext& step, Point from, Point to) {
    // From the tip, as a cut renumbers the nodes after it.
    for (std::size_t i = rope_.nodes.size() - 1; i-- > 0;) {
      const Point a = rope_.nodes[i].at;
      const Point b = rope_.nodes[i + 1].at;
      const double a_side = cross(to - from, a - from);
      const double b_side = cross(to - from, b - from);
      const bool crosses = (a_side < 0) != (b_side < 0) &&
                           (cross(b - a, from - a) < 0) != (cross(b - a, to - a) < 0);
      if (crosses && !rope_.nodes[i].is_cut) cut(step, {i, a_side / (a_side - b_side)});
    }
  }

  void cut(const StepContext& step, Rope::Stop stop) {
    const Point at =
        mix(rope_.nodes[stop.link].at,
            rope_.nodes[std::min(stop.link + 1, rope_.nodes.size() - 1)].at, stop.share);
    if (pieces_ == kMostPieces || !rope_.cut(stop)) return;
    ++pieces_;
    step.report(Event::Type::kCut, at);
    if (grasp_) grasp_->let_go();
    grasp_.reset();
  }

  double load_kg(const Physics& physics) const {
    double kg = hanging_kg_ + (grasp_ ? grasp_->held_kg(physics) : 0);
    for (const std::optional<Rope::Tie>* tie : {&rope_.root, &rope_.tip}) {
      if (*tie && (*tie)->site.rope == nullptr) kg += physics.mass((*tie)->site.body);
    }
    return kg;
  }

  std::optional<Point> quarry(const StepContext& step, const Settings& reach) const {
    const Point root = rope_.nodes.front().at;
    std::optional<Point> at = pointer_;
    if (plan_.quarry) {
      if (!step.pose.is_present(*plan_.quarry)) return std::nullopt;
      const std::optional<BodyId> body = body_of(step, plan_.quarry);
      at = body ? step.physics.nearest_point(*body, root)
                : step.pose.placement_of(*plan_.quarry)({});
    } else if (!plan_.reaches_for_pointer) {
      at = space_.to_world(reach.get(kReach.target).at);
    }
    return at && (!reach.has(kReach.within) ||
                  distance(root, *at) <= reach.get(kReach.within) * space_.scale())
               ? at
               : std::nullopt;
  }

  void aim(const StepContext& step, const Settings& now) {
    std::optional<Point> goal;
    if (grasp_ && step.pose.is_present(*plan_.prey)) {
      goal = grasp_->update(step.physics, now, grips_ > 0);
    } else if (grasp_) {
      grasp_->let_go();
    }
    if (const Group reach = now.get(kChain.reach); reach && !goal) goal = quarry(step, *reach);
    if (goal) {
      const Point turn = rope_.root->turn;
      const Point arm = *goal - rope_.nodes.front().at;
      goal = pose_space().vector_from_world({dot(turn, arm), cross(turn, arm)});
      goal->x *= facing_;
    }
    posture_.aim(now, goal);
  }

  void tune(const Physics& physics, const Settings& now, double pose_hz) {
    const double length_px = now.get(kChain.length) * space_.scale();
    const Linkage linkage = now.get(kChain.joint);
    const double damping = now.get(kChain.damping);
    rope_.kg = now.get(kChain.mass);
    rope_.friction = now.get(kChain.friction);
    rope_.radius_px = now.get(kChain.collide) ? now.get(kChain.thickness) * space_.scale() / 2 : 0;
    rope_.drag_per_s = 2 * damping * std::max(2.0, portable::kTau * pose_hz);
    rope_.leeway = {linkage == Linkage::kHinge ? length_px : length_px / 4, length_px, length_px};
    if (linkage != Linkage::kElastic) return;
    // 0.4 of a spring's own mass bounces with it.
    rope_.leeway.spring = {load_kg(physics) + 0.4 * rope_.kg,
                           now.get(kChain.stiffness) * hz_share(), damping};
    rope_.leeway.most_px = kFarPx;
  }

  // A piece that is cut loose from both ends goes limp.
  void pose_nodes(const Settings& now, double pose_hz) {
    std::vector<Point> pose;
    if (pose_hz > 0) pose = plan_.tip ? plan_.start : posture_.points(now, {}, sway_wave(now));
    std::size_t piece = 0;
    for (Rope::Node& node : rope_.nodes) {
      const bool is_held = piece == 0 || (plan_.tip && piece + 1 == pieces_);
      node.pose_hz = is_held ? pose_hz * hz_share() : 0;
      node.tip_share = !plan_.tip ? 0 : pieces_ == 1 ? node.along : piece == 0 ? 0 : 1;
      piece += node.is_cut ? 1 : 0;
      if (node.pose_hz <= 0) continue;
      Point offset = point_along(pose, node.along) - mix(pose.front(), pose.back(), node.tip_share);
      if (!plan_.tip) offset.x *= facing_;
      node.pose = pose_space().vector_to_world(offset);
    }
  }

  SwayWave sway_wave(const Settings& now) const {
    return {now.travel(kChain.sway_rate) + plan_.sway.turns, plan_.sway.ratio};
  }

  // Wind, and the sway of one that has no pose to sway.
  void push_nodes(const Settings& now, const Settings& air, double seconds) {
    const Point wind = air.get(kPhysics.wind);
    const Point gravity = air.get(kPhysics.gravity);
    const double gusts = air.get(kPhysics.gusts);
    const double sway =
        now.get(kChain.sway) * kSwayPxPerS2PerDegree * space_.facing() * force_share();
    const SwayWave swaying = sway_wave(now);
    const SwayWave gusting{plan_.gusts_hz * seconds, plan_.gusts.ratio};
    const bool has_pose =
        !plan_.tip && now.get(kChain.joint) != Linkage::kElastic && now.get(kChain.stiffness) > 0;
    std::size_t piece = 0;
    for (Rope::Node& node : rope_.nodes) {
      // From 1 Hz it carries its own weight, which would otherwise buckle an upright one.
      const double carried = std::min(1.0, node.pose_hz / hz_share());
      const double share = piece == 0 ? force_share() : 1;
      Point push = gravity * -(carried * share + (1 - share));
      if (wind != Point{}) push = push + wind * (share * (1 + gusts * gusting.at(node.at.x / 900)));
      if (sway != 0 && !has_pose && piece == 0 && node.along > 0) {
        const Point side = perpendicular(unit_or(node.at - (&node)[-1].at, {}));
        push = push + side * (sway * (1 - posture_.eagerness()) * swaying.at(node.along));
      }
      node.push_px_per_s2 = push;
      piece += node.is_cut ? 1 : 0;
    }
  }

  const ChainPlan& plan_;
  Space space_ = plan_.standing.space;
  Rope& rope_;
  Posture posture_;
  std::optional<Grasp> grasp_;
  std::size_t pieces_ = 1;
  double facing_ = plan_.root.facing;  // -1 while what it grows on is mirrored
  double hanging_kg_ = 0;
  int grips_ = 0;
  std::optional<Point> pointer_;  // where one was last
  std::map<int, Point> blades_;   // the pointers that are down and hold nothing
  bool stepped_ = false;          // until then it is exactly where the scene says
};

}  // namespace

std::vector<Point> chain_between(const std::vector<Point>& from, const std::vector<Point>& to,
                                 double share, bool is_tip_tied) {
  constexpr int kMostPasses = 200;
  std::vector<Point> points{mix(from.front(), to.front(), share)};
  Numbers lengths_px;
  double turn_degrees = 0;
  for (std::size_t i = 1; i < from.size(); ++i) {
    const Point one = from[i] - from[i - 1];
    const Point other = to[i] - to[i - 1];
    // Each link turns the same way round as the one before it.
    const double seen = to_degrees(portable::atan2(cross(one, other), dot(one, other)));
    turn_degrees += wrapped(seen - turn_degrees + 180, 360) - 180;
    lengths_px.push_back(length(one) + (length(other) - length(one)) * share);
    points.push_back(points.back() +
                     rotation(turn_degrees * share)(unit_or(one, {})) * lengths_px.back());
  }
  // It is dragged by each end in turn, until both are in their places.
  const Point root = points.front();
  const Point tip = mix(from.back(), to.back(), share);
  const auto drag = [&](std::size_t leader, std::size_t follower) {
    points[follower] = points[leader] + unit_or(points[follower] - points[leader], {}) *
                                            lengths_px[std::min(leader, follower)];
  };
  for (int pass = 0;
       is_tip_tied && pass < kMostPasses && distance(points.back(), tip) > kShownGridPx; ++pass) {
    points.back() = tip;
    for (std::size_t i = points.size() - 1; i > 0; --i) drag(i, i - 1);
    points.front() = root;
    for (std::size_t i = 1; i < points.size(); ++i) drag(i - 1, i);
  }
  return points;
}

std::unique_ptr<Actor> start_chain(const ChainPlan& plan, Physics& physics) {
  return std::make_unique<Chain>(plan, physics);
}

}  // namespace tendril::sim
