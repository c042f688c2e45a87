#include <tendril/sim/world.h>

#include <algorithm>

#include "sim/src/geometry/ribbon.h"
#include "sim/src/looks/colors.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/world/pose_data.h"

namespace tendril::sim {
namespace {

// Closer points would give a direction that is mostly noise.
constexpr double kLeastStepPx = 2;

struct TrailState : State {
  std::vector<Point> past;  // one for each tick, the latest first

  void hash(Hasher& hasher) const override { hasher.add_all(past); }
};

class TrailActor : public Actor {
 public:
  TrailActor(Settings settings, ObjectIndex leader)
      : settings_(std::move(settings)), leader_(leader) {}

  void before_step(Stage& stage) override {
    const auto ticks =
        static_cast<std::size_t>(settings_.at(stage.seconds).number("seconds") * kTicksPerSecond);
    std::vector<Point>& past = state_.past;
    past.insert(past.begin(), stage.pose.placement_of(leader_)({}));
    past.resize(std::min(past.size(), ticks));
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override {
    return std::make_shared<TrailState>(state_);
  }

 private:
  Settings settings_;
  ObjectIndex leader_;
  TrailState state_;
};

class Trail : public Object {
 public:
  Trail(Settings& settings, Workshop& workshop)
      : settings_(settings), leader_(workshop.find_leader(settings, "follow")) {
    if (settings.has("texture")) texture_ = workshop.textures().get(settings, "texture");
  }

  bool has_history() const override { return true; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    return std::make_unique<TrailActor>(settings_, leader_);
  }

  void draw(const Frame& frame) const override {
    const std::vector<Point> all = points(frame);
    std::vector<Point> line{all.front()};
    std::vector<double> ages{0};
    for (std::size_t i = 1; i < all.size(); ++i) {
      if (distance(all[i], line.back()) < kLeastStepPx) continue;
      line.push_back(all[i]);
      ages.push_back(static_cast<double>(i) / static_cast<double>(all.size() - 1));
    }
    if (line.size() < 2) return;

    const std::vector<double> widths = frame.settings.numbers("width");
    const std::vector<Color> colors = frame.settings.colors("gradient");
    std::vector<Rib> ribs = ribs_along(smooth_polyline(line), widths);
    for (std::size_t i = 0; i < ribs.size(); ++i) {
      ribs[i].half_width = sample_evenly(widths, ages[i]) / 2;
      ribs[i].color = ramp(colors, ages[i]);
    }
    unfold(ribs, 1);
    const double core = 1 - frame.settings.number("softness");
    const RibbonStyle style{{{-1, 0}, {-core, 1}, {core, 1}, {1, 0}},
                            texture_ ? ribs.back().along_px : 0};
    Mesh mesh;
    append_ribbon(mesh, ribs, style);
    frame.canvas.draw_mesh(std::move(mesh),
                           texture_ ? std::optional(MeshTexture{*texture_}) : std::nullopt);
  }

  bool draws_once(const Moment& /*now*/) const override { return true; }

  Transform placement(const Moment& now) const override { return now.placement_of(leader_); }

  std::vector<Point> points(const Moment& now) const override {
    std::vector<Point> line{placement(now)({})};
    const std::vector<Point>& past = now.state<TrailState>()->past;
    line.insert(line.end(), past.begin(), past.end());
    return line;
  }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("points", Json::list(points(now)));
  }

 private:
  Settings settings_;
  ObjectIndex leader_;
  std::optional<Texture> texture_;
};

}  // namespace

const Kind& trail_kind() {
  using enum FieldType;
  static const Kind kind{
      "trail", "A ghostly ribbon along the way that an object came. `inspect` adds its `points`.",
      Table(
          "a trail",
          {common_fields(),
           {
               Field("follow", kId, "", "The object that leaves it.").needed().moves(),
               Field("seconds", kNumber, "0.6", "How far back it reaches.")
                   .in("s", 0, 60)
                   .usually(0, 3)
                   .moves(),
               Field("width", kNumbers, "[32, 0]", "From its head to its tail.")
                   .in("px", 0, 1e4)
                   .usually(0, 120),
               Field("gradient", kColors, "['#fff3b8', '#f2600c00']", "From its head to its tail."),
               Field("softness", kNumber, "0.7", "The share of its width that fades out.")
                   .in("", 0, 1),
               Field("texture", kTexture, "", "Stretched along it, and tinted by the gradient."),
           }}),
      construct<Trail>};
  return kind;
}

}  // namespace tendril::sim
