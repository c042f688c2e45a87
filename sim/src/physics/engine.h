#pragma once

#include "sim/src/physics/box2d_math.h"

#include <box2d/box2d.h>

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "sim/src/physics/physics.h"
#include "sim/src/physics/ropes/island.h"

namespace tendril::sim {

// Box2D is tuned for things of 0.1 to 10 m. A power of two converts without rounding.
inline constexpr double kPxPerMetre = 32;

inline float to_metres(double px) { return static_cast<float>(px / kPxPerMetre); }
inline b2Vec2 to_metres(Point px) { return {to_metres(px.x), to_metres(px.y)}; }
inline b2AABB to_metres(const Bounds& px) { return {to_metres(px.low), to_metres(px.high)}; }
inline Point to_px(b2Vec2 metres) { return Point{metres.x, metres.y} * kPxPerMetre; }

inline constexpr const char* kBlewUp =
    "the physics blew up; try less stiffness, or masses closer to each other";

class Roping;

struct Physics::Engine : b2ContactFilter, b2ContactListener {
  struct Body {
    b2Body* box2d = nullptr;
    std::size_t owner = 0;
    Material material;
    double sweep_px = 0;            // how far a radian's turn moves its outline, at most
    double thinnest_px = HUGE_VAL;  // of its parts
    std::size_t first_slab = 0;
    bool is_terrain = false;
    int tangled = 0;         // contacts with other bodies that have several shapes, if it has too
    int neighbours = 0;      // contacts with bodies on the same spot
    bool has_unmet = false;  // more of those, which it was kept from meeting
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
  ~Engine() override;

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;

  // Counts one more contact between them, and returns the lesser count.
  int tangle(b2Fixture* a, b2Fixture* b);
  // Likewise if each holds the other's centre. False, instead, if both have `most` such already.
  bool crowd(b2Fixture* a, b2Fixture* b, int most);
  void recount_tangles();

  void BeginContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* before) override;
  // Returns whether the contact is a walker's with terrain, which it then settles.
  bool meets_walker(b2Contact& contact, b2Vec2 normal);
  Point nearest_on_outline(b2Fixture* fixture, Point to) const;
  // Null for a shape that is not terrain.
  const Slab* slab_of(b2Fixture* fixture) const;
  // As much of `wanted_px` as the terrain lets `box` move along `axis`.
  double room(const Bounds& box, double Point::* axis, double wanted_px) const;
  void sweep(Walker& walker);

  static BodyId id_of(b2Fixture* fixture) {
    return static_cast<BodyId>(fixture->GetBody()->GetUserData().pointer);
  }
  // Its place among its body's hulls.
  static std::size_t part_of(b2Fixture* fixture) { return fixture->GetUserData().pointer; }
  Solid& solid(BodyId id) { return solids[static_cast<std::size_t>(id)]; }
  Body& record(BodyId id) { return bodies[static_cast<std::size_t>(id)]; }
  const Body& record(BodyId id) const { return bodies[static_cast<std::size_t>(id)]; }
  b2Body& body(BodyId id) const { return *record(id).box2d; }
  Walker& walker(BodyId id) { return walkers[record(id).walker.value()]; }
  void wake_around(BodyId id) const;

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
  std::map<PullId, b2MouseJoint*> pulls;
  std::vector<Solid> solids;  // one for each body
  std::unique_ptr<Roping> roping;
  std::optional<Breakdown> breakdown;
  std::vector<Meeting> meetings;  // since they were last asked for
  // For each rope, the bodies that it has touched lately, and how many ticks ago.
  std::vector<std::pair<const Rope*, std::map<BodyId, int>>> brushes;
};

}  // namespace tendril::sim
