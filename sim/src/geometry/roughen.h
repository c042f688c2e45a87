#pragma once

#include <tendril/raster/path.h>

#include <cstdint>

namespace tendril::sim {

// About how many points `roughened` gives.
double rough_point_count(const Path& path, double amount_px);

// The outline of `path`, chipped like rock by up to about `amount_px`. The same path, amount and
// seed are chipped alike, so a copy can be offset to make a rim of light.
Path roughened(const Path& path, double amount_px, std::uint64_t seed);

}  // namespace tendril::sim
