#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/chain.h"
#include "sim/src/kinds/tentacle/skin.h"
#include "sim/src/looks/eye.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {

const Table& tentacle_table();

namespace {

std::optional<Texture> sprite_of(const Settings& settings, const char* field, Workshop& workshop) {
  if (!settings.has(field)) return std::nullopt;
  return workshop.textures().get(*settings.group(field), "texture");
}

void draw_sprite(Canvas& canvas, const Texture& texture, const Settings& sprite,
                 const Transform& place) {
  const Point size = Point{1.0 * texture.width(), 1.0 * texture.height()} * sprite.number("scale");
  canvas.save();
  canvas.transform(place);
  canvas.draw_image(texture, {-size.x / 2, -size.y / 2, size.x, size.y});
  canvas.restore();
}

class Tentacle : public Object {
 public:
  Tentacle(Settings& settings, Workshop& workshop)
      : plan_(plan_chain(settings, workshop)),
        eye_(settings, workshop),
        root_sprite_(sprite_of(settings, "root_sprite", workshop)),
        tip_sprite_(sprite_of(settings, "tip_sprite", workshop)) {
    const std::string_view look = settings.choose({"color", "gradient", "texture"});
    if (look.empty()) settings.assume("color", rgb(0xc4627a));
    if (look != "texture") return;
    texture_ = workshop.textures().get(settings, "texture");
    settings.assume("period", natural_period_px(*texture_, settings.numbers("width")));
    if (settings.text("technique") == "canvas") settings.assume("back", rgb(0x2a1530));
  }

  bool has_history() const override { return true; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override { return start_chain(plan_); }

  std::optional<double> distance_to(const Moment& now, Point point) const override {
    const Nearest nearest = nearest_on(chain(now).points, point);
    const double s = nearest.index / now.settings.number("links");
    return nearest.distance - sample_evenly(now.settings.numbers("width"), s) / 2;
  }

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    const std::vector<double> all_widths = widths(frame);
    const auto [thinnest, widest] = std::minmax_element(all_widths.begin(), all_widths.end());
    const std::vector<Point>& line = chain(frame).points;
    const Spine spine(line, all_widths, now.number("length"));
    if (*widest > 0 && bounds_of(line).grown(*widest).touches(frame.visible)) {
      Skin skin{{},
                texture_,
                texture_ ? now.number("period") : 0,
                now.text("ends") == "round",
                *thinnest != *widest};
      skin.tolerance_px /= largest_stretch(frame.canvas.current_transform());
      const char* colors = texture_ ? "back" : now.has("gradient") ? "gradient" : "color";
      if (now.has(colors)) skin.colors = now.colors(colors);
      (now.text("technique") == "mesh" ? draw_as_mesh : draw_with_paths)(frame.canvas, spine, skin);
    }
    if (root_sprite_)
      draw_sprite(frame.canvas, *root_sprite_, *now.group("root_sprite"), spine.placement(0));
    if (tip_sprite_)
      draw_sprite(frame.canvas, *tip_sprite_, *now.group("tip_sprite"), spine.placement(1));
    eye_.draw(frame, spine.placement(0), all_widths.front() / 2, line.back());
  }

  void draw_overlay(const Frame& frame) const override {
    Path links;
    Path joints;
    for (const Point point : chain(frame).points) {
      links.line_to(point);
      joints.circle(point, frame.settings.number("thickness") / 2);
    }
    trace(frame.canvas, joints, kMovingOverlay);
    trace(frame.canvas, links, kJointOverlay);
  }

  Transform placement(const Moment& now) const override {
    const std::vector<Point>& line = chain(now).points;
    return placed(line.back(), unit_or(line.back() - line.end()[-2], {0, 1}));
  }

  std::vector<Point> points(const Moment& now) const override { return chain(now).points; }

  void inspect(const Moment& now, Json& shown) const override {
    shown.set("points", Json::list(chain(now).points)).set("widths", Json::list(widths(now)));
    shown.set("holding",
              chain(now).holding ? Json(now.settings.group("grab")->text("body")) : Json());
  }

 private:
  static const ChainState& chain(const Moment& now) { return *now.state<ChainState>(); }

  // One for each point.
  static std::vector<double> widths(const Moment& now) {
    const std::vector<double> profile = now.settings.numbers("width");
    const int links = now.settings.integer("links");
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
      "tentacle",
      "A chain of links with a smooth body: a tentacle, a rope or a vine. `inspect` "
      "adds its `points` from root to tip, their `widths`, and the id that it is `holding`.",
      tentacle_table(), construct<Tentacle>};
  return kind;
}

}  // namespace tendril::sim
