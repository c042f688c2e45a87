#include "authoring/src/edit/text_encoding.h"

#include <tendril/error.h>

#include <boost/locale/encoding_utf.hpp>

#include "support/src/text.h"

namespace tendril::sim {

std::string encoding_of(std::string_view bytes) {
  for (const char* mark : {"\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}) {
    if (!bytes.starts_with(mark)) continue;
    if (encode_text(as_utf8(std::string(bytes)), mark) == bytes) return mark;
    throw InputError("the file is not valid UTF-16; save it as UTF-8");
  }
  return "";
}

std::string encode_text(std::string_view utf8, std::string_view encoding) {
  std::string bytes(encoding);
  if (encoding.size() != 2) return bytes.append(utf8);
  const int first_shift = encoding[0] == '\xFE' ? 8 : 0;
  for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(std::string(utf8))) {
    bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
  }
  return bytes;
}

}  // namespace tendril::sim
