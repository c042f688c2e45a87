#pragma once

#include <tendril/error.h>
#include <tendril/sim/scene.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "authoring/src/play/playback.h"
#include "sim/src/document/node.h"
#include "sim/src/view/view.h"

namespace tendril::sim {

// An assertion on what `inspect` shows.
struct Expectation {
  enum class Check { kEquals, kNear, kCount };

  Place place;
  std::int64_t tick = 0;
  std::string path;  // an id, then keys and indices: "hero.at", "vine.points.-1"
  Check check = Check::kEquals;
  Node wanted;  // for kEquals and kNear
  int count = 0;
  double within = 0;  // for kNear: a distance between numbers or points
};

struct SceneTest {
  Place place;
  std::string name;                     // safe as part of a file's name
  std::vector<TimedInput> input;        // in order of tick, with glides spelled out
  std::vector<std::int64_t> snapshots;  // rising ticks
  std::vector<Expectation> expectations;
  int tolerance_levels = 0;  // a pixel differs if a channel is off by more
  int tolerance_pixels = 0;  // this many may differ
  std::optional<PixelRect> crop;
  std::vector<PixelRect> masks;  // not compared; in the picture's pixels
  View view;                     // of the snapshots
  std::vector<std::string> warnings;
};

// Never empty: a scene without tests has "default", with one snapshot at tick 0.
// Throws InputError.
std::vector<SceneTest> tests_of(const Scene& scene);

// Throws InputError, listing the tests, if there is none of that name.
SceneTest find_test(const Scene& scene, const std::string& name);

}  // namespace tendril::sim
