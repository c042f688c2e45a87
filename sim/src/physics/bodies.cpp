#include <tendril/error.h>

#include <algorithm>
#include <limits>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/physics/engine.h"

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

Polygon corners_of(const b2Shape& shape) {
  const auto& polygon = static_cast<const b2PolygonShape&>(shape);
  Polygon corners;
  for (int i = 0; i < polygon.m_count; ++i) corners.push_back(to_px(polygon.m_vertices[i]));
  return corners;
}

// Of a body's shapes, with a density of 1, about its origin. In double precision, since Box2D's
// own sums assert on a small shape far from the origin.
struct Moments {
  double area = 0;
  Point first;
  double second = 0;

  void add(const b2Shape& shape) {
    if (shape.GetType() == b2Shape::e_circle) {
      const double radius = shape.m_radius * kPxPerMetre;
      area += portable::kPi * radius * radius;
      second += portable::kPi * radius * radius * radius * radius / 2;
      return;
    }
    const Polygon corners = corners_of(shape);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point a = corners[i];
      const Point b = corners[(i + 1) % corners.size()];
      area += cross(a, b) / 2;
      first = first + (a + b) * (cross(a, b) / 6);
      second += cross(a, b) * (dot(a, a) + dot(a, b) + dot(b, b)) / 12;
    }
  }
};

Point nearest_in(const b2Fixture& fixture, Point to) {
  if (fixture.TestPoint(to_metres(to))) return to;
  const b2Body& body = *fixture.GetBody();
  if (fixture.GetType() == b2Shape::e_circle) {
    const Point centre = to_px(body.GetPosition());
    return centre + unit_or(to - centre, {}) * (fixture.GetShape()->m_radius * kPxPerMetre);
  }
  Polygon outline = corners_of(*fixture.GetShape());
  for (Point& corner : outline) corner = to_px(body.GetWorldPoint(to_metres(corner)));
  outline.push_back(outline.front());
  return nearest_on(outline, to).point;
}

}  // namespace

Physics::Physics() : engine_(std::make_unique<Engine>()) {}
Physics::~Physics() = default;

BodyId Physics::add_body(const BodySpec& spec) {
  if (engine_->bodies.size() >= kMaxBodies) {
    throw InputError("the world is past the limit of 50,000 bodies, counting tentacles' links");
  }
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
  engine_->bodies.push_back({engine_->world.CreateBody(&definition), spec.owner, spec.is_link});
  return static_cast<BodyId>(definition.userData.pointer);
}

void Physics::add_polygon(BodyId body, std::span<const Point> convex_clockwise) {
  b2PolygonShape shape;
  set_corners(shape, convex_clockwise);
  engine_->body(body).CreateFixture(&shape, 0);
}

void Physics::remove_shapes(BodyId body) {
  b2Body& bare = engine_->body(body);
  while (b2Fixture* part = bare.GetFixtureList()) bare.DestroyFixture(part);
}

void Physics::set_circle(BodyId body, double radius_px) {
  b2CircleShape shape;
  shape.m_radius = to_metres(radius_px);
  b2Body& round = engine_->body(body);
  if (round.GetFixtureList() == nullptr) round.CreateFixture(&shape, 0);
  float& radius = round.GetFixtureList()->GetShape()->m_radius;
  if (radius == shape.m_radius) return;
  radius = shape.m_radius;
  round.SetAwake(true);
}

// A thin box with a thick skin.
void Physics::set_capsule(BodyId body, Point from, Point to, double radius_px) {
  constexpr double kCorePx = 0.25;
  const Point along = unit_or(to - from, {1, 0}) * kCorePx;
  const Point across = perpendicular(along);
  const Point corners[] = {from - along - across, to + along - across, to + along + across,
                           from - along + across};
  b2PolygonShape shape;
  set_corners(shape, corners);
  shape.m_radius = to_metres(radius_px - kCorePx);
  if (b2Fixture* fixture = engine_->body(body).GetFixtureList()) {
    *static_cast<b2PolygonShape*>(fixture->GetShape()) = shape;
  } else {
    engine_->body(body).CreateFixture(&shape, 0);
  }
}

void Physics::set_material(BodyId body, const Material& material) {
  b2Body& changed = engine_->body(body);
  for (b2Fixture* part = changed.GetFixtureList(); part != nullptr; part = part->GetNext()) {
    part->SetFriction(static_cast<float>(material.friction));
    part->SetRestitution(static_cast<float>(material.bounce));
  }
  for (b2ContactEdge* edge = changed.GetContactList(); edge != nullptr; edge = edge->next) {
    edge->contact->ResetFriction();
    edge->contact->ResetRestitution();
  }
}

void Physics::set_mass(BodyId body, double kg) {
  b2Body& changed = engine_->body(body);
  b2MassData data{static_cast<float>(kg), {0, 0}, 0};
  if (!changed.IsFixedRotation() && changed.GetFixtureList() != nullptr) {
    Moments moments;
    for (b2Fixture* part = changed.GetFixtureList(); part != nullptr; part = part->GetNext()) {
      moments.add(*part->GetShape());
    }
    const Point centre = moments.first / moments.area;
    // Box2D subtracts the centre's share again, in single precision, and must be left with some.
    const double gyration2 = std::max(moments.second / moments.area, dot(centre, centre) * 1.0001);
    data.center = to_metres(centre);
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

void Physics::never_collide(BodyId link, BodyId other) {
  engine_->bodies[static_cast<std::size_t>(link)].passes_through.push_back(other);
}

Point Physics::position(BodyId body) const {
  const Engine::Body& record = engine_->record(body);
  return record.walker ? engine_->walkers[*record.walker].at : to_px(record.box2d->GetPosition());
}

Point Physics::velocity(BodyId body) const {
  return to_px(engine_->body(body).GetLinearVelocity());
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
    const Point point = nearest_in(*part, to);
    if (distance(point, to) >= least) continue;
    best = point;
    least = distance(point, to);
  }
  return best;
}

std::vector<BodyId> Physics::ground_near(Point point, double margin_px) const {
  const Point margin{margin_px, margin_px};
  std::vector<BodyId> found;
  engine_->query({to_metres(point - margin), to_metres(point + margin)}, [&](b2Fixture* fixture) {
    if (fixture->GetBody()->GetType() != b2_dynamicBody &&
        distance(nearest_in(*fixture, point), point) <= margin_px) {
      found.push_back(Engine::id_of(fixture));
    }
    return true;
  });
  return found;
}

}  // namespace tendril::sim
