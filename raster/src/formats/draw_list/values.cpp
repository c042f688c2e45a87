#include "raster/src/formats/draw_list/values.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/src/text.h"

namespace tendril::raster {
namespace {

InputError wrong_type(const Json& value, std::string_view what, std::string_view wanted) {
  return InputError(fmt::format("{} must be {}, not {}", what, wanted, shown(value)));
}

std::string listed(Keywords keywords) {
  std::string list;
  for (const std::string_view keyword : keywords) {
    list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", keyword);
  }
  return list;
}

}  // namespace

std::string shown(const Json& value) {
  constexpr std::size_t kLongest = 60;
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

double number_of(const Json& value, std::string_view what) {
  if (value.is_number()) return value.get<double>();
  if (value == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (value == "Infinity") return std::numeric_limits<double>::infinity();
  if (value == "-Infinity") return -std::numeric_limits<double>::infinity();
  const bool quoted = value.is_string() && Json::accept(value.get_ref<const std::string&>());
  throw wrong_type(value, what, quoted ? "a number without quotes" : "a number");
}

bool flag_of(const Json& value, std::string_view what) {
  if (!value.is_boolean()) throw wrong_type(value, what, "true or false");
  return value.get<bool>();
}

const std::string& text_of(const Json& value, std::string_view what) {
  if (!value.is_string()) throw wrong_type(value, what, "a string");
  return value.get_ref<const std::string&>();
}

const Json::array_t& array_of(const Json& value, std::string_view what) {
  if (!value.is_array()) throw wrong_type(value, what, "an array");
  return value.get_ref<const Json::array_t&>();
}

std::vector<double> numbers_of(const Json& value, std::string_view what) {
  const std::string each = fmt::format("each item of {}", what);
  std::vector<double> numbers;
  numbers.reserve(value.size());
  for (const Json& item : array_of(value, what)) numbers.push_back(number_of(item, each));
  return numbers;
}

std::vector<double> numbers_of(const Json& value, std::string_view what, std::size_t count) {
  if (array_of(value, what).size() != count) {
    throw InputError(fmt::format("{} must hold {} numbers, not {}", what, count, value.size()));
  }
  return numbers_of(value, what);
}

bool all_finite(std::span<const double> numbers) {
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

std::optional<std::uint32_t> find_keyword(std::string_view word, Keywords keywords) {
  const auto found = std::ranges::find(keywords, word);
  if (found == keywords.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - keywords.begin());
}

std::uint32_t keyword_of(const Json& value, std::string_view what, Keywords keywords) {
  if (const auto index = find_keyword(text_of(value, what), keywords)) return *index;
  throw wrong_type(value, what, "one of " + listed(keywords));
}

void check_keys(const Json& object, std::string_view what, Keywords keys) {
  if (!object.is_object()) throw wrong_type(object, what, "an object");
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (find_keyword(key, keys)) continue;
    const std::string cure = did_you_mean(key, keys);
    throw InputError(fmt::format("{} has no key {}{}", what, shown(key),
                                 cure.empty() ? "; its keys are " + listed(keys) : cure));
  }
}

const Json& required_key(const Json& object, std::string_view what, const char* key) {
  const auto found = object.find(key);
  if (found == object.end()) throw InputError(fmt::format("{} needs the key \"{}\"", what, key));
  return *found;
}

}  // namespace tendril::raster
