#include "authoring/src/export/animation.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

#include "support/src/system/inputs.h"
#include "support/src/system/thread_pool.h"

namespace tendril::sim {
namespace {

// Frames that are being drawn at once share this much for their pixels.
constexpr std::int64_t kFrameMemoryBytes = std::int64_t{512} << 20;
// So that an endless run still starts at once. The rest are checked as they are written.
constexpr std::int64_t kMostNamesCheckedFirst = 250'000;

struct Worker {
  Renderer renderer;
  Image image;
};

// `make` runs on many frames at once, and `deliver` on one at a time, in order.
struct Stages {
  std::function<void(Worker&, const Pose&)> make;
  std::function<void(Worker&)> deliver;
};

class Pipeline {
 public:
  Pipeline(Playback& playback, const Film& film, const Stages& stages)
      : playback_(playback), film_(film), stages_(stages) {}

  void run() {
    const PixelSize size = frame_size(playback_, film_);
    const int threads = film_.render.threads > 0 ? film_.render.threads : available_threads();
    const std::int64_t affordable =
        kFrameMemoryBytes / (std::int64_t{4} * size.width * size.height);
    ThreadPool pool(static_cast<int>(
        std::clamp<std::int64_t>(std::min(affordable, film_.ticks.count()), 1, threads)));
    pool.run(pool.size(), [&](int, int) {
      try {
        work({Renderer({threads / pool.size(), film_.render.simd})});
      } catch (...) {
        const std::scoped_lock lock(stepping_, delivering_);
        failed_ = true;
        turn_changed_.notify_all();
        throw;
      }
    });
  }

 private:
  void work(Worker worker) {
    for (;;) {
      std::unique_lock stepping(stepping_);
      if (failed_ || taken_ == film_.ticks.count()) return;
      const std::int64_t index = taken_++;
      const Pose pose = playback_.pose_at(film_.ticks.at(index));
      stepping.unlock();

      stages_.make(worker, pose);

      std::unique_lock delivering(delivering_);
      turn_changed_.wait(delivering, [&] { return failed_ || delivered_ == index; });
      if (failed_) return;
      if (stages_.deliver) stages_.deliver(worker);
      ++delivered_;
      if (film_.progress) film_.progress(delivered_, film_.ticks.count());
      turn_changed_.notify_all();
    }
  }

  Playback& playback_;
  const Film& film_;
  const Stages& stages_;
  std::mutex stepping_;
  std::mutex delivering_;
  std::condition_variable turn_changed_;
  std::int64_t taken_ = 0;
  std::int64_t delivered_ = 0;
  bool failed_ = false;  // written under both locks
};

class NamePattern {
 public:
  explicit NamePattern(const std::string& pattern) {
    int fields = 0;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
      const std::size_t end = pattern.find_first_not_of("0123456789", at + 1);
      if (pattern[at] == '%' && end <= at + 3 && pattern[end] == 'd') {
        digits_ = end == at + 1 ? 1 : std::max(std::stoi(pattern.substr(at + 1, 2)), 1);
        ++fields;
        at = end;
        continue;
      }
      (fields == 0 ? before_ : after_) += pattern[at];
      if (pattern.compare(at, 2, "%%") == 0) ++at;
    }
    if (fields == 1) return;
    throw InputError({pattern},
                     "for many frames the name needs one %d for the tick, as in "
                     "frames/%04d.png; or add --sheet");
  }

  std::string at(std::int64_t tick) const {
    return fmt::format("{}{:0{}}{}", before_, tick, digits_, after_);
  }

 private:
  std::string before_;
  std::string after_;
  int digits_ = 1;
};

}  // namespace

PixelSize frame_size(Playback& playback, const Film& film) {
  const DisplayList first = draw_frame(playback.pose_at(film.ticks.first), film.view);
  const PixelRect area = area_of(first.size(), film.crop);
  return {area.width, area.height};
}

void save_frames(Playback& playback, const Film& film, const std::string& pattern) {
  const NamePattern names(pattern);
  for (std::int64_t i = 0; i < std::min(film.ticks.count(), kMostNamesCheckedFirst); ++i) {
    refuse_if_input(names.at(film.ticks.at(i)));
  }
  const auto save = [&](Worker& worker, const Pose& pose) {
    save_frame(draw_frame(pose, film.view), film.crop, worker.renderer, names.at(pose.tick()));
  };
  Pipeline(playback, film, {save}).run();
}

void stream_frames(Playback& playback, const Film& film,
                   const std::function<void(std::string_view)>& write) {
  const auto draw = [&](Worker& worker, const Pose& pose) {
    render_part(draw_frame(pose, film.view), film.crop, worker.renderer, worker.image);
  };
  Pipeline(playback, film, {draw, [&](Worker& worker) { write(raw_bytes(worker.image)); }}).run();
}

}  // namespace tendril::sim
