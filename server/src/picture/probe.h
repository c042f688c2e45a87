#pragma once

#include <tendril/raster/render.h>

#include <optional>
#include <string>

namespace tendril::server {

struct ProbeResult {
  int x = 0;
  int y = 0;
  Color color;
  std::string object;  // the one that gave the pixel that colour; empty for the background
};

// Empty outside the picture.
std::optional<ProbeResult> probe(const DisplayList& list, Point at_px, Renderer& renderer);

}  // namespace tendril::server
