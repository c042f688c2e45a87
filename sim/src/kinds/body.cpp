#include <algorithm>
#include <array>
#include <functional>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/figure.h"
#include "sim/src/kinds/pull.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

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

class BodyActor : public Actor {
 public:
  BodyActor(Physics& physics, const Settings& settings, ObjectIndex self,
            const std::vector<Polygon>& parts)
      : settings_(settings), mobility_(mobility_of(settings)) {
    body_ = physics.add_body({self, mobility_, settings.point("at"), settings.number("angle"),
                              settings.point("velocity"), settings.number("spin"),
                              settings.flag("turns")});
    for (const Polygon& part : parts) physics.add_polygon(body_, part);
    tune(physics, settings);
  }

  std::unique_ptr<Grip> take(Stage& stage, Point at) override {
    return std::make_unique<Pull>(stage.physics, body_, at, stage.physics.mass(body_));
  }

  void before_step(Stage& stage) override {
    const Settings now = settings_.at(stage.seconds);
    if (now.any_animated({"radius", "mass", "friction", "bounce", "drag"}))
      tune(stage.physics, now);
    if (mobility_ == Mobility::kDriven) {
      stage.physics.drive_to(body_, now.point("at"), now.number("angle"));
    }
  }

  std::shared_ptr<const State> state(const Physics& physics) const override {
    if (mobility_ != Mobility::kDynamic) return nullptr;
    auto state = std::make_shared<BodyState>();
    state->at = physics.position(body_);
    state->angle_degrees = physics.angle_degrees(body_);
    state->velocity = physics.velocity(body_);
    state->spin_degrees_per_s = physics.spin_degrees_per_s(body_);
    return state;
  }

  std::optional<BodyId> body() const override { return body_; }

 private:
  static Mobility mobility_of(const Settings& settings) {
    if (!settings.flag("static")) return Mobility::kDynamic;
    return settings.any_animated({"at", "angle", "radius"}) ? Mobility::kDriven : Mobility::kStatic;
  }

  void tune(Physics& physics, const Settings& now) const {
    if (now.has("radius")) physics.set_circle(body_, now.number("radius"));
    physics.set_material(body_, {now.number("friction"), now.number("bounce")});
    physics.set_mass(body_, now.number("mass"));
    physics.set_drag(body_, now.number("drag"));
  }

  Settings settings_;
  Mobility mobility_;
  BodyId body_{};
};

Settings& checked(Settings& settings) {
  const bool is_static = settings.flag("static");
  for (const char* key : {"at", "angle"}) {
    if (is_static || !settings.animated(key)) continue;
    settings.fail(key, "the physics moves this body; to animate its place, add static: true");
  }
  for (const char* key : {"velocity", "spin"}) {
    if (!is_static || std::ranges::all_of(settings.numbers(key), std::logical_not())) continue;
    settings.fail(key, R"(a static body has no speed of its own; animate its "at" or "angle")");
  }
  return settings;
}

class Body : public Object {
 public:
  Body(Settings& settings, Workshop& workshop)
      : figure_(checked(settings), workshop), settings_(settings), self_(workshop.self()) {}

  bool has_history() const override { return !settings_.flag("static"); }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return std::make_unique<BodyActor>(physics, settings_, self_, figure_.parts());
  }

  std::optional<double> distance_to(const Moment& now, Point point) const override {
    if (!has_history()) return std::nullopt;
    return figure_.distance_to(now.settings, placement(now).inverse().value_or(Transform{})(point));
  }

  void draw(const Frame& frame) const override {
    figure_.draw(frame, placement(frame), velocity(frame));
  }

  bool draws_once(const Moment& now) const override { return figure_.draws_once(now.settings); }

  void draw_overlay(const Frame& frame) const override {
    figure_.draw_overlay(frame, placement(frame), has_history() ? kMovingOverlay : kFixedOverlay);
  }

  Transform placement(const Moment& now) const override {
    if (const auto* state = now.state<BodyState>()) {
      return placed(state->at, direction(state->angle_degrees));
    }
    return placed(now.settings.point("at"), direction(now.settings.number("angle")));
  }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("at", placement(now)({})).set("velocity", velocity(now));
    if (const auto* state = now.state<BodyState>()) {
      shown.set("angle", state->angle_degrees).set("spin", state->spin_degrees_per_s);
    }
  }

 private:
  Point velocity(const Moment& now) const {
    if (const auto* state = now.state<BodyState>()) return state->velocity;
    constexpr double kTickS = 1.0 / 60;
    return (settings_.at(now.seconds + kTickS).point("at") - now.settings.point("at")) / kTickS;
  }

  Figure figure_;
  Settings settings_;
  ObjectIndex self_;
};

}  // namespace

const Kind& body_kind() {
  using enum FieldType;
  static const Kind kind{
      "body",
      "A solid thing: a hero, a crate or the ground. `inspect` shows its current `at`, `velocity`, "
      "`angle` and `spin`.",
      Table(
          "a body",
          {common_fields(),
           {
               Field("at", kPoint, "[0, 0]", "Its centre. Only a static body's can be animated.")
                   .in("px")
                   .moves(),
               Field("radius", kNumber, "", "It is round. Without a path the default is 24.")
                   .in("px", 0.1, 1e5)
                   .usually(2, 200)
                   .moves(),
               Field("path", kPath, "", "Any outline, relative to `at`; it may have holes.")
                   .moves(),
               Field("angle", kNumber, "0", "Turns it about `at`.")
                   .in("degrees")
                   .usually(-180, 180)
                   .moves(),
               Field("static", kBoolean, "false", "Nothing moves it.").moves(),
               Field("mass", kNumber, "1", "How heavy it is.")
                   .in("kg", 1e-4)
                   .usually(0.1, 20)
                   .moves(),
               Field("friction", kNumber, "0.4", "0 is ice.").in("", 0, 100).usually(0, 2).moves(),
               Field("bounce", kNumber, "0.1", "The share of its speed that a collision returns.")
                   .in("", 0, 1)
                   .moves(),
               Field("drag", kNumber, "0", "How fast the air slows it.")
                   .in("1/s", 0, 1000)
                   .usually(0, 5)
                   .moves(),
               Field("turns", kBoolean, "true", "Off keeps it upright.").moves(),
               Field("velocity", kPoint, "[0, 0]", "At the start.")
                   .in("px/s", -kTopSpeedPxPerS, kTopSpeedPxPerS)
                   .constant()
                   .moves(),
               Field("spin", kNumber, "0", "At the start.")
                   .in("degrees/s", -36000, 36000)
                   .usually(-720, 720)
                   .constant()
                   .moves(),
           },
           Surface::fields(),
           {Eye::field("An eye in its middle.")}}),
      construct<Body>, /*is_solid=*/true};
  return kind;
}

}  // namespace tendril::sim
