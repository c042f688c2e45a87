// The built-in silhouettes, from the files in drawings/.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/src/kinds/hydra/silhouette.h"

namespace tendril::sim::hydra {

// In alphabetical order.
std::vector<std::string> drawing_names();
Silhouettes all_drawings();
// Null if there is none of that name.
std::shared_ptr<const Silhouette> find_drawing(std::string_view name);

}  // namespace tendril::sim::hydra
