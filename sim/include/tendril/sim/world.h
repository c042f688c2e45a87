#pragma once

#include <tendril/raster/canvas.h>
#include <tendril/sim/input.h>
#include <tendril/sim/scene.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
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

// Something that happened in a step. Objects are places in `Scene::object_ids`.
struct Event {
  enum class Type { kGrab, kRelease, kCut, kContact, kTrigger };

  Type type = Type::kGrab;
  std::size_t object = 0;
  // What it took or let go of, what it met, or who set it off.
  std::optional<std::size_t> other;
  Point at_world_px;
  std::optional<int> pointer;  // that took it or let it go
  double speed_px_per_s = 0;   // at which two things met
};

// What a tentacle does to something that it is tied to.
struct AnchorPull {
  Point at_world_px;
  Point kg;  // the weight that would pull as hard under the default gravity
};

// A world at one tick: all that drawing reads. Immutable: copies share it, and so may threads.
class Pose {
 public:
  std::int64_t tick() const;
  // Where an object is, in world pixels: a body's centre, or a tentacle's or a river's centre line.
  // Throws InputError for an unknown id.
  std::vector<Point> points(std::string_view id) const;
  // On a tentacle's `from`, and then on its `to` if it has one. Throws likewise.
  std::vector<AnchorPull> pulls(std::string_view id) const;
  // Those of the step that led here.
  std::span<const Event> events() const;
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

  // Advances one tick. Throws InputError, naming the object and the tick, if the world blows up;
  // or, without advancing, for a setting that cannot be changed so.
  void step(std::span<const Input> inputs = {});
  std::int64_t tick() const;
  Pose pose() const;

 private:
  friend class sim::WorldState;
  std::unique_ptr<sim::WorldState> state_;
};

}  // namespace tendril
