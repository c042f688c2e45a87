#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/kinds/river/shore.h"
#include "sim/src/model/build_context.h"

namespace tendril::sim {
namespace {

constexpr struct LakeKeys {
  Key<Path> path = Field("path", "", "Its shore. An island runs the other way round.").needed();
  Key<Color> color = Field("color", "", "A plain fill, in place of a texture.");
  Key<TextureName> texture = Field("texture", "", "It repeats both ways. By default `water`.");
  Key<double> period = Field("period", "", "One repeat along x. By default the image's width.")
                           .in("px", 1)
                           .usually(16, 1024);
  Key<double> flow =
      Field("flow", "8", "How fast the texture drifts.").in("px/s").usually(-100, 100);
  Key<double> angle = Field("angle", "0", "Which way.").in("degrees").usually(-180, 180);
  Key<double> shore = Field("shore", "80", "Its banks and glow are those of a river this wide.")
                          .in("px", 1, 1e4)
                          .usually(10, 300);
} kLake;

constexpr int kStepsPerCurve = 24;
constexpr double kRimReach = 0.6;  // in half widths of the shore
// It shows where there is nothing to reflect.
constexpr Color kDeepWater = rgb(0x0c2238);

// A lake's shore is one side of a river's: the ribbons' centre line is the water's edge, and they
// reach from the middle of that river outwards.
struct Shores {
  std::vector<LongRibbon> banks;
  std::vector<LongRibbon> glow;
  std::vector<LongRibbon> rim;  // light that reaches in over the water
};

std::vector<Polyline> outlines_of(const Path& path) {
  return sample_path(closed(path), kStepsPerCurve);
}

Shores lay_shores(const Settings& now, const std::optional<Texture>& banks) {
  const std::vector<Polyline> outlines = outlines_of(now.get(kLake.path));
  double area = 0;
  for (const Polyline& outline : outlines) area += signed_area(outline.points);
  const double out = area > 0 ? -1 : 1;
  const std::vector<double> width{now.get(kLake.shore)};
  Shores shores;
  for (const Polyline& outline : outlines) {
    std::vector<Rib> ribs = ribs_along(outline, width);
    const auto glow = now.get(kShore.glow);
    const double reach = glow ? out * (glow->get(kGlow.spread) - 1) : 0;
    const RibbonStyle light{{{0}, {reach / 2}, {reach}}, kFarPx, reach, -reach - 2 * out};
    if (glow) shores.glow.emplace_back(ribs, light);
    const double inner = -kRimReach * out;
    if (glow)
      shores.rim.emplace_back(ribs, RibbonStyle{{{inner}, {-inner / 8}}, kFarPx, inner, -inner});
    unfold(ribs, 1);
    if (!banks) continue;
    const double edge = out * (kBanksSpread - 1);
    shores.banks.push_back(
        bank_ribbon(now, *banks, ribs, /*is_loop=*/true, width,
                    {{{-0.6 * out}, {0}, {edge}}, 0, edge, edge - 2 * out * kBanksSpread}));
  }
  return shores;
}

class Lake : public Object {
 public:
  Lake(Settings& settings, BuildContext& build)
      : water_(water_texture(settings, kLake.color, kLake.texture, build)),
        banks_(banks_texture(settings, build)),
        glow_(settings, build),
        bounds_(bounds_of(settings.get(kLake.path))) {
    const Path& path = settings.get(kLake.path);
    if (bounds_.high.x <= bounds_.low.x || bounds_.high.y <= bounds_.low.y) {
      settings.fail(kLake.path, "its path encloses nothing");
    }
    build.reserve_vertices(settings,
                           8.0 * (kStepsPerCurve + 18) * static_cast<double>(path.verbs().size()));
    prepare_reflection(settings, build);
    if (water_) {
      settings.assume(kLake.period, water_->width());
      build.loop().fit_speed(settings, kLake.flow, settings.get(kLake.period));
    }
    if (!settings.animated(kLake.shore) && !shore_changes(settings)) fixed_ = shores_at(settings);
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    if (bounds_.touches(context.visible)) context.canvas.fill(now.get(kLake.path), paint(now));
    draw_banks(context);
  }

