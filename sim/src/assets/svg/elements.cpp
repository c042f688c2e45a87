#include "sim/src/assets/svg/elements.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "sim/src/assets/svg/styles.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/svg_path.h"
#include "support/src/text.h"

namespace tendril::sim::svg {
namespace {

constexpr std::string_view kSeparators = " \t\n\r,";

void skip_separators(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(kSeparators)));
}

// Takes a number and its unit from the front of `text`.
std::optional<double> take_quantity(std::string_view& text, double whole) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || !(std::abs(value) < 1e12)) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  const std::pair<std::string_view, double> units[] = {{"px", 1},
                                                       {"pt", 4.0 / 3},
                                                       {"pc", 16},
                                                       {"mm", 96 / 25.4},
                                                       {"cm", 96 / 2.54},
                                                       {"in", 96},
                                                       {"%", whole / 100},
                                                       {"em", 16},
                                                       {"rem", 16},
                                                       {"ex", 8},
                                                       {"deg", 1},
                                                       {"turn", 360},
                                                       {"rad", to_degrees(1)}};
  for (const auto& [unit, px] : units) {
    if (lower_case(text.substr(0, unit.size())) != unit) continue;
    text.remove_prefix(unit.size());
    return value * px;
  }
  return value;
}

std::optional<Transform> transform_named(const std::string& name, const std::vector<double>& n) {
  const auto slope = [&] { return direction(n[0]).y / direction(n[0]).x; };
  const std::size_t count = n.size();
  if (name == "matrix" && count == 6) return Transform{n[0], n[1], n[2], n[3], n[4], n[5]};
  if (name == "translate" && (count == 1 || count == 2))
    return Transform::translation({n[0], count == 2 ? n[1] : 0});
  if (name == "scale" && (count == 1 || count == 2)) return Transform::scaling(n[0], n.back());
  if (name == "rotate" && count == 1) return rotation(n[0]);
  if (name == "rotate" && count == 3)
    return placed({n[1], n[2]}, direction(n[0])) * Transform::translation({-n[1], -n[2]});
  if (count != 1) return std::nullopt;
  if (name == "skewx" || name == "skew") return Transform{1, 0, slope(), 1};
  if (name == "skewy") return Transform{1, slope(), 0, 1};
  if (name == "translatex") return Transform::translation({n[0], 0});
  if (name == "translatey") return Transform::translation({0, n[0]});
  if (name == "scalex") return Transform::scaling(n[0], 1);
  if (name == "scaley") return Transform::scaling(1, n[0]);
  return std::nullopt;
}

// An ellipse is one whose corners meet.
Path rounded_rect(const Rect& box, Point radii, bool is_rect) {
  Path path;
  if (box.width <= 0 || box.height <= 0) return path;
  radii = {std::min(radii.x, box.width / 2), std::min(radii.y, box.height / 2)};
  if (radii.x <= 0 || radii.y <= 0) return path.rect(box);
  const Point low = Point{box.x, box.y} + radii;
  const Point high = Point{box.x + box.width, box.y + box.height} - radii;
  // Dashes start at a rectangle's top left, and at an ellipse's right.
  double angle = 0;
  std::array centres{high, Point{low.x, high.y}, low, Point{high.x, low.y}};
  if (is_rect) {
    path.move_to({low.x, box.y});
    std::ranges::rotate(centres, centres.end() - 1);
    angle = -portable::kPi / 2;
  }
  for (const Point centre : centres) {
    path.arc({centre, radii.x, radii.y}, angle, angle + portable::kPi / 2);
    angle += portable::kPi / 2;
  }
  return path.close();
}

}  // namespace

std::string_view attribute(const XmlElement& element, std::string_view name) {
  const auto found = element.attributes.find(name);
  return found == element.attributes.end() ? "" : trimmed(found->second);
}

std::vector<double> number_list(std::string_view text, double whole) {
  std::vector<double> numbers;
  for (skip_separators(text); const auto number = take_quantity(text, whole); skip_separators(text))
    numbers.push_back(*number);
  return numbers;
}

double length_of(std::string_view text, double whole, double fallback) {
  const std::optional<double> px = take_quantity(text, whole);
  return px && text.empty() ? *px : fallback;
}

