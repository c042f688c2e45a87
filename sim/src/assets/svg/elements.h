// What SVG's attributes spell out. As in a browser, a value with a mistake counts as missing, and a
// list ends at its first.

#pragma once

#include <tendril/raster/path.h>

#include <optional>

#include "sim/src/assets/svg/xml.h"

namespace tendril::sim::svg {

// Trimmed, and empty if it is not there.
std::string_view attribute(const XmlElement& element, std::string_view name);

// `whole` is what 100% comes to.
std::vector<double> number_list(std::string_view text, double whole = 1);
// In px.
double length_of(std::string_view text, double whole, double fallback = 0);
// `whole` is the size that percentages share.
std::optional<Transform> parse_transform(std::string_view text, Point whole = {});
// Of `transform-origin`.
Point parse_origin(std::string_view text, const Rect& box);

// Of a path or a basic shape; empty for anything else. A path's mistake is left in `mistake`.
Path outline_of(const XmlElement& element, Point viewport, std::string& mistake);

// Its `x`, `y`, `width` and `height`, as shares of `box` or else in a viewport.
Rect region_of(const XmlElement& element, const Rect& usual_shares, bool in_shares, const Rect& box,
               Point viewport);
inline Transform from_shares_of(const Rect& box) {
  return {box.width, 0, 0, box.height, box.x, box.y};
}

std::optional<Rect> view_box_of(const XmlElement& element);
// From the element's `box` into `size`, as its preserveAspectRatio says.
Transform fit_view_box(const XmlElement& element, const Rect& box, Point size);

}  // namespace tendril::sim::svg
