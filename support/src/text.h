#pragma once

#include <tendril/error.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace tendril {

void append_utf8(std::string& text, char32_t code);

// A text file's bytes as UTF-8 without a byte-order mark. They may be UTF-8 or UTF-16.
std::string as_utf8(std::string bytes);

// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

// The line and column of the byte at `offset`.
Place place_in(const std::string& file, std::string_view text, std::size_t offset);

// `; did you mean "width"?` for the choice that `word` is a slip of, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices);

}  // namespace tendril
