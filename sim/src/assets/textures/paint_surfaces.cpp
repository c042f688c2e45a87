// Features are sized in proportion to the image's height, so a larger image is a sharper one and
// a wider image a longer one.

#include <cmath>

#include "sim/src/assets/textures/noise.h"
#include "sim/src/assets/textures/painters.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

double aspect_of(const Recipe& recipe) { return 1.0 * recipe.size.width / recipe.size.height; }

// Noise with `rows` features down the image, each `stretch` times as long as it is tall.
ValueNoise smooth(Recipe& recipe, double rows, double stretch, int octaves = 1) {
  rows *= recipe.detail;
  return {recipe.random, rows * aspect_of(recipe) / stretch, rows, octaves};
}

CellNoise cells(Recipe& recipe, double rows, double stretch, double jitter) {
  rows *= recipe.detail;
  return {recipe.random, rows * aspect_of(recipe) / stretch, rows, jitter};
}

// Pushes points about by up to `amount` of the image's height, which bends straight borders.
class Warp {
 public:
  Warp(Recipe& recipe, double rows, double stretch, double amount)
      : x_(smooth(recipe, rows, stretch, 2)),
        y_(smooth(recipe, rows, stretch, 2)),
        reach_{std::min(1.0, amount * stretch / recipe.detail / aspect_of(recipe)),
               std::min(1.0, amount / recipe.detail)} {}

  Point operator()(Point p) const {
    return p + Point{(x_.at(p) - 0.5) * reach_.x, (y_.at(p) - 0.5) * reach_.y};
  }

 private:
  ValueNoise x_;
  ValueNoise y_;
  Point reach_;
};

// How far inside a cell a point is, with the cell's corners worn round.
double depth_in_stone(const CellNoise::Sample& cell) {
  const double wear = std::max(0.0, 0.42 - (cell.to_corner - cell.to_border));
  return cell.to_border - wear * wear * 0.6;
}

// A dome, with the light coming from `light`.
double stone_light(const CellNoise::Sample& cell, Point light, double grain) {
  const double depth = depth_in_stone(cell);
  const double slope = 1 - smoothstep(0.05, 0.6, depth);
  const double facing = dot(unit_or(cell.from_centre, {}), light);
  return smoothstep(0.0, 0.12, depth) *
         (0.36 + 0.26 * cell.shade + slope * (0.42 * facing - 0.08) + 0.22 * (grain - 0.5));
}

}  // namespace

RowPainter paint_lava(Recipe& recipe) {
  const Warp warp(recipe, 4, 1.5, 0.2);
  const CellNoise plates = cells(recipe, 5, 1.67, 0.95);
  const ValueNoise heat = smooth(recipe, 2, 1.7);
  const ValueNoise grain = smooth(recipe, 16, 1.6, 2);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const Point warped = warp(p);
    const CellNoise::Sample plate = plates.at(warped);
    const double hot = smoothstep(0.05, 0.95, heat.at(warped));
    const double rough = grain.at(warped) - 0.5;
    const double inside = std::max(0.0, depth_in_stone(plate) + 0.1 * rough) / (0.1 + 0.3 * hot);
    const double crack = 1 / (1 + inside * inside);
    const double crust = 0.04 + 0.3 * hot * hot + 0.1 * plate.shade + 0.16 * rough;
    return ramp(colors, crust + (0.62 + 0.36 * hot - crust) * crack);
  });
}

RowPainter paint_water(Recipe& recipe) {
  const Warp warp(recipe, 4, 2, 0.24);
  const CellNoise ripples = cells(recipe, 6, 3, 1);
  const ValueNoise swell = smooth(recipe, 3, 2.5, 2);
  const ValueNoise streaks = smooth(recipe, 20, 7, 2);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const Point warped = warp(p);
    const double high = swell.at(p);
    const double inside = std::max(0.0, depth_in_stone(ripples.at(warped))) / 0.11;
    const double crest = smoothstep(0.25, 0.8, high) / (1 + inside * inside);
    return ramp(colors, 0.06 + 0.28 * high + 0.22 * streaks.at(warped) + 0.42 * crest);
  });
}

RowPainter paint_cobbles(Recipe& recipe) {
  const CellNoise stones = cells(recipe, 6, 1.2, 0.7);
  const ValueNoise grain = smooth(recipe, 24, 1, 2);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    return ramp(colors, stone_light(stones.at(p), {-0.5, -0.86}, grain.at(p)));
  });
}

// Whole stones are kept or left out, which makes both edges ragged. The water ends 2/3 of the way
// from the middle, and solid ground lies over that line.
RowPainter paint_banks(Recipe& recipe) {
  const double rows = std::max(1.0, std::round(13 * recipe.detail));
  const CellNoise stones = cells(recipe, 13, 1.5, 0.85);
  const ValueNoise grain = smooth(recipe, 40, 1);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const double out = std::abs(2 * p.y - 1);
    if (out < 0.36) return faded(colors.front(), 0);
    const CellNoise::Sample stone = stones.at(p);
    const double stone_out = std::abs(2 * (p.y - stone.from_centre.y / rows) - 1);
    const bool kept = stone_out > 0.56 + 0.08 * stone.shade && stone_out < 0.88;
    const double solid = kept ? smoothstep(0.0, 0.09, depth_in_stone(stone)) : 0;
    const double ground = smoothstep(0.5, 0.65, out) * smoothstep(0.95, 0.76, out);
    const double light = kept ? stone_light(stone, {0, p.y < 0.5 ? 1.0 : -1.0}, grain.at(p)) : 0;
    return faded(ramp(colors, light * (1.9 - 1.1 * out)),
                 std::max(solid, ground) * smoothstep(1, 0.97, out));
  });
}

