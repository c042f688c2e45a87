#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/river/shore.h"
#include "sim/src/looks/colors.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

constexpr int kStepsPerCurve = 24;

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
  const std::vector<Polyline> outlines = outlines_of(now.path("path"));
  double area = 0;
  for (const Polyline& outline : outlines) area += signed_area(outline.points);
  const double out = area > 0 ? -1 : 1;
  const std::vector<double> width{now.number("shore")};
  Shores shores;
  for (const Polyline& outline : outlines) {
    std::vector<Rib> ribs = ribs_along(outline, width);
    const auto glow = now.group("glow");
    const double reach = glow ? out * (glow->number("spread") - 1) : 0;
    RibbonStyle light{{{0}, {reach / 2}, {reach}}, kFarPx, reach, -reach - 2 * out};
    if (glow) shores.glow.emplace_back(ribs, light);
    unfold(ribs, 1);
    light.lanes = {{-0.4 * out, 0}, {0.05 * out}};
    if (glow) shores.rim.emplace_back(ribs, light);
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
  Lake(Settings& settings, Workshop& workshop)
      : water_(water_texture(settings, workshop)),
        banks_(banks_texture(settings, workshop)),
        glow_(settings),
        bounds_(bounds_of(settings.path("path"))) {
    const Path& path = settings.path("path");
    if (bounds_.high.x <= bounds_.low.x || bounds_.high.y <= bounds_.low.y) {
      settings.fail("path", "its path encloses nothing");
    }
    workshop.reserve_vertices(
        settings, 8.0 * (kStepsPerCurve + 18) * static_cast<double>(path.verbs().size()));
    if (water_) settings.assume("period", water_->width());
    if (!settings.animated("shore") && !shore_changes(settings)) fixed_ = shores_at(settings);
  }

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    if (bounds_.touches(frame.visible)) frame.canvas.fill(now.path("path"), paint(now));
    if (!banks_) return;
    draw_ribbons(frame, shores_at(now)->banks, MeshTexture{*banks_, Wrap::kRepeat, Wrap::kClamp});
  }

  bool draws_once(const Moment& /*now*/) const override { return !banks_; }

  void draw_light(const Frame& frame) const override {
    const Settings& now = frame.settings;
    if (!now.has("glow")) return;
    const std::shared_ptr<const Shores> shores = shores_at(now);
    glow_.begin(frame, shores->glow);
    const Settings glow = *now.group("glow");
    frame.canvas.fill(now.path("path"), Glow::dimmed(glow.color("color"), glow.number("inside"),
                                                     frame.on_transparency));
    draw_ribbons(frame, shores->rim, MeshTexture{glow_.profile(frame)});
    frame.canvas.end_layer();
  }

  Transform placement(const Moment& /*now*/) const override {
    return Transform::translation(mix(bounds_.low, bounds_.high, 0.5));
  }

  std::vector<Point> points(const Moment& now) const override {
    return outlines_of(now.settings.path("path")).front().points;
  }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("points", Json::list(points(now)));
  }

 private:
  std::shared_ptr<const Shores> shores_at(const Settings& now) const {
    return fixed_ ? fixed_ : std::make_shared<const Shores>(lay_shores(now, banks_));
  }

  Paint paint(const Settings& now) const {
    if (!water_) return now.color("color");
    const double period_px = now.number("period");
    const double scale = period_px / water_->width();
    const Point drift{wrapped(now.travel("flow"), period_px), 0};
    return Pattern{*water_, Repeat::kBoth,
                   rotation(now.number("angle")) * Transform::translation(drift) *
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
  using enum FieldType;
  static const Kind kind{
      "lake",
      "The inside of a closed path, with a river's banks and glow. `inspect` adds the `points` of "
      "its shore.",
      Table(
          "a lake",
          {common_fields(),
           {
               Field("path", kPath, "", "Its shore. An island runs the other way round.").needed(),
               Field("color", kColor, "", "A plain fill, in place of a texture."),
               Field("texture", kTexture, "", "It repeats both ways. By default `water`."),
               Field("period", kNumber, "", "One repeat along x. By default the image's width.")
                   .in("px", 1)
                   .usually(16, 1024),
               Field("flow", kNumber, "8", "How fast the texture drifts.")
                   .in("px/s")
                   .usually(-100, 100),
               Field("angle", kNumber, "0", "Which way.").in("degrees").usually(-180, 180),
               Field("shore", kNumber, "80", "Its banks and glow are those of a river this wide.")
                   .in("px", 1, 1e4)
                   .usually(10, 300),
           },
           shore_fields(),
           {depth_field("1")}}),
      construct<Lake>};
  return kind;
}

}  // namespace tendril::sim
