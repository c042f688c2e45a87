// The arguments that are objects: gradients, patterns, meshes and the like. Errors are as in
// values.h.

#pragma once

#include <functional>

#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/formats/draw_list/image_table.h"

namespace tendril::raster {

// Told why something was ignored.
using Warn = std::function<void(const std::string& cause)>;

// Empty where the standard ignores the command.
std::optional<Paint> paint_of(const Json& value, const ImageTable& images, const Warn& warn);

// A CSS filter's standard deviation in pixels; likewise.
std::optional<double> blur_of(const Json& value, const Warn& warn);

// Of each corner, from the one to four that roundRect takes.
std::array<Point, 4> radii_of(const Json& value);

MeshCall mesh_of(const Json& value, const ImageTable& images, const Warn& warn);

Dots dots_of(const Json& value);
Lighting lighting_of(const Json& value);
Ripple ripple_of(double top, const Json& shifts);

}  // namespace tendril::raster
