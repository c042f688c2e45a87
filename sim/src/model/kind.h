// What a kind of object provides. An Object is what the scene file says, and never changes. If it
// takes part in stepping it starts an Actor, which leaves a State in each pose. Drawing reads only
// the Object and that State.
//
// An Object works in its own `Space` throughout, so groups cost it nothing. Only its readings, and
// what its Actor hands to the physics, are in the world's.

#pragma once

#include <tendril/raster/canvas.h>
#include <tendril/sim/input.h>
#include <tendril/sim/world.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "sim/src/fields/settings.h"
#include "sim/src/geometry/figure.h"
#include "sim/src/geometry/space.h"
#include "sim/src/model/object_keys.h"

namespace tendril::sim {

class Actor;
class BuildContext;
class Handholds;
class Physics;
class Traveller;
enum class BodyId : int;
struct PoseData;
struct Progress;
struct SceneData;

// An object's place in the scene's list.
using ObjectIndex = std::size_t;

// How near a pointer must go down to take something.
inline constexpr double kPointerReachPx = 12;

// What an actor must know of its object's place in the scene.
struct Standing {
  ObjectIndex self = 0;
  Space space;              // at tick 0
  bool is_carried = false;  // that space moves
};

struct State {
  virtual ~State() = default;
  // Golden records store this, so give it only types of a fixed width.
  virtual void hash(Hasher& hasher) const = 0;
};

struct ObjectAtTick {
  ObjectAtTick(const PoseData& of_pose, ObjectIndex of_object);

  // Null if the object has none.
  template <typename T>
  const T* state() const {
    return static_cast<const T*>(any_state);
  }
  Space space() const;
  // Both with those of its groups.
  double depth() const;
  double opacity() const;
  // Where another object is and which way it faces, in this one's space.
  Transform placement_of(ObjectIndex other) const;

  const PoseData& pose;
  ObjectIndex index;
  double seconds;     // on the object's own clock, which another may hold back
  Settings settings;  // as they stand at this tick
  const State* any_state;
};

// The canvas's transform takes the object's coordinates to the picture.
struct DrawContext : ObjectAtTick {
  Canvas& canvas;
  Bounds visible;                // in the object's coordinates
  bool on_transparency = false;  // the picture has no opaque background
};

// The world as actors see it between two steps.
struct StepContext {
  Physics& physics;
  std::span<const std::unique_ptr<Actor>> actors;  // null for objects without one
  const PoseData& pose;                            // before the step
  Progress& progress;                              // for the next pose
  const SceneData& scene;                          // with the settings that input has changed
  std::vector<Event>& events;
  ObjectIndex self = 0;  // whose turn it is
  double seconds = 0;    // the actor's clock, at the end of the step

  bool pointer_holds = false;  // the pointer of the input at hand has taken something

  // The actor's own, at the end of the step. Input may have changed them since it started.
  Settings settings() const;
  Space space() const;
  // Whether that space moves.
  bool is_carried() const;
  void report(Event::Type type, Point at, std::optional<ObjectIndex> other = {}) const {
    events.push_back({type, self, other, at});
  }
  // Of an object whose kind is solid.
  BodyId body_of(ObjectIndex index) const;
};

// What a pointer holds, from going down until it comes up. Its points, like that of `take`, are the
// world's at the object's depth.
class Grip {
 public:
  virtual ~Grip() = default;
  virtual void move(StepContext& step, Point to) = 0;
  virtual void release(StepContext& step) = 0;
};

class Actor {
 public:
  virtual ~Actor() = default;

  // Called once, when every actor has started.
  virtual void connect(StepContext& /*step*/) {}
  // A pointer went down on the object. Null passes it on to what lies beneath.
  virtual std::unique_ptr<Grip> take(StepContext& /*step*/, Point /*at*/) { return nullptr; }
  // Every input, held or not: hovering, double clicks, keys and actions.
  virtual void on_input(StepContext& /*step*/, const Input& /*input*/) {}
  virtual void before_step(StepContext& /*step*/) {}
  virtual void after_step(StepContext& /*step*/) {}
  // Acts on what others asked of it in `after_step`.
  virtual void settle(StepContext& /*step*/) {}

  virtual std::shared_ptr<const State> state(const Physics& physics) const = 0;

  // What it has taken hold of.
  virtual std::optional<ObjectIndex> holding() const { return std::nullopt; }

  // What it offers to other actors, if anything; see capabilities.h.
  virtual std::optional<BodyId> body() const { return std::nullopt; }
  virtual Handholds* handholds() { return nullptr; }
  virtual Traveller* traveller() { return nullptr; }
};

// What `inspect` shows of an object beside its settings, or in place of some.
struct Readings {
  using Reading = std::variant<std::monostate, bool, int, double, std::string, Point, Numbers,
                               std::vector<Point>, std::vector<Bounds>, std::vector<Readings>>;

  Readings& set(std::string_view name, Reading reading);

