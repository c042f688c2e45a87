// A rope is a row of point masses joined by links. Its owner sets how it is made, held and pushed;
// `Physics::step` moves it.

#pragma once

#include <compare>
#include <cstddef>
#include <list>
#include <optional>
#include <span>
#include <vector>

#include "raster/src/geometry/vector_math.h"

namespace tendril::sim {

enum class BodyId : int;
class Rope;

// A point that is fixed on a body, or on a rope.
struct Site {
  BodyId body{};
  Point local;           // in the body's coordinates
  Rope* rope = nullptr;  // in place of a body
  double along = 0;      // from 0 at the rope's root to 1 at its tip
};

struct Spring {
  double kg = 0;  // the mass that would bounce on it at `hz`; 0 for no spring
  double hz = 0;
  double damping_ratio = 0;
};

// The distances that are allowed between two points.
struct Leeway {
  double least_px = 0;
  double rest_px = 0;
  double most_px = 0;
  Spring spring;
};

// What the solver keeps of a link or a tether from one step to the next. Forces are in kg px/s².
struct Strain {
  double tension = 0;
  int limit = 0;  // 1 if it is held at its longest, -1 at its shortest
  Point way{0, 1};
};

// A rope against one convex part of a body; or a corner of a body against such a part.
struct Touch {
  struct Pair {
    std::size_t index = 0;  // of the rope's node, or of the link after it; or the corner's part
    BodyId body{};
    std::size_t part = 0;
    int corner = -1;  // a knob of the part, against the link; or -1 for the node against the part

    auto operator<=>(const Pair&) const = default;
  };

  Pair pair;
  double force = 0;
  int sliding = 0;  // which way, unless it sticks
};

class Rope {
 public:
  struct Node {
    Point at;
    Point velocity;
    double along = 0;  // as in a Site; both sides of a cut have the same
    double mass_share = 0;
    Point push_px_per_s2;
    // It is drawn at `pose_hz` to this offset from the root or, by `tip_share`, from the tip.
    Point pose;
    double pose_hz = 0;
    double tip_share = 0;

    // These are of the link to the next node.
    bool is_cut = false;
    Strain strain;
    double load = 0;  // its tension over the last tenth of a second

    // These are the solver's, for one step.
    Point unhindered;   // where it would end the step alone
    double weight = 0;  // the force that takes it a pixel from there
    Point end;
    int unknown = 0;
  };

  struct Tie {
    Site site;
    bool turns_pose = false;  // the pose turns as the site does
    // These are the solver's.
    Point force;
    std::optional<Point> last_at;
    std::optional<Point> first_way;
    Point turn{1, 0};  // since the start, as a unit vector
  };

  // Joins a point of the rope to a point of a body.
  struct Tether {
    double along = 0;
    Site site;
    Leeway leeway;
    std::optional<Leeway> eased;  // as a rope's
    Strain strain;
  };

  // Draws a point of the rope towards a target, with a strength that suits `kg`.
  struct Pull {
    double along = 0;
    Point target;
    double kg = 0;
  };

  // A stretch of the rope that passes through a body.
  struct Pass {
    BodyId body;
    double from = 0;
    double to = 1;
  };

  // A link, by the node that it starts at, and a share of it.
  struct Stop {
    std::size_t link = 0;
    double share = 0;
  };

  // At rest, with equal links. A rope may be tied only to those of a lower `rank`.
  Rope(std::size_t of_owner, std::span<const Point> points, int of_rank, std::size_t of_number);

  Stop stop_at(double along) const;
  Point point_at(double along) const;

  // The `along` of its nearest point.
  double nearest_to(Point point) const;
  // The first and the last `along` of the piece that has this one.
  std::pair<double, double> piece_at(double along) const;
  // Whether any of it between those two does.
  bool passes_through(BodyId body, double from, double to) const;
  // Shares its mass out among its nodes. Call it when its ties change.
  void spread_mass();
  // Parts a link near that point. Returns false if it is too short to part.
  bool cut(Stop stop);

  std::size_t owner;
  int rank;
  std::size_t number;  // among the world's ropes
  std::vector<Node> nodes;
  Leeway leeway;  // of the whole, as its spring is
  double kg = 1;
  double drag_per_s = 0;
  double radius_px = 0;  // 0 if it meets nothing
  double friction = 0;
  std::optional<Tie> root;
  std::optional<Tie> tip;
  std::list<Tether> tethers;
  std::list<Pull> pulls;
  std::vector<Pass> passes;

  // The solver's: it comes to `leeway` through a tick's steps, so that a change is no jerk.
  std::optional<Leeway> eased;
  std::vector<Touch> touches;  // the solver's: all that it may meet in this step, in order
};

}  // namespace tendril::sim
