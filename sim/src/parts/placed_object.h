#pragma once

#include <optional>

#include "sim/src/model/kind.h"

namespace tendril::sim {

inline constexpr struct PlacedKeys {
  Key<Point> at =
      Field("at", "[0, 0]", "Its place; with `follow`, from the object that it follows.").in("px");
  Key<double> angle = Field("angle", "0", "Turns it about `at`.").in("degrees").usually(-180, 180);
  Key<Numbers> scale = Field("scale", "1", "One factor, or [x, y]. A negative one mirrors it.")
                           .in("", -1000, 1000)
                           .usually(0, 4);
  Key<ObjectId> follow = kFollow;
  Key<bool> turn = Field("turn", "false", "Also turn with that object.");
  Key<double> depth = kDepth;
} kPlaced;

// An object without physics that is moved, turned and scaled as a whole, and may ride on another.
class PlacedObject : public Object {
 public:
  PlacedObject(const Settings& settings, const BuildContext& build);

  Transform placement(const ObjectAtTick& now) const override;
  Transform frame_of(const ObjectAtTick& now, std::string_view key) const override;
  void inspect(const ObjectAtTick& now, Readings& shown) const override;

 protected:
  // From the object's own coordinates, which its `scale` applies to.
  Transform scaled_placement(const ObjectAtTick& now) const;
  // Moves the canvas into the object's own coordinates, unless `extent` there is out of view.
  bool enter(const DrawContext& context, const Bounds& extent) const;

 private:
  // What `at` is measured in.
  Transform mount(const ObjectAtTick& now) const;

  std::optional<ObjectIndex> leader_;
};

}  // namespace tendril::sim
