// A drawing is built up a line at a time, in a square of about 100 with y pointing down:
//
//   = NAME                  starts one
//   foot X Y R DEGREES      the disc by which it joins a stump, and the way it grows from there
//   limb X Y R  X Y R ...   a smooth stroke through discs
//   bone X Y R  X Y R ...   the same, straight from each to the next
//   oval X Y RX [RY [DEGREES]]
//   leaf X Y X Y WIDTH      pointed at both ends
//   path DATA               SVG path data
//
// Before any of the last five may stand `cut`, to take it away; `both`, to add its mirror image
// about x = 50; and `ring N X Y`, to repeat it round a point.

#include "sim/src/kinds/hydra/drawings.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "sim/src/document/node.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/svg_path.h"
#include "support/src/embedded_file.h"
#include "support/src/words.h"

namespace tendril {
std::span<const EmbeddedFile> hydra_drawings();
}

namespace tendril::sim::hydra {
namespace {

constexpr double kFlatness = 0.025;
constexpr double kLimbStep = 1.6;

// Catmull and Rom's curve, of the centres and the radii alike.
std::vector<Disc> smoothed(const std::vector<Disc>& discs) {
  std::vector<Disc> steps{discs.front()};
  const auto at = [&](std::ptrdiff_t i) {
    return discs[std::clamp<std::ptrdiff_t>(i, 0, std::ssize(discs) - 1)];
  };
  for (std::ptrdiff_t i = 0; i + 1 < std::ssize(discs); ++i) {
    const int count = 3 + static_cast<int>(distance(at(i).centre, at(i + 1).centre) / kLimbStep);
    for (int k = 1; k <= count; ++k) {
      const double t = 1.0 * k / count;
      const auto curve = [t](auto a, auto b, auto c, auto d) {
        return b + (c - a + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * t) * t) * t / 2;
      };
      steps.push_back({curve(at(i - 1).centre, at(i).centre, at(i + 1).centre, at(i + 2).centre),
                       curve(at(i - 1).radius, at(i).radius, at(i + 1).radius, at(i + 2).radius)});
    }
  }
  return steps;
}

// What a disc sweeps as it moves and swells, with round ends.
Path swept(const std::vector<Disc>& discs) {
  std::vector<Point> lefts;
  std::vector<Point> rights;
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Disc& before = discs[i > 0 ? i - 1 : 0];
    const Disc& after = discs[std::min(i + 1, discs.size() - 1)];
    const double span = distance(before.centre, after.centre);
    const Point way = (after.centre - before.centre) / span;
    const double taper = std::clamp((before.radius - after.radius) / span, -0.95, 0.95);
    const Point aside = perpendicular(way) * std::sqrt(1 - taper * taper);
    lefts.push_back(discs[i].centre + (way * taper - aside) * discs[i].radius);
    rights.push_back(discs[i].centre + (way * taper + aside) * discs[i].radius);
  }
  lefts.insert(lefts.end(), rights.rbegin(), rights.rend());
  Path path;
  append_rings(path, {lefts});
  path.circle(discs.front().centre, discs.front().radius);
  return path.circle(discs.back().centre, discs.back().radius);
}

std::vector<double> numbers_in(std::string_view words) {
  std::vector<double> numbers;
  for (std::string word; !(word = take_word(words)).empty();)
    numbers.push_back(parse_number(word).value());
  return numbers;
}

