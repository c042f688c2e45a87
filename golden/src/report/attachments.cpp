#include "golden/src/report/attachments.h"

#include <fmt/core.h>

#include <set>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/hash.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/files.h"
#include "support/src/system/inputs.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHashDigits = 16;

std::string hash_text(std::string_view bytes) { return fmt::format("{:016x}", hash_bytes(bytes)); }

bool is_attachment_name(std::string_view name) {
  if (name.find_first_not_of("0123456789abcdef") != kHashDigits) return false;
  const std::string_view extension = name.substr(kHashDigits);
  return extension == ".png" || extension == ".jpg" || extension == ".record";
}

}  // namespace

std::string Attachments::relative_path(const std::string& name) { return "attachments/" + name; }

void Attachments::prepare() const {
  if (!enabled()) return;
  try {
    check_writable(root_ / "probe");
  } catch (const EnvironmentError& error) {
    throw EnvironmentError({root_.string()}, "cannot write a report here: " + error.cause());
  }
}

std::string Attachments::add(std::string_view bytes, std::string_view extension) const {
  if (!enabled()) return {};
  std::string name = hash_text(bytes) + std::string(extension);
  // An input of that name has these very bytes.
  const fs::path file = root_ / relative_path(name);
  if (!is_input(file)) write_file_atomically(file, bytes);
  return name;
}

std::string Attachments::add_image(std::string_view png_or_jpeg) const {
  return add(png_or_jpeg, png_or_jpeg.starts_with('\xff') ? ".jpg" : ".png");
}

std::string Attachments::add_difference(Picture expected, Picture actual,
                                        const Tolerance& tolerance) const {
  if (!enabled()) return {};
  return add_image(raster::encode_png(difference_picture(expected, actual, tolerance),
                                      raster::PngEffort::kLeast));
}

std::string Attachments::read(const std::string& name) const {
  if (!is_attachment_name(name)) {
    throw InputError({root_.string()},
                     fmt::format(R"(the report is damaged: "{}" is not an attachment)", name));
  }
  const fs::path file = root_ / relative_path(name);
  std::string bytes = read_earlier_output(file, raster::kMaxDecodedImageBytes);
  if (!name.starts_with(hash_text(bytes))) {
    throw InputError({file.string()}, "this part of the report is damaged; fetch the report again");
  }
  return bytes;
}

void Attachments::keep_only_those_of(const Report& report) const {
  std::set<std::string> kept;
  for (const Result& result : report.results) {
    kept.insert({result.expected, result.actual, result.difference, result.record});
  }
  std::error_code no_folder;
  for (const auto& entry : fs::directory_iterator(root_ / relative_path(""), no_folder)) {
    const std::string name = entry.path().filename().string();
    if (is_attachment_name(name) && !kept.contains(name) && !is_input(entry.path()))
      fs::remove(entry.path());
  }
  remove_abandoned_drafts(root_ / relative_path(""));
}

}  // namespace tendril::golden
