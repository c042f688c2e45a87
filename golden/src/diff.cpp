#include "golden/src/diff.h"

#include <tendril/raster/image_file.h>

#include <array>
#include <set>

#include "golden/src/compare/difference.h"
#include "golden/src/report/report_folder.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/system/files.h"
#include "support/src/system/thread_pool.h"
#include "support/src/text.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

struct Picture {
  std::string bytes;
  Image image;
};

Picture read_picture(const fs::path& file) {
  Picture picture{read_file(file, raster::kMaxDecodedImageBytes)};
  picture.image = raster::decode_image(picture.bytes, {file.string()});
  return picture;
}

Result compare(const std::string& name, const Picture& expected, const Picture& actual,
               const Tolerance& tolerance, const Attachments& attachments) {
  const std::optional<std::string> mismatch =
      find_mismatch(expected.image, actual.image, tolerance);
  if (!mismatch) return {name};
  Result result{name, Status::kFailed, *mismatch};
  result.expected = attachments.add_image(expected.bytes);
  result.actual = attachments.add_image(actual.bytes);
  result.difference = attachments.add_difference(expected.image, actual.image, tolerance);
  return result;
}

Result diff_files(const DiffOptions& options, const Attachments& attachments, ThreadPool& pool) {
  if (!options.output.empty()) raster::image_format_of(options.output);
  std::array<Picture, 2> pair;
  pool.run(2, [&](int side, int) {
    pair[side] = read_picture(side == 0 ? options.expected : options.actual);
  });
  Result result;
  pool.run(options.output.empty() ? 1 : 2, [&](int job, int) {
    if (job == 0) {
      result = compare(options.actual.string(), pair[0], pair[1], options.tolerance, attachments);
    } else {
      save_image(difference_picture(pair[0].image, pair[1].image, options.tolerance),
                 options.output);
    }
  });
  return result;
}

void add_image_names(const fs::path& root, const fs::path& inside, std::set<fs::path>& names) {
  for (const fs::directory_entry& entry : fs::directory_iterator(root / inside)) {
    const fs::path name = entry.path().filename();
    const std::string extension = lower_case(name.extension().string());
    if (name.string().starts_with('.')) continue;
    if (entry.is_directory()) {
      if (!entry.is_symlink() && !is_report_folder(entry.path()))
        add_image_names(root, inside / name, names);
    } else if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
      names.insert(inside / name);
    }
  }
}

Result diff_in_folders(const fs::path& name, const DiffOptions& options,
                       const Attachments& attachments) {
  if (!fs::exists(options.actual / name)) {
    return {.name = name.string(),
            .status = Status::kMissing,
            .message = "it is only in " + options.expected.string(),
            .expected = attachments.add_image(read_picture(options.expected / name).bytes)};
  }
  const Picture actual = read_picture(options.actual / name);
  if (!fs::exists(options.expected / name)) {
    return {.name = name.string(),
            .status = Status::kOrphan,
            .message = "it is only in " + options.actual.string(),
            .actual = attachments.add_image(actual.bytes)};
  }
  const Picture expected = read_picture(options.expected / name);
  Result result = compare(name.string(), expected, actual, options.tolerance, attachments);
  if (result.status == Status::kFailed && !options.output.empty()) {
    save_image(difference_picture(expected.image, actual.image, options.tolerance),
               options.output / name);
  }
  return result;
}

std::vector<Result> diff_folders(const DiffOptions& options, const Attachments& attachments,
                                 ThreadPool& pool) {
  std::set<fs::path> found;
  add_image_names(options.expected, {}, found);
  add_image_names(options.actual, {}, found);
  if (found.empty()) throw InputError("neither folder holds a PNG or a JPEG");
  const std::vector<fs::path> names(found.begin(), found.end());
  std::vector<Result> results(names.size());
  pool.run(static_cast<int>(names.size()), [&](int index, int) {
    try {
      results[index] = diff_in_folders(names[index], options, attachments);
    } catch (const InputError& error) {
      results[index] = {names[index].string(), Status::kError, error.what()};
    }
  });
  return results;
}

void check_paths(const DiffOptions& options) {
  const bool folders = fs::is_directory(options.expected) || fs::is_directory(options.actual);
  for (const fs::path& input : {options.expected, options.actual}) {
    if (folders && !fs::is_directory(input)) {
      throw InputError({input.string()}, "this is not a folder; compare two images or two folders");
    }
    std::error_code missing;
    if (fs::equivalent(input, options.output, missing)) {
      throw InputError({input.string()},
                       "the output would replace this input; give -o another name");
    }
  }
}

}  // namespace

Report diff(const DiffOptions& options, const Attachments& attachments) {
  check_paths(options);
  ThreadPool pool(options.threads);
  Report report;
  if (fs::is_directory(options.expected)) {
    report.results = diff_folders(options, attachments, pool);
  } else {
    report.results = {diff_files(options, attachments, pool)};
  }
  report.sort();
  return report;
}

}  // namespace tendril::golden
