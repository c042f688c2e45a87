#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"
#include "sim/src/model/capabilities.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

constexpr struct TargetKeys {
  static constexpr std::string_view kNoun = "an object to start or reset";
  Key<ObjectId> id = Field("id", "", "A mover, anything animated, or a whole group.").needed();
} kTarget;

constexpr struct TriggerKeys {
  Key<Rect> rect = Field("rect", "", "The region.").in("px").affects_motion();
  Key<ObjectId> touching =
      Field("touching", "", "A body or a mover, in place of a region.").affects_motion();
  Key<std::string> action =
      Field("action", "",
            "It fires on a press of this action instead: in its region, or anywhere if "
            "it has none.")
          .affects_motion();
  Key<bool> once = Field("once", "false", "It fires only the first time.").affects_motion();
  Key<Groups> start = Field("start", "", "Objects whose clocks stand at 0 until then.")
                          .holding<kTarget>(kTarget.id)
                          .affects_motion();
  Key<Groups> reset = Field("reset", "", "Objects whose clocks go back to 0 and stand there.")
                          .holding<kTarget>(kTarget.id)
                          .affects_motion();
  Key<std::string> enter = Field("enter", "", "The corridor to make active.").affects_motion();
  Key<Point> send =
      Field("send", "", "Where to put the player's centre.").in("px").constant().affects_motion();
} kTrigger;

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

// With all that is in them.
std::vector<ObjectIndex> targets_of(const Groups& items, BuildContext& build) {
  static constexpr SceneLimit kTargets{1e6, "the scene is past the limit of a million targets"};
  std::vector<ObjectIndex> targets;
  for (const Settings& item : items) {
    const ObjectIndex first = build.find(item, kTarget.id);
    const ObjectIndex end = build.scene().objects[first].end;
    build.reserve(kTargets, static_cast<double>(end - first), item, kTarget.id);
    for (ObjectIndex i = first; i < end; ++i) targets.push_back(i);
  }
  return targets;
}

