#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"
#include "sim/src/level/diagram.h"
#include "sim/src/level/silhouette.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/looks/surface.h"
#include "sim/src/scene/workshop.h"

namespace tendril::sim {
namespace {

// The part that is drawn moves in steps of this, so a vertex stream seldom has to send it again.
constexpr double kWindowStepPx = 128;

DiagramRules rules_of(const Settings& settings) {
  const Point cell = settings.point("cell");
  if (cell.x != std::floor(cell.x) || cell.y != std::floor(cell.y)) {
    settings.fail("cell", R"("cell" must be in whole pixels)");
  }
  DiagramRules rules{{static_cast<int>(cell.x), static_cast<int>(cell.y)}};
  if (settings.has("solid")) rules.solid = settings.color("solid");
  return rules;
}

const Image& diagram_of(const Settings& settings, Workshop& workshop) {
  return workshop.textures().image(settings.text("diagram"), settings, "diagram");
}

// A file is decoded once, but each level that names it reads it anew.
void check_total_area(const Settings& settings, const Workshop& workshop, const Image& diagram) {
  constexpr double kMaxPixels = 512e6;
  double pixels = 1.0 * diagram.width() * diagram.height();
  for (const Ground& earlier : workshop.scene().grounds) {
    const Point size = earlier.area.high - earlier.area.low;
    pixels += size.x * size.y;
  }
  if (pixels > kMaxPixels) {
    settings.fail("diagram", "the scene's levels are past the limit of 512 megapixels in all");
  }
}

Colliders colliders_of(const Settings& settings, Workshop& workshop) {
  const Image& diagram = diagram_of(settings, workshop);
  check_total_area(settings, workshop, diagram);
  const DiagramRules rules = rules_of(settings);
  Colliders colliders =
      workshop.files().blaming(settings, "diagram", [&] { return read_diagram(diagram, rules); });
  for (const std::string& warning : colliders.warnings) {
    workshop.warn(settings.place("diagram"), settings.text("diagram") + ": " + warning);
  }
  workshop.reserve_parts(settings, colliders.blocks.size() + colliders.platforms.size());
  return colliders;
}

std::vector<Bounds> all_of(const Colliders& colliders) {
  std::vector<Bounds> boxes = colliders.blocks;
  boxes.insert(boxes.end(), colliders.platforms.begin(), colliders.platforms.end());
  return boxes;
}

Settings& with_fill(Settings& settings) {
  if (settings.choose({"color", "gradient", "texture"}).empty()) {
    settings.assume("color", rgb(0x54465c));
  }
  return settings;
}

class Level : public Object {
 public:
  Level(Settings& settings, Workshop& workshop)
      : surface_(with_fill(settings), workshop, Surface::Roughening::kByOwner),
        colliders_(colliders_of(settings, workshop)),
        silhouette_(all_of(colliders_)),
        settings_(settings),
        to_world_{.offset = settings.point("at")},
        self_(workshop.self()),
        seed_(workshop.random().bits()) {
    const Image& diagram = diagram_of(settings, workshop);
    extent_ = {{}, {1.0 * diagram.width(), 1.0 * diagram.height()}};
    workshop.add_ground(to_world_(extent_));
  }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    std::vector<Slab> slabs;
    for (const Bounds& block : joined(colliders_.blocks)) slabs.push_back({to_world_(block)});
    for (const Bounds& platform : joined(colliders_.platforms)) {
      slabs.push_back({to_world_(platform), settings_.flag("one_way")});
    }
    physics.set_material(physics.add_terrain(self_, slabs), {settings_.number("friction"), 0});
    return nullptr;
  }

  std::uint64_t motion_digest() const override {
    Hasher hasher;
    hasher.add_all(colliders_.blocks);
    hasher.add_all(colliders_.platforms);
    return hasher.value();
  }

  void draw(const Frame& frame) const override {
    const Settings& now = frame.settings;
    const Path outline = enter(frame, Surface::margin_px(now), now.number("rough"));
    if (!outline.empty()) surface_.draw(frame.canvas, now, outline, extent_);
  }

  bool draws_once(const Moment& now) const override { return surface_.draws_once(now.settings); }

  void draw_overlay(const Frame& frame) const override {
    trace(frame.canvas, enter(frame, 2, 0), kFixedOverlay);
  }

  Transform placement(const Moment& /*now*/) const override {
    return Transform::translation(to_world_.offset);
  }

  void inspect(const Moment& /*now*/, Json& shown) const override {
    shown.set("blocks", boxes_json(colliders_.blocks, to_world_));
    shown.set("platforms", boxes_json(colliders_.platforms, to_world_));
  }

 private:
  // Moves the canvas into the diagram's coordinates, and returns the outline of what is in view.
  Path enter(const Frame& frame, double margin_px, double rough_px) const {
    const Point at = to_world_.offset;
    frame.canvas.translate(at);
    const Bounds view = Bounds{frame.visible.low - at, frame.visible.high - at}.grown(margin_px);
    const auto step_below = [](Point p) {
      return Point{std::floor(p.x / kWindowStepPx), std::floor(p.y / kWindowStepPx)} *
             kWindowStepPx;
    };
    return craggy_path(silhouette_.loops_in({step_below(view.low), -step_below(-view.high)}),
                       rough_px, seed_);
  }

  Surface surface_;
  Colliders colliders_;
  Silhouette silhouette_;
  Settings settings_;
  Units to_world_;
  ObjectIndex self_;
  std::uint64_t seed_;
  Bounds extent_;  // of the diagram
};

// A stroke is left out: its dashes would start afresh whenever the part in view changed.
Fields surface_fields() {
  Fields fields = Surface::fields();
  std::erase_if(fields, [](const Field& field) { return field.name == "stroke"; });
  for (Field& field : fields) {
    if (field.name == "color") field.help = "A plain fill. With no fill it is `#54465c`.";
    if (field.name == "fit") field.help = "Repeat the texture, or stretch it over the diagram.";
    if (field.name == "rough") field.help = "Adds crags of up to this size, in its looks only.";
  }
  return fields;
}

}  // namespace

const Kind& level_kind() {
  using enum FieldType;
  static const Kind kind{
      "level",
      "Blocks and platforms, read from a painted diagram. `inspect` adds its `blocks` and "
      "`platforms`, each as [x0, y0, x1, y1] in the world.",
      Table(
          "a level",
          {common_fields(),
           {
               Field("diagram", kTexture, "", "The picture, such as `cave.png`.").needed().moves(),
               Field("solid", kColor, "",
                     "The colour that means solid. By default, all but black and transparent.")
                   .constant()
                   .moves(),
               Field("cell", kPoint, "[80, 48]", "The size of the diagram's cells.")
                   .in("px", kLeastCellPx, raster::kMaxSidePx)
                   .usually(8, 160)
                   .constant()
                   .moves(),
               Field("at", kPoint, "[0, 0]", "Its top left.").in("px").constant().moves(),
               Field("one_way", kBoolean, "false", "A player can jump up through its platforms.")
                   .moves(),
               Field("friction", kNumber, "0.4", "Against bodies and tentacles.")
                   .in("", 0, 100)
                   .usually(0, 2)
                   .constant()
                   .moves(),
           },
           surface_fields()}),
      construct<Level>};
  return kind;
}

}  // namespace tendril::sim
