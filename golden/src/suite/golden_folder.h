// golden/NAME, beside a scene or a draw list: what its files are called, and which are Tendril's.

#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "golden/src/blame/record.h"
#include "golden/src/report/report.h"

namespace tendril::golden {

std::filesystem::path golden_folder(const std::filesystem::path& tested_file);
std::string golden_name(const std::string& test, std::int64_t tick);
std::string record_name(const std::string& test);

// What results call a golden image or a test: scenes/cave/pull-30 for scenes/golden/cave/pull-30.
std::string result_name(const std::filesystem::path& golden_folder, const std::string& leaf);

struct StoredRecord {
  std::string text;
  Record record;  // without snapshots whose golden images have gone
  std::string why_unreadable;
};

// One that is missing or damaged is empty. Throws NewerRecordError.
StoredRecord read_record(const std::filesystem::path& folder, const std::string& test);

// Whether it holds anything named like a golden image or a record.
bool looks_like_golden_folder(const std::filesystem::path& folder);

// Reports the images and records in `folder` that are not `expected`. With `remove`, it removes
// those that a record shows Tendril to have written. If no file of tests owns the folder, nothing
// is expected, and it may be another tool's.
std::vector<Result> settle_orphans(const std::filesystem::path& folder,
                                   const std::set<std::string>& expected, bool remove);

}  // namespace tendril::golden
