#pragma once

#include <tendril/raster/color.h>

namespace tendril::raster {

// `name` is in lower case.
std::optional<Color> named_color(std::string_view name);

}  // namespace tendril::raster
