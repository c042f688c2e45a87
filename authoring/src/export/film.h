// Many frames of a scene. Stepping is serial, but each thread draws and encodes whole frames of its
// own, so no core waits for an encoder.

#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "authoring/src/export/shot.h"
#include "authoring/src/play/playback.h"

namespace tendril::sim {

struct Film {
  std::function<Poses()> play;  // from the start, as often as it is called
  TickRange ticks;
  Shot shot;
  RenderOptions render;
  std::function<void(std::int64_t done, std::int64_t total)> progress;  // may be empty

  // When a frame begins, in whole parts of a second. Differences of these never drift.
  std::int64_t time_of(std::int64_t index, int parts_per_s) const {
    return (index * ticks.every * parts_per_s + kTicksPerSecond / 2) / kTicksPerSecond;
  }
};

// `pattern` holds %d or %04d, which stands for the tick. Throws InputError if it does not.
void save_frames(const Film& film, const std::string& pattern);

// Hands over each frame, in order. Throws InputError if they are not all of one size.
void stream_frames(const Film& film,
                   const std::function<void(std::int64_t index, const Image&)>& take);

}  // namespace tendril::sim
