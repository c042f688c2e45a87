#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/tentacle/chain.h"
#include "sim/src/kinds/tentacle/skin.h"
#include "sim/src/model/build_context.h"
#include "sim/src/model/pose_data.h"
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

// One for each point.
Numbers widths_of(const ChainPiece& piece, const Settings& now) {
  const Numbers profile = now.get(kSkin.width);
  const auto links = static_cast<double>(piece.points.size() - 1);
  Numbers all;
  for (std::size_t i = 0; i < piece.points.size(); ++i) {
    all.push_back(sample_evenly(
        profile, piece.shares.empty() ? static_cast<double>(i) / links : piece.shares[i]));
  }
  return all;
}

class Tentacle : public Object {
 public:
  Tentacle(Settings& settings, BuildContext& build)
      : plan_(plan_chain(settings, build)),
        eye_(settings, build),
        glow_(settings, build),
        root_sprite_(sprite_of(settings, kSkin.root_sprite, build)),
        tip_sprite_(sprite_of(settings, kSkin.tip_sprite, build)) {
    settings.choose({kSkin.color, kSkin.gradient});
    settings.choose({kSkin.color, kSkin.texture});
    if (!settings.has(kSkin.texture)) {
      if (!settings.has(kSkin.gradient)) settings.assume(kSkin.color, rgb(0xc4627a));
      return;
    }
    texture_ = build.textures().get(settings, kSkin.texture);
    Numbers widths = settings.get(kSkin.width);
    if (settings.get(kSkin.taper_texture)) widths = {std::ranges::max(widths)};
    settings.assume(kSkin.period, natural_period_px(*texture_, widths));
    if (settings.get(kSkin.technique) == Technique::kCanvas)
      settings.assume(kSkin.back, rgb(0x2a1530));
  }

  bool has_history() const override { return true; }
  bool takes_strokes() const override {
    return plan_.settings.get(kChain.cuttable) || plan_.reaches_for_pointer;
  }

  std::optional<double> loop_slack_px() const override { return kFarPx; }

  std::shared_ptr<const State> between(const State& from, const State& to,
                                       double share) const override {
    auto state = std::make_shared<ChainState>(static_cast<const ChainState&>(from));
    const std::vector<ChainPiece>& others = static_cast<const ChainState&>(to).pieces;
    if (state->pieces.size() != others.size()) return nullptr;
    // What has been cut off must have come to rest, or fallen out of sight.
    std::vector<Point>& points = state->pieces.front().points;
    points = chain_between(points, others.front().points, share, plan_.tip && others.size() == 1);
    return state;
  }

  std::unique_ptr<Actor> start(Physics& physics) const override {
    return start_chain(plan_, physics);
  }

  std::optional<double> distance_to(const ObjectAtTick& now, Point point) const override {
    double least_px = HUGE_VAL;
    for (const ChainPiece& piece : pieces(now)) {
      const Nearest nearest = nearest_on(piece.points, point);
      const double s = nearest.index / static_cast<double>(piece.points.size() - 1);
      least_px = std::min(least_px,
                          nearest.distance - sample_evenly(widths_of(piece, now.settings), s) / 2);
    }
    return least_px;
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    Canvas& canvas = context.canvas;
    const auto draw_skin =
        now.get(kSkin.technique) == Technique::kMesh ? draw_as_mesh : draw_with_paths;
    const Group rim = now.get(kSkin.rim);
    const Point offset = rim ? rim->get(kRim.offset) : Point{};
    for_each_in_view(context, 1, length(offset), [&](const Spine& spine, const Skin& skin) {
      if (rim) {
        // The outline is that of what shows, as a texture may have holes.
        canvas.save();
        canvas.translate(offset);
        if (texture_) {
          canvas.begin_layer();
          draw_skin(canvas, spine, skin);
          canvas.set_composite(Composite::kSourceAtop);
        }
        Skin plain{.paint = {{rim->get(kRim.color)}},
                   .round_ends = skin.round_ends,
                   .tolerance_px = skin.tolerance_px};
        draw_skin(canvas, spine, plain);
        if (texture_) canvas.end_layer();
        canvas.restore();
      }
      draw_skin(canvas, spine, skin);
    });
    if (!root_sprite_ && !tip_sprite_ && !now.has(kHasEye)) return;
    const auto end_of = [&](const ChainPiece& piece, double s) {
      return Spine(piece.points, widths_of(piece, now), piece.shares, Stripes(1)).placement(s);
    };
    const Transform root = end_of(pieces(context).front(), 0);
    if (root_sprite_) draw_sprite(canvas, *root_sprite_, *now.get(kSkin.root_sprite), root);
    if (tip_sprite_)
      draw_sprite(canvas, *tip_sprite_, *now.get(kSkin.tip_sprite),
                  end_of(pieces(context).back(), 1));
    eye_.draw(context, root, now.get(kSkin.width).front() / 2,
              pieces(context).back().points.back());
  }

