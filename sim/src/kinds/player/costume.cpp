#include "sim/src/kinds/player/costume.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/sheet.h"

namespace tendril::sim {
namespace {

constexpr double kSlowestWalkPxPerS = 1;

// The key that lists its frames, falling back on the nearest thing that the sheet has.
const Key<Numbers>& doing(const Settings& sprite, const PlayerState& state) {
  if (state.supported) {
    return std::abs(state.run_px_per_s) > kSlowestWalkPxPerS && sprite.has(kCostume.run)
               ? kCostume.run
               : kCostume.stand;
  }
  if (state.holding && sprite.has(kCostume.hang)) return kCostume.hang;
  if (state.velocity.y > 0 && sprite.has(kCostume.fall)) return kCostume.fall;
  return sprite.has(kCostume.jump) ? kCostume.jump : kCostume.stand;
}

}  // namespace

Costume::Costume(const Settings& sprite, BuildContext& build)
    : frames_(
          cut_sheet(sprite, kCostume.texture, build.textures(), cells_in_grid(sprite), kWhite)) {
  for (const Key<Numbers>& key :
       {kCostume.stand, kCostume.run, kCostume.jump, kCostume.fall, kCostume.hang}) {
    if (!sprite.has(key)) continue;
    for (const double index : sprite.get(key)) {
      if (index == std::floor(index) && index < static_cast<double>(frames_.size())) continue;
      sprite.fail(key, fmt::format(R"(there is no frame {}; "grid" has frames 0 to {})", index,
                                   frames_.size() - 1));
    }
  }
}

void Costume::draw(const DrawContext& context, const PlayerState& state) const {
  const Settings sprite = *context.settings.get(kPlayer.sprite);
  const Key<Numbers>& key = doing(sprite, state);
  const std::vector<double> cycle = sprite.get(key);
  const double seconds = &key == &kCostume.run
                             ? state.walked_px / std::max(1.0, context.settings.get(kPlayer.speed))
                             : context.seconds;
  const double step = wrapped(std::floor(seconds * sprite.get(kCostume.rate) + 1e-6),
                              static_cast<double>(cycle.size()));
  const Texture& texture = frames_[static_cast<std::size_t>(cycle[static_cast<std::size_t>(step)])];

  const double height = context.settings.get(kPlayer.size).y;
  const Point size = sprite.has(kCostume.size)
                         ? sprite.get(kCostume.size)
                         : Point{height * texture.width() / texture.height(), height};
  context.canvas.set_smoothing(sprite.get(kCostume.smooth));
  context.canvas.set_sprite_edges(true);
  context.canvas.draw_image(texture, {-size.x / 2, height / 2 - size.y, size.x, size.y});
}

}  // namespace tendril::sim
