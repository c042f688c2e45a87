#include "sim/src/physics/roping.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "support/src/sort_by.h"

namespace tendril::sim {
namespace {

constexpr int kMostSearches = 4;
// Bodies that only lean on those that ropes touch join the island too, up to this many.
// The rest are left to Box2D.
constexpr int kMostBodiesTaken = 32;
constexpr double kLoadMemoryS = 0.1;
// Further than anything moves in a step.
constexpr double kJumpPx = 2 * kTopSpeedPxPerS * kStepS;

double reach_for(double travel_px) { return 1.5 * travel_px + 1; }

void ease(std::optional<Leeway>& eased, const Leeway& wanted, int steps_left) {
  const Leeway from = eased.value_or(wanted);
  const auto step = [&](double Leeway::* px) {
    return from.*px + (wanted.*px - from.*px) / steps_left;
  };
  eased = {step(&Leeway::least_px), step(&Leeway::rest_px), step(&Leeway::most_px), wanted.spring};
}

// Zero, unless it is more than single precision's rounding of something of that `size`.
double beyond_rounding(double difference, double size) {
  return std::abs(difference) > 3e-7 * (std::abs(size) + 1) ? difference : 0;
}

}  // namespace

Rope& Roping::add(std::size_t owner, std::span<const Point> points, int rank) {
  links_ += points.size() - 1;
  strands_.push_back({&ropes_.emplace_back(owner, points, rank, strands_.size())});
  return ropes_.back();
}

void Roping::set_present(const std::vector<bool>& by_owner) {
  for (Strand& strand : strands_) strand.is_present = by_owner[strand.rope->owner];
}

void Roping::before_step() {
  if (ropes_.empty()) return;
  tracked_.resize(engine_.bodies.size());
  for (std::size_t i = 0; i < tracked_.size(); ++i) {
    tracked_[i].centre = engine_.bodies[i].box2d->GetWorldCenter();
    tracked_[i].radians = engine_.bodies[i].box2d->GetAngle();
  }
}

Solid& Roping::load(BodyId id) {
  Solid& solid = engine_.solid(id);
  Tracked& track = tracked(id);
  if (std::exchange(track.is_loaded, true)) return solid;
  loaded_.push_back(id);
  const b2Body& body = engine_.body(id);
  solid.is_present = body.IsEnabled();
  solid.kg = solid.is_present ? body.GetMass() : 0;
  solid.centre = to_px(body.GetLocalCenter());
  solid.start = track.put_at == std::pair(track.centre, track.radians)
                    ? solid.end
                    : Stance(to_px(track.centre), track.radians);
  const Point stride = to_px(body.GetLinearVelocity()) * kStepS;
  const double turn = body.GetAngularVelocity() * kStepS;
  const Point nudge = to_px(body.GetWorldCenter()) - to_px(track.centre) - stride;
  const double size_px = length(solid.start.centre) + kPxPerMetre;
  track.nudge = {beyond_rounding(nudge.x, size_px), beyond_rounding(nudge.y, size_px)};
  const double twist = beyond_rounding(1.0 * body.GetAngle() - track.radians - turn, track.radians);
  solid.end = solid.unroped = {solid.start.centre + stride + track.nudge,
                               solid.start.radians + turn + twist};
  track.put_at.reset();
  track.reach_px = reach_for(travel_px(id, solid.unroped));
  return solid;
}

double Roping::travel_px(BodyId id, const Stance& to) {
  const Stance& from = engine_.solid(id).start;
  return distance(from.centre, to.centre) +
         std::abs(to.radians - from.radians) * engine_.record(id).sweep_px;
}

void Roping::after_step(int steps_left) {
  if (ropes_.empty()) return;
  furthest_px_ = 0;
  for (std::size_t i = 0; i < tracked_.size(); ++i) {
    const Physics::Engine::Body& body = engine_.bodies[i];
    const double px = length(to_px(body.box2d->GetWorldCenter() - tracked_[i].centre)) +
                      std::abs(body.box2d->GetAngle() - tracked_[i].radians) * body.sweep_px;
    furthest_px_ = std::max(furthest_px_, reach_for(px));
  }
  for (Strand& strand : strands_) {
    strand.is_solved = !strand.is_present;
    if (!strand.is_present) continue;
    predict(strand, steps_left);
    find_touches(strand);
  }
  for (int search = 1; !engine_.breakdown; ++search) {
    link_up();
    for (Strand& strand : strands_) {
      if (strand.is_solved) continue;
      gather_island(strand);
      const double speed_share = solver_.solve(island_, engine_.solids);
      for (Strand* member : members_) member->speed_share = speed_share;
      for (const BodyId id : island_.bodies) tracked(id).speed_share = speed_share;
    }
    if (search == kMostSearches || !widen_search()) break;
  }
  if (engine_.breakdown) return;
  for (const Strand& strand : strands_) {
    if (strand.is_present) commit(strand);
  }
  for (const Strand& strand : strands_) {
    for (std::optional<Rope::Tie>* tie : {&strand.rope->root, &strand.rope->tip}) {
      if (!*tie) continue;
      const Site& site = (*tie)->site;
      const Solid& solid = engine_.solid(site.body);
      if (strand.is_present)
        (*tie)->last_at =
            site.rope ? site.rope->point_at(site.along) : solid.to_world(solid.end, site.local);
    }
  }
  for (const BodyId id : loaded_) commit(id);
  loaded_.clear();
}

void Roping::predict(Strand& strand, int steps_left) {
  Rope& rope = *strand.rope;
  ease(rope.eased, rope.leeway, steps_left);
  for (Rope::Tether& tether : rope.tethers) ease(tether.eased, tether.leeway, steps_left);
  for (std::optional<Rope::Tie>* tie : {&rope.root, &rope.tip}) {
    if (*tie) follow_jump(rope, **tie);
  }
  const Point gravity = to_px(engine_.world.GetGravity());
  const double damping = 1 + rope.drag_per_s * kStepS;
  double furthest_px2 = 0;
  for (Rope::Node& node : rope.nodes) {
    const Point stride =
        (node.velocity + (gravity + node.push_px_per_s2) * kStepS) * (kStepS / damping);
    node.unhindered = node.at + stride;
    node.weight = rope.kg * node.mass_share * damping / (kStepS * kStepS);
    furthest_px2 = std::max(furthest_px2, dot(stride, stride));
  }
  strand.reach_px = reach_for(std::sqrt(furthest_px2));
}

// A rope goes along with an end that is put somewhere else, and does not whip after it.
void Roping::follow_jump(Rope& rope, Rope::Tie& tie) {
  const Site& site = tie.site;
  Point at;
  if (site.rope != nullptr) {
    at = site.rope->point_at(site.along);
  } else {
    const Solid& solid = load(site.body);
    if (!solid.is_present) return tie.last_at.reset();
    at = solid.to_world(solid.start, site.local);
  }
  const Point jump = at - tie.last_at.value_or(at);
  if (dot(jump, jump) < kJumpPx * kJumpPx) return;
  const bool is_root = &tie == &*rope.root;
  const auto [first, last] = rope.piece_at(is_root ? 0 : 1);
  const bool is_held_twice = rope.tip && first == 0 && last == 1;
  for (Rope::Node& node : rope.nodes) {
    if (node.along < first || node.along > last || (!is_root && node.is_cut)) continue;
    node.at = node.at + jump * (!is_held_twice ? 1 : is_root ? 1 - node.along : node.along);
    if (node.is_cut) break;
  }
}

void Roping::link_up() {
  for (const BodyId id : loaded_) {
    tracked(id).ropes.clear();
    tracked(id).is_in_island = tracked(id).has_borne = false;
  }
  for (Strand& strand : strands_) {
    strand.tied.clear();
    strand.is_in_island = false;
  }
  for (Strand& strand : strands_) {
    if (!strand.is_present) continue;
    strand.bodies.clear();
    const auto meet = [&](BodyId id) {
      std::vector<Strand*>& ropes = tracked(id).ropes;
      if (load(id).kg <= 0 || (!ropes.empty() && ropes.back() == &strand)) return;
      ropes.push_back(&strand);
      strand.bodies.push_back(id);
    };
    for (const std::optional<Rope::Tie>* tie : {&strand.rope->root, &strand.rope->tip}) {
      if (!*tie) continue;
      if (const Rope* other = (*tie)->site.rope) {
        strand.tied.push_back(&strands_[other->number]);
        strands_[other->number].tied.push_back(&strand);
      } else {
        meet((*tie)->site.body);
      }
    }
    for (const Rope::Tether& tether : strand.rope->tethers) meet(tether.site.body);
    for (const Touch& touch : strand.rope->touches) meet(touch.pair.body);
  }
}

void Roping::join(BodyId id) {
  Tracked& track = tracked(id);
  if (std::exchange(track.is_in_island, true)) return;

  island_.bodies.push_back(id);
  island_.guards.insert(island_.guards.end(), track.guards.begin(), track.guards.end());
  for (Strand* strand : track.ropes) {
    if (!std::exchange(strand->is_in_island, true)) members_.push_back(strand);
  }
}

void Roping::gather_island(Strand& seed) {
  island_.ropes.clear();
  island_.bodies.clear();
  island_.bearings.clear();
  island_.guards.clear();
  seed.is_in_island = true;
  members_ = {&seed};
  int spare_bodies = kMostBodiesTaken;
  for (std::size_t member = 0, body = 0;
       member < members_.size() || body < island_.bodies.size();) {
    if (member == members_.size()) {
      add_bearings(island_.bodies[body++], spare_bodies);
      continue;
    }
    Strand& strand = *members_[member++];
    strand.is_solved = true;
    island_.ropes.push_back(strand.rope);
    for (const BodyId id : strand.bodies) join(id);
    for (Strand* other : strand.tied) {
      if (!std::exchange(other->is_in_island, true)) members_.push_back(other);
    }
  }
  // A branch comes before its parent, so that only a few rows of the matrix reach across it.
  sort_all(island_.ropes, [](const Rope* rope) { return std::pair(-rope->rank, rope->number); });
}

void Roping::add_bearings(BodyId id, int& spare_bodies) {
  for (const b2ContactEdge* edge = engine_.body(id).GetContactList(); edge != nullptr;
       edge = edge->next) {
    b2Contact& contact = *edge->contact;
    if (!contact.IsTouching() || !contact.IsEnabled()) continue;
    const BodyId from = Physics::Engine::id_of(contact.GetFixtureA());
    const BodyId to = Physics::Engine::id_of(contact.GetFixtureB());
    const BodyId other = from == id ? to : from;
    if (load(other).kg > 0) {
      const Tracked& track = tracked(other);
      // Each pair is added once, from the body that joined first.
      if (track.has_borne) continue;
      if (!track.is_in_island && track.ropes.empty() && --spare_bodies < 0) continue;
      join(other);
    }
    b2WorldManifold manifold;
    contact.GetWorldManifold(&manifold);
    const Point normal = unit_or({manifold.normal.x, manifold.normal.y}, {0, 1});
    for (int i = 0; i < contact.GetManifold()->pointCount; ++i) {
      const b2ManifoldPoint& point = contact.GetManifold()->points[i];
      const Point impulse =
          normal * point.normalImpulse - perpendicular(normal) * point.tangentImpulse;
      island_.bearings.push_back({from, to, to_px(manifold.points[i]), normal,
                                  contact.GetFriction(), impulse * (kPxPerMetre / kStepS)});
    }
  }
  tracked(id).has_borne = true;
}

bool Roping::widen_search() {
  // A body is guarded from walls only once ropes move it by this much.
  constexpr double kUnguardedPx = 0.25;
  bool any_body = false;
  bool is_wider = false;
  const std::vector<BodyId> moved = loaded_;  // finding guards loads walls
  for (const BodyId id : moved) {
    const Solid& solid = engine_.solid(id);
    if (!tracked(id).speed_share) continue;
    if (const double px = travel_px(id, solid.end); px > tracked(id).reach_px) {
      furthest_px_ = std::max(furthest_px_, tracked(id).reach_px = reach_for(px));
      any_body = true;
    }
    const double pulled_px =
        distance(solid.end.centre, solid.unroped.centre) +
        std::abs(solid.end.radians - solid.unroped.radians) * engine_.record(id).sweep_px;
    if (pulled_px < kUnguardedPx || tracked(id).ropes.empty() || !find_guards(id)) continue;
    tracked(id).ropes.front()->is_solved = false;
    is_wider = true;
  }
  for (Strand& strand : strands_) {
    if (!strand.is_present) continue;
    double furthest_px2 = 0;
    for (const Rope::Node& node : strand.rope->nodes)
      furthest_px2 = std::max(furthest_px2, dot(node.end - node.at, node.end - node.at));
    const bool outran = furthest_px2 > strand.reach_px * strand.reach_px;
    if (outran) strand.reach_px = reach_for(std::sqrt(furthest_px2));
    if (!outran && !any_body) continue;
    const std::size_t before = strand.rope->touches.size();
    find_touches(strand);
    if (strand.rope->touches.size() == before) continue;
    strand.is_solved = false;
    is_wider = true;
  }
  return is_wider;
}

void Roping::commit(const Strand& strand) {
  Rope& rope = *strand.rope;
  for (Rope::Node& node : rope.nodes) {
    if (!is_finite(node.end)) engine_.breakdown = {rope.owner, kBlewUp};
    node.velocity = (node.end - node.at) * (strand.speed_share / kStepS);
    if (const double speed2 = dot(node.velocity, node.velocity);
        speed2 > kTopSpeedPxPerS * kTopSpeedPxPerS) {
      node.velocity = node.velocity * (kTopSpeedPxPerS / std::sqrt(speed2));
    }
    node.at = node.end;
    node.load += (node.strain.tension - node.load) * (kStepS / kLoadMemoryS);
  }
}

void Roping::commit(BodyId id) {
  Tracked& track = tracked(id);
  track.is_loaded = false;
  track.guards.clear();
  track.ropes.clear();
  track.is_in_island = track.has_borne = false;
  const std::optional<double> speed_share = std::exchange(track.speed_share, std::nullopt);
  if (!speed_share) return;
  const Solid& solid = engine_.solid(id);
  b2Body& body = engine_.body(id);
  Point pulled = solid.end.centre - solid.unroped.centre;
  const double turned = solid.end.radians - solid.unroped.radians;
  if (!is_finite(pulled) || !std::isfinite(turned)) return;
  // One that is only near a rope, or rests beneath a light one, may sleep.
  constexpr double kStirPx = 1e-5;
  if (!body.IsAwake() && length(pulled) + std::abs(turned) * engine_.record(id).sweep_px < kStirPx)
    return;
  if (!body.IsAwake()) body.SetAwake(true);
  // To undo Box2D's nudge takes no speed.
  const Point nudged = unit_or(track.nudge, {});
  pulled = pulled + nudged * std::clamp(-dot(pulled, nudged), 0.0, length(track.nudge));
  const Point velocity = to_px(body.GetLinearVelocity()) + pulled / kStepS;
  const double spin = body.GetAngularVelocity() + turned / kStepS;
  body.SetTransform(to_metres(solid.to_world(solid.end, {})),
                    static_cast<float>(solid.end.radians));
  body.SetLinearVelocity(to_metres(velocity * *speed_share));
  body.SetAngularVelocity(static_cast<float>(spin * *speed_share));
  track.put_at = {body.GetWorldCenter(), body.GetAngle()};
}

}  // namespace tendril::sim
