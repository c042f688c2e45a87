// Soft shadows. Seen from a pixel, each run of a caster's far edges hides a share of the light's
// width: what lies past the run's first corner, less what lies past its last. The shares of all
// runs are added, so those of two walls that abut come to the whole light, and nothing leaks.

#pragma once

#include <tendril/raster/atmosphere.h>

#include <vector>

namespace tendril::raster {

// The lights reach at most this many times their colour, with the ambient.
inline constexpr double kMostLight = 2;
// A penumbra is this much wider each way, which anti-aliases a hard shadow.
inline constexpr double kPenumbraRimPx = 0.5;

// A pixel at `along` and `across` from it has the light hidden by smoothstep(-1, 1, t), where
// t = across / (spread * along + kPenumbraRimPx). One that is nearer the light has it all hidden.
struct ShadowCorner {
  Point at;
  Point away;  // a unit vector from the light; `across` is clockwise from it
  double spread = 0;
};

struct ShadowPiece {
  std::vector<Point> outline;  // around all that it darkens
  ShadowCorner first;
  ShadowCorner last;  // clockwise from the first, as the light sees them
  double light_size = 0;
  double opacity = 1;
};

std::vector<ShadowPiece> shadows_of(const Light& light);

// The cosines of the angles from its direction at which a cone begins to fade, and ends.
struct ConeEdges {
  double inner = 0;
  double outer = 0;
};
ConeEdges cone_edges_of(const Light& light);

}  // namespace tendril::raster
