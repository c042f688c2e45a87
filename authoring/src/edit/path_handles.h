// The points and control points of SVG path data, as things to drag.

#pragma once

#include <tendril/raster/geometry.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

struct PathHandle {
  Point at;
  bool is_control = false;  // off the curve
};

// What lies between the blanks.
std::vector<std::string_view> words_of(std::string_view data);

// In the order written, up to the first mistake.
std::vector<PathHandle> handles_of_path(std::string_view data);

// Moves one handle and no other, rewriting as few numbers as that takes. Throws InputError if there
// is no such handle.
std::string with_handle_moved(std::string_view data, std::size_t index, Point to);

}  // namespace tendril::sim
