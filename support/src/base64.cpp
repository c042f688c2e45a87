#include "support/src/base64.h"

#include <tendril/error.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "support/src/text.h"

namespace tendril {

using namespace boost::archive::iterators;

std::string encode_base64(std::string_view bytes) {
  using Letters = base64_from_binary<transform_width<std::string_view::iterator, 6, 8>>;
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  std::copy(Letters(bytes.begin()), Letters(bytes.end()), text.begin());
  return text;
}

std::optional<std::string> decode_base64(std::string_view text) {
  using Bytes = transform_width<binary_from_base64<const char*>, 8, 6>;
  std::string letters(text);
  std::erase_if(letters, [](char letter) {
    return std::string_view("= \t\r\n").find(letter) != std::string_view::npos;
  });
  std::string bytes(letters.size() * 3 / 4, '\0');
  try {
    std::generate(bytes.begin(), bytes.end(), [next = Bytes(letters.data())]() mutable {
      const char byte = *next;
      ++next;
      return byte;
    });
  } catch (const dataflow_exception&) {
    return std::nullopt;
  }
  return bytes;
}

std::string bytes_of_data_url(std::string_view url) {
  const std::size_t comma = url.find(',');
  if (comma != std::string_view::npos && lower_case(url.substr(0, comma)).ends_with(";base64")) {
    if (auto bytes = decode_base64(url.substr(comma + 1))) return std::move(*bytes);
  }
  throw InputError("a data: URL must be in base64, as in data:image/png;base64,iVBOR...");
}

}  // namespace tendril
