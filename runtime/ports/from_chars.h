// Emscripten's standard library has no from_chars for doubles, and its strtod is large. JavaScript
// rounds as exactly. No scene that could be packed has "inf" or "nan" for a number.

#pragma once

#include <charconv>
#include <cmath>
#include <string_view>

// tendril.js gives it.
[[clang::import_module("host"), clang::import_name("number")]] double host_number(const char* text,
                                                                                  size_t size);

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value) {
  const string_view text(first, last);
  size_t end = 0;
  const auto take = [&](string_view letters, size_t most = string_view::npos) {
    const size_t start = end;
    while (end < text.size() && end - start < most && letters.find(text[end]) != letters.npos)
      ++end;
    return end > start;
  };
  constexpr string_view kDigits = "0123456789";
  take("-", 1);
  const bool has_whole = take(kDigits);
  if (!(take(".", 1) && take(kDigits)) && !has_whole) return {first, errc::invalid_argument};
  const bool is_zero = text.find_first_of("123456789") >= end;
  if (const size_t before = end; take("eE", 1)) {
    take("+-", 1);
    if (!take(kDigits)) end = before;
  }
  const double read = host_number(first, end);
  if (isinf(read) || (read == 0 && !is_zero)) return {first + end, errc::result_out_of_range};
  value = read;
  return {first + end, errc()};
}

}  // namespace std
