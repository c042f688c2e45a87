#include "authoring/src/export/film.h"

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
  std::int64_t index = 0;  // of its frame
};

// `make` runs on many frames at once, and `deliver` on one at a time, in order.
struct Stages {
  std::function<void(Worker&, const Pose&)> make;
  std::function<void(Worker&)> deliver;
};

class Pipeline {
 public:
  Pipeline(const Film& film, const Stages& stages)
      : poses_(film.play()), film_(film), stages_(stages) {}

  void run() {
    const PixelRect size =
        area_of(draw_frame(poses_(film_.ticks.first), film_.shot.view).size(), film_.shot.crop);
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
      worker.index = taken_++;
      const Pose pose = poses_(film_.ticks.at(worker.index));
      stepping.unlock();

      stages_.make(worker, pose);

      std::unique_lock delivering(delivering_);
      turn_changed_.wait(delivering, [&] { return failed_ || delivered_ == worker.index; });
      if (failed_) return;
      if (stages_.deliver) stages_.deliver(worker);
      ++delivered_;
      if (film_.progress) film_.progress(delivered_, film_.ticks.count());
      turn_changed_.notify_all();
    }
  }

  Poses poses_;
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

void save_frames(const Film& film, const std::string& pattern) {
  const NamePattern names(pattern);
  for (std::int64_t i = 0; i < std::min(film.ticks.count(), kMostNamesCheckedFirst); ++i) {
    refuse_if_input(names.at(film.ticks.at(i)));
  }
  const auto save = [&](Worker& worker, const Pose& pose) {
    save_shot(pose, film.shot, worker.renderer, names.at(film.ticks.at(worker.index)));
  };
  Pipeline(film, {save}).run();
}

void stream_frames(const Film& film,
                   const std::function<void(std::int64_t index, const Image&)>& take) {
  const auto draw = [&](Worker& worker, const Pose& pose) {
    render_shot(pose, film.shot, worker.renderer, worker.image);
  };
  PixelSize size;
  const auto deliver = [&](Worker& worker) {
    if (worker.index == 0) size = worker.image.size();
    if (worker.image.size() != size) throw InputError("the picture changes its size; give --crop");
    take(worker.index, worker.image);
  };
  Pipeline(film, {draw, deliver}).run();
}

}  // namespace tendril::sim
