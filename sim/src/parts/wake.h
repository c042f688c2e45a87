// Where another object has been, for those that it leaves behind.

#pragma once

#include "sim/src/model/kind.h"

namespace tendril::sim {

// Its state remembers so many ticks.
std::unique_ptr<Actor> start_wake(ObjectIndex leader, std::size_t (*ticks)(const Settings& now));

// One point for each tick, from this one back.
std::vector<Point> wake_of(const ObjectAtTick& now, ObjectIndex leader);

std::shared_ptr<const State> wake_between(const State& from, const State& to, double share);

}  // namespace tendril::sim
