#pragma once

#include <tendril/raster/path.h>

#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

// One coordinate of a point, as path data has it.
struct PathNumber {
  static constexpr int kOrigin = -1;

  std::size_t start = 0;
  std::size_t end = 0;  // equal to `start` for the one that H or V leaves out
  double value = 0;
  int relative_to = kOrigin;  // the index of an earlier point
};

struct WrittenPoint {
  PathNumber x;
  PathNumber y;
  bool is_control = false;
};

// All of SVG's path data. Throws InputError, without a place, saying where in `data` it is wrong.
Path parse_svg_path(std::string_view data);

// As far as the first mistake, whose cause is left in `mistake`.
Path svg_path_before_mistake(std::string_view data, std::string& mistake);

std::string svg_path_data(const Path& path);

// For each verb of the path, whether a command ends with it. Up to the first mistake.
std::vector<bool> command_ends(std::string_view data);

// In the order written, up to the first mistake.
std::vector<WrittenPoint> written_points(std::string_view data);

}  // namespace tendril::sim
