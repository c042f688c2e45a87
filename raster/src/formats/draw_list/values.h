// JSON values as the format's types. A wrong one throws InputError without a place, which the
// reader adds. `what` names the value in that message.

#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::raster {

using Json = nlohmann::json;
using Keywords = std::span<const std::string_view>;

// As written, cut short if it is long.
std::string shown(const Json& value);

// Also takes "NaN", "Infinity" and "-Infinity".
double number_of(const Json& value, std::string_view what);
bool flag_of(const Json& value, std::string_view what);
const std::string& text_of(const Json& value, std::string_view what);
const Json::array_t& array_of(const Json& value, std::string_view what);
std::vector<double> numbers_of(const Json& value, std::string_view what);
std::vector<double> numbers_of(const Json& value, std::string_view what, std::size_t count);
bool all_finite(std::span<const double> numbers);

std::optional<std::uint32_t> find_keyword(std::string_view word, Keywords keywords);
std::uint32_t keyword_of(const Json& value, std::string_view what, Keywords keywords);

// Refuses a key of `object` that is not among `keys`.
void check_keys(const Json& object, std::string_view what, Keywords keys);
const Json& required_key(const Json& object, std::string_view what, const char* key);

}  // namespace tendril::raster
