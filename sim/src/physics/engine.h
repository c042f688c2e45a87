#pragma once

#include "sim/src/physics/box2d_math.h"

#include <box2d/box2d.h>

#include <optional>
#include <set>
#include <vector>

#include "sim/src/physics/physics.h"

namespace tendril::sim {

// Box2D is tuned for things of 0.1 to 10 m. A power of two converts without rounding.
inline constexpr double kPxPerMetre = 32;

inline float to_metres(double px) { return static_cast<float>(px / kPxPerMetre); }
inline b2Vec2 to_metres(Point px) { return {to_metres(px.x), to_metres(px.y)}; }
inline b2AABB to_metres(const Bounds& px) { return {to_metres(px.low), to_metres(px.high)}; }
inline Point to_px(b2Vec2 metres) { return Point{metres.x, metres.y} * kPxPerMetre; }

struct Physics::Engine : b2ContactFilter, b2ContactListener {
  struct Body {
    b2Body* box2d = nullptr;
    std::size_t owner = 0;
    bool is_link = false;
    std::vector<BodyId> passes_through;
    int tangled = 0;  // contacts with other bodies that have several shapes, if it has too
    std::optional<std::size_t> walker;
  };

  struct Walker {
    BodyId id;
    Point at;
    Point size;
    b2Vec2 swept_to;  // where Box2D had it when `at` was last brought up to date
    std::set<BodyId> touched;

    Bounds box() const { return {at - size / 2, at + size / 2}; }
  };

  Engine();

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
  bool may_collide(b2Fixture* a, b2Fixture* b) const;
  // Counts one more contact between them, and returns the lesser count.
  int tangle(b2Fixture* a, b2Fixture* b);
  void recount_tangles();

  void PreSolve(b2Contact* contact, const b2Manifold* before) override;
  // Null for a shape that is not terrain.
  const Slab* slab_of(b2Fixture* fixture) const;
  // As much of `wanted_px` as the terrain lets `box` move along `axis`.
  double room(const Bounds& box, double Point::* axis, double wanted_px) const;
  void sweep(Walker& walker);

  static BodyId id_of(b2Fixture* fixture) {
    return static_cast<BodyId>(fixture->GetBody()->GetUserData().pointer);
  }
  const Body& record(BodyId id) const { return bodies[static_cast<std::size_t>(id)]; }
  b2Body& body(BodyId id) const { return *record(id).box2d; }
  Walker& walker(BodyId id) { return walkers[record(id).walker.value()]; }
  b2Joint*& joint(JointId id) { return joints[static_cast<std::size_t>(id)]; }
  JointId keep(const b2JointDef& definition);

  // Calls visit(fixture) for those near `box`, until it returns false.
  template <typename Visit>
  void query(const b2AABB& box, Visit visit) const {
    struct Callback : b2QueryCallback {
      explicit Callback(Visit& call) : forward(call) {}
      bool ReportFixture(b2Fixture* fixture) override { return forward(fixture); }
      Visit& forward;
    } callback(visit);
    world.QueryAABB(&callback, box);
  }

  b2World world{{0, 0}};
  b2Body* nowhere = nullptr;  // what pulls pull against
  std::vector<Body> bodies;
  std::vector<Slab> slabs;
  std::vector<Walker> walkers;
  std::vector<b2Joint*> joints;
  std::vector<JointId> free_joints;
  std::optional<Breakdown> breakdown;
};

}  // namespace tendril::sim
