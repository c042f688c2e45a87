// A silhouette is traced from a painting of the file, as only a painting tells what masks, filters
// and faint paints leave of a shape.

#include "sim/src/assets/svg/svg_file.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "raster/src/limits.h"
#include "sim/src/assets/svg/lines.h"
#include "sim/src/assets/svg/painter.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/geometry/trace.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using svg::Marks;

constexpr double kSurveyPx = 256;
constexpr double kTracedPx = 1600;
constexpr std::size_t kMostEdges = 8'000;
// Anything fainter is a shadow or a guide.
constexpr int kLeastAlpha = 64;
constexpr int kPaperLevels = 8;

struct Painting {
  Image image;
  Transform to_page;
};

Painting painting_of(svg::Document& document, const Rect& area, double side_px, Marks marks) {
  const double scale = side_px / std::max(area.width, area.height);
  const auto pixels = [&](double side) {
    return static_cast<int>(std::max(1.0, std::round(side * scale)));
  };
  const PixelSize size{pixels(area.width), pixels(area.height)};
  return {paint(document, area, size, marks),
          {area.width / size.width, 0, 0, area.height / size.height, area.x, area.y}};
}

// In levels. Without paper, every colour differs.
int difference(Color pixel, std::optional<Color> paper) {
  if (!paper) return 255;
  return std::max(
      {std::abs(pixel.r - paper->r), std::abs(pixel.g - paper->g), std::abs(pixel.b - paper->b)});
}

// A pixel on an edge is covered by as much as it has of its strongest neighbour's ink.
CoverageMap ink_in(const Image& image, std::optional<Color> paper) {
  CoverageMap strength{image.size()};
  strength.levels.reserve(image.pixels().size());
  CoverageMap is_ink = strength;
  for (const Color pixel : image.pixels()) {
    const int apart = difference(pixel, paper);
    strength.levels.push_back(static_cast<std::uint8_t>((apart * pixel.a + 127) / 255));
    is_ink.levels.push_back(pixel.a >= kLeastAlpha && apart > kPaperLevels ? 255 : 0);
  }
  CoverageMap coverage = is_ink;
  for (int y = 0, index = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x, ++index) {
      const int own = is_ink.levels[index];
      if (strength.levels[index] == 0 ||
          (is_ink.at(x - 1, y) == own && is_ink.at(x + 1, y) == own && is_ink.at(x, y - 1) == own &&
           is_ink.at(x, y + 1) == own)) {
        continue;
      }
      int most = strength.levels[index];
      for (int i = 0; i < 9; ++i) most = std::max(most, strength.at(x + i % 3 - 1, y + i / 3 - 1));
      coverage.levels[index] = static_cast<std::uint8_t>(255 * strength.levels[index] / most);
    }
  }
  return coverage;
}

Figure trace(svg::Document& document, Marks marks, std::optional<Color> paper) {
  const auto [survey, to_page] = painting_of(document, document.page(), kSurveyPx, marks);
  Bounds used;
  for (int y = 0; y < survey.height(); ++y) {
    for (int x = 0; x < survey.width(); ++x) {
      if (survey.at(x, y).a == 0 || difference(survey.at(x, y), paper) == 0) continue;
      used.add({std::max(x - 1.0, 0.0), std::max(y - 1.0, 0.0)});
      used.add({1.0 * std::min(x + 2, survey.width()), 1.0 * std::min(y + 2, survey.height())});
    }
  }
  if (used.low.x > used.high.x) return {};
  const Painting close =
      painting_of(document, rect_of(transformed(used, to_page)), kTracedPx, marks);
  const Figure figure = traced(ink_in(close.image, paper), kMostEdges);
  return transformed(figure, Transform::scaling(close.to_page.a, close.to_page.d));
}

// Empty unless the first mark fills the page. Then it has a colour, if that is even.
std::optional<std::optional<Color>> backdrop_of(svg::Document& document) {
  if (!document.states_its_page()) return std::nullopt;
  const Image first = painting_of(document, document.page(), kSurveyPx, Marks::kFirst).image;
  const Color middle = first.at(first.width() / 2, first.height() / 2);
  const auto fills = [&](const auto& holds) {
    return 100 * std::ranges::count_if(first.pixels(), holds) > 99 * std::ssize(first.pixels());
  };
  if (!fills([](Color pixel) { return pixel.a >= kLeastAlpha; })) return std::nullopt;
  const bool is_even =
      fills([&](Color pixel) { return difference(pixel, middle) <= kPaperLevels; });
  return std::make_optional(is_even ? std::optional(middle) : std::nullopt);
}

