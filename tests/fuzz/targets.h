// What the fuzzers feed their input to. A target may refuse it with an InputError. Any other
// exception is a finding, as is whatever a sanitizer reports.

#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/src/random.h"

namespace tendril::fuzz {

struct Target {
  std::string_view name;  // also of its folders in seeds/ and findings/
  void (*use)(std::string_view input);
  // A change that keeps the input's syntax whole, so that it gets past the parser.
  std::string (*vary)(std::string input, Random& random);
};

std::span<const Target> all_targets();

// False if the target refuses it.
bool accepts(const Target& target, std::string_view input);

inline void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(std::string("not true: ") + what);
}

void use_color(std::string_view input);
void use_svg_path(std::string_view input);
void use_svg_file(std::string_view input);
void use_draw_list(std::string_view input);
void use_scene(std::string_view input);
// Its checksum is put right first, or nothing would get past it.
void use_pack(std::string_view input);
// One message on each line.
void use_viewer_messages(std::string_view input);

std::string with_hard_number(std::string input, Random& random);
// Repeats, drops or moves a line, or else as above.
std::string with_lines_varied(std::string input, Random& random);
// Adds an object, or a key from the field tables to one, or else as above.
std::string with_scene_varied(std::string input, Random& random);

}  // namespace tendril::fuzz
