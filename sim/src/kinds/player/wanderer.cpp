// It is drawn 28 by 40, with its feet at the origin, and then scaled to the player's size.

#include "sim/src/kinds/player/wanderer.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/geometry/svg_path.h"

namespace tendril::sim {
namespace {

constexpr Point kDrawnSize{28, 40};
constexpr Color kInk = rgb(0x0b0714);
constexpr Color kEyes = rgb(0xfff3b8);
constexpr double kStrideInHeights = 2.2;  // two steps
constexpr double kBriskPxPerS = 260;

struct Gait {
  double pace = 0;   // 0 at rest, 1 at a run
  double turns = 0;  // of its stride
  Point wind;        // what it feels of its own speed, up to 1 each way
};

Gait gait_of(const PlayerState& state, double height_px) {
  const auto share = [](double px_per_s) { return std::clamp(px_per_s / kBriskPxPerS, -1.0, 1.0); };
  const Point speed = state.supported ? Point{state.run_px_per_s, 0} : state.velocity;
  return {std::abs(share(state.run_px_per_s)),
          state.walked_px / (kStrideInHeights * height_px),
          {-share(speed.x * state.facing), -share(speed.y / 2)}};
}

void draw_limb(Canvas& canvas, Point from, Point bend, Point to, Color color) {
  canvas.stroke(Path().move_to(from).quadratic_to(bend, to), color,
                {.width = 3.2, .cap = LineCap::kRound});
}

void draw_legs(Canvas& canvas, const PlayerState& state, const Gait& gait, Color color) {
  for (const double side : {-1.0, 1.0}) {
    const Point hip{3 * side, -11};
    const double turns = gait.turns + side / 4;
    const Point step{8 * wave(turns), -5 * std::max(0.0, wave(turns + 0.25))};
    const Point foot = state.supported ? Point{3.5 * side, -1.6} + step * gait.pace
                                       : Point{5 * side + 3 * gait.wind.x, -3 - 1.5 * side};
    const double bend = state.supported ? 2.5 * gait.pace : 3;
    draw_limb(canvas, hip, mix(hip, foot, 0.5) + Point{bend, 0}, foot, color);
  }
}

// It hangs at rest and streams in the wind, as a ribbon that narrows to its end.
void draw_scarf(Canvas& canvas, const Gait& gait, double turns, Color color) {
  constexpr int kPieces = 8;
  const Point way = unit_or(Point{-0.75, 0.55} + gait.wind * 2, {-1, 0});
  const double flutter = 0.25 + 0.45 * std::min(1.0, length(gait.wind));
  std::vector<Point> far_side;
  Path ribbon;
  Point at{-4, -22};
  for (int i = 0; i <= kPieces; ++i) {
    const double s = 1.0 * i / kPieces;
    const Point across = perpendicular(way) * (2.6 - 1.6 * s);
    ribbon.line_to(at + across);
    far_side.push_back(at - across);
    at = at + (way + perpendicular(way) * (flutter * wave(turns - 1.1 * s))) * 3.2;
  }
  for (int i = kPieces; i >= 0; --i) ribbon.line_to(far_side[i]);
  canvas.fill(ribbon, lit(color, 0.85));
}

void draw_cloak(Canvas& canvas, const Gait& gait, Color color) {
  const Point hem = Point{3.5 * gait.wind.x, std::min(0.0, 3 * gait.wind.y)};
  Path cloak;
  cloak.move_to({-6, -23}).line_to({6, -23}).quadratic_to({10, -16}, Point{10.5, -8} + hem / 2);
  cloak.quadratic_to(Point{0, -4.5} + hem / 2, Point{-11.5, -7.5} + hem);
  cloak.quadratic_to({-10, -16}, {-6, -23});
  canvas.fill(cloak, LinearGradient{{6, -20}, {-10, -6}, {{0, color}, {1, lit(color, 0.68)}}});
}

void draw_head(Canvas& canvas, bool blinks, Color color, Color scarf) {
  static const Path hood = parse_svg_path(
      "M 11.5 -29 C 11.5 -36 6 -40 -1 -40 C -6 -40 -10 -40 -15 -38.5 C -11 -36 -10.5 -33 -10.5 -29 "
      "C -10.5 -23 -5 -21 1 -21 C 7 -21 11.5 -23 11.5 -29 Z");
  static const Path face = Path().arc({{3.4, -29.4}, 7, 5.8}, 0, portable::kTau);
  static const Path collar = parse_svg_path("M -7 -22.5 Q 1 -18.5 7.5 -21.5");
  canvas.fill(hood, LinearGradient{{6, -38}, {-10, -22}, {{0.3, color}, {1, lit(color, 0.78)}}});
  canvas.fill(face, kInk);
  const double open = blinks ? 0.2 : 1;
  for (const double x : {1.6, 6.6}) {
    canvas.fill(Path().arc({{x, -29.6}, 1.35, 2.2 * open}, 0, portable::kTau), kEyes);
  }
  canvas.stroke(collar, scarf, {.width = 4, .cap = LineCap::kRound});
}

}  // namespace

void draw_wanderer(const DrawContext& context, const PlayerState& state, const Idling& idling) {
  Canvas& canvas = context.canvas;
  const Point size = context.settings.get(kPlayer.size);
  const Color color = context.settings.get(kPlayer.color);
  const Color scarf = context.settings.get(kPlayer.scarf);
  const Color limbs = lit(color, 0.55);
  const Gait gait = gait_of(state, size.y);
  const double squash = 0.22 * state.landing;
  canvas.translate({0, size.y / 2});
  canvas.scale(size.x / kDrawnSize.x * (1 + squash), size.y / kDrawnSize.y * (1 - squash));
  draw_legs(canvas, state, gait, limbs);

  // The rest breathes, bobs with each step and leans into the run.
  const double bob =
      0.4 * (1 + wave(idling.breath_hz * context.seconds)) + gait.pace * wave(2 * gait.turns);
  canvas.transform({1, 0, -0.1 * gait.pace, 1, 0, bob});
  draw_scarf(canvas, gait, idling.scarf_hz * context.seconds, scarf);
  if (state.holding) draw_limb(canvas, {3, -20}, {19, -33}, {1, -42}, limbs);
  draw_cloak(canvas, gait, color);
  draw_head(canvas, wrapped(context.seconds, idling.blink_every_s) > idling.blink_every_s - 0.12,
            color, scarf);
}

}  // namespace tendril::sim
