#include "sim/src/model/pose_data.h"

namespace tendril::sim {

ObjectAtTick::ObjectAtTick(const PoseData& of_pose, ObjectIndex of_object)
    : pose(of_pose),
      index(of_object),
      seconds(pose.clock_s(index, pose.tick)),
      settings(pose.data().objects[index].settings.at(seconds)),
      any_state(pose.states.empty() ? nullptr : pose.states[index].get()) {}

Space ObjectAtTick::space() const { return pose.space_of(index); }

double ObjectAtTick::depth() const {
  const std::optional<ObjectIndex> group = pose.data().objects[index].group;
  return (settings.offers(kDepth) ? settings.get(kDepth) : 1) *
         (group ? ObjectAtTick(pose, *group).depth() : 1);
}

double ObjectAtTick::opacity() const {
  const std::optional<ObjectIndex> group = pose.data().objects[index].group;
  return settings.get(kObject.opacity) * (group ? ObjectAtTick(pose, *group).opacity() : 1);
}

Transform ObjectAtTick::placement_of(ObjectIndex other) const {
  const SceneObject& entry = pose.data().objects[other];
  if (entry.group == pose.data().objects[index].group)
    return entry.object->placement({pose, other});
  const double scale = space().scale();
  return space().from_world(pose.placement_of(other)) * Transform::scaling(scale, scale);
}

Space PoseData::space_of(ObjectIndex index, std::int64_t at_tick, const SceneData& by) const {
  const SceneObject& entry = by.objects[index];
  if (!entry.is_carried) return entry.space;
  return space_inside(space_of(*entry.group, at_tick, by),
                      by.objects[*entry.group].settings.at(clock_s(*entry.group, at_tick)));
}

Transform PoseData::placement_of(ObjectIndex index) const {
  const Transform own = data().objects[index].object->placement({*this, index});
  const Space space = space_of(index);
  if (space.is_world()) return own;
  return space.to_world(own) * Transform::scaling(1 / space.scale(), 1 / space.scale());
}

Space StepContext::space() const { return pose.space_of(self, pose.tick + 1, scene); }

bool StepContext::is_carried() const { return scene.objects[self].is_carried; }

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
  const sim::ObjectAtTick now(*data_, index);
  return now.space().to_world(data_->data().objects[index].object->points(now));
}

std::vector<AnchorPull> Pose::pulls(std::string_view id) const {
  const sim::ObjectIndex index = data_->data().index_of(id);
  return data_->data().objects[index].object->pulls(sim::ObjectAtTick(*data_, index));
}

std::span<const Event> Pose::events() const { return data_->events; }

}  // namespace tendril
