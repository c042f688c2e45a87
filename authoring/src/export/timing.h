// What `tendril bench` measures. One frame is drawn untimed first, to warm threads and memory.

#pragma once

#include <tendril/raster/render.h>

#include <cstdint>
#include <string>

#include "authoring/src/play/playback.h"
#include "raster/src/formats/draw_list/commands.h"

namespace tendril::sim {

struct Trial {
  int frames = 60;
  double scale = 1;
  RenderOptions render;
};

// Both return one line of JSON. A draw list's frame runs from parsed commands to pixels; a scene's
// is a step, drawing and rasterizing.
std::string time_draw_list(const raster::DrawCommands& list, const Trial& trial);
std::string time_scene(Playback playback, std::int64_t first_tick, const Trial& trial);

}  // namespace tendril::sim
