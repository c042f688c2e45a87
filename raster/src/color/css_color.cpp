// CSS Color 4's hex, named, rgb() and hsl() forms, tokenised as CSS Syntax 3 says.

#include "raster/src/color/css_color.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "support/src/text.h"

namespace tendril {
namespace {

struct NamedColor {
  std::string_view name;
  std::uint32_t rgb;
};

// The named colours of CSS Color 4, in order.
constexpr NamedColor kNamedColors[] = {
    // clang-format off
    {"aliceblue", 0xf0f8ff}, {"antiquewhite", 0xfaebd7}, {"aqua", 0x00ffff},
    {"aquamarine", 0x7fffd4}, {"azure", 0xf0ffff}, {"beige", 0xf5f5dc},
    {"bisque", 0xffe4c4}, {"black", 0x000000}, {"blanchedalmond", 0xffebcd},
    {"blue", 0x0000ff}, {"blueviolet", 0x8a2be2}, {"brown", 0xa52a2a},
    {"burlywood", 0xdeb887}, {"cadetblue", 0x5f9ea0}, {"chartreuse", 0x7fff00},
    {"chocolate", 0xd2691e}, {"coral", 0xff7f50}, {"cornflowerblue", 0x6495ed},
    {"cornsilk", 0xfff8dc}, {"crimson", 0xdc143c}, {"cyan", 0x00ffff},
    {"darkblue", 0x00008b}, {"darkcyan", 0x008b8b}, {"darkgoldenrod", 0xb8860b},
    {"darkgray", 0xa9a9a9}, {"darkgreen", 0x006400}, {"darkgrey", 0xa9a9a9},
    {"darkkhaki", 0xbdb76b}, {"darkmagenta", 0x8b008b}, {"darkolivegreen", 0x556b2f},
    {"darkorange", 0xff8c00}, {"darkorchid", 0x9932cc}, {"darkred", 0x8b0000},
    {"darksalmon", 0xe9967a}, {"darkseagreen", 0x8fbc8f}, {"darkslateblue", 0x483d8b},
    {"darkslategray", 0x2f4f4f}, {"darkslategrey", 0x2f4f4f}, {"darkturquoise", 0x00ced1},
    {"darkviolet", 0x9400d3}, {"deeppink", 0xff1493}, {"deepskyblue", 0x00bfff},
    {"dimgray", 0x696969}, {"dimgrey", 0x696969}, {"dodgerblue", 0x1e90ff},
    {"firebrick", 0xb22222}, {"floralwhite", 0xfffaf0}, {"forestgreen", 0x228b22},
    {"fuchsia", 0xff00ff}, {"gainsboro", 0xdcdcdc}, {"ghostwhite", 0xf8f8ff},
    {"gold", 0xffd700}, {"goldenrod", 0xdaa520}, {"gray", 0x808080},
    {"green", 0x008000}, {"greenyellow", 0xadff2f}, {"grey", 0x808080},
    {"honeydew", 0xf0fff0}, {"hotpink", 0xff69b4}, {"indianred", 0xcd5c5c},
    {"indigo", 0x4b0082}, {"ivory", 0xfffff0}, {"khaki", 0xf0e68c},
    {"lavender", 0xe6e6fa}, {"lavenderblush", 0xfff0f5}, {"lawngreen", 0x7cfc00},
    {"lemonchiffon", 0xfffacd}, {"lightblue", 0xadd8e6}, {"lightcoral", 0xf08080},
    {"lightcyan", 0xe0ffff}, {"lightgoldenrodyellow", 0xfafad2}, {"lightgray", 0xd3d3d3},
    {"lightgreen", 0x90ee90}, {"lightgrey", 0xd3d3d3}, {"lightpink", 0xffb6c1},
    {"lightsalmon", 0xffa07a}, {"lightseagreen", 0x20b2aa}, {"lightskyblue", 0x87cefa},
    {"lightslategray", 0x778899}, {"lightslategrey", 0x778899}, {"lightsteelblue", 0xb0c4de},
    {"lightyellow", 0xffffe0}, {"lime", 0x00ff00}, {"limegreen", 0x32cd32},
    {"linen", 0xfaf0e6}, {"magenta", 0xff00ff}, {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa}, {"mediumblue", 0x0000cd}, {"mediumorchid", 0xba55d3},
    {"mediumpurple", 0x9370db}, {"mediumseagreen", 0x3cb371}, {"mediumslateblue", 0x7b68ee},
    {"mediumspringgreen", 0x00fa9a}, {"mediumturquoise", 0x48d1cc}, {"mediumvioletred", 0xc71585},
    {"midnightblue", 0x191970}, {"mintcream", 0xf5fffa}, {"mistyrose", 0xffe4e1},
    {"moccasin", 0xffe4b5}, {"navajowhite", 0xffdead}, {"navy", 0x000080},
    {"oldlace", 0xfdf5e6}, {"olive", 0x808000}, {"olivedrab", 0x6b8e23},
    {"orange", 0xffa500}, {"orangered", 0xff4500}, {"orchid", 0xda70d6},
    {"palegoldenrod", 0xeee8aa}, {"palegreen", 0x98fb98}, {"paleturquoise", 0xafeeee},
    {"palevioletred", 0xdb7093}, {"papayawhip", 0xffefd5}, {"peachpuff", 0xffdab9},
    {"peru", 0xcd853f}, {"pink", 0xffc0cb}, {"plum", 0xdda0dd},
    {"powderblue", 0xb0e0e6}, {"purple", 0x800080}, {"rebeccapurple", 0x663399},
    {"red", 0xff0000}, {"rosybrown", 0xbc8f8f}, {"royalblue", 0x4169e1},
    {"saddlebrown", 0x8b4513}, {"salmon", 0xfa8072}, {"sandybrown", 0xf4a460},
    {"seagreen", 0x2e8b57}, {"seashell", 0xfff5ee}, {"sienna", 0xa0522d},
    {"silver", 0xc0c0c0}, {"skyblue", 0x87ceeb}, {"slateblue", 0x6a5acd},
    {"slategray", 0x708090}, {"slategrey", 0x708090}, {"snow", 0xfffafa},
    {"springgreen", 0x00ff7f}, {"steelblue", 0x4682b4}, {"tan", 0xd2b48c},
    {"teal", 0x008080}, {"thistle", 0xd8bfd8}, {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0}, {"violet", 0xee82ee}, {"wheat", 0xf5deb3},
    {"white", 0xffffff}, {"whitesmoke", 0xf5f5f5}, {"yellow", 0xffff00},
    {"yellowgreen", 0x9acd32},
    // clang-format on
};
static_assert(std::ranges::is_sorted(kNamedColors, {}, &NamedColor::name));

std::optional<Color> named_color(std::string_view name) {
  if (name == "transparent") return Color{0, 0, 0, 0};
  if (name == "currentcolor") return Color{};  // as on a canvas outside any document
  const auto* found = std::ranges::lower_bound(kNamedColors, name, {}, &NamedColor::name);
  if (found == std::end(kNamedColors) || found->name != name) return std::nullopt;
  const auto byte = [&](int shift) { return static_cast<std::uint8_t>(found->rgb >> shift); };
  return Color{byte(16), byte(8), byte(0)};
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

// An argument of a colour function. The keyword `none` is zero with that unit.
struct Component {
  double value = 0;
  std::string_view unit;

  bool is_plain() const { return unit.empty() || unit == "none"; }
  bool is_amount() const { return is_plain() || unit == "%"; }
  double fraction_of(double whole) const {
    return std::clamp(value / (unit == "%" ? 100 : whole), 0.0, 1.0);
  }
};

struct Arguments {
  std::array<Component, 3> channels;
  Component alpha{1, ""};
  bool legacy = false;  // separated by commas
};

// Reads lower-case text.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool at_end() {
    skip_blanks();
    return rest_.empty();
  }

