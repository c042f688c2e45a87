// What one actor may ask of another without knowing its kind.

#pragma once

#include <optional>

#include "sim/src/model/scene_data.h"

namespace tendril::sim {

class Rope;

// A rope to hang from.
class Handholds {
 public:
  virtual Rope& rope() = 0;
  // Tells it that `kg` more hangs there, or less if it is negative.
  virtual void load(double kg) = 0;

 protected:
  ~Handholds() = default;
};

// Where a traveller's centre went in the last step.
struct Stride {
  Point from;
  Point to;
  Point size;             // of its box
  bool was_sent = false;  // to where it came from
};

// Something that goes about the world, and may be sent elsewhere in it.
class Traveller {
 public:
  virtual Stride stride(const Physics& physics) const = 0;
  // Puts it there at rest, once every actor has had its turn.
  virtual void send(Point to) = 0;
  // Throws InputError at the key, unless it would be clear there of the walls of `corridor`, and of
  // those that are in every corridor. `owner` has the key.
  virtual void check_room(const StepContext& step, ObjectIndex owner, const Key<Point>& key,
                          std::optional<CorridorIndex> corridor) const = 0;

 protected:
  ~Traveller() = default;
};

}  // namespace tendril::sim
