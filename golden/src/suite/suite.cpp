// Files are taken a few at a time, so that memory does not grow with the suite. Tests are dealt to
// shards in turn, in the order of their files' names.

#include "golden/src/suite/suite.h"

#include <algorithm>
#include <atomic>
#include <deque>

#include "authoring/src/scenes/scene_tests.h"
#include "golden/src/suite/discovery.h"
#include "golden/src/suite/test_run.h"
#include "support/src/hash.h"
#include "support/src/system/thread_pool.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFilesForEachThread = 4;

std::set<std::string> expected_files(const TestedFile& file) {
  std::set<std::string> names;
  for (const sim::SceneTest& test : file.tests) {
    if (!test.snapshots.empty()) names.insert(record_name(test.name));
    for (const std::int64_t tick : test.snapshots) names.insert(golden_name(test.name, tick));
  }
  return names;
}

// Whether `filter` holds a part of `tick` and not all of it, as "idle-30" does of 300.
bool cuts_tick_short(std::string_view filter, std::int64_t tick) {
  if (filter.ends_with(".png")) filter.remove_suffix(4);
  const std::string_view digits = filter.substr(filter.find_last_not_of("0123456789") + 1);
  return !digits.empty() && digits != std::to_string(tick);
}

class Suite {
 public:
  Suite(const SuiteOptions& options, const Attachments& attachments)
      : options_(options), attachments_(attachments), pool_(options.render.threads) {
    for (int i = 0; i < pool_.size(); ++i) workers_.push_back({Renderer({1, options.render.simd})});
  }

  Report run() && {
    const Discovery found = discover(options_.paths);
    for (std::span<const fs::path> rest = found.files; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), kFilesForEachThread * pool_.size());
      run_files(rest.first(count));
      rest = rest.subspan(count);
    }
    if (dealt_ == 0 && !saw_error_) throw no_tests(found);
    for (const fs::path& folder : found.abandoned) expected_[folder];
    settle_all_orphans();
    report_.shard = options_.shard;
    report_.suite_hash = names_.value();
    report_.sort();
    return std::move(report_);
  }

 private:
  void run_files(std::span<const fs::path> paths) {
    const int count = static_cast<int>(paths.size());
    std::vector<TestedFile> files(paths.size());
    pool_.run(count, [&](int index, int) {
      files[index] =
          load_tested_file(paths[index], options_.overrides, std::max(pool_.size() / count, 1));
    });

    std::deque<TestRun> runs;
    for (const TestedFile& file : files) choose_tests(file, runs);
    for (const TestRun& run : runs) run.check_outputs();
    check_snapshots(runs);
    for (TestRun& run : runs) std::ranges::move(run.finish(), std::back_inserter(report_.results));
  }

  void choose_tests(const TestedFile& file, std::deque<TestRun>& runs) {
    if (options_.warn) std::ranges::for_each(file.warnings, options_.warn);
    const fs::path folder = golden_folder(file.path);
    if (!file.error.empty()) {
      // Its tests' names are unknown, so no filter can rule it out.
      saw_error_ = true;
      if (options_.shard.index != 1) return;
      report_.results.push_back({.name = file.path.string(),
                                 .status = Status::kError,
                                 .message = file.error,
                                 .group = result_name(folder, "")});
      return;
    }
    expected_[folder] = expected_files(file);
    for (const sim::SceneTest& test : file.tests) {
      const std::optional<std::vector<std::int64_t>> ticks = chosen_ticks(file, test);
      if (!ticks) continue;
      names_.add_all((folder.filename() / test.name).string());
      if (!options_.shard.takes(dealt_++)) continue;
      runs.emplace_back(file, test, *ticks, options_.accept, attachments_);
      total_ += std::ssize(*ticks);
    }
  }

  // Of the snapshots to check; nothing if the test is not to run.
  std::optional<std::vector<std::int64_t>> chosen_ticks(const TestedFile& file,
                                                        const sim::SceneTest& test) const {
    if (options_.only_test) {
      return test.name == *options_.only_test ? std::optional(test.snapshots) : std::nullopt;
    }
    const auto matches = [&](const std::string& name) {
      return name.find(options_.filter) != std::string::npos;
    };
    const fs::path folder = golden_folder(file.path);
    if (matches(file.path.string()) || matches(result_name(folder, test.name)))
      return test.snapshots;
    std::vector<std::int64_t> ticks = test.snapshots;
    std::erase_if(ticks, [&](std::int64_t tick) {
      return !matches(result_name(folder, golden_name(test.name, tick))) ||
             (options_.accept != Accept::kNothing && cuts_tick_short(options_.filter, tick));
    });
    return ticks.empty() ? std::nullopt : std::optional(ticks);
  }

  // Each thread starts tests of its own while there are any, and then helps with the others'.
  void check_snapshots(std::deque<TestRun>& runs) {
    std::atomic<std::size_t> started = 0;
    std::atomic<bool> aborted = false;
    pool_.run(pool_.size(), [&](int, int worker) {
      const auto drain = [&](TestRun& run) {
        while (!aborted && run.check_next(workers_[worker])) {
          if (options_.progress)
            options_.progress(std::min(++done_, total_), std::max<std::int64_t>(total_, 1));
        }
      };
      try {
        for (std::size_t next = started++; next < runs.size(); next = started++) drain(runs[next]);
        std::ranges::for_each(runs, drain);
      } catch (...) {
        aborted = true;
        throw;
      }
    });
  }

  // Only a full update removes them, once every input is known. The first shard reports them.
  void settle_all_orphans() {
    const bool whole_suite = options_.filter.empty() && !options_.only_test;
    const bool remove = options_.accept == Accept::kAll;
    if (!whole_suite || (remove ? options_.shard.count : options_.shard.index) != 1) return;
    for (const auto& [folder, names] : expected_) {
      std::ranges::move(settle_orphans(folder, names, remove), std::back_inserter(report_.results));
    }
  }

  InputError no_tests(const Discovery& found) const {
    if (!found.files.empty()) {
      return InputError("no test matches \"" + options_.only_test.value_or(options_.filter) + "\"");
    }
    return InputError(
        {options_.paths.size() == 1 ? options_.paths[0].string() : ""},
        "found no tests: no scene and no .draw.json file; `tendril new DIR` starts one");
  }

  const SuiteOptions& options_;
  const Attachments& attachments_;
  ThreadPool pool_;
  std::vector<Worker> workers_;
  Report report_;
  std::map<fs::path, std::set<std::string>> expected_;  // the files of each golden folder
  Hasher names_;
  std::int64_t dealt_ = 0;
  bool saw_error_ = false;
  std::atomic<std::int64_t> done_ = 0;
  std::int64_t total_ = 0;
};

}  // namespace

Report run_suite(const SuiteOptions& options, const Attachments& attachments) {
  return Suite(options, attachments).run();
}

}  // namespace tendril::golden
