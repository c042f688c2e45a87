#include <fmt/core.h>

#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/islands.h"
#include "sim/src/kinds/hydra/drawings.h"
#include "tests/sim/hydra/figures.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using namespace sim;
using namespace sim::hydra;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::Pointwise;

Anatomy after(std::string_view path_data, const std::vector<Segment>& strokes) {
  Anatomy anatomy = anatomy_of(figure_of(path_data));
  for (const Segment& stroke : strokes) anatomy.cut(stroke);
  return anatomy;
}

std::vector<double> areas_of(const Anatomy& anatomy) {
  std::vector<double> areas;
  areas.reserve(anatomy.pieces().size());
  for (const Piece& piece : anatomy.pieces()) areas.push_back(piece.flesh->area_px2);
  return areas;
}

auto AreasAre(const std::vector<double>& areas) {
  return testing::ResultOf("the areas", areas_of, Pointwise(DoubleNear(0.2), areas));
}

// A figure of so many edges is cut by another route than a plain one.
TEST(HydraCut, AnIntricateFigureIsCutAsClipperWould) {
  constexpr int kCorners = 2000;
  Polygon corners;
  for (int i = 0; i < kCorners; ++i)
    corners.push_back(direction(360.0 * i / kCorners) * (300 + i % 2 * 20));
  const Figure gear = filled({corners});
  for (const double y : {-250.3, 0.0, 71.7}) {
    const Parts parts = cut_figure(gear, {{-400, y}, {400, y}});
    ASSERT_GE(parts.figures.size(), 2U) << y;
    double above_px2 = 0;
    double whole_px2 = 0;
    for (const Figure& part : parts.figures) {
      whole_px2 += area_of(part);
      if (centroid_of(part).y < y) above_px2 += area_of(part);
    }
    EXPECT_NEAR(whole_px2, area_of(gear), 1) << y;
    const Polygon above{{-400, -400}, {400, -400}, {400, y}, {-400, y}};
    EXPECT_NEAR(above_px2, area_of(intersected(gear, {above})), 60) << y;
  }
}

TEST(HydraCut, AUAcrossBothArmsGivesThreePieces) {
  const Anatomy u = after(kU, {{{-10, 30}, {90, 30}}});
  ASSERT_THAT(u, AreasAre({3600, 600, 600}));
  EXPECT_THAT(u.neighbours(0), ElementsAre(1, 2));
  EXPECT_THAT(u.neighbours(1), ElementsAre(0));
  EXPECT_THAT(u.neighbours(2), ElementsAre(0));
  EXPECT_FALSE(u.can_pick(0));
  EXPECT_TRUE(u.can_pick(1));
}

TEST(HydraCut, OnlyWhatTheLinePassesRightThroughIsCut) {
  EXPECT_THAT(after(kU, {{{-10, 30}, {10, 30}}}), AreasAre({4800}));
  EXPECT_THAT(after(kU, {{{5, 30}, {15, 30}}}), AreasAre({4800}));
  EXPECT_THAT(after(kU, {{{10, 30}, {70, 30}}}), AreasAre({4800}));
  EXPECT_THAT(after(kU, {{{-10, 30}, {70, 30}}}), AreasAre({4200, 600}));
  EXPECT_THAT(after(kU, {{{0, 30}, {20, 30}}}), AreasAre({4200, 600}));
}

TEST(HydraCut, ALineMayFollowAnEdgeOrMeetACorner) {
  EXPECT_THAT(after(kU, {{{-10, 0}, {90, 0}}}), AreasAre({4800}));
  EXPECT_THAT(after(kU, {{{-10, 10}, {10, -10}}}), AreasAre({4800}));
  EXPECT_THAT(after(kU, {{{-10, 80}, {90, 80}}}), AreasAre({1600, 1600, 1600}));
  EXPECT_THAT(after(kT, {{{10, 20}, {90, 20}}}), AreasAre({2000, 1600}));
  const Anatomy square = after("M 0 0 H 60 V 60 H 0 Z", {{{-9, -9}, {70, 70}}});
  EXPECT_THAT(square, AreasAre({1800, 1800}));
}

