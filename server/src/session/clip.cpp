#include "server/src/session/clip.h"

#include "authoring/src/export/animation/animation.h"

namespace tendril::server {
namespace {

constexpr std::int64_t kMaxTicks = std::int64_t{60} * kTicksPerSecond;
constexpr std::size_t kMaxFileBytes = std::size_t{64} << 20;
constexpr std::int64_t kTicksPerFrame = 2;
constexpr int kWebpQuality = 85;

sim::TickRange marked_range(const Playhead& playhead) {
  const std::set<std::int64_t>& marks = playhead.marks();
  if (marks.size() < 2) throw InputError("mark the animation's first moment and its last");
  if (*marks.rbegin() - *marks.begin() > kMaxTicks) {
    throw InputError(
        "the marks are past the limit of a minute apart; record a test, and render that");
  }
  if (!playhead.timeline().can_replay())
    throw InputError("this has run too long to replay; restart it");
  return {*marks.begin(), *marks.rbegin(), kTicksPerFrame};
}

sim::Poses replay(const Scene& scene, const std::vector<sim::TimedInput>& input,
                  const std::atomic<bool>& is_dropped) {
  return [&, playback = std::make_shared<sim::Playback>(scene, input),
          reached = std::int64_t{0}](std::int64_t tick) mutable {
    // In short stretches, as the first mark may be far in.
    while (!is_dropped && sim::has_physics(scene) && reached + kTicksPerFrame < tick)
      playback->pose_at(reached += kTicksPerFrame);
    if (is_dropped) throw InputError("nobody waits for it");
    return playback->pose_at(reached = tick);
  };
}

std::string encoded(const sim::Film& film, const sim::Encoding& encoding) {
  std::string file;
  const std::string start = sim::encode_animation(film, encoding, [&](std::string_view bytes) {
    file += bytes;
    if (file.size() <= kMaxFileBytes) return;
    throw InputError(
        "the animation is past the limit of 64 MB; mark less, or make the window smaller");
  });
  return file.replace(0, start.size(), start);
}

}  // namespace

Clip::Clip(const Playhead& playhead, const sim::View& view, bool is_gif) : is_gif_(is_gif) {
  const sim::Encoding encoding = is_gif ? sim::Encoding{sim::AnimationFormat::kGif}
                                        : sim::Encoding{sim::AnimationFormat::kWebp, kWebpQuality};
  file_ = std::async(std::launch::async, [this, view, encoding, ticks = marked_range(playhead),
                                          scene = playhead.timeline().scene(),
                                          input = playhead.timeline().record()] {
    return encoded(
        {[&] { return replay(scene, input, is_dropped_); }, ticks, {view}, {.threads = 1}},
        encoding);
  });
}

bool Clip::is_ready() const {
  return file_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace tendril::server
