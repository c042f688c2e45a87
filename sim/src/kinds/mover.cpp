// A mover's place is a function of its clock, so only a trigger gives it a history.

#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/parts/solid_shape.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

enum class AtEnd { kTurnBack, kStartAgain, kStop };

constexpr Option<AtEnd> kRepeats[] = {
    {"bounce", AtEnd::kTurnBack}, {"loop", AtEnd::kStartAgain}, {"once", AtEnd::kStop}};

constexpr struct MoverKeys {
  Key<Path> route = Field("route", "", "The way that its centre goes.").needed().affects_motion();
  Key<double> speed = Field("speed", "120", "Along the route.")
                          .in("px/s", -kTopSpeedPxPerS, kTopSpeedPxPerS)
                          .usually(0, 600)
                          .affects_motion();
  Choice<kRepeats> repeat =
      Field("repeat", "bounce", "At the end it turns back, starts again or stops.")
          .affects_motion();
  Key<bool> mirror =
      Field("mirror", "false", "It is mirrored while it goes left.").affects_motion();
  Key<double> radius = Field(kSolid.radius).constant();
  Key<Path> path = kSolid.path;
  Key<double> friction = Field("friction", "0.8", "Against bodies and tentacles.")
                             .in("", 0, 100)
                             .usually(0, 2)
                             .constant()
                             .affects_motion();
} kMover;

constexpr double kRouteFlatnessPx = 0.1;

struct Waypoint {
  Point at;
  Point velocity;
  bool mirrored = false;
};

class Route {
 public:
  Route(Settings& settings, BuildContext& build) {
    const Path& path = settings.get(kMover.route);
    const std::vector<Polygon> lines = flatten_path(path, kRouteFlatnessPx);
    if (lines.size() != 1) settings.fail(kMover.route, "a route is one line, with a single M");
    build.reserve_vertices(settings, static_cast<double>(lines[0].size()));
    for (const Point point : lines[0]) add(point);
    if (path.verbs().back() == Path::Verb::kClose || path.points().back() == points_.front()) {
      add(points_.front());
    }
    if (points_.size() < 2) settings.fail(kMover.route, "its route has no length");
    const AtEnd repeat = settings.get(kMover.repeat);
    const LoopFitter loop = build.loop();
    if (repeat != AtEnd::kStop) {
      loop.fit_speed(settings, kMover.speed,
                     (repeat == AtEnd::kStartAgain ? 1 : 2) * along_px_.back());
    } else if (std::abs(settings.at(loop.seconds()).travel(kMover.speed)) > 1e-6) {
      loop.refuse(settings, kMover.repeat, "is once, so it never comes back");
    }
  }

  Waypoint at(const Settings& now) const {
    const double whole_px = along_px_.back();
    const double travelled_px = now.travel(kMover.speed);
    const AtEnd repeat = now.get(kMover.repeat);
    double px = repeat == AtEnd::kStop
                    ? std::clamp(travelled_px, 0.0, whole_px)
                    : wrapped(travelled_px, (repeat == AtEnd::kStartAgain ? 1 : 2) * whole_px);
    double speed = now.get(kMover.speed);
    if (px > whole_px) {
      px = 2 * whole_px - px;
      speed = -speed;
    }
    const auto next = static_cast<std::size_t>(
        std::upper_bound(along_px_.begin() + 1, along_px_.end() - 1, px) - along_px_.begin());
    const Point way = unit_or(points_[next] - points_[next - 1], {});
    const bool has_arrived = repeat == AtEnd::kStop && px != travelled_px;
    return {points_[next - 1] + way * (px - along_px_[next - 1]), way * (has_arrived ? 0 : speed),
            now.get(kMover.mirror) && way.x * speed < 0};
  }

 private:
  void add(Point point) {
    if (!points_.empty() && points_.back() == point) return;
    along_px_.push_back(points_.empty() ? 0 : along_px_.back() + distance(points_.back(), point));
    points_.push_back(point);
  }

  std::vector<Point> points_;
  std::vector<double> along_px_;
};

