#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"
#include "sim/src/assets/diagram.h"
#include "sim/src/kinds/level/box_union.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/parts/paintwork.h"
#include "sim/src/physics/physics.h"

namespace tendril::sim {
namespace {

constexpr struct LevelKeys {
  Key<TextureName> diagram =
      Field("diagram", "", "The picture, such as `cave.png`.").needed().affects_motion();
  Key<Color> solid =
      Field("solid", "", "The colour that means solid. By default, all but black and transparent.")
          .constant()
          .affects_motion();
  Key<Point> cell = Field("cell", "[80, 48]", "The size of the diagram's cells.")
                        .in("px", kLeastCellPx, raster::kMaxSidePx)
                        .usually(8, 160)
                        .constant()
                        .affects_motion();
  Key<Point> at = Field("at", "[0, 0]", "Its top left.").in("px").constant().affects_motion();
  Key<bool> one_way =
      Field("one_way", "false", "A player can jump up through its platforms.").affects_motion();
  Key<double> friction = Field("friction", "0.4", "Against bodies and tentacles.")
                             .in("", 0, 100)
                             .usually(0, 2)
                             .constant()
                             .affects_motion();
} kLevel;

// The part that is drawn moves in steps of this, so a vertex stream seldom has to send it again.
constexpr double kWindowStepPx = 128;

DiagramRules rules_of(const Settings& settings) {
  const Point cell = settings.get(kLevel.cell);
  if (cell.x != std::floor(cell.x) || cell.y != std::floor(cell.y)) {
    settings.fail(kLevel.cell, R"("cell" must be in whole pixels)");
  }
  DiagramRules rules{{static_cast<int>(cell.x), static_cast<int>(cell.y)}};
  if (settings.has(kLevel.solid)) rules.solid = settings.get(kLevel.solid);
  return rules;
}

const Image& diagram_of(const Settings& settings, BuildContext& build) {
  return build.textures().image(settings, kLevel.diagram, ImageUse::kData);
}

// A file is decoded once, but each level that names it reads it anew.
constexpr SceneLimit kDiagramPixels{
    512e6, "the scene's levels are past the limit of 512 megapixels in all"};

Colliders colliders_of(const Settings& settings, BuildContext& build) {
  const Image& diagram = diagram_of(settings, build);
  build.reserve(kDiagramPixels, 1.0 * diagram.width() * diagram.height(), settings, kLevel.diagram);
  const DiagramRules rules = rules_of(settings);
  Colliders colliders =
      build.files().blaming(settings, kLevel.diagram, [&] { return read_diagram(diagram, rules); });
  for (const std::string& warning : colliders.warnings) {
    build.warn(settings.place(kLevel.diagram), settings.get(kLevel.diagram) + ": " + warning);
  }
  build.reserve_parts(settings, colliders.blocks.size() + colliders.platforms.size());
  return colliders;
}

std::vector<Bounds> all_of(const Colliders& colliders) {
  std::vector<Bounds> boxes = colliders.blocks;
  boxes.insert(boxes.end(), colliders.platforms.begin(), colliders.platforms.end());
  return boxes;
}

Settings& with_fill(Settings& settings) {
  if (settings.choose({kPaintwork.color, kPaintwork.gradient, kPaintwork.texture}) == nullptr) {
    settings.assume(kPaintwork.color, rgb(0x54465c));
  }
  return settings;
}

bool is_upright(const Standing& standing) {
  return !standing.is_carried && std::fmod(standing.space.degrees(), 90) == 0;
}

// A level that its group tilts or moves is a body like any other, as terrain must be upright.
class Raft : public Actor {
 public:
  Raft(Physics& physics, const Standing& standing, std::span<const Slab> slabs,
       const Material& material)
      : standing_(standing),
        body_(physics.add_body({standing.self,
                                standing.is_carried ? Mobility::kDriven : Mobility::kStatic,
                                standing.space.to_world(Point{}), standing.space.degrees()})) {
    const double scale = standing.space.scale();
    for (const Slab& slab : slabs) {
      const auto [low, high] =
          transformed(slab.box, Transform::scaling(standing.space.facing() * scale, scale));
      physics.add_polygon(body_, Polygon{low, {high.x, low.y}, high, {low.x, high.y}});
    }
    physics.set_material(body_, material);
  }

  void before_step(StepContext& step) override {
    const Space space = step.space();
    if (standing_.is_carried)
      step.physics.drive_to(body_, space.to_world(Point{}), space.degrees());
  }

  std::shared_ptr<const State> state(const Physics& /*physics*/) const override { return nullptr; }
  std::optional<BodyId> body() const override { return body_; }