std::optional<Transform> parse_transform(std::string_view text, Point whole) {
  Transform all;
  for (skip_separators(text); !text.empty() && text != "none"; skip_separators(text)) {
    const std::size_t open = text.find('(');
    const std::size_t close = text.find(')', open);
    if (close == std::string_view::npos) return std::nullopt;
    const std::string name = lower_case(trimmed(text.substr(0, open)));
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    std::vector<double> numbers = number_list(inside, name.starts_with("scale") ? 1 : whole.x);
    if (name.starts_with("translate") && (numbers.size() == 2 || name == "translatey") &&
        !numbers.empty())
      numbers.back() = number_list(inside, whole.y).back();
    const std::optional<Transform> next = transform_named(name, numbers);
    if (!next) return std::nullopt;
    all = all * *next;
    text.remove_prefix(close + 1);
  }
  return all;
}

Point parse_origin(std::string_view text, const Rect& box) {
  std::vector<std::string_view> words = words_of(text, kSeparators);
  if (words.empty()) return {box.x, box.y};
  words.emplace_back("center");
  if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right")
    std::swap(words[0], words[1]);
  const auto along = [](std::string_view word, double whole) {
    return word == "center"                      ? whole / 2
           : word == "right" || word == "bottom" ? whole
                                                 : length_of(word, whole);
  };
  return {box.x + along(words[0], box.width), box.y + along(words[1], box.height)};
}

Path outline_of(const XmlElement& element, Point viewport, std::string& mistake) {
  const auto pair = [&](std::string_view x, std::string_view y, double fallback = 0) {
    return Point{length_of(attribute(element, x), viewport.x, fallback),
                 length_of(attribute(element, y), viewport.y, fallback)};
  };
  const auto radii = [&] {
    const auto [x, y] = pair("rx", "ry", -1);
    return Point{x < 0 ? y : x, y < 0 ? x : y};
  };
  const std::string& name = element.name;
  if (name == "rect") {
    const Point at = pair("x", "y");
    const Point size = pair("width", "height");
    return rounded_rect({at.x, at.y, size.x, size.y}, radii(), true);
  }
  if (name == "circle" || name == "ellipse") {
    const double radius = length_of(attribute(element, "r"), length(viewport) / std::sqrt(2.0));
    const Point half = name == "circle" ? Point{radius, radius} : radii();
    const Point at = pair("cx", "cy") - half;
    return rounded_rect({at.x, at.y, 2 * half.x, 2 * half.y}, half, false);
  }
  Path path;
  if (name == "line") path.move_to(pair("x1", "y1")).line_to(pair("x2", "y2"));
  if (name == "polygon" || name == "polyline") {
    const std::vector<double> n = number_list(attribute(element, "points"));
    for (std::size_t i = 0; i + 1 < n.size(); i += 2) path.line_to({n[i], n[i + 1]});
    if (name == "polygon") path.close();
  }
  std::string_view data = attribute(element, "d");
  if (const auto quoted = words_of(data, "\"'"); data.starts_with("path(") && quoted.size() > 1)
    data = quoted[1];
  if (name == "path" && !data.empty() && data != "none")
    return svg_path_before_mistake(data, mistake);
  return path;
}

Rect region_of(const XmlElement& element, const Rect& usual_shares, bool in_shares, const Rect& box,
               Point viewport) {
  const Point whole = in_shares ? Point{1, 1} : viewport;
  const auto side = [&](std::string_view name, double of, double usual) {
    return length_of(attribute(element, name), of, usual * of);
  };
  const Rect own{side("x", whole.x, usual_shares.x), side("y", whole.y, usual_shares.y),
                 side("width", whole.x, usual_shares.width),
                 side("height", whole.y, usual_shares.height)};
  if (!in_shares) return own;
  return {box.x + own.x * box.width, box.y + own.y * box.height, own.width * box.width,
          own.height * box.height};
}

std::optional<Rect> view_box_of(const XmlElement& element) {
  const std::vector<double> n = number_list(attribute(element, "viewBox"));
  if (n.size() != 4 || n[2] <= 0 || n[3] <= 0) return std::nullopt;
  return Rect{n[0], n[1], n[2], n[3]};
}

Transform fit_view_box(const XmlElement& element, const Rect& box, Point size) {
  const std::string_view how = attribute(element, "preserveAspectRatio");
  const auto says = [&](std::string_view word) { return how.find(word) != std::string_view::npos; };
  Point scale{size.x / box.width, size.y / box.height};
  if (!says("none"))
    scale.x = scale.y = says("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y);
  const Point share{says("xMin")   ? 0
                    : says("xMax") ? 1
                                   : 0.5,
                    says("YMin")   ? 0
                    : says("YMax") ? 1
                                   : 0.5};
  return {scale.x,
          0,
          0,
          scale.y,
          (size.x - box.width * scale.x) * share.x - box.x * scale.x,
          (size.y - box.height * scale.y) * share.y - box.y * scale.y};
}

}  // namespace tendril::sim::svg
