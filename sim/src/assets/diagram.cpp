#include "sim/src/assets/diagram.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "raster/src/color/css_color.h"
#include "sim/src/geometry/colors.h"
#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr int kPlatformPx = 3;
// Colour profiles and palettes shift a colour a little. Pure blue is still 18 when it is made grey.
constexpr int kToleranceLevels = 12;
constexpr std::size_t kMaxColliders = 250'000;
constexpr std::size_t kColorsNamed = 6;
constexpr std::size_t kColorsCounted = 64;

bool is_transparent(Color pixel) { return pixel.a < 128; }

bool alike(Color a, Color b) {
  if (is_transparent(a) || is_transparent(b)) return is_transparent(a) == is_transparent(b);
  return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <=
         kToleranceLevels;
}

bool is_solid(Color pixel, const DiagramRules& rules) {
  return rules.solid ? alike(pixel, *rules.solid) : !is_transparent(pixel) && !alike(pixel, {});
}

struct Run {
  int from = 0;
  int to = 0;  // one past its last pixel
};

// In row `y` of the cell that starts at `left`. What lies outside the diagram is background.
std::vector<Run> solid_runs(const Image& diagram, const DiagramRules& rules, int left, int y) {
  std::vector<Run> runs;
  if (y >= diagram.height()) return runs;
  const int right = left + rules.cell.width;
  for (int x = left + 1; x < std::min(right - 1, diagram.width()); ++x) {
    if (!is_solid(diagram.at(x, y), rules)) continue;
    if (runs.empty() || runs.back().to < x) runs.push_back({x == left + 1 ? left : x});
    runs.back().to = x == right - 2 ? right : x + 1;
  }
  return runs;
}

void read_cell(const Image& diagram, const DiagramRules& rules, int left, int top,
               Colliders& found) {
  const auto box = [](double x0, double y0, double x1, double y1) {
    return Bounds{{x0, y0}, {x1, y1}};
  };
  const int bottom = top + rules.cell.height;
  if (const auto runs = solid_runs(diagram, rules, left, top + 1); !runs.empty()) {
    found.blocks.push_back(box(runs.front().from, top, runs.back().to, bottom));
    return;
  }
  for (const Run& run : solid_runs(diagram, rules, left, bottom - 2)) {
    found.platforms.push_back(box(run.from, bottom, run.to, bottom + kPlatformPx));
  }
}

std::string name_of(Color color) {
  if (is_transparent(color)) return "transparent";
  if (opaque(color) == Color{}) return "black";
  return raster::hex_of(opaque(color));
}

// The commonest first, with shades of one colour counted together.
std::string colors_in(const Image& diagram) {
  struct Count {
    Color color;
    long pixels = 0;
  };
  std::vector<Count> counts;
  for (const Color pixel : diagram.pixels()) {
    const auto same =
        std::ranges::find_if(counts, [&](const Count& count) { return alike(count.color, pixel); });
    if (same != counts.end()) {
      ++same->pixels;
    } else if (counts.size() < kColorsCounted) {
      counts.push_back({pixel, 1});
    }
  }
  sort_by(counts, [](const Count& count) { return -count.pixels; });
  std::vector<std::string> names;
  for (const Count& count : counts) {
    if (names.size() > kColorsNamed) break;
    names.push_back(names.size() < kColorsNamed ? name_of(count.color) : "others");
  }
  return list_of(names, "and");
}

std::string nothing_solid(const Image& diagram, const DiagramRules& rules) {
  return fmt::format(
      "no pixel is solid ({}): the diagram has only {}; paint some, or name the solid colour",
      rules.solid ? name_of(*rules.solid) : "neither black nor transparent", colors_in(diagram));
}

std::string uneven_size(PixelSize size, PixelSize cell) {
  const auto below = [](int side, int step) { return std::max(side / step, 1) * step; };
  const auto above = [](int side, int step) { return (side + step - 1) / step * step; };
  const PixelSize less{below(size.width, cell.width), below(size.height, cell.height)};
  const PixelSize more{above(size.width, cell.width), above(size.height, cell.height)};
  const auto text = [](PixelSize of) { return fmt::format("{} x {}", of.width, of.height); };
  return fmt::format(
      "the diagram is {}, which is no multiple of the {} cell; the nearest {}", text(size),
      text(cell),
      less == more ? "size is " + text(more) : "sizes are " + text(less) + " and " + text(more));
}

}  // namespace

Colliders read_diagram(const Image& diagram, const DiagramRules& rules) {
  const PixelSize cell = rules.cell;
  Colliders found;
  for (int top = 0; top < diagram.height(); top += cell.height) {
    for (int left = 0; left < diagram.width(); left += cell.width) {
      read_cell(diagram, rules, left, top, found);
    }
    if (found.blocks.size() + found.platforms.size() > kMaxColliders) {
      throw InputError("the diagram is past the limit of 250,000 colliders; use larger cells");
    }
  }
  if (diagram.width() % cell.width != 0 || diagram.height() % cell.height != 0) {
    found.warnings.push_back(uneven_size(diagram.size(), cell));
  }
  if (!found.blocks.empty() || !found.platforms.empty()) return found;
  if (std::ranges::none_of(diagram.pixels(), [&](Color pixel) { return is_solid(pixel, rules); })) {
    throw InputError(nothing_solid(diagram, rules));
  }
  found.warnings.push_back(
      fmt::format("all that is solid is decoration: blocks are read from y = 1 of each cell, and "
                  "platforms from y = {}",
                  cell.height - 2));
  return found;
}

std::vector<Bounds> joined(std::span<const Bounds> boxes) {
  std::vector<Bounds> rows;
  for (const Bounds& box : boxes) {
    if (rows.empty() || Point{rows.back().high.x, rows.back().low.y} != box.low)
      rows.push_back(box);
    rows.back().high = box.high;
  }
  return rows;
}

Bounds Units::operator()(const Bounds& box_px) const {
  Bounds box;
  for (const Point corner : {box_px.low, box_px.high}) {
    const double y = y_up_from_px ? *y_up_from_px - corner.y : corner.y;
    // One division, so that 48 px at 20 with an offset of 1 is 3.4 and not a neighbour of it.
    box.add((Point{corner.x, y} + offset * px_per_unit) / px_per_unit);
  }
  return box;
}

std::vector<Bounds> Units::operator()(std::vector<Bounds> boxes_px) const {
  for (Bounds& box : boxes_px) box = (*this)(box);
  return boxes_px;
}

}  // namespace tendril::sim
