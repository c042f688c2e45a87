#include "raster/src/prepare/atmosphere.h"

#include "raster/src/geometry/vector_math.h"

namespace tendril::raster {
namespace {

// A smaller dot is dimmed instead, or it would flicker as it crosses pixels.
constexpr double kLeastRadiusPx = 0.7;

float narrow(double value) { return static_cast<float>(std::clamp(value, -1e9, 1e9)); }

// Those of the window whose centres are inside.
PixelBox pixels_within(const Bounds& bounds, const PixelBox& window) {
  const auto nearest = [](double px, int low, int high) {
    return static_cast<int>(std::clamp<double>(px + 0.5, low, high));
  };
  return {nearest(bounds.low.x, window.left, window.right),
          nearest(bounds.low.y, window.top, window.bottom),
          nearest(bounds.high.x, window.left, window.right),
          nearest(bounds.high.y, window.top, window.bottom)};
}

template <typename T>
Range since(std::size_t first, const std::vector<T>& all) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(all.size() - first)};
}

Lamp lamp_of(const Light& light, Point at, double radius) {
  const double per_level = light.strength * light.color.a / 255 * kFullLight / 255;
  const auto [inner, outer] = cone_edges_of(light);
  return {narrow(at.x),
          narrow(at.y),
          narrow(1 / radius),
          narrow(light.color.r * per_level),
          narrow(light.color.g * per_level),
          narrow(light.color.b * per_level),
          light.cone_degrees < 360,
          narrow(light.direction.x),
          narrow(light.direction.y),
          narrow(outer),
          narrow(1 / (inner - outer))};
}

}  // namespace

Span PreparedLight::row(int y) const {
  // Its bounds are widened by more than the kernels' floats can be out.
  const double radius = 1.001 / lamp.per_radius + 1;
  const double dy = y + 0.5 - lamp.y;
  double right = std::sqrt(std::max(radius * radius - dy * dy, 0.0));
  double left = -right;
  if (const double cosine = lamp.outer_cosine - 1e-3; lamp.has_cone && cosine > 0) {
    const Point way{lamp.way_x, lamp.way_y};
    for (const double side : {-1, 1}) {
      const Point inwards =
          way * std::sqrt(1 - cosine * cosine) + perpendicular(way) * (side * cosine);
      if (std::abs(inwards.x) < 1e-9) continue;
      const double edge = -(dy * inwards.y + 1) / inwards.x;
      inwards.x > 0 ? left = std::max(left, edge) : right = std::min(right, edge);
    }
  }
  const auto within = [&](double x) {
    return static_cast<int>(std::clamp<double>(x + lamp.x, box.left, box.right));
  };
  return {within(left), within(right + 1), y};
}

void AtmosphereStore::clear() {
  splats.clear();
  splats_by_band.clear();
  lights.clear();
  shadows.clear();
}

Range AtmosphereStore::add(const Dots& dots, const Item& item, const PixelBox& window,
                           PixelBox& touched) {
  const std::size_t first = splats.size();
  first_band = window.top / kBandRows;
  band_count = (window.bottom - 1) / kBandRows - first_band + 1;
  const Transform& to_px = item.transform;
  const Transform turn{to_px.a, to_px.b, to_px.c, to_px.d, 0, 0};
  const double scale = largest_stretch(to_px);
  for (const Dot& dot : dots.dots) {
    const Point at = within_reach(to_px(dot.at));
    const Point tail = within_reach(turn(dot.tail));
    const double radius = std::min(dot.radius * scale, 1e9);
    const double half_covered = radius * (1 - dots.softness / 2);
    const double edge = std::max(radius * dots.softness, 1.0);
    const double reach = std::max(half_covered, kLeastRadiusPx) + edge / 2;
    Bounds bounds{at, at};
    bounds.add(at + tail);
    const PixelBox box = pixels_within(bounds.grown(reach), window);
    if (box.empty()) continue;

    const double tail_px = tail == Point{} ? 0 : length(tail);
    const double share = std::min(half_covered / kLeastRadiusPx, 1.0);
    // A streak grows fainter with its width, and a disc with its area.
    const double dimming = share * (tail_px > 2 ? 1 : share + (1 - share) * tail_px / 2);
    const std::size_t bit = splats.size() % 64;
    if (bit == 0) splats_by_band.resize(splats_by_band.size() + band_count);
    std::uint64_t* words = &splats_by_band[splats_by_band.size() - band_count];
    for (int band = box.top / kBandRows; band * kBandRows < box.bottom; ++band)
      words[band - first_band] |= 1ULL << bit;
    const auto [red, green, blue, alpha] = dot.color;
    splats.push_back({box, narrow(at.x), narrow(at.y), narrow(reach), narrow(1 / edge),
                      narrow(tail.x), narrow(tail.y),
                      tail_px > 1e-3 ? narrow(1 / (tail_px * tail_px)) : 0,
                      narrow(tail_px / (tail_px + reach)),
                      narrow(dimming * alpha * item.alpha * (65535.0 / 255 / 255)),
                      premultiplied({red, green, blue})});
    touched = around(touched, box);
  }
  return since(first, splats);
}

// The transform only scales and shifts.
Range AtmosphereStore::add(const LightingRecord& lighting, const Transform& to_px,
                           const PixelBox& window,
                           const std::function<Shape(const Polygons&)>& shape_of) {
  const auto side_of = [&](const ShadowCorner& corner) {
    const Point at = to_px(corner.at);
    return PenumbraSide{narrow(at.x), narrow(at.y), narrow(corner.away.x), narrow(corner.away.y),
                        narrow(corner.spread)};
  };
  const std::size_t first = lights.size();
  for (std::size_t i = 0; i < lighting.shadows.size(); ++i) {
    const Light& light = lighting.given->lights[i];
    const Point at = to_px(light.at);
    const double radius = light.radius * to_px.a;
    const PixelBox box = pixels_within(Bounds{at, at}.grown(radius), window);
    if (box.empty()) continue;
    const std::size_t first_shadow = shadows.size();
    for (const ShadowPiece& piece : lighting.shadows[i]) {
      outline.clear();
      for (const Point corner : piece.outline) outline.points.push_back(to_px(corner));
      outline.close();
      const Shape shape = shape_of(outline);
      if (!overlap(shape.box, box).empty())
        shadows.push_back(
            {shape, {side_of(piece.first), side_of(piece.last), narrow(piece.opacity)}});
    }
    lights.push_back({lamp_of(light, at, radius), box, since(first_shadow, shadows)});
  }
  return since(first, lights);
}

}  // namespace tendril::raster
