// Slips that a YAML parser reports far from their cause, or not at all.

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

struct Slip {
  int line = 0;
  int column = 0;
  std::string cause;
  bool in_brackets = false;
  bool certain = false;  // too long to be a word by chance
};

struct Slips {
  std::optional<Slip> certain;  // the first that is surely one
  // Comments that stand where a value could, and look like colours. "#add" may be either.
  std::vector<Slip> bare_colors;
};

Slips find_slips(std::string_view text);

}  // namespace tendril::sim
