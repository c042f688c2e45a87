#include "sim/src/kinds/tentacle/posture.h"

#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/keys.h"

namespace tendril::sim {
namespace {

constexpr double kRousingHz = 0.9;
constexpr double kRelaxingHz = 0.6;
constexpr double kTrackingHz = 2.5;
constexpr double kChangingSidesHz = 0.8;
// It keeps to its side until the goal is this far over on the other, and likewise behind it.
constexpr double kLoyaltyDegrees = 25;

// Reaching adds these two to the heading at `s`: a turn near the root, and a curl all along.
struct Bend {
  double turn_degrees = 0;
  double curl_degrees = 0;
  double swivel = 0;  // the share of the turn that the root itself makes

  double turned(double s) const { return 1 - (1 - swivel) * (1 - s) * (1 - s) * (1 - s) * (1 - s); }
  static double curled(double s) { return s * (0.6 + 0.4 * s); }
  double at(double s) const { return turn_degrees * turned(s) + curl_degrees * curled(s); }
};

// A bend at the root would keep it from what is very near, or nearly too far.
double swivel_for(double reach) {
  return 0.2 + 0.75 * reach * reach * reach * reach + 0.8 * (1 - reach) * (1 - reach) * (1 - reach);
}

// The curve that curls to that `side` and puts the tip of links with these `headings` at the goal,
// which is `reach` of their length away. Gauss-Newton, from what an arc would need.
Bend curve_to(const Numbers& headings, double bearing_degrees, double reach, double side) {
  constexpr int kIterations = 10;
  constexpr double kMostCurlDegrees = 600;
  constexpr double kMostStepDegrees = 40;
  const auto links = static_cast<double>(headings.size());
  const Point goal = direction(bearing_degrees) * (reach * links);
  Bend curve{0, side * to_degrees(std::sqrt(30 * (1 - reach))), swivel_for(reach)};
  curve.turn_degrees = (bearing_degrees - 0.45 * curve.curl_degrees) / (0.8 + 0.2 * curve.swivel);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Point miss = goal;
    Point by_turn;
    Point by_curl;
    for (std::size_t i = 0; i < headings.size(); ++i) {
      const double s = (static_cast<double>(i) + 0.5) / links;
      const Point way = direction(headings[i] + curve.at(s));
      miss = miss - way;
      by_turn = by_turn + perpendicular(way) * curve.turned(s);
      by_curl = by_curl + perpendicular(way) * Bend::curled(s);
    }
    // Damped, since a straight arm gains no reach by curling either way.
    const double damping = 2e-4 * links * links;
    const double tt = dot(by_turn, by_turn) + damping;
    const double tc = dot(by_turn, by_curl);
    const double cc = dot(by_curl, by_curl) + damping;
    const double wanted =
        to_degrees((tt * dot(by_curl, miss) - tc * dot(by_turn, miss)) / (tt * cc - tc * tc));
    const double curl =
        side * std::clamp(side * (curve.curl_degrees +
                                  std::clamp(wanted, -kMostStepDegrees, kMostStepDegrees)),
                          0.0, kMostCurlDegrees);
    const double turn = (to_degrees(dot(by_turn, miss)) - tc * (curl - curve.curl_degrees)) / tt;
    curve = {curve.turn_degrees + std::clamp(turn, -kMostStepDegrees, kMostStepDegrees), curl,
             curve.swivel};
  }
  return curve;
}

}  // namespace

double SwayWave::at(double s) const {
  return 0.75 * wave(turns - 0.7 * s) + 0.25 * wave(ratio * turns - 1.3 * s);
}

void Posture::Eased::follow(double wanted, double hz) {
  const double step = portable::kTau * hz * kTickS;
  rate = (rate + step * step * (wanted - value)) / ((1 + step) * (1 + step));
  value += rate;
}

void Posture::aim(const Settings& now, std::optional<Point> goal) {
  constexpr double kAtRest = 1e-3;
  const bool was_at_rest = eagerness_.value < kAtRest;
  if (!goal) {
    was_at_rest ? void(eagerness_ = {}) : eagerness_.follow(0, kRelaxingHz);
    return;
  }
  eagerness_.follow(1, kRousingHz);
  const double seen = to_degrees(portable::atan2(goal->y, goal->x)) - now.get(kChain.angle);
  const double nearest =
      wrapped(seen - bearing_degrees_.value + 180, 360) - 180 + bearing_degrees_.value;
  const double bearing = !was_at_rest && std::abs(nearest) < 180 + kLoyaltyDegrees
                             ? nearest
                             : wrapped(seen + 180, 360) - 180;
  if (was_at_rest) wanted_side_ = now.get(kChain.curl).back() < 0 ? -1 : 1;
  if (std::abs(bearing) > kLoyaltyDegrees) wanted_side_ = bearing > 0 ? 1 : -1;
  const double distance_px = std::min(length(*goal), now.get(kChain.length));
  if (was_at_rest) {
    bearing_degrees_ = {bearing};
    distance_px_ = {distance_px};
    side_ = {wanted_side_};
  }
  bearing_degrees_.follow(bearing, kTrackingHz);
  distance_px_.follow(distance_px, kTrackingHz);
  side_.follow(wanted_side_, kChangingSidesHz);
}

std::vector<Point> Posture::points(const Settings& now, Point root,
                                   std::optional<SwayWave> sway) const {
  const int links = now.get(kChain.links);
  const double length_px = now.get(kChain.length);
  const double sway_degrees = sway ? now.get(kChain.sway) : 0;
  Numbers sways(links);
  for (int i = 0; i < links && sway_degrees != 0; ++i) {
    const double s = (i + 0.5) / links;
    sways[i] = sway_degrees * (0.3 + 1.2 * s) * sway->at(s);
  }
  Bend curve;
  for (const double side : {-1.0, 1.0}) {
    const double share = eagerness() * (1 + side * side_.value) / 2;
    if (share < 1e-6) continue;
    const Bend own = curve_to(sways, bearing_degrees_.value,
                              std::clamp(distance_px_.value / length_px, 0.0, 1.0), side);
    curve = {curve.turn_degrees + own.turn_degrees * share,
             curve.curl_degrees + own.curl_degrees * share, own.swivel};
  }
  const double angle = now.get(kChain.angle);
  const Numbers curl = now.get(kChain.curl);
  const double calm = 1 - eagerness();
  std::vector<Point> points{root};
  for (int i = 0; i < links; ++i) {
    const double s = (i + 0.5) / links;
    const double heading =
        angle + calm * curl.back() * s * s * s + (curl.size() > 1 ? calm * curl.front() * s : 0);
    points.push_back(points.back() +
                     direction(heading + sways[i] + curve.at(s)) * (length_px / links));
  }
  return points;
}

}  // namespace tendril::sim
