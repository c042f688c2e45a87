#include <tendril/error.h>
#include <tendril/golden/compare.h>
#include <tendril/raster/image_file.h>

#include <cstdlib>
#include <string_view>

#include "golden/src/compare/difference.h"

namespace tendril {

std::optional<std::string> find_mismatch(const Image& expected, const Image& actual,
                                         const Tolerance& tolerance) {
  return golden::describe_mismatch(expected, actual, tolerance);
}

std::optional<std::string> find_golden_mismatch(const std::filesystem::path& golden,
                                                const Image& actual, const Tolerance& tolerance) {
  std::optional<std::string> mismatch;
  try {
    mismatch = find_mismatch(load_image(golden), actual, tolerance);
  } catch (const InputError& error) {
    mismatch = "the golden image cannot be read: " + error.cause();
  }
  if (!mismatch) return std::nullopt;
  const char* update = std::getenv("TENDRIL_UPDATE_GOLDENS");
  if (update == nullptr || std::string_view(update) != "1") {
    return *mismatch + "; to accept this picture, run with TENDRIL_UPDATE_GOLDENS=1";
  }
  save_image(actual, golden);
  return std::nullopt;
}

}  // namespace tendril
