#include "sim/src/parts/placed_object.h"

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {

PlacedObject::PlacedObject(const Settings& settings, const BuildContext& build) {
  if (settings.get(kPlaced.scale).size() > 2)
    settings.fail(kPlaced.scale, R"("scale" is a factor or [x, y])");
  if (settings.has(kPlaced.follow)) leader_ = build.find_leader(settings);
}

Transform PlacedObject::placement(const ObjectAtTick& now) const {
  const Transform own =
      placed(now.settings.get(kPlaced.at), direction(now.settings.get(kPlaced.angle)));
  return leader_ ? mount(now) * own : own;
}

Transform PlacedObject::mount(const ObjectAtTick& now) const {
  if (!leader_) return {};
  const Transform leader = now.placement_of(*leader_);
  return now.settings.get(kPlaced.turn) ? leader : Transform::translation(leader({}));
}

Transform PlacedObject::frame_of(const ObjectAtTick& now, std::string_view key) const {
  if (key == kObject.clip.name) return {};
  return key == kPlaced.at.name ? mount(now) : scaled_placement(now);
}

void PlacedObject::inspect(const ObjectAtTick& now, Readings& shown) const {
  shown.set("position", now.space().to_world(placement(now)({})));
}

Transform PlacedObject::scaled_placement(const ObjectAtTick& now) const {
  const std::vector<double> scale = now.settings.get(kPlaced.scale);
  return placement(now) * Transform::scaling(scale.front(), scale.back());
}

bool PlacedObject::enter(const DrawContext& context, const Bounds& extent) const {
  const Transform transform = scaled_placement(context);
  if (!transformed(extent, transform).touches(context.visible)) return false;
  context.canvas.transform(transform);
  return true;
}

}  // namespace tendril::sim
