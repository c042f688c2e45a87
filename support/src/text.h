#pragma once

#include <tendril/error.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tendril {

// A text file's bytes without their byte-order mark, and as UTF-8 if that mark is UTF-16's.
std::string as_utf8(std::string bytes);

// These two leave out whatever is not valid UTF-8.
std::string without_stray_bytes(std::string_view text);
std::u32string code_points(std::string_view text);

// ASCII letters only, whatever the locale.
std::string lower_case(std::string_view text);

// The line and column of the byte at `offset`.
Place place_in(const std::string& file, std::string_view text, std::size_t offset);

// `; did you mean "width"?` for the choice that `word` is a slip of, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices);

// In double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

// "a, b or c"
std::string list_of(const std::vector<std::string>& names, std::string_view last_joint = "or");

// The end of a message about an unknown `name`: `; did you mean "width"?`, or else a list of the
// `known` names, which are `plural`.
std::string suggest(std::string_view name, const std::vector<std::string>& known,
                    std::string_view plural);

}  // namespace tendril
