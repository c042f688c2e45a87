#pragma once

#include <optional>

#include "sim/src/kinds/kind.h"

namespace tendril::sim {

// An object without physics that is moved, turned and scaled as a whole, and may ride on another.
class PlacedObject : public Object {
 public:
  static const Fields& fields();

  PlacedObject(const Settings& settings, const Workshop& workshop);

  Transform placement(const Moment& now) const override;
  void inspect(const Moment& now, Json& shown) const override;

 protected:
  // From the object's own coordinates, which its `scale` applies to.
  Transform scaled_placement(const Moment& now) const;
  // Moves the canvas into the object's own coordinates, unless `extent` there is out of view.
  bool enter(const Frame& frame, const Bounds& extent) const;

 private:
  std::optional<ObjectIndex> leader_;
};

}  // namespace tendril::sim
