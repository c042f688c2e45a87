#pragma once

#include <tendril/raster/canvas.h>

#include "sim/src/assets/svg/document.h"

namespace tendril::sim::svg {

// What `draw` makes on a clear canvas. Its cost is counted against the document's limit.
Image picture_of(Document& document, PixelSize size, const std::function<void(Canvas&)>& draw);

// Runs a <filter>'s primitives. `to_pixels` takes their lengths to those of `source`.
Image filtered(Document& document, const XmlElement& filter, const Image& source,
               const Transform& to_pixels);

// Of `mix-blend-mode` or <feBlend>.
Composite blend_named(std::string_view name);

}  // namespace tendril::sim::svg