Transform start_of_route(const Settings& mover) {
  const std::span<const Point> route = mover.get(kMover.route).points();
  if (route.size() < 2) return {};
  const bool mirrored =
      mover.get(kMover.mirror) && (route[1].x - route[0].x) * mover.get(kMover.speed) < 0;
  return Transform::translation(route[0]) * Transform::scaling(mirrored ? -1 : 1, 1);
}

class MoverActor : public Actor {
 public:
  MoverActor(Physics& physics, const Settings& settings, const Standing& standing,
             const Route& route, const SolidShape& shape)
      : settings_(settings),
        space_(standing.space),
        route_(route),
        shape_(shape),
        body_(physics.add_body({standing.self, Mobility::kDriven,
                                space_.to_world(route.at(settings).at), space_.degrees()})) {
    reshape(physics, route.at(settings).mirrored);
  }

  void before_step(StepContext& step) override {
    const Settings now = step.settings();
    const Waypoint next = route_.at(now);
    if (next.mirrored != mirrored_) reshape(step.physics, next.mirrored);
    // Going back to its start is a jump, which must not sweep away whatever lies between.
    const double stride_px = now.travel(kMover.speed) -
                             now.at(std::max(0.0, step.seconds - kTickS)).travel(kMover.speed);
    const Point was_at = space_.from_world(step.physics.position(body_));
    space_ = step.space();
    if (distance(was_at, next.at) > std::abs(stride_px) + 1)
      step.physics.place(body_, space_.to_world(next.at), space_.degrees());
    step.physics.drive_to(body_, space_.to_world(next.at), space_.degrees());
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override { return nullptr; }

  std::optional<BodyId> body() const override { return body_; }

 private:
  void reshape(Physics& physics, bool mirrored) {
    mirrored_ = mirrored;
    physics.remove_shapes(body_);
    shape_.mould_circle(physics, body_, settings_);
    shape_.mould(physics, body_, mirrored ? -space_.facing() : space_.facing());
    physics.set_material(body_, {settings_.get(kMover.friction), 0});
  }

  Settings settings_;
  Space space_;
  const Route& route_;
  const SolidShape& shape_;
  BodyId body_;
  bool mirrored_ = false;
};

class Mover : public Object {
 public:
  Mover(Settings& settings, BuildContext& build)
      : route_(settings, build),
        shape_(settings, build, Fit::kTile),
        settings_(settings),
        standing_(build.standing()) {}

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return std::make_unique<MoverActor>(physics, settings_, standing_, route_, shape_);
  }

  void draw(const DrawContext& context) const override {
    shape_.draw(context, placement(context), route_.at(context.settings).velocity);
  }

  bool draws_once(const ObjectAtTick& now) const override {
    return shape_.draws_once(now.settings);
  }

  Figure outline(const ObjectAtTick& now, const Bounds& /*within*/) const override {
    return shape_.outline(now.settings, placement(now));
  }

  void draw_overlay(const DrawContext& context) const override {
    trace(context.canvas, context.settings.get(kMover.route), kJointOverlay);
    shape_.draw_overlay(context, placement(context), kFixedOverlay);
  }

  Transform frame_of(const ObjectAtTick& now, std::string_view key) const override {
    return key == "path" ? placement(now) : Transform{};
  }

  Transform placement(const ObjectAtTick& now) const override {
    const Waypoint here = route_.at(now.settings);
    return Transform::translation(here.at) * Transform::scaling(here.mirrored ? -1 : 1, 1);
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("at", now.space().to_world(route_.at(now.settings).at));
  }

 private:
  Route route_;
  SolidShape shape_;
  Settings settings_;
  Standing standing_;
};

}  // namespace

const Kind& mover_kind() {
  static const Kind kind{.name = "mover",
                         .help =
                             "A solid thing that follows a route, whatever is in its way: a lift "
                             "or a shark. `inspect` "
                             "adds where it is `at`.",
                         .table = Table("a mover", kObject, kMover, kPaintwork, kHasEye, kCasts),
                         .build = construct<Mover>,
                         .starts_at = start_of_route};
  return kind;
}

}  // namespace tendril::sim
