#include <tendril/error.h>

#include <algorithm>
#include <limits>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/physics/engine.h"
#include "sim/src/physics/roping.h"

namespace tendril::sim {
namespace {

// Fills in what b2PolygonShape::Set would, which asserts on shapes that it finds too small.
void set_corners(b2PolygonShape& shape, std::span<const Point> corners) {
  shape.m_count = static_cast<int>(corners.size());
  Point sum;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point outward =
        -perpendicular(unit_or(corners[(i + 1) % corners.size()] - corners[i], {}));
    shape.m_vertices[i] = to_metres(corners[i]);
    shape.m_normals[i] = {static_cast<float>(outward.x), static_cast<float>(outward.y)};
    sum = sum + corners[i];
  }
  shape.m_centroid = to_metres(sum / static_cast<double>(corners.size()));
}

// Of a body's shapes, with a density of 1, about its origin. In double precision, since Box2D's
// own sums assert on a small shape far from the origin.
struct Moments {
  double area = 0;
  Point first;
  double second = 0;

  void add(const Hull& hull) {
    const double radius = hull.radius_px;
    area += portable::kPi * radius * radius;
    second += portable::kPi * radius * radius * radius * radius / 2;
    const Polygon& corners = hull.corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point a = corners[i];
      const Point b = corners[(i + 1) % corners.size()];
      area += cross(a, b) / 2;
      first = first + (a + b) * (cross(a, b) / 6);
      second += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
    }
  }
};

// Across the part's narrowest way.
double thickness_of(std::span<const Point> corners) {
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point along = unit_or(corners[(i + 1) % corners.size()] - corners[i], {});
    double most = 0;
    for (const Point corner : corners) most = std::max(most, cross(along, corner - corners[i]));
    least = std::min(least, most);
  }
  return least;
}

void check_room(const Physics::Engine& engine, std::size_t more) {
  if (engine.bodies.size() + engine.roping->links() + more > kMaxBodies) {
    throw InputError("the world is past the limit of 50,000 bodies, counting tentacles' links");
  }
}

// From the outline, and negative inside.
Gap gap_from(const b2Fixture& fixture, const Hull& hull, Point to) {
  const b2Transform& placed = fixture.GetBody()->GetTransform();
  Stance stance;
  stance.forward = {placed.q.c, placed.q.s};
  const Gap gap = gap_to(hull, stance.unturned(to - to_px(placed.p)));
  return {gap.px - hull.radius_px, stance.turned(gap.normal)};
}

Gap gap_from(const Physics::Engine& engine, b2Fixture* part, Point to) {
  const auto body = static_cast<std::size_t>(Physics::Engine::id_of(part));
  return gap_from(*part, engine.solids[body].hulls[Physics::Engine::part_of(part)], to);
}

}  // namespace

Point Physics::Engine::nearest_on_outline(b2Fixture* fixture, Point to) const {
  const Gap gap = gap_from(*this, fixture, to);
  return to - gap.normal * gap.px;
}

void Physics::Engine::wake_around(BodyId id) const {
  body(id).SetAwake(true);
  for (b2ContactEdge* edge = body(id).GetContactList(); edge != nullptr; edge = edge->next)
    edge->other->SetAwake(true);
}

Rope& Physics::add_rope(std::size_t owner, std::span<const Point> points, int rank) {
  check_room(*engine_, points.size() - 1);
  Rope& rope = engine_->roping->add(owner, points, rank);
  engine_->brushes.push_back({&rope, {}});
  return rope;
}

Physics::Physics() : engine_(std::make_unique<Engine>()) {}
Physics::~Physics() = default;

BodyId Physics::add_body(const BodySpec& spec) {
  check_room(*engine_, 1);
  if (std::max(std::abs(spec.at.x), std::abs(spec.at.y)) > 2 * kFarPx)
    throw InputError("its groups put it too far out; the world reaches 1,000,000 px each way");
  b2BodyDef definition;
  definition.type = spec.mobility == Mobility::kDynamic  ? b2_dynamicBody
                    : spec.mobility == Mobility::kDriven ? b2_kinematicBody
                                                         : b2_staticBody;
  definition.position = to_metres(spec.at);
  definition.angle = static_cast<float>(to_radians(spec.angle_degrees));
  definition.linearVelocity = to_metres(spec.velocity);
  definition.angularVelocity = static_cast<float>(to_radians(spec.spin_degrees_per_s));
  definition.fixedRotation = !spec.turns;
  definition.userData.pointer = engine_->bodies.size();
  engine_->bodies.push_back({engine_->world.CreateBody(&definition), spec.owner});
  engine_->solids.emplace_back();
  return static_cast<BodyId>(definition.userData.pointer);
}

void Physics::add_polygon(BodyId body, std::span<const Point> convex_clockwise) {
  b2PolygonShape shape;
  set_corners(shape, convex_clockwise);
  std::vector<Hull>& hulls = engine_->solid(body).hulls;
  engine_->body(body).CreateFixture(&shape, 0)->GetUserData().pointer = hulls.size();
  Hull& hull = hulls.emplace_back(Hull{{convex_clockwise.begin(), convex_clockwise.end()}});
  hull.core = to_px(shape.m_centroid);
  hull.core_radius_px = std::max(0.0, -0.8 * gap_to(hull, hull.core).px);
  Engine::Body& record = engine_->record(body);
  record.thinnest_px = std::min(record.thinnest_px, thickness_of(convex_clockwise));
  // From the centre of mass, which is no further out than the corners.
  for (const Point corner : convex_clockwise)
    record.sweep_px = std::max(record.sweep_px, 2 * length(corner));
}

