// Changes to a scene file that keep its comments, layout and encoding. They throw InputError.

#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/src/scenes/scene_tests.h"

namespace tendril::sim {

struct Setting {
  std::string path;  // as --set takes it
  std::string value_json;

  bool operator==(const Setting&) const = default;
};

// `object_ids` are those of the file's objects, in order.
std::string with_settings(std::string_view file_bytes, const std::vector<std::string>& object_ids,
                          std::span<const Setting> settings);

bool declares_tests(std::string_view file_bytes);

std::string with_test(std::string_view file_bytes, const std::string& name,
                      std::span<const TimedInput> input, std::span<const std::int64_t> snapshots);

}  // namespace tendril::sim
