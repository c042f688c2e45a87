#include "raster/src/formats/draw_list/operands.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/record/vocabulary.h"
#include "support/src/text.h"

namespace tendril::raster {
namespace {

constexpr std::string_view kLinearKeys[] = {"linear", "stops"};
constexpr std::string_view kRadialKeys[] = {"radial", "stops"};
constexpr std::string_view kConicKeys[] = {"conic", "stops"};
constexpr std::string_view kRadiusKeys[] = {"x", "y"};
constexpr std::string_view kOtherFilters[] = {"brightness", "contrast", "drop-shadow", "grayscale",
                                              "hue-rotate", "invert",   "opacity",     "saturate",
                                              "sepia",      "url"};
constexpr std::string_view kPatternKeys[] = {"pattern", "repeat", "transform"};
constexpr std::string_view kPaintKeys[] = {"linear",  "radial", "conic",    "stops",
                                           "pattern", "repeat", "transform"};
constexpr std::string_view kMeshKeys[] = {"positions", "indices", "colors",  "image",
                                          "uvs",       "wrap",    "uvOffset"};

constexpr std::string_view kDotsKeys[] = {"positions", "radii", "colors", "tails", "softness"};
constexpr std::string_view kLightingKeys[] = {"ambient", "lights"};
constexpr std::string_view kLightKeys[] = {"at",      "radius",    "color", "strength",
                                           "size",    "direction", "cone",  "softness",
                                           "casters", "opacities"};

std::vector<ColorStop> stops_of(const Json& gradient) {
  std::vector<ColorStop> stops;
  for (const Json& stop : array_of(required_key(gradient, "a gradient", "stops"), "\"stops\"")) {
    if (!stop.is_array() || stop.size() != 2) {
      throw InputError("a stop must be [offset, colour], not " + shown(stop));
    }
    const double offset = number_of(stop[0], "a stop's offset");
    if (std::isnan(offset) || offset < 0 || offset > 1) {
      throw InputError("a stop's offset must be from 0 to 1, not " + shown(stop[0]));
    }
    const std::optional<Color> color = parse_color(text_of(stop[1], "a stop's colour"));
    if (!color) throw InputError("a stop's colour must be a CSS colour, not " + shown(stop[1]));
    stops.push_back({offset, *color});
  }
  return stops;
}

std::vector<double> gradient_numbers(const Json& value, std::string_view what, std::size_t count) {
  std::vector<double> numbers = numbers_of(value, what, count);
  if (!all_finite(numbers)) throw InputError("a gradient's coordinates must be finite");
  return numbers;
}

LinearGradient linear_of(const Json& value) {
  check_keys(value, "a linear gradient", kLinearKeys);
  const std::vector<double> n = gradient_numbers(value["linear"], "\"linear\"", 4);
  return {{n[0], n[1]}, {n[2], n[3]}, stops_of(value)};
}

RadialGradient radial_of(const Json& value) {
  check_keys(value, "a radial gradient", kRadialKeys);
  const std::vector<double> n = gradient_numbers(value["radial"], "\"radial\"", 6);
  if (n[2] < 0 || n[5] < 0) throw InputError("a gradient's radius must not be negative");
  return {{n[0], n[1]}, n[2], {n[3], n[4]}, n[5], stops_of(value)};
}

ConicGradient conic_of(const Json& value) {
  check_keys(value, "a conic gradient", kConicKeys);
  const std::vector<double> n = gradient_numbers(value["conic"], "\"conic\"", 3);
  return {{n[1], n[2]}, n[0], stops_of(value)};
}

Point radius_of(const Json& value) {
  if (!value.is_object()) return {number_of(value, "a radius"), number_of(value, "a radius")};
  check_keys(value, "a radius", kRadiusKeys);
  return {number_of(value.value("x", Json(0)), "\"x\""),
          number_of(value.value("y", Json(0)), "\"y\"")};
}

std::string_view without_blanks(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\n\r\f";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// What is between the brackets of blur(). Empty if CSS would not take it.
std::optional<double> blur_length_of(std::string_view text) {
  if (text.empty()) return 0;
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view unit = text.substr(end - text.data());
  if (error != std::errc{} || number < 0 || !std::isfinite(number)) return std::nullopt;
  if (unit == "px" || (unit.empty() && number == 0)) return number;
  if (unit.empty() ||
      !std::ranges::all_of(unit, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
    return std::nullopt;
  throw InputError("a blur's length must be in px");
}

Pattern pattern_of(const Json& value, const ImageTable& images, const Warn& warn) {
  check_keys(value, "a pattern", kPatternKeys);
  Pattern pattern{images.named(value["pattern"])};
  // In Canvas, null and "" mean "repeat".
  if (const Json repeat = value.value("repeat", Json()); !repeat.is_null() && repeat != Json("")) {
    pattern.repeat = static_cast<Repeat>(keyword_of(repeat, "\"repeat\"", kRepeatNames));
  }
  if (value.contains("transform")) {
    const std::vector<double> n = numbers_of(value["transform"], "\"transform\"", 6);
    if (all_finite(n)) {
      pattern.transform = {n[0], n[1], n[2], n[3], n[4], n[5]};
    } else {
      warn("the pattern's transform is not finite");
    }
  }
  return pattern;
}

std::vector<Point> points_of(const std::vector<double>& numbers) {
  std::vector<Point> points(numbers.size() / 2);
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = {numbers[2 * i], numbers[2 * i + 1]};
  return points;
}

std::vector<std::uint32_t> indices_of(const Json& value, std::size_t vertex_count) {
  const std::vector<double> numbers = numbers_of(value, "\"indices\"");
  if (numbers.size() % 3 != 0) {
    throw InputError(
        fmt::format("\"indices\" must hold 3 for each triangle, but holds {}", numbers.size()));
  }
  for (const double index : numbers) {
    if (index >= 0 && index < static_cast<double>(vertex_count) && index == std::floor(index)) {
      continue;
    }
    throw InputError(fmt::format("index {} is out of range: the mesh has {} vertices, from 0",
                                 index, vertex_count));
  }
  return {numbers.begin(), numbers.end()};
}

std::vector<Color> colors_of(const Json& value, std::size_t vertex_count) {
  const std::vector<double> numbers = numbers_of(value, "\"colors\"", 4 * vertex_count);
  const auto level = [&](std::size_t at) {
    if (numbers[at] >= 0 && numbers[at] <= 255)
      return static_cast<std::uint8_t>(std::lround(numbers[at]));
    throw InputError(fmt::format("\"colors\" must be from 0 to 255, not {}", numbers[at]));
  };
  std::vector<Color> colors;
  colors.reserve(vertex_count);
  for (std::size_t at = 0; at < numbers.size(); at += 4) {
    colors.push_back({level(at), level(at + 1), level(at + 2), level(at + 3)});
  }
  return colors;
}

MeshTexture mesh_texture_of(const Json& value, const ImageTable& images) {
  MeshTexture texture{images.named(value["image"])};
  if (value.contains("wrap")) {
    const Json& wrap = value["wrap"];
    if (!wrap.is_array() || wrap.size() != 2) {
      throw InputError("\"wrap\" must hold a mode for u and one for v, not " + shown(wrap));
    }
    texture.wrap_u = static_cast<Wrap>(keyword_of(wrap[0], "a wrap mode", kWrapNames));
    texture.wrap_v = static_cast<Wrap>(keyword_of(wrap[1], "a wrap mode", kWrapNames));
  }
  if (value.contains("uvOffset")) {
    texture.uv_offset = points_of(numbers_of(value["uvOffset"], "\"uvOffset\"", 2)).front();
  }
  return texture;
}

std::vector<Point> pairs_of(const Json& value, std::string_view what) {
  const std::vector<double> xy = numbers_of(value, what);
  if (xy.size() % 2 != 0)
    throw InputError(fmt::format("{} must hold x, y pairs, but holds {}", what, xy.size()));
  return points_of(xy);
}

double number_or(const Json& object, const char* key, double fallback) {
  return object.contains(key) ? number_of(object[key], in_quotes(key)) : fallback;
}

Color color_or_white(const Json& object, const char* key) {
  if (!object.contains(key)) return {255, 255, 255};
  const std::optional<Color> color = parse_color(text_of(object[key], in_quotes(key)));
  if (!color) throw InputError(shown(object[key]) + " is not a CSS colour");
  return *color;
}

Light light_of(const Json& value) {
  check_keys(value, "a light", kLightKeys);
  const auto point_at = [&](const char* key) {
    return points_of(numbers_of(required_key(value, "a light", key), in_quotes(key), 2)).front();
  };
  Light light{.at = point_at("at"),
              .radius = number_of(required_key(value, "a light", "radius"), "\"radius\""),
              .color = color_or_white(value, "color"),
              .strength = number_or(value, "strength", 1),
              .size = number_or(value, "size", 0),
              .cone_degrees = number_or(value, "cone", 360),
              .cone_softness = number_or(value, "softness", 0)};
  if (value.contains("direction")) light.direction = point_at("direction");
  if (!value.contains("casters")) return light;
  for (const Json& caster : array_of(value["casters"], "\"casters\""))
    light.casters.push_back({pairs_of(caster, "a caster")});
  if (!value.contains("opacities")) return light;
  const Json& opacities = array_of(value["opacities"], "\"opacities\"");
  if (opacities.size() != light.casters.size())
    throw InputError("\"opacities\" must have one number for each caster");
  for (std::size_t i = 0; i < opacities.size(); ++i)
    light.casters[i].opacity = number_of(opacities[i], "an opacity");
  return light;
}

}  // namespace

std::optional<Paint> paint_of(const Json& value, const ImageTable& images, const Warn& warn) {
  if (value.is_string()) {
    if (const std::optional<Color> color = parse_color(text_of(value, "a colour"))) return *color;
    warn(shown(value) + " is not a CSS colour");
    return std::nullopt;
  }
  if (value.contains("linear")) return linear_of(value);
  if (value.contains("radial")) return radial_of(value);
  if (value.contains("conic")) return conic_of(value);
  if (value.contains("pattern")) return pattern_of(value, images, warn);
  if (value.is_object()) check_keys(value, "a paint", kPaintKeys);
  throw InputError(
      R"(a paint must be a colour, or an object with "linear", "radial", "conic" or "pattern", not )" +
      shown(value));
}

std::optional<double> blur_of(const Json& value, const Warn& warn) {
  const std::string text = lower_case(text_of(value, "the filter"));
  std::string_view rest = without_blanks(text);
  if (rest == "none") return 0;
  std::optional<double> total;
  while (!rest.empty()) {
    const std::size_t open = rest.find('(');
    const std::size_t close = rest.find(')', open);
    if (close == std::string_view::npos) break;
    const std::string_view name = rest.substr(0, open);
    if (find_keyword(name, kOtherFilters))
      throw InputError(fmt::format("the filter {}() is not supported, only blur()", name));
    const auto blur = name == "blur"
                          ? blur_length_of(without_blanks(rest.substr(open + 1, close - open - 1)))
                          : std::nullopt;
    if (!blur) break;
    total = total ? length(within_reach({*total, *blur})) : blur;
    rest = without_blanks(rest.substr(close + 1));
  }
  if (total && rest.empty()) return total;
  warn(shown(value) + " is not a CSS filter, as \"blur(4px)\" is");
  return std::nullopt;
}

std::array<Point, 4> radii_of(const Json& value) {
  const std::size_t count = value.is_array() ? value.size() : 1;
  if (count < 1 || count > 4) throw InputError(fmt::format("it takes 1 to 4 radii, not {}", count));
  const auto at = [&](std::size_t index) {
    return radius_of(value.is_array() ? value[index] : value);
  };
  const std::size_t second = count > 1 ? 1 : 0;
  return {at(0), at(second), at(count > 2 ? 2 : 0), at(count > 3 ? 3 : second)};
}

MeshCall mesh_of(const Json& value, const ImageTable& images, const Warn& warn) {
  check_keys(value, "a mesh", kMeshKeys);
  Mesh mesh{pairs_of(required_key(value, "a mesh", "positions"), "\"positions\"")};
  mesh.indices = indices_of(required_key(value, "a mesh", "indices"), mesh.positions.size());
  if (value.contains("colors")) mesh.colors = colors_of(value["colors"], mesh.positions.size());
  std::optional<MeshTexture> texture;
  if (value.contains("image")) {
    const Json& uvs = required_key(value, "a mesh with an image", "uvs");
    mesh.uvs = points_of(numbers_of(uvs, "\"uvs\"", 2 * mesh.positions.size()));
    texture = mesh_texture_of(value, images);
  } else if (value.contains("uvs") || value.contains("wrap") || value.contains("uvOffset")) {
    warn(R"("uvs", "wrap" and "uvOffset" mean nothing without "image")");
  }
  const auto finite = [](Point point) { return is_finite(point); };
  if (!std::ranges::all_of(mesh.positions, finite) || !std::ranges::all_of(mesh.uvs, finite) ||
      (texture && !is_finite(texture->uv_offset))) {
    warn("triangles with a number that is not finite");
  }
  return {std::make_shared<const Mesh>(std::move(mesh)), std::move(texture)};
}

Dots dots_of(const Json& value) {
  check_keys(value, "a set of dots", kDotsKeys);
  const auto key = [&](const char* name) -> const Json& {
    return required_key(value, "a set of dots", name);
  };
  const std::vector<Point> positions = pairs_of(key("positions"), "\"positions\"");
  const std::size_t count = positions.size();
  const std::vector<double> radii = numbers_of(key("radii"), "\"radii\"", count);
  const std::vector<Color> colors = colors_of(key("colors"), count);
  const std::vector<Point> tails = value.contains("tails")
                                       ? points_of(numbers_of(key("tails"), "\"tails\"", 2 * count))
                                       : std::vector<Point>(count);
  Dots dots{.softness = number_or(value, "softness", 0)};
  for (std::size_t i = 0; i < count; ++i)
    dots.dots.push_back({positions[i], radii[i], colors[i], tails[i]});
  return dots;
}

Lighting lighting_of(const Json& value) {
  check_keys(value, "a lighting", kLightingKeys);
  Lighting lighting{color_or_white(value, "ambient")};
  if (!value.contains("lights")) return lighting;
  for (const Json& light : array_of(value["lights"], "\"lights\""))
    lighting.lights.push_back(light_of(light));
  return lighting;
}

Ripple ripple_of(double top, const Json& shifts) {
  if (top != std::floor(top) || std::abs(top) > 1e6)
    throw InputError(
        fmt::format("the first row must be a whole number near the picture, not {}", top));
  return {static_cast<int>(top), pairs_of(shifts, "the list of shifts")};
}

}  // namespace tendril::raster
