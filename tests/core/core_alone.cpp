// A game's use of the simulation: a scene and its image from memory, stepped and recorded.

#include <tendril/sim/world.h>

#include <cstdio>

#include "raster/src/record/list_data.h"
#include "sim/src/assets/assets.h"
#include "sim/src/kinds/registry.h"
#include "sim/src/load/build_scene.h"

namespace {

using namespace tendril;

sim::Assets assets() {
  sim::Assets all;
  all.images["skin.png"] = {
      {4, 4}, 1, [](sim::ImageUse) { return Image({4, 4}, Color{255, 0, 0}); }};
  all.lines[{"", U"Hi"}] = {{Path().rect({0, -1, 1, 1}), Path().rect({1, -1, 1, 1})}, 2};
  return all;
}

constexpr const char* kScene = R"({size: [200, 200], objects: [
  {kind: tentacle, from: [100, 0], to: ball, length: 80, texture: skin.png},
  {kind: body, id: ball, at: [180, 0], radius: 8, texture: rock, drag: 4},
  {kind: text, text: Hi, at: [10, 190]}]})";

}  // namespace

int main() try {
  const Scene scene = sim::build_scene(sim::parse_flow(kScene), sim::all_kinds(), assets());
  World world(scene);
  while (world.tick() < 600) world.step();
  Canvas canvas(scene.size());
  world.pose().draw(canvas);
  const DisplayList frame = canvas.finish();
  const Point ball = world.pose().points("ball").front();
  const std::size_t items = raster::ListData::of(frame).items.size();
  std::printf("the ball hangs at %g, %g among %zu items\n", ball.x, ball.y, items);
  return distance(ball, {100, 80}) < 2 && items >= 4 ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
