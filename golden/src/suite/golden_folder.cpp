#include "golden/src/suite/golden_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "golden/src/compare/difference.h"
#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/hash.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxRecordBytes = std::size_t{256} << 20;

bool is_record(const fs::path& file) { return file.extension() == ".record"; }

bool is_named_like_ours(const fs::path& file) {
  const std::string stem = file.stem().string();
  const std::size_t dash = stem.find_last_not_of("0123456789");
  return is_record(file) || (dash < stem.size() - 1 && stem[dash] == '-');
}

std::vector<fs::path> images_and_records_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, no_folder)) {
    const fs::path& file = entry.path();
    if (entry.is_directory() || file.filename().string().starts_with('.')) continue;
    if (is_record(file) || file.extension() == ".png") files.push_back(file);
  }
  return files;
}

// An image that was only compressed again is still the same.
bool is_as_recorded(const fs::path& image, const SnapshotRecord& recorded) {
  try {
    const std::string bytes = read_earlier_output(image, raster::kMaxDecodedImageBytes);
    return hash_bytes(bytes) == recorded.file_hash ||
           pixel_hash(raster::decode_image(bytes, {})) == recorded.pixel_hash;
  } catch (const InputError&) {
    return false;
  }
}

// Those of `orphans` that are readable records, or images that such a record describes.
std::set<fs::path> written_by_tendril(const std::set<fs::path>& orphans,
                                      const std::vector<fs::path>& files) {
  std::set<fs::path> ours;
  for (const fs::path& file : files) {
    if (!is_record(file)) continue;
    const std::string test = file.stem().string();
    try {
      const StoredRecord stored = read_record(file.parent_path(), test);
      if (stored.why_unreadable.empty()) ours.insert(file);
      for (const RecordedRun& run : stored.record.runs) {
        for (const auto& [tick, snapshot] : run.snapshots) {
          const fs::path image = file.parent_path() / golden_name(test, tick);
          if (orphans.contains(image) && is_as_recorded(image, snapshot)) ours.insert(image);
        }
      }
    } catch (const NewerRecordError&) {
      continue;
    }
  }
  return ours;
}

}  // namespace

fs::path golden_folder(const fs::path& tested_file) {
  const fs::path stem = tested_file.stem();
  return tested_file.parent_path() / "golden" /
         (raster::has_draw_list_name(tested_file) ? stem.stem() : stem);
}

std::string golden_name(const std::string& test, std::int64_t tick) {
  return fmt::format("{}-{}.png", test, tick);
}

std::string record_name(const std::string& test) { return test + ".record"; }

std::string result_name(const fs::path& golden_folder, const std::string& leaf) {
  return (golden_folder.parent_path().parent_path() / golden_folder.filename() / leaf).string();
}

StoredRecord read_record(const fs::path& folder, const std::string& test) {
  const fs::path file = folder / record_name(test);
  StoredRecord stored;
  try {
    stored.text = read_earlier_output(file, kMaxRecordBytes);
    stored.record = parse_record(stored.text, file.string());
  } catch (const NewerRecordError&) {
    throw;
  } catch (const InputError& error) {
    stored.why_unreadable = fmt::format("{}: {}", file.string(), error.cause());
  }
  for (const std::int64_t tick : stored.record.ticks()) {
    std::error_code unreachable;
    if (!fs::exists(folder / golden_name(test, tick), unreachable)) stored.record.forget(tick);
  }
  return stored;
}

bool looks_like_golden_folder(const fs::path& folder) {
  return std::ranges::any_of(images_and_records_in(folder), is_named_like_ours);
}

std::vector<Result> settle_orphans(const fs::path& folder, const std::set<std::string>& expected,
                                   bool remove) {
  if (remove) remove_abandoned_drafts(folder);
  const std::vector<fs::path> files = images_and_records_in(folder);
  std::set<fs::path> orphans;
  for (const fs::path& file : files) {
    if (!expected.contains(file.filename().string()) && !is_input(file)) orphans.insert(file);
  }
  if (orphans.empty()) return {};
  const std::set<fs::path> ours = written_by_tendril(orphans, files);

  std::vector<Result> results;
  for (const fs::path& file : orphans) {
    Result& result = results.emplace_back(Result{file.string()});
    result.group = result_name(folder, "");
    if (ours.contains(file)) {
      result.status = remove ? Status::kRemoved : Status::kOrphan;
      result.message = "no test makes this file";
      if (remove) fs::remove(file);
    } else if (!expected.empty() && is_named_like_ours(file)) {
      result.status = Status::kOrphan;
      result.message =
          "no test makes this file, and no record shows that Tendril wrote it; move or delete it "
          "yourself";
    } else {
      result.status = Status::kKept;
      result.message = "no test makes this file, and no record shows that Tendril wrote it";
    }
  }
  if (!remove) return results;
  // The records that stay forget the images that went.
  for (const fs::path& file : ours) {
    if (!is_record(file) || orphans.contains(file)) continue;
    const StoredRecord stored = read_record(folder, file.stem().string());
    const std::string text = record_text(stored.record);
    if (text != stored.text) write_file_atomically(file, text);
  }
  std::error_code not_empty;
  if (!fs::is_symlink(folder)) fs::remove(folder, not_empty);
  return results;
}

}  // namespace tendril::golden
