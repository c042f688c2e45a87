// A file with tests, and what its pictures depend on apart from Tendril.

#pragma once

#include <tendril/raster/display_list.h>

#include <filesystem>
#include <optional>

#include "authoring/src/scenes/scene_tests.h"
#include "support/src/hash.h"

namespace tendril::golden {

// A scene, or a draw list, which has one test.
struct TestedFile {
  std::filesystem::path path;
  std::optional<Scene> scene;
  std::optional<DisplayList> frame;
  std::vector<sim::SceneTest> tests;
  // Of its values, the overrides and the files that it names: not of its tests, comments or layout.
  std::uint64_t content_hash = 0;
  std::vector<std::string> warnings;
  std::string error;  // if it did not load
};

TestedFile load_tested_file(const std::filesystem::path& path,
                            const std::vector<std::string>& overrides, int threads);

// Hashes all that the user gave for each of a test's pictures: the file's content, the view, and
// the input so far. Records store these, so what goes into them can never change.
class OriginHasher {
 public:
  OriginHasher(const TestedFile& file, const sim::SceneTest& test);

  // `tick` may not go back.
  std::uint64_t at(std::int64_t tick);

 private:
  Hasher hasher_;
  std::span<const sim::TimedInput> input_to_come_;
};

}  // namespace tendril::golden
