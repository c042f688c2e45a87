#pragma once

#include <tendril/raster/render.h>

#include <mutex>
#include <optional>

#include "golden/src/blame/motion_trace.h"
#include "golden/src/suite/snapshot.h"

namespace tendril::golden {

// A file with tests: a scene, or a draw list, which has one.
struct Source {
  std::filesystem::path file;
  std::optional<Scene> scene;
  std::optional<DisplayList> frame;
  std::vector<sim::SceneTest> tests;
};

// What each thread keeps from one snapshot to the next.
struct Worker {
  Renderer renderer;
  Image image;
};

// One test. Its world is simulated once, and any number of threads may check its snapshots.
class TestRun {
 public:
  TestRun(const Source& source, const sim::SceneTest& test, bool update,
          const Attachments& attachments);

  // Checks the next snapshot, or returns false if none is left. Throws EnvironmentError.
  bool check_next(Worker& worker);

  // Once all are checked: lays blame, and with `update` writes the record.
  std::vector<Result> finish();

 private:
  struct Moment {
    std::size_t index = 0;  // of the snapshot
    std::optional<Pose> pose;
  };

  void start();
  std::optional<Moment> advance();
  void check_expectations(std::int64_t last_tick);
  void check(const Moment& moment, Worker& worker);
  void stop(const InputError& error);
  Record current_record() const;
  std::vector<std::string> blame_for(std::size_t index, const Record& now) const;
  Result named(Result result, const std::string& leaf) const;

  const Source& source_;
  const sim::SceneTest& test_;
  bool update_;
  const Attachments& attachments_;
  std::filesystem::path folder_;

  std::mutex mutex_;  // guards from here to `results_`
  bool started_ = false;
  bool over_ = false;
  bool broken_ = false;
  std::optional<MotionTrace> trace_;
  MotionRecord motion_;
  std::size_t next_snapshot_ = 0;
  std::vector<const sim::Expectation*> unchecked_;  // the latest first
  std::vector<Result> results_;

  std::string recorded_text_;
  std::optional<Record> recorded_;
  std::string why_no_record_;
  // For each snapshot, written by the thread that checks it.
  std::vector<std::optional<Verdict>> verdicts_;
  std::vector<SnapshotRecord> snapshots_;
};

}  // namespace tendril::golden
