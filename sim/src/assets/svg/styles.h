#pragma once

#include "sim/src/assets/svg/xml.h"

namespace tendril::sim {

// Writes what style sheets and `style` attributes say into each element's own attributes.
// Selectors may join names, classes and ids, and ask for ancestors. Throws InputError past a limit.
void apply_styles(XmlElement& root);

// Without white space at either end.
std::string_view trimmed(std::string_view text);

}  // namespace tendril::sim
