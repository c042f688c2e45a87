#include <fmt/core.h>

#include <algorithm>

#include "sim/src/world/world_state.h"
#include "support/src/portable_math.h"

namespace tendril::sim {
namespace {

constexpr double kPointerReachPx = 12;

Point within_world(Point point) {
  return {std::clamp(point.x, -kFarPx, kFarPx), std::clamp(point.y, -kFarPx, kFarPx)};
}

std::optional<Point> catch_up(std::optional<Point> camera, const PoseData& pose) {
  const SceneData& scene = pose.data();
  if (!scene.camera_follows) return std::nullopt;
  const double lag_s = scene.settings.at(pose.seconds()).group("camera")->number("lag");
  if (lag_s <= 0) return std::nullopt;
  const Point target = pose.placement_of(*scene.camera_follows)({});
  return mix(target, camera.value_or(target), portable::exp(-1 / (lag_s * kTicksPerSecond)));
}

}  // namespace

Moment::Moment(const PoseData& of_pose, ObjectIndex index)
    : pose(of_pose),
      seconds(pose.seconds()),
      settings(pose.data().objects[index].settings.at(seconds)),
      any_state(pose.states.empty() ? nullptr : pose.states[index].get()) {}

Transform Moment::placement_of(ObjectIndex other) const { return pose.placement_of(other); }

BodyId Stage::body_of(ObjectIndex index) const { return actors[index]->body().value(); }

WorldState::WorldState(const Scene& scene)
    : started_from_(scene), pose_(std::make_shared<const PoseData>(PoseData{scene})) {
  if (!pose_->data().has_history) return;
  start_actors();
  if (const auto breakdown = physics_.check_crowding()) fail(breakdown->owner, breakdown->cause);
  record_pose(0);
}

void WorldState::start_actors() {
  const std::vector<SceneObject>& objects = pose_->data().objects;
  ObjectIndex index = 0;
  try {
    for (; index < objects.size(); ++index)
      actors_.push_back(objects[index].object->start(physics_));
    Stage stage{physics_, actors_, *pose_};
    for (index = 0; index < objects.size(); ++index) {
      if (actors_[index]) actors_[index]->connect(stage);
    }
  } catch (const InputError& error) {
    if (!error.place().file.empty()) throw;
    fail(index, error.cause());
  }
}

void WorldState::fail(ObjectIndex culprit, const std::string& cause) const {
  pose_->data().objects[culprit].settings.fail("", cause);
}

void WorldState::step(std::span<const Input> inputs) {
  if (actors_.empty()) return skip_to(pose_->tick + 1);
  // Box2D must not be stepped again from a broken state.
  if (failure_) std::rethrow_exception(failure_);
  try {
    advance(inputs);
  } catch (const InputError&) {
    failure_ = std::current_exception();
    throw;
  }
}

void WorldState::advance(std::span<const Input> inputs) {
  const std::int64_t tick = pose_->tick + 1;
  Stage stage{physics_, actors_, *pose_, static_cast<double>(tick) / kTicksPerSecond};
  const auto tell_actors = [&](const auto& call) {
    for (const std::unique_ptr<Actor>& actor : actors_) {
      if (actor) call(*actor);
    }
  };
  for (Input input : inputs) {
    if (auto* pointer = std::get_if<PointerInput>(&input)) {
      if (pointer->phase != PointerInput::Phase::kUp && !is_finite(pointer->at_world_px)) continue;
      pointer->at_world_px = within_world(pointer->at_world_px);
      use_pointer(stage, *pointer);
    }
    for (const Input& heard : actions_.mix(input)) {
      tell_actors([&](Actor& actor) { actor.hear(stage, heard); });
    }
  }
  physics_.set_gravity(pose_->data().settings.at(stage.seconds).group("physics")->point("gravity"));
  tell_actors([&](Actor& actor) { actor.before_step(stage); });
  if (const auto breakdown = physics_.step()) {
    fail(breakdown->owner, fmt::format("at tick {}, {}", tick, breakdown->cause));
  }
  tell_actors([&](Actor& actor) { actor.after_step(stage); });
  record_pose(tick);
}

void WorldState::use_pointer(Stage& stage, const PointerInput& input) {
  using enum PointerInput::Phase;
  if (input.phase == kDouble) return;
  if (const auto held = grips_.find(input.pointer); held != grips_.end()) {
    if (input.phase == kMove) return held->second->move(stage, input.at_world_px);
    held->second->release(stage);
    grips_.erase(held);
  }
  if (input.phase != kDown) return;
  if (auto grip = take_topmost(stage, input.at_world_px)) grips_[input.pointer] = std::move(grip);
}

std::unique_ptr<Grip> WorldState::take_topmost(Stage& stage, Point at) {
  for (ObjectIndex index = actors_.size(); index-- > 0;) {
    if (!actors_[index]) continue;
    const auto away = pose_->data().objects[index].object->distance_to(Moment(*pose_, index), at);
    if (!away || *away > kPointerReachPx) continue;
    if (auto grip = actors_[index]->take(stage, at)) return grip;
  }
  return nullptr;
}

void WorldState::record_pose(std::int64_t tick) {
  auto next = std::make_shared<PoseData>(PoseData{pose_->scene, tick});
  next->states.reserve(actors_.size());
  for (const std::unique_ptr<Actor>& actor : actors_) {
    next->states.push_back(actor ? actor->state(physics_) : nullptr);
  }
  next->followed = catch_up(pose_->followed, *next);
  pose_ = std::move(next);
}

void WorldState::skip_to(std::int64_t tick) {
  pose_ = std::make_shared<const PoseData>(PoseData{pose_->scene, tick});
}

void WorldState::restyle(const Scene& scene) {
  auto next = std::make_shared<PoseData>(*pose_);
  next->scene = scene;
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

std::int64_t Pose::tick() const { return data_->tick; }

std::vector<Point> Pose::points(std::string_view id) const {
  const sim::ObjectIndex index = data_->data().index_of(id);
  return data_->data().objects[index].object->points(sim::Moment(*data_, index));
}

}  // namespace tendril
