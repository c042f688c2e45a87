// What was played between the first mark and the last, as an animation. It is drawn on a thread of
// its own, from a replay, so the scene goes on meanwhile.

#pragma once

#include <atomic>
#include <future>
#include <string>

#include "server/src/play/playhead.h"
#include "sim/src/view/view.h"

namespace tendril::server {

class Clip {
 public:
  // A GIF, or else a WebP. Throws InputError.
  Clip(const Playhead& playhead, const sim::View& view, bool is_gif);
  // Gives up within a frame.
  ~Clip() { is_dropped_ = true; }

  bool is_gif() const { return is_gif_; }
  bool is_ready() const;
  // Throws whatever drawing it threw.
  std::string take_file() { return file_.get(); }

 private:
  bool is_gif_;
  std::atomic<bool> is_dropped_ = false;
  std::future<std::string> file_;
};

}  // namespace tendril::server
