// Emscripten's standard library has no from_chars for doubles. Its strtod rounds as exactly.

#pragma once

#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <string>
#include <string_view>

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  // Neither spaces nor hexadecimal.
  const string_view all(first, last);
  const string text(all.substr(0, all.find_first_not_of("0123456789+-.eEinfatyINFATY")));
  char* end = nullptr;
  errno = 0;
  const double read = strtod(text.c_str(), &end);
  if (end == text.c_str() || text.starts_with('+')) return {first, errc::invalid_argument};
  const char* stop = first + (end - text.c_str());
  if (errno == ERANGE && (read == 0 || isinf(read))) return {stop, errc::result_out_of_range};
  value = read;
  return {stop, errc()};
}

}  // namespace std
