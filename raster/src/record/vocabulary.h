// Canvas 2D's keywords, in the order of their enumerators.

#pragma once

#include <string_view>

namespace tendril::raster {

inline constexpr std::string_view kCompositeNames[] = {"source-over",
                                                       "source-in",
                                                       "source-out",
                                                       "source-atop",
                                                       "destination-over",
                                                       "destination-in",
                                                       "destination-out",
                                                       "destination-atop",
                                                       "copy",
                                                       "xor",
                                                       "lighter",
                                                       "multiply",
                                                       "screen",
                                                       "lighten",
                                                       "overlay",
                                                       "darken",
                                                       "color-dodge",
                                                       "color-burn",
                                                       "hard-light",
                                                       "soft-light",
                                                       "difference",
                                                       "exclusion",
                                                       "hue",
                                                       "saturation",
                                                       "color",
                                                       "luminosity"};
inline constexpr std::string_view kFillRuleNames[] = {"nonzero", "evenodd"};
inline constexpr std::string_view kLineCapNames[] = {"butt", "round", "square"};
inline constexpr std::string_view kLineJoinNames[] = {"miter", "round", "bevel"};
inline constexpr std::string_view kRepeatNames[] = {"repeat", "repeat-x", "repeat-y", "no-repeat"};
inline constexpr std::string_view kWrapNames[] = {"clamp", "repeat", "mirror"};

}  // namespace tendril::raster
