// What an SVG document paints, in order, with its structure and its inheritance worked out.

#pragma once

#include <tendril/raster/paint.h>
#include <tendril/raster/path.h>

#include <memory>
#include <optional>
#include <vector>

#include "sim/src/assets/svg/xml.h"

namespace tendril::sim {

struct Mark;
using Marks = std::vector<Mark>;

// A fill or a stroke.
struct Mark {
  Path path;
  Transform transform;
  std::optional<Color> color;  // none for a gradient or a pattern
  FillRule rule = FillRule::kNonZero;
  std::optional<Stroke> stroke;
  // Its clips and masks. It shows where each of them has marks that are not black.
  std::vector<std::shared_ptr<const Marks>> stencils;
};

struct Artwork {
  Marks marks;
  std::optional<Rect> page;
  int text_line = 0;  // of the first text, which makes no marks; 0 if there is none
};

// Styles must have been applied. Throws InputError, without a place, naming the line.
Artwork artwork_of(const XmlElement& root);

}  // namespace tendril::sim
