// What has begun to touch, for a game to hear of. None of this affects a step.

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/src/physics/engine.h"

namespace tendril::sim {
namespace {

// A rope that lies on a body presses on it only now and then.
constexpr int kBrushMemoryTicks = 15;
constexpr int kMostContactsAsked = 64;

// Out of `body`.
b2Vec2 normal_of(const b2Contact& contact, const b2Body* body) {
  b2WorldManifold manifold;
  contact.GetWorldManifold(&manifold);
  return contact.GetFixtureA()->GetBody() == body ? manifold.normal : -manifold.normal;
}

// To slide from one part of a floor on to the next is no meeting, but to reach its wall is.
bool goes_on_from_another(const b2Contact& contact, b2Body* mover, const b2Body* other) {
  int asked = 0;
  for (const b2ContactEdge* edge = mover->GetContactList();
       edge != nullptr && ++asked <= kMostContactsAsked; edge = edge->next) {
    if (edge->other == other && edge->contact != &contact && edge->contact->IsTouching() &&
        b2Dot(normal_of(*edge->contact, mover), normal_of(contact, mover)) > 0.5F)
      return true;
  }
  return false;
}

}  // namespace

void Physics::Engine::BeginContact(b2Contact* contact) {
  b2Body* a = contact->GetFixtureA()->GetBody();
  b2Body* b = contact->GetFixtureB()->GetBody();
  if (a->GetType() != b2_dynamicBody) std::swap(a, b);
  if (goes_on_from_another(*contact, a, b)) return;
  b2WorldManifold manifold;
  contact->GetWorldManifold(&manifold);
  const b2Vec2 at = manifold.points[0];
  const b2Vec2 closing =
      a->GetLinearVelocityFromWorldPoint(at) - b->GetLinearVelocityFromWorldPoint(at);
  meetings.push_back({bodies[a->GetUserData().pointer].owner,
                      bodies[b->GetUserData().pointer].owner, to_px(at),
                      std::max(0.0, b2Dot(closing, normal_of(*contact, a)) * kPxPerMetre)});
}

std::vector<Meeting> Physics::meetings() {
  std::vector<Meeting> all = std::exchange(engine_->meetings, {});
  for (auto& [rope, ticks_ago] : engine_->brushes) {
    for (auto& [body, ticks] : ticks_ago) ++ticks;
    for (const Touch& touch : rope->touches) {
      if (touch.force <= 0) continue;
      const Rope::Node& node = rope->nodes[std::min(touch.pair.index, rope->nodes.size() - 1)];
      if (ticks_ago.insert_or_assign(touch.pair.body, 0).second) {
        all.push_back({rope->owner, engine_->record(touch.pair.body).owner, node.at,
                       distance(node.velocity, velocity(touch.pair.body))});
      }
    }
    std::erase_if(ticks_ago, [](const auto& brush) { return brush.second > kBrushMemoryTicks; });
  }
  std::set<std::pair<std::size_t, std::size_t>> told;
  std::erase_if(all, [&](const Meeting& meeting) {
    return !told.insert(std::minmax(meeting.owner, meeting.other)).second;
  });
  return all;
}

}  // namespace tendril::sim