 private:
  Standing standing_;
  BodyId body_;
};

class Level : public Object {
 public:
  Level(Settings& settings, BuildContext& build)
      : paintwork_(with_fill(settings), build, {.chips_itself = true}),
        colliders_(colliders_of(settings, build)),
        solid_(all_of(colliders_)),
        settings_(settings),
        to_plane_{.offset = settings.get(kLevel.at)},
        standing_(build.standing()),
        seed_(build.random().bits()) {
    if (settings.get(kLevel.one_way) && !is_upright(standing_))
      settings.fail(kLevel.one_way, R"("one_way" does not go with a group that tilts or moves it)");
    const Point cell = settings.get(kLevel.cell) * standing_.space.scale();
    if (std::min(cell.x, cell.y) < 1)
      settings.fail(kLevel.cell, "at its group's scale, its cells are under 1 px");
    const Image& diagram = diagram_of(settings, build);
    extent_ = {{}, {1.0 * diagram.width(), 1.0 * diagram.height()}};
    Hasher hasher;
    hasher.add_all(colliders_.blocks);
    hasher.add_all(colliders_.platforms);
    digest_ = hasher.value();
  }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    std::vector<Slab> slabs;
    for (const Bounds& block : joined(colliders_.blocks)) slabs.push_back({to_plane_(block)});
    for (const Bounds& platform : joined(colliders_.platforms)) {
      slabs.push_back({to_plane_(platform), settings_.get(kLevel.one_way)});
    }
    const Material material{settings_.get(kLevel.friction), 0};
    if (!is_upright(standing_)) return std::make_unique<Raft>(physics, standing_, slabs, material);
    for (Slab& slab : slabs) slab.box = transformed(slab.box, standing_.space.matrix());
    physics.set_material(physics.add_terrain(standing_.self, slabs), material);
    return nullptr;
  }

  std::uint64_t motion_digest() const override { return digest_; }

  std::optional<Bounds> ground() const override { return to_plane_(extent_); }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const Path outline = enter(context, Paintwork::margin_px(now), now.get(kPaintwork.rough));
    if (!outline.empty()) paintwork_.draw(context.canvas, now, outline, extent_);
  }

  bool draws_once(const ObjectAtTick& now) const override {
    return paintwork_.draws_once(now.settings);
  }

  Figure outline(const ObjectAtTick& now, const Bounds& within) const override {
    const Path path = outline_in(within.grown(Paintwork::margin_px(now.settings)),
                                 now.settings.get(kPaintwork.rough));
    return transformed(flatten_path(path, 0.2), placement(now));
  }

  void draw_overlay(const DrawContext& context) const override {
    trace(context.canvas, enter(context, 2, 0), kFixedOverlay);
  }

  Transform placement(const ObjectAtTick& /*now*/) const override {
    return Transform::translation(to_plane_.offset);
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    const auto in_world = [&](std::vector<Bounds> boxes) {
      for (Bounds& box : boxes) box = transformed(to_plane_(box), now.space().matrix());
      return boxes;
    };
    shown.set("blocks", in_world(colliders_.blocks));
    shown.set("platforms", in_world(colliders_.platforms));
  }

 private:
  // Moves the canvas into the diagram's coordinates, and returns the outline of what is in view.
  Path enter(const DrawContext& context, double margin_px, double rough_px) const {
    context.canvas.translate(to_plane_.offset);
    return outline_in(context.visible.grown(margin_px), rough_px);
  }

  Path outline_in(const Bounds& area, double rough_px) const {
    const Bounds view{area.low - to_plane_.offset, area.high - to_plane_.offset};
    const auto step_below = [](Point p) {
      return Point{std::floor(p.x / kWindowStepPx), std::floor(p.y / kWindowStepPx)} *
             kWindowStepPx;
    };
    return craggy_path(solid_.loops_in({step_below(view.low), -step_below(-view.high)}), rough_px,
                       seed_);
  }

  Paintwork paintwork_;
  Colliders colliders_;
  BoxUnion solid_;
  Settings settings_;
  Units to_plane_;
  Standing standing_;
  std::uint64_t seed_;
  Bounds extent_;  // of the diagram
  std::uint64_t digest_ = 0;
};

// A stroke is left out: its dashes would start afresh whenever the part in view changed.
Fields paintwork_fields() {
  Fields fields = fields_of(kPaintwork);
  std::erase_if(fields, [](const Field& field) { return field.name == kPaintwork.stroke.name; });
  for (Field& field : fields) {
    if (field.name == kPaintwork.color.name)
      field.help = "A plain fill. With no fill it is `#54465c`.";
    if (field.name == kPaintwork.fit.name)
      field.help = "Repeat the texture, or stretch it over the diagram.";
    if (field.name == kPaintwork.rough.name)
      field.help = "Adds crags of up to this size, in its looks only.";
  }
  return fields;
}

}  // namespace

const Kind& level_kind() {
  static const Kind kind{
      .name = "level",
      .help =
          "Blocks and platforms, read from a painted diagram. `inspect` adds its `blocks` and "
          "`platforms`, each as [x0, y0, x1, y1] in the world.",
      .table = Table("a level", kObject, kLevel, paintwork_fields(), kCasts),
      .build = construct<Level>,
      .opens_corridor = true};
  return kind;
}

}  // namespace tendril::sim
