// Files are taken a few at a time, so that memory does not grow with the suite. Tests are dealt to
// shards in turn, in the order of their files' names.

#include "golden/src/suite/suite.h"

#include <algorithm>
#include <atomic>
#include <deque>

#include "golden/src/suite/layout.h"
#include "golden/src/suite/test_run.h"
#include "raster/src/formats/draw_list/replay.h"
#include "sim/src/tooling/scene_source.h"
#include "support/src/hash.h"
#include "support/src/system/thread_pool.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kFilesForEachThread = 4;

struct Loaded {
  Source source;
  std::vector<std::string> warnings;
  std::string error;
};

Loaded load(const fs::path& file, const sim::LoadOptions& options) {
  Loaded loaded{{file}};
  Source& source = loaded.source;
  try {
    if (raster::is_draw_list(file)) {
      const raster::DrawCommands commands = raster::read_draw_commands(file);
      source.frame = raster::record(commands);
      source.tests = {{.name = "default", .snapshots = {0}}};
      loaded.warnings = commands.warnings;
    } else {
      source.scene = sim::load_scene(file, options);
      source.tests = sim::tests_of(*source.scene);
      loaded.warnings = sim::warnings_of(*source.scene);
    }
  } catch (const InputError& error) {
    loaded.error = error.what();
  }
  return loaded;
}

std::set<std::string> expected_files(const Source& source) {
  std::set<std::string> names;
  for (const sim::SceneTest& test : source.tests) {
    if (!test.snapshots.empty()) names.insert(record_name(test.name));
    for (const std::int64_t tick : test.snapshots) names.insert(golden_name(test.name, tick));
  }
  return names;
}

class Suite {
 public:
  Suite(const SuiteOptions& options, const Attachments& attachments)
      : options_(options), attachments_(attachments), pool_(options.render.threads) {
    for (int i = 0; i < pool_.size(); ++i) workers_.push_back({Renderer({1, options.render.simd})});
  }

  Report run() && {
    const Discovery found = discover(options_.paths);
    for (std::span<const fs::path> rest = found.sources; !rest.empty();) {
      const std::size_t count = std::min(rest.size(), kFilesForEachThread * pool_.size());
      run_files(rest.first(count));
      rest = rest.subspan(count);
    }
    if (dealt_ == 0 && !saw_error_) throw no_tests(found);
    for (const fs::path& folder : found.abandoned) {
      std::ranges::copy(abandoned_files(folder), std::back_inserter(orphans_));
    }
    settle_orphans();
    report_.shard = options_.shard;
    report_.suite_hash = names_.value();
    report_.sort();
    return std::move(report_);
  }

 private:
  void run_files(std::span<const fs::path> files) {
    const int count = static_cast<int>(files.size());
    const sim::LoadOptions loading{.overrides = options_.overrides,
                                   .threads = std::max(pool_.size() / count, 1)};
    std::vector<Loaded> loaded(files.size());
    pool_.run(count, [&](int index, int) { loaded[index] = load(files[index], loading); });

    std::deque<TestRun> runs;
    for (const Loaded& file : loaded) choose_tests(file, runs);
    check_snapshots(runs);
    for (TestRun& run : runs) std::ranges::move(run.finish(), std::back_inserter(report_.results));
  }

  void choose_tests(const Loaded& loaded, std::deque<TestRun>& runs) {
    const Source& source = loaded.source;
    if (options_.warn) std::ranges::for_each(loaded.warnings, options_.warn);
    if (!loaded.error.empty()) {
      // Its tests' names are unknown, so no filter can rule it out.
      saw_error_ = true;
      if (options_.shard.index == 1)
        report_.results.push_back({source.file.string(), Status::kError, loaded.error});
      return;
    }
    const fs::path folder = golden_folder(source.file);
    std::ranges::copy(orphans_in(folder, expected_files(source)), std::back_inserter(orphans_));
    for (const sim::SceneTest& test : source.tests) {
      if (!is_selected(source, test)) continue;
      names_.add_all((folder.filename() / test.name).string());
      if (dealt_++ % options_.shard.count != options_.shard.index - 1) continue;
      runs.emplace_back(source, test, options_.update, attachments_);
      total_ += std::ssize(test.snapshots);
    }
  }

  bool is_selected(const Source& source, const sim::SceneTest& test) const {
    if (options_.only_test) return test.name == *options_.only_test;
    const auto matches = [&](const std::string& name) {
      return name.find(options_.filter) != std::string::npos;
    };
    const fs::path folder = golden_folder(source.file);
    return matches(source.file.string()) || matches(result_name(folder, test.name)) ||
           std::ranges::any_of(test.snapshots, [&](std::int64_t tick) {
             return matches(result_name(folder, golden_name(test.name, tick)));
           });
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

  // Only a full run removes them. Of the shards, the first reports them.
  void settle_orphans() {
    const bool whole_suite = options_.filter.empty() && !options_.only_test;
    const bool answerable = options_.update ? options_.shard.count == 1 : options_.shard.index == 1;
    if (!whole_suite || !answerable) return;
    for (const fs::path& file : orphans_) {
      report_.results.push_back({file.string(),
                                 options_.update ? Status::kRemoved : Status::kOrphan,
                                 "no test makes this file"});
      if (!options_.update) continue;
      fs::remove(file);
      std::error_code not_empty;
      if (!fs::is_symlink(file.parent_path())) fs::remove(file.parent_path(), not_empty);
    }
  }

  InputError no_tests(const Discovery& found) const {
    if (!found.sources.empty()) {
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
  std::vector<fs::path> orphans_;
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
