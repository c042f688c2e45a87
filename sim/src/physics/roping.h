// Couples the ropes to Box2D. Each step, Box2D first moves the bodies as if there were no ropes.
// The ropes are then solved together with the bodies that they hold or touch, whose contacts are
// resolved again under the ropes' forces, and those bodies are put where that leaves them.

#pragma once

#include <deque>
#include <vector>

#include "sim/src/physics/engine.h"

namespace tendril::sim {

inline constexpr std::size_t kMaxTouches = 20'000;  // of one rope

class Roping {
 public:
  explicit Roping(Physics::Engine& engine) : engine_(engine) {}

  Rope& add(std::size_t owner, std::span<const Point> points, int rank);
  std::size_t links() const { return links_; }
  void set_present(const std::vector<bool>& by_owner);

  // On either side of Box2D's step.
  void before_step();
  // `steps_left` in this tick count the one just taken.
  void after_step(int steps_left);

 private:
  // What is kept beside a rope.
  struct Strand {
    Rope* rope = nullptr;
    bool is_present = true;
    // These are for one step.
    double reach_px = 0;  // how far its nodes are taken to move, in looking for what they may meet
    bool is_solved = false;
    double speed_share = 1;
    bool is_in_island = false;
    std::vector<BodyId> bodies;  // that it can move
    std::vector<Strand*> tied;   // to it, or it to them
  };

  // And beside a body.
  struct Tracked {
    b2Vec2 centre{};  // as the step began
    float radians = 0;
    // Box2D's single precision would shake a taut rope, so the true place is kept here, for as long
    // as Box2D has the body where it was last put.
    std::optional<std::pair<b2Vec2, float>> put_at;
    // These are for one step.
    bool is_loaded = false;
    bool is_in_island = false;
    bool has_borne = false;             // its contacts are in an island
    std::optional<double> speed_share;  // once it has been solved with ropes
    Point nudge;                        // the part of Box2D's move that is not due to its velocity
    double reach_px = 0;
    std::vector<Strand*> ropes;
    std::vector<Guard> guards;
  };

  Tracked& tracked(BodyId id) { return tracked_[static_cast<std::size_t>(id)]; }
  Solid& load(BodyId id);
  double travel_px(BodyId id, const Stance& to);

  void predict(Strand& strand, int steps_left);
  void follow_jump(Rope& rope, Rope::Tie& tie);
  void find_touches(Strand& strand);
  void add_touches(const Strand& strand, std::size_t first, std::size_t last, b2Fixture* fixture);
  bool find_guards(BodyId id);

  void link_up();
  void gather_island(Strand& seed);
  void add_bearings(BodyId id, int& spare_bodies);
  void join(BodyId id);
  // Returns whether anything went further than it was taken to, and may have met something more.
  bool widen_search();
  void commit(const Strand& strand);
  void commit(BodyId id);

  Physics::Engine& engine_;
  std::deque<Rope> ropes_;
  std::vector<Strand> strands_;  // one for each
  std::size_t links_ = 0;
  std::vector<Tracked> tracked_;  // by BodyId

  std::vector<BodyId> loaded_;
  double furthest_px_ = 0;  // the greatest reach of any body
  std::vector<Touch> found_;
  std::vector<Strand*> members_;
  Island island_;
  IslandSolver solver_;
};

}  // namespace tendril::sim
