#include <algorithm>
#include <array>
#include <functional>

#include <tendril/sim/world.h>

#include "sim/src/geometry/angles.h"
#include "sim/src/model/build_context.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/parts/solid_shape.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

constexpr struct BodyKeys {
  Key<Point> at = Field("at", "[0, 0]", "Its centre. Only a static body's can be animated.")
                      .in("px")
                      .affects_motion();
  Key<double> radius = kSolid.radius;
  Key<Path> path = kSolid.path;
  Key<double> angle =
      Field("angle", "0", "Turns it about `at`.").in("degrees").usually(-180, 180).affects_motion();
  Key<bool> is_static = Field("static", "false", "Nothing moves it.").affects_motion();
  Key<double> mass =
      Field("mass", "1", "How heavy it is.").in("kg", 1e-4).usually(0.1, 20).affects_motion();
  Key<double> friction =
      Field("friction", "0.4", "0 is ice.").in("", 0, 100).usually(0, 2).affects_motion();
  Key<double> bounce = Field("bounce", "0.1", "The share of its speed that a collision returns.")
                           .in("", 0, 1)
                           .affects_motion();
  Key<double> drag = Field("drag", "0", "How fast the air slows it.")
                         .in("1/s", 0, 1000)
                         .usually(0, 5)
                         .affects_motion();
  Key<bool> turns = Field("turns", "true", "Off keeps it upright.").affects_motion();
  Key<Point> velocity = Field("velocity", "[0, 0]", "At the start.")
                            .in("px/s", -kTopSpeedPxPerS, kTopSpeedPxPerS)
                            .constant()
                            .affects_motion();
  Key<double> spin = Field("spin", "0", "At the start.")
                         .in("degrees/s", -36000, 36000)
                         .usually(-720, 720)
                         .constant()
                         .affects_motion();
} kBody;

struct BodyState : State {
  Point at;
  double angle_degrees = 0;
  Point velocity;
  double spin_degrees_per_s = 0;

  void hash(Hasher& hasher) const override {
    hasher.add_all(
        std::array{at.x, at.y, angle_degrees, velocity.x, velocity.y, spin_degrees_per_s});
  }
};

// A pointer that drags a body by the point where it went down.
class Pull : public Grip {
 public:
  Pull(Physics& physics, BodyId body, Point at, double kg)
      : pull_(physics.add_pull(body, at, kg)) {}

  void move(StepContext& step, Point to) override { step.physics.set_target(pull_, to); }
  void release(StepContext& step) override { step.physics.remove(pull_); }

 private:
  PullId pull_;
};

class BodyActor : public Actor {
 public:
  BodyActor(Physics& physics, const Settings& settings, const Standing& standing,
            const SolidShape& shape)
      : space_(standing.space),
        shape_(shape),
        mobility_(mobility_of(settings, standing.is_carried)) {
    body_ =
        physics.add_body({standing.self, mobility_, space_.to_world(settings.get(kBody.at)),
                          space_.degrees_to_world(settings.get(kBody.angle)),
                          space_.vector_to_world(settings.get(kBody.velocity)),
                          settings.get(kBody.spin) * space_.facing(), settings.get(kBody.turns)});
    shape.mould(physics, body_, space_.facing());
    tune(physics, settings);
  }

  std::unique_ptr<Grip> take(StepContext& step, Point at) override {
    return std::make_unique<Pull>(step.physics, body_, at, step.physics.mass(body_));
  }

  void before_step(StepContext& step) override {
    const Settings now = step.settings();
    if (now.any_animated(kBody.radius, kBody.mass, kBody.friction, kBody.bounce, kBody.drag))
      tune(step.physics, now);
    space_ = step.space();
    if (mobility_of(now, step.is_carried()) == Mobility::kDriven) {
      step.physics.drive_to(body_, space_.to_world(now.get(kBody.at)),
                            space_.degrees_to_world(now.get(kBody.angle)));
    }
  }

  std::shared_ptr<const State> state(const Physics& physics) const override {
    if (mobility_ != Mobility::kDynamic) return nullptr;
    auto state = std::make_shared<BodyState>();
    state->at = space_.from_world(physics.position(body_));
    state->angle_degrees = space_.degrees_from_world(physics.angle_degrees(body_));
    state->velocity = space_.vector_from_world(physics.velocity(body_));
    state->spin_degrees_per_s = physics.spin_degrees_per_s(body_) * space_.facing();
    return state;
  }

  std::optional<BodyId> body() const override { return body_; }

 private:
  static Mobility mobility_of(const Settings& settings, bool is_carried) {
    if (!settings.get(kBody.is_static)) return Mobility::kDynamic;
    return is_carried || settings.any_animated(kBody.at, kBody.angle, kBody.radius)
               ? Mobility::kDriven
               : Mobility::kStatic;
  }

