#include "authoring/src/scenes/scene_source.h"

#include <algorithm>

#include "authoring/src/scenes/scene_tests.h"
#include "sim/src/model/scene_data.h"
#include "support/src/text.h"

namespace tendril::sim {

Scene load_scene(const std::filesystem::path& file, const LoadOptions& options) {
  Scene scene = read_scene_file(file, options);
  tests_of(scene);
  return scene;
}

bool looks_like_scene(const std::string& text) {
  std::string plain = keyword(as_utf8(text));
  std::ranges::replace(plain, '\r', '\n');
  int depth = 0;
  std::size_t indent = std::string::npos;  // of the first key
  const bool bracketed = plain.find('{') == plain.find_first_not_of(" \t\n");
  for (std::size_t i = 0, line_start = 0; i < plain.size(); ++i) {
    const char letter = plain[i];
    if (letter == '\n') line_start = i + 1;
    if (letter == '{' || letter == '[') ++depth;
    if (letter == '}' || letter == ']') --depth;
    if (letter < 'a' || letter > 'z') continue;
    const std::size_t end = std::min(plain.size(), plain.find_first_of(" \t\n\"':{}[],", i));
    const std::string_view word = std::string_view(plain).substr(i, end - i);
    const std::size_t next = plain.find_first_not_of(" \t\"'", end);
    const bool is_key = next != std::string::npos && plain[next] == ':';
    const bool leads_line = plain.find_first_not_of(" \t\"'", line_start) == i;
    const std::size_t column = plain.find_first_not_of(" \t", line_start) - line_start;
    if (is_key && leads_line) indent = std::min(indent, column);
    const bool at_top = bracketed ? depth == 1 : leads_line && column == indent;
    if (is_key && at_top && (word == "objects" || word == "tendril_scene")) return true;
    i = end - 1;
  }
  return false;
}

std::vector<std::string> warnings_of(const Scene& scene) {
  std::vector<std::string> warnings = SceneData::of(scene).warnings;
  for (const SceneTest& test : tests_of(scene)) {
    warnings.insert(warnings.end(), test.warnings.begin(), test.warnings.end());
  }
  return warnings;
}

}  // namespace tendril::sim
