#include <algorithm>
#include <span>

#include "sim/src/geometry/polyline.h"
#include "sim/src/kinds/player/costume.h"
#include "sim/src/kinds/player/wanderer.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/world/pose_data.h"

namespace tendril::sim {
namespace {

// Every trigger watches every player.
void check_player_count(const Settings& settings, const Workshop& workshop) {
  constexpr std::ptrdiff_t kMaxPlayers = 64;
  const auto earlier = std::span(workshop.scene().objects).first(workshop.self());
  if (std::ranges::count(earlier, &player_kind(), &SceneObject::kind) >= kMaxPlayers) {
    settings.fail("", "the scene is past the limit of 64 players");
  }
}

class Player : public Object {
 public:
  Player(Settings& settings, Workshop& workshop) : settings_(settings), self_(workshop.self()) {
    check_player_count(settings, workshop);
    if (const auto sprite = settings.group("sprite")) costume_.emplace(*sprite, workshop);
  }

  bool has_history() const override { return true; }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return std::make_unique<PlayerActor>(physics, settings_, self_);
  }

  void draw(const Frame& frame) const override {
    frame.canvas.transform(placement(frame));
    costume_ ? costume_->draw(frame, state(frame)) : draw_wanderer(frame, state(frame));
  }

  bool draws_once(const Moment& /*now*/) const override { return costume_.has_value(); }

  void draw_overlay(const Frame& frame) const override {
    const Point half = frame.settings.point("size") / 2;
    const Point at = state(frame).at;
    trace(frame.canvas, Path().rect(rect_of({at - half, at + half})), kMovingOverlay);
  }

  Transform placement(const Moment& now) const override {
    return Transform::translation(state(now).at) * Transform::scaling(state(now).facing, 1);
  }

  void inspect(const Moment& now, Json& shown) const override {
    const PlayerState& player = state(now);
    shown.set("at", player.at).set("velocity", player.velocity);
    shown.set("supported", player.supported).set("facing", player.facing > 0 ? "right" : "left");
    shown.set("holding",
              player.holding ? Json(now.pose.data().objects[*player.holding].id) : Json());
  }

 private:
  static const PlayerState& state(const Moment& now) { return *now.state<PlayerState>(); }

  Settings settings_;
  ObjectIndex self_;
  std::optional<Costume> costume_;
};

}  // namespace

const Kind& player_kind() {
  using enum FieldType;
  static const Kind kind{
      "player",
      "A figure that the actions `left`, `right`, `jump` and `grab` steer. `inspect` shows its "
      "current `at` and `velocity`, whether it is `supported`, which way it is `facing`, and the "
      "id of the rope that it is `holding`.",
      Table("a player",
            {common_fields(),
             {
                 Field("at", kPoint, "[0, 0]", "Its centre.").in("px").constant().moves(),
                 Field("size", kPoint, "[28, 40]", "Of the box that collides.")
                     .in("px", 2, 1e4)
                     .usually(8, 160)
                     .constant()
                     .moves(),
                 Field("speed", kNumber, "260", "At a run. A stick that is half over gives half.")
                     .in("px/s", 0)
                     .usually(0, 800)
                     .moves(),
                 Field("jump", kNumber, "110", "How high it jumps.")
                     .in("px", 0, 1e5)
                     .usually(0, 400)
                     .moves(),
                 Field("reach", kNumber, "36", "It can grab a rope this near to its top.")
                     .in("px", 0, 1e4)
                     .usually(0, 120)
                     .moves(),
                 Field("mass", kNumber, "1", "What bodies and ropes feel of it.")
                     .in("kg", 1e-4)
                     .usually(0.1, 20)
                     .constant()
                     .moves(),
                 Field("color", kColor, "'#f4d9a6'", "Of its cloak."),
                 Field("scarf", kColor, "'#e8452c'", "Of its scarf."),
                 Costume::field(),
             }}),
      construct<Player>, /*is_solid=*/true};
  return kind;
}

}  // namespace tendril::sim
