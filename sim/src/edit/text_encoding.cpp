#include "sim/src/edit/text_encoding.h"

#include <iconv.h>
#include <tendril/error.h>

#include <cstdint>

namespace tendril::sim {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

const char* name_of(TextEncoding encoding) {
  if (encoding == TextEncoding::kUtf16LittleEndian) return "UTF-16LE";
  return encoding == TextEncoding::kUtf16BigEndian ? "UTF-16BE" : "UTF-8";
}

std::string convert(std::string text, TextEncoding from, TextEncoding to) {
  if (std::string_view(name_of(from)) == name_of(to)) return text;
  iconv_t converter = iconv_open(name_of(to), name_of(from));
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError("this system cannot convert UTF-16; save the file as UTF-8");
  }
  std::string converted(text.size() * 2, '\0');
  char* input = text.data();
  char* output = converted.data();
  std::size_t input_left = text.size();
  std::size_t output_left = converted.size();
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  if (input_left != 0) throw InputError("the file is not valid UTF-16; save it as UTF-8");
  converted.resize(converted.size() - output_left);
  return converted;
}

}  // namespace

TextEncoding encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return TextEncoding::kUtf16LittleEndian;
  if (bytes.starts_with("\xFE\xFF")) return TextEncoding::kUtf16BigEndian;
  return bytes.starts_with(kUtf8Mark) ? TextEncoding::kUtf8WithMark : TextEncoding::kUtf8;
}

std::string decode_text(std::string_view bytes, TextEncoding encoding) {
  if (encoding == TextEncoding::kUtf8) return std::string(bytes);
  return convert(std::string(bytes), encoding, TextEncoding::kUtf8).substr(kUtf8Mark.size());
}

std::string encode_text(std::string_view utf8, TextEncoding encoding) {
  if (encoding == TextEncoding::kUtf8) return std::string(utf8);
  return convert(std::string(kUtf8Mark).append(utf8), TextEncoding::kUtf8, encoding);
}

}  // namespace tendril::sim
