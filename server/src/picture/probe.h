#pragma once

#include <tendril/raster/render.h>

#include <optional>
#include <string>
#include <vector>

namespace tendril::server {

struct Contribution {
  std::string object;
  double share = 0;  // of the pixel; those of all objects add up to 1
};

struct ProbeResult {
  int x = 0;
  int y = 0;
  Color color;
  std::vector<Contribution> contributions;  // the largest first; none where nothing is drawn
};

// Empty outside the picture.
std::optional<ProbeResult> probe(const DisplayList& list, Point at_px, Renderer& renderer);

}  // namespace tendril::server
