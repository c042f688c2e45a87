#include "sim/src/assets/svg/svg_figure.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <numeric>

#include "raster/src/geometry/outline.h"
#include "sim/src/assets/svg/marks.h"
#include "sim/src/assets/svg/styles.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

constexpr double kFlatnessPx = 0.1;
constexpr double kFarthestPx = 1e7;
constexpr std::size_t kMaxEdgesHandled = 5'000'000;
constexpr std::size_t kPairsPerEdge = 20;  // that can be compared in the time that one takes
// Two figures with fewer pairs of edges cannot cross often enough to be slow.
constexpr std::size_t kHarmlessPairs = 200'000;

std::vector<Polygon> stroked(const Mark& mark, const Transform& transform, const Bounds& view) {
  const Stroke& pen = *mark.stroke;
  std::vector<double> dashes;
  if (std::accumulate(pen.dashes.begin(), pen.dashes.end(), 0.0) > 0 &&
      std::ranges::min(pen.dashes) >= 0) {
    for (int i = 0; i < 2; ++i) dashes.insert(dashes.end(), pen.dashes.begin(), pen.dashes.end());
  }
  raster::Outliner outliner;
  const raster::Polygons& all = outliner.stroke(
      {mark.path.verbs(), mark.path.points()},
      {pen.width, pen.cap, pen.join, pen.miter_limit, dashes, pen.dash_offset}, transform, view);
  std::vector<Polygon> polygons;
  polygons.reserve(all.ends.size());
  for (std::size_t i = 0; i < all.ends.size(); ++i)
    polygons.emplace_back(all.polygon(i).begin(), all.polygon(i).end());
  return polygons;
}

// Of the control points and the pen, so it may be too large but never too small.
Bounds rough_bounds(const Mark& mark) {
  return transformed(bounds_of(mark.path.points()).grown(mark.stroke ? mark.stroke->width / 2 : 0),
                     mark.transform);
}

bool is_paper(const Mark& mark, Color paper) {
  if (!mark.color) return false;
  const auto [r, g, b, a] = *mark.color;
  return std::max({std::abs(r - paper.r), std::abs(g - paper.g), std::abs(b - paper.b)}) <= 8;
}

class Inker {
 public:
  Inker(const Transform& to_px, const Bounds& view) : to_px_(to_px), view_(view) {}

  Figure ink(std::span<const Mark> marks, std::optional<Color> paper) {
    Figure figure;
    for (const Mark& mark : marks) {
      const Figure rings = figure_of(mark);
      afford(figure, rings);
      figure = paper && is_paper(mark, *paper) ? subtracted(figure, rings) : united(figure, rings);
    }
    check_intricacy(figure);
    return figure;
  }

  Figure figure_of(const Mark& mark) {
    const Transform transform = to_px_ * mark.transform;
    if (!transform.inverse() || (mark.stroke && mark.stroke->width <= 0)) return {};
    const Bounds bounds = transformed(rough_bounds(mark), to_px_);
    if (!bounds.touches(view_)) return {};
    if (!Bounds{{}, {}}.grown(kFarthestPx).contains(bounds))
      throw InputError("a shape reaches too far beyond the page");
    const std::vector<Polygon> polygons =
        mark.stroke ? stroked(mark, transform, view_)
                    : flatten_path(Path().append(mark.path, transform), kFlatnessPx);
    spend(check_intricacy(polygons) / kPairsPerEdge);
    Figure figure = filled(polygons, mark.stroke ? FillRule::kNonZero : mark.rule);
    for (const std::shared_ptr<const Marks>& stencil : mark.stencils) {
      if (!stencils_.contains(stencil.get())) stencils_[stencil.get()] = ink(*stencil, rgb(0));
      afford(figure, stencils_[stencil.get()]);
      figure = intersected(figure, stencils_[stencil.get()]);
    }
    return figure;
  }

 private:
  // Before two figures are combined.
  void afford(const Figure& a, const Figure& b) {
    spend(edge_count(a) + edge_count(b));
    if (edge_count(a) * edge_count(b) <= kHarmlessPairs) return;
    Figure both = a;
    both.insert(both.end(), b.begin(), b.end());
    spend(check_intricacy(both) / kPairsPerEdge);
  }

  void spend(std::size_t edges) {
    edges_handled_ += edges;
    if (edges_handled_ > kMaxEdgesHandled)
      throw InputError("it has too many shapes; unite them into one path and save again");
  }

  Transform to_px_;
  Bounds view_;
  std::map<const Marks*, Figure> stencils_;
  std::size_t edges_handled_ = 0;
};

Figure frame_of(const Bounds& box) {
  return {{box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}}};
}

Bounds overlap(const Bounds& a, const Bounds& b) {
  return {{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
          {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}};
}

// `box` is the part that is scaled to `side_px`.
Figure ink_page(std::span<const Mark> marks, std::optional<Color> paper, Bounds box,
                const std::optional<Rect>& page, double side_px) {
  if (page) box = overlap(box, bounds_of(*page));
  const Transform to_px = fitting(box, side_px);
  const bool has_area = box.low.x < box.high.x && box.low.y < box.high.y;
  if (!has_area || !to_px.inverse()) return {};
  Bounds view = Bounds{{}, {}}.grown(side_px);  // mitres may stand out of `box`
  if (page) view = overlap(view, transformed(bounds_of(*page), to_px));
  return intersected(Inker(to_px, view).ink(marks, paper), frame_of(view));
}

}  // namespace

SvgFigure svg_figure(std::string_view bytes, double side_px) {
  XmlElement root = parse_xml(bytes);
  apply_styles(root);
  const Artwork artwork = artwork_of(root);
  const auto ink = [&](std::span<const Mark> marks, std::optional<Color> paper) {
    Bounds box;
    for (const Mark& mark : marks) {
      box.add(rough_bounds(mark).low);
      box.add(rough_bounds(mark).high);
    }
    return ink_page(marks, paper, box, artwork.page, side_px);
  };

  const std::span<const Mark> marks = artwork.marks;
  Figure figure;
  if (marks.size() > 1 && artwork.page && !marks.front().stroke) {
    const Bounds page = bounds_of(*artwork.page);
    const double share = area_of(ink_page(marks.first(1), {}, page, artwork.page, side_px)) /
                         area_of(frame_of(transformed(page, fitting(page, side_px))));
    if (share > 0.99) figure = ink(marks.subspan(1), marks.front().color);
  }
  if (figure.empty()) figure = ink(marks, kWhite);
  // A white shape on nothing is meant for a dark page.
  if (figure.empty()) figure = ink(marks, std::nullopt);
  std::string warning;
  if (artwork.text_line > 0) {
    warning = fmt::format("line {}: text is left out; to keep it, convert it to paths",
                          artwork.text_line);
  }
  if (!figure.empty()) return {std::move(figure), warning};
  if (!warning.empty()) throw InputError("it draws no shape on its page; " + warning);
  throw InputError(
      "it draws no shape on its page; what is hidden, unpainted, only defined or an embedded "
      "image does not count");
}

}  // namespace tendril::sim
