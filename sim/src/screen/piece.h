#pragma once

#include <string>

#include "sim/src/looks/placed_object.h"

namespace tendril::sim {

// A sprite, a shape or a text. With `ui` it is a piece of the UI, and with `button` it can be
// pressed. The world knows only the button's action: each viewer finds its own hits.
class Piece : public PlacedObject {
 public:
  static const Fields& fields();

  // Throws InputError.
  Piece(const Settings& settings, const Workshop& workshop);

  // Empty unless it is a button.
  const std::string& action() const { return action_; }
  // The box round it, unpressed, in its plane.
  Bounds area(const Moment& now) const;

  bool has_history() const override { return !action_.empty(); }
  std::unique_ptr<Actor> start(Physics& physics) const override;
  void draw_light(const Frame& frame) const override;
  void inspect(const Moment& now, Json& shown) const override;

 protected:
  // In its own coordinates.
  virtual Bounds extent(const Settings& now) const = 0;
  static bool is_pressed(const Moment& now);
  // As `enter`, but a pressed button sinks towards the middle of `drawn`.
  bool enter_piece(const Frame& frame, const Bounds& drawn) const;

 private:
  std::string action_;
};

}  // namespace tendril::sim
