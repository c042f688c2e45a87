// What a tick and its frame cost in CPU time, in a level of 40 cells and in one of 4,000, as a JSON
// line. The large one repeats the small one, so that the player and the camera meet the same.

#include <fmt/core.h>
#include <tendril/raster/render.h>
#include <tendril/sim/world.h>

#include <string>
#include <vector>

#include "authoring/src/scenes/scene_source.h"
#include "bench/sim/measuring.h"
#include "raster/src/formats/image_codec.h"
#include "sim/src/view/view.h"

namespace tendril {
namespace {

// # is a block, ] half of one, and _ two platforms.
constexpr const char* kRoom[] = {"#]#]#]##", "#      #", "# _  _ #", "#      #", "########"};
constexpr PixelSize kRoomPx{8 * 80, 5 * 48};

Image diagram_of(int rooms_each_way) {
  Image diagram({kRoomPx.width * rooms_each_way, kRoomPx.height * rooms_each_way}, {0, 0, 0});
  for (int y = 0; y < diagram.height(); ++y) {
    for (int x = 0; x < diagram.width(); ++x) {
      const char cell = kRoom[y / 48 % 5][x / 80 % 8];
      const bool platform = cell == '_' && y % 48 > 40 && x % 40 < 30;
      if (cell == '#' || (cell == ']' && x % 80 >= 40) || platform) diagram.at(x, y) = {255, 0, 0};
    }
  }
  return diagram;
}

// The middle room is at the origin, and fills the picture.
Scene scene_of(int rooms_each_way) {
  const std::string png = raster::encode_png(diagram_of(rooms_each_way));
  const std::string yaml =
      fmt::format(R"(size: [1280, 480]
camera: {{follow: hero, zoom: 2, limits: [0, 0, 640, 240]}}
objects:
  - {{kind: level, diagram: d.png, at: [{}, {}], texture: rock, rough: 12, rim: true}}
  - {{kind: tentacle, from: [320, 48], length: 130, sway: 30}}
  - {{kind: body, at: [480, 80], radius: 12, bounce: 1}}
  - {{kind: player, id: hero, at: [120, 170]}})",
                  -(rooms_each_way / 2) * kRoomPx.width, -(rooms_each_way / 2) * kRoomPx.height);
  const auto read = [&](const std::filesystem::path& file, std::size_t /*limit*/) {
    return file == "d.png" ? png : yaml;
  };
  return sim::load_scene("bench.yaml", {.read = read});
}

void small_against_large() {
  World worlds[] = {World(scene_of(1)), World(scene_of(10))};
  std::vector<double> ticks[2];
  std::vector<double> totals[2];
  Renderer renderer({.threads = 1});
  Image picture({1280, 480});
  for (int tick = 0; tick < 1200; ++tick) {
    const Input input[] = {ActionInput{"right", tick % 240 < 120 ? 1.0 : 0.0},
                           ActionInput{"left", tick % 240 < 120 ? 0.0 : 1.0},
                           ActionInput{"jump", tick % 70 == 0 ? 1.0 : 0.0}};
    for (int i = 0; i < 2; ++i) {
      ticks[i].push_back(milliseconds([&] { worlds[i].step(input); }));
      totals[i].push_back(ticks[i].back() + milliseconds([&] {
                            renderer.render(sim::draw_frame(worlds[i].pose()), picture);
                          }));
    }
  }
  const double small = percentile(totals[0], 50);
  const double large = percentile(totals[1], 50);
  fmt::print(R"({{"name": "large-level", "ms_40_cells": {:.3f}, "ms_4000_cells": {:.3f}, )"
             R"("ratio": {:.2f}, "ratio_of_ticks_alone": {:.2f}}})"
             "\n",
             small, large, large / small, percentile(ticks[1], 50) / percentile(ticks[0], 50));
}

}  // namespace
}  // namespace tendril

int main() { tendril::small_against_large(); }
