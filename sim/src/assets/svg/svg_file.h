// What scenes take from SVG files. All of these throw InputError, without a place.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/src/assets/resolver.h"
#include "sim/src/geometry/figure.h"

namespace tendril::sim {

// For embedded images. Throws InputError.
using ImageDecoder = Image (*)(std::string_view bytes);

struct SvgFigure {
  Figure figure;
  std::string warning;  // empty unless something was left out
};

// The silhouette of all that shows on its page, centred, and `side_px` across. The paper is white,
// or the colour of a first shape that fills the page, and what has that colour is no part of it.
SvgFigure svg_figure(std::string_view bytes, double side_px, ImageDecoder decode);

// Its page, at that size or its own.
StoredImage svg_image(std::string_view bytes, std::optional<PixelSize> size, ImageDecoder decode);

// The outline of the element with that id or label, or of them all, in the page's pixels.
Path svg_outline(std::string_view bytes, std::string_view name);

}  // namespace tendril::sim
