#include <algorithm>

#include "sim/src/geometry/polyline.h"
#include "sim/src/kinds/player/costume.h"
#include "sim/src/kinds/player/wanderer.h"
#include "sim/src/model/build_context.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/parts/overlay.h"

namespace tendril::sim {
namespace {

// Every trigger watches every player.
constexpr SceneLimit kPlayers{64, "the scene is past the limit of 64 players"};

class Player : public Object {
 public:
  Player(Settings& settings, BuildContext& build)
      : settings_(settings), standing_(build.standing()) {
    const Point size = settings.get(kPlayer.size) * standing_.space.scale();
    if (std::min(size.x, size.y) < kPlayer.size.min || std::max(size.x, size.y) > kPlayer.size.max)
      settings.fail(kPlayer.size, "at its group's scale, its size is not from 2 to 10000 px");
    build.reserve(kPlayers, 1, settings, kObject.kind);
    if (const auto sprite = settings.get(kPlayer.sprite)) {
      costume_.emplace(*sprite, build);
      const auto frames = static_cast<double>(sprite->get(kCostume.stand).size());
      if (frames > 1) build.loop().fit_speed(settings, kPlayer.sprite, kCostume.rate, frames);
    } else if (const LoopFitter loop = build.loop(); loop.wanted()) {
      idling_ = {loop.fitted_hz(idling_.breath_hz, "breath"),
                 loop.fitted_hz(idling_.scarf_hz, "scarf"),
                 1 / loop.fitted_hz(1 / idling_.blink_every_s, "blink")};
    }
  }

  bool has_history() const override { return true; }
  std::optional<double> loop_slack_px() const override { return 0; }
  bool listens_to(std::string_view action) const override {
    return action == "left" || action == "right" || action == "jump" || action == "grab";
  }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return std::make_unique<PlayerActor>(physics, settings_, standing_);
  }

  void draw(const DrawContext& context) const override {
    context.canvas.transform(placement(context));
    costume_ ? costume_->draw(context, state(context))
             : draw_wanderer(context, state(context), idling_);
  }

  bool draws_once(const ObjectAtTick& /*now*/) const override { return costume_.has_value(); }

  Figure outline(const ObjectAtTick& now, const Bounds& /*within*/) const override {
    // Well inside its box, which no figure fills.
    const Point half = now.settings.get(kPlayer.size) * 0.4;
    return transformed(flatten_path(Path().circle({}, 1), 0.01),
                       placement(now) * Transform::scaling(half.x, half.y));
  }

  void draw_overlay(const DrawContext& context) const override {
    const Point half = context.settings.get(kPlayer.size) / 2;
    context.canvas.transform(placement(context));
    trace(context.canvas, Path().rect(rect_of({-half, half})), kMovingOverlay);
  }

  Transform placement(const ObjectAtTick& now) const override {
    const double scale = standing_.space.scale();
    return now.space().from_world(Transform::translation(state(now).at) *
                                  Transform::scaling(state(now).facing * scale, scale));
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    const PlayerState& player = state(now);
    shown.set("at", player.at).set("velocity", player.velocity);
    shown.set("supported", player.supported).set("facing", player.facing > 0 ? "right" : "left");
    shown.set("holding", std::monostate());
    if (player.holding) shown.set("holding", now.pose.data().objects[*player.holding].id);
  }

 private:
  static const PlayerState& state(const ObjectAtTick& now) { return *now.state<PlayerState>(); }

  Settings settings_;
  Standing standing_;
  std::optional<Costume> costume_;
  Idling idling_;
};

}  // namespace

const Kind& player_kind() {
  static const Kind kind{
      .name = "player",
      .help =
          "A figure that the actions `left`, `right`, `jump` and `grab` steer. `inspect` shows its "
          "current `at` and `velocity`, whether it is `supported`, which way it is `facing`, and "
          "the "
          "id of the rope that it is `holding`.",
      .table = Table("a player", kObject, kPlayer, kCasts),
      .build = construct<Player>,
      .starts_at =
          [](const Settings& player) { return Transform::translation(player.get(kPlayer.at)); },
      .walks = true};
  return kind;
}

}  // namespace tendril::sim
