#pragma once

#include <tendril/raster/canvas.h>

#include "sim/src/assets/svg/document.h"

namespace tendril::sim::svg {

// What `draw` makes on a clear canvas. Its cost is counted against the document's limit.
Image picture_of(Document& document, PixelSize size, const std::function<void(Canvas&)>& draw);

// Runs primitives, which inherit from `owner`. `to_pixels` takes their lengths to those of
// `source`.
Image filtered(Document& document, const XmlElement& owner, std::span<const XmlElement> steps,
               const Image& source, const Transform& to_pixels);

// The primitives that stand for the functions in its `filter`, such as blur(2px).
std::vector<XmlElement> filter_functions(const XmlElement& element);

// Of `mix-blend-mode` or <feBlend>.
Composite blend_named(std::string_view name);

}  // namespace tendril::sim::svg
