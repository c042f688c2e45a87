#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sim/src/geometry/polyline.h"
#include "sim/src/kinds/player/player_actor.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/corridors.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/world/pose_data.h"

namespace tendril::sim {
namespace {

struct TriggerState : State {
  int fired = 0;

  void hash(Hasher& hasher) const override { hasher.add(fired); }
};

// A trigger's settings, with what they name looked up.
struct Wiring {
  Settings settings;
  ObjectIndex self = 0;
  std::optional<ObjectIndex> touching;
  std::string action;
  std::vector<ObjectIndex> start;
  std::vector<ObjectIndex> reset;
  std::optional<CorridorIndex> enter;
};

Wiring wire(Settings& settings, Workshop& workshop) {
  const std::string_view region = settings.choose({"rect", "touching"});
  if (region.empty() && !settings.has("action")) {
    settings.fail("", R"(a trigger needs "rect", "touching" or "action")");
  }
  if (region == "rect" && std::min(settings.rect("rect").width, settings.rect("rect").height) < 0) {
    settings.fail("rect", R"("rect" is [x, y, width, height], and neither size may be negative)");
  }
  const SceneData& scene = workshop.scene();
  Wiring wiring{settings, workshop.self()};
  if (region == "touching") wiring.touching = workshop.find_solid(settings, "touching");
  if (settings.has("action")) wiring.action = scene.actions.named_by(settings, "action").name;
  for (const Settings& item : settings.groups("start")) {
    wiring.start.push_back(workshop.find(item, "id"));
    workshop.hold_back(wiring.start.back());
  }
  for (const Settings& item : settings.groups("reset")) {
    wiring.reset.push_back(workshop.find(item, "id"));
  }
  if (settings.has("enter")) wiring.enter = find_corridor(scene, settings, "enter");
  return wiring;
}

// Whether any of the line from `from` to `to` is in `box`.
bool crosses(Point from, Point to, const Bounds& box) {
  const Point way = to - from;
  const Point half = (box.high - box.low) / 2;
  Bounds line;
  line.add(from);
  line.add(to);
  return line.touches(box) && std::abs(cross(way, box.low + half - from)) <=
                                  std::abs(way.x) * half.y + std::abs(way.y) * half.x;
}

class TriggerActor : public Actor {
 public:
  explicit TriggerActor(const Wiring& wiring) : wiring_(wiring) {}

  void connect(Stage& stage) override {
    // By kind, as a cast of every actor for each of thousands of triggers would take seconds.
    const Kind* const player = &player_kind();
    const std::span<const SceneObject> objects = stage.pose.data().objects;
    for (ObjectIndex i = 0; i < objects.size(); ++i) {
      if (objects[i].kind != player) continue;
      visitors_.push_back({i, dynamic_cast<PlayerActor*>(stage.actors[i].get())});
    }
    if (visitors_.empty()) wiring_.settings.fail("", "only a player sets a trigger off; add one");
    if (!wiring_.settings.has("send")) return;
    const auto corridor = wiring_.enter ? wiring_.enter : objects[wiring_.self].corridor;
    for (const Visitor& visitor : visitors_) {
      visitor.player->check_room(stage, wiring_.settings, "send", corridor);
    }
  }

  void hear(Stage& stage, const Input& input) override {
    const auto* action = std::get_if<ActionInput>(&input);
    if (action == nullptr || action->name != wiring_.action) return;
    pressed_ |= action->value > 0 && !held_ && stage.pose.is_present(wiring_.self);
    held_ = action->value > 0;
  }

  void after_step(Stage& stage) override {
    const Settings now = wiring_.settings.at(stage.seconds);
    const bool was_away = std::exchange(last_tick_, stage.pose.tick + 1) != stage.pose.tick;
    for (Visitor& visitor : visitors_) {
      const Stride stride = visitor.player->stride(stage.physics);
      const bool meets = stage.pose.is_present(visitor.index) && is_met(stage, now, visitor);
      // Or else a junction would throw back a player who has just come through its twin.
      if (was_away || stride.was_sent) visitor.was_in = now.has("send") || now.has("enter");
      const bool comes_in = !std::exchange(visitor.was_in, meets);
      if (meets && (wiring_.action.empty() ? comes_in : pressed_)) fire(stage, now, visitor);
    }
    pressed_ = false;
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    return std::make_shared<TriggerState>(state_);
  }

