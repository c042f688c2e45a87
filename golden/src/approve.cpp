// A report may come from anywhere, so it never chooses a path freely: it names a scene that must be
// here, and a file in that scene's golden folder.

#include "golden/src/approve.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "golden/src/blame/record.h"
#include "golden/src/report/report_folder.h"
#include "golden/src/suite/layout.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/hash.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

// By whole parts: "cave", "pull" and "cave/pull-30" name scenes/cave/pull-30, and "pull-3" does
// not.
bool is_named(const Result& result, const std::string& name) {
  const std::string part =
      "/" + fs::path(name).lexically_normal().string() + (name.ends_with('/') ? "" : "/");
  const fs::path folder = golden_folder(result.source);
  return std::ranges::any_of(std::array{result.name, result_name(folder, result.test),
                                        result.source, (folder / result.golden).string()},
                             [&](const std::string& whole) {
                               return ("/" + whole + "/").find(part) != std::string::npos;
                             });
}

std::vector<Result*> choose(Report& report, const std::vector<std::string>& names,
                            const Place& place) {
  std::vector<Result*> chosen;
  for (Result& result : report.results) {
    const auto names_it = [&](const std::string& name) { return is_named(result, name); };
    if (result.has_new_picture() && (names.empty() || std::ranges::any_of(names, names_it))) {
      chosen.push_back(&result);
    }
  }
  for (const std::string& name : names) {
    if (std::ranges::any_of(chosen, [&](const Result* result) { return is_named(*result, name); }))
      continue;
    throw InputError(place, fmt::format(R"(the report has no new picture called "{}")", name));
  }
  return chosen;
}

void check(const Result& result, const Attachments& attachments, const Place& place) {
  const auto is_plain = [](const std::string& name) {
    return name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
  };
  if (!is_plain(result.golden) || !is_plain(result.test) || !result.golden.ends_with(".png")) {
    throw InputError(
        place, fmt::format(R"(the report is damaged: "{}" is not a golden image)", result.golden));
  }
  if (!fs::is_regular_file(result.source)) {
    throw InputError(place,
                     fmt::format("the report is about {}, which is not here; approve it from "
                                 "the folder that its tests were run in",
                                 result.source));
  }
  raster::stored_image_size(attachments.read(result.actual), place);
  if (!result.record.empty()) parse_record(attachments.read(result.record), result.record);
}

// `accepted` has the hashes of the files that are about to be replaced.
bool describes_goldens(const Record& record, const fs::path& folder, const std::string& test,
                       const std::map<fs::path, std::uint64_t>& accepted) {
  return std::ranges::all_of(record.snapshots, [&](const auto& entry) {
    const fs::path file = folder / golden_name(test, entry.first);
    if (accepted.contains(file)) return accepted.at(file) == entry.second.file_hash;
    return fs::is_regular_file(file) &&
           hash_bytes(read_file(file, raster::kMaxDecodedImageBytes)) == entry.second.file_hash;
  });
}

}  // namespace

Report approve(const fs::path& report_folder, const std::vector<std::string>& names) {
  const Place place{report_folder.string()};
  const Attachments attachments(report_folder);
  Report report = read_report(report_folder);
  const std::vector<Result*> chosen = choose(report, names, place);
  if (chosen.empty() && !report.passed()) {
    throw InputError(place,
                     "the report has failures, but no new picture from `tendril test` to approve");
  }
  for (const Result* result : chosen) check(*result, attachments, place);

  FileBatch files;
  std::map<fs::path, std::uint64_t> accepted;
  std::map<fs::path, const Result*> records;
  for (Result* result : chosen) {
    const fs::path folder = golden_folder(result->source);
    const std::string picture = attachments.read(result->actual);
    files.add(folder / result->golden, picture);
    accepted[folder / result->golden] = hash_bytes(picture);
    if (!result->record.empty()) records[folder / record_name(result->test)] = result;
    result->status = Status::kUpdated;
    result->message.clear();
    result->blame.clear();
  }
  // A test keeps its old record until all of its new pictures are in.
  for (const auto& [file, result] : records) {
    const std::string text = attachments.read(result->record);
    const Record record = parse_record(text, result->record);
    if (describes_goldens(record, file.parent_path(), result->test, accepted))
      files.add(file, text);
  }
  files.commit();
  report.sort();
  return report;
}

}  // namespace tendril::golden
