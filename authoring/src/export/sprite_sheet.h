#pragma once

#include "authoring/src/export/animation.h"

namespace tendril::sim {

std::filesystem::path sheet_index_file(const std::filesystem::path& image_file);

// Writes the frames in rows on one image, and beside it an index in the JSON that Aseprite and
// TexturePacker write. Throws InputError, before drawing, if the sheet would be past a limit.
void save_sprite_sheet(Playback& playback, const Film& film,
                       const std::filesystem::path& image_file);

}  // namespace tendril::sim
