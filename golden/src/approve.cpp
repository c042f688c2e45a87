// A report may come from anywhere, so it never chooses a path freely. A test's names a scene that
// must be here, and a file in that scene's golden folder. A diff's replaces or removes only the
// very picture that it compared, and adds pictures only under a folder that is here.

#include "golden/src/approve.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "golden/src/report/report_folder.h"
#include "golden/src/suite/golden_folder.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/hash.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

fs::path picture_file(const Result& result) {
  return (result.is_of_a_test() ? golden_folder(result.source) : fs::path(result.source)) /
         result.golden;
}

// By whole parts: "cave", "pull" and "cave/pull-30" name scenes/cave/pull-30, and "pull-3" does
// not.
bool is_named(const Result& result, const std::string& name) {
  const std::string part =
      "/" + fs::path(name).lexically_normal().string() + (name.ends_with('/') ? "" : "/");
  const std::string family = result.is_of_a_test()
                                 ? result_name(golden_folder(result.source), result.test)
                                 : fs::path(result.name).replace_extension().string();
  return std::ranges::any_of(
      std::array{result.name, family, result.source, picture_file(result).string()},
      [&](const std::string& whole) {
        return ("/" + whole + "/").find(part) != std::string::npos;
      });
}

std::vector<Result*> choose(Report& report, const std::vector<std::string>& names,
                            bool remove_missing, const Place& place) {
  std::vector<Result*> chosen;
  for (Result& result : report.results) {
    const auto names_it = [&](const std::string& name) { return is_named(result, name); };
    if ((result.has_new_picture() || (remove_missing && result.is_unpaired())) &&
        (names.empty() || std::ranges::any_of(names, names_it))) {
      chosen.push_back(&result);
    }
  }
  const char* hint = std::ranges::any_of(report.results, &Result::is_unpaired) && !remove_missing
                         ? "; --remove-missing removes an expected picture"
                         : "";
  for (const std::string& name : names) {
    if (std::ranges::any_of(chosen, [&](const Result* result) { return is_named(*result, name); }))
      continue;
    throw InputError(place,
                     fmt::format(R"(the report has no new picture called "{}"{})", name, hint));
  }
  if (chosen.empty() && !report.passed()) {
    throw InputError(place,
                     fmt::format("the report has failures, but no new picture to approve{}", hint));
  }
  return chosen;
}

bool has_harmless_path(const Result& result) {
  if ((result.source + result.test + result.golden).find('\0') != std::string::npos) return false;
  if (result.is_of_a_test()) {
    return (result.test + result.golden).find('/') == std::string::npos &&
           result.golden.ends_with(".png");
  }
  const fs::path path = result.golden;
  return path.is_relative() && std::find(path.begin(), path.end(), "..") == path.end() &&
         raster::format_by_name(path);
}

void check(const Result& result, const Attachments& attachments, const Place& place) {
  if (!has_harmless_path(result)) {
    throw InputError(
        place, fmt::format(R"(the report is damaged: "{}" is not a golden image)", result.golden));
  }
  if (result.is_of_a_test() ? !fs::is_regular_file(result.source)
                            : !fs::is_directory(result.source)) {
    throw InputError(place,
                     fmt::format("the report is about {}, which is not here; approve it from "
                                 "the folder that its tests were run in",
                                 result.source));
  }
  if (!result.is_unpaired()) raster::stored_image_size(attachments.read(result.actual), place);
  const fs::path file = picture_file(result);
  refuse_if_input(file);
  if (result.is_of_a_test() || !fs::exists(file)) return;
  const std::string bytes = read_earlier_output(file, raster::kMaxDecodedImageBytes);
  for (const std::string& name : {result.expected, result.actual}) {
    if (!name.empty() && attachments.read(name) == bytes) return;
  }
  throw InputError({file.string()},
                   "this is not the picture that the report compared; run `tendril diff` again");
}

// The record here takes from the report's what that says of the golden images as they will be.
// `accepted` has the hashes of those that are about to be replaced.
Record merged_record(const Result& result, const Attachments& attachments,
                     const std::map<fs::path, std::uint64_t>& accepted) {
  const fs::path folder = golden_folder(result.source);
  Record record = read_record(folder, result.test).record;
  for (RecordedRun& run : parse_record(attachments.read(result.record), result.record).runs) {
    std::erase_if(run.snapshots, [&](const auto& entry) {
      const fs::path file = folder / golden_name(result.test, entry.first);
      if (accepted.contains(file)) return accepted.at(file) != entry.second.file_hash;
      return !fs::is_regular_file(file) ||
             hash_bytes(read_earlier_output(file, raster::kMaxDecodedImageBytes)) !=
                 entry.second.file_hash;
    });
    record.adopt(std::move(run));
  }
  return record;
}

}  // namespace

Report approve(const fs::path& report_folder, const std::vector<std::string>& names,
               bool remove_missing) {
  const Place place{report_folder.string()};
  const Attachments attachments(report_folder);
  Report report = read_report(report_folder);
  const std::vector<Result*> chosen = choose(report, names, remove_missing, place);
  for (const Result* result : chosen) check(*result, attachments, place);

  FileBatch files;
  std::map<fs::path, std::uint64_t> accepted;
  std::map<fs::path, const Result*> records;
  for (const Result* result : chosen) {
    if (result->is_unpaired()) continue;
    const std::string picture = attachments.read(result->actual);
    files.add(picture_file(*result), picture);
    accepted[picture_file(*result)] = hash_bytes(picture);
    if (result->is_of_a_test() && !result->record.empty())
      records[golden_folder(result->source) / record_name(result->test)] = result;
  }
  for (const auto& [file, result] : records) {
    files.add(file, record_text(merged_record(*result, attachments, accepted)));
  }
  files.commit();

  for (Result* result : chosen) {
    if (result->is_unpaired()) fs::remove(picture_file(*result));
    result->status = result->is_unpaired() ? Status::kRemoved : Status::kUpdated;
    result->message.clear();
    result->blame.clear();
  }
  report.sort();
  return report;
}

}  // namespace tendril::golden