TEST(HydraCut, AHoleTakesTwoCutsToPart) {
  const Anatomy nicked = after(kFrame, {{{-10, 50}, {50, 50}}});
  EXPECT_EQ(nicked.pieces().front().flesh->area_px2, 8400);
  const Anatomy halves = after(kFrame, {{{-10, 40}, {110, 40}}});
  ASSERT_THAT(halves, AreasAre({4800, 3600}));
  EXPECT_THAT(halves.neighbours(1), ElementsAre(0));
  EXPECT_EQ(halves.seams().size(), 2);
}

TEST(HydraCut, QuartersThatMeetAtAPointAreNoNeighbours) {
  const Anatomy four = after("M 0 0 H 60 V 60 H 0 Z", {{{-9, 20}, {70, 20}}, {{20, -9}, {20, 70}}});
  ASSERT_THAT(four, AreasAre({1600, 800, 800, 400}));
  EXPECT_THAT(four.neighbours(0), ElementsAre(1, 2));
  EXPECT_THAT(four.neighbours(3), ElementsAre(1, 2));
}

TEST(HydraCut, AShavingStaysOnWhileTheRestIsCut) {
  EXPECT_THAT(after(kU, {{{-10, 0.1}, {90, 0.1}}}), AreasAre({4800}));
  EXPECT_THAT(after("M 0 29.9 H 20 V 80 H 60 V 0 H 80 V 100 H 0 Z", {{{-10, 30}, {90, 30}}}),
              AreasAre({3602, 600}));
}

TEST(HydraCut, ALineJustInsideAnEdgeLeavesNoHair) {
  const Anatomy u = after(kU, {{{-10, 80.01}, {90, 80.04}}});
  ASSERT_EQ(u.pieces().size(), 3);
  for (const Seam& seam : u.seams()) EXPECT_NEAR(seam.line.length(), 20, 0.01);
}

Point somewhere(Random& random) { return {random.between(-20, 120), random.between(-20, 120)}; }

Figure random_figure(int round, Random& random) {
  constexpr const char* kPlain[] = {
      kU, kT, kFrame, "M 0 0 L 100 100 V 0 L 0 100 Z",
      "M 0 50 A 50 50 0 1 1 0 51 Z M 20 50 L 50 80 L 80 50 L 50 20 Z"};
  if (round % 3 == 0) return figure_of(kPlain[round / 3 % 5]);
  if (round % 15 == 1) {
    return transformed(one_of(all_drawings(), random).figure, {0.25, 0, 0, 0.25, 50, 50});
  }
  // Scribbles that cross themselves; half are on a grid, so that much in them coincides.
  Polygon corners(12);
  for (Point& corner : corners) {
    corner = somewhere(random);
    if (round % 2 == 0) corner = Point{std::round(corner.x / 20), std::round(corner.y / 20)} * 20;
  }
  return filled({corners}, round % 4 < 2 ? FillRule::kNonZero : FillRule::kEvenOdd);
}

enum Aim {
  kAcross,
  kThroughACorner,
  kThroughTwoCorners,
  kAlongAnEdge,
  kOfNoLength,
  kWide,
  kEndingInside,
  kAnywhere,
  kAimCount
};

Segment random_stroke(Aim aim, const Anatomy& anatomy, Random& random) {
  const auto any = [&](const auto& list) -> const auto& {
    return list[random.integer(0, static_cast<int>(list.size()) - 1)];
  };
  const Polygon& ring = any(any(anatomy.pieces()).flesh->figure);
  const std::size_t corner = &any(ring) - ring.data();
  const auto through = [](Point a, Point b) {
    const Point reach = unit_or(b - a, {1, 0}) * 300;
    return Segment{a - reach, a + reach};
  };
  const Point a = somewhere(random);
  const Point b = somewhere(random);
  switch (aim) {
    case kAcross:
      return through(a, b);
    case kThroughACorner:
      return through(ring[corner], b);
    case kThroughTwoCorners:
      return through(ring[corner], any(ring));
    case kAlongAnEdge:
      return through(ring[corner], ring[(corner + 1) % ring.size()]);
    case kOfNoLength:
      return {ring[corner], ring[corner]};
    case kWide:
      return {a + Point{150, 0}, b + Point{150, 0}};
    case kEndingInside:
      return {through(a, b).from, centroid_of({ring})};
    default:
      return {a, b};
  }
}

