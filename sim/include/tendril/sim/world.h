#pragma once

#include <tendril/raster/canvas.h>
#include <tendril/sim/input.h>
#include <tendril/sim/scene.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace tendril {

inline constexpr int kTicksPerSecond = 60;
inline constexpr double kTickS = 1.0 / kTicksPerSecond;

namespace sim {
struct PoseData;
class WorldState;
}  // namespace sim

// A world at one tick: all that drawing reads. Immutable: copies share it, and so may threads.
class Pose {
 public:
  std::int64_t tick() const;
  // Where an object is, in world pixels: a body's centre, or a tentacle's or a river's centre line.
  // Throws InputError for an unknown id.
  std::vector<Point> points(std::string_view id) const;
  // Draws the scene's picture from (0, 0) to its size, under the canvas's transform.
  void draw(Canvas& canvas) const;

 private:
  friend struct sim::PoseData;
  explicit Pose(std::shared_ptr<const sim::PoseData> data) : data_(std::move(data)) {}

  std::shared_ptr<const sim::PoseData> data_;
};

// A running scene: a function of the scene and the inputs so far. It reads no clock. Different
// worlds may step on different threads.
class World {
 public:
  explicit World(const Scene& scene);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  // Advances one tick. Throws InputError, naming the object and the tick, if the world blows up.
  void step(std::span<const Input> inputs = {});
  std::int64_t tick() const;
  Pose pose() const;

 private:
  friend class sim::WorldState;
  std::unique_ptr<sim::WorldState> state_;
};

}  // namespace tendril
