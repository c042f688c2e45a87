#include "sim/src/kinds/hydra/graft.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/islands.h"

namespace tendril::sim::hydra {
namespace {

constexpr double kSmallestShare = 0.5;
constexpr double kMostLeanDegrees = 50;
constexpr double kClearancePx = 2;
constexpr int kNeckSteps = 16;
constexpr double kCandidateSizes[] = {1, 1, 1, 1, 1, 0.75, 0.75, 0.55, 0.55};
constexpr std::size_t kProbes = 24;

// With the stump's face as the x axis, and its middle as the origin.
struct Placement {
  Transform of_shape;
  Disc foot;
  Point heading;
  Transform to_world;
};

Placement place(const Silhouette& shape, const Stump& stump, double largest_px, bool mirrored) {
  const Point across = stump.face.heading();
  const Point heading{dot(across, stump.heading), cross(across, stump.heading)};
  const double half_width = stump.face.length() * heading.y / 2;
  const double most = largest_px / Silhouette::kSidePx;
  const double scale = std::clamp(half_width / shape.foot.radius, most * kSmallestShare, most);
  const double radius = shape.foot.radius * scale;
  const Transform turn = placed({}, heading) *
                         Transform::scaling(scale, mirrored ? -scale : scale) *
                         placed(shape.foot.centre, shape.heading).inverse().value();
  // The neck is long enough to taper gently, and to lift all of the shape clear of the face.
  double lowest = -radius;
  for (const Point point : shape.sprout.front()) lowest = std::min(lowest, turn(point).y);
  const double taper_px = std::min(1.5 * std::abs(half_width - radius), largest_px / 4);
  const Point foot = heading * (std::max(kClearancePx - lowest, radius + taper_px) / heading.y);
  return {Transform::translation(foot) * turn,
          {foot, radius},
          heading,
          placed(stump.face.middle(), across)};
}

Polygon neck_of(const Placement& placement, double face_px) {
  const Point at_face{face_px / 2, 0};
  const Point at_foot = -perpendicular(placement.heading) * placement.foot.radius;
  Polygon neck(2 * kNeckSteps + 2);
  for (int i = 0; i <= kNeckSteps; ++i) {
    const double t = 1.0 * i / kNeckSteps;
    const Point half = mix(at_face, at_foot, smoothstep(t));
    neck[i] = placement.foot.centre * t + half;
    neck[neck.size() - 1 - i] = placement.foot.centre * t - half;
  }
  return neck;
}

// How much of the outline is lost to sight, where leaving the room counts double.
int crowding(const Polygon& outline, const Transform& to_world, const Anatomy& others,
             const Bounds& room) {
  int count = 0;
  for (std::size_t i = 0; i < kProbes; ++i) {
    const Point point = to_world(outline[i * outline.size() / kProbes]);
    const auto covers = [&](const Piece& piece) {
      return piece.flesh->bounds.contains({point, point}) && contains(piece.flesh->figure, point);
    };
    count += !room.contains({point, point}) ? 2 : std::ranges::any_of(others.pieces(), covers);
  }
  return count;
}

}  // namespace

Stump stump_of(const Figure& figure, const Segment& face) {
  const Point out = perpendicular(face.heading());
  Polygon around;
  for (int i = 0; i < 24; ++i)
    around.push_back(face.middle() + direction(15.0 * i) * 1.5 * face.length());
  for (const Figure& island : islands_of(intersected(figure, {around}))) {
    if (contacts(island, face.reversed()).empty()) continue;
    const Point heading = unit_or(face.middle() - centroid_of(island), out);
    const Point most = direction(kMostLeanDegrees);
    if (dot(heading, out) >= most.x) return {face, heading};
    if (dot(heading, out) <= 0) break;
    return {face, out * most.x + face.heading() * std::copysign(most.y, cross(heading, out))};
  }
  return {face, out};
}

Figure grafted(const Silhouette& shape, const Stump& stump, double largest_px, bool mirrored) {
  const Placement placement = place(shape, stump, largest_px, mirrored);
  const Figure whole =
      united(transformed(shape.sprout, placement.to_world * placement.of_shape),
             transformed({neck_of(placement, stump.face.length())}, placement.to_world));
  for (Figure& island : islands_of(whole)) {
    if (contacts(island, stump.face).empty()) continue;
    // Where the neck closes a gap in the shape, it may leave a pinhole.
    std::erase_if(island, [](const Polygon& ring) { return std::abs(signed_area(ring)) < 1; });
    return std::move(island);
  }
  return {};
}

Figure best_graft(const Silhouettes& library, const Stump& stump, double largest_px,
                  const Anatomy& others, const Bounds& room, Random& random) {
  struct Candidate {
    const Silhouette* shape = nullptr;
    bool mirrored = false;
    double largest_px = 0;
    int crowding = std::numeric_limits<int>::max();
  } best;
  for (const double share : kCandidateSizes) {
    Candidate next{&one_of(library, random)};
    next.mirrored = random.chance(0.5) && next.shape->may_mirror;
    next.largest_px = share * largest_px;
    const Placement at = place(*next.shape, stump, next.largest_px, next.mirrored);
    next.crowding = crowding(next.shape->sprout.front(), at.to_world * at.of_shape, others, room);
    // A smaller one must be clearly better.
    if (next.crowding + (next.largest_px < best.largest_px ? 2 : 0) < best.crowding) best = next;
    if (best.crowding == 0) break;
  }
  return grafted(*best.shape, stump, best.largest_px, best.mirrored);
}

}  // namespace tendril::sim::hydra
