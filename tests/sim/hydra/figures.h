#pragma once

#include <string_view>

#include "sim/src/geometry/islands.h"
#include "sim/src/geometry/svg_path.h"
#include "sim/src/kinds/hydra/anatomy.h"

namespace tendril::test {

// 8,000 px² less 3,200 between its arms, which are 20 wide and point up.
inline constexpr const char* kU = "M 0 0 H 20 V 80 H 60 V 0 H 80 V 100 H 0 Z";
inline constexpr const char* kT = "M 0 0 H 100 V 20 H 60 V 100 H 40 V 20 H 0 Z";
inline constexpr const char* kFrame = "M 0 0 H 100 V 100 H 0 Z M 30 30 V 70 H 70 V 30 Z";

inline sim::Figure figure_of(std::string_view path_data) {
  return sim::filled(sim::flatten_path(sim::parse_svg_path(path_data), 0.1));
}

inline sim::hydra::Anatomy anatomy_of(const sim::Figure& figure) {
  sim::hydra::Anatomy anatomy;
  for (const sim::Figure& island : sim::islands_of(figure)) anatomy.add(island);
  return anatomy;
}

}  // namespace tendril::test
