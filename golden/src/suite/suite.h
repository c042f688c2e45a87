#pragma once

#include <tendril/raster/render.h>

#include <filesystem>
#include <functional>
#include <optional>

#include "golden/src/report/attachments.h"

namespace tendril::golden {

// Which of the pictures that fail become golden images.
enum class Accept { kNothing, kUpgrades, kAll };

struct SuiteOptions {
  std::vector<std::filesystem::path> paths;  // files, and folders to search
  std::vector<std::string> overrides;        // PATH=VALUE
  std::string filter;                        // part of a test's, a snapshot's or a file's name
  std::optional<std::string> only_test;      // a test's whole name
  Shard shard;
  Accept accept = Accept::kNothing;
  RenderOptions render;
  // Either may be empty. Any thread may report progress; its total grows as files are read.
  std::function<void(std::int64_t done, std::int64_t total)> progress;
  std::function<void(std::string_view line)> warn;
};

// Runs the tests on all threads, and returns their results sorted. A file that cannot be loaded is
// an error among them. Throws InputError if there is no test at all, and EnvironmentError.
Report run_suite(const SuiteOptions& options, const Attachments& attachments);

}  // namespace tendril::golden
