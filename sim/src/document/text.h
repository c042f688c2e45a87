#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

// UTF-8 with "\n" between lines, from UTF-8, UTF-16 or Latin-1 with any line ends.
std::string normalise_text(std::string_view bytes);

// A byte that is not part of valid UTF-8 is read as Latin-1.
std::u32string code_points(std::string_view text);

// A decimal number, which may be infinite or NaN. Empty if `text` is anything else.
std::optional<double> parse_number(std::string_view text);

// In double quotes, and cut short if it is long.
std::string in_quotes(std::string_view text);

// "a, b or c"
std::string list_of(const std::vector<std::string>& names, std::string_view last_joint = "or");

// The end of a message about an unknown `name`: `; did you mean "width"?`, or else a list of the
// `known` names, which are `plural`.
std::string suggest(std::string_view name, const std::vector<std::string>& known,
                    std::string_view plural);

}  // namespace tendril::sim
