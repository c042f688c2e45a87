// Box2D lets a box sink into a wall and then eases it out, catches it on the seam between two
// floors, and misses a thin floor at speed. So a walker's true place is kept here, in double
// precision, and whatever Box2D moves it by is swept against the terrain. Box2D's own contact with
// the terrain counts only once the two are flush, to carry the weight of what leans on the walker.

#include <algorithm>
#include <cmath>

#include "sim/src/physics/engine.h"

namespace tendril::sim {
namespace {

constexpr double kFlushPx = 1e-3;
// At this distance two of Box2D's polygons touch, but are not pushed apart.
constexpr double kSkinPx = (2 * b2_polygonRadius - b2_linearSlop / 2) * kPxPerMetre;
constexpr double kBevelPx = 4;  // lets it ride over the seams within other bodies

constexpr double kLeastUpness = 0.6;  // of the normal of a slope that can be stood on

using Axis = double Point::*;

Axis other_than(Axis axis) { return axis == &Point::x ? &Point::y : &Point::x; }

// Negative where they are apart.
double overlap_px(const Bounds& a, const Bounds& b, Axis axis) {
  return std::min(a.high.*axis - b.low.*axis, b.high.*axis - a.low.*axis);
}

// How far `box` can go, forwards or backwards along `axis`, until it meets `slab`, if it does.
std::optional<double> gap_to(const Slab& slab, const Bounds& box, Axis axis, bool forwards) {
  const bool downwards = axis == &Point::y && forwards;
  if (slab.one_way && !downwards) return std::nullopt;
  if (overlap_px(box, slab.box, other_than(axis)) <= kFlushPx) return std::nullopt;
  const double gap =
      forwards ? slab.box.low.*axis - box.high.*axis : box.low.*axis - slab.box.high.*axis;
  return gap >= -kFlushPx ? std::optional(gap) : std::nullopt;
}

std::optional<Axis> axis_of(b2Vec2 normal) {
  if (std::abs(normal.y) < 1e-2F) return &Point::x;
  if (std::abs(normal.x) < 1e-2F) return &Point::y;
  return std::nullopt;
}

bool bears_on(const Slab& slab, const Bounds& walker, b2Vec2 normal) {
  const auto axis = axis_of(normal);
  if (!axis || overlap_px(walker, slab.box, other_than(*axis)) <= kFlushPx) return false;
  if (!slab.one_way) return overlap_px(walker, slab.box, *axis) >= -kFlushPx;
  return *axis == &Point::y && std::abs(walker.high.y - slab.box.low.y) <= kFlushPx;
}

}  // namespace

const Slab* Physics::Engine::slab_of(b2Fixture* fixture) const {
  const Body& owner = record(id_of(fixture));
  return owner.is_terrain ? &slabs[owner.first_slab + part_of(fixture)] : nullptr;
}

double Physics::Engine::room(const Bounds& box, double Point::* axis, double wanted_px) const {
  Bounds swept = box;
  swept.low.*axis += std::min(wanted_px, 0.0);
  swept.high.*axis += std::max(wanted_px, 0.0);
  double room_px = std::abs(wanted_px);
  query(to_metres(swept.grown(1)), [&](b2Fixture* fixture) {
    if (const Slab* slab = slab_of(fixture)) {
      room_px = std::min(room_px, gap_to(*slab, box, axis, wanted_px > 0).value_or(room_px));
    }
    return true;
  });
  return wanted_px > 0 ? room_px : -room_px;
}

void Physics::Engine::sweep(Walker& walker) {
  b2Body& moved = body(walker.id);
  const Point wanted = to_px(moved.GetPosition()) - to_px(walker.swept_to);
  if (!is_finite(wanted)) return;
  Point velocity = to_px(moved.GetLinearVelocity());
  bool stopped = false;
  for (const Axis axis : {&Point::x, &Point::y}) {
    if (wanted.*axis == 0) continue;
    const double allowed = room(walker.box(), axis, wanted.*axis);
    walker.at.*axis += allowed;
    if (allowed == wanted.*axis) continue;
    stopped = true;
    if (velocity.*axis * wanted.*axis > 0) velocity.*axis = 0;
  }
  if (stopped) {
    moved.SetTransform(to_metres(walker.at), 0);
    moved.SetLinearVelocity(to_metres(velocity));
  }
  walker.swept_to = moved.GetPosition();
}

bool Physics::Engine::meets_walker(b2Contact& contact, b2Vec2 normal) {
  b2Fixture* a = contact.GetFixtureA();
  b2Fixture* b = contact.GetFixtureB();
  for (const auto& [own, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (!record(id_of(own)).walker) continue;
    Walker& met = walker(id_of(own));
    met.touched.insert(id_of(other));
    if (other->GetBody()->GetType() != b2_dynamicBody) contact.SetRestitution(0);
    if (const Slab* slab = slab_of(other)) {
      contact.SetEnabled(bears_on(*slab, met.box(), normal));
      return true;
    }
  }
  return false;
}

BodyId Physics::add_terrain(std::size_t owner, std::span<const Slab> slabs) {
  const BodyId terrain = add_body({.owner = owner, .mobility = Mobility::kStatic});
  engine_->record(terrain).is_terrain = true;
  engine_->record(terrain).first_slab = engine_->slabs.size();
  for (const Slab& slab : slabs) {
    const auto [low, high] = slab.box;
    const Point corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    add_polygon(terrain, corners);
    engine_->slabs.push_back(slab);
  }
  return terrain;
}

BodyId Physics::add_walker(std::size_t owner, Point at, Point size) {
  const BodyId id = add_body({.owner = owner, .at = at, .turns = false});
  const double x = size.x / 2 - kSkinPx;
  const double y = size.y / 2 - kSkinPx;
  const double bevel = std::min({kBevelPx, x / 2, y / 2});
  const Point corners[] = {{-x, -y},       {x, -y},        {x, y - bevel},
                           {x - bevel, y}, {bevel - x, y}, {-x, y - bevel}};
  add_polygon(id, corners);
  set_material(id, {0, 0});

  engine_->bodies.back().walker = engine_->walkers.size();
  engine_->walkers.push_back({id, at, size, to_metres(at)});
  return id;
}

std::optional<Footing> Physics::footing(BodyId walker) const {
  std::optional<Footing> best;
  b2Body& own = engine_->body(walker);
  // Contacts are as old as the last step, which a walker that has been placed since has left.
  const Bounds near = engine_->walker(walker).box().grown(kTopSpeedPxPerS / 400);
  for (b2ContactEdge* edge = own.GetContactList(); edge != nullptr; edge = edge->next) {
    b2Contact& contact = *edge->contact;
    if (!contact.IsTouching() || !contact.IsEnabled() ||
        engine_->slab_of(edge->other->GetFixtureList()) != nullptr)
      continue;
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    const double way = contact.GetFixtureA()->GetBody() == &own ? -1 : 1;
    const Point normal = Point{manifold.normal.x, manifold.normal.y} * way;
    const Point at = to_px(manifold.points[0]);
    if (!near.contains({at, at}) || normal.y > (best ? best->normal.y : -kLeastUpness)) continue;
    best = {normal, to_px(edge->other->GetLinearVelocityFromWorldPoint(manifold.points[0]))};
  }
  const bool on_terrain = engine_->room(engine_->walker(walker).box(), &Point::y, 1) <= kFlushPx;
  // A slope that rises from the terrain's floor is climbed without help.
  return on_terrain ? Footing{{0, -1}, {}} : best;
}

bool Physics::touched(BodyId walker, BodyId other) const {
  return engine_->walker(walker).touched.contains(other);
}

std::vector<Wall> Physics::walls_in(const Bounds& box) const {
  std::vector<Wall> walls;
  engine_->query(to_metres(box.grown(1)), [&](b2Fixture* fixture) {
    const Slab* slab = engine_->slab_of(fixture);
    if (slab != nullptr && !slab->one_way && box.grown(-kFlushPx).touches(slab->box)) {
      walls.push_back({engine_->record(Engine::id_of(fixture)).owner, slab->box});
    }
    return true;
  });
  return walls;
}

}  // namespace tendril::sim
