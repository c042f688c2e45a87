// How SVG strokes a path, and where its markers go.

#pragma once

#include <tendril/raster/paint.h>

#include "sim/src/assets/svg/document.h"

namespace tendril::sim::svg {

Stroke stroke_of(const XmlElement& element, const Path& path, const Context& context);

// SVG caps a subpath that has no length, and the canvas does not.
Path with_dots_opened(const Path& path, double pen_px);

struct Vertex {
  Point at;
  Point way;  // a unit vector, between the ways in and out
};

std::vector<Vertex> vertices_of(const Path& path);

}  // namespace tendril::sim::svg