RowPainter paint_rock(Recipe& recipe) {
  const Warp warp(recipe, 6, 1, 0.07);
  const CellNoise slabs = cells(recipe, 6, 1.5, 1);
  const ValueNoise grain = smooth(recipe, 8, 1.5, 4);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const CellNoise::Sample slab = slabs.at(warp(p));
    const double rough = grain.at(p);
    const double face = 0.14 + 0.12 * slab.shade + 0.3 * rough - 0.12 * slab.from_centre.y;
    return ramp(colors, face * (1 - (1 - smoothstep(0, 0.07, slab.to_border)) * rough));
  });
}

RowPainter paint_rope(Recipe& recipe) {
  const auto stripes = static_cast<double>(recipe.colors.size());
  const double soft = std::min(0.5, 0.8 * stripes / recipe.size.width);
  const double fibres = std::max(1.0, std::round(3 * recipe.detail));
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const double across = 2 * p.y - 1;
    const double twist = 0.16 * across * (1 + 0.5 * across * across);
    const double position = wrapped(p.x + twist, 1) * stripes;
    const auto index = static_cast<std::size_t>(position);
    const double t = position - std::floor(position);
    const Color own = colors[index % colors.size()];
    const Color other = colors[(index + (t < 0.5 ? colors.size() - 1 : 1)) % colors.size()];
    const double from_join = std::min(t, 1 - t);
    const double cylinder = 0.42 + 0.58 * std::sqrt(1 - across * across) - 0.1 * across;
    const double strand = 0.8 + 0.2 * smoothstep(0, 0.3, from_join) + 0.03 * wave(t * fibres);
    return lit(mix(other, own, smoothstep(-soft, soft, from_join)), cylinder * strand * 1.04);
  });
}

RowPainter paint_suckers(Recipe& recipe) {
  constexpr double kLength = 2;  // in heights
  struct Row {
    double y;
    double radius;
    double shift;
  };
  static constexpr Row kRows[] = {{0.87, 0.13, 0.5}, {0.66, 0.185, 0}};
  const double count = std::max(1.0, std::round(4 * recipe.detail));
  const double texel = 1.5 / recipe.size.height;
  const ValueNoise mottle(recipe.random, 14, 7, 2);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const double across = 2 * p.y - 1;
    const double spots = smoothstep(0.5, 0.7, mottle.at(p)) * (1 - smoothstep(0.3, 0.55, p.y));
    double tone = 0.24 + 0.36 * smoothstep(0.38, 0.72, p.y) - 0.13 * spots;
    for (const auto& [y, radius, shift] : kRows) {
      const Point from_centre{(wrapped(p.x * count + shift, 1) - 0.5) * kLength / count, p.y - y};
      const double size = radius * 4 / count;
      const double r = length(from_centre) / size;
      const double cup = 0.2 + 0.45 * smoothstep(0.1, 0.6, r) + 0.33 * smoothstep(0.55, 0.72, r);
      const double shadowed = tone * (0.7 + 0.3 * smoothstep(1, 1.35, r));
      tone = cup + (shadowed - cup) * smoothstep(1 - texel / size, 1, r);
    }
    return lit(ramp(colors, tone), 0.5 + 0.56 * std::sqrt(1 - across * across) - 0.08 * across);
  });
}

// A link seen from the front, and one seen from the side that joins it to the next.
RowPainter paint_chain(Recipe& recipe) {
  constexpr double kLength = 8.0 / 3;  // in heights
  constexpr double kWire = 0.14;
  const double texel = 1.0 / recipe.size.height;
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const auto from_bar = [&](double x, double half_length) {
      return Point{x - std::clamp(x, -half_length, half_length), p.y - 0.5};
    };
    const Point to_ring = from_bar((p.x - 0.5) * kLength, 0.46);
    const Point ring = to_ring - unit_or(to_ring, {0, 1}) * 0.33;
    const Point bar = from_bar((p.x < 0.5 ? p.x : p.x - 1) * kLength, 0.8);
    const auto cover = [&](Point off) {
      return smoothstep(kWire + texel, kWire - texel, length(off));
    };
    const auto metal = [&](Point off) {
      const Point n = off / kWire;
      return ramp(colors, 0.7 * std::sqrt(std::max(0.0, 1 - dot(n, n))) - 0.35 * n.y - 0.1 * n.x);
    };
    const Color color = cover(ring) > 0 ? mix(metal(ring), metal(bar), cover(bar)) : metal(bar);
    return faded(color, std::max(cover(ring), cover(bar)));
  });
}

}  // namespace tendril::sim
