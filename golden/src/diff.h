#pragma once

#include <tendril/golden/compare.h>

#include <filesystem>

#include "golden/src/report/attachments.h"

namespace tendril::golden {

struct DiffOptions {
  std::filesystem::path expected;  // two images, or two folders
  std::filesystem::path actual;
  std::filesystem::path output;  // the amplified difference, or a folder for them; may be empty
  Tolerance tolerance;
  int threads = 0;
};

// Images in folders are paired by their paths inside them, and a damaged one is an error among the
// results. Throws InputError and EnvironmentError.
Report diff(const DiffOptions& options, const Attachments& attachments);

}  // namespace tendril::golden
