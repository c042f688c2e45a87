#pragma once

#include <optional>

#include "sim/src/kinds/kind.h"

namespace tendril::sim {

// The `eye` of a body or a tentacle.
class Eye {
 public:
  static Field field(std::string_view help);

  // Does nothing if `settings` have no eye. Throws InputError.
  Eye(const Settings& settings, const Workshop& workshop);

  // `head` places it, and `head_radius_px` sizes it by default. It looks at `fallback` unless it
  // has an object to watch.
  void draw(const Frame& frame, const Transform& head, double head_radius_px, Point fallback) const;

 private:
  std::optional<ObjectIndex> watched_;
};

}  // namespace tendril::sim
