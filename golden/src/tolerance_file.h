// NAME.png.yaml, beside an expected picture: what may differ in that picture alone.

#pragma once

#include <tendril/golden/compare.h>

#include <filesystem>

namespace tendril::golden {

std::filesystem::path tolerance_file_of(const std::filesystem::path& expected_picture);

// What the file sets replaces that in `usual`, and its masks are added. Throws InputError.
Tolerance tolerance_beside(const std::filesystem::path& expected_picture, Tolerance usual);

}  // namespace tendril::golden
