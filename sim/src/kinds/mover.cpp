// A mover's place is a function of its clock, so only a trigger gives it a history.

#include <tendril/sim/world.h>

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/figure.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

constexpr double kTickS = 1.0 / kTicksPerSecond;
constexpr double kFlatnessPx = 0.1;

struct Waypoint {
  Point at;
  Point velocity;
  bool mirrored = false;
};

class Route {
 public:
  Route(const Settings& settings, Workshop& workshop) {
    const Path& path = settings.path("route");
    const std::vector<Polygon> lines = flatten_path(path, kFlatnessPx);
    if (lines.size() != 1) settings.fail("route", "a route is one line, with a single M");
    workshop.reserve_vertices(settings, static_cast<double>(lines[0].size()));
    for (const Point point : lines[0]) add(point);
    if (path.verbs().back() == Path::Verb::kClose || path.points().back() == points_.front()) {
      add(points_.front());
    }
    if (points_.size() < 2) settings.fail("route", "its route has no length");
  }

  Waypoint at(const Settings& now) const {
    const double whole_px = along_px_.back();
    const double travelled_px = now.travel("speed");
    const std::string& repeat = now.text("repeat");
    double px = repeat == "once" ? std::clamp(travelled_px, 0.0, whole_px)
                                 : wrapped(travelled_px, (repeat == "loop" ? 1 : 2) * whole_px);
    double speed = now.number("speed");
    if (px > whole_px) {
      px = 2 * whole_px - px;
      speed = -speed;
    }
    const auto next = static_cast<std::size_t>(
        std::upper_bound(along_px_.begin() + 1, along_px_.end() - 1, px) - along_px_.begin());
    const Point way = unit_or(points_[next] - points_[next - 1], {});
    const bool has_arrived = repeat == "once" && px != travelled_px;
    return {points_[next - 1] + way * (px - along_px_[next - 1]), way * (has_arrived ? 0 : speed),
            now.flag("mirror") && way.x * speed < 0};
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

class MoverActor : public Actor {
 public:
  MoverActor(Physics& physics, const Settings& settings, ObjectIndex self, const Route& route,
             const Figure& figure)
      : settings_(settings),
        route_(route),
        figure_(figure),
        body_(physics.add_body({self, Mobility::kDriven, route.at(settings).at})) {
    shape(physics, route.at(settings).mirrored);
  }

  void before_step(Stage& stage) override {
    const Settings now = settings_.at(stage.seconds);
    const Waypoint next = route_.at(now);
    if (next.mirrored != mirrored_) shape(stage.physics, next.mirrored);
    // Going back to its start is a jump, which must not sweep away whatever lies between.
    const double stride_px =
        now.travel("speed") - settings_.at(std::max(0.0, stage.seconds - kTickS)).travel("speed");
    if (distance(stage.physics.position(body_), next.at) > std::abs(stride_px) + 1) {
      stage.physics.place(body_, next.at);
    }
    stage.physics.drive_to(body_, next.at);
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override { return nullptr; }

  std::optional<BodyId> body() const override { return body_; }

 private:
  void shape(Physics& physics, bool mirrored) {
    mirrored_ = mirrored;
    physics.remove_shapes(body_);
    if (settings_.has("radius")) physics.set_circle(body_, settings_.number("radius"));
    for (Polygon part : figure_.parts()) {
      if (mirrored) {
        for (Point& corner : part) corner.x = -corner.x;
        std::ranges::reverse(part);
      }
      physics.add_polygon(body_, part);
    }
    physics.set_material(body_, {settings_.number("friction"), 0});
  }

  Settings settings_;
  const Route& route_;
  const Figure& figure_;
  BodyId body_;
  bool mirrored_ = false;
};

class Mover : public Object {
 public:
  Mover(Settings& settings, Workshop& workshop)
      : route_(settings, workshop),
        figure_(settings, workshop),
        settings_(settings),
        self_(workshop.self()) {}

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return std::make_unique<MoverActor>(physics, settings_, self_, route_, figure_);
  }

  void draw(const Frame& frame) const override {
    figure_.draw(frame, placement(frame), route_.at(frame.settings).velocity);
  }

  bool draws_once(const Moment& now) const override { return figure_.draws_once(now.settings); }

  void draw_overlay(const Frame& frame) const override {
    trace(frame.canvas, frame.settings.path("route"), kJointOverlay);
    figure_.draw_overlay(frame, placement(frame), kFixedOverlay);
  }

  Transform placement(const Moment& now) const override {
    const Waypoint here = route_.at(now.settings);
    return Transform::translation(here.at) * Transform::scaling(here.mirrored ? -1 : 1, 1);
  }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("at", route_.at(now.settings).at);
  }

 private:
  Route route_;
  Figure figure_;
  Settings settings_;
  ObjectIndex self_;
};

}  // namespace

const Kind& mover_kind() {
  using enum FieldType;
  static const Kind kind{
      "mover",
      "A solid thing that follows a route, whatever is in its way: a lift or a shark. `inspect` "
      "adds where it is `at`.",
      Table("a mover",
            {common_fields(),
             {
                 Field("route", kPath, "", "The way that its centre goes.").needed().moves(),
                 Field("speed", kNumber, "120", "Along the route.")
                     .in("px/s", -kTopSpeedPxPerS, kTopSpeedPxPerS)
                     .usually(0, 600)
                     .moves(),
                 Field("repeat", kChoice, "bounce",
                       "At the end it turns back, starts again or stops.")
                     .one_of({"bounce", "loop", "once"})
                     .moves(),
                 Field("mirror", kBoolean, "false", "It is mirrored while it goes left.").moves(),
                 Field("radius", kNumber, "", "It is round. Without a path the default is 24.")
                     .in("px", 0.1, 1e5)
                     .usually(2, 200)
                     .constant()
                     .moves(),
                 Field("path", kPath, "", "Any outline, relative to its centre.").moves(),
                 Field("friction", kNumber, "0.8", "Against bodies and tentacles.")
                     .in("", 0, 100)
                     .usually(0, 2)
                     .constant()
                     .moves(),
             },
             Surface::fields(),
             {Eye::field("An eye in its middle.")}}),
      construct<Mover>, /*is_solid=*/true};
  return kind;
}

}  // namespace tendril::sim
