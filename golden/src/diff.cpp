#include "golden/src/diff.h"

#include <fmt/core.h>
#include <tendril/raster/image_file.h>

#include <array>
#include <set>

#include "golden/src/compare/difference.h"
#include "golden/src/tolerance_file.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/hash.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"
#include "support/src/system/thread_pool.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

struct Pair {
  fs::path name;
  fs::path expected;
  fs::path actual;
  fs::path output;  // may be empty
  // Where an approved picture goes: a folder, and a path in it. Empty if none can be approved.
  fs::path expected_folder;
  fs::path path_in_folder;
};

struct PictureFile {
  std::string bytes;
  Image image;
  std::vector<std::uint16_t> deep_samples;

  void decode(const fs::path& file) {
    image = raster::decode_image(bytes, {file.string()});
    deep_samples = raster::decode_deep_samples(bytes, {file.string()});
  }
  operator Picture() const { return {image, deep_samples}; }
};

// Inputs have been noted by then, and under --update the expected pictures are not among them.
PictureFile read_picture(const fs::path& file) {
  return {read_earlier_output(file, raster::kMaxDecodedImageBytes)};
}

class Comparison {
 public:
  Comparison(const DiffOptions& options, const Attachments& attachments, bool of_folders)
      : options_(options), attachments_(attachments), of_folders_(of_folders) {}

  // Throws InputError for a file that cannot be read.
  Result run(const Pair& pair, ThreadPool& pool) const {
    const Stopwatch stopwatch;
    const bool may_be_new = of_folders_ || options_.update;
    Result result = of_folders_ && !fs::exists(pair.actual)    ? only_expected(pair)
                    : may_be_new && !fs::exists(pair.expected) ? only_actual(pair)
                                                               : compare(pair, pool);
    result.seconds = stopwatch.seconds();
    return result;
  }

 private:
  Result only_expected(const Pair& pair) const {
    PictureFile expected = read_picture(pair.expected);
    expected.decode(pair.expected);
    Result result{.status = Status::kMissing,
                  .message = "it is only in " + options_.expected.string(),
                  .expected = attachments_.add_image(expected.bytes)};
    if (options_.remove_missing) {
      fs::remove(pair.expected);
      result.status = Status::kRemoved;
    }
    return result;
  }

  Result only_actual(const Pair& pair) const {
    PictureFile actual = read_picture(pair.actual);
    actual.decode(pair.actual);
    const std::string message =
        options_.update ? "a new picture" : "it is only in " + options_.actual.string();
    return settle(pair, actual, {.status = Status::kOrphan, .message = message});
  }

  Result compare(const Pair& pair, ThreadPool& pool) const {
    const Tolerance tolerance = tolerance_beside(pair.expected, options_.tolerance);
    const std::array paths{pair.expected, pair.actual};
    std::array<PictureFile, 2> files;
    pool.run(2, [&](int side, int) { files[side] = read_picture(paths[side]); });
    // One of two equal files is still decoded, since both may be damaged.
    const int distinct = files[0].bytes == files[1].bytes ? 1 : 2;
    pool.run(distinct, [&](int side, int) { files[side].decode(paths[side]); });
    const PictureFile& expected = files[0];
    const PictureFile& actual = files[distinct - 1];

    std::optional<std::string> mismatch;
    const auto save_difference = [&] {
      const Image picture = difference_picture(expected, actual, tolerance);
      if (raster::image_format_of(pair.output) == raster::ImageFormat::kPng) {
        write_file_atomically(pair.output, raster::encode_png(picture, raster::PngEffort::kLeast));
      } else {
        save_image(picture, pair.output);
      }
    };
    pool.run(of_folders_ || pair.output.empty() ? 1 : 2, [&](int job, int) {
      if (job == 1) save_difference();
      if (job == 0 && distinct == 2) mismatch = describe_mismatch(expected, actual, tolerance);
    });
    if (!mismatch) return {};
    if (of_folders_ && !pair.output.empty()) save_difference();
    return settle(pair, actual,
                  {.status = Status::kFailed,
                   .message = *mismatch,
                   .expected = attachments_.add_image(expected.bytes),
                   .difference = attachments_.add_difference(expected, actual, tolerance)});
  }

  Result settle(const Pair& pair, const PictureFile& actual, Result result) const {
    result.actual = attachments_.add_image(actual.bytes);
    if (options_.update) {
      write_file_atomically(pair.expected, actual.bytes);
      result.status = Status::kUpdated;
    }
    return result;
  }

  const DiffOptions& options_;
  const Attachments& attachments_;
  bool of_folders_;
};

Result named(Result result, const Pair& pair) {
  result.name = pair.name.string();
  result.group = pair.expected.parent_path().string();
  result.source = pair.expected_folder.string();
  result.golden = pair.path_in_folder.string();
  return result;
}

