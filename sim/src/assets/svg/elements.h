// The geometry that SVG's attributes spell out. All of these throw InputError, without a place.

#pragma once

#include <tendril/raster/path.h>

#include <optional>

#include "sim/src/assets/svg/xml.h"

namespace tendril::sim {

// Trimmed, and empty if it is not there.
std::string_view attribute(const XmlElement& element, std::string_view name);

std::vector<double> number_list(std::string_view text);
// In px. `whole` is what 100% comes to.
double length_of(std::string_view text, double whole, double fallback = 0);
Transform parse_transform(std::string_view text);

// Of a path or a basic shape; empty for anything else. `viewport` is the size that percentages
// share.
Path outline_of(const XmlElement& element, Point viewport);

std::optional<Rect> view_box_of(const XmlElement& element);
// From the element's `box` into `size`, as its preserveAspectRatio says.
Transform fit_view_box(const XmlElement& element, const Rect& box, Point size);

}  // namespace tendril::sim
