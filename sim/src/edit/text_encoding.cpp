#include "sim/src/edit/text_encoding.h"

#include <tendril/error.h>

#include "sim/src/document/text.h"
#include "support/src/text.h"

namespace tendril::sim {

using enum TextEncoding::Form;

TextEncoding encoding_of(std::string_view bytes) {
  const std::string text = as_utf8(std::string(bytes));
  for (const auto form : {kUtf8, kUtf16LittleEndian, kUtf16BigEndian}) {
    for (const bool has_mark : {false, true}) {
      if (encode_text(text, {form, has_mark}) == bytes) return {form, has_mark};
    }
  }
  throw InputError("the file is not valid UTF-16; save it as UTF-8");
}

std::string encode_text(std::string_view utf8, TextEncoding encoding) {
  std::string text = (encoding.has_mark ? "\xEF\xBB\xBF" : "") + std::string(utf8);
  if (encoding.form == kUtf8) return text;
  std::string bytes;
  const auto put = [&](char32_t unit) {
    const int first_shift = encoding.form == kUtf16BigEndian ? 8 : 0;
    bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
  };
  for (const char32_t code : code_points(text)) {
    if (code >= 0x10000) put(0xD800 | (code - 0x10000) >> 10);
    put(code >= 0x10000 ? 0xDC00 | (code & 0x3FFU) : code);
  }
  return bytes;
}

}  // namespace tendril::sim
