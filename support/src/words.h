// In place of a string stream, whose locales would weigh on the WebAssembly.

#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace tendril {

// Takes the next from the front of `rest`. Empty if there are no more.
inline std::string take_word(std::string_view& rest, std::string_view separators = " ") {
  rest.remove_prefix(std::min(rest.size(), rest.find_first_not_of(separators)));
  std::string word(rest.substr(0, rest.find_first_of(separators)));
  rest.remove_prefix(word.size());
  return word;
}

}  // namespace tendril
