#include "sim/src/kinds/player/costume.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/looks/sheet.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

constexpr double kSlowestWalkPxPerS = 1;

// The key that lists its frames, falling back on the nearest thing that the sheet has.
const char* doing(const Settings& sprite, const PlayerState& state) {
  if (state.supported) {
    return std::abs(state.run_px_per_s) > kSlowestWalkPxPerS && sprite.has("run") ? "run" : "stand";
  }
  if (state.holding && sprite.has("hang")) return "hang";
  if (state.velocity.y > 0 && sprite.has("fall")) return "fall";
  return sprite.has("jump") ? "jump" : "stand";
}

}  // namespace

Field Costume::field() {
  using enum FieldType;
  const auto frames = [](std::string_view key, std::string_view fallback, std::string_view help) {
    return Field(key, kNumbers, fallback, help).in("", 0, 65535).usually(0, 64).constant();
  };
  static const Table table(
      "a player's sprite",
      {{
          Field("texture", kTexture, "", "An image or a sheet, facing right.").needed(),
          grid_field(),
          Field("size", kPoint, "", "By default it is as tall as the player. Their feet are level.")
              .in("px", 0),
          Field("smooth", kBoolean, "true", "Off keeps pixel art sharp."),
          Field("rate", kNumber, "10", "Frames a second; for `run`, at full speed.")
              .in("Hz", 0, 1000)
              .usually(0, 60)
              .constant(),
          frames("stand", "0", "The frames for standing, counted in reading order from 0."),
          frames("run", "", "For walking and running. By default `stand`."),
          frames("jump", "", "For rising. By default `stand`."),
          frames("fall", "", "For falling. By default `jump`."),
          frames("hang", "", "For holding a rope. By default `jump` and `fall`."),
      }});
  return Field("sprite", kGroup, "", "A picture to wear, in place of its own look.")
      .holding(table, "texture");
}

Costume::Costume(const Settings& sprite, Workshop& workshop)
    : frames_(cut_sheet(sprite, workshop.textures(), cells_in_grid(sprite), kWhite)) {
  for (const char* key : {"stand", "run", "jump", "fall", "hang"}) {
    if (!sprite.has(key)) continue;
    for (const double index : sprite.numbers(key)) {
      if (index == std::floor(index) && index < static_cast<double>(frames_.size())) continue;
      sprite.fail(key, fmt::format(R"(there is no frame {}; "grid" has frames 0 to {})", index,
                                   frames_.size() - 1));
    }
  }
}

void Costume::draw(const Frame& frame, const PlayerState& state) const {
  const Settings sprite = *frame.settings.group("sprite");
  const std::string_view key = doing(sprite, state);
  const std::vector<double> cycle = sprite.numbers(key);
  const double seconds = key == "run"
                             ? state.walked_px / std::max(1.0, frame.settings.number("speed"))
                             : frame.seconds;
  const double step = wrapped(std::floor(seconds * sprite.number("rate") + 1e-6),
                              static_cast<double>(cycle.size()));
  const Texture& texture = frames_[static_cast<std::size_t>(cycle[static_cast<std::size_t>(step)])];

  const double height = frame.settings.point("size").y;
  const Point size = sprite.has("size")
                         ? sprite.point("size")
                         : Point{height * texture.width() / texture.height(), height};
  frame.canvas.set_smoothing(sprite.flag("smooth"));
  frame.canvas.draw_image(texture, {-size.x / 2, height / 2 - size.y, size.x, size.y});
}

}  // namespace tendril::sim
