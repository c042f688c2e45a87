#include <fmt/core.h>

#include "authoring/src/scenes/test_keys.h"
#include "sim/src/kinds/registry.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::HasSubstr;

// Maps of `table` that start with `keys`, and have a stray key at each depth in turn.
std::vector<std::string> with_strays(const sim::Table& table, const std::string& keys = "") {
  std::vector<std::string> maps{"{" + keys + "stray: 1}"};
  for (const sim::Field& field : table.fields()) {
    const std::string start = "{" + keys + std::string(field.name) + ": ";
    if (field.can_animate()) maps.push_back(start + "{sine: [1, 1], stray: 1}}");
    if (field.table == nullptr) continue;
    for (const std::string& inner : with_strays(field.table())) {
      const std::string value = field.type == sim::FieldType::kGroups  ? "[" + inner + "]"
                                : field.type == sim::FieldType::kNamed ? "{name: " + inner + "}"
                                                                       : inner;
      maps.push_back(fmt::format("{}{}}}", start, value));
    }
  }
  return maps;
}

TEST(FilesAsPeopleWriteThem, AnUnknownKeyIsRefusedInEveryMap) {
  std::vector<std::string> scenes =
      with_strays(sim::authored_scene_table(), "size: [9, 9], objects: [], ");
  for (const sim::Kind* kind : sim::all_kinds()) {
    for (const std::string& object :
         with_strays(kind->table, "kind: " + std::string(kind->name) + ", ")) {
      scenes.push_back(small(object));
    }
  }
  EXPECT_GT(scenes.size(), 100U);
  for (const std::string& scene : scenes)
    EXPECT_THAT(refusal(scene), HasSubstr(R"(no key "stray")")) << scene;
}

}  // namespace
}  // namespace tendril::test
