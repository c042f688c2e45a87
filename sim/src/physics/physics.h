// Box2D and the ropes behind pixels, degrees and handles. Nothing outside this folder knows of
// Box2D, or of metres.

#pragma once

#include <tendril/raster/geometry.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {

inline constexpr std::size_t kMaxBodies = 50'000;
inline constexpr int kMaxContacts = 500'000;
inline constexpr std::size_t kMaxPolygonCorners = 8;
inline constexpr double kTopSpeedPxPerS = 7'680;

enum class BodyId : int {};
enum class PullId : int {};
class Rope;

enum class Mobility { kStatic, kDriven, kDynamic };

struct BodySpec {
  std::size_t owner = 0;  // the object to blame
  Mobility mobility = Mobility::kDynamic;
  Point at;
  double angle_degrees = 0;
  Point velocity;
  double spin_degrees_per_s = 0;
  bool turns = true;
};

struct Material {
  double friction = 0.4;
  double bounce = 0;
  bool asks_bounce = false;  // it is not just a default
};

// One box of a level.
struct Slab {
  Bounds box;
  bool one_way = false;  // it stops a walker only from above
};

struct Wall {
  std::size_t owner = 0;
  Bounds box;
};

// What a walker stands on.
struct Footing {
  Point normal;  // out of the ground
  Point velocity;
};

// Two things that have begun to touch.
struct Meeting {
  std::size_t owner = 0;
  std::size_t other = 0;
  Point at;
  double speed_px_per_s = 0;  // towards each other
};

// Why a world cannot go on.
struct Breakdown {
  std::size_t owner = 0;
  std::string cause;
};

class Physics {
 public:
  Physics();
  Physics(const Physics&) = delete;
  Physics& operator=(const Physics&) = delete;
  ~Physics();

  // Throws InputError, without a place, past the limit on bodies.
  BodyId add_body(const BodySpec& spec);
  // Shapes are in the body's own coordinates.
  void add_polygon(BodyId body, std::span<const Point> convex_clockwise);
  void remove_shapes(BodyId body);
  // Reshapes the body's one shape, which it makes if need be.
  void set_circle(BodyId body, double radius_px);

  // These two apply to the shapes that the body has now.
  void set_material(BodyId body, const Material& material);
  void set_mass(BodyId body, double kg);
  void set_drag(BodyId body, double per_s);

  BodyId add_terrain(std::size_t owner, std::span<const Slab> slabs);
  // An upright box without friction, which passes through ropes and stops exactly at terrain.
  BodyId add_walker(std::size_t owner, Point at, Point size);
  std::optional<Footing> footing(BodyId walker) const;
  // At any time in the last step.
  bool touched(BodyId walker, BodyId other) const;
  // The terrain that a walker could not share `box` with.
  std::vector<Wall> walls_in(const Bounds& box) const;

  // Lives as long as the world. See `Rope`. Throws InputError as `add_body` does.
  Rope& add_rope(std::size_t owner, std::span<const Point> points, int rank);

  // Pulls the point of `body` that is at `at` towards a target, with a strength that suits `kg`.
  PullId add_pull(BodyId body, Point at, double kg);
  void set_target(PullId pull, Point target);
  void remove(PullId pull);

  void set_gravity(Point px_per_s2);
  Point gravity() const;
  void set_velocity(BodyId body, Point px_per_s);
  // At rest, whatever lies between.
  void place(BodyId body, Point at, double angle_degrees = 0);
  // Takes the bodies of each owner out of the world, as they are, or puts them back.
  void set_present(const std::vector<bool>& by_owner);
  // These two last for the next step. A static body that is driven stays a driven one.
  void accelerate(BodyId body, Point px_per_s2);
  void drive_to(BodyId body, Point at, double angle_degrees = 0);

  // Whether so much overlaps from the start that a step would exhaust the memory.
  std::optional<Breakdown> check_crowding() const;
  // Advances one tick.
  std::optional<Breakdown> step();
  // Those of that tick, with each pair of owners at most once.
  std::vector<Meeting> meetings();

  Point position(BodyId body) const;
  Point velocity(BodyId body) const;
  // From the body's coordinates to the world.
  Transform placement(BodyId body) const;
  double angle_degrees(BodyId body) const;
  double spin_degrees_per_s(BodyId body) const;
  // 0 unless the body is dynamic.
  double mass(BodyId body) const;
  // The point of the body's shapes that is nearest to `to`, which is `to` itself inside them.
  Point nearest_point(BodyId body, Point to) const;
  // The bodies that are not dynamic and come within `margin_px` of `point`.
  std::vector<BodyId> ground_near(Point point, double margin_px) const;

  struct Engine;

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace tendril::sim
