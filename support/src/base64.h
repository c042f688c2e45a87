#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tendril {

std::string encode_base64(std::string_view bytes);

// White space and padding are skipped. Empty if `text` holds anything else outside the alphabet.
std::optional<std::string> decode_base64(std::string_view text);

// Throws InputError, without a place, unless it is in base64.
std::string bytes_of_data_url(std::string_view url);

}  // namespace tendril
