#pragma once

#include "sim/src/assets/svg/xml.h"

namespace tendril::sim::svg {

// Writes what style sheets and `style` attributes say into each element's own attributes.
// Selectors may join names, classes, ids, attributes, `:root`, `:not()` and a place among siblings,
// and ask for ancestors and earlier siblings. `var()` is filled in. Throws InputError past a limit.
void apply_styles(XmlElement& root);

std::vector<std::string_view> words_of(std::string_view text, std::string_view separators);

// Of the round bracket at `open`; the text's size if it has none.
std::size_t closing_bracket(std::string_view text, std::size_t open);

// Without white space at either end.
std::string_view trimmed(std::string_view text);

}  // namespace tendril::sim::svg
