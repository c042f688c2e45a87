#pragma once

#include <tendril/sim/world.h>

#include "authoring/src/play/playback.h"
#include "authoring/src/scenes/scene_tests.h"
#include "golden/src/blame/record.h"

namespace tendril::golden {

// A playback that notes the state of each object as the ticks go by.
class MotionTrace {
 public:
  // A long test of many objects is noted at a wider stride, to keep its record small.
  MotionTrace(const Scene& scene, const sim::SceneTest& test);

  // `tick` may not go back.
  Pose pose_at(std::int64_t tick);
  // Plays on to the last snapshot, if it has not been reached.
  MotionRecord finish();

 private:
  void note(const Pose& pose);

  sim::Playback playback_;
  std::vector<std::string> ids_;
  std::vector<std::uint64_t> solid_hashes_;
  std::map<std::string, std::uint32_t> unnamed_;
  std::vector<std::string> marks_;  // for each of `ids_`; empty while it has had no state
  std::int64_t stride_ticks_ = 1;
  std::int64_t next_tick_ = 0;
  std::int64_t last_tick_ = -1;
};

}  // namespace tendril::golden
