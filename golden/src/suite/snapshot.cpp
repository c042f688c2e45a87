#include "golden/src/suite/snapshot.h"

#include "golden/src/compare/difference.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/hash.h"
#include "support/src/system/files.h"

namespace tendril::golden {
namespace {

// Throws InputError for a golden image that cannot be read.
void compare(const Image& actual, const GoldenImage& golden, const Attachments& attachments,
             Verdict& verdict) {
  const std::string bytes = read_file(golden.file, raster::kMaxDecodedImageBytes);
  verdict.file_hash = hash_bytes(bytes);
  const SnapshotRecord* recorded = golden.recorded;
  if (recorded != nullptr && recorded->file_hash == verdict.file_hash &&
      recorded->pixel_hash == verdict.pixel_hash) {
    return;
  }
  const Image expected = raster::decode_image(bytes, {golden.file.string()});
  const std::uint64_t expected_hash = pixel_hash(expected);
  verdict.record_applies = recorded != nullptr && recorded->pixel_hash == expected_hash;
  const std::optional<std::string> mismatch = find_mismatch(expected, actual, golden.tolerance);
  if (!mismatch) {
    verdict.tolerated = expected_hash != verdict.pixel_hash;
    verdict.pixel_hash = expected_hash;
    return;
  }
  verdict.differed = true;
  verdict.result.status = Status::kFailed;
  verdict.result.message = *mismatch;
  verdict.result.expected = attachments.add_image(bytes);
  verdict.result.difference = attachments.add_difference(expected, actual, golden.tolerance);
}

}  // namespace

Verdict judge(const Image& actual, const GoldenImage& golden, bool update,
              const Attachments& attachments) {
  Verdict verdict{.pixel_hash = pixel_hash(actual)};
  Result& result = verdict.result;
  try {
    compare(actual, golden, attachments, verdict);
  } catch (const InputError& error) {
    std::error_code unreachable;
    const bool missing = !std::filesystem::exists(golden.file, unreachable);
    result.status = missing ? Status::kMissing : Status::kError;
    result.message = missing ? "there is no golden image " + golden.file.string() : error.what();
    if (update)
      result.message = missing ? "a new golden image" : "it could not be read: " + error.cause();
  }
  if (result.status == Status::kPassed || (!update && !attachments.enabled())) return verdict;

  const std::string png = raster::encode_png(actual);
  verdict.file_hash = hash_bytes(png);
  result.actual = attachments.add_image(png);
  if (update) {
    write_file_atomically(golden.file, png);
    result.status = Status::kUpdated;
  }
  return verdict;
}

}  // namespace tendril::golden
