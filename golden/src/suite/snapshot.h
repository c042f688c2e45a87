#pragma once

#include <tendril/golden/compare.h>

#include <filesystem>

#include "golden/src/blame/record.h"
#include "golden/src/report/attachments.h"

namespace tendril::golden {

struct GoldenImage {
  std::filesystem::path file;
  Tolerance tolerance;
  const SnapshotRecord* recorded = nullptr;
};

struct Verdict {
  Result result;  // without its names or blame
  // Of the golden image as it is, or as it would be after accepting this picture.
  std::uint64_t pixel_hash = 0;
  std::uint64_t file_hash = 0;
  bool differed = false;        // from a golden image that could be read
  bool tolerated = false;       // it passed, but is not identical
  bool record_applies = false;  // the record was made with the golden image that was found
};

// Compares a picture with its golden image, and with `update` replaces one that does not match.
// Throws EnvironmentError.
Verdict judge(const Image& actual, const GoldenImage& golden, bool update,
              const Attachments& attachments);

}  // namespace tendril::golden
