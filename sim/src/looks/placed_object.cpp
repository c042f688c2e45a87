#include "sim/src/looks/placed_object.h"

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {

const Fields& PlacedObject::fields() {
  using enum FieldType;
  static const Fields fields{
      Field("at", kPoint, "[0, 0]", "Its place; with `follow`, from the object that it follows.")
          .in("px"),
      Field("angle", kNumber, "0", "Turns it about `at`.").in("degrees").usually(-180, 180),
      Field("scale", kNumbers, "1", "One factor, or [x, y]. A negative one mirrors it.")
          .in("", -1000, 1000)
          .usually(0, 4),
      Field("follow", kId, "", "An object to ride on: a body, or a tentacle's tip."),
      Field("turn", kBoolean, "false", "Also turn with that object."),
      depth_field("1"),
  };
  return fields;
}

PlacedObject::PlacedObject(const Settings& settings, const Workshop& workshop) {
  if (settings.numbers("scale").size() > 2)
    settings.fail("scale", R"("scale" is a factor or [x, y])");
  if (settings.has("follow")) leader_ = workshop.find_leader(settings, "follow");
}

Transform PlacedObject::placement(const Moment& now) const {
  const Transform own = placed(now.settings.point("at"), direction(now.settings.number("angle")));
  if (!leader_) return own;
  const Transform leader = now.placement_of(*leader_);
  return (now.settings.flag("turn") ? leader : Transform::translation(leader({}))) * own;
}

void PlacedObject::inspect(const Moment& now, Json& shown) const {
  shown.set("position", placement(now)({}));
}

Transform PlacedObject::scaled_placement(const Moment& now) const {
  const std::vector<double> scale = now.settings.numbers("scale");
  return placement(now) * Transform::scaling(scale.front(), scale.back());
}

bool PlacedObject::enter(const Frame& frame, const Bounds& extent) const {
  const Transform transform = scaled_placement(frame);
  if (!transformed(extent, transform).touches(frame.visible)) return false;
  frame.canvas.transform(transform);
  return true;
}

}  // namespace tendril::sim
