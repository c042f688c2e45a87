#include <algorithm>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/river/channels.h"
#include "sim/src/kinds/river/shore.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/overlay.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxChannels = 256;

void check_paths(const Settings& settings, BuildContext& build) {
  std::vector<Settings> sources = settings.get(kRiver.branches);
  sources.push_back(settings);
  const double quality = settings.animated(kRiver.quality) ? 1024 : settings.get(kRiver.quality);
  const double lanes =
      5 + (settings.has(kShore.banks) ? 5 : 0) + (settings.has(kShore.glow) ? 10 : 0);
  std::size_t channels = 0;
  for (const Settings& source : sources) {
    const Path& path = source.get(kRiver.path);
    // A corner's fan has up to 18 ribs.
    build.reserve_vertices(settings,
                           static_cast<double>(path.verbs().size()) * (quality + 18) * lanes,
                           kRiver.quality);
    const std::size_t lines = sample_path(path, 1).size();
    if (lines == 0)
      source.fail(kRiver.path, "its path has no length; add a line or a curve after the M");
    channels += lines;
    if (channels > kMaxChannels) {
      source.fail(kRiver.path,
                  "it is past the limit of 256 channels; split it into several rivers");
    }
  }
}

class River : public Object {
 public:
  River(Settings& settings, BuildContext& build)
      : water_(water_texture(settings, kRiver.color, kRiver.texture, build)),
        banks_(banks_texture(settings, build)),
        glow_(settings, build) {
    check_paths(settings, build);
    prepare_reflection(settings, build);
    if (settings.get(kRiver.fade).size() > 2)
      settings.fail(kRiver.fade, R"("fade" is one length or [start, end])");
    const bool clamped = settings.get(kRiver.wrap) == Wrap::kClamp;
    settings.assume(kRiver.flow, clamped ? 0 : 40);
    if (water_) {
      const Polyline line =
          sample_path(settings.get(kRiver.path), settings.get(kRiver.quality)).front();
      const std::vector<double> widths = settings.get(kRiver.width);
      settings.assume(kRiver.period, clamped ? ribs_along(line, widths).back().along_px
                                             : natural_period_px(*water_, widths));
    }
    if (!channels_change(settings)) fixed_ = channels_at(settings);
    if (water_ && build.loop().wanted()) fit_flows(settings, build.loop());
  }

  void draw(const DrawContext& context) const override {
    const std::shared_ptr<const Channels> channels = channels_at(context.settings);
    Canvas& canvas = context.canvas;
    // A plain colour is drawn opaque and then faded as one, so that overlaps do not show.
    const double opacity = water_ ? 1 : context.settings.get(kRiver.color).a / 255.0;
    if (opacity < 1) {
      canvas.set_alpha(canvas.alpha() * opacity);
      canvas.begin_layer();
    }
    draw_water(context, *channels, channels->water);
    if (banks_)
      draw_ribbons(context, channels->banks, MeshTexture{*banks_, Wrap::kRepeat, Wrap::kClamp});
    draw_water(context, *channels, channels->cores);
    if (opacity < 1) canvas.end_layer();
  }

  bool draws_once(const ObjectAtTick& /*now*/) const override {
    return fixed_ && !fixed_->overlaps && !banks_;
  }

  std::optional<Mirror> mirror(const ObjectAtTick& now) const override {
    if (!now.settings.has(kShore.reflect)) return std::nullopt;
    const std::shared_ptr<const Channels> channels = channels_at(now.settings);
    Bounds water;
    for (const LongRibbon& ribbon : channels->water) ribbon.add_edges_to(water);
    return mirror_of(now.settings, water);
  }

  void draw_surface(const DrawContext& context) const override {
    const std::shared_ptr<const Channels> channels = channels_at(context.settings);
    draw_water(context, *channels, channels->water);
    if (!banks_) return;
    context.canvas.set_composite(Composite::kDestinationOut);
    draw_ribbons(context, channels->banks, MeshTexture{*banks_, Wrap::kRepeat, Wrap::kClamp});
    context.canvas.set_composite(Composite::kSourceOver);
    draw_water(context, *channels, channels->cores);
  }

  bool glows(const ObjectAtTick& now) const override { return now.settings.has(kShore.glow); }

  void draw_light(const DrawContext& context) const override {
    const std::shared_ptr<const Channels> channels = channels_at(context.settings);
    const Channels::Light& light =
        context.on_transparency ? channels->on_transparency : channels->on_black;
    glow_.begin(context,
                [&](const MeshTexture& profile) { draw_ribbons(context, light.glow, profile); });
    if (context.on_transparency) context.canvas.set_composite(Composite::kDestinationOut);
    draw_ribbons(context, light.shade);
    context.canvas.end_layer();
  }

