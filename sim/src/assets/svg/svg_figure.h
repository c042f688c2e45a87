#pragma once

#include <string>
#include <string_view>

#include "sim/src/geometry/figure.h"

namespace tendril::sim {

struct SvgFigure {
  Figure figure;
  std::string warning;  // empty unless something was left out
};

// The silhouette of an SVG file: all that it fills and strokes on its page, scaled so that it is
// about `side_px` across. The paper is white, or the colour of a first shape that fills the page,
// and painting in that colour rubs out. Throws InputError, without a place.
SvgFigure svg_figure(std::string_view bytes, double side_px);

}  // namespace tendril::sim
