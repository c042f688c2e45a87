// Ways for a flag to take its value. Each keeps a reference to `target`.

#pragma once

#include <tendril/raster/geometry.h>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "cli/src/command.h"

namespace tendril::cli {

// These throw InputError, saying what was expected.
std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
double parse_positive(std::string_view text);
Point parse_point(std::string_view text);     // X,Y
PixelSize parse_size(std::string_view text);  // WxH
PixelRect parse_rect(std::string_view text);  // X,Y,W,H

std::vector<std::string> split(std::string_view text, std::string_view separator);

inline Take switch_on(bool& target) {
  return [&target](const std::string&) { target = true; };
}

// A string or a path.
template <typename T>
Take text_into(T& target) {
  return [&target](const std::string& text) { target = text; };
}

template <typename T>
Take append_to(std::vector<T>& target) {
  return [&target](const std::string& text) { target.emplace_back(text); };
}

template <typename T>
Take integer_into(T& target, std::int64_t least, std::int64_t most) {
  return [&target, least, most](const std::string& text) {
    target = parse_integer(text, least, most);
  };
}

template <typename T, typename Parse>
Take parsed_into(T& target, Parse parse) {
  return [&target, parse](const std::string& text) { target = parse(text); };
}

}  // namespace tendril::cli
