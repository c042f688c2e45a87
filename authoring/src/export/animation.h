// Many frames of a scene. Stepping is serial, but each thread draws and encodes whole frames of its
// own, so no core waits for an encoder.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "authoring/src/export/frame_file.h"
#include "authoring/src/play/playback.h"
#include "sim/src/view/view.h"

namespace tendril::sim {

struct TickRange {
  std::int64_t first = 0;
  std::int64_t last = 0;  // included
  std::int64_t every = 1;

  std::int64_t count() const { return (last - first) / every + 1; }
  std::int64_t at(std::int64_t index) const { return first + index * every; }
};

struct Film {
  TickRange ticks;
  View view;
  Crop crop;
  RenderOptions render;
  std::function<void(std::int64_t done, std::int64_t total)> progress;  // may be empty
};

// The size of every frame, once cropped. Throws InputError.
PixelSize frame_size(Playback& playback, const Film& film);

// `pattern` holds %d or %04d, which stands for the tick. Throws InputError if it does not.
void save_frames(Playback& playback, const Film& film, const std::string& pattern);

// Hands over each frame's raw bytes, in order.
void stream_frames(Playback& playback, const Film& film,
                   const std::function<void(std::string_view)>& write);

}  // namespace tendril::sim
