#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/src/view/camera.h"
#include "sim/src/world/world_state.h"
#include "support/src/portable_math.h"

namespace tendril::sim {
namespace {

Point within_world(Point point) {
  return {std::clamp(point.x, -kFarPx, kFarPx), std::clamp(point.y, -kFarPx, kFarPx)};
}

// Whether it has a body that nothing else moves.
bool is_lift(const Actor& actor, const Physics& physics) {
  const std::optional<BodyId> body = actor.body();
  return body && physics.mass(*body) == 0;
}

std::optional<Point> catch_up(std::optional<Point> camera, const PoseData& pose) {
  const SceneData& scene = pose.data();
  if (!scene.camera_follows) return std::nullopt;
  const double lag_s = scene.settings.at(pose.seconds()).get(kScene.camera)->get(kCamera.lag);
  if (lag_s <= 0) return std::nullopt;
  const Point target = pose.placement_of(*scene.camera_follows)({});
  return mix(target, camera.value_or(target), portable::exp(-1 / (lag_s * kTicksPerSecond)));
}

}  // namespace

WorldState::WorldState(const Scene& scene)
    : started_from_(scene), pose_(std::make_shared<const PoseData>(PoseData{scene})) {
  if (!pose_->data().has_history) return;
  start_actors();
  if (const auto breakdown = physics_.check_crowding()) fail(breakdown->owner, breakdown->cause);
  // Entering also finds the contacts, from which those who walk know what they start on.
  const auto walks = [](const SceneObject& object) { return object.kind->walks; };
  if (!pose_->data().corridors.empty() || std::ranges::any_of(pose_->data().objects, walks)) {
    enter_corridor();
  }
  record_pose(0);
}

void WorldState::enter_corridor() {
  std::vector<bool> present;
  for (const SceneObject& object : pose_->data().objects) {
    present.push_back(object.is_in(progress_.corridor));
  }
  physics_.set_present(present);
}

void WorldState::start_actors() {
  const std::vector<SceneObject>& objects = pose_->data().objects;
  ObjectIndex index = 0;
  try {
    for (; index < objects.size(); ++index)
      actors_.push_back(objects[index].object->start(physics_));
    StepContext step{physics_, actors_, *pose_, progress_, pose_->data(), events_};
    for (index = 0; index < objects.size(); ++index) {
      step.self = index;
      if (actors_[index]) actors_[index]->connect(step);
    }
  } catch (const InputError& error) {
    if (!error.place().file.empty()) throw pose_->data().traced(error, objects[index].group);
    fail(index, error.cause());
  }
}

void WorldState::fail(ObjectIndex culprit, const std::string& cause) const {
  try {
    pose_->data().objects[culprit].settings.fail(cause);
  } catch (const InputError& error) {
    throw pose_->data().traced(error, pose_->data().objects[culprit].group);
  }
}

void WorldState::step(std::span<const Input> inputs) {
  // Box2D must not be stepped again from a broken state.
  if (failure_) std::rethrow_exception(failure_);
  for (const Input& input : inputs) {
    if (const auto* change = std::get_if<SetInput>(&input)) set(*change);
  }
  scene_ = changes_.take(*pose_);
  if (actors_.empty()) return record_pose(pose_->tick + 1);
  try {
    advance(inputs);
  } catch (const InputError&) {
    failure_ = std::current_exception();
    throw;
  }
}

void WorldState::advance(std::span<const Input> inputs) {
  const std::int64_t tick = pose_->tick + 1;
  const double seconds = static_cast<double>(tick) / kTicksPerSecond;
  StepContext step{physics_, actors_, *pose_, progress_, SceneData::of(scene_),
                   events_,  0,       seconds};
  const auto tell_actors = [&](const auto& call, bool in_any_corridor = false) {
    for (ObjectIndex index = 0; index < actors_.size(); ++index) {
      if (!actors_[index] || !(in_any_corridor || pose_->is_present(index))) continue;
      step.self = index;
      step.seconds = pose_->clock_s(index, tick);
      call(*actors_[index]);
    }
    step.seconds = seconds;
  };
  for (Input input : inputs) {
    if (std::holds_alternative<SetInput>(input)) continue;
    if (auto* pointer = std::get_if<PointerInput>(&input)) {
      if (!pointer->lifts() && !is_finite(pointer->at_world_px)) continue;
      pointer->at_world_px = within_world(pointer->at_world_px);
      use_pointer(step, *pointer);
      step.pointer_holds = grips_.contains(pointer->pointer);
    }
    for (const Input& heard : actions_.mix(input)) {
      // An action holds until it changes, so even those who are away must keep up.
      tell_actors([&](Actor& actor) { actor.on_input(step, heard); },
                  std::holds_alternative<ActionInput>(heard));
    }
  }
  physics_.set_gravity(
      step.scene.settings.at(step.seconds).get(kScene.physics)->get(kPhysics.gravity));
  // Lifts go first, so that a rider sees where its floor is going, whichever the scene lists first.
  for (const bool lifts : {true, false}) {
    tell_actors([&](Actor& actor) {
      if (is_lift(actor, physics_) == lifts) actor.before_step(step);
    });
  }
  if (const auto breakdown = physics_.step()) {
    fail(breakdown->owner, fmt::format("at tick {}, {}", tick, breakdown->cause));
  }
  for (const Meeting& meeting : physics_.meetings()) {
    events_.push_back({Event::Type::kContact,
                       meeting.owner,
                       meeting.other,
                       meeting.at,
                       {},
                       meeting.speed_px_per_s});
  }
  tell_actors([&](Actor& actor) { actor.after_step(step); });
  tell_actors([&](Actor& actor) { actor.settle(step); });
  if (progress_.corridor != pose_->progress.corridor) enter_corridor();
  record_pose(tick);
}

void WorldState::use_pointer(StepContext& step, const PointerInput& input) {
  using enum PointerInput::Phase;
  if (input.phase == kDouble) return;
  if (const auto held = grips_.find(input.pointer); held != grips_.end()) {
    auto& [grip, object, at] = held->second;
    if (input.phase == kMove)
      return grip->move(step, at_depth_of({*pose_, object}, at = input.at_world_px));
    grip->release(step);
    events_.push_back({Event::Type::kRelease, object, {}, at, input.pointer});
    grips_.erase(held);
  }
  if (input.phase == kDown) take_topmost(step, input);
}

void WorldState::take_topmost(StepContext& step, const PointerInput& input) {
  const Point at = input.at_world_px;
  for (ObjectIndex index = actors_.size(); index-- > 0;) {
    if (!actors_[index] || !pose_->is_present(index)) continue;
    const ObjectAtTick now(*pose_, index);
    const auto away = pointer_distance(now, at);
    if (!away || *away > kPointerReachPx) continue;
    step.self = index;
    if (auto grip = actors_[index]->take(step, at_depth_of(now, at))) {
      grips_[input.pointer] = {std::move(grip), index, at};
      events_.push_back({Event::Type::kGrab, index, {}, at, input.pointer});
      return;
    }
  }
}

void WorldState::report_holds(PoseData& next) {
  holds_.resize(actors_.size());
  for (ObjectIndex index = 0; index < actors_.size(); ++index) {
    if (!actors_[index] || actors_[index]->holding() == holds_[index]) continue;
    const Point at = next.placement_of(index)({});
    if (holds_[index]) next.events.push_back({Event::Type::kRelease, index, holds_[index], at});
    holds_[index] = actors_[index]->holding();
    if (holds_[index]) next.events.push_back({Event::Type::kGrab, index, holds_[index], at});
  }
}

void WorldState::record_pose(std::int64_t tick) {
  auto next = std::make_shared<PoseData>(PoseData{scene_, tick});
  next->progress = progress_;
  next->events = std::exchange(events_, {});
  next->states.reserve(actors_.size());
  for (const std::unique_ptr<Actor>& actor : actors_) {
    next->states.push_back(actor ? actor->state(physics_) : nullptr);
  }
  report_holds(*next);
  // The camera cuts to another corridor.
  const bool stayed = progress_.corridor == pose_->progress.corridor;
  next->followed = catch_up(stayed ? pose_->followed : std::nullopt, *next);
  pose_ = std::move(next);
}

void WorldState::skip_to(std::int64_t tick) {
  pose_ = std::make_shared<const PoseData>(PoseData{pose_->scene, tick});
}

void WorldState::restyle(const Scene& scene) {
  auto next = std::make_shared<PoseData>(*pose_);
  next->scene = scene_ = scene;
  pose_ = std::move(next);
}

}  // namespace tendril::sim

namespace tendril {

World::World(const Scene& scene) : state_(std::make_unique<sim::WorldState>(scene)) {}
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::step(std::span<const Input> inputs) { state_->step(inputs); }

std::int64_t World::tick() const { return state_->pose()->tick; }

Pose World::pose() const { return sim::PoseData::share(state_->pose()); }

}  // namespace tendril
