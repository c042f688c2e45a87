#include "sim/src/kinds/hydra/cut.h"

#include <algorithm>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/islands.h"
#include "support/src/sort_by.h"

namespace tendril::sim::hydra {
namespace {

constexpr double kLeastAreaPx2 = 4;
constexpr double kLeastMeanWidthPx = 0.5;
// Pieces that share less than this only meet at a point.
constexpr double kLeastSeamPx = 1.0 / 64;
constexpr double kHalfBladePx = kBladeWidthPx / 2;

using Interval = std::pair<double, double>;

// Where the line y = `level` is inside the figure, from left to right.
std::vector<Interval> insides(const Figure& figure, double level) {
  std::vector<double> crossings;
  for_each_edge(figure, [&](Point a, Point b) {
    if ((a.y <= level) != (b.y <= level))
      crossings.push_back(mix(a, b, (level - a.y) / (b.y - a.y)).x);
  });
  sort_all(crossings);
  std::vector<Interval> intervals;
  for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
    intervals.emplace_back(crossings[i], crossings[i + 1]);
  return intervals;
}

// With `line` along the x axis.
Figure seen_from(const Segment& line, const Figure& figure) {
  return transformed(figure, placed(line.from, line.heading()).inverse().value());
}

// Where the stroke passes right through. Both faces of the blade must be inside, which settles a
// stroke through a corner or along an edge with no special case.
std::vector<Segment> chords_of(const Figure& figure, const Segment& stroke) {
  const Figure local = seen_from(stroke, figure);
  const std::vector<Interval> lefts = insides(local, -kHalfBladePx);
  const std::vector<Interval> rights = insides(local, kHalfBladePx);
  std::vector<Segment> chords;
  for (auto left = lefts.begin(), right = rights.begin();
       left != lefts.end() && right != rights.end();
       left->second < right->second ? ++left : ++right) {
    const double low = std::max(left->first, right->first);
    const double high = std::min(left->second, right->second);
    if (high - low > kLeastSeamPx && low > -kTouchPx && high < stroke.length() + kTouchPx)
      chords.push_back(stroke.part(low, high));
  }
  return chords;
}

Polygon blade_along(const Segment& chord) {
  const Point along = chord.heading() * kHalfBladePx;
  const Point across = perpendicular(along);
  return {chord.from - along - across, chord.to + along - across, chord.to + along + across,
          chord.from - along + across};
}

// Without the corners that make no difference near the stroke: those between two others that are
// beyond it on the same side.
Polygon near_to(const Segment& stroke, const Polygon& ring) {
  constexpr double kNearPx = 16 * kTouchPx;
  const Transform to_local = placed(stroke.from, stroke.heading()).inverse().value();
  const double length_px = stroke.length();
  Polygon kept;
  int before_last = 0;
  int last = 0;
  for (const Point corner : ring) {
    const auto [x, y] = to_local(corner);
    const int sides = static_cast<int>(x < -kNearPx) |
                      static_cast<int>(x > length_px + kNearPx) << 1 |
                      static_cast<int>(y < -kNearPx) << 2 | static_cast<int>(y > kNearPx) << 3;
    if ((before_last & last & sides) != 0) {
      kept.pop_back();
    } else {
      before_last = last;
    }
    last = sides;
    kept.push_back(corner);
  }
  return kept;
}

// Clipper's time goes with the square of an intricate figure's edges. So it finds only what the
// blades take, and that is laid on backwards, to cancel the edges that it shares.
std::vector<Figure> islands_left(const Figure& figure, const Segment& stroke,
                                 const std::vector<Polygon>& blades) {
  constexpr std::size_t kFewEdges = 1500;
  if (edge_count(figure) <= kFewEdges) return islands_of(subtracted(figure, blades));
  std::vector<Polygon> nearby;
  for (const Polygon& ring : figure) nearby.push_back(near_to(stroke, ring));
  Figure rings = intersected(nearby, blades);
  for (Polygon& ring : rings) std::ranges::reverse(ring);
  rings.insert(rings.end(), figure.begin(), figure.end());
  return islands_of(rings);
}

std::vector<Seam> seams_along(const Segment& chord, const std::vector<Figure>& figures) {
  std::vector<Seam> seams;
  for (std::size_t first = 0; first < figures.size(); ++first) {
    for (const Segment& face : contacts(figures[first], chord)) {
      for (std::size_t second = 0; second < figures.size(); ++second) {
        for (const Segment& shared : contacts(figures[second], face.reversed()))
          seams.push_back({first, second, shared.reversed()});
      }
    }
  }
  return seams;
}

// Clipper can turn a lobe inside out where several edges of a scribble coincide.
bool keeps_area(const Figure& whole, const std::vector<Polygon>& blades, const Parts& parts) {
  double lost_px2 = area_of(whole);
  for (const Figure& figure : parts.figures) lost_px2 -= area_of(figure);
  return std::abs(lost_px2) <= area_of(blades) + kFigureGridPx * perimeter_of(whole);
}

}  // namespace

bool is_sliver(const Figure& figure) {
  const double area = area_of(figure);
  return area < kLeastAreaPx2 || 2 * area < kLeastMeanWidthPx * perimeter_of(figure);
}

std::vector<Segment> contacts(const Figure& figure, const Segment& line) {
  const Point way = line.heading();
  const double length_px = line.length();
  std::vector<Interval> stretches;
  for_each_edge(figure, [&](Point a, Point b) {
    if (std::abs(cross(way, a - line.from)) >= kTouchPx || !line.is_in_line_with({a, b})) return;
    stretches.emplace_back(std::max(0.0, line.local(a).x), std::min(length_px, line.local(b).x));
  });
  sort_all(stretches);
  std::vector<Segment> found;
  for (auto next = stretches.begin(); next != stretches.end();) {
    auto [low, high] = *next++;
    for (; next != stretches.end() && next->first < high + kTouchPx; ++next)
      high = std::max(high, next->second);
    if (high - low > kLeastSeamPx) found.push_back(line.part(low, high));
  }
  return found;
}

double hair_length_px(const Parts& parts) {
  const auto along = [](const Segment& face, const Figure& figure) {
    double left_px = face.length();
    for (const auto& [low, high] : insides(seen_from(face, figure), kHairPx))
      left_px -= std::max(0.0, std::min(high, face.length()) - std::max(low, 0.0));
    return left_px;
  };
  double sum_px = 0;
  for (const Seam& seam : parts.seams) {
    sum_px += along(seam.line, parts.figures[seam.first]) +
              along(seam.line.reversed(), parts.figures[seam.second]);
  }
  return sum_px;
}

Parts cut_figure(const Figure& figure, const Segment& stroke) {
  if (stroke.length() < kLeastSeamPx) return {};
  std::vector<Segment> chords = chords_of(figure, stroke);
  while (!chords.empty()) {
    std::vector<Polygon> blades(chords.size());
    std::ranges::transform(chords, blades.begin(), blade_along);
    Parts parts{islands_left(figure, stroke, blades)};
    std::vector<bool> slivers(parts.figures.size());
    std::transform(parts.figures.begin(), parts.figures.end(), slivers.begin(), is_sliver);

    const auto is_sound = [&](const Seam& seam) {
      return seam.first != seam.second && !slivers[seam.first] && !slivers[seam.second];
    };
    const auto spoilt = std::erase_if(chords, [&](const Segment& chord) {
      const std::vector<Seam> seams = seams_along(chord, parts.figures);
      parts.seams.insert(parts.seams.end(), seams.begin(), seams.end());
      return seams.empty() || !std::ranges::all_of(seams, is_sound);
    });
    if (spoilt > 0) continue;
    const bool has_sliver = std::count(slivers.begin(), slivers.end(), true) > 0;
    return !has_sliver && keeps_area(figure, blades, parts) ? parts : Parts();
  }
  return {};
}

}  // namespace tendril::sim::hydra
