#pragma once

#include <tendril/raster/display_list.h>

#include <string>

namespace tendril::sim {

// The `area` of a frame as an SVG document, with its images inside. Throws InputError, naming the
// object, for what SVG cannot express: a bent or shaded mesh, and most composite operations.
std::string svg_picture(const DisplayList& frame, const PixelRect& area);

}  // namespace tendril::sim
