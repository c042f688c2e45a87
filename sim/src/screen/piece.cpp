#include "sim/src/screen/piece.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/src/scene/workshop.h"
#include "sim/src/screen/layout.h"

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

  void hear(Stage& /*stage*/, const Input& input) override {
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
void check_button_count(const Settings& settings, const Workshop& workshop) {
  constexpr std::ptrdiff_t kMaxButtons = 256;
  const auto earlier = std::span(workshop.scene().objects).first(workshop.self());
  const auto is_button = [](const SceneObject& object) { return object.settings.has("button"); };
  if (std::ranges::count_if(earlier, is_button) >= kMaxButtons) {
    settings.fail("button", "the scene is past the limit of 256 buttons");
  }
}

}  // namespace

const Fields& Piece::fields() {
  using enum FieldType;
  static const Table button(
      "a button",
      {{
          Field("action", kText, "", "What it asks for while it is held.").needed().moves(),
          Field("scale", kNumber, "0.9", "Its size while it is pressed.")
              .in("", 0, 10)
              .usually(0.5, 1.5),
          Field("light", kNumber, "0.6", "How much brighter it is then.").in("", 0, 1),
          Field("frame", kInteger, "", "The frame that a sprite shows then.")
              .in("", 0, 65535)
              .usually(0, 64)
              .constant(),
      }});
  static const Fields fields = [] {
    Fields all = PlacedObject::fields();
    all.push_back(Field("ui", kGroup, "", "Draws it over the world, anchored to the view.")
                      .holding(ui_table(), "anchor"));
    all.push_back(
        Field("button", kGroup, "", "A mouse or a finger can press it.").holding(button, "action"));
    return all;
  }();
  return fields;
}

Piece::Piece(const Settings& settings, const Workshop& workshop)
    : PlacedObject(settings, workshop) {
  for (const std::string_view key : {"follow", "depth"}) {
    if (!settings.has("ui") || !settings.given(key)) continue;
    settings.fail(key,
                  fmt::format(R"("{}" does not go with "ui", which stays with the view)", key));
  }
  const auto button = settings.group("button");
  if (!button) return;
  check_button_count(settings, workshop);
  action_ = workshop.scene().actions.named_by(*button, "action").name;
  if (button->has("frame") && !settings.has("grid")) {
    button->fail("frame", R"(only a sprite has a "frame" to show when it is pressed)");
  }
}

Bounds Piece::area(const Moment& now) const {
  return transformed(extent(now.settings), scaled_placement(now));
}

std::unique_ptr<Actor> Piece::start(Physics& /*physics*/) const {
  return action_.empty() ? nullptr : std::make_unique<ButtonActor>(action_);
}

void Piece::draw_light(const Frame& frame) const {
  if (!is_pressed(frame)) return;
  frame.canvas.set_alpha(frame.canvas.alpha() * frame.settings.group("button")->number("light"));
  draw(frame);
}

void Piece::inspect(const Moment& now, Json& shown) const {
  PlacedObject::inspect(now, shown);
  if (!action_.empty()) shown.set("pressed", is_pressed(now));
}

bool Piece::is_pressed(const Moment& now) {
  const auto* state = now.state<ButtonState>();
  return state != nullptr && state->pressed;
}

bool Piece::enter_piece(const Frame& frame, const Bounds& drawn) const {
  if (!is_pressed(frame)) return enter(frame, drawn);
  const double scale = frame.settings.group("button")->number("scale");
  const Point shift = mix(drawn.low, drawn.high, 0.5) * (1 - scale);
  const Transform sink{scale, 0, 0, scale, shift.x, shift.y};
  if (!enter(frame, transformed(drawn, sink))) return false;
  frame.canvas.transform(sink);
  return true;
}

}  // namespace tendril::sim
