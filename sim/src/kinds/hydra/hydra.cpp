#include <algorithm>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/hydra/game.h"
#include "sim/src/kinds/hydra/genome.h"
#include "sim/src/looks/overlay.h"
#include "sim/src/scene/workshop.h"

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
  Hydra(Settings& settings, Workshop& workshop)
      : genome_(read_genome(settings, workshop)), settings_(settings), random_(workshop.random()) {}

  bool has_history() const override { return true; }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    return start_game(settings_, genome_, random_);
  }

  std::uint64_t motion_digest() const override { return digest_of(genome_); }

  std::optional<double> distance_to(const Moment& now, Point point) const override {
    return now.state<HydraState>()->anatomy.distance_to(point - now.settings.point("at"));
  }

  void draw(const Frame& frame) const override {
    const HydraState& state = *frame.state<HydraState>();
    const std::vector<Piece>& pieces = state.anatomy.pieces();
    Canvas& canvas = frame.canvas;
    canvas.transform(placement(frame));

    // Filled apart, two pieces would each cover half of a pixel on their seam, and leave a crack.
    const Bounds visible =
        transformed(frame.visible, Transform::translation(-placement(frame)({})));
    Path body;
    for (const Piece& piece : pieces) {
      if (piece.flesh->bounds.touches(visible)) append_rings(body, piece.flesh->figure);
    }
    canvas.fill(body, frame.settings.color("color"));
    if (state.lit) {
      Path lit;
      append_rings(lit, pieces[*state.lit].flesh->figure);
      canvas.fill(lit, frame.settings.color("highlight"));
    }
    if (frame.settings.has("seams")) {
      Path seams;
      for (const Seam& seam : state.anatomy.seams()) add_line(seams, seam.line.from, seam.line.to);
      canvas.stroke(seams, frame.settings.color("seams"), {.width = 1.5});
    }
    for (const Segment& line : state.lines) {
      canvas.stroke(Path().move_to(line.from).line_to(line.to), frame.settings.color("line"),
                    {.width = 2.5,
                     .dashes = {kDashPx, kGapPx},
                     .dash_offset = wrapped(-frame.seconds * kMarchPxPerSecond, kDashPx + kGapPx)});
    }
  }

  void draw_overlay(const Frame& frame) const override {
    const Anatomy& anatomy = frame.state<HydraState>()->anatomy;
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
    frame.canvas.transform(placement(frame));
    trace(frame.canvas, bones, kMovingOverlay);
    trace(frame.canvas, seams, kFixedOverlay);
    trace(frame.canvas, graph, kJointOverlay);
    frame.canvas.fill(leaves, kJointOverlay);
  }

  Transform placement(const Moment& now) const override {
    return Transform::translation(now.settings.point("at"));
  }

  void inspect(const Moment& now, Json& shown) const override {
    const HydraState& state = *now.state<HydraState>();
    Json pieces = Json::list();
    for (std::size_t i = 0; i < state.anatomy.pieces().size(); ++i) {
      const Piece& piece = state.anatomy.pieces()[i];
      Json neighbours = Json::list();
      for (const std::size_t other : state.anatomy.neighbours(i))
        neighbours.push(static_cast<int>(other));
      const char* doing = !piece.motion                                ? "resting"
                          : piece.motion->way == Motion::Way::kGrowing ? "growing"
                                                                       : "shrinking";
      pieces.push(Json::map()
                      .add("area", piece.flesh->area_px2)
                      .add("neighbours", std::move(neighbours))
                      .add("state", doing)
                      .add("lit", state.lit == i));
    }
    shown.set("pieces", std::move(pieces)).set("generation", state.generation);
  }

 private:
  Genome genome_;
  Settings settings_;
  Random random_;
};

}  // namespace
}  // namespace hydra

const Kind& hydra_kind() {
  using enum FieldType;
  static const Table entry(
      "a shape of the library",
      {{Field("shape", kText, "",
              "As a hydra's `shape`. A font's file gives its capitals and digits, and `drawings` "
              "all the built-in ones.")
            .needed()}});
  static const Table autopilot(
      "an autopilot",
      {{
          Field("pause", kNumber, "0.3", "After a limb has grown, before it looks for the next.")
              .in("s", 0, 3600)
              .usually(0, 3)
              .constant(),
          Field("generations", kInteger, "8",
                "After so many it draws in altogether and starts again.")
              .in("", 1, 500)
              .usually(1, 30)
              .constant(),
      }});
  static const Kind kind{
      "hydra",
      "A silhouette to cut with a drag. A click draws a piece in, and something else grows there. "
      "`inspect` adds its `generation` and its `pieces`, each with `area`, `neighbours`, `state` "
      "and `lit`.",
      Table(
          "a hydra",
          {common_fields(),
           {
               Field("shape", kText, "",
                     "What it starts as: SVG path data, the name of a built-in drawing, one "
                     "character, or an SVG or font file. By default, one from `library`.")
                   .moves(),
               Field("at", kPoint, "",
                     "Added to path data; the centre of any other shape, by default the scene's.")
                   .in("px")
                   .moves(),
               Field("size", kNumber, "",
                     "The shape's longer side. By default path data keeps its own, and the rest "
                     "take 60% of the scene's shorter side.")
                   .in("px", 8, 2e4)
                   .usually(50, 700)
                   .constant()
                   .moves(),
               Field("library", kGroups, "",
                     "What may grow. By default, the built-in drawings and a few letters.")
                   .holding(entry, "shape")
                   .moves(),
               Field("font", kText, "",
                     "A TrueType or OpenType file for characters. By default DejaVu Sans Bold.")
                   .moves(),
               Field("sprout_size", kNumber, "",
                     "The longer side of what grows, unless the stump is thin or space is short. "
                     "By default 60% of `size`.")
                   .in("px", 8, 2e4)
                   .usually(30, 400)
                   .constant()
                   .moves(),
               Field("speed", kNumber, "1", "At 1 a piece draws in for 0.9 s and grows for 1.2 s.")
                   .in("", 0.01, 100)
                   .usually(0.2, 3)
                   .constant()
                   .moves(),
               Field("auto", kGroup, "",
                     "It plays by itself, from the scene's seed, and gives way to a person.")
                   .holding(autopilot)
                   .moves(),
               Field("color", kColor, "'#f4d9a6'", "Of the silhouette."),
               Field("highlight", kColor, "'#f2600c'", "Of a piece that a click would pick."),
               Field("line", kColor, "'#5cc8ff'", "Of the dashed line."),
               Field("seams", kColor, "", "Marks the cuts, which otherwise do not show."),
           }}),
      construct<hydra::Hydra>};
  return kind;
}

}  // namespace tendril::sim
