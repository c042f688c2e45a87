#pragma once

#include "authoring/src/export/film.h"

namespace tendril::sim {

struct SheetLayout {
  int pad_px = 2;  // round each frame, filled with its edge
  bool trim = false;
  int max_side_px = 4096;  // of a page
};

// Writes each different frame once, on as many pages as they need, and beside each page an index
// in the JSON of Aseprite and TexturePacker. Returns the number of pages. Throws InputError.
int save_sprite_sheet(Film film, const SheetLayout& layout,
                      const std::filesystem::path& image_file);

}  // namespace tendril::sim
