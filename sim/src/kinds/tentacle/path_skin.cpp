#include <algorithm>
#include <array>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/kinds/tentacle/skin.h"
#include "sim/src/parts/tinted_texture.h"

namespace tendril::sim {
namespace {

// Of a segment, by which it starts inside the one before, to hide the joint.
constexpr double kOverlap = 0.05;
// A quadratic follows the outline this much better than its chord does.
constexpr double kCurveAdvantage = 12;

Point side_of(const Rib& rib, double side) {
  return rib.centre + rib.normal * (side * rib.half_width);
}

// Goes on from the first station to the last, on the left (-1) or the right (1).
void add_side(Path& path, const Spine& spine, const std::vector<double>& stations, double side) {
  Point from = side_of(spine.rib(stations.front()), side);
  for (std::size_t i = 1; i < stations.size(); ++i) {
    const Point middle = side_of(spine.rib((stations[i - 1] + stations[i]) / 2), side);
    const Point to = side_of(spine.rib(stations[i]), side);
    path.quadratic_to(middle * 2 - mix(from, to, 0.5), to);
    from = to;
  }
}

// Crosses the body to `side`, straight or round the end.
void add_end(Path& path, const Rib& rib, double side, bool round) {
  if (!round || rib.half_width <= 0) {
    path.line_to(side_of(rib, side));
    return;
  }
  const double arrival = portable::atan2(side * rib.normal.y, side * rib.normal.x);
  path.arc({rib.centre, rib.half_width, rib.half_width}, arrival - portable::kPi, arrival);
}

// Down one side and back up the other.
Path outline(const Spine& spine, const Skin& skin, double from, double to) {
  std::vector<double> stations = spine.stations(from, to, kCurveAdvantage * skin.tolerance_px);
  Path path;
  path.move_to(side_of(spine.rib(from), -1));
  add_side(path, spine, stations, -1);
  add_end(path, spine.rib(to), 1, skin.round_ends && to == 1);
  std::reverse(stations.begin(), stations.end());
  add_side(path, spine, stations, 1);
  add_end(path, spine.rib(from), -1, skin.round_ends && from == 0);
  return path.close();
}

void draw_gradient(Canvas& canvas, const Spine& spine, const Skin& skin) {
  for (int link = 0; link < spine.links(); ++link) {
    const double from = std::max(0.0, (link - kOverlap) / spine.links());
    const double to = (link + 1.0) / spine.links();
    LinearGradient gradient{
        spine.rib(from).centre, spine.rib(to).centre, {{0, skin.paint.at(spine.share_at(from))}}};
    for (const ColorStop& stop : skin.paint.stops()) {
      const double s = spine.s_at(stop.offset);
      if (s <= from || s >= to) continue;
      gradient.stops.push_back({(s - from) / (to - from), stop.color});
    }
    gradient.stops.push_back({1, skin.paint.at(spine.share_at(to))});
    canvas.fill(outline(spine, skin, from, to), gradient);
  }
}

// The image from `u_from` to `u_to` of a period, laid along the body from one `s` to another.
void draw_half(Canvas& canvas, const Spine& spine, const Skin& skin, std::array<double, 2> s,
               double u_from, double u_to) {
  const Texture& texture = *skin.texture;
  const Rib from = spine.rib(s[0]);
  const Rib to = spine.rib(s[1]);
  const double length_px = distance(from.centre, to.centre);
  const double width_px = from.half_width + to.half_width;
  const Rect area{-length_px / 2, -width_px / 2, length_px, width_px};
  canvas.save();
  canvas.transform(
      placed(mix(from.centre, to.centre, 0.5), unit_or(to.centre - from.centre, {1, 0})));
  if (skin.is_mirrored) canvas.scale(1, -1);
  if (skin.tints.colors.empty()) {
    canvas.draw_image(
        texture,
        {u_from * texture.width(), 0, (u_to - u_from) * texture.width(), 1.0 * texture.height()},
        area);
  } else {
    // A little longer than it need be, so that no crack shows between the halves.
    const double more = (u_to - u_from) * 0.5 / std::max(length_px, 0.5);
    Mesh quad =
        tinted_quad({{area.x - 0.5, area.y}, {-area.x + 0.5, -area.y}},
                    {{u_from - more, 0}, {u_to + more, 1}}, skin.tints.at(spine.share_at(s[0])));
    quad.colors[1] = quad.colors[2] = skin.tints.at(spine.share_at(s[1]));
    canvas.draw_mesh(std::move(quad), MeshTexture{texture, Wrap::kRepeat, Wrap::kClamp});
  }
  canvas.restore();
}

void draw_texture(Canvas& canvas, const Spine& spine, const Skin& skin) {
  const Stripes& stripes = spine.stripes();
  const double periods = stripes.whole_px() / skin.period_px;
  const double first = stripes.fraction_at(spine.share_at(0)) * periods;
  const double last = stripes.fraction_at(spine.share_at(1)) * periods;
  for (int segment = static_cast<int>(first); segment < last - 1e-6; ++segment) {
    const double start = std::max(0.0, first - segment);
    const double end = std::min(1.0, last - segment);
    const auto at = [&](double u) { return spine.s_at(stripes.share_at((segment + u) / periods)); };
    if (at(end) <= at(start)) continue;
    canvas.save();
    canvas.clip(outline(spine, skin, at(start), at(end)));
    for (const double half : {0.0, 0.5}) {
      const double u_from = std::max(half, start);
      const double u_to = std::min(half + 0.5, end);
      if (u_to > u_from) draw_half(canvas, spine, skin, {at(u_from), at(u_to)}, u_from, u_to);
    }
    canvas.restore();
  }
}

}  // namespace

void draw_with_paths(Canvas& canvas, const Spine& spine, const Skin& skin) {
  if (skin.paint.colors.size() == 1)
    canvas.fill(outline(spine, skin, 0, 1), skin.paint.colors.front());
  if (skin.paint.colors.size() > 1) draw_gradient(canvas, spine, skin);
  if (skin.texture) draw_texture(canvas, spine, skin);
}

}  // namespace tendril::sim