// One of the folders may lie inside another.
void add_image_names(const DiffOptions& options, const fs::path& root, const fs::path& inside,
                     std::set<fs::path>& names) {
  for (const fs::directory_entry& entry : fs::directory_iterator(root / inside)) {
    const fs::path name = inside / entry.path().filename();
    if (name.filename().string().starts_with('.')) continue;
    if (!entry.is_directory()) {
      if (raster::format_by_name(name)) names.insert(name);
      continue;
    }
    std::error_code absent;
    if (entry.is_symlink() || is_report_folder(entry) ||
        fs::equivalent(entry, options.expected, absent) ||
        fs::equivalent(entry, options.actual, absent)) {
      continue;
    }
    add_image_names(options, root, name, names);
  }
}

std::vector<Pair> pairs_in_folders(const DiffOptions& options) {
  std::set<fs::path> names;
  for (const fs::path& folder : {options.expected, options.actual}) {
    if (options.update && folder == options.expected && !fs::exists(folder)) continue;
    if (!fs::is_directory(folder)) {
      throw InputError({folder.string()},
                       "this is not a folder; compare two images or two folders");
    }
    std::error_code absent;
    if (fs::equivalent(folder, destination_of(options.output), absent)) {
      throw InputError({folder.string()},
                       "the output would overwrite this input; give it another name");
    }
    add_image_names(options, folder, {}, names);
  }
  if (names.empty()) throw InputError("neither folder holds a PNG or a JPEG");
  std::vector<Pair> pairs;
  pairs.reserve(names.size());
  for (const fs::path& name : names) {
    pairs.push_back({name, options.expected / name, options.actual / name,
                     options.output.empty() ? "" : options.output / name, options.expected, name});
  }
  return pairs;
}

Pair pair_of_files(const DiffOptions& options) {
  if (!options.output.empty()) raster::image_format_of(options.output);
  Pair pair{options.actual, options.expected, options.actual, options.output};
  const auto format = raster::format_by_name(options.expected);
  if (format && format == raster::format_by_name(options.actual)) {
    pair.expected_folder =
        options.expected.has_parent_path() ? options.expected.parent_path() : ".";
    pair.path_in_folder = options.expected.filename();
  } else if (options.update) {
    throw InputError({options.expected.string()},
                     "--update copies the actual file here, so both names must end in .png, or "
                     "both in .jpg");
  }
  return pair;
}

// Pictures are read and written side by side, so all are checked first.
void protect_inputs(const std::vector<Pair>& pairs, const DiffOptions& options) {
  if (options.update && !options.output.empty()) {
    throw InputError("give --update or -o, not both; --report shows what --update changed");
  }
  for (const Pair& pair : pairs) {
    note_input(pair.actual);
    note_input(tolerance_file_of(pair.expected));
    if (!options.update) note_input(pair.expected);
  }
  for (const Pair& pair : pairs) {
    if (!pair.output.empty()) refuse_if_input(pair.output);
    std::error_code absent;
    if (options.update && !fs::equivalent(pair.expected, pair.actual, absent))
      refuse_if_input(pair.expected);
  }
}

}  // namespace

Report diff(const DiffOptions& options, const Outputs& outputs) {
  const bool of_folders = fs::is_directory(options.expected) || fs::is_directory(options.actual);
  std::vector<Pair> pairs =
      of_folders ? pairs_in_folders(options) : std::vector{pair_of_files(options)};
  protect_inputs(pairs, options);
  std::erase_if(pairs, [&](const Pair& pair) {
    return pair.name.string().find(options.filter) == std::string::npos;
  });
  if (pairs.empty()) throw InputError(fmt::format(R"(no picture matches "{}")", options.filter));

  Hasher names;
  std::vector<const Pair*> dealt;
  for (std::int64_t i = 0; i < std::ssize(pairs); ++i) {
    names.add_all(pairs[i].name.string());
    if (options.shard.takes(i)) dealt.push_back(&pairs[i]);
  }
  Report report{options.shard, names.value(), std::vector<Result>(dealt.size())};
  const Attachments attachments = outputs.prepare();
  const Comparison comparison(options, attachments, of_folders);
  // A single pair has the threads to itself.
  ThreadPool across(dealt.size() > 1 ? options.threads : 1);
  across.run(static_cast<int>(dealt.size()), [&](int index, int) {
    ThreadPool within(dealt.size() > 1 || options.threads == 1 ? 1 : 2);
    Result& result = report.results[index];
    try {
      result = comparison.run(*dealt[index], within);
    } catch (const InputError& error) {
      if (!of_folders) throw;
      result = {.status = Status::kError, .message = error.what()};
    }
    result = named(std::move(result), *dealt[index]);
  });
  report.sort();
  return report;
}

}  // namespace tendril::golden
