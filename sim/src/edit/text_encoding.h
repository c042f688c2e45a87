// Scene files are edited as UTF-8, and written back the way they came.

#pragma once

#include <string>
#include <string_view>

namespace tendril::sim {

struct TextEncoding {
  enum class Form { kUtf8, kUtf16LittleEndian, kUtf16BigEndian };

  Form form = Form::kUtf8;
  bool has_mark = false;  // of the byte order

  bool operator==(const TextEncoding&) const = default;
};

// The one that turns `as_utf8(bytes)` back into `bytes`. Throws InputError if none does.
TextEncoding encoding_of(std::string_view bytes);
std::string encode_text(std::string_view utf8, TextEncoding encoding);

}  // namespace tendril::sim
