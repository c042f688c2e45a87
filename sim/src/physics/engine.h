#pragma once

#if TENDRIL_PORTABLE_PHYSICS
#include "sim/src/physics/box2d_math.h"
#endif

#include <box2d/box2d.h>

#include <optional>
#include <vector>

#include "sim/src/physics/physics.h"

namespace tendril::sim {

// Box2D is tuned for things of 0.1 to 10 m. A power of two converts without rounding.
inline constexpr double kPxPerMetre = 32;

inline float to_metres(double px) { return static_cast<float>(px / kPxPerMetre); }
inline b2Vec2 to_metres(Point px) { return {to_metres(px.x), to_metres(px.y)}; }
inline Point to_px(b2Vec2 metres) { return Point{metres.x, metres.y} * kPxPerMetre; }

struct Physics::Engine : b2ContactFilter {
  struct Body {
    b2Body* box2d = nullptr;
    std::size_t owner = 0;
    bool is_link = false;
    std::vector<BodyId> passes_through;
    int tangled = 0;  // contacts with other bodies that have several shapes, if it has too
  };

  Engine();

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
  bool may_collide(b2Fixture* a, b2Fixture* b) const;
  // Counts one more contact between them, and returns the lesser count.
  int tangle(b2Fixture* a, b2Fixture* b);
  void recount_tangles();

  static BodyId id_of(b2Fixture* fixture) {
    return static_cast<BodyId>(fixture->GetBody()->GetUserData().pointer);
  }
  const Body& record(BodyId id) const { return bodies[static_cast<std::size_t>(id)]; }
  b2Body& body(BodyId id) const { return *record(id).box2d; }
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
  std::vector<b2Joint*> joints;
  std::vector<JointId> free_joints;
  std::optional<Breakdown> breakdown;
};

}  // namespace tendril::sim
