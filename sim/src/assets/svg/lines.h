// How SVG strokes a path, and where its markers go.

#pragma once

#include <tendril/raster/paint.h>

#include "sim/src/assets/svg/document.h"

namespace tendril::sim::svg {

inline FillRule rule_named(std::string_view name) {
  return name == "evenodd" ? FillRule::kEvenOdd : FillRule::kNonZero;
}

Stroke stroke_of(const XmlElement& element, const Path& path, const Context& context);

// SVG caps a subpath that has no length, and the canvas does not.
Path with_dots_opened(const Path& path, double pen_px);

struct Vertex {
  Point at;
  Point way;  // a unit vector, between the ways in and out
};

// For each verb of its outline, whether a command of the element's ends there, as an arc's does
// only at its last. Empty if all do.
std::vector<bool> written_verbs(const XmlElement& element);
std::vector<Vertex> vertices_of(const Path& path, const std::vector<bool>& is_written);

}  // namespace tendril::sim::svg
