#include "golden/src/blame/motion_trace.h"

#include <algorithm>

#include "authoring/src/inspect/inspection.h"
#include "support/src/base64.h"

namespace tendril::golden {
namespace {

constexpr std::int64_t kMostMarks = 100'000;
constexpr char kNoState = '.';

std::string mark_of(std::uint64_t hash) {
  const char low_bytes[] = {static_cast<char>(hash), static_cast<char>(hash >> 8)};
  return encode_base64({low_bytes, 2}).substr(0, MotionRecord::kMarkLength);
}

}  // namespace

MotionTrace::MotionTrace(const Scene& scene, const sim::SceneTest& test)
    : playback_(scene, test.input),
      ids_(scene.object_ids()),
      solid_hashes_(sim::solid_hashes(scene)),
      unnamed_(sim::unnamed_hashes(scene)),
      marks_(ids_.size()) {
  if (!sim::has_physics(scene) || test.snapshots.empty()) return;
  last_tick_ = test.snapshots.back();
  const std::int64_t moving = std::ranges::count_if(sim::motion_hashes(playback_.pose_at(0)),
                                                    [](std::uint64_t hash) { return hash != 0; });
  while (last_tick_ / stride_ticks_ > kMostMarks / std::max<std::int64_t>(moving, 1))
    stride_ticks_ *= 2;
}

Pose MotionTrace::pose_at(std::int64_t tick) {
  for (; next_tick_ <= std::min(tick, last_tick_); next_tick_ += stride_ticks_) {
    note(playback_.pose_at(next_tick_));
  }
  return playback_.pose_at(tick);
}

void MotionTrace::note(const Pose& pose) {
  const std::vector<std::uint64_t> hashes = sim::motion_hashes(pose);
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    if (hashes[i] == 0 && marks_[i].empty()) continue;
    marks_[i].resize(next_tick_ / stride_ticks_ * MotionRecord::kMarkLength, kNoState);
    marks_[i] += mark_of(hashes[i]);
  }
}

MotionRecord MotionTrace::finish() {
  if (next_tick_ <= last_tick_) pose_at(last_tick_);
  MotionRecord motion{stride_ticks_, {}, unnamed_};
  for (std::size_t i = 0; i < ids_.size(); ++i) {
    if (!marks_[i].empty()) {
      motion.marks[ids_[i]] = marks_[i];
    } else if (solid_hashes_[i] != 0) {
      motion.marks[ids_[i]] = mark_of(solid_hashes_[i]);
    }
  }
  return motion;
}

}  // namespace tendril::golden