 private:
  struct Visitor {
    ObjectIndex index;
    PlayerActor* player;
    bool was_in = false;
  };

  bool is_met(const Stage& stage, const Settings& now, const Visitor& visitor) const {
    if (wiring_.touching) {
      return stage.physics.touched(stage.body_of(visitor.index), stage.body_of(*wiring_.touching));
    }
    if (!now.has("rect")) return true;
    const Stride stride = visitor.player->stride(stage.physics);
    const Bounds area = bounds_of(now.rect("rect"));
    return crosses(stride.from, stride.to,
                   {area.low - stride.size / 2, area.high + stride.size / 2});
  }

  void fire(Stage& stage, const Settings& now, const Visitor& visitor) {
    if (state_.fired > 0 && now.flag("once")) return;
    ++state_.fired;
    Progress& progress = stage.progress;
    for (const ObjectIndex index : wiring_.reset) progress.started_at[index].reset();
    for (const ObjectIndex index : wiring_.start) {
      progress.started_at[index] =
          progress.start_of(stage.pose.data(), index).value_or(stage.pose.tick + 1);
    }
    if (wiring_.enter) progress.corridor = *wiring_.enter;
    if (now.has("send")) visitor.player->send(now.point("send"));
  }

  const Wiring& wiring_;
  std::vector<Visitor> visitors_;
  std::int64_t last_tick_ = 0;  // that its corridor was active for
  bool held_ = false;
  bool pressed_ = false;
  TriggerState state_;
};

class Trigger : public Object {
 public:
  Trigger(Settings& settings, Workshop& workshop) : wiring_(wire(settings, workshop)) {}

  bool has_history() const override { return true; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    return std::make_unique<TriggerActor>(wiring_);
  }

  void draw(const Frame& /*frame*/) const override {}
  bool draws_once(const Moment& /*now*/) const override { return true; }

  void draw_overlay(const Frame& frame) const override {
    if (!frame.settings.has("rect")) return;
    trace(frame.canvas, Path().rect(frame.settings.rect("rect")), kJointOverlay);
  }

  Transform placement(const Moment& now) const override {
    if (wiring_.touching) return now.placement_of(*wiring_.touching);
    const Bounds area = bounds_of(now.settings.has("rect") ? now.settings.rect("rect") : Rect{});
    return Transform::translation(mix(area.low, area.high, 0.5));
  }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("fired", now.state<TriggerState>()->fired);
  }

 private:
  Wiring wiring_;
};

}  // namespace

const Kind& trigger_kind() {
  using enum FieldType;
  static const Table named("an object to start or reset",
                           {{Field("id", kId, "", "A mover, or anything animated.").needed()}});
  static const Kind kind{
      "trigger",
      "An unseen region that does something when a player comes into it. `inspect` adds how many "
      "times it has `fired`.",
      Table("a trigger",
            {common_fields(),
             {
                 Field("rect", kRect, "", "The region.").in("px").moves(),
                 Field("touching", kId, "", "A body or a mover, in place of a region.").moves(),
                 Field("action", kText, "",
                       "It fires on a press of this action instead: in its region, or anywhere if "
                       "it has none.")
                     .moves(),
                 Field("once", kBoolean, "false", "It fires only the first time.").moves(),
                 Field("start", kGroups, "", "Objects whose clocks stand at 0 until then.")
                     .holding(named, "id")
                     .moves(),
                 Field("reset", kGroups, "", "Objects whose clocks go back to 0 and stand there.")
                     .holding(named, "id")
                     .moves(),
                 Field("enter", kText, "", "The corridor to make active.").moves(),
                 Field("send", kPoint, "", "Where to put the player's centre.")
                     .in("px")
                     .constant()
                     .moves(),
             }}),
      construct<Trigger>};
  return kind;
}

}  // namespace tendril::sim
