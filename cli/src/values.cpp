#include "cli/src/values.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <charconv>
#include <cmath>

#include "support/src/text.h"

namespace tendril::cli {
namespace {

InputError unexpected(std::string_view text, std::string_view wanted) {
  return InputError(fmt::format(R"(expected {}, not "{}")", wanted, text));
}

template <typename Number>
std::optional<Number> number_in(std::string_view text) {
  while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
    return std::nullopt;
  return number;
}

// Empty unless there are exactly `count`.
template <typename Number>
std::vector<Number> numbers_in(std::string_view text, std::string_view separator,
                               std::size_t count) {
  std::vector<Number> numbers;
  for (const std::string& part : split(text, separator)) {
    const std::optional<Number> number = number_in<Number>(part);
    if (!number) return {};
    numbers.push_back(*number);
  }
  if (numbers.size() != count) numbers.clear();
  return numbers;
}

}  // namespace

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.emplace_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + separator.size());
  }
}

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most) {
  const std::optional<std::int64_t> number = number_in<std::int64_t>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw unexpected(text, fmt::format("a whole number from {} to {}", least, most));
}

double parse_positive(std::string_view text) {
  const std::optional<double> number = number_in<double>(text);
  if (number && *number > 0) return *number;
  throw unexpected(text, "a finite number above 0, such as 1.5");
}

Point parse_point(std::string_view text) {
  const std::vector<double> n = numbers_in<double>(text, ",", 2);
  if (n.empty()) throw unexpected(text, "X,Y, such as 10,20");
  return {n[0], n[1]};
}

PixelSize parse_size(std::string_view text) {
  const std::vector<int> n = numbers_in<int>(lower_case(text), "x", 2);
  if (n.empty() || n[0] < 1 || n[1] < 1)
    throw unexpected(text, "WxH in whole pixels, such as 1280x720");
  return {n[0], n[1]};
}

PixelRect parse_rect(std::string_view text) {
  const std::vector<int> n = numbers_in<int>(text, ",", 4);
  if (n.empty() || n[2] < 1 || n[3] < 1) {
    throw unexpected(text, "X,Y,W,H in whole pixels, such as 0,0,320,200");
  }
  return {n[0], n[1], n[2], n[3]};
}

}  // namespace tendril::cli
