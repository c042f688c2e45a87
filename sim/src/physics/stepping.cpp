#include <tendril/sim/world.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <mutex>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "sim/src/physics/roping.h"

namespace tendril::sim {
namespace {

constexpr int kVelocityIterations = 3;
constexpr int kPositionIterations = 2;
// Past this, single precision is too coarse to simulate with, so what has fallen there stays.
constexpr double kEdgeOfWorldPx = 4e6;
// Box2D lists every overlapping pair before it asks which of them collide.
constexpr long kMaxOverlaps = 20'000'000;

// It also searches a body's contacts before adding one, which for two intricate outlines that lie
// across each other would take hours.
constexpr int kMaxTangled = 4'000;

// Bodies on one spot would each meet all the others. This many are enough to push them apart.
constexpr int kMostNeighbours = 24;

constexpr const char* kTooTangled =
    "its outline overlaps another's past the limit of 4,000 places; part them, or simplify one";
constexpr const char* kTooManyContacts =
    "so many bodies overlap here that the world is past the limit of 500,000 contacts; spread "
    "them out";

// Box2D fills a global table when it makes its first contact, without a lock.
void make_first_contact() {
  b2World world({0, 0});
  b2BodyDef body;
  body.type = b2_dynamicBody;
  b2CircleShape circle;
  circle.m_radius = 1;
  for (int i = 0; i < 2; ++i) world.CreateBody(&body)->CreateFixture(&circle, 1);
  world.Step(0, 0, 0);
}

// Box2D would put to sleep whatever is slow. Only friction should bring a thing to rest.
bool may_sleep(const b2Body& body) {
  if (body.GetLinearVelocity() == b2Vec2_zero && body.GetAngularVelocity() == 0) return true;
  for (const b2ContactEdge* edge = body.GetContactList(); edge != nullptr; edge = edge->next) {
    const b2Contact& contact = *edge->contact;
    const b2Manifold& manifold = *contact.GetManifold();
    for (int i = 0; i < manifold.pointCount; ++i) {
      if (contact.GetFriction() * manifold.points[i].normalImpulse > 0) return true;
    }
  }
  return false;
}

void prepare(const Physics::Engine::Body& record) {
  b2Body& body = *record.box2d;
  if (!body.IsAwake()) return;
  body.SetSleepingAllowed(!record.walker && may_sleep(body));
  // Box2D always sweeps against what is fixed, and for a bullet against other bodies too.
  body.SetBullet(length(to_px(body.GetLinearVelocity())) * kStepS > record.thinnest_px / 2);
}

// Returns false if the body's state is no longer finite.
bool restrain(b2Body& body) {
  if (!body.GetPosition().IsValid() || !body.GetLinearVelocity().IsValid() ||
      !b2IsValid(body.GetAngle())) {
    return false;
  }
  if (body.GetType() != b2_dynamicBody || !body.IsEnabled()) return true;
  const Point velocity = to_px(body.GetLinearVelocity());
  if (const double speed = length(velocity); speed > kTopSpeedPxPerS) {
    body.SetLinearVelocity(to_metres(velocity * (kTopSpeedPxPerS / speed)));
  }
  if (length(to_px(body.GetPosition())) > kEdgeOfWorldPx) {
    body.SetAwake(false);
    body.SetEnabled(false);
  }
  return true;
}

}  // namespace

Physics::Engine::~Engine() = default;

Physics::Engine::Engine() : roping(std::make_unique<Roping>(*this)) {
  static std::once_flag once;
  std::call_once(once, make_first_contact);

  world.SetAutoClearForces(false);
  world.SetContactFilter(this);
  world.SetContactListener(this);
  const b2BodyDef fixed;
  nowhere = world.CreateBody(&fixed);
}

int Physics::Engine::tangle(b2Fixture* a, b2Fixture* b) {
  const auto is_compound = [](b2Fixture* part) {
    return part->GetBody()->GetFixtureList()->GetNext() != nullptr;
  };
  if (!is_compound(a) || !is_compound(b)) return 0;
  const auto count = [&](b2Fixture* part) {
    return ++bodies[static_cast<std::size_t>(id_of(part))].tangled;
  };
  return std::min(count(a), count(b));
}

bool Physics::Engine::crowd(b2Fixture* a, b2Fixture* b, int most) {
  const auto holds_centre = [](b2Fixture* part, b2Fixture* other) {
    return part->GetBody()->GetType() == b2_dynamicBody &&
           part->TestPoint(other->GetBody()->GetWorldCenter());
  };
  if (!holds_centre(a, b) || !holds_centre(b, a)) return true;
  Body& one = bodies[static_cast<std::size_t>(id_of(a))];
  Body& other = bodies[static_cast<std::size_t>(id_of(b))];
  if (std::min(one.neighbours, other.neighbours) >= most) {
    one.has_unmet = other.has_unmet = true;
    return false;
  }
  ++one.neighbours;
  ++other.neighbours;
  return true;
}

void Physics::Engine::recount_tangles() {
  for (Body& each : bodies) each.tangled = each.neighbours = 0;
  for (b2Contact* contact = world.GetContactList(); contact != nullptr;
       contact = contact->GetNext()) {
    tangle(contact->GetFixtureA(), contact->GetFixtureB());
    crowd(contact->GetFixtureA(), contact->GetFixtureB(), INT_MAX);
  }
  // Box2D offers a pair again only when one of them has moved far, or is filtered afresh.
  for (Body& each : bodies) {
    if (each.neighbours >= kMostNeighbours / 2 || !std::exchange(each.has_unmet, false)) continue;
    for (b2Fixture* part = each.box2d->GetFixtureList(); part != nullptr; part = part->GetNext())
      part->Refilter();
  }
}

bool Physics::Engine::ShouldCollide(b2Fixture* a, b2Fixture* b) {
  if (breakdown || !crowd(a, b, kMostNeighbours)) return false;
  const std::size_t owner = record(id_of(b)).owner;
  if (world.GetContactCount() >= kMaxContacts) breakdown = {owner, kTooManyContacts};
  if (tangle(a, b) > kMaxTangled) breakdown = {owner, kTooTangled};
  return !breakdown;
}

void Physics::set_gravity(Point px_per_s2) {
  if (engine_->world.GetGravity() == to_metres(px_per_s2)) return;
  engine_->world.SetGravity(to_metres(px_per_s2));
  for (const Engine::Body& body : engine_->bodies) body.box2d->SetAwake(true);
}

Point Physics::gravity() const { return to_px(engine_->world.GetGravity()); }

void Physics::set_velocity(BodyId body, Point px_per_s) {
  const double excess = std::max(1.0, length(px_per_s) / kTopSpeedPxPerS);
  engine_->body(body).SetLinearVelocity(to_metres(px_per_s / excess));
}

void Physics::place(BodyId body, Point at, double angle_degrees) {
  b2Body& placed = engine_->body(body);
  placed.SetTransform(to_metres(at), static_cast<float>(to_radians(angle_degrees)));
  placed.SetAwake(true);
  set_velocity(body, {});
  if (!engine_->record(body).walker) return;
  engine_->walker(body).at = at;
  engine_->walker(body).swept_to = placed.GetPosition();
}

void Physics::set_present(const std::vector<bool>& by_owner) {
  // For each shape that leaves, Box2D searches its list of new shapes, which this empties.
  engine_->world.Step(0, 0, 0);
  for (const Engine::Body& body : engine_->bodies) body.box2d->SetEnabled(by_owner[body.owner]);
  engine_->roping->set_present(by_owner);
}

void Physics::accelerate(BodyId body, Point px_per_s2) {
  const Point force = px_per_s2 * mass(body);
  if (force != Point{}) engine_->body(body).ApplyForceToCenter(to_metres(force), true);
}

void Physics::drive_to(BodyId body, Point at, double angle) {
  b2Body& driven = engine_->body(body);
  if (driven.GetType() != b2_kinematicBody) {
    driven.SetType(b2_kinematicBody);
    // That dropped its contacts, and what rests on it would sink for a step before they were found.
    const_cast<b2ContactManager&>(engine_->world.GetContactManager()).FindNewContacts();
  }
  Point velocity = (at - position(body)) * kTicksPerSecond;
  double turn_degrees = wrapped(angle - angle_degrees(body) + 180, 360) - 180;
  if (length(velocity) > kTopSpeedPxPerS) {
    driven.SetTransform(to_metres(at), static_cast<float>(to_radians(angle)));
    driven.SetAwake(true);
    velocity = {};
    turn_degrees = 0;
  }
  driven.SetLinearVelocity(to_metres(velocity));
  driven.SetAngularVelocity(static_cast<float>(to_radians(turn_degrees) * kTicksPerSecond));
}

std::optional<Breakdown> Physics::check_crowding() const {
  long overlaps = 0;
  long contacts = 0;
  for (const Engine::Body& body : engine_->bodies) {
    for (b2Fixture* own = body.box2d->GetFixtureList(); own != nullptr; own = own->GetNext()) {
      engine_->query(own->GetAABB(0), [&](b2Fixture* other) {
        const bool can_move = body.box2d->GetType() == b2_dynamicBody ||
                              other->GetBody()->GetType() == b2_dynamicBody;
        ++overlaps;
        if (Engine::id_of(other) < Engine::id_of(own) && can_move) {
          ++contacts;
        }
        return true;
      });
      if (contacts > kMaxContacts || overlaps > kMaxOverlaps) {
        return Breakdown{body.owner, kTooManyContacts};
      }
    }
  }
  return std::nullopt;
}

std::optional<Breakdown> Physics::step() {
  engine_->recount_tangles();
  for (Engine::Walker& walker : engine_->walkers) walker.touched.clear();
  for (const Engine::Body& body : engine_->bodies) prepare(body);
  for (int i = 0; i < kStepsPerTick; ++i) {
    engine_->roping->before_step();
    engine_->world.Step(static_cast<float>(kStepS), kVelocityIterations, kPositionIterations);
    engine_->roping->after_step(kStepsPerTick - i);
    if (engine_->breakdown) return engine_->breakdown;
    for (Engine::Walker& walker : engine_->walkers) engine_->sweep(walker);
  }
  engine_->world.ClearForces();
  for (const Engine::Body& body : engine_->bodies) {
    if (restrain(*body.box2d)) continue;
    return Breakdown{body.owner, kBlewUp};
  }
  return std::nullopt;
}

}  // namespace tendril::sim
