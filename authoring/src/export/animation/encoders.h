// Each holds only a few frames at a time, however many there are.

#pragma once

#include <optional>

#include "authoring/src/export/film.h"

namespace tendril::sim {

using WriteBytes = std::function<void(std::string_view)>;

// With one palette for all frames, for which it plays the film twice.
void encode_gif(Film film, const WriteBytes& write);

// Lossless without a `quality`. Returns the file's first bytes, which are known last and must
// replace those that were written.
std::string encode_webp(Film film, std::optional<int> quality, const WriteBytes& write);

void encode_y4m(Film film, const WriteBytes& write);

}  // namespace tendril::sim