  Figure outline(const ObjectAtTick& now, const Bounds& within) const override {
    const Skin skin{.round_ends = now.settings.get(kSkin.ends) == LineCap::kRound,
                    .tolerance_px = 0.3};
    Figure sides;
    for (const ChainPiece& piece : pieces(now)) {
      const Numbers widths = widths_of(piece, now.settings);
      const double widest = std::ranges::max(widths);
      if (widest <= 0 || !bounds_of(piece.points).grown(widest).touches(within)) continue;
      const std::vector<Rib> ribs =
          ribs_of(Spine(piece.points, widths, piece.shares, Stripes(1)), skin, {{kWhite}});
      Polygon& ring = sides.emplace_back(2 * ribs.size());
      for (std::size_t i = 0; i < ribs.size(); ++i) {
        ring[i] = ribs[i].centre - ribs[i].normal * ribs[i].half_width;
        ring[ring.size() - 1 - i] = ribs[i].centre + ribs[i].normal * ribs[i].half_width;
      }
    }
    return sides;
  }

  bool glows(const ObjectAtTick& now) const override { return now.settings.has(kGlowing); }

  void draw_light(const DrawContext& context) const override {
    const Group glow = context.settings.get(kGlowing);
    const double spread = glow->get(kGlow.spread);
    const double inside = glow->get(kGlow.inside);
    const Color shade = context.on_transparency
                            ? faded(kWhite, 1 - inside)
                            : Glow::dimmed(glow->get(kGlow.color), inside, false);
    Mesh light;
    Mesh body;
    for_each_in_view(context, spread, 0, [&](const Spine& spine, const Skin& skin) {
      append_ribbon(body, ribs_of(spine, {.round_ends = skin.round_ends}, {{shade}}), {});
      std::vector<Rib> ribs =
          ribs_of(spine, {.tolerance_px = skin.tolerance_px / spread}, {{kWhite}});
      round_off_start(ribs);
      round_off_end(ribs);
      append_ribbon(light, ribs, {even_lanes(2, spread), kFarPx, -spread, spread});
    });
    if (light.indices.empty()) return;
    glow_.begin(context, [&](const MeshTexture& profile) {
      context.canvas.draw_mesh(std::move(light), profile);
    });
    if (context.on_transparency) context.canvas.set_composite(Composite::kDestinationOut);
    context.canvas.draw_mesh(std::move(body));
    context.canvas.end_layer();
  }

  void draw_overlay(const DrawContext& context) const override {
    Path links;
    Path joints;
    for (const ChainPiece& piece : pieces(context)) {
      links.move_to(piece.points.front());
      for (const Point point : piece.points) {
        links.line_to(point);
        joints.circle(point, context.settings.get(kChain.thickness) / 2);
      }
    }
    trace(context.canvas, joints, kMovingOverlay);
    trace(context.canvas, links, kJointOverlay);
  }

  // What follows a tip goes with it when it is cut off.
  Transform placement(const ObjectAtTick& now) const override {
    const std::vector<Point>& line = pieces(now).back().points;
    return placed(line.back(), unit_or(line.back() - line.end()[-2], {0, 1}));
  }

