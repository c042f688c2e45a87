#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/scenes/test_keys.h"
#include "sim/src/assets/textures/generators.h"
#include "sim/src/fields/read_numbers.h"
#include "sim/src/inspect/json.h"
#include "sim/src/kinds/registry.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr const char* kIntroduction = R"(# Scene reference

Every key of a scene file, with its default. `tendril schema --reference` prints this page from the
tables that the loader reads; [scenes.md](scenes.md) is the guide.

Any number or colour can be [animated](#animation) unless it is marked *fixed*. Changing a key marked
*motion* changes what happens; the others change only how it looks. A map that is off by default can
be switched on with `true`. Any value can be [`random`](groups.md#variety).
)";

std::string code(std::string_view text) { return fmt::format("`{}`", text); }

std::string type_of(const Field& field) {
  constexpr const char* kNames[] = {"number",
                                    "whole number",
                                    "true or false",
                                    "",
                                    "colour",
                                    "[x, y]",
                                    "[x, y, width, height]",
                                    "number or list",
                                    "colour or list",
                                    "colour, list or stops",
                                    "SVG path",
                                    "text",
                                    "texture",
                                    "id",
                                    "[x, y] or id",
                                    "map",
                                    "list",
                                    "map of names",
                                    "see meaning"};
  std::vector<std::string> choices;
  if (field.choices != nullptr) choices = field.choices();
  for (std::string& choice : choices) choice = code(choice);
  std::string text = kNames[static_cast<int>(field.type)] + list_of(choices);
  if (!field.shorthand.empty()) text += fmt::format(", or just its `{}`", field.shorthand);
  if (field.min > -kFarPx && field.max < kFarPx) {
    text += fmt::format(", {} to {}", field.min, field.max);
  } else if (field.min > -kFarPx) {
    text += fmt::format(", from {}", field.min);
  }
  if (!field.unit.empty()) text += fmt::format(" ({})", field.unit);
  return text + (field.is_constant ? ", *fixed*" : "") + (field.motion ? ", *motion*" : "");
}

void add_rows(std::string& page, std::span<const Field> fields, const std::string& prefix) {
  for (const Field& field : fields) {
    const std::string name = prefix + std::string(field.name);
    const bool shows_default = !field.fallback.empty() && field.fallback != "{}";
    const std::string fallback = field.required  ? "required"
                                 : shows_default ? code(field.fallback)
                                                 : "";
    page += fmt::format("| `{}` | {} | {} | {} |\n", name, type_of(field), fallback, field.help);
    if (field.table == nullptr) continue;
    const char* joint = field.type == FieldType::kNamed    ? ".NAME."
                        : field.type == FieldType::kGroups ? ".N."
                                                           : ".";
    add_rows(page, field.table().fields(), name + joint);
  }
}

void add_section(std::string& page, std::string_view title, std::string_view help,
                 std::span<const Field> fields) {
  page += fmt::format("\n## {}\n\n{}\n\n| key | value | default | meaning |\n|---|---|---|---|\n",
                      title, help);
  add_rows(page, fields, "");
}

}  // namespace

std::string scene_reference_markdown() {
  std::string page = kIntroduction;
  add_section(page, "The scene", "The top level of the file.", authored_scene_table().fields());
  add_section(page, "Every object", "All kinds take these.", fields_of(kObject));
  for (const Kind* kind : all_kinds()) {
    add_section(page, kind->name, kind->help,
                std::span(kind->table.fields()).subspan(fields_of(kObject).size()));
  }
  add_section(page, "Animation",
              "In place of a value, a map with one of `keys`, `sine` and `noise`.",
              table_of<kAnimation>().fields());
  page += "\n## Built-in textures\n\n| name | size | `colors` | what it is |\n|---|---|---|---|\n";
  for (const Generator& generator : all_generators()) {
    page +=
        fmt::format("| `{}` | {} × {} | `{}` | {} |\n", generator.name, generator.size.width,
                    generator.size.height, on_one_line(json_of(generator.colors)), generator.help);
  }
  return page;
}

}  // namespace tendril::sim