Path read_part(const std::string& verb, std::string_view words) {
  if (verb == "path") return parse_svg_path(words);
  const std::vector<double> n = numbers_in(words);
  const Point start{n.at(0), n.at(1)};
  Path path;
  if (verb == "oval") {
    const Transform stretch = Transform::scaling(1, n.size() > 3 ? n[3] / n[2] : 1);
    return path.append(Path().circle({}, n.at(2)),
                       placed(start, direction(n.size() > 4 ? n[4] : 0)) * stretch);
  }
  if (verb == "leaf") {
    const Point tip{n.at(2), n.at(3)};
    const Point belly = mix(start, tip, 0.42);
    const Point aside = perpendicular(unit_or(tip - start, {})) * n.at(4);
    return path.move_to(start).quadratic_to(belly - aside, tip).quadratic_to(belly + aside, start);
  }
  std::vector<Disc> discs;
  for (std::size_t i = 0; i < n.size(); i += 3) discs.push_back({{n[i], n.at(i + 1)}, n.at(i + 2)});
  if (verb == "limb") return swept(smoothed(discs));
  if (verb != "bone") throw std::logic_error("a drawing has no verb " + verb);
  for (std::size_t i = 0; i + 1 < discs.size(); ++i) path.append(swept({discs[i], discs[i + 1]}));
  return path;
}

class Sketch {
 public:
  void read_line(std::string verb, std::string_view words) {
    if (verb == "foot") {
      const std::vector<double> n = numbers_in(words);
      foot_ = {{n.at(0), n.at(1)}, n.at(2)};
      heading_ = direction(n.at(3));
      return;
    }
    const bool cuts = verb == "cut";
    if (cuts) verb = take_word(words);
    std::vector<Transform> copies(1);
    if (verb == "both") copies.push_back({-1, 0, 0, 1, 100, 0});
    if (verb == "ring") {
      const auto number = [&] { return parse_number(take_word(words)).value(); };
      const int count = static_cast<int>(number());
      const Point hub{number(), number()};
      for (int i = 1; i < count; ++i)
        copies.push_back(placed(hub, direction(360.0 * i / count)) * Transform::translation(-hub));
    }
    if (copies.size() > 1) verb = take_word(words);
    const Figure part = filled(flatten_path(read_part(verb, words), kFlatness));
    for (const Transform& copy : copies) {
      const Figure rings = transformed(part, copy);
      if (cuts) {
        figure_ = subtracted(figure_, rings);
      } else {
        figure_.insert(figure_.end(), rings.begin(), rings.end());
      }
    }
  }

  Silhouette finish() const {
    const Transform fit = fitting(bounds_of(figure_), Silhouette::kSidePx);
    Figure figure = filled(transformed(figure_, fit));
    std::erase_if(figure, [](const Polygon& ring) { return std::abs(signed_area(ring)) < 12; });
    return {figure, figure, {fit(foot_.centre), foot_.radius * fit.a}, heading_, true};
  }

 private:
  Figure figure_;  // whose rings may overlap
  Disc foot_;
  Point heading_;
};

using Shelf = std::map<std::string, std::shared_ptr<const Silhouette>, std::less<>>;

Shelf read_drawings() {
  std::map<std::string, Sketch> sketches;
  for (const EmbeddedFile& file : hydra_drawings()) {
    std::string_view lines = file.bytes;
    std::string name;
    for (std::string line; !(line = take_word(lines, "\r\n")).empty();) {
      std::string_view words = line;
      const std::string verb = take_word(words);
      if (verb.empty() || verb == "#") continue;
      if (verb == "=") {
        name = take_word(words);
      } else {
        sketches[name].read_line(verb, words);
      }
    }
  }
  Shelf shelf;
  for (const auto& [name, sketch] : sketches)
    shelf[name] = std::make_shared<const Silhouette>(sketch.finish());
  return shelf;
}

const Shelf& shelf() {
  static const Shelf drawings = read_drawings();
  return drawings;
}

}  // namespace

std::vector<std::string> drawing_names() {
  std::vector<std::string> names;
  for (const auto& [name, drawing] : shelf()) names.push_back(name);
  return names;
}

Silhouettes all_drawings() {
  Silhouettes all;
  for (const auto& [name, drawing] : shelf()) all.push_back(drawing);
  return all;
}

std::shared_ptr<const Silhouette> find_drawing(std::string_view name) {
  const auto found = shelf().find(name);
  return found == shelf().end() ? nullptr : found->second;
}

}  // namespace tendril::sim::hydra
