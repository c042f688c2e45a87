// Setting a new shape on a stump.

#pragma once

#include "sim/src/kinds/hydra/anatomy.h"
#include "sim/src/kinds/hydra/silhouette.h"
#include "support/src/random.h"

namespace tendril::sim::hydra {

struct Stump {
  Segment face;   // runs the way of the outline that will grow from it
  Point heading;  // of the limb that it ends
};

Stump stump_of(const Figure& figure, const Segment& face);

// The shape, turned the stump's way and scaled so that its foot is as wide, on a neck that starts
// as the stump's face. Its longer side stays between half of `largest_px` and all of it, and the
// neck tapers to make up the difference.
Figure grafted(const Silhouette& shape, const Stump& stump, double largest_px, bool mirrored);

// Of a few random shapes, the graft that best keeps inside `room` and clear of the `others`.
// Where there is no space for any, it is a smaller one.
Figure best_graft(const Silhouettes& library, const Stump& stump, double largest_px,
                  const Anatomy& others, const Bounds& room, Random& random);

}  // namespace tendril::sim::hydra
