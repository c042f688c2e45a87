#include "sim/src/parts/widget.h"

#include <fmt/core.h>

#include "sim/src/model/build_context.h"

namespace tendril::sim {
namespace {

struct ButtonState : State {
  explicit ButtonState(bool is_pressed) : pressed(is_pressed) {}

  void hash(Hasher& hasher) const override { hasher.add(pressed ? 1.0 : 0.0); }

  bool pressed;
};

// Pressed while its action is, by whatever input, so a replay shows what was played.
class ButtonActor : public Actor {
 public:
  explicit ButtonActor(std::string action) : action_(std::move(action)) {}

  void on_input(StepContext& /*step*/, const Input& input) override {
    const auto* heard = std::get_if<ActionInput>(&input);
    if (heard != nullptr && heard->name == action_) pressed_ = heard->value > 0;
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    return std::make_shared<ButtonState>(pressed_);
  }

 private:
  std::string action_;
  bool pressed_ = false;
};

// Each viewer is told where they all are.
constexpr SceneLimit kButtons{256, "the scene is past the limit of 256 buttons"};

}  // namespace

Widget::Widget(const Settings& settings, BuildContext& build, bool has_frames)
    : PlacedObject(settings, build) {
  for (const Field& key : Fields{kFollow, kDepth}) {
    if (!settings.has(kWidget.ui) || !settings.given(key)) continue;
    settings.fail(
        key, fmt::format(R"("{}" does not go with "ui", which stays with the view)", key.name));
  }
  const auto button = settings.get(kWidget.button);
  if (!button) return;
  build.reserve(kButtons, 1, settings, kWidget.button);
  action_ = build.scene().actions.named_by(*button, kButton.action).name;
  if (button->has(kButton.frame) && !has_frames) {
    button->fail(kButton.frame, R"(only a sprite has a "frame" to show when it is pressed)");
  }
}

std::optional<Button> Widget::button(const ObjectAtTick& now) const {
  if (action_.empty()) return std::nullopt;
  return Button{action_, transformed(extent(now.settings), scaled_placement(now))};
}

std::unique_ptr<Actor> Widget::start(Physics& /*physics*/) const {
  return action_.empty() ? nullptr : std::make_unique<ButtonActor>(action_);
}

void Widget::draw_light(const DrawContext& context) const {
  context.canvas.set_alpha(context.canvas.alpha() *
                           context.settings.get(kWidget.button)->get(kButton.light));
  draw(context);
}

void Widget::inspect(const ObjectAtTick& now, Readings& shown) const {
  PlacedObject::inspect(now, shown);
  if (!action_.empty()) shown.set("pressed", is_pressed(now));
}

bool Widget::is_pressed(const ObjectAtTick& now) {
  const auto* state = now.state<ButtonState>();
  return state != nullptr && state->pressed;
}

bool Widget::enter_widget(const DrawContext& context, const Bounds& drawn) const {
  if (!is_pressed(context)) return enter(context, drawn);
  const double scale = context.settings.get(kWidget.button)->get(kButton.scale);
  const Point shift = mix(drawn.low, drawn.high, 0.5) * (1 - scale);
  const Transform sink{scale, 0, 0, scale, shift.x, shift.y};
  if (!enter(context, transformed(drawn, sink))) return false;
  context.canvas.transform(sink);
  return true;
}

}  // namespace tendril::sim
