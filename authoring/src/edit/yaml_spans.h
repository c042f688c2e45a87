// Where each node of a YAML text begins and ends, so that one can be replaced and the rest kept.

#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace tendril::sim {

struct YamlSpan {
  enum class Kind { kNull, kScalar, kAlias, kSequence, kMap };

  Kind kind = Kind::kNull;
  bool flow = false;       // written in brackets or braces
  std::size_t start = 0;   // in bytes, after any anchor or tag
  std::size_t end = 0;     // past the last character, before any comment
  std::size_t anchor = 0;  // the number of the one that it sets or, as an alias, names; 0: none
  std::string scalar;
  std::vector<YamlSpan> children;  // of a map: key, value, key, value...
};

// `text` is UTF-8 without a byte-order mark. Throws InputError if it is broken.
YamlSpan parse_yaml_spans(const std::string& text);

}  // namespace tendril::sim
