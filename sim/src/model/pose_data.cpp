#include "sim/src/model/pose_data.h"

namespace tendril::sim {

ObjectAtTick::ObjectAtTick(const PoseData& of_pose, ObjectIndex index)
    : pose(of_pose),
      seconds(pose.clock_s(index, pose.tick)),
      settings(pose.data().objects[index].settings.at(seconds)),
      any_state(pose.states.empty() ? nullptr : pose.states[index].get()) {}

Transform ObjectAtTick::placement_of(ObjectIndex other) const { return pose.placement_of(other); }

Settings StepContext::settings() const { return scene.objects[self].settings.at(seconds); }

BodyId StepContext::body_of(ObjectIndex index) const { return actors[index]->body().value(); }

Readings& Readings::set(std::string_view name, Reading reading) {
  all.emplace_back(name, std::move(reading));
  return *this;
}

}  // namespace tendril::sim

namespace tendril {

std::int64_t Pose::tick() const { return data_->tick; }

std::vector<Point> Pose::points(std::string_view id) const {
  const sim::ObjectIndex index = data_->data().index_of(id);
  return data_->data().objects[index].object->points(sim::ObjectAtTick(*data_, index));
}

std::vector<AnchorPull> Pose::pulls(std::string_view id) const {
  const sim::ObjectIndex index = data_->data().index_of(id);
  return data_->data().objects[index].object->pulls(sim::ObjectAtTick(*data_, index));
}

std::span<const Event> Pose::events() const { return data_->events; }

}  // namespace tendril
