#pragma once

#include <string_view>

namespace tendril {

// The release, such as "1.2.0".
std::string_view version();

}  // namespace tendril