  void tune(Physics& physics, const Settings& now) const {
    shape_.mould_circle(physics, body_, now);
    physics.set_material(body_,
                         {now.get(kBody.friction), now.get(kBody.bounce), now.given(kBody.bounce)});
    physics.set_mass(body_, now.get(kBody.mass));
    physics.set_drag(body_, now.get(kBody.drag));
  }

  Space space_;
  const SolidShape& shape_;
  Mobility mobility_;
  BodyId body_{};
};

Settings& checked(Settings& settings) {
  const bool is_static = settings.get(kBody.is_static);
  for (const Field& key : Fields{kBody.at, kBody.angle}) {
    if (is_static || !settings.animated(key)) continue;
    settings.fail(key, "the physics moves this body; to animate its place, add static: true");
  }
  for (const Field& key : Fields{kBody.velocity, kBody.spin}) {
    if (!is_static || std::ranges::all_of(settings.numbers(key), std::logical_not())) continue;
    settings.fail(key, R"(a static body has no speed of its own; animate its "at" or "angle")");
  }
  return settings;
}

class Body : public Object {
 public:
  Body(Settings& settings, BuildContext& build)
      : shape_(checked(settings), build, Fit::kStretch),
        settings_(settings),
        standing_(build.standing()) {}

  bool has_history() const override { return !settings_.get(kBody.is_static); }
  // One that is further off is going somewhere, which must not be hidden.
  std::optional<double> loop_slack_px() const override { return 2; }

  std::shared_ptr<const State> between(const State& from, const State& to,
                                       double share) const override {
    auto state = std::make_shared<BodyState>(static_cast<const BodyState&>(from));
    const auto& other = static_cast<const BodyState&>(to);
    state->at = mix(state->at, other.at, share);
    state->velocity = mix(state->velocity, other.velocity, share);
    state->angle_degrees +=
        (wrapped(other.angle_degrees - state->angle_degrees + 180, 360) - 180) * share;
    return state;
  }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return std::make_unique<BodyActor>(physics, settings_, standing_, shape_);
  }

  std::optional<double> distance_to(const ObjectAtTick& now, Point point) const override {
    if (!has_history()) return std::nullopt;
    return shape_.distance_to(now.settings, placement(now).inverse().value_or(Transform{})(point));
  }

  void draw(const DrawContext& context) const override {
    shape_.draw(context, placement(context), velocity(context));
  }

  bool draws_once(const ObjectAtTick& now) const override {
    return shape_.draws_once(now.settings);
  }

  Figure outline(const ObjectAtTick& now, const Bounds& /*within*/) const override {
    return shape_.outline(now.settings, placement(now));
  }

  void draw_overlay(const DrawContext& context) const override {
    shape_.draw_overlay(context, placement(context),
                        has_history() ? kMovingOverlay : kFixedOverlay);
  }

  Transform frame_of(const ObjectAtTick& now, std::string_view key) const override {
    return key == "path" ? placement(now) : Transform{};
  }

  Transform placement(const ObjectAtTick& now) const override {
    if (const auto* state = now.state<BodyState>()) {
      return placed(state->at, direction(state->angle_degrees));
    }
    return placed(now.settings.get(kBody.at), direction(now.settings.get(kBody.angle)));
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    const Space space = now.space();
    const auto* state = now.state<BodyState>();
    const Point at = placement(now)({});
    // A static one also has the speed of what carries it.
    const Point carried =
        now.pose.space_of(now.index, now.pose.tick + 1, now.pose.data()).to_world(at);
    Point speed = space.vector_to_world(velocity(now));
    if (state == nullptr && carried != space.to_world(at))
      speed = speed + (carried - space.to_world(at)) / kTickS;
    shown.set("at", space.to_world(at)).set("velocity", speed);
    shown.set("angle", space.degrees_to_world(state != nullptr ? state->angle_degrees
                                                               : now.settings.get(kBody.angle)));
    if (state != nullptr) shown.set("spin", state->spin_degrees_per_s * space.facing());
  }

 private:
  Point velocity(const ObjectAtTick& now) const {
    if (const auto* state = now.state<BodyState>()) return state->velocity;
    return (now.settings.at(now.seconds + kTickS).get(kBody.at) - now.settings.get(kBody.at)) /
           kTickS;
  }

  SolidShape shape_;
  Settings settings_;
  Standing standing_;
};

}  // namespace

const Kind& body_kind() {
  static const Kind kind{.name = "body",
                         .help =
                             "A solid thing: a hero, a crate or the ground. `inspect` shows its "
                             "current `at`, `velocity`, "
                             "`angle` and `spin`.",
                         .table = Table("a body", kObject, kBody, kPaintwork, kHasEye, kCasts),
                         .build = construct<Body>,
                         .starts_at = [](const Settings& body) {
                           return placed(body.get(kBody.at), direction(body.get(kBody.angle)));
                         }};
  return kind;
}

}  // namespace tendril::sim
