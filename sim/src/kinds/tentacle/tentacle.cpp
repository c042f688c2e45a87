#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/chain.h"
#include "sim/src/kinds/tentacle/skin.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/eye.h"
#include "sim/src/parts/overlay.h"

namespace tendril::sim {

namespace {

std::optional<Texture> sprite_of(const Settings& settings, const Key<Group>& key,
                                 BuildContext& build) {
  if (!settings.has(key)) return std::nullopt;
  return build.textures().get(*settings.get(key), kEndSprite.texture);
}

void draw_sprite(Canvas& canvas, const Texture& texture, const Settings& sprite,
                 const Transform& place) {
  const Point size =
      Point{1.0 * texture.width(), 1.0 * texture.height()} * sprite.get(kEndSprite.scale);
  canvas.save();
  canvas.transform(place);
  canvas.set_sprite_edges(true);
  canvas.draw_image(texture, {-size.x / 2, -size.y / 2, size.x, size.y});
  canvas.restore();
}

class Tentacle : public Object {
 public:
  Tentacle(Settings& settings, BuildContext& build)
      : plan_(plan_chain(settings, build)),
        eye_(settings, build),
        root_sprite_(sprite_of(settings, kSkin.root_sprite, build)),
        tip_sprite_(sprite_of(settings, kSkin.tip_sprite, build)) {
    const Field* look = settings.choose({kSkin.color, kSkin.gradient, kSkin.texture});
    if (look == nullptr) settings.assume(kSkin.color, rgb(0xc4627a));
    if (!settings.has(kSkin.texture)) return;
    texture_ = build.textures().get(settings, kSkin.texture);
    settings.assume(kSkin.period, natural_period_px(*texture_, settings.get(kSkin.width)));
    if (settings.get(kSkin.technique) == Technique::kCanvas)
      settings.assume(kSkin.back, rgb(0x2a1530));
  }

  bool has_history() const override { return true; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override { return start_chain(plan_); }

  std::optional<double> distance_to(const ObjectAtTick& now, Point point) const override {
    const Nearest nearest = nearest_on(chain(now).points, point);
    const double s = nearest.index / now.settings.get(kChain.links);
    return nearest.distance - sample_evenly(now.settings.get(kSkin.width), s) / 2;
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const std::vector<double> all_widths = widths(context);
    const auto [thinnest, widest] = std::minmax_element(all_widths.begin(), all_widths.end());
    const std::vector<Point>& line = chain(context).points;
    const Spine spine(line, all_widths, now.get(kChain.length));
    if (*widest > 0 && bounds_of(line).grown(*widest).touches(context.visible)) {
      Skin skin{{},
                texture_,
                texture_ ? now.get(kSkin.period) : 0,
                now.get(kSkin.ends) == LineCap::kRound,
                *thinnest != *widest};
      skin.tolerance_px /= largest_stretch(context.canvas.current_transform());
      if (now.has(kSkin.color)) skin.colors = {now.get(kSkin.color)};
      if (now.has(kSkin.gradient)) skin.colors = now.get(kSkin.gradient);
      if (texture_ && now.has(kSkin.back)) skin.colors = {now.get(kSkin.back)};
      (now.get(kSkin.technique) == Technique::kMesh ? draw_as_mesh : draw_with_paths)(
          context.canvas, spine, skin);
    }
    if (root_sprite_)
      draw_sprite(context.canvas, *root_sprite_, *now.get(kSkin.root_sprite), spine.placement(0));
    if (tip_sprite_)
      draw_sprite(context.canvas, *tip_sprite_, *now.get(kSkin.tip_sprite), spine.placement(1));
    eye_.draw(context, spine.placement(0), all_widths.front() / 2, line.back());
  }

  void draw_overlay(const DrawContext& context) const override {
    Path links;
    Path joints;
    for (const Point point : chain(context).points) {
      links.line_to(point);
      joints.circle(point, context.settings.get(kChain.thickness) / 2);
    }
    trace(context.canvas, joints, kMovingOverlay);
    trace(context.canvas, links, kJointOverlay);
  }

  Transform placement(const ObjectAtTick& now) const override {
    const std::vector<Point>& line = chain(now).points;
    return placed(line.back(), unit_or(line.back() - line.end()[-2], {0, 1}));
  }

  std::vector<Point> points(const ObjectAtTick& now) const override { return chain(now).points; }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("points", chain(now).points).set("widths", widths(now));
    shown.set("holding", std::monostate());
    if (chain(now).holding) shown.set("holding", now.settings.get(kChain.grab)->get(kGrab.body));
  }

 private:
  static const ChainState& chain(const ObjectAtTick& now) { return *now.state<ChainState>(); }

  // One for each point.
  static std::vector<double> widths(const ObjectAtTick& now) {
    const std::vector<double> profile = now.settings.get(kSkin.width);
    const int links = now.settings.get(kChain.links);
    std::vector<double> all;
    for (int i = 0; i <= links; ++i) all.push_back(sample_evenly(profile, 1.0 * i / links));
    return all;
  }

  ChainPlan plan_;
  Eye eye_;
  std::optional<Texture> root_sprite_;
  std::optional<Texture> tip_sprite_;
  std::optional<Texture> texture_;
};

}  // namespace

const Kind& tentacle_kind() {
  static const Kind kind{
      .name = "tentacle",
      .help =
          "A chain of links with a smooth body: a tentacle, a rope or a vine. `inspect` "
          "adds its `points` from root to tip, their `widths`, and the id that it is `holding`.",
      .table = Table("a tentacle", kObject, kChain, kSkin),
      .build = construct<Tentacle>};
  return kind;
}

}  // namespace tendril::sim