  Transform frame_of(const ObjectAtTick& now, std::string_view key) const override {
    const std::string_view end = key.substr(0, key.find('.'));
    const std::optional<Mooring> mooring = end == kChain.from.name ? plan_.root
                                           : end == kChain.to.name ? plan_.tip
                                                                   : std::nullopt;
    if (!mooring || !mooring->body) return {};
    const double scale =
        now.pose.data().objects[*mooring->body].space.scale() / now.space().scale();
    return now.placement_of(*mooring->body) * Transform::scaling(scale, scale);
  }

  std::vector<Point> points(const ObjectAtTick& now) const override {
    return pieces(now).front().points;
  }

  std::vector<AnchorPull> pulls(const ObjectAtTick& now) const override {
    const ChainState& state = *now.state<ChainState>();
    std::vector<AnchorPull> all{{state.pieces.front().points.front(), state.root_pull_kg}};
    if (plan_.tip) all.push_back({state.pieces.back().points.back(), state.tip_pull_kg});
    return all;
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    const Space space = now.space();
    shown.set("points", space.to_world(points(now)));
    shown.set("widths", space.lengths_to_world(widths_of(pieces(now).front(), now.settings)));
    shown.set("holding", std::monostate());
    if (now.state<ChainState>()->holding)
      shown.set("holding", now.settings.get(kChain.grab)->get(kGrab.body));
    std::vector<Readings> all;
    for (const ChainPiece& piece : pieces(now))
      all.emplace_back().set("points", space.to_world(piece.points));
    shown.set("pieces", std::move(all));
  }

 private:
  static const std::vector<ChainPiece>& pieces(const ObjectAtTick& now) {
    return now.state<ChainState>()->pieces;
  }

  Skin skin_of(const DrawContext& context) const {
    const Settings& now = context.settings;
    Skin skin{.texture = texture_,
              .is_mirrored = now.get(kSkin.mirror),
              .period_px = texture_ ? now.get(kSkin.period) : 0,
              .round_ends = now.get(kSkin.ends) == LineCap::kRound,
              .tapers_texture = now.get(kSkin.taper_texture)};
    skin.tolerance_px /= largest_stretch(context.canvas.current_transform());
    Gradient paint = now.has(kSkin.gradient)
                         ? now.get(kSkin.gradient)
                         : Gradient{{now.has(kSkin.color) ? now.get(kSkin.color) : kWhite}};
    for (Color& color : paint.colors) color = tinted(color, now.get(kSkin.tint));
    if (!texture_) {
      skin.paint = paint;
    } else {
      if (paint.colors != Colors{kWhite}) skin.tints = paint;
      if (now.has(kSkin.back)) skin.paint = {{now.get(kSkin.back)}};
    }
    return skin;
  }

  // Calls draw(spine, skin) for each piece that shows, at `spread` times its width and a margin.
  template <typename Draw>
  void for_each_in_view(const DrawContext& context, double spread, double margin_px,
                        const Draw& draw) const {
    const Settings& now = context.settings;
    Skin skin = skin_of(context);
    const Stripes stripes(now.get(kChain.length),
                          skin.tapers_texture ? now.get(kSkin.width) : Numbers());
    for (const ChainPiece& piece : pieces(context)) {
      const Numbers widths = widths_of(piece, now);
      const auto [thinnest, widest] = std::ranges::minmax(widths);
      if (widest <= 0 ||
          !bounds_of(piece.points).grown(spread * widest + margin_px).touches(context.visible))
        continue;
      skin.tapers = thinnest != widest;
      draw(Spine(piece.points, widths, piece.shares, stripes), skin);
    }
  }

  ChainPlan plan_;
  Eye eye_;
  Glow glow_;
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
          "adds its `points` from root to tip, their `widths`, and the id that it is `holding`. "
          "Once it is cut those are of the piece at the root, and `pieces` has the `points` of "
          "each.",
      .table = Table("a tentacle", kObject, kChain, kSkin),
      .build = construct<Tentacle>};
  return kind;
}

}  // namespace tendril::sim