Wiring wire(Settings& settings, BuildContext& build) {
  if (settings.choose({kTrigger.rect, kTrigger.touching}) == nullptr &&
      !settings.has(kTrigger.action)) {
    settings.fail(R"(a trigger needs "rect", "touching" or "action")");
  }
  if (settings.has(kTrigger.rect) &&
      std::min(settings.get(kTrigger.rect).width, settings.get(kTrigger.rect).height) < 0) {
    settings.fail(kTrigger.rect,
                  R"("rect" is [x, y, width, height], and neither size may be negative)");
  }
  const SceneData& scene = build.scene();
  Wiring wiring{settings, build.self()};
  if (settings.has(kTrigger.touching))
    wiring.touching = build.find_solid(settings, kTrigger.touching);
  if (settings.has(kTrigger.action))
    wiring.action = scene.actions.named_by(settings, kTrigger.action).name;
  wiring.start = targets_of(settings.get(kTrigger.start), build);
  wiring.reset = targets_of(settings.get(kTrigger.reset), build);
  if (settings.has(kTrigger.enter)) wiring.enter = scene.find_corridor(settings, kTrigger.enter);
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

  void connect(StepContext& step) override {
    const std::span<const SceneObject> objects = step.pose.data().objects;
    for (ObjectIndex i = 0; i < objects.size(); ++i) {
      if (objects[i].kind->walks) visitors_.push_back({i, step.actors[i]->traveller()});
    }
    if (visitors_.empty()) wiring_.settings.fail("only a player sets a trigger off; add one");
    if (!wiring_.settings.has(kTrigger.send)) return;
    const auto corridor = wiring_.enter ? wiring_.enter : objects[wiring_.self].corridor;
    for (const Visitor& visitor : visitors_) {
      visitor.player->check_room(step, wiring_.self, kTrigger.send, corridor);
    }
  }

  void on_input(StepContext& step, const Input& input) override {
    const auto* action = std::get_if<ActionInput>(&input);
    if (action == nullptr || action->name != wiring_.action) return;
    pressed_ |= action->value > 0 && !held_ && step.pose.is_present(wiring_.self);
    held_ = action->value > 0;
  }

  void after_step(StepContext& step) override {
    const Settings now = step.settings();
    const bool was_away = std::exchange(last_tick_, step.pose.tick + 1) != step.pose.tick;
    for (Visitor& visitor : visitors_) {
      const Stride stride = visitor.player->stride(step.physics);
      const bool meets = step.pose.is_present(visitor.index) && is_met(step, now, visitor);
      // Or else a junction would throw back a player who has just come through its twin.
      if (was_away || stride.was_sent)
        visitor.was_in = now.has(kTrigger.send) || now.has(kTrigger.enter);
      const bool comes_in = !std::exchange(visitor.was_in, meets);
      if (meets && (wiring_.action.empty() ? comes_in : pressed_)) fire(step, now, visitor);
    }
    pressed_ = false;
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    return std::make_shared<TriggerState>(state_);
  }

 private:
  struct Visitor {
    ObjectIndex index;
    Traveller* player;
    bool was_in = false;
  };

  bool is_met(const StepContext& step, const Settings& now, const Visitor& visitor) const {
    if (wiring_.touching) {
      return step.physics.touched(step.body_of(visitor.index), step.body_of(*wiring_.touching));
    }
    if (!now.has(kTrigger.rect)) return true;
    const Stride stride = visitor.player->stride(step.physics);
    const Bounds area = bounds_of(now.get(kTrigger.rect));
    const Space space = step.space();
    const Bounds box = transformed({-stride.size / 2, stride.size / 2}, space.inverse());
    const Point half = (box.high - box.low) / 2;
    return crosses(space.from_world(stride.from), space.from_world(stride.to),
                   {area.low - half, area.high + half});
  }

  void fire(StepContext& step, const Settings& now, const Visitor& visitor) {
    if (state_.fired > 0 && now.get(kTrigger.once)) return;
    ++state_.fired;
    step.report(Event::Type::kTrigger, visitor.player->stride(step.physics).to, visitor.index);
    Progress& progress = step.progress;
    for (const ObjectIndex index : wiring_.reset) progress.started_at[index].reset();
    for (const ObjectIndex index : wiring_.start) {
      progress.started_at[index] =
          progress.start_of(step.pose.data(), index).value_or(step.pose.tick + 1);
    }
    if (wiring_.enter) progress.corridor = *wiring_.enter;
    if (now.has(kTrigger.send)) visitor.player->send(step.space().to_world(now.get(kTrigger.send)));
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
  Trigger(Settings& settings, BuildContext& build) : wiring_(wire(settings, build)) {}

  bool has_history() const override { return true; }
  std::optional<double> loop_slack_px() const override { return 0; }
  bool listens_to(std::string_view action) const override { return action == wiring_.action; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    return std::make_unique<TriggerActor>(wiring_);
  }

  std::span<const ObjectIndex> holds_back() const override { return wiring_.start; }

  void draw(const DrawContext& /*context*/) const override {}
  bool draws_once(const ObjectAtTick& /*now*/) const override { return true; }

  void draw_overlay(const DrawContext& context) const override {
    if (!context.settings.has(kTrigger.rect)) return;
    trace(context.canvas, Path().rect(context.settings.get(kTrigger.rect)), kJointOverlay);
  }

  Transform placement(const ObjectAtTick& now) const override {
    if (wiring_.touching) return now.placement_of(*wiring_.touching);
    const Bounds area =
        bounds_of(now.settings.has(kTrigger.rect) ? now.settings.get(kTrigger.rect) : Rect{});
    return Transform::translation(mix(area.low, area.high, 0.5));
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("fired", now.state<TriggerState>()->fired);
  }

 private:
  Wiring wiring_;
};

}  // namespace

const Kind& trigger_kind() {
  static const Kind kind{.name = "trigger",
                         .help =
                             "An unseen region that does something when a player comes into it. "
                             "`inspect` adds how many "
                             "times it has `fired`.",
                         .table = Table("a trigger", kObject, kTrigger),
                         .build = construct<Trigger>};
  return kind;
}

}  // namespace tendril::sim
