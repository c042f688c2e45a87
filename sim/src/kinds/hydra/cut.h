// Cutting one figure with a straight stroke.

#pragma once

#include <cstddef>
#include <vector>

#include "sim/src/geometry/figure.h"
#include "sim/src/kinds/hydra/segment.h"

namespace tendril::sim::hydra {

// Too thin to show between two pieces that are drawn as one path.
inline constexpr double kBladeWidthPx = 16 * kFigureGridPx;
// Flesh that is thinner than this cannot be seen.
inline constexpr double kHairPx = 1.0 / 16;

// Where two pieces share a cut. It runs the way of the first one's outline.
struct Seam {
  std::size_t first = 0;
  std::size_t second = 0;
  Segment line;
};

struct Parts {
  std::vector<Figure> figures;  // the largest first
  std::vector<Seam> seams;
};

// Too small or too thin to see and to point at.
bool is_sliver(const Figure& figure);

// Cuts wherever the stroke goes in at one edge and out at another, unless that would part nothing
// or leave a sliver. Empty if it cuts nowhere.
Parts cut_figure(const Figure& figure, const Segment& stroke);

// How much of the seams' length has only a hair of flesh on one side.
double hair_length_px(const Parts& parts);

// The stretches of `line` that the figure's outline follows.
std::vector<Segment> contacts(const Figure& figure, const Segment& line);

}  // namespace tendril::sim::hydra
