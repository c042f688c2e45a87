#pragma once

#include <tendril/raster/image.h>
#include <tendril/sim/world.h>

#include <string>
#include <vector>

#include "sim/src/kinds/player/player_actor.h"
#include "sim/src/model/pose_data.h"
#include "tests/sim/scenes.h"

namespace tendril::test {

inline void paint(Image& image, const PixelRect& area, Color color) {
  for (int y = area.y; y < area.y + area.height; ++y) {
    std::fill_n(&image.at(area.x, y), area.width, color);
  }
}

// One letter for each cell: # is a block, [ and ] are its halves, and _ is a platform.
inline Image diagram_of(const std::vector<std::string>& rows, PixelSize cell = {80, 48}) {
  const auto [width, height] = cell;
  Image image({static_cast<int>(rows[0].size()) * width, static_cast<int>(rows.size()) * height},
              kBlack);
  for (int y = 0; y < image.height(); y += height) {
    for (int x = 0; x < image.width(); x += width) {
      const char letter = rows[y / height][x / width];
      if (letter == '#' || letter == '[') paint(image, {x, y, width / 2, height}, kWhite);
      if (letter == '#' || letter == ']')
        paint(image, {x + width / 2, y, width / 2, height}, kWhite);
      if (letter == '_') paint(image, {x, y + height - 2, width, 2}, kWhite);
    }
  }
  return image;
}

// A world whose player has the id "hero".
class Game {
 public:
  explicit Game(const Scene& scene) : world_(scene) {}

  // It takes effect with the next tick.
  Game& set(const std::string& action, double value = 1) {
    due_.emplace_back(ActionInput{action, value});
    return *this;
  }
  Game& tap(const std::string& action) { return set(action).set(action, 0); }

  sim::PlayerState play(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) world_.step(std::exchange(due_, {}));
    const Pose now = pose();
    const sim::PoseData& data = sim::PoseData::of(now);
    return *sim::ObjectAtTick(data, data.data().index_of("hero")).state<sim::PlayerState>();
  }

  Pose pose() const { return world_.pose(); }

 private:
  World world_;
  std::vector<Input> due_;
};

}  // namespace tendril::test
