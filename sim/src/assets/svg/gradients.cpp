#include "sim/src/assets/svg/gradients.h"

#include <algorithm>
#include <cmath>

#include "sim/src/geometry/colors.h"

namespace tendril::sim::svg {
namespace {

constexpr int kMostLinks = 16;
constexpr double kMostRepeats = 64;

std::vector<ColorStop> stops_of(Document& document, const XmlElement& holder) {
  std::vector<ColorStop> stops;
  for (const XmlElement& stop : holder.children) {
    if (stop.name != "stop") continue;
    const std::string_view name = attribute(stop, "stop-color");
    std::optional<Color> color = parse_color(name);
    if (!color) color = color_of(name, document.around(stop));
    const double least = stops.empty() ? 0 : stops.back().offset;
    stops.push_back({std::clamp(length_of(attribute(stop, "offset"), 1), least, 1.0),
                     faded(color.value_or(rgb(0)),
                           std::min(1.0, length_of(attribute(stop, "stop-opacity"), 1, 1)))});
  }
  document.spend(holder.children.size());
  return stops;
}

// The canvas only pads, so the repeats from `first` to `end` are spelt out.
std::vector<ColorStop> repeated(std::vector<ColorStop> stops, int first, int end, bool reflects) {
  stops.insert(stops.begin(), {0, stops.front().color});
  stops.push_back({1, stops.back().color});
  std::vector<ColorStop> all;
  for (int lap = first; lap < end; ++lap) {
    const bool goes_back = reflects && lap % 2 != 0;
    for (std::size_t i = 0; i < stops.size(); ++i) {
      const auto [offset, color] = stops[goes_back ? stops.size() - 1 - i : i];
      all.push_back({(lap - first + (goes_back ? 1 - offset : offset)) / (end - first), color});
    }
  }
  return all;
}

}  // namespace

PaintServer::PaintServer(const Document& document, const XmlElement& element)
    : own{element.name}, parent_of_content(&element) {
  const XmlElement* source = &element;
  for (int link = 0; source != nullptr && link < kMostLinks; ++link) {
    own.attributes.insert(source->attributes.begin(), source->attributes.end());
    if (parent_of_content->children.empty()) parent_of_content = source;
    source = document.target_of(attribute(*source, "href"));
  }
}

std::optional<PlacedPaint> gradient_of(Document& document, const PaintServer& server,
                                       const Rect& box, const Bounds& area, Point viewport) {
  const XmlElement& own = server.own;
  std::vector<ColorStop> stops = stops_of(document, *server.parent_of_content);
  const bool in_shares = attribute(own, "gradientUnits") != "userSpaceOnUse";
  const Transform to_user =
      (in_shares ? from_shares_of(box) : Transform{}) *
      parse_transform(attribute(own, "gradientTransform")).value_or(Transform{});
  if (stops.empty() || !to_user.inverse()) return std::nullopt;
  const Point whole = in_shares ? Point{1, 1} : viewport;
  const auto point = [&](std::string_view x, std::string_view y, Point usual) {
    return Point{length_of(attribute(own, x), whole.x, usual.x),
                 length_of(attribute(own, y), whole.y, usual.y)};
  };
  const bool is_linear = own.name == "linearGradient";
  const double diagonal = length(whole) / std::sqrt(2.0);
  const Point to = is_linear ? point("x2", "y2", {whole.x, 0}) : point("cx", "cy", whole / 2);
  const Point from = is_linear ? point("x1", "y1", {}) : point("fx", "fy", to);
  const double inner = std::max(0.0, length_of(attribute(own, "fr"), diagonal));
  const double outer = length_of(attribute(own, "r"), diagonal, diagonal / 2);
  if (is_linear ? from == to : outer <= 0) return PlacedPaint{stops.back().color};

  double first = 0;
  double end = 1;
  if (const std::string_view spread = attribute(own, "spreadMethod");
      spread == "repeat" || spread == "reflect") {
    const auto [low, high] = transformed(area, *to_user.inverse());
    for (const Point corner : {low, high, Point{low.x, high.y}, Point{high.x, low.y}}) {
      const double t =
          is_linear ? dot(corner - from, to - from) / dot(to - from, to - from)
                    : distance(corner, from) / std::max(outer - inner - distance(from, to), 1e-9);
      if (t < first) first = std::max(std::floor(t), -kMostRepeats);
      if (t > end) end = std::min(std::ceil(t), kMostRepeats);
    }
    document.spend(stops.size() * static_cast<std::size_t>(end - first));
    stops = repeated(std::move(stops), static_cast<int>(first), static_cast<int>(end),
                     spread == "reflect");
  }
  if (is_linear)
    return PlacedPaint{LinearGradient{mix(from, to, first), mix(from, to, end), stops}, to_user};
  return PlacedPaint{RadialGradient{from, inner, mix(from, to, end),
                                    std::max(0.0, inner + (outer - inner) * end), stops},
                     to_user};
}

}  // namespace tendril::sim::svg
