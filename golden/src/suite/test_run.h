#pragma once

#include <tendril/golden/compare.h>
#include <tendril/raster/render.h>

#include <mutex>
#include <optional>

#include "authoring/src/scenes/scene_tests.h"
#include "golden/src/blame/motion_trace.h"
#include "golden/src/suite/golden_folder.h"
#include "golden/src/suite/suite.h"
#include "golden/src/suite/tested_file.h"

namespace tendril::golden {

// What each thread keeps from one snapshot to the next.
struct Worker {
  Renderer renderer;
  Image image;
};

// One test. Its world is simulated once, and any number of threads may check its snapshots.
class TestRun {
 public:
  // Only the snapshots at `ticks` are checked.
  TestRun(const TestedFile& file, const sim::SceneTest& test, std::span<const std::int64_t> ticks,
          Accept accept, const Attachments& attachments);

  // Throws InputError if accepting would overwrite an input.
  void check_outputs() const;

  // Checks the next snapshot, or returns false if none is left. Throws EnvironmentError.
  bool check_next(Worker& worker);

  // Once all are checked: lays blame, and writes the record of what was accepted.
  std::vector<Result> finish();

 private:
  // How the picture compares with the golden image as it was found.
  enum class Match { kUnchecked, kIdentical, kTolerated, kDifferent, kUnreadable };

  // Written only by the thread that checks it.
  struct Snapshot {
    std::int64_t tick = 0;
    Match match = Match::kUnchecked;
    SnapshotRecord now;  // of the golden image as it is, or would be after accepting this picture
    const RecordedRun* then = nullptr;  // the run that made the golden image that was found
    Result result;
  };

  struct Job {
    Snapshot* snapshot = nullptr;
    std::optional<Pose> pose;
  };

  std::optional<Job> advance();
  void check_expectations(std::int64_t last_tick);
  void check(const Job& job, Worker& worker) const;
  void compare(const Image& actual, const std::filesystem::path& golden, Snapshot& snapshot) const;
  void stop(const InputError& error);
  Record record_after_accepting(bool all) const;
  std::vector<std::string> blame_for(const Snapshot& snapshot) const;
  Result named(Result result, const std::string& leaf) const;

  const TestedFile& file_;
  const sim::SceneTest& test_;
  Accept accept_;
  const Attachments& attachments_;
  std::filesystem::path folder_;
  std::vector<Snapshot> snapshots_;
  StoredRecord stored_;

  std::mutex mutex_;  // guards all below
  bool started_ = false;
  bool over_ = false;
  bool broken_ = false;
  std::optional<MotionTrace> trace_;
  MotionRecord motion_;
  OriginHasher origins_;
  std::size_t next_snapshot_ = 0;
  std::vector<const sim::Expectation*> unchecked_;  // the latest first
  std::vector<Result> results_;
};

}  // namespace tendril::golden