  bool take(char wanted) {
    skip_blanks();
    return take_adjacent(wanted);
  }

  bool take_adjacent(char wanted) {
    if (peek(0) != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view word() {
    std::size_t end = 0;
    while (is_letter(peek(end)) || is_digit(peek(end)) || peek(end) == '-') ++end;
    return cut(end);
  }

  std::optional<Component> component() {
    skip_blanks();
    if (is_letter(peek(0))) {
      return word() == "none" ? std::optional(Component{0, "none"}) : std::nullopt;
    }
    const std::optional<double> value = number();
    if (!value) return std::nullopt;
    if (take_adjacent('%')) return Component{*value, "%"};
    const std::string_view unit = is_letter(peek(0)) ? word() : "";
    if (unit == "none") return std::nullopt;
    return Component{*value, unit};
  }

 private:
  char peek(std::size_t at) const { return at < rest_.size() ? rest_[at] : '\0'; }

  std::string_view cut(std::size_t length) {
    const std::string_view head = rest_.substr(0, length);
    rest_.remove_prefix(head.size());
    return head;
  }

  void skip_blanks() {
    for (;;) {
      cut(rest_.find_first_not_of(" \t\n\r\f"));
      if (!rest_.starts_with("/*")) return;
      const std::size_t close = rest_.find("*/", 2);
      cut(close == std::string_view::npos ? close : close + 2);
    }
  }

  std::size_t after_digits(std::size_t at) const {
    while (is_digit(peek(at))) ++at;
    return at;
  }

  std::optional<double> number() {
    const bool negative = take_adjacent('-');
    if (!negative) take_adjacent('+');
    std::size_t end = after_digits(0);
    bool small = rest_.find_first_not_of('0') >= end;
    if (peek(end) == '.' && is_digit(peek(end + 1))) end = after_digits(end + 1);
    if (end == 0) return std::nullopt;
    const std::size_t exponent = end + (peek(end + 1) == '+' || peek(end + 1) == '-' ? 2 : 1);
    if (peek(end) == 'e' && is_digit(peek(exponent))) {
      small = peek(end + 1) == '-';
      end = after_digits(exponent);
    }
    const std::string_view digits = cut(end);
    // A number past a double's range leaves this as it is.
    double value = small ? 0 : std::numeric_limits<float>::max();
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return negative ? -value : value;
  }

  std::string_view rest_;
};

std::optional<Arguments> read_arguments(Scanner& scanner) {
  Arguments arguments;
  const auto read = [&](Component& into) {
    const std::optional<Component> component = scanner.component();
    if (component) into = *component;
    return component.has_value();
  };
  auto& [first, second, third] = arguments.channels;
  if (!read(first)) return std::nullopt;
  arguments.legacy = scanner.take(',');
  if (!read(second) || scanner.take(',') != arguments.legacy || !read(third)) return std::nullopt;
  if (scanner.take(arguments.legacy ? ',' : '/') && !read(arguments.alpha)) return std::nullopt;
  scanner.take(')');  // the end of the text closes a function too
  for (const Component& component : {first, second, third, arguments.alpha}) {
    if (arguments.legacy && component.unit == "none") return std::nullopt;
  }
  if (!second.is_amount() || !third.is_amount() || !arguments.alpha.is_amount()) {
    return std::nullopt;
  }
  return arguments;
}

// Halves round up, also those that arithmetic has left a hair short.
std::uint8_t to_byte(double fraction) {
  return static_cast<std::uint8_t>(std::floor(fraction * 255 + 0.5 + 1e-9));
}

std::optional<Color> rgb_color(const Arguments& arguments) {
  const auto& [r, g, b] = arguments.channels;
  if (!r.is_amount()) return std::nullopt;
  if (arguments.legacy && (r.unit != g.unit || r.unit != b.unit)) return std::nullopt;
  return Color{to_byte(r.fraction_of(255)), to_byte(g.fraction_of(255)),
               to_byte(b.fraction_of(255)), to_byte(arguments.alpha.fraction_of(1))};
}

std::optional<double> units_in_a_turn(const Component& hue) {
  if (hue.is_plain() || hue.unit == "deg") return 360;
  if (hue.unit == "grad") return 400;
  if (hue.unit == "rad") return 2 * std::numbers::pi;
  if (hue.unit == "turn") return 1;
  return std::nullopt;
}

std::optional<Color> hsl_color(const Arguments& arguments) {
  const auto& [hue, saturation, lightness] = arguments.channels;
  const std::optional<double> turn = units_in_a_turn(hue);
  if (!turn || (arguments.legacy && (saturation.unit != "%" || lightness.unit != "%"))) {
    return std::nullopt;
  }
  const double hue_twelfths = std::fmod(hue.value, *turn) * 12 / *turn;
  const double grey = lightness.fraction_of(100);
  const double swing = saturation.fraction_of(100) * std::min(grey, 1 - grey);
  // A channel is full within two twelfths of its primary, and empty beyond four.
  const auto channel = [&](double primary_twelfths) {
    const double away = std::abs(std::fmod(hue_twelfths - primary_twelfths + 30, 12) - 6);
    return to_byte(grey + swing * std::clamp(3 - away, -1.0, 1.0));
  };
  return Color{channel(0), channel(4), channel(8), to_byte(arguments.alpha.fraction_of(1))};
}

std::optional<Color> hex_color(std::string_view digits) {
  const std::size_t count = digits.size();
  if (count != 3 && count != 4 && count != 6 && count != 8) return std::nullopt;
  const std::size_t width = count < 6 ? 1 : 2;
  std::array<std::uint8_t, 4> channels{0, 0, 0, 255};
  for (std::size_t i = 0; i < count / width; ++i) {
    const char* first = digits.data() + i * width;
    if (std::from_chars(first, first + width, channels[i], 16).ptr != first + width) {
      return std::nullopt;
    }
    if (width == 1) channels[i] *= 17;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

std::optional<Color> read_color(Scanner& scanner) {
  if (scanner.take('#')) return hex_color(scanner.word());
  const std::string_view name = scanner.word();
  if (!scanner.take_adjacent('(')) return named_color(name);
  const std::optional<Arguments> arguments = read_arguments(scanner);
  if (!arguments) return std::nullopt;
  if (name == "rgb" || name == "rgba") return rgb_color(*arguments);
  if (name == "hsl" || name == "hsla") return hsl_color(*arguments);
  return std::nullopt;
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  const std::string lower = lower_case(text);
  Scanner scanner(lower);
  const std::optional<Color> color = read_color(scanner);
  return scanner.at_end() ? color : std::nullopt;
}

std::string raster::hex_of(Color color, HexAlpha alpha) {
  std::string hex = fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
  if (alpha == HexAlpha::kNever || (alpha == HexAlpha::kUnlessOpaque && color.a == 255))
    hex.resize(7);
  return hex;
}

}  // namespace tendril
