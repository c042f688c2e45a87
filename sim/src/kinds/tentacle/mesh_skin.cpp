#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/kinds/tentacle/skin.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

// Narrowing ribs beyond `end`, which make a half disc. `way` is 1 at the tip and -1 at the root.
std::vector<Rib> cap_ribs(const Rib& end, double way, double tolerance_px) {
  const double wanted = 0.56 * std::sqrt(end.half_width / tolerance_px);
  const int steps = static_cast<int>(std::clamp(std::ceil(wanted), 2.0, 32.0));
  std::vector<Rib> ribs;
  for (int i = 1; i <= steps; ++i) {
    const Point round = direction(90.0 * i / steps) * end.half_width;
    ribs.push_back({end.centre - perpendicular(end.normal) * (way * round.y), end.normal, round.x,
                    end.along_px + way * round.y, end.color});
  }
  return ribs;
}

}  // namespace

std::vector<Rib> ribs_of(const Spine& spine, const Skin& skin, const Gradient& colors) {
  // Stripes bend on a quad that narrows, by less the shorter it is.
  const std::size_t stripe_steps = !skin.texture || !skin.tapers ? 1
                                   : skin.tapers_texture         ? 96
                                                                 : std::min(2 * spine.links(), 64);
  std::vector<double> stops{0, 1};
  for (const ColorStop& stop : colors.stops()) {
    if (stop.offset > 0 && stop.offset < 1) stops.push_back(spine.s_at(stop.offset));
  }
  for (std::size_t i = 1; i < stripe_steps; ++i)
    stops.push_back(spine.s_at(static_cast<double>(i) / static_cast<double>(stripe_steps)));
  sort_all(stops);
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
  std::vector<Rib> ribs{spine.rib(0)};
  ribs.back().color = colors.at(spine.share_at(0));
  for (std::size_t stop = 1; stop < stops.size(); ++stop) {
    const std::vector<double> stations =
        spine.stations(stops[stop - 1], stops[stop], skin.tolerance_px);
    for (std::size_t i = 1; i < stations.size(); ++i) {
      ribs.push_back(spine.rib(stations[i]));
      ribs.back().color = colors.at(spine.share_at(stations[i]));
    }
  }
  if (skin.round_ends) {
    const std::vector<Rib> root = cap_ribs(ribs.front(), -1, skin.tolerance_px);
    const std::vector<Rib> tip = cap_ribs(ribs.back(), 1, skin.tolerance_px);
    ribs.insert(ribs.begin(), root.rbegin(), root.rend());
    ribs.insert(ribs.end(), tip.begin(), tip.end());
  }
  return ribs;
}

void draw_as_mesh(Canvas& canvas, const Spine& spine, const Skin& skin) {
  if (!skin.paint.colors.empty()) {
    Mesh mesh;
    append_ribbon(mesh, ribs_of(spine, skin, skin.paint), {});
    canvas.draw_mesh(std::move(mesh));
  }
  if (!skin.texture) return;
  Mesh mesh;
  const double side = skin.is_mirrored ? -1 : 1;
  append_ribbon(mesh,
                ribs_of(spine, skin, skin.tints.colors.empty() ? Gradient{{kWhite}} : skin.tints),
                {even_lanes(skin.tapers ? 4 : 2), skin.period_px, -side, side});
  if (skin.tints.colors.empty()) mesh.colors.clear();
  canvas.draw_mesh(std::move(mesh), MeshTexture{*skin.texture, Wrap::kRepeat, Wrap::kClamp});
}

}  // namespace tendril::sim
