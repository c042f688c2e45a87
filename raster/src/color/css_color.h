#pragma once

#include <tendril/raster/color.h>

#include <string>

namespace tendril::raster {

enum class HexAlpha { kUnlessOpaque, kAlways, kNever };

// "#rrggbb" or "#rrggbbaa".
std::string hex_of(Color color, HexAlpha alpha = HexAlpha::kUnlessOpaque);

}  // namespace tendril::raster
