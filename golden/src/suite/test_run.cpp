#include "golden/src/suite/test_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "authoring/src/export/frame_file.h"
#include "authoring/src/inspect/inspection.h"
#include "golden/src/blame/blame.h"
#include "golden/src/blame/drawing_hashes.h"
#include "golden/src/compare/difference.h"
#include "golden/src/suite/assertions.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "raster/src/revision.h"
#include "sim/src/view/view.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

constexpr Revisions kOwnRevisions{raster::kRendererRevision, sim::kPhysicsRevision};

Tolerance tolerance_of(const sim::SceneTest& test, const PixelRect& area) {
  Tolerance tolerance{test.tolerance_levels, test.tolerance_pixels, test.masks};
  for (PixelRect& mask : tolerance.masks) {
    mask.x -= area.x;
    mask.y -= area.y;
  }
  return tolerance;
}

}  // namespace

TestRun::TestRun(const TestedFile& file, const sim::SceneTest& test,
                 std::span<const std::int64_t> ticks, Accept accept, const Attachments& attachments)
    : file_(file),
      test_(test),
      accept_(accept),
      attachments_(attachments),
      folder_(golden_folder(file.path)),
      origins_(file, test) {
  for (const std::int64_t tick : ticks) snapshots_.push_back({tick});
  for (const sim::Expectation& expectation : test.expectations) unchecked_.push_back(&expectation);
  std::ranges::sort(unchecked_, std::greater(), &sim::Expectation::tick);
}

void TestRun::check_outputs() const {
  if (accept_ == Accept::kNothing) return;
  refuse_if_input(folder_ / record_name(test_.name));
  for (const Snapshot& snapshot : snapshots_) {
    refuse_if_input(folder_ / golden_name(test_.name, snapshot.tick));
  }
}

bool TestRun::check_next(Worker& worker) {
  std::unique_lock lock(mutex_);
  try {
    const Stopwatch stopwatch;
    const std::optional<Job> job = over_ ? std::nullopt : advance();
    if (!job) return false;
    lock.unlock();
    check(*job, worker);
    job->snapshot->result.seconds = stopwatch.seconds();
  } catch (const InputError& error) {
    if (!lock) lock.lock();
    stop(error);
  }
  return true;
}

std::optional<TestRun::Job> TestRun::advance() {
  if (!std::exchange(started_, true)) {
    stored_ = read_record(folder_, test_.name);
    if (file_.scene) trace_.emplace(*file_.scene, test_);
  }
  if (next_snapshot_ == snapshots_.size()) {
    check_expectations(std::numeric_limits<std::int64_t>::max());
    if (trace_) motion_ = trace_->finish();
    trace_.reset();
    over_ = true;
    return std::nullopt;
  }
  Snapshot& snapshot = snapshots_[next_snapshot_++];
  check_expectations(snapshot.tick);
  snapshot.now.origin_hash = origins_.at(snapshot.tick);
  return Job{&snapshot, trace_ ? std::optional(trace_->pose_at(snapshot.tick)) : std::nullopt};
}

void TestRun::check_expectations(std::int64_t last_tick) {
  for (; !unchecked_.empty() && unchecked_.back()->tick <= last_tick; unchecked_.pop_back()) {
    const sim::Expectation& expectation = *unchecked_.back();
    const Stopwatch stopwatch;
    const auto unmet = find_unmet(expectation, trace_->pose_at(expectation.tick));
    results_.push_back(
        named({.status = unmet ? Status::kFailed : Status::kPassed,
               .message = unmet.value_or(""),
               .seconds = stopwatch.seconds()},
              fmt::format("{}: {} at tick {}", test_.name, expectation.path, expectation.tick)));
  }
}

void TestRun::check(const Job& job, Worker& worker) const {
  Snapshot& snapshot = *job.snapshot;
  Result& result = snapshot.result;
  const DisplayList frame = job.pose ? sim::draw_frame(*job.pose, test_.view) : *file_.frame;
  snapshot.now.area = sim::area_of(frame.size(), test_.crop);
  sim::render_part(frame, snapshot.now.area, worker.renderer, worker.image);
  snapshot.now.pixel_hash = pixel_hash(worker.image);
  snapshot.now.drawings = drawing_hashes(frame);

  const fs::path golden = folder_ / golden_name(test_.name, snapshot.tick);
  try {
    compare(worker.image, golden, snapshot);
  } catch (const InputError& error) {
    std::error_code unreachable;
    const bool missing = !fs::exists(golden, unreachable);
    snapshot.match = Match::kUnreadable;
    result.status = missing ? Status::kMissing : Status::kError;
    result.message = missing ? "there is no golden image " + golden.string() : error.what();
    if (accept_ == Accept::kAll)
      result.message = missing ? "a new golden image" : "it could not be read: " + error.cause();
  }
  if (result.status == Status::kPassed) return;

  result.is_upgrade =
      snapshot.then != nullptr &&
      is_upgrade(*snapshot.then, {kOwnRevisions, {{snapshot.tick, snapshot.now}}}, snapshot.tick);
  const bool accepted =
      accept_ == Accept::kAll || (accept_ == Accept::kUpgrades && result.is_upgrade);
  if (!accepted && !attachments_.enabled()) return;
  const std::string png = raster::encode_png(worker.image);
  snapshot.now.file_hash = hash_bytes(png);
  result.actual = attachments_.add_image(png);
  if (!accepted) return;
  write_file_atomically(golden, png);
  result.status = Status::kUpdated;
}

