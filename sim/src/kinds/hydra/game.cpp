#include "sim/src/kinds/hydra/game.h"

#include <tendril/sim/world.h>

#include <map>
#include <utility>

#include "sim/src/kinds/hydra/autopilot.h"
#include "sim/src/kinds/hydra/genome.h"
#include "sim/src/view/camera.h"

namespace tendril::sim::hydra {
namespace {

// A finger that moves no further than this has tapped.
constexpr double kTapSlopPx = 6;

// A line starts anywhere, so the game follows pointers by ear. This only keeps them from others.
struct IdleGrip : Grip {
  void move(StepContext& /*step*/, Point /*to*/) override {}
  void release(StepContext& /*step*/) override {}
};

bool is_on_another_kind(const StepContext& step, Point at) {
  const std::vector<SceneObject>& objects = step.pose.data().objects;
  for (ObjectIndex i = 0; i < objects.size(); ++i) {
    if (!step.actors[i] || objects[i].kind == objects[step.self].kind) continue;
    const auto away_px = pointer_distance({step.pose, i}, at);
    if (away_px && *away_px <= kPointerReachPx) return true;
  }
  return false;
}

class Game : public Actor {
 public:
  Game(Settings settings, const Genome& genome, Random random)
      : settings_(std::move(settings)), creature_(genome, Random(random.bits())) {
    if (const auto plan = settings_.get(kHydra.autopilot)) {
      autopilot_.emplace(
          Autopilot::Plan{plan->get(kAutopilot.pause), plan->get(kAutopilot.generations),
                          genome.sprout_size_px / 5, genome.room},
          Random(random.bits()));
    }
  }

  std::unique_ptr<Grip> take(StepContext& /*step*/, Point /*at*/) override {
    just_taken_ = true;
    return std::make_unique<IdleGrip>();
  }

  void on_input(StepContext& step, const Input& input) override {
    const auto* pointer = std::get_if<PointerInput>(&input);
    if (pointer == nullptr) return;
    const Point at =
        step.space().from_world(at_depth_of({step.pose, step.self}, pointer->at_world_px)) -
        origin(step);
    switch (pointer->phase) {
      case PointerInput::Phase::kDown:
        drags_.erase(pointer->pointer);
        if (just_taken_ || !is_on_another_kind(step, pointer->at_world_px))
          drags_[pointer->pointer] = {{at, at}, std::exchange(just_taken_, false)};
        return move(pointer->pointer, at);
      case PointerInput::Phase::kMove:
        return move(pointer->pointer, at);
      case PointerInput::Phase::kUp:
        return lift(pointer->pointer);
      case PointerInput::Phase::kCancel:
        drags_.erase(pointer->pointer);
        return lift(pointer->pointer);
      case PointerInput::Phase::kDouble:
        creature_.start_again();
        if (autopilot_) autopilot_->give_way();
    }
  }

  void before_step(StepContext& /*step*/) override {
    creature_.advance(kTickS * settings_.get(kHydra.speed));
    if (!autopilot_) return;
    if (!drags_.empty()) autopilot_->give_way();
    autopilot_->advance(creature_, kTickS * settings_.get(kHydra.speed));
  }

  void after_step(StepContext& step) override {
    for (const Point at : creature_.take_cuts())
      step.report(Event::Type::kCut, step.space().to_world(at + origin(step)));
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    auto state = std::make_shared<HydraState>();
    state->anatomy = creature_.anatomy();
    state->generation = creature_.generation();
    for (const auto& [pointer, drag] : drags_) {
      if (drag.has_moved) state->lines.push_back(drag.line);
    }
    if (hover_ && state->lines.empty())
      state->lit = state->anatomy.pick_at(*hover_, kPointerReachPx);
    if (autopilot_) {
      if (const auto line = autopilot_->line()) state->lines.push_back(*line);
      if (!state->lit) state->lit = autopilot_->pointing_at();
    }
    return state;
  }

 private:
  struct Drag {
    Segment line;
    bool began_on_it = false;
    bool has_moved = false;
  };

  static Point origin(const StepContext& step) {
    return step.pose.data().objects[step.self].settings.at(step.pose.seconds()).get(kHydra.at);
  }

  void move(int pointer, Point to) {
    hover_ = to;
    const auto found = drags_.find(pointer);
    if (found == drags_.end()) return;
    Drag& drag = found->second;
    drag.line.to = to;
    drag.has_moved |= drag.line.length() > kTapSlopPx;
  }

  void lift(int pointer) {
    // A finger that has lifted is over nothing, and a mouse soon says where it is.
    hover_.reset();
    const auto lifted = drags_.extract(pointer);
    if (!lifted) return;
    if (autopilot_) autopilot_->give_way();
    const Drag& drag = lifted.mapped();
    if (drag.has_moved) return creature_.cut(drag.line);
    if (!drag.began_on_it) return;
    if (const auto piece = creature_.anatomy().pick_at(drag.line.from, kPointerReachPx))
      creature_.pick(*piece);
  }

  Settings settings_;
  Creature creature_;
  std::optional<Autopilot> autopilot_;
  std::map<int, Drag> drags_;
  std::optional<Point> hover_;
  bool just_taken_ = false;
};

}  // namespace

void HydraState::hash(Hasher& hasher) const {
  anatomy.hash(hasher);
  hasher.add_all(lines);
  hasher.add<std::uint64_t>(lit ? *lit + 1 : 0);
}

std::unique_ptr<Actor> start_game(const Settings& settings, const Genome& genome, Random random) {
  return std::make_unique<Game>(settings, genome, random);
}

}  // namespace tendril::sim::hydra
