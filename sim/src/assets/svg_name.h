#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "support/src/text.h"

namespace tendril::sim {

// "art.svg#river" is that file's `river`. As an image, "art.svg#64x32" is drawn at that size.
struct SvgName {
  std::string file;
  std::string fragment;
};

// Empty for any other name.
inline std::optional<SvgName> svg_name_in(const std::string& name) {
  const std::size_t ending = (lower_case(name) + "#").find(".svg#");
  if (ending == std::string::npos) return std::nullopt;
  return SvgName{name.substr(0, ending + 4), name.substr(std::min(ending + 5, name.size()))};
}

}  // namespace tendril::sim
