// What Box2D is told about each contact before it solves it.

#include <algorithm>
#include <cmath>

#include "sim/src/physics/engine.h"

namespace tendril::sim {
namespace {

// A step in a surface that is lower than this is no step.
constexpr double kLowestStepPx = 0.1;
// The sine of the angle within which two normals are the same.
constexpr double kSameWay = 0.0005;

// Where one shape presses on another, which is the `surface`.
struct Pressing {
  Point normal;                                    // out of the surface
  double separation_px = HUGE_VAL;                 // the least
  std::array<Point, b2_maxManifoldPoints> points;  // on the surface's outline
  int count = 0;
};

Pressing pressing_of(const Physics::Engine& engine, const b2Manifold& manifold, b2Fixture* a,
                     b2Fixture* b, b2Fixture* surface) {
  b2WorldManifold world;
  world.Initialize(&manifold, a->GetBody()->GetTransform(), a->GetShape()->m_radius,
                   b->GetBody()->GetTransform(), b->GetShape()->m_radius);
  Pressing pressing{Point{world.normal.x, world.normal.y} * (surface == a ? 1 : -1)};
  for (int i = 0; i < manifold.pointCount; ++i) {
    pressing.separation_px = std::min(pressing.separation_px, world.separations[i] * kPxPerMetre);
    pressing.points[pressing.count++] = engine.nearest_on_outline(surface, to_px(world.points[i]));
  }
  return pressing;
}

// `surface` is a polygon.
Pressing pressing_of(const Physics::Engine& engine, b2Fixture* mover, b2Fixture* surface) {
  const auto* polygon = static_cast<const b2PolygonShape*>(surface->GetShape());
  const b2Transform& own = surface->GetBody()->GetTransform();
  const b2Transform& other = mover->GetBody()->GetTransform();
  b2Manifold manifold;
  if (mover->GetType() == b2Shape::e_circle) {
    b2CollidePolygonAndCircle(&manifold, polygon, own,
                              static_cast<const b2CircleShape*>(mover->GetShape()), other);
  } else {
    b2CollidePolygons(&manifold, polygon, own,
                      static_cast<const b2PolygonShape*>(mover->GetShape()), other);
  }
  return manifold.pointCount > 0 ? pressing_of(engine, manifold, surface, mover, surface)
                                 : Pressing{};
}

bool is_fixed(const b2Fixture* part) { return part->GetBody()->GetType() != b2_dynamicBody; }

// Things sink a little into what they rest on, and so catch on the side of its next part. Such a
// contact lies under the plane of a deeper one, which already keeps the mover away from it.
bool is_on_seam(const Physics::Engine& engine, b2Contact& contact, b2Fixture* mover,
                b2Fixture* surface) {
  const bool is_alone =
      !is_fixed(surface) && surface->GetBody()->GetFixtureList()->GetNext() == nullptr;
  if (is_alone || surface->GetType() != b2Shape::e_polygon) return false;
  const Pressing own = pressing_of(engine, *contact.GetManifold(), contact.GetFixtureA(),
                                   contact.GetFixtureB(), surface);
  bool is_hidden = false;
  engine.query(to_metres(Bounds{own.points[0], own.points[0]}.grown(1)), [&](b2Fixture* other) {
    const bool is_beside = other->GetBody() == surface->GetBody() ||
                           (is_fixed(other) && is_fixed(surface) && !is_fixed(mover));
    if (other == surface || !is_beside || other->GetType() != b2Shape::e_polygon) return true;
    const Pressing deeper = pressing_of(engine, mover, other);
    const bool is_same_way =
        std::abs(cross(own.normal, deeper.normal)) < kSameWay && dot(own.normal, deeper.normal) > 0;
    // A tilt may leave the mover a little shallower on the one than it is near the other's side.
    const double leeway_px = dot(own.normal, deeper.normal) < 0.5 ? kLowestStepPx : 0;
    if (deeper.separation_px >= own.separation_px + leeway_px || is_same_way) return true;
    is_hidden = std::all_of(own.points.begin(), own.points.begin() + own.count, [&](Point point) {
      return dot(deeper.normal, point - deeper.points[0]) < kLowestStepPx;
    });
    return !is_hidden;
  });
  return is_hidden;
}

// What a scene asks for wins over a default.
double bounce_between(const Material& a, const Material& b) {
  if (a.asks_bounce != b.asks_bounce) return a.asks_bounce ? a.bounce : b.bounce;
  return std::max(a.bounce, b.bounce);
}

}  // namespace

void Physics::Engine::PreSolve(b2Contact* contact, const b2Manifold* /*before*/) {
  b2Fixture* a = contact->GetFixtureA();
  b2Fixture* b = contact->GetFixtureB();
  const double bounce = bounce_between(record(id_of(a)).material, record(id_of(b)).material);
  contact->SetRestitution(static_cast<float>(bounce));
  // What gravity does in a few steps is no collision, or nothing would come to rest.
  constexpr float kRestingS = 16 * kStepS;
  constexpr double kSlowestBouncePxPerS = 0.05;
  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  contact->SetRestitutionThreshold(to_metres(kSlowestBouncePxPerS) +
                                   kRestingS *
                                       std::abs(b2Dot(world.GetGravity(), manifold.normal)));
  if (meets_walker(*contact, manifold.normal)) return;
  contact->SetEnabled(!is_on_seam(*this, *contact, a, b) && !is_on_seam(*this, *contact, b, a));
}

}  // namespace tendril::sim
