// The .draw.json format: see docs/draw-list.md.

#pragma once

#include <tendril/raster/display_list.h>

#include <filesystem>

namespace tendril {

// Throws InputError.
DisplayList load_draw_list(const std::filesystem::path& file);

// Writes one self-contained file, whole or not at all, that renders to the same bytes as `list`.
// Throws EnvironmentError.
void save_draw_list(const DisplayList& list, const std::filesystem::path& file);

}  // namespace tendril
