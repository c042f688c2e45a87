// The keyboard's keys, by their place, as KeyboardEvent.code names them.

#pragma once

#include <string>
#include <string_view>

namespace tendril::sim {

// Why the page will never send `code`, and what to write instead. Empty if it can, in any letter
// case.
std::string objection_to_key(std::string_view code);

}  // namespace tendril::sim