// Steps over every edge, and over every seam, to see which piece is on the other side.
void check_graph(const Anatomy& anatomy) {
  const std::vector<Piece>& pieces = anatomy.pieces();
  const auto holds = [&](std::size_t piece, const Segment& edge, double along, double side) {
    const Point point =
        mix(edge.from, edge.to, along) + perpendicular(edge.heading()) * side * 1.5 * kBladeWidthPx;
    return pieces[piece].flesh->bounds.contains({point, point}) &&
           contains(pieces[piece].flesh->figure, point);
  };
  for (const Seam& seam : anatomy.seams()) {
    ASSERT_NE(seam.first, seam.second);
    ASSERT_TRUE(holds(seam.first, seam.line, 0.5, 1) && holds(seam.second, seam.line, 0.5, -1))
        << seam.first << " and " << seam.second << " do not meet at their seam";
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const std::vector<std::size_t> neighbours = anatomy.neighbours(i);
    for (std::size_t other = 0; other < pieces.size(); ++other) {
      if (other == i || std::ranges::count(neighbours, other) > 0 ||
          !pieces[i].flesh->bounds.grown(1).touches(pieces[other].flesh->bounds))
        continue;
      for_each_edge(pieces[i].flesh->figure, [&](Point a, Point b) {
        if (distance(a, b) < 1) return;
        for (const double along : {0.113, 0.507, 0.891})
          ASSERT_FALSE(holds(other, {a, b}, along, -1)) << i << " lacks its neighbour " << other;
      });
    }
  }
}

// How many parts a plain, wider blade leaves, if they are all stout.
std::size_t stout_parts(const Figure& figure, const Segment& stroke) {
  const Point aside = perpendicular(stroke.heading()) * 0.002;
  const std::vector<Figure> parts = islands_of(subtracted(
      figure, {{stroke.from - aside, stroke.to - aside, stroke.to + aside, stroke.from + aside}}));
  const auto is_stout = [](const Figure& part) {
    return area_of(part) > 5 + perimeter_of(part) / 3;
  };
  return std::ranges::all_of(parts, is_stout) ? parts.size() : 1;
}

TEST(HydraCut, TwoThousandRandomCutsKeepTheAreaAndTheGraph) {
  Random random(8);
  int fruitful = 0;
  for (int round = 0; round < 200; ++round) {
    Anatomy anatomy = anatomy_of(random_figure(round, random));
    for (int i = 0; i < 10; ++i) {
      const auto aim = static_cast<Aim>((round + i) % kAimCount);
      const Segment stroke = random_stroke(aim, anatomy, random);
      SCOPED_TRACE(fmt::format("round {}, cut {}, aim {}", round, i, static_cast<int>(aim)));
      const Anatomy before = anatomy;
      anatomy.cut(stroke);

      double lost = 0;
      double rounding_px2 = 0;
      std::size_t least_count = 0;
      for (const Piece& piece : before.pieces()) {
        lost += piece.flesh->area_px2;
        least_count += aim == kAcross ? stout_parts(piece.flesh->figure, stroke) : 1;
      }
      for (std::size_t k = 0; k < anatomy.pieces().size(); ++k) {
        const auto& flesh = anatomy.pieces()[k].flesh;
        lost -= flesh->area_px2;
        if (k < before.pieces().size() && flesh == before.pieces()[k].flesh) continue;
        rounding_px2 += kFigureGridPx * perimeter_of(flesh->figure) / 2;
        ASSERT_GE(flesh->area_px2, 4);
        ASSERT_GE(flesh->area_px2, perimeter_of(flesh->figure) / 4);
        ASSERT_EQ(islands_of(flesh->figure).size(), 1);
      }
      ASSERT_LE(std::abs(lost),
                1e-9 + kBladeWidthPx * std::min(stroke.length(), 200.0) + rounding_px2);
      ASSERT_GE(anatomy.pieces().size(), least_count);
      if (aim == kOfNoLength || aim == kWide) {
        ASSERT_EQ(areas_of(anatomy), areas_of(before));
      }
      if (anatomy.pieces().size() == before.pieces().size()) continue;
      ++fruitful;
      ASSERT_NO_FATAL_FAILURE(check_graph(anatomy));
    }
  }
  EXPECT_GT(fruitful, 800);
}

}  // namespace
}  // namespace tendril::test
