#pragma once

#include <tendril/raster/display_list.h>

#include <string>

namespace tendril::raster {

// What `save_draw_list` writes. Throws InputError if it would be too large to read back.
std::string draw_list_text(const DisplayList& list);

}  // namespace tendril::raster