constexpr double kOutlineFlatnessPx = 0.05;

// One that does keeps its curves, and may be a river's open line.
bool fills_as_non_zero(const Path& path, FillRule rule) {
  if (rule == FillRule::kNonZero) return true;
  if (std::ranges::count(path.verbs(), Path::Verb::kMove) > 1) return false;
  const std::vector<Polygon> flat = flatten_path(path, kOutlineFlatnessPx);
  check_intricacy(flat);
  return area_of(filled(flat, rule)) >= 0.9999 * area_of(filled(flat));
}

}  // namespace

SvgFigure svg_figure(std::string_view bytes, double side_px, ImageDecoder decode) {
  svg::Document document(bytes, decode);
  Figure figure;
  if (const auto backdrop = backdrop_of(document))
    figure = trace(document, Marks::kAllButFirst, *backdrop);
  if (figure.empty()) figure = trace(document, Marks::kAll, kWhite);
  // A white shape on nothing is meant for a dark page.
  if (figure.empty()) figure = trace(document, Marks::kAll, std::nullopt);
  if (figure.empty()) {
    throw InputError("it draws no shape on its page; " +
                     (document.warning().empty()
                          ? "what is hidden, faint or only defined does not count"
                          : document.warning()));
  }
  const Transform fit = fitting(bounds_of(figure), side_px);
  return {transformed(std::move(figure), fit), document.warning()};
}

StoredImage svg_image(std::string_view bytes, std::optional<PixelSize> size, ImageDecoder decode) {
  const auto document = std::make_shared<svg::Document>(bytes, decode);
  if (!size) {
    const Point own{std::max(1.0, std::round(document->page().width)),
                    std::max(1.0, std::round(document->page().height))};
    raster::check_picture_size(own.x, own.y);
    size = {static_cast<int>(own.x), static_cast<int>(own.y)};
  }
  painting_of(*document, document->page(), 1, Marks::kAll);  // finds what is left out
  Hasher digest;
  digest.add_all(bytes);
  digest.add(*size);
  return {*size, digest.value(),
          [document, size](ImageUse /*use*/) { return paint(*document, document->page(), *size); },
          document->warning()};
}

Path svg_outline(std::string_view bytes, std::string_view name) {
  svg::Document document(bytes, nullptr);
  const svg::XmlElement* element = name.empty() ? &document.root() : document.named(name);
  if (element == nullptr)
    throw InputError("nothing in it has the id or the label " + in_quotes(name));
  Path lines;
  std::vector<std::pair<Path, FillRule>> areas;
  const auto add = [&](const Path& path, const svg::Context& context) {
    const Path placed = Path().append(path, context.transform);
    if (!Bounds{{}, {}}.grown(kFarPx).contains(bounds_of(placed.points())))
      throw InputError("a shape reaches too far beyond the page");
    if (context["fill"] == "none") {
      lines.append(placed);
    } else {
      areas.emplace_back(placed, svg::rule_named(context["fill-rule"]));
    }
  };
  document.for_each_shape(*element, document.inherit(*element, document.around(*element)), add);
  if (areas.size() == 1 && fills_as_non_zero(areas[0].first, areas[0].second))
    return lines.append(areas[0].first);
  // A scene fills by the non-zero rule, under which shapes that run opposite ways would cancel.
  std::vector<Polygon> rings;
  for (const auto& [path, rule] : areas) {
    const std::vector<Polygon> flat = flatten_path(path, kOutlineFlatnessPx);
    check_intricacy(flat);
    std::ranges::copy(filled(flat, rule), std::back_inserter(rings));
  }
  check_intricacy(rings);
  append_rings(lines, filled(rings));
  if (lines.empty()) throw InputError("it has no path or shape; convert text and images to paths");
  return lines;
}

}  // namespace tendril::sim
