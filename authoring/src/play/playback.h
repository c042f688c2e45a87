#pragma once

#include <tendril/error.h>
#include <tendril/sim/world.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace tendril::sim {

// The furthest that a scene with physics is played on to.
inline constexpr std::int64_t kMaxPhysicsTick = 216'000;

struct TickRange {
  std::int64_t first = 0;
  std::int64_t last = 0;  // included
  std::int64_t every = 1;

  std::int64_t count() const { return (last - first) / every + 1; }
  std::int64_t at(std::int64_t index) const { return first + index * every; }
};

// Acts on the step from `tick` to `tick + 1`.
struct TimedInput {
  std::int64_t tick = 0;
  Input input;
};

// Plays recorded input into a world, forwards.
class Playback {
 public:
  explicit Playback(const Scene& scene, std::vector<TimedInput> input = {});

  // `tick` may not go back. A scene without physics gets there at once; one with physics throws
  // InputError past the limit on seeking.
  Pose pose_at(std::int64_t tick);

  // Hands the world on, for live play.
  World release() && { return std::move(world_); }

 private:
  World world_;
  std::vector<TimedInput> input_;
  std::size_t next_input_ = 0;
};

// Gives the pose at each tick that it is asked for, which may not go back.
using Poses = std::function<Pose(std::int64_t tick)>;

// Whether anything in the scene depends on earlier ticks.
bool has_physics(const Scene& scene);

// Whether the two scenes differ in looks alone, so that one world can serve both.
bool same_motion(const Scene& a, const Scene& b);

// Gives a running world, or a pose of it, the looks of a scene with the same motion.
void restyle(World& world, const Scene& scene);
Pose restyled(const Pose& pose, const Scene& scene);

// Rises whenever a release changes any motion, so that a failed golden test can say so.
inline constexpr int kPhysicsRevision = 2;

}  // namespace tendril::sim
