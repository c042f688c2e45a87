// Paths and meshes that cross, touch or retrace themselves cover what they truly do.

#include <gmock/gmock.h>
#include <tendril/golden/matchers.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "raster/src/geometry/vector_math.h"
#include "tests/raster/render/drawing.h"

namespace tendril::test {
namespace {

constexpr PixelSize kSize{45, 37};
constexpr FillRule kRules[] = {FillRule::kNonZero, FillRule::kEvenOdd};

Path path_of_all(const std::vector<Polygon>& polygons) {
  Path path;
  for (const Polygon& polygon : polygons) path.append(path_of(polygon));
  return path;
}

Polygon scribble(Random& random, int corners, double low, double high) {
  Polygon polygon(corners);
  for (Point& point : polygon) point = random_point(random, low, high);
  return polygon;
}

// The worse of the polygons as a fill and as a clip.
double error_of(const std::vector<Polygon>& polygons, FillRule rule) {
  const Path path = path_of_all(polygons);
  const Image truth = wound_coverage(kSize, polygons, rule);
  const Image filled = rendered(kSize, [&](Canvas& canvas) { canvas.fill(path, kWhite, rule); });
  const Image clipped = rendered(kSize, [&](Canvas& canvas) {
    canvas.clip(path, rule);
    canvas.fill_rect({0, 0, 99, 99}, kWhite);
  });
  return std::max(worst_error(filled, truth), worst_error(clipped, truth));
}

// Appends a curve's points, after its first.
void trace(Polygon& points, const std::array<Point, 4>& cubic) {
  for (int i = 1; i <= 100; ++i) {
    const double t = i / 100.0;
    const double s = 1 - t;
    points.push_back(cubic[0] * (s * s * s) + cubic[1] * (3 * s * s * t) +
                     cubic[2] * (3 * s * t * t) + cubic[3] * (t * t * t));
  }
}

// What a round pen covers: a disc at each point and a bar along each line, all wound one way.
std::vector<Polygon> swept_by_pen(const Polygon& line, double radius) {
  std::vector<Polygon> pieces;
  for (std::size_t i = 0; i < line.size(); ++i) {
    Polygon& disc = pieces.emplace_back();
    for (int k = 0; k < 48; ++k)
      disc.push_back(line[i] + Transform::rotation(k * std::numbers::pi / 24)({radius, 0}));
    if (i == 0) continue;
    const Point side =
        perpendicular(line[i] - line[i - 1]) * (radius / distance(line[i - 1], line[i]));
    pieces.push_back({line[i - 1] - side, line[i] - side, line[i] + side, line[i - 1] + side});
  }
  return pieces;
}

TEST(Overlap, ScribblesAreExactUnderBothRules) {
  constexpr std::pair<double, double> kReaches[] = {{2, 36}, {10, 16}, {-60, 100}, {-4e5, 4e5}};
  Random random(1);
  for (int i = 0; i < 80; ++i) {
    const auto [low, high] = kReaches[i / 2 % 4];
    std::vector<Polygon> polygons(random.integer(1, 3));
    for (Polygon& polygon : polygons) polygon = scribble(random, random.integer(3, 40), low, high);
    ASSERT_LE(error_of(polygons, kRules[i % 2]), 2) << i;
  }
}

// Corners on a coarse grid share points, lines and level edges in every way.
TEST(Overlap, EdgesThatCoincideAreExact) {
  Random random(2);
  for (int i = 0; i < 200; ++i) {
    const Transform place = Transform::translation(random_point(random, 3, 6)) *
                            Transform::rotation(i % 3 == 0 ? 0.2 : 0) *
                            Transform::scaling(7.3, 6.1);
    std::vector<Polygon> polygons(random.integer(1, 5));
    for (Polygon& polygon : polygons) {
      for (int n = random.integer(3, 9); n > 0; --n)
        polygon.push_back(place({1.0 * random.integer(0, 4), 1.0 * random.integer(0, 4)}));
    }
    if (i % 5 == 0) polygons.push_back(polygons.front());
    ASSERT_LE(error_of(polygons, kRules[i % 2]), 2) << i;
  }
}

TEST(Overlap, ATangleTooDenseToUntangleIsSampledAndStillCrops) {
  Random random(3);
  for (const FillRule rule : kRules) {
    const Polygon tangle = scribble(random, 1200, -5, 48);
    EXPECT_LE(error_of({tangle}, rule), 8);
    EXPECT_LE(error_of(std::vector(3001, Polygon{{3.3, 4.7}, {30.6, 4.7}, {30.6, 9.2}, {3.3, 9.9}}),
                       rule),
              2);

    Canvas canvas(kSize);
    canvas.fill(path_of(tangle), kWhite, rule);
    const DisplayList list = canvas.finish();
    const Image whole = render(list);
    Image crop({9, 8});
    Renderer().render(list, crop, 17, 27);
    for (int i = 0; i < 9 * 8; ++i)
      ASSERT_EQ(crop.at(i % 9, i / 9), whole.at(17 + i % 9, 27 + i / 9));
  }
}

TEST(Overlap, ScribbledStrokesCoverWhatThePenPassedOver) {
  Random random(4);
  for (int i = 0; i < 40; ++i) {
    const Polygon corners = scribble(random, i % 2 == 0 ? 16 : 7, 0, 40);
    Path path = Path().move_to(corners[0]);
    Polygon line{corners[0]};
    for (std::size_t k = 1; k < corners.size(); k += i % 2 == 0 ? 1 : 3) {
      if (i % 2 == 0) {
        path.line_to(line.emplace_back(corners[k]));
      } else {
        path.cubic_to(corners[k], corners[k + 1], corners[k + 2]);
        trace(line, {corners[k - 1], corners[k], corners[k + 1], corners[k + 2]});
      }
    }
    const double width = random.between(0.3, 7);
    const Image image = rendered(kSize, [&](Canvas& canvas) {
      canvas.stroke(path, kWhite, {width, LineCap::kRound, LineJoin::kRound});
    });
    EXPECT_LE(worst_error(image,
                          wound_coverage(kSize, swept_by_pen(line, width / 2), FillRule::kNonZero)),
              16)
        << i;
  }
}

// Some loops are smaller than the pen, and every other one is left open with round caps.
TEST(Overlap, SmoothStrokesThatBendMoreTightlyThanThePenHaveNoHoles) {
  Random random(9);
  for (int i = 0; i < 40; ++i) {
    const double reach = random.between(1, 14);
    const Polygon corners = scribble(random, 9, 20 - reach, 20 + reach);
    const auto middle = [&](std::size_t k) {
      return mix(corners[k % 9], corners[(k + 1) % 9], 0.5);
    };
    Path path = Path().move_to(middle(0));
    Polygon line{middle(0)};
    for (std::size_t k = 1; k <= (i % 2 == 0 ? 9 : 7); ++k) {
      const Point control = corners[k % 9];
      path.quadratic_to(control, middle(k));
      trace(line, {middle(k - 1), mix(middle(k - 1), control, 2.0 / 3),
                   mix(middle(k), control, 2.0 / 3), middle(k)});
    }
    if (i % 2 == 0) path.close();
    const double width = random.between(2, 12);
    const Image image = rendered(
        kSize, [&](Canvas& canvas) { canvas.stroke(path, kWhite, {width, LineCap::kRound}); });
    // Half a pixel's diagonal, and what flattening may stray.
    constexpr double kReachPx = 0.71 + 0.1;
    for (int y = 0; y < kSize.height; ++y) {
      for (int x = 0; x < kSize.width; ++x) {
        const double depth_px = width / 2 - distance_to_polyline({x + 0.5, y + 0.5}, line);
        if (std::abs(depth_px) < kReachPx) continue;
        ASSERT_NEAR(image.at(x, y).a, depth_px > 0 ? 255 : 0, 1) << i << " at " << x << ", " << y;
      }
    }
  }
}

TEST(Overlap, CurvedOutlinesThatOverlapCoverWhatTheTrueCurvesDo) {
  Random random(5);
  for (int i = 0; i < 40; ++i) {
    Path path;
    std::vector<Polygon> outlines(3);
    for (Polygon& outline : outlines) {
      const Polygon p = scribble(random, 6, 0, i < 20 ? 40 : 14);
      path.move_to(p[0]).cubic_to(p[1], p[2], p[3]).cubic_to(p[4], p[5], p[0]).close();
      trace(outline, {p[0], p[1], p[2], p[3]});
      trace(outline, {p[3], p[4], p[5], p[0]});
    }
    const FillRule rule = kRules[i % 2];
    const Image image = rendered(kSize, [&](Canvas& canvas) { canvas.fill(path, kWhite, rule); });
    EXPECT_LE(worst_error(image, wound_coverage(kSize, outlines, rule)), 16) << i;
  }
}

TEST(Overlap, ARetracedStrokeIsTheStrokeOnce) {
  Random random(6);
  for (int i = 0; i < 30; ++i) {
    const Point from = random_point(random, 2, 35);
    const Point to = i % 3 == 0 ? Point{40, from.y} : random_point(random, 2, 35);
    const auto stroked = [&, width = random.between(0.3, 5)](const Path& path) {
      return rendered(kSize, [&](Canvas& canvas) { canvas.stroke(path, kWhite, {width}); });
    };
    ASSERT_LE(
        worst_error(
            stroked(Path().move_to(from).line_to(to).line_to(from).line_to(mix(from, to, 0.7))),
            stroked(Path().move_to(from).line_to(to))),
        2)
        << i;
  }
}

TEST(Overlap, AMeshsOutlineIsThatOfItsTrianglesTogether) {
  Random random(7);
  for (int i = 0; i < 60; ++i) {
    Mesh mesh{scribble(random, i % 2 == 0 ? 9 : 40, -3, 44)};
    std::vector<Polygon> triangles;
    while (triangles.size() < 12) {
      Polygon& triangle = triangles.emplace_back();
      for (int k = 0; k < 3; ++k) {
        mesh.indices.push_back(random.integer(0, static_cast<int>(mesh.positions.size()) - 1));
        triangle.push_back(mesh.positions[mesh.indices.back()]);
      }
      if (cross(triangle[1] - triangle[0], triangle[2] - triangle[0]) < 0)
        std::ranges::reverse(triangle);
    }
    const Image image = rendered(kSize, [&](Canvas& canvas) { canvas.draw_mesh(mesh); });
    EXPECT_LE(worst_error(image, wound_coverage(kSize, triangles, FillRule::kNonZero)), 16) << i;
  }
}

TEST(Overlap, AMeshLaidOnItselfCompositesTwiceUpToItsEdges) {
  const Color below{20, 90, 160, 200};
  Random random(8);
  for (int i = 0; i <= static_cast<int>(Composite::kLighten); ++i) {
    Patch patch = random_patch(random, {4.3, 3.6, 30, 24}, 3, false);
    const Color color = random_color(random);
    patch.mesh.colors.assign(patch.mesh.positions.size(), color);
    const std::vector<std::uint32_t> once = patch.mesh.indices;
    patch.mesh.indices.insert(patch.mesh.indices.end(), once.begin(), once.end());
    const auto operation = static_cast<Composite>(i);
    const Image image = rendered(kSize, [&](Canvas& canvas) {
      canvas.fill_rect({0, 0, 99, 99}, below);
      canvas.set_composite(operation);
      canvas.set_alpha(0.6);
      canvas.draw_mesh(patch.mesh);
    });

    Exact source = exact(color);
    for (double& level : source) level *= 0.6;
    const Exact twice =
        composite_exactly(operation, source, composite_exactly(operation, source, exact(below)));
    const Image coverage = exact_coverage(kSize, patch.outline);
    const auto expected = [&](int x, int y) {
      Exact mixed = exact(below);
      for (int c = 0; c < 4; ++c) mixed[c] += (twice[c] - mixed[c]) * coverage.at(x, y).a / 255;
      return mixed;
    };
    EXPECT_LE(worst_error(image, expected), 3) << i;
  }
}

}  // namespace
}  // namespace tendril::test
