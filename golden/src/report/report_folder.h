// A report on disk: index.html for people, report.json for `approve` and `merge`, and attachments.

#pragma once

#include <filesystem>

#include "golden/src/report/attachments.h"

namespace tendril::golden {

bool is_report_folder(const std::filesystem::path& folder);

// Where a command writes its results. Either path may be empty.
struct Outputs {
  std::filesystem::path report_folder;
  std::filesystem::path junit_file;

  // Throws, before any work, if either cannot be written or would replace someone's file.
  Attachments prepare() const;
  void write(const Report& report) const;
};

// Throws InputError.
Report read_report(const std::filesystem::path& folder);

}  // namespace tendril::golden
