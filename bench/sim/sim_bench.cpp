// What scenes cost in CPU time, as JSON lines: a river 100 screens long against one of a single
// screen, a tick of 200 swaying tentacles, and loading the scene that is named as an argument.

#include <fmt/core.h>
#include <tendril/raster/render.h>
#include <tendril/sim/world.h>

#include <string>
#include <vector>

#include "bench/sim/measuring.h"
#include "sim/src/view/view.h"

namespace tendril {
namespace {

// The camera rocks to and fro in the river's middle, so the chunks in view keep changing.
Scene river_scene(int screens) {
  std::string path = "M 0 360 Q 320 200 640 360";
  for (int x = 1280; x <= screens * 1280; x += 640) path += fmt::format(" T {} 360", x);
  const int middle = screens / 2 * 1280 + 640;
  return scene_of(fmt::format(
      "size: [1280, 720]\ncamera: {{at: {{sine: [[{}, 360], [{}, 360]]}}}}\n"
      "objects: [{{kind: river, path: {}, width: 90, texture: lava, banks: true, glow: true}}]",
      middle - 150, middle + 150, path));
}

void long_river() {
  World worlds[] = {World(river_scene(1)), World(river_scene(100))};
  std::vector<double> times[2];
  Renderer renderer({.threads = 1});
  Image picture({1280, 720});
  for (int i = 0; i < 480; ++i) {
    World& world = worlds[i % 2];
    times[i % 2].push_back(milliseconds([&] {
      world.step();
      renderer.render(sim::draw_frame(world.pose()), picture);
    }));
  }
  const double one = percentile(times[0], 50);
  const double hundred = percentile(times[1], 50);
  fmt::print(
      R"({{"name": "long-river", "ms_1_screen": {:.2f}, "ms_100_screens": {:.2f}, "ratio": {:.2f}}})"
      "\n",
      one, hundred, hundred / one);
}

// Two rows of tentacles that overlap their neighbours, with balls bouncing through them.
void many_tentacles() {
  std::string yaml =
      "size: [1920, 1080]\nobjects:\n"
      "- {kind: body, static: true, path: M -50 -50 H 1970 V 1130 H -50 Z M 0 0 V 1080 H 1920 V 0 "
      "Z}\n";
  for (int i = 0; i < 200; ++i) {
    yaml += fmt::format(
        "- {{kind: tentacle, from: [{}, {}], length: 240, links: 12, sway: 25, joint: {}}}\n",
        20 + i % 100 * 19, i < 100 ? 400 : 820, i % 2 == 0 ? "hinge" : "rope");
  }
  for (int i = 0; i < 20; ++i) {
    yaml +=
        fmt::format("- {{kind: body, at: [{}, 100], velocity: [{}, 0], radius: 30, bounce: 0.9}}\n",
                    60 + i * 94, i % 2 == 0 ? 300 : -300);
  }
  World world(scene_of(yaml));
  std::vector<double> times(600);
  for (double& time : times) time = milliseconds([&] { world.step(); });
  fmt::print(
      R"({{"name": "200-tentacles", "ms_median": {:.2f}, "ms_p99": {:.2f}, "ms_real_time": 16.67}})"
      "\n",
      percentile(times, 50), percentile(times, 99));
}

void loading(const char* file) {
  std::vector<double> times(9);
  for (double& time : times) time = milliseconds([&] { sim::load_scene(file, {.threads = 1}); });
  fmt::print(R"({{"name": "load", "ms_median": {:.2f}}})"
             "\n",
             percentile(times, 50));
}

}  // namespace
}  // namespace tendril

int main(int argc, char** argv) {
  tendril::long_river();
  tendril::many_tentacles();
  if (argc > 1) tendril::loading(argv[1]);
}
