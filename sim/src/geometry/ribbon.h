// A centre line with a width, cut into quads: a tentacle, a river, a bank, a glow or a trail. Edges
// are offset from sampled points, not from control points, which would narrow a bend.

#pragma once

#include <tendril/raster/mesh.h>

#include <limits>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "sim/src/geometry/polyline.h"

namespace tendril::sim {

// One line across a ribbon.
struct Rib {
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  Point centre;
  Point normal;  // to the right of the way forward
  double half_width = 0;
  double along_px = 0;  // from the start
  Color color{255, 255, 255};
  double room_left_px = kNoLimit;  // how far it may reach before it would fold over its neighbours
  double room_right_px = kNoLimit;
};

// One line along a ribbon.
struct Lane {
  double across = 0;  // in half widths, negative on the left
  double opacity = 1;
};

// `columns` quads from one edge to the other. More keep stripes straight where the width changes.
std::vector<Lane> even_lanes(int columns, double spread = 1);

struct RibbonStyle {
  std::vector<Lane> lanes = even_lanes(1);
  double period_px = 0;  // of one repeat of the texture; 0 for no texture
  // v is 0 and 1 at these places across.
  double v0_across = -1;
  double v1_across = 1;
  // Leaves out what is folded back inside a tight bend, which is slow to draw. The arms still
  // overlap.
  bool drops_folds = false;
};

// For light that fades from the centre line, `spread` half widths to each side.
RibbonStyle glow_style(double spread, double period_px);

// The period at which `texture` keeps its proportions on a ribbon of these widths.
double natural_period_px(const Texture& texture, std::span<const double> widths_px);
// The nearest period of which the ribs of a closed line hold a whole number.
double looped_period_px(std::span<const Rib> ribs, double wanted_px);

// The width at each point of `line`, given `widths_px` that are evenly spaced along it.
std::vector<double> widths_along(const Polyline& line, std::span<const double> widths_px);

// Ribs along `line`, with a fan of them at each corner.
std::vector<Rib> ribs_along(const Polyline& line, std::span<const double> widths_px);

// Stops ribs that are `spread` half widths long where the inside of a tight bend would fold.
// Returns whether there is such a bend.
bool unfold(std::vector<Rib>& ribs, double spread);

// Sweeps a rib round the end, which keeps a texture's v as the distance from the centre line.
void round_off_start(std::vector<Rib>& ribs);
void round_off_end(std::vector<Rib>& ribs);

// Adds to `mesh`, which must so far be of the same style.
void append_ribbon(Mesh& mesh, std::span<const Rib> ribs, const RibbonStyle& style);

// A ribbon that never moves and may be many screens long.
class LongRibbon {
 public:
  LongRibbon(std::vector<Rib> ribs, RibbonStyle style);

  // One seamless mesh of the chunks that touch `view`, or null. It is the same mesh for as long as
  // they are the same chunks.
  std::shared_ptr<const Mesh> within(const Bounds& view) const;
  void add_edges_to(Bounds& bounds) const {
    for (const Rib& rib : ribs_) {
      for (const double side : {-1, 1})
        bounds.add(rib.centre + rib.normal * (side * rib.half_width));
    }
  }

 private:
  struct Cache {
    std::mutex lock;
    std::vector<std::size_t> chunks;
    std::shared_ptr<const Mesh> mesh;
  };

  std::vector<Rib> ribs_;
  RibbonStyle style_;
  std::vector<Bounds> chunks_;
  std::unique_ptr<Cache> cache_ = std::make_unique<Cache>();
};

}  // namespace tendril::sim
