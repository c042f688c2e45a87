// A player's motion: from the actions that it hears to the velocity of its body.

#pragma once

#include <array>
#include <optional>

#include "sim/src/kinds/player/hands.h"
#include "sim/src/kinds/player/keys.h"
#include "sim/src/model/capabilities.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {

// In the world, as a player stands upright however its group is turned.
struct PlayerState : State {
  Point at;
  Point velocity;
  double run_px_per_s = 0;  // over the ground that it stands on
  double walked_px = 0;     // in all and in its own pixels, which paces its legs
  double facing = 1;        // -1 to the left
  double landing = 0;       // from 1 at a hard landing, down to 0
  bool supported = false;
  std::optional<ObjectIndex> holding;

  void hash(Hasher& hasher) const override {
    hasher.add_all(
        std::array{at.x, at.y, velocity.x, velocity.y, run_px_per_s, walked_px, facing, landing});
    hasher.add(supported);
    hasher.add(holding ? std::uint64_t{*holding + 1} : 0);
  }
};

class PlayerActor : public Actor, public Traveller {
 public:
  PlayerActor(Physics& physics, const Settings& settings, const Standing& standing);

  void connect(StepContext& step) override;
  void on_input(StepContext& step, const Input& input) override;
  void before_step(StepContext& step) override;
  void after_step(StepContext& step) override;
  void settle(StepContext& step) override;
  std::shared_ptr<const State> state(const Physics& physics) const override;
  std::optional<BodyId> body() const override { return body_; }

  Traveller* traveller() override { return this; }

  Stride stride(const Physics& physics) const override;
  void send(Point to) override { destination_ = to; }
  void check_room(const StepContext& step, ObjectIndex owner, const Key<Point>& key,
                  std::optional<CorridorIndex> corridor) const override;

  std::optional<ObjectIndex> holding() const override { return hands_->holding(); }

 private:
  void run(Physics& physics, const Settings& now, Point gravity);
  void jump(StepContext& step, const Settings& now, Point gravity);
  std::optional<Footing> ground(const Physics& physics) const;

  Settings settings_;
  ObjectIndex self_;
  double scale_;
  Point size_;
  BodyId body_;
  std::optional<Hands> hands_;

  double left_ = 0;
  double right_ = 0;
  bool jump_held_ = false;
  bool grab_held_ = false;

  std::optional<Footing> footing_;
  double carried_px_per_s_ = 0;  // the part of its speed that it owes to a moving floor
  int jump_wanted_ticks_ = 0;    // a press counts for a moment, in case it lands in time
  int jump_allowed_ticks_ = 0;   // and so does the ground, after it has run off an edge
  bool flung_ = false;           // it has left a rope, and keeps its speed until it lands
  std::optional<Point> destination_;
  bool was_sent_ = false;
  PlayerState state_;  // as the step began
};

}  // namespace tendril::sim