void Physics::remove_shapes(BodyId body) {
  b2Body& bare = engine_->body(body);
  while (b2Fixture* part = bare.GetFixtureList()) bare.DestroyFixture(part);
  engine_->solid(body).hulls.clear();
}

void Physics::set_circle(BodyId body, double radius_px) {
  b2CircleShape shape;
  shape.m_radius = to_metres(radius_px);
  b2Body& round = engine_->body(body);
  if (round.GetFixtureList() == nullptr) round.CreateFixture(&shape, 0);
  engine_->solid(body).hulls = {{{Point{}}, radius_px}};
  engine_->record(body).thinnest_px = 2 * radius_px;
  float& radius = round.GetFixtureList()->GetShape()->m_radius;
  if (radius == shape.m_radius) return;
  radius = shape.m_radius;
  engine_->wake_around(body);
}

void Physics::set_material(BodyId body, const Material& material) {
  Material& before = engine_->record(body).material;
  if (before.friction != material.friction) engine_->wake_around(body);
  before = material;
  engine_->solid(body).friction = material.friction;
  b2Body& changed = engine_->body(body);
  for (b2Fixture* part = changed.GetFixtureList(); part != nullptr; part = part->GetNext()) {
    part->SetFriction(static_cast<float>(material.friction));
  }
  for (b2ContactEdge* edge = changed.GetContactList(); edge != nullptr; edge = edge->next) {
    edge->contact->ResetFriction();
  }
}

void Physics::set_mass(BodyId body, double kg) {
  b2Body& changed = engine_->body(body);
  b2MassData data{static_cast<float>(kg), {0, 0}, 0};
  if (!changed.IsFixedRotation() && changed.GetFixtureList() != nullptr) {
    Moments moments;
    for (const Hull& hull : engine_->solid(body).hulls) moments.add(hull);
    const Point centre = moments.first / moments.area;
    // Box2D subtracts the centre's share again, in single precision, and must be left with some.
    const double gyration2 = std::max(moments.second / moments.area, dot(centre, centre) * 1.0001);
    data.center = to_metres(centre);
    engine_->solid(body).kg_px2 = kg * (gyration2 - dot(centre, centre));
    data.I = static_cast<float>(kg * gyration2 / (kPxPerMetre * kPxPerMetre));
  }
  // Box2D would keep the origin's velocity, and so change the centre's.
  const b2Vec2 velocity = changed.GetLinearVelocity();
  const bool heavier_or_lighter = changed.GetMass() != data.mass;
  changed.SetMassData(&data);
  changed.SetLinearVelocity(velocity);
  if (heavier_or_lighter) changed.SetAwake(true);
}

void Physics::set_drag(BodyId body, double per_s) {
  engine_->body(body).SetLinearDamping(static_cast<float>(per_s));
  engine_->body(body).SetAngularDamping(static_cast<float>(per_s));
}

Point Physics::position(BodyId body) const {
  const Engine::Body& record = engine_->record(body);
  return record.walker ? engine_->walkers[*record.walker].at : to_px(record.box2d->GetPosition());
}

Point Physics::velocity(BodyId body) const {
  return to_px(engine_->body(body).GetLinearVelocity());
}

Transform Physics::placement(BodyId body) const {
  const b2Rot& turn = engine_->body(body).GetTransform().q;
  return placed(position(body), {turn.c, turn.s});
}

double Physics::angle_degrees(BodyId body) const {
  return to_degrees(engine_->body(body).GetAngle());
}

double Physics::spin_degrees_per_s(BodyId body) const {
  return to_degrees(engine_->body(body).GetAngularVelocity());
}

double Physics::mass(BodyId body) const { return engine_->body(body).GetMass(); }

Point Physics::nearest_point(BodyId body, Point to) const {
  Point best = position(body);
  double least = std::numeric_limits<double>::infinity();
  for (b2Fixture* part = engine_->body(body).GetFixtureList(); part != nullptr;
       part = part->GetNext()) {
    const Gap gap = gap_from(*engine_, part, to);
    if (gap.px >= least) continue;
    best = to - gap.normal * std::max(gap.px, 0.0);
    least = gap.px;
  }
  return best;
}

std::vector<BodyId> Physics::ground_near(Point point, double margin_px) const {
  const Point margin{margin_px, margin_px};
  std::vector<BodyId> found;
  engine_->query({to_metres(point - margin), to_metres(point + margin)}, [&](b2Fixture* fixture) {
    if (fixture->GetBody()->GetType() != b2_dynamicBody &&
        gap_from(*engine_, fixture, point).px <= margin_px) {
      found.push_back(Engine::id_of(fixture));
    }
    return true;
  });
  return found;
}

}  // namespace tendril::sim
