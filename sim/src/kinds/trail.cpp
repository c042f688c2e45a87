#include <tendril/sim/world.h>

#include <algorithm>

#include "sim/src/geometry/ribbon.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/wake.h"

namespace tendril::sim {
namespace {

constexpr struct TrailKeys {
  Key<ObjectId> follow =
      Field(kFollow).explained("The object that leaves it.").needed().affects_motion();
  Key<double> seconds = Field("seconds", "0.6", "How far back it reaches.")
                            .in("s", 0, 60)
                            .usually(0, 3)
                            .affects_motion();
  Key<Numbers> width =
      Field("width", "[32, 0]", "From its head to its tail.").in("px", 0, 1e4).usually(0, 120);
  Key<Gradient> gradient =
      Field("gradient", "['#fff3b8', '#f2600c00']", "From its head to its tail.");
  Key<double> softness =
      Field("softness", "0.7", "The share of its width that fades out.").in("", 0, 1);
  Key<TextureName> texture =
      Field("texture", "", "Stretched along it, and tinted by the gradient.");
} kTrail;

// Closer points would give a direction that is mostly noise.
constexpr double kLeastStepPx = 2;

class Trail : public Object {
 public:
  Trail(Settings& settings, BuildContext& build) : leader_(build.find_leader(settings)) {
    if (settings.has(kTrail.texture)) texture_ = build.textures().get(settings, kTrail.texture);
  }

  bool has_history() const override { return true; }
  std::optional<double> loop_slack_px() const override { return kFarPx; }

  std::shared_ptr<const State> between(const State& from, const State& to,
                                       double share) const override {
    return wake_between(from, to, share);
  }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    return start_wake(leader_, [](const Settings& now) {
      return static_cast<std::size_t>(now.get(kTrail.seconds) * kTicksPerSecond);
    });
  }

  void draw(const DrawContext& context) const override {
    const std::vector<Point> all = points(context);
    std::vector<Point> line{all.front()};
    std::vector<double> ages{0};
    for (std::size_t i = 1; i < all.size(); ++i) {
      if (distance(all[i], line.back()) < kLeastStepPx) continue;
      line.push_back(all[i]);
      ages.push_back(static_cast<double>(i) / static_cast<double>(all.size() - 1));
    }
    if (line.size() < 2) return;

    const std::vector<double> widths = context.settings.get(kTrail.width);
    const Gradient colors = context.settings.get(kTrail.gradient);
    std::vector<Rib> ribs = ribs_along(smooth_polyline(line), widths);
    for (std::size_t i = 0; i < ribs.size(); ++i) {
      ribs[i].half_width = sample_evenly(widths, ages[i]) / 2;
      ribs[i].color = colors.at(ages[i]);
    }
    unfold(ribs, 1);
    const double core = 1 - context.settings.get(kTrail.softness);
    const RibbonStyle style{{{-1, 0}, {-core, 1}, {core, 1}, {1, 0}},
                            texture_ ? ribs.back().along_px : 0};
    Mesh mesh;
    append_ribbon(mesh, ribs, style);
    context.canvas.draw_mesh(std::move(mesh),
                             texture_ ? std::optional(MeshTexture{*texture_}) : std::nullopt);
  }

  bool draws_once(const ObjectAtTick& /*now*/) const override { return true; }

  Transform placement(const ObjectAtTick& now) const override { return now.placement_of(leader_); }

  std::vector<Point> points(const ObjectAtTick& now) const override {
    return wake_of(now, leader_);
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("points", now.space().to_world(points(now)));
  }

 private:
  ObjectIndex leader_;
  std::optional<Texture> texture_;
};

}  // namespace

const Kind& trail_kind() {
  static const Kind kind{
      .name = "trail",
      .help = "A ghostly ribbon along the way that an object came. `inspect` adds its `points`.",
      .table = Table("a trail", kObject, kTrail),
      .build = construct<Trail>};
  return kind;
}

}  // namespace tendril::sim
