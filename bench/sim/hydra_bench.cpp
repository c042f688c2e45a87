// What a tick of a hydra costs in CPU time over 200 generations in a row, as a JSON line. It fails
// if a piece or the graph is ever unsound. An argument sets the seed.

#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <cmath>

#include "bench/sim/measuring.h"
#include "sim/src/geometry/islands.h"
#include "sim/src/kinds/hydra/game.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/view/view.h"

namespace tendril {
namespace {

using sim::hydra::Anatomy;

constexpr int kGenerations = 200;
constexpr int kMostTicks = 600 * kGenerations;

bool is_connected(const Anatomy& anatomy) {
  std::vector<std::size_t> found{0};
  for (std::size_t i = 0; i < found.size(); ++i) {
    for (const std::size_t next : anatomy.neighbours(found[i])) {
      if (std::ranges::count(found, next) == 0) found.push_back(next);
    }
  }
  return found.size() == anatomy.pieces().size();
}

// Looks closely only at what has changed since `before`.
const char* fault_in(const Anatomy& anatomy, const Anatomy& before) {
  for (std::size_t i = 0; i < anatomy.pieces().size(); ++i) {
    const auto& [flesh, motion] = anatomy.pieces()[i];
    if (flesh->figure.empty() && motion) continue;
    if (i < before.pieces().size() && flesh == before.pieces()[i].flesh) continue;
    if (!motion && sim::hydra::is_sliver(flesh->figure)) return "a sliver";
    if (!motion && sim::islands_of(flesh->figure).size() != 1) return "a piece in parts";
    if (std::abs(sim::area_of(sim::filled(flesh->figure)) - flesh->area_px2) > 0.01)
      return "a tangled outline";
    const std::vector<sim::hydra::Seam> seams = anatomy.seams_of(i);
    for (const sim::Figure& island : sim::islands_of(flesh->figure)) {
      const auto holds = [&](const sim::hydra::Seam& seam) {
        return !contacts(island, seam.line).empty();
      };
      if (!seams.empty() && std::ranges::none_of(seams, holds)) return "an island";
    }
  }
  if (anatomy.seams().size() != before.seams().size() && !is_connected(anatomy))
    return "a graph in parts";
  return nullptr;
}

int run(const char* seed) {
  World world(
      scene_of(fmt::format("size: [1280, 720]\nseed: {}\nobjects: [{{kind: hydra, shape: hydra, "
                           "auto: {{generations: {}, pause: 0}}}}]",
                           seed, kGenerations)));
  Renderer renderer({.threads = 1});
  Image picture({1280, 720});
  std::vector<double> steps;
  std::vector<double> ticks;
  sim::hydra::HydraState last;
  while (last.generation < kGenerations || !last.anatomy.is_still()) {
    steps.push_back(milliseconds([&] { world.step(); }));
    ticks.push_back(steps.back() +
                    milliseconds([&] { renderer.render(sim::draw_frame(world.pose()), picture); }));
    const auto now =
        *sim::ObjectAtTick(sim::PoseData::of(world.pose()), 0).state<sim::hydra::HydraState>();
    if (const char* fault =
            world.tick() > kMostTicks ? "no progress" : fault_in(now.anatomy, last.anatomy)) {
      fmt::print(stderr, "{} at tick {}, in generation {}\n", fault, world.tick(), now.generation);
      return 1;
    }
    last = now;
  }
  fmt::print(
      R"({{"name": "hydra-{}-generations", "ticks": {}, "pieces": {}, "step_ms_p99": {:.2f}, )"
      R"("step_ms_max": {:.2f}, "with_drawing_ms_median": {:.2f}, "with_drawing_ms_p99": {:.2f}}})"
      "\n",
      kGenerations, ticks.size(), last.anatomy.pieces().size(), percentile(steps, 99),
      percentile(steps, 100), percentile(ticks, 50), percentile(ticks, 99));
  return 0;
}

}  // namespace
}  // namespace tendril

int main(int argc, char** argv) { return tendril::run(argc > 1 ? argv[1] : "1"); }
