#pragma once

#include <tendril/raster/canvas.h>

#include "raster/src/formats/draw_list/commands.h"

namespace tendril::raster {

// Draws the commands on a new or just finished canvas, with `base` outside every transform of the
// list. It allocates nothing for a command. Throws InputError if the canvas refuses one.
void replay(const DrawCommands& list, Canvas& canvas, const Transform& base = {});

// The list's size times `scale`. Throws InputError if that is past a limit.
PixelSize scaled_size(const DrawCommands& list, double scale);

// One frame, on a canvas of its own.
DisplayList record(const DrawCommands& list, double scale = 1);

}  // namespace tendril::raster
