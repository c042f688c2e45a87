#pragma once

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

#include "authoring/src/scenes/scene_source.h"

namespace tendril {

// Of CPU time.
template <typename Work>
double milliseconds(const Work& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

inline double percentile(std::vector<double> times, std::size_t percent) {
  std::sort(times.begin(), times.end());
  return times[(times.size() - 1) * percent / 100];
}

inline Scene scene_of(const std::string& yaml) {
  return sim::load_scene("bench.yaml", {.read = [&](const auto&, std::size_t) { return yaml; }});
}

}  // namespace tendril
