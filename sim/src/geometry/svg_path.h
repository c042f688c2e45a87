#pragma once

#include <tendril/raster/path.h>

#include <string_view>

namespace tendril::sim {

// All of SVG's path data. Throws InputError, without a place, saying where in `data` it is wrong.
Path parse_svg_path(std::string_view data);

}  // namespace tendril::sim
