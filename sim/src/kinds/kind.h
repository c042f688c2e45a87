// What a kind of object provides. An Object is what the scene file says, and never changes. If it
// takes part in stepping it starts an Actor, which leaves a State in each pose. Drawing reads only
// the Object and that State.

#pragma once

#include <tendril/raster/canvas.h>
#include <tendril/sim/input.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "raster/src/geometry/vector_math.h"
#include "sim/src/fields/settings.h"
#include "sim/src/physics/physics.h"
#include "support/src/hash.h"

namespace tendril::sim {

class Actor;
class Workshop;
struct PoseData;
struct Progress;

// An object's place in the scene's list.
using ObjectIndex = std::size_t;

struct State {
  virtual ~State() = default;
  virtual void hash(Hasher& hasher) const = 0;
};

// One object at one tick.
struct Moment {
  Moment(const PoseData& of_pose, ObjectIndex index);

  // Null if the object has none.
  template <typename T>
  const T* state() const {
    return static_cast<const T*>(any_state);
  }
  // Where another object is and which way it faces.
  Transform placement_of(ObjectIndex other) const;

  const PoseData& pose;
  double seconds;     // on the object's own clock, which a trigger may hold back
  Settings settings;  // as they stand at this tick
  const State* any_state;
};

// The canvas's transform takes the object's coordinates to the picture.
struct Frame : Moment {
  Canvas& canvas;
  Bounds visible;                // in the object's coordinates
  bool on_transparency = false;  // the picture has no opaque background
};

// The world as actors see it between two steps.
struct Stage {
  Physics& physics;
  std::span<const std::unique_ptr<Actor>> actors;  // null for objects without one
  const PoseData& pose;                            // before the step
  Progress& progress;                              // for the next pose
  double seconds = 0;                              // the actor's clock, at the end of the step

  // Of an object whose kind is solid.
  BodyId body_of(ObjectIndex index) const;
};

// What a pointer holds, from going down until it comes up.
class Grip {
 public:
  virtual ~Grip() = default;
  virtual void move(Stage& stage, Point to) = 0;
  virtual void release(Stage& stage) = 0;
};

class Actor {
 public:
  virtual ~Actor() = default;

  // Called once, when every actor has started.
  virtual void connect(Stage& /*stage*/) {}
  // A pointer went down on the object. Null passes it on to what lies beneath.
  virtual std::unique_ptr<Grip> take(Stage& /*stage*/, Point /*at*/) { return nullptr; }
  // Every input, held or not: hovering, double clicks, keys and actions.
  virtual void hear(Stage& /*stage*/, const Input& /*input*/) {}
  virtual void before_step(Stage& /*stage*/) {}
  virtual void after_step(Stage& /*stage*/) {}
  // Acts on what others asked of it in `after_step`.
  virtual void settle(Stage& /*stage*/) {}

  virtual std::shared_ptr<const State> state(const Physics& physics) const = 0;
  // What others may be tied to.
  virtual std::optional<BodyId> body() const { return std::nullopt; }
};

class Object {
 public:
  virtual ~Object() = default;

  // Whether it depends on earlier ticks. If no object does, the world starts no actors.
  virtual bool has_history() const { return false; }
  // Only fields that are marked as motion may reach the actor, which this object outlives.
  virtual std::unique_ptr<Actor> start(Physics& /*physics*/) const { return nullptr; }
  // A hash of whatever else affects motion, such as what it read from a file.
  virtual std::uint64_t motion_digest() const { return 0; }
  // How far `point` is from the object as drawn, if a pointer can take it.
  virtual std::optional<double> distance_to(const Moment& /*now*/, Point /*point*/) const {
    return std::nullopt;
  }

  virtual void draw(const Frame& frame) const = 0;
  // Whether `draw` is a single call, which needs no layer for its opacity and its blend.
  virtual bool draws_once(const Moment& /*now*/) const { return false; }
  // Light that is added to the picture afterwards, outside that layer.
  virtual void draw_light(const Frame& /*frame*/) const {}
  // For a view that shows the physics.
  virtual void draw_overlay(const Frame& /*frame*/) const {}

  // For those who follow or watch it.
  virtual Transform placement(const Moment& now) const = 0;
  virtual std::vector<Point> points(const Moment& now) const { return {placement(now)({})}; }
  // Adds the object's state to its settings.
  virtual void inspect(const Moment& /*now*/, Json& /*shown*/) const {}
};

struct Kind {
  std::string_view name;
  std::string_view help;
  Table table;  // starts with `common_fields`
  // May fill in defaults that depend on other settings. Throws InputError.
  std::unique_ptr<Object> (*build)(Settings& settings, Workshop& workshop);
  bool is_solid = false;  // it has an `at` or a `route`, and its actor a body
};

// What a Kind builds with, for an Object whose constructor takes the same.
template <typename T>
std::unique_ptr<Object> construct(Settings& settings, Workshop& workshop) {
  return std::make_unique<T>(settings, workshop);
}

// `kind`, `id`, `opacity`, `blend`, `clip` and `corridor`.
const Fields& common_fields();
// An object that has this is drawn in a plane of its own.
Field depth_field(std::string_view fallback);

// The registry.
std::span<const Kind* const> all_kinds();

}  // namespace tendril::sim
