#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/river/channels.h"
#include "sim/src/kinds/river/shore.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxChannels = 256;

void check_paths(const Settings& settings, Workshop& workshop) {
  std::vector<Settings> sources = settings.groups("branches");
  sources.push_back(settings);
  const double quality = settings.animated("quality") ? 1024 : settings.number("quality");
  const double lanes = 5 + (settings.has("banks") ? 5 : 0) + (settings.has("glow") ? 10 : 0);
  std::size_t channels = 0;
  for (const Settings& source : sources) {
    const Path& path = source.path("path");
    // A corner's fan has up to 18 ribs.
    workshop.reserve_vertices(settings,
                              static_cast<double>(path.verbs().size()) * (quality + 18) * lanes);
    const std::size_t lines = sample_path(path, 1).size();
    if (lines == 0)
      source.fail("path", "its path has no length; add a line or a curve after the M");
    channels += lines;
    if (channels > kMaxChannels) {
      source.fail("path", "it is past the limit of 256 channels; split it into several rivers");
    }
  }
}

class River : public Object {
 public:
  River(Settings& settings, Workshop& workshop)
      : water_(water_texture(settings, workshop)),
        banks_(banks_texture(settings, workshop)),
        glow_(settings) {
    check_paths(settings, workshop);
    if (settings.numbers("fade").size() > 2)
      settings.fail("fade", R"("fade" is one length or [start, end])");
    const bool clamped = settings.text("wrap") == "clamp";
    settings.assume("flow", clamped ? 0 : 40);
    if (water_) {
      const Polyline line = sample_path(settings.path("path"), settings.integer("quality")).front();
      const std::vector<double> widths = settings.numbers("width");
      settings.assume("period", clamped ? ribs_along(line, widths).back().along_px
                                        : natural_period_px(*water_, widths));
    }
    if (!channels_change(settings)) fixed_ = channels_at(settings);
  }

  void draw(const Frame& frame) const override {
    const std::shared_ptr<const Channels> channels = channels_at(frame.settings);
    Canvas& canvas = frame.canvas;
    // A plain colour is drawn opaque and then faded as one, so that overlaps do not show.
    const double opacity = water_ ? 1 : frame.settings.color("color").a / 255.0;
    if (opacity < 1) {
      canvas.set_alpha(canvas.alpha() * opacity);
      canvas.begin_layer();
    }
    draw_water(frame, *channels, channels->water);
    if (banks_)
      draw_ribbons(frame, channels->banks, MeshTexture{*banks_, Wrap::kRepeat, Wrap::kClamp});
    draw_water(frame, *channels, channels->cores);
    if (opacity < 1) canvas.end_layer();
  }

  bool draws_once(const Moment& /*now*/) const override {
    return fixed_ && !fixed_->overlaps && !banks_;
  }

  void draw_light(const Frame& frame) const override {
    if (!frame.settings.has("glow")) return;
    const std::shared_ptr<const Channels> channels = channels_at(frame.settings);
    const Channels::Light& light =
        frame.on_transparency ? channels->on_transparency : channels->on_black;
    glow_.begin(frame, light.glow);
    if (frame.on_transparency) frame.canvas.set_composite(Composite::kDestinationOut);
    draw_ribbons(frame, light.shade);
    frame.canvas.end_layer();
  }

  void draw_overlay(const Frame& frame) const override {
    trace(frame.canvas, frame.settings.path("path"), kFixedOverlay);
  }

  Transform placement(const Moment& now) const override {
    return Transform::translation(now.settings.path("path").points().front());
  }

  std::vector<Point> points(const Moment& now) const override {
    return channels_at(now.settings)->centre_line;
  }

  void inspect(const Moment& now, Json& shown) const override {
    const std::vector<double> profile = now.settings.numbers("width");
    Json widths = Json::list();
    for (const Polyline& line :
         sample_path(now.settings.path("path"), now.settings.integer("quality"))) {
      for (const double width : widths_along(line, profile)) widths.push(width);
    }
    shown.set("points", Json::list(points(now))).set("widths", std::move(widths));
  }

 private:
  std::shared_ptr<const Channels> channels_at(const Settings& now) const {
    return fixed_ ? fixed_ : std::make_shared<const Channels>(dig_channels(now, water_, banks_));
  }

  // From the tick, and wrapped in double precision, so it is as smooth after a month as at first.
  MeshTexture flowing(const Settings& now, const Channels::Flow& flow) const {
    const Settings source = flow.branch ? now.groups("branches")[*flow.branch] : now;
    const double repeats = -(source.has("flow") ? source : now).travel("flow") / flow.period_px;
    const auto wrap = static_cast<Wrap>(now.integer("wrap"));
    const double offset = wrap == Wrap::kClamp
                              ? std::clamp(repeats, -flow.length_px / flow.period_px - 1, 2.0)
                              : wrapped(repeats, wrap == Wrap::kMirror ? 2 : 1);
    return {*water_, wrap, Wrap::kClamp, {offset, 0}};
  }

  void draw_water(const Frame& frame, const Channels& channels,
                  const std::vector<LongRibbon>& ribbons) const {
    for (std::size_t i = 0; i < ribbons.size(); ++i) {
      auto mesh = ribbons[i].within(frame.visible);
      if (!mesh) continue;
      frame.canvas.draw_mesh(
          std::move(mesh),
          water_ ? std::optional(flowing(frame.settings, channels.flows[i])) : std::nullopt);
    }
  }

  std::optional<Texture> water_;
  std::optional<Texture> banks_;
  Glow glow_;
  std::shared_ptr<const Channels> fixed_;
};

}  // namespace

const Kind& river_kind() {
  using enum FieldType;
  static const Table branch(
      "a branch",
      {{
          Field("path", kPath, "", "Its centre line. An end inside another channel joins it.")
              .needed(),
          Field("width", kNumbers, "", "By default the river's.").in("px", 0, 1e4).usually(0, 300),
          Field("flow", kNumber, "", "By default the river's.").in("px/s").usually(-300, 300),
      }});
  static const Kind kind{
      "river",
      "A textured ribbon along a path: a river, a road, a waterfall or a moving chain. `inspect` "
      "adds the `points` of its centre line and their `widths`.",
      Table("a river",
            {common_fields(),
             {
                 Field("path", kPath, "", "Its centre line. A closed one is a loop.").needed(),
                 Field("width", kNumbers, "64", "From start to end.")
                     .in("px", 0, 1e4)
                     .usually(0, 300),
                 Field("quality", kInteger, "24", "Steps for each curve.")
                     .in("", 1, 1024)
                     .usually(1, 64),
                 Field("color", kColor, "", "A plain ribbon, in place of a texture."),
                 Field("texture", kTexture, "", "Its x runs along the path. By default `water`."),
                 Field("period", kNumber, "",
                       "One repeat of it. By default it keeps its proportions, or with `clamp` "
                       "spans the path.")
                     .in("px", 1)
                     .usually(16, 1024),
                 Field("wrap", kChoice, "repeat", "What follows the first repeat.")
                     .one_of({"clamp", "repeat", "mirror"}),
                 Field("flow", kNumber, "",
                       "Towards the path's end. By default 40, or with `clamp` 0.")
                     .in("px/s")
                     .usually(-300, 300),
                 Field("fade", kNumbers, "0",
                       "It fades out over this length at its ends; or [start, end].")
                     .in("px", 0)
                     .usually(0, 300),
                 Field("branches", kGroups, "", "Channels that fork from it or join it.")
                     .holding(branch, "path"),
             },
             shore_fields(),
             {depth_field("1")}}),
      construct<River>};
  return kind;
}

}  // namespace tendril::sim
