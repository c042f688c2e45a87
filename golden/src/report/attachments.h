#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "golden/src/compare/difference.h"
#include "golden/src/report/report.h"

namespace tendril::golden {

// The files that a report's results refer to. Each is named by the hash of its bytes, so that
// reports merge without clashes and damage shows. Any thread may add one.
class Attachments {
 public:
  // With an empty path there is no report, and nothing is kept.
  explicit Attachments(std::filesystem::path report_folder) : root_(std::move(report_folder)) {}

  bool enabled() const { return !root_.empty(); }
  static std::string relative_path(const std::string& name);

  // Finds out before a long run whether the report can be written. Throws EnvironmentError if not.
  void prepare() const;

  // Returns its name.
  std::string add(std::string_view bytes, std::string_view extension) const;
  std::string add_image(std::string_view png_or_jpeg) const;
  std::string add_difference(Picture expected, Picture actual, const Tolerance& tolerance) const;

  // Throws InputError if it is missing or damaged.
  std::string read(const std::string& name) const;

  // Removes those of earlier runs.
  void keep_only_those_of(const Report& report) const;

 private:
  std::filesystem::path root_;
};

}  // namespace tendril::golden
