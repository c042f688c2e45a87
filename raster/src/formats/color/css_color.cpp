// CSS Color 4's hex, named, rgb() and hsl() forms, tokenised as CSS Syntax 3 says.

#include <tendril/raster/color.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <string>

#include "raster/src/formats/color/color_names.h"
#include "support/src/text.h"

namespace tendril {
namespace {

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
  if (!scanner.take_adjacent('(')) return raster::named_color(name);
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

}  // namespace tendril
