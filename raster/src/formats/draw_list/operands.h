// The arguments that are objects: gradients, patterns and meshes. Errors are as in values.h.

#pragma once

#include <functional>

#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/formats/draw_list/image_table.h"

namespace tendril::raster {

// Told why something was ignored.
using Warn = std::function<void(const std::string& cause)>;

// Empty where the standard ignores the command.
std::optional<Paint> paint_of(const Json& value, const ImageTable& images, const Warn& warn);

MeshCall mesh_of(const Json& value, const ImageTable& images, const Warn& warn);

}  // namespace tendril::raster
