#include "authoring/src/play/playback.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "sim/src/world/world_state.h"

namespace tendril::sim {

namespace {

// The ids of the objects whose places these settings go by.
void add_followed(std::set<std::string>& ids, const Settings& settings) {
  for (const Field& field : settings.table().fields()) {
    if (!settings.has(field)) continue;
    if (field.type == FieldType::kAnchor || field.name == kFollow.name)
      ids.insert(settings.text(field));
    for (const Settings& inner : settings.groups(field)) add_followed(ids, inner);
  }
}

}  // namespace

Playback::Playback(const Scene& scene, std::vector<TimedInput> input)
    : world_(scene), input_(std::move(input)) {}

Pose Playback::pose_at(std::int64_t tick) {
  if (tick < 0) throw InputError(fmt::format("there is no tick {}; ticks count from 0", tick));
  if (tick < world_.tick()) throw std::logic_error("a playback cannot go back");
  WorldState& state = WorldState::of(world_);
  const bool has_history = state.pose()->data().has_history;
  if (has_history && tick > kMaxPhysicsTick && tick > world_.tick() + 1) {
    throw InputError({state.pose()->data().settings.place().file},
                     fmt::format("tick {} is past the limit of 216,000 (an hour) for seeking in a "
                                 "scene with physics",
                                 tick));
  }
  std::vector<Input> due;
  while (world_.tick() < tick) {
    if (!has_history) {
      const bool has_more = next_input_ < input_.size();
      const std::int64_t next = has_more ? std::min(tick, input_[next_input_].tick) : tick;
      if (next > world_.tick()) state.skip_to(next);
      if (next == tick) break;
    }
    due.clear();
    for (; next_input_ < input_.size() && input_[next_input_].tick <= world_.tick();
         ++next_input_) {
      due.push_back(input_[next_input_].input);
    }
    world_.step(due);
  }
  return world_.pose();
}

bool has_physics(const Scene& scene) { return SceneData::of(scene).has_history; }

bool same_motion(const Scene& a, const Scene& b) {
  using enum Settings::Scope;
  const SceneData& first = SceneData::of(a);
  const SceneData& second = SceneData::of(b);
  // What follows an object remembers where it has been, whichever settings put it there.
  std::set<std::string> followed;
  add_followed(followed, *first.settings.get(kScene.camera));
  for (const bool has_history : {true, false}) {
    for (const SceneObject& object : first.objects) {
      if (has_history ? object.object->has_history() : followed.contains(object.id))
        add_followed(followed, object.settings);
    }
  }
  const auto same = [&](const SceneObject& one, const SceneObject& other) {
    if (one.id != other.id || one.kind != other.kind ||
        one.object->motion_digest() != other.object->motion_digest() ||
        one.settings.hash(kMotion) != other.settings.hash(kMotion)) {
      return false;
    }
    return !first.has_history || one.object->has_history() ||
           one.settings.hash(kAll) == other.settings.hash(kAll) || !followed.contains(one.id);
  };
  return first.settings.hash(kMotion) == second.settings.hash(kMotion) &&
         std::equal(first.objects.begin(), first.objects.end(), second.objects.begin(),
                    second.objects.end(), same);
}

void restyle(World& world, const Scene& scene) { WorldState::of(world).restyle(scene); }

Pose restyled(const Pose& pose, const Scene& scene) {
  auto data = std::make_shared<PoseData>(PoseData::of(pose));
  data->scene = scene;
  return PoseData::share(std::move(data));
}

}  // namespace tendril::sim
