#pragma once

#include <tendril/raster/paint.h>

#include "sim/src/assets/svg/document.h"

namespace tendril::sim::svg {

struct PlacedPaint {
  Paint paint;
  Transform to_user;  // from the coordinates that it must be drawn in
};

// A gradient or a pattern, with the attributes and the children that it takes through `href`.
struct PaintServer {
  PaintServer(const Document& document, const XmlElement& element);

  XmlElement own;  // without children
  const XmlElement* parent_of_content;
};

// For a shape with this `box`, whose paint may reach over `area`. Empty if it paints nothing.
std::optional<PlacedPaint> gradient_of(Document& document, const PaintServer& server,
                                       const Rect& box, const Bounds& area, Point viewport);

}  // namespace tendril::sim::svg