  void draw_overlay(const DrawContext& context) const override {
    trace(context.canvas, context.settings.get(kRiver.path), kFixedOverlay);
  }

  Transform placement(const ObjectAtTick& now) const override {
    return Transform::translation(now.settings.get(kRiver.path).points().front());
  }

  std::vector<Point> points(const ObjectAtTick& now) const override {
    return channels_at(now.settings)->centre_line;
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    const std::vector<double> profile = now.settings.get(kRiver.width);
    Numbers widths;
    for (const Polyline& line :
         sample_path(now.settings.get(kRiver.path), now.settings.get(kRiver.quality))) {
      for (const double width : widths_along(line, profile)) widths.push_back(width);
    }
    shown.set("points", now.space().to_world(points(now)));
    shown.set("widths", now.space().lengths_to_world(std::move(widths)));
  }

 private:
  std::shared_ptr<const Channels> channels_at(const Settings& now) const {
    return fixed_ ? fixed_ : std::make_shared<const Channels>(dig_channels(now, water_, banks_));
  }

  // The settings whose `flow` a channel follows.
  static Settings source_of(const Settings& now, const Channels::Flow& flow) {
    const Settings source = flow.branch ? now.get(kRiver.branches)[*flow.branch] : now;
    return source.has(kRiver.flow) ? source : now;
  }

  // Channels that share a `flow` may each have a period of their own.
  void fit_flows(const Settings& settings, const LoopFitter& loop) {
    const Wrap wrap = settings.get(kRiver.wrap);
    const std::shared_ptr<const Channels> channels = channels_at(settings);
    for (const Channels::Flow& flow : channels->flows) {
      const Settings source = source_of(settings, flow);
      if (wrap != Wrap::kClamp) {
        const std::string name =
            flow.branch ? "branches." + std::to_string(*flow.branch) + ".flow" : "flow";
        const double repeat_px = flow.period_px * (wrap == Wrap::kMirror ? 2 : 1);
        loop_flows_px_per_s_.push_back(loop.missing_speed(source, kRiver.flow, repeat_px, name));
      } else if (std::abs(source.at(loop.seconds()).travel(kRiver.flow)) > 1e-6) {
        loop.refuse(source, kRiver.flow, "carries a clamped texture away for good");
      }
    }
  }

  // From the tick, and wrapped in double precision, so it is as smooth after a month as at first.
  MeshTexture flowing(const ObjectAtTick& moment, const Channels& channels,
                      std::size_t index) const {
    const Settings& now = moment.settings;
    const Channels::Flow& flow = channels.flows[index];
    double travel_px = source_of(now, flow).travel(kRiver.flow);
    if (!loop_flows_px_per_s_.empty()) travel_px += loop_flows_px_per_s_[index] * moment.seconds;
    const double repeats = -travel_px / flow.period_px;
    const auto wrap = now.get(kRiver.wrap);
    const double offset = wrap == Wrap::kClamp
                              ? std::clamp(repeats, -flow.length_px / flow.period_px - 1, 2.0)
                              : wrapped(repeats, wrap == Wrap::kMirror ? 2 : 1);
    return {*water_, wrap, Wrap::kClamp, {offset, 0}};
  }

  void draw_water(const DrawContext& context, const Channels& channels,
                  const std::vector<LongRibbon>& ribbons) const {
    for (std::size_t i = 0; i < ribbons.size(); ++i) {
      auto mesh = ribbons[i].within(context.visible);
      if (!mesh) continue;
      context.canvas.draw_mesh(
          std::move(mesh), water_ ? std::optional(flowing(context, channels, i)) : std::nullopt);
    }
  }

  std::optional<Texture> water_;
  std::optional<Texture> banks_;
  Glow glow_;
  std::shared_ptr<const Channels> fixed_;
  Numbers loop_flows_px_per_s_;  // added to each channel's; empty without a loop
};

}  // namespace

const Kind& river_kind() {
  static const Kind kind{.name = "river",
                         .help =
                             "A textured ribbon along a path: a river, a road, a waterfall or a "
                             "moving chain. `inspect` "
                             "adds the `points` of its centre line and their `widths`.",
                         .table = Table("a river", kObject, kRiver, kShore, kDepth),
                         .build = construct<River>};
  return kind;
}

}  // namespace tendril::sim
