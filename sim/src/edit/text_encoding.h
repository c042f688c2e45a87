// Scene files are edited as UTF-8, and written back the way they came.

#pragma once

#include <string>
#include <string_view>

namespace tendril::sim {

enum class TextEncoding { kUtf8, kUtf8WithMark, kUtf16LittleEndian, kUtf16BigEndian };

TextEncoding encoding_of(std::string_view bytes);
// Takes off the byte-order mark, and `encode_text` puts it back.
std::string decode_text(std::string_view bytes, TextEncoding encoding);
std::string encode_text(std::string_view utf8, TextEncoding encoding);

}  // namespace tendril::sim
