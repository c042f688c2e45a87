// Scene files are edited as UTF-8, and written back the way they came.

#pragma once

#include <string>
#include <string_view>

namespace tendril::sim {

// The byte-order mark that `bytes` start with, if any. Throws InputError if `as_utf8` would lose
// some of them.
std::string encoding_of(std::string_view bytes);

// `encoding` is such a mark.
std::string encode_text(std::string_view utf8, std::string_view encoding);

}  // namespace tendril::sim