  std::optional<Mirror> mirror(const ObjectAtTick& now) const override {
    return mirror_of(now.settings, bounds_);
  }

  void draw_surface(const DrawContext& context) const override {
    const Settings& now = context.settings;
    context.canvas.fill(now.get(kLake.path), water_ ? kDeepWater : opaque(now.get(kLake.color)));
    context.canvas.set_composite(Composite::kDestinationOut);
    draw_banks(context);
  }

  bool glows(const ObjectAtTick& now) const override { return now.settings.has(kShore.glow); }

  bool draws_once(const ObjectAtTick& /*now*/) const override { return !banks_; }

  void draw_light(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const std::shared_ptr<const Shores> shores = shores_at(now);
    glow_.begin(context,
                [&](const MeshTexture& profile) { draw_ribbons(context, shores->glow, profile); });
    const Settings glow = *now.get(kShore.glow);
    context.canvas.fill(
        now.get(kLake.path),
        Glow::dimmed(glow.get(kGlow.color), glow.get(kGlow.inside), context.on_transparency));
    draw_rim(context, *shores, Glow::share_at(1 / glow.get(kGlow.spread)) - glow.get(kGlow.inside));
    context.canvas.end_layer();
  }

  Transform placement(const ObjectAtTick& /*now*/) const override {
    return Transform::translation(mix(bounds_.low, bounds_.high, 0.5));
  }

  std::vector<Point> points(const ObjectAtTick& now) const override {
    return outlines_of(now.settings.get(kLake.path)).front().points;
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("points", now.space().to_world(points(now)));
  }

 private:
  void draw_banks(const DrawContext& context) const {
    if (!banks_) return;
    draw_ribbons(context, shores_at(context.settings)->banks,
                 MeshTexture{*banks_, Wrap::kRepeat, Wrap::kClamp});
  }

  // Adds what the light on the water lacks of the light on the shore.
  void draw_rim(const DrawContext& context, const Shores& shores, double share) const {
    if (share <= 0) return;
    Canvas& canvas = context.canvas;
    canvas.save();
    canvas.clip(context.settings.get(kLake.path));
    canvas.set_alpha(share);
    canvas.set_composite(Composite::kLighter);
    canvas.begin_layer();
    canvas.set_composite(Composite::kLighten);
    draw_ribbons(context, shores.rim, MeshTexture{glow_.profile(context)});
    canvas.end_layer();
    canvas.restore();
  }

  std::shared_ptr<const Shores> shores_at(const Settings& now) const {
    return fixed_ ? fixed_ : std::make_shared<const Shores>(lay_shores(now, banks_));
  }

  Paint paint(const Settings& now) const {
    if (!water_) return now.get(kLake.color);
    const double period_px = now.get(kLake.period);
    const double scale = period_px / water_->width();
    const Point drift{wrapped(now.travel(kLake.flow), period_px), 0};
    return Pattern{*water_, Repeat::kBoth,
                   rotation(now.get(kLake.angle)) * Transform::translation(drift) *
                       Transform::scaling(scale, scale)};
  }

  std::optional<Texture> water_;
  std::optional<Texture> banks_;
  Glow glow_;
  Bounds bounds_;
  std::shared_ptr<const Shores> fixed_;
};

}  // namespace

const Kind& lake_kind() {
  static const Kind kind{.name = "lake",
                         .help =
                             "The inside of a closed path, with a river's banks and glow. "
                             "`inspect` adds the `points` of "
                             "its shore.",
                         .table = Table("a lake", kObject, kLake, kShore, kDepth),
                         .build = construct<Lake>};
  return kind;
}

}  // namespace tendril::sim
