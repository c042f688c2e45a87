// One period of a scene, whose last frame leads into its first.
//
// What moves by the clock is fitted to the period as the scene is loaded. What has history is then
// driven by forces of that period, and is played until it repeats itself. Whatever gap remains is
// spread over the whole loop, by moving its states from one lap's towards the lap before's.

#pragma once

#include <string>
#include <vector>

#include "authoring/src/play/playback.h"
#include "sim/src/files/scene_file.h"
#include "sim/src/view/view.h"

namespace tendril::sim {

inline constexpr std::int64_t kMaxLoopTicks = 36'000;

class Loop {
 public:
  // Only what the `view` shows has to loop. Throws InputError, naming what cannot.
  Loop(const std::filesystem::path& file, LoadOptions options, std::int64_t ticks,
       const View& view);

  const Scene& scene() const { return scene_; }
  // A line for each change that it took.
  const std::vector<std::string>& changes() const { return changes_; }
  // For ticks from 0 up to the loop's length. The loop must outlive it.
  Poses play() const;

 private:
  void read_notes();
  void warm_up();
  void check_pictures(const View& view) const;
  Pose bridged(const Pose& early, const Pose& late, double share_of_early) const;
  [[noreturn]] void refuse(std::size_t object, const std::string& why) const;

  std::int64_t ticks_;
  Scene scene_;
  std::vector<bool> matters_;         // for each object: it shows, or carries one that does
  std::vector<std::size_t> bridged_;  // the objects that have a gap to spread
  std::int64_t first_tick_ = 0;
  std::vector<std::string> changes_;
};

}  // namespace tendril::sim
