#pragma once

#include "sim/src/assets/svg/xml.h"

namespace tendril::sim::svg {

// Writes what style sheets and `style` attributes say into each element's own attributes.
// Selectors may join names, classes, ids, attributes and `:root`, and ask for parents and
// ancestors. `var()` is filled in. Throws InputError past a limit.
void apply_styles(XmlElement& root);

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators);

// Without white space at either end.
std::string_view trimmed(std::string_view text);

}  // namespace tendril::sim::svg