  std::vector<std::pair<std::string_view, Reading>> all;
};

// The world knows only a button's action: each viewer finds its own hits.
struct Button {
  std::string action;
  Bounds area;  // unpressed, in the object's plane
};

// A light, in its object's coordinates and without its casters.
struct Lamp {
  Light light;
  std::optional<ObjectIndex> carrier;  // which casts no shadow from it
  bool has_shadows = true;
  double haze = 0;  // the share of it that shows in the air
};

// Water that shows what is drawn before it, upside down.
struct Mirror {
  Bounds bounds;  // of its surface
  double line_y = 0;
  double strength = 0;
  double ripple_px = 0;
  double wavelength_px = 1;
  double cycles = 0;  // that the ripples have gone through
};

class Object {
 public:
  virtual ~Object() = default;

  // Whether it depends on earlier ticks. If no object does, the world starts no actors.
  virtual bool has_history() const { return false; }
  // Only fields that affect motion may reach the actor, which this object outlives.
  virtual std::unique_ptr<Actor> start(Physics& /*physics*/) const { return nullptr; }
  // A hash of whatever else affects motion, such as what it read from a file.
  virtual std::uint64_t motion_digest() const { return 0; }
  // The objects whose clocks stand at 0 until its actor starts them.
  virtual std::span<const ObjectIndex> holds_back() const { return {}; }
  // For a loop, one that has history is played until it repeats itself. This is how far it may then
  // be from where it was a loop before, which `between` hides. Without a value it cannot loop.
  virtual std::optional<double> loop_slack_px() const { return std::nullopt; }
  // A state that is `share` of the way from one to the other, if there is such a thing.
  virtual std::shared_ptr<const State> between(const State& /*from*/, const State& /*to*/,
                                               double /*share*/) const {
    return nullptr;
  }
  // What a confined camera may show while this object is there.
  virtual std::optional<Bounds> ground() const { return std::nullopt; }
  // How far `point` is from the object as drawn, if a pointer can take it.
  virtual std::optional<double> distance_to(const ObjectAtTick& /*now*/, Point /*point*/) const {
    return std::nullopt;
  }
  // Whether its actor acts on that action; and on double clicks and on drags that begin anywhere.
  virtual bool listens_to(std::string_view /*action*/) const { return false; }
  virtual bool takes_strokes() const { return false; }
  virtual std::optional<Button> button(const ObjectAtTick& /*now*/) const { return std::nullopt; }

  virtual void draw(const DrawContext& context) const = 0;
  // Whether `draw` is a single call, which needs no layer for its opacity and its blend.
  virtual bool draws_once(const ObjectAtTick& /*now*/) const { return false; }
  // Light that is added to the picture afterwards, outside that layer.
  virtual bool glows(const ObjectAtTick& /*now*/) const { return false; }
  virtual void draw_light(const DrawContext& /*context*/) const {}
  // The reflection replaces what `draw_surface` draws, and is then laid over the object.
  virtual std::optional<Mirror> mirror(const ObjectAtTick& /*now*/) const { return std::nullopt; }
  virtual void draw_surface(const DrawContext& /*context*/) const {}
  // Of a kind that shines.
  virtual Lamp lamp(const ObjectAtTick& /*now*/) const { return {}; }
  // Of one that `casts`; it need only be right inside `within`.
  virtual Figure outline(const ObjectAtTick& /*now*/, const Bounds& /*within*/) const { return {}; }
  // For a view that shows the physics.
  virtual void draw_overlay(const DrawContext& /*context*/) const {}

  // For those who follow or watch it.
  virtual Transform placement(const ObjectAtTick& now) const = 0;
  // From the coordinates in which that key's points are written, to those of the object's plane.
  virtual Transform frame_of(const ObjectAtTick& /*now*/, std::string_view /*key*/) const {
    return {};
  }
  virtual std::vector<Point> points(const ObjectAtTick& now) const { return {placement(now)({})}; }
  virtual std::vector<AnchorPull> pulls(const ObjectAtTick& /*now*/) const { return {}; }
  virtual void inspect(const ObjectAtTick& /*now*/, Readings& /*shown*/) const {}
};

struct Kind {
  std::string_view name;
  std::string_view help;
  Table table;  // starts with kObject
  // May fill in defaults that depend on other settings. It is called again, with those filled in
  // and the key animated, when input first changes a setting. Throws InputError.
  std::unique_ptr<Object> (*build)(Settings& settings, BuildContext& build);
  // Only a solid kind has this, and its actors have a body that others may be tied to.
  Transform (*starts_at)(const Settings& settings) = nullptr;
  // Its actors are travellers, and must know from the start what they stand on.
  bool walks = false;
  // A corridor that it names exists. Other kinds can only join one.
  bool opens_corridor = false;
  // Its table has the keys of `kGrouping`.
  bool holds_objects = false;
  // It has a `lamp`, which the view draws in its place.
  bool shines = false;
};

using Kinds = std::span<const Kind* const>;

// What a Kind builds with, for an Object whose constructor takes the same.
template <typename T>
std::unique_ptr<Object> construct(Settings& settings, BuildContext& build) {
  return std::make_unique<T>(settings, build);
}

}  // namespace tendril::sim
