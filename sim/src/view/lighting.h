#pragma once

#include <memory>
#include <string_view>

#include "sim/src/view/planes.h"

namespace tendril::sim {

// The ambient, and the lights that reach `window`, in the canvas's pixels. Null if they would
// change nothing. Only what is `shown` casts shadows, but every light shines.
std::shared_ptr<const Lighting> lighting_of(const PoseData& pose, const Planes& planes,
                                            const Transform& picture_to_canvas,
                                            const Bounds& window, const std::vector<bool>& shown);

// What adds light, or only darkens, is not lit unless it asks to be. A group speaks for its
// members.
bool is_lit(const SceneData& scene, ObjectIndex index);

// Fills the canvas's open layer with that light alone, on black or on transparency.
void draw_haze(Canvas& canvas, const Light& light, bool on_transparency);

// Lights each run of lit things as one. A run that lies over something unlit gets a layer, so that
// only it is multiplied.
class LitRuns {
 public:
  explicit LitRuns(Canvas& canvas) : canvas_(&canvas) {}

  // For a layer that is still empty. What this draws is `owner`'s.
  void start(std::shared_ptr<const Lighting> lighting, std::string_view owner = "scene") {
    lighting_ = std::move(lighting);
    owner_ = owner;
  }
  // The same light, or none, for a layer that has just begun.
  LitRuns for_layer(bool is_on) const {
    LitRuns inner(*canvas_);
    if (is_on) inner.start(lighting_, owner_);
    return inner;
  }
  bool is_on() const { return lighting_ != nullptr; }

  // To be called before drawing anything, with the canvas as it was at the start, and with false at
  // the end. It may name the canvas's object.
  void prepare_for(bool is_lit);
  void illuminate() const { canvas_->illuminate(lighting_); }
  // That object's, if it reaches the picture.
  const Light* light_of(std::string_view id) const;

 private:
  Canvas* canvas_;
  std::shared_ptr<const Lighting> lighting_;
  std::string_view owner_;
  bool in_run_ = false;
  bool over_unlit_ = false;
};

}  // namespace tendril::sim
