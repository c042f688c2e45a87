#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/hydra/game.h"
#include "sim/src/kinds/hydra/genome.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/overlay.h"

namespace tendril::sim {
namespace hydra {
namespace {

constexpr double kDashPx = 9;
constexpr double kGapPx = 7;
constexpr double kMarchPxPerSecond = 48;

void add_line(Path& path, Point from, Point to) { path.move_to(from).line_to(to); }

// The skeleton as far as the piece now reaches. Returns where its node of the graph goes.
Point add_skeleton(const Piece& piece, Path& bones) {
  const Skeleton::Axis axis = piece.motion ? piece.motion->skeleton->axis() : piece.flesh->axis();
  const Figure& figure = piece.flesh->figure;
  Disc widest{figure.empty() ? Point() : centroid_of(figure)};
  for (const auto& [from, to, reach_px] : axis.bones) {
    if (piece.motion && (reach_px > piece.motion->front_px || !contains(figure, from.centre)))
      continue;
    add_line(bones, from.centre, to.centre);
    if (from.radius > widest.radius) widest = from;
  }
  for (const Point end : axis.ends) {
    if (!piece.motion) bones.circle(end, 1.5);
  }
  return widest.centre;
}

class Hydra : public Object {
 public:
  Hydra(Settings& settings, BuildContext& build)
      : genome_(read_genome(settings, build)),
        settings_(settings),
        random_(build.random()),
        digest_(digest_of(genome_)) {}

  bool has_history() const override { return true; }
  bool takes_strokes() const override { return true; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    return start_game(settings_, genome_, random_);
  }

  std::uint64_t motion_digest() const override { return digest_; }

  std::optional<double> distance_to(const ObjectAtTick& now, Point point) const override {
    return now.state<HydraState>()->anatomy.distance_to(point - now.settings.get(kHydra.at));
  }

  void draw(const DrawContext& context) const override {
    const HydraState& state = *context.state<HydraState>();
    const std::vector<Piece>& pieces = state.anatomy.pieces();
    Canvas& canvas = context.canvas;
    canvas.transform(placement(context));

    // Filled apart, two pieces would each cover half of a pixel on their seam, and leave a crack.
    const Bounds visible =
        transformed(context.visible, Transform::translation(-placement(context)({})));
    Path body;
    for (const Piece& piece : pieces) {
      if (piece.flesh->bounds.touches(visible)) append_rings(body, piece.flesh->figure);
    }
    canvas.fill(body, context.settings.get(kHydra.color));
    if (state.lit) {
      Path lit;
      append_rings(lit, pieces[*state.lit].flesh->figure);
      canvas.fill(lit, context.settings.get(kHydra.highlight));
    }
    if (context.settings.has(kHydra.seams)) {
      Path seams;
      for (const Seam& seam : state.anatomy.seams()) add_line(seams, seam.line.from, seam.line.to);
      canvas.stroke(seams, context.settings.get(kHydra.seams), {.width = 1.5});
    }
    for (const Segment& line : state.lines) {
      canvas.stroke(
          Path().move_to(line.from).line_to(line.to), context.settings.get(kHydra.line),
          {.width = 2.5,
           .dashes = {kDashPx, kGapPx},
           .dash_offset = wrapped(-context.seconds * kMarchPxPerSecond, kDashPx + kGapPx)});
    }
  }

  void draw_overlay(const DrawContext& context) const override {
    const Anatomy& anatomy = context.state<HydraState>()->anatomy;
    Path bones;
    Path graph;
    Path seams;
    Path leaves;
    std::vector<Point> nodes;
    for (const Piece& piece : anatomy.pieces()) nodes.push_back(add_skeleton(piece, bones));
    for (const Seam& seam : anatomy.seams()) {
      add_line(seams, seam.line.from, seam.line.to);
      for (const std::size_t piece : {seam.first, seam.second}) {
        if (!anatomy.pieces()[piece].flesh->figure.empty())
          add_line(graph, nodes[piece], seam.line.middle());
      }
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (!anatomy.pieces()[i].flesh->figure.empty())
        (anatomy.can_pick(i) ? leaves : graph).circle(nodes[i], 5);
    }
    context.canvas.transform(placement(context));
    trace(context.canvas, bones, kMovingOverlay);
    trace(context.canvas, seams, kFixedOverlay);
    trace(context.canvas, graph, kJointOverlay);
    context.canvas.fill(leaves, kJointOverlay);
  }

  Transform placement(const ObjectAtTick& now) const override {
    return Transform::translation(now.settings.get(kHydra.at));
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    const HydraState& state = *now.state<HydraState>();
    const double scale = now.space().scale();
    std::vector<Readings> pieces;
    for (std::size_t i = 0; i < state.anatomy.pieces().size(); ++i) {
      const Piece& piece = state.anatomy.pieces()[i];
      Numbers neighbours;
      for (const std::size_t other : state.anatomy.neighbours(i))
        neighbours.push_back(static_cast<double>(other));
      const char* doing = !piece.motion                                ? "resting"
                          : piece.motion->way == Motion::Way::kGrowing ? "growing"
                                                                       : "shrinking";
      pieces.emplace_back()
          .set("area", piece.flesh->area_px2 * scale * scale)
          .set("neighbours", std::move(neighbours))
          .set("state", doing)
          .set("lit", state.lit == i);
    }
    shown.set("pieces", std::move(pieces)).set("generation", state.generation);
  }

 private:
  Genome genome_;
  Settings settings_;
  Random random_;
  std::uint64_t digest_;
};

}  // namespace
}  // namespace hydra

const Kind& hydra_kind() {
  static const Kind kind{.name = "hydra",
                         .help =
                             "A silhouette to cut with a drag. A click draws a piece in, and "
                             "something else grows there. "
                             "`inspect` adds its `generation` and its `pieces`, each with `area`, "
                             "`neighbours`, `state` "
                             "and `lit`.",
                         .table = Table("a hydra", kObject, hydra::kHydra),
                         .build = construct<hydra::Hydra>};
  return kind;
}

}  // namespace tendril::sim
