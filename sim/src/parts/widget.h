#pragma once

#include <string>

#include "sim/src/parts/placed_object.h"

namespace tendril::sim {

inline constexpr struct ButtonKeys {
  static constexpr std::string_view kNoun = "a button";
  Key<std::string> action =
      Field("action", "", "What it asks for while it is held.").needed().affects_motion();
  Key<double> scale =
      Field("scale", "0.9", "Its size while it is pressed.").in("", 0, 10).usually(0.5, 1.5);
  Key<double> light = Field("light", "0.6", "How much brighter it is then.").in("", 0, 1);
  Key<int> frame = Field("frame", "", "The frame that a sprite shows then.")
                       .in("", 0, 65535)
                       .usually(0, 64)
                       .constant();
} kButton;

inline constexpr struct WidgetKeys {
  Key<Group> ui = kInUi;
  Key<Group> button =
      Field("button", "", "A mouse or a finger can press it.").holding<kButton>(kButton.action);
} kWidget;

// A placed object that with `ui` is a part of the UI, and with `button` can be pressed.
class Widget : public PlacedObject {
 public:
  // Only one that `has_frames` can show another when it is pressed. Throws InputError.
  Widget(const Settings& settings, BuildContext& build, bool has_frames = false);

  std::optional<Button> button(const ObjectAtTick& now) const override;

  bool has_history() const override { return !action_.empty(); }
  std::optional<double> loop_slack_px() const override { return 0; }
  bool listens_to(std::string_view action) const override { return action == action_; }
  std::unique_ptr<Actor> start(Physics& physics) const override;
  bool glows(const ObjectAtTick& now) const override { return is_pressed(now); }
  void draw_light(const DrawContext& context) const override;
  void inspect(const ObjectAtTick& now, Readings& shown) const override;

 protected:
  // In its own coordinates.
  virtual Bounds extent(const Settings& now) const = 0;
  static bool is_pressed(const ObjectAtTick& now);
  // As `enter`, but a pressed button sinks towards the middle of `drawn`.
  bool enter_widget(const DrawContext& context, const Bounds& drawn) const;

 private:
  std::string action_;  // empty unless it is a button
};

}  // namespace tendril::sim
