// yaml-cpp refuses two things that YAML 1.2 allows: a ? in a plain value inside brackets, and
// JSON's escapes for characters past U+FFFF. So it is given other bytes for them, one for one,
// which keeps every position. The parsers that do read them refuse scenes that yaml-cpp has always
// taken.

#pragma once

#include <string>
#include <string_view>

namespace tendril::sim {

std::string masked(std::string yaml);

// What the scalar that the parser found at `position` says. Throws InputError, without a place, for
// half a character.
std::string unmasked(const std::string& scalar, std::string_view yaml, std::size_t position);

}  // namespace tendril::sim