// Throws InputError for a golden image that cannot be read.
void TestRun::compare(const Image& actual, const fs::path& golden, Snapshot& snapshot) const {
  const std::string bytes = read_earlier_output(golden, raster::kMaxDecodedImageBytes);
  SnapshotRecord& now = snapshot.now;
  now.file_hash = hash_bytes(bytes);
  const RecordedRun* run = stored_.record.run_of(snapshot.tick);
  const SnapshotRecord* recorded = run != nullptr ? &run->snapshots.at(snapshot.tick) : nullptr;
  // Another revision may have decoded the same file to other colours.
  if (run != nullptr && run->revisions.renderer == raster::kRendererRevision &&
      recorded->file_hash == now.file_hash && recorded->pixel_hash == now.pixel_hash) {
    snapshot.match = Match::kIdentical;
    return;
  }
  const Image expected = raster::decode_image(bytes, {golden.string()});
  const std::uint64_t expected_hash = pixel_hash(expected);
  if (run != nullptr && recorded->pixel_hash == expected_hash) snapshot.then = run;
  const Tolerance tolerance = tolerance_of(test_, now.area);
  if (const std::optional<std::string> mismatch = find_mismatch(expected, actual, tolerance)) {
    snapshot.match = Match::kDifferent;
    snapshot.result.status = Status::kFailed;
    snapshot.result.message = *mismatch;
    snapshot.result.expected = attachments_.add_image(bytes);
    snapshot.result.difference = attachments_.add_difference(expected, actual, tolerance);
  } else if (expected_hash == now.pixel_hash) {
    snapshot.match = Match::kIdentical;
  } else {
    snapshot.match = Match::kTolerated;
    now.pixel_hash = expected_hash;
    now.origin_hash.reset();
  }
}

void TestRun::stop(const InputError& error) {
  over_ = true;
  if (std::exchange(broken_, true)) return;
  const Place place = !error.place().file.empty() ? error.place()
                      : !test_.place.file.empty() ? test_.place
                                                  : Place{file_.path.string()};
  results_.push_back(
      named({.status = Status::kError, .message = Error(place, error.cause()).what()}, test_.name));
}

// With `all`, as if the pictures that failed had been accepted too.
Record TestRun::record_after_accepting(bool all) const {
  RecordedRun run{kOwnRevisions, {}, motion_};
  for (const Snapshot& snapshot : snapshots_) {
    // A golden image that stays, though the picture has drifted, keeps the run that made it.
    if (snapshot.match == Match::kTolerated && snapshot.then != nullptr) continue;
    if (all || !is_failure(snapshot.result.status)) run.snapshots[snapshot.tick] = snapshot.now;
  }
  Record record = stored_.record;
  record.adopt(std::move(run));
  return record;
}

std::vector<std::string> TestRun::blame_for(const Snapshot& snapshot) const {
  if (!stored_.why_unreadable.empty())
    return {"no blame without a record: " + stored_.why_unreadable};
  if (snapshot.then == nullptr) {
    return {
        "the golden image is not the one in its record: it was edited, or merged without the "
        "record"};
  }
  return blame(*snapshot.then, {kOwnRevisions, {{snapshot.tick, snapshot.now}}, motion_},
               snapshot.tick);
}

std::vector<Result> TestRun::finish() {
  const auto any_is = [&](const auto& status_holds) {
    return !broken_ && std::ranges::any_of(snapshots_, [&](const Snapshot& snapshot) {
      return status_holds(snapshot.result.status);
    });
  };
  const bool failed = any_is(is_failure);
  const bool updated = any_is([](Status status) { return status == Status::kUpdated; });
  if (accept_ != Accept::kNothing && !broken_ && !snapshots_.empty() && (updated || !failed)) {
    const std::string text = record_text(record_after_accepting(false));
    if (text != stored_.text) write_file_atomically(folder_ / record_name(test_.name), text);
  }
  const std::string attached_record =
      failed && attachments_.enabled()
          ? attachments_.add(record_text(record_after_accepting(true)), ".record")
          : "";

  for (const Snapshot& snapshot : snapshots_) {
    if (snapshot.match == Match::kUnchecked) continue;
    const std::string golden = golden_name(test_.name, snapshot.tick);
    Result& result =
        results_.emplace_back(named(snapshot.result, fs::path(golden).stem().string()));
    result.golden = golden;
    if (snapshot.match == Match::kDifferent && !broken_) result.blame = blame_for(snapshot);
    if (is_failure(result.status)) result.record = attached_record;
  }
  return std::move(results_);
}

Result TestRun::named(Result result, const std::string& leaf) const {
  result.name = result_name(folder_, leaf);
  result.group = result_name(folder_, "");
  result.source = file_.path.string();
  result.test = test_.name;
  return result;
}

}  // namespace tendril::golden
