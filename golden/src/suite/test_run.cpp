#include "golden/src/suite/test_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "golden/src/blame/blame.h"
#include "golden/src/blame/drawing_hashes.h"
#include "golden/src/suite/assertions.h"
#include "golden/src/suite/layout.h"
#include "raster/src/revision.h"
#include "sim/src/export/frame_file.h"
#include "sim/src/tooling/inspection.h"
#include "sim/src/tooling/view.h"
#include "support/src/system/files.h"

namespace tendril::golden {
namespace {

Tolerance tolerance_of(const sim::SceneTest& test, const PixelRect& area) {
  Tolerance tolerance{test.tolerance_levels, test.tolerance_pixels, test.masks};
  for (PixelRect& mask : tolerance.masks) {
    mask.x -= area.x;
    mask.y -= area.y;
  }
  return tolerance;
}

}  // namespace

TestRun::TestRun(const Source& source, const sim::SceneTest& test, bool update,
                 const Attachments& attachments)
    : source_(source),
      test_(test),
      update_(update),
      attachments_(attachments),
      folder_(golden_folder(source.file)),
      verdicts_(test.snapshots.size()),
      snapshots_(test.snapshots.size()) {}

bool TestRun::check_next(Worker& worker) {
  std::unique_lock lock(mutex_);
  try {
    const std::optional<Moment> moment = over_ ? std::nullopt : advance();
    if (!moment) return false;
    lock.unlock();
    check(*moment, worker);
  } catch (const InputError& error) {
    if (!lock) lock.lock();
    stop(error);
  }
  return true;
}

void TestRun::start() {
  started_ = true;
  const std::filesystem::path file = folder_ / record_name(test_.name);
  try {
    recorded_text_ = read_file(file, kMaxRecordBytes);
    recorded_ = parse_record(recorded_text_, file.string());
  } catch (const NewerRecordError&) {
    throw;
  } catch (const InputError& error) {
    why_no_record_ = fmt::format("{}: {}", file.string(), error.cause());
  }
  for (const sim::Expectation& expectation : test_.expectations) unchecked_.push_back(&expectation);
  std::ranges::sort(unchecked_, std::greater(), &sim::Expectation::tick);
  if (source_.scene) trace_.emplace(*source_.scene, test_);
}

std::optional<TestRun::Moment> TestRun::advance() {
  if (!started_) start();
  if (next_snapshot_ == test_.snapshots.size()) {
    check_expectations(std::numeric_limits<std::int64_t>::max());
    if (trace_) motion_ = trace_->record();
    trace_.reset();
    over_ = true;
    return std::nullopt;
  }
  const std::int64_t tick = test_.snapshots[next_snapshot_];
  check_expectations(tick);
  Moment moment{next_snapshot_++};
  if (trace_) moment.pose = trace_->pose_at(tick);
  return moment;
}

void TestRun::check_expectations(std::int64_t last_tick) {
  for (; !unchecked_.empty() && unchecked_.back()->tick <= last_tick; unchecked_.pop_back()) {
    const sim::Expectation& expectation = *unchecked_.back();
    const auto unmet =
        find_unmet(expectation, sim::inspect_json(trace_->pose_at(expectation.tick)));
    results_.push_back(
        named({.status = unmet ? Status::kFailed : Status::kPassed, .message = unmet.value_or("")},
              fmt::format("{}: {} at tick {}", test_.name, expectation.path, expectation.tick)));
  }
}

void TestRun::check(const Moment& moment, Worker& worker) {
  const std::int64_t tick = test_.snapshots[moment.index];
  const DisplayList frame =
      moment.pose ? sim::draw_frame(*moment.pose, test_.view) : *source_.frame;
  const PixelRect area = sim::area_of(frame.size(), test_.crop);
  sim::render_part(frame, area, worker.renderer, worker.image);

  GoldenImage golden{folder_ / golden_name(test_.name, tick), tolerance_of(test_, area)};
  if (recorded_ && recorded_->snapshots.contains(tick))
    golden.recorded = &recorded_->snapshots.at(tick);
  const Verdict& verdict =
      verdicts_[moment.index].emplace(judge(worker.image, golden, update_, attachments_));

  // A golden image that stays, though the picture has drifted, keeps the drawing that made it.
  SnapshotRecord& snapshot = snapshots_[moment.index];
  const bool keep = verdict.tolerated && verdict.record_applies && golden.recorded != nullptr;
  snapshot = {area, verdict.pixel_hash, verdict.file_hash,
              keep ? golden.recorded->drawings : drawing_hashes(frame)};
}

void TestRun::stop(const InputError& error) {
  over_ = true;
  if (std::exchange(broken_, true)) return;
  const Place place = !error.place().file.empty() ? error.place()
                      : !test_.place.file.empty() ? test_.place
                                                  : Place{source_.file.string()};
  results_.push_back(
      named({.status = Status::kError, .message = Error(place, error.cause()).what()}, test_.name));
}

Record TestRun::current_record() const {
  Record record{raster::kRendererRevision, sim::physics_is_portable(), {}, motion_};
  for (std::size_t i = 0; i < snapshots_.size(); ++i)
    record.snapshots[test_.snapshots[i]] = snapshots_[i];
  return record;
}

std::vector<std::string> TestRun::blame_for(std::size_t index, const Record& now) const {
  const std::int64_t tick = test_.snapshots[index];
  if (!recorded_) return {"no blame without a record: " + why_no_record_};
  if (verdicts_[index]->record_applies) return blame(*recorded_, now, tick);
  return {
      "the golden image is not the one in its record: it was edited, or merged without the record"};
}

std::vector<Result> TestRun::finish() {
  const Record now = current_record();
  const std::string text = record_text(now);
  const bool changed = !broken_ && !snapshots_.empty() && text != recorded_text_;
  if (changed && update_) write_file_atomically(folder_ / record_name(test_.name), text);

  std::string attached;
  for (std::size_t i = 0; i < verdicts_.size(); ++i) {
    if (!verdicts_[i]) continue;
    const std::string golden = golden_name(test_.name, test_.snapshots[i]);
    Result result = named(verdicts_[i]->result, std::filesystem::path(golden).stem().string());
    result.golden = golden;
    if (verdicts_[i]->differed && !broken_) result.blame = blame_for(i, now);
    if (changed && is_failure(result.status)) {
      if (attached.empty()) attached = attachments_.add(text, ".record");
      result.record = attached;
    }
    results_.push_back(std::move(result));
  }
  return std::move(results_);
}

Result TestRun::named(Result result, const std::string& leaf) const {
  result.name = result_name(folder_, leaf);
  result.source = source_.file.string();
  result.test = test_.name;
  return result;
}

}  // namespace tendril::golden
