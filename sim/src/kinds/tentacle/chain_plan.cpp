#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/chain.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {
namespace {

constexpr double kShortestLinkPx = 0.2;  // Box2D cannot tell which way a shorter one points
constexpr double kLongestPx = 1e5;

// Equal links on a circular arc that bulges towards `down`.
std::vector<Point> sagging_pose(Point from, Point to, double length_px, int links, Point down) {
  std::vector<Point> points{from};
  const double span_px = distance(from, to);
  const double link_px = length_px / links;
  double low = 0;
  double high = 360.0 / links;
  for (int i = 0; i < 50; ++i) {
    const double turn = (low + high) / 2;
    const double reach_px = link_px * direction(turn * links / 2).y / direction(turn / 2).y;
    (reach_px > span_px ? low : high) = turn;
  }
  const Point along = unit_or(to - from, {1, 0});
  const double turn = cross(along, down) >= 0 ? low : -low;
  for (int i = 1; i < links; ++i) {
    const Point step = rotation(turn * ((links + 1) / 2.0 - i))(along) * link_px;
    points.push_back(length_px > span_px ? points.back() + step : mix(from, to, 1.0 * i / links));
  }
  points.push_back(to);
  return points;
}

Point anchor_of(const Settings& settings, const Key<Anchor>& key, const BuildContext& build,
                std::optional<ObjectIndex>& body) {
  if (const Anchor anchor = settings.get(key); anchor.id.empty()) return anchor.at;
  body = build.find_solid(settings, key);
  const SceneObject& tied = build.scene().objects[*body];
  return tied.kind->starts_at(tied.settings);
}

void settle_length(Settings& settings, std::optional<double> span_px) {
  if (!settings.has(kChain.length) && span_px) {
    if (*span_px < 1)
      settings.fail(kChain.to, R"(its ends are in the same place; part them, or give a "length")");
    if (*span_px > kLongestPx)
      settings.fail(kChain.to, "its length is past the limit of 100000 px");
  }
  settings.assume(kChain.length, span_px.value_or(200));
  const double length_px = settings.get(kChain.length);
  settings.assume(kChain.links, std::clamp(static_cast<int>(std::lround(length_px / 18)), 4, 40));
  if (length_px / settings.get(kChain.links) < kShortestLinkPx) {
    settings.fail(kChain.links,
                  fmt::format(R"(its links would be under {} px each; give it fewer "links" )"
                              R"(or more "length")",
                              kShortestLinkPx));
  }
  const Linkage joint = settings.get(kChain.joint);
  if (!span_px || joint == Linkage::kElastic) return;
  if (length_px < *span_px - 0.01) {
    settings.fail(kChain.length,
                  fmt::format("a {} {} px long cannot reach across the {:.2f} px between its "
                              "ends; lengthen it, or use joint: elastic",
                              settings.text(kChain.joint), length_px, *span_px));
  }
  if (joint == Linkage::kHinge && settings.get(kChain.links) == 1 && length_px > *span_px + 0.01) {
    settings.fail(kChain.links,
                  "one hinged link cannot sag; give it more links, or use joint: rope");
  }
}

}  // namespace

double sway_wave(double turns, double s) {
  return 0.75 * wave(turns - 0.7 * s) + 0.25 * wave(0.61 * turns - 1.3 * s);
}

std::vector<Point> free_pose(const Settings& now, Point root, double sway_degrees,
                             double sway_turns) {
  const int links = now.get(kChain.links);
  const double link_px = now.get(kChain.length) / links;
  const double angle = now.get(kChain.angle);
  const std::vector<double> curl = now.get(kChain.curl);
  std::vector<Point> points{root};
  for (int i = 0; i < links; ++i) {
    const double s = (i + 0.5) / links;
    double heading = angle + curl.back() * s * s * s + (curl.size() > 1 ? curl.front() * s : 0);
    if (sway_degrees != 0) heading += sway_degrees * (0.3 + 1.2 * s) * sway_wave(sway_turns, s);
    points.push_back(points.back() + direction(heading) * link_px);
  }
  return points;
}

ChainPlan plan_chain(Settings& settings, BuildContext& build) {
  ChainPlan plan{settings, build.self()};
  plan.phase = build.random().between(0, 10);
  settings.assume(kChain.stiffness, settings.get(kChain.joint) == Linkage::kElastic ? 1.5 : 0.0);
  if (settings.get(kChain.curl).size() > 2)
    settings.fail(kChain.curl, R"("curl" is one angle or two)");
  const Point root = anchor_of(settings, kChain.from, build, plan.root_body);
  if (settings.has(kChain.to)) {
    if (settings.has(kChain.grab))
      settings.fail(kChain.grab, R"(only a free tip can grab; remove "to")");
    for (const Field& key : Fields{kChain.angle, kChain.curl}) {
      if (!settings.given(key)) continue;
      build.warn(settings.place(key), fmt::format(R"("{}" has no effect beside "to")", key.name));
    }
    const Point tip = anchor_of(settings, kChain.to, build, plan.tip_body);
    settle_length(settings, distance(root, tip));
    const Point gravity = build.scene().settings.get(kScene.physics)->get(kPhysics.gravity);
    plan.start = sagging_pose(root, tip, settings.get(kChain.length), settings.get(kChain.links),
                              unit_or(gravity, {0, 1}));
  } else {
    settle_length(settings, std::nullopt);
    plan.start = free_pose(settings, root);
  }
  if (const auto grab = settings.get(kChain.grab)) plan.prey = build.find_solid(*grab, kGrab.body);
  plan.settings = settings;
  return plan;
}

}  // namespace tendril::sim
