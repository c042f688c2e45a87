// Draws an SVG document with Tendril's own rasterizer, so its pixels are the same everywhere.

#pragma once

#include <tendril/raster/image.h>

#include "sim/src/assets/svg/document.h"

namespace tendril::sim::svg {

// Which of the fills, strokes and images on the page to draw, in their order.
enum class Marks { kAll, kFirst, kAllButFirst };

// `area` of the page fills the picture. Throws InputError, without a place, past a limit.
Image paint(Document& document, const Rect& area, PixelSize size, Marks marks = Marks::kAll);

}  // namespace tendril::sim::svg
