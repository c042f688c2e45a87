#include "authoring/src/edit/scene_text.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "authoring/src/edit/yaml_editor.h"

namespace tendril::sim {
namespace {

using Value = YamlEditor::Value;

// "vine.glow.pulse" may give objects, 3, glow, pulse.
std::vector<std::string> keys_of(const std::string& path, const std::vector<std::string>& ids) {
  std::size_t dot = std::min(path.find('.'), path.size());
  const std::string owner = path.substr(0, dot);
  std::vector<std::string> keys;
  if (owner != "scene") {
    const auto found = std::find(ids.begin(), ids.end(), owner);
    if (found == ids.end()) throw InputError(fmt::format(R"(no object has the id "{}")", owner));
    keys = {"objects", std::to_string(found - ids.begin())};
  }
  if (dot == path.size()) throw InputError(fmt::format(R"("{}" names no value)", path));
  while (dot < path.size()) {
    const std::size_t next = std::min(path.find('.', dot + 1), path.size());
    keys.push_back(path.substr(dot + 1, next - dot - 1));
    dot = next;
  }
  return keys;
}

Value event_of(const TimedInput& timed) {
  Value event{{"tick", timed.tick}};
  if (const auto* pointer = std::get_if<PointerInput>(&timed.input)) {
    constexpr std::array kPhases{"down", "move", "up", "double"};
    event["pointer"] = kPhases[static_cast<std::size_t>(pointer->phase)];
    if (pointer->phase != PointerInput::Phase::kUp) {
      event["at"] = {pointer->at_world_px.x, pointer->at_world_px.y};
    }
    if (pointer->pointer != 0) event["finger"] = pointer->pointer;
  } else if (const auto* key = std::get_if<KeyInput>(&timed.input)) {
    event["key"] = key->down ? "down" : "up";
    event["code"] = key->code;
  } else {
    event["action"] = std::get<ActionInput>(timed.input).name;
    event["value"] = std::get<ActionInput>(timed.input).value;
  }
  return event;
}

}  // namespace

std::string with_settings(std::string_view file_bytes, const std::vector<std::string>& object_ids,
                          std::span<const Setting> settings) {
  YamlEditor editor(file_bytes);
  for (const Setting& setting : settings) {
    editor.set(keys_of(setting.path, object_ids), Value::parse(setting.value_json));
  }
  return editor.bytes();
}

bool declares_tests(std::string_view file_bytes) { return YamlEditor(file_bytes).has("tests"); }

std::string with_test(std::string_view file_bytes, const std::string& name,
                      std::span<const TimedInput> input, std::span<const std::int64_t> snapshots) {
  Value test{{"name", name}};
  for (const TimedInput& timed : input) test["input"].push_back(event_of(timed));
  for (const std::int64_t tick : snapshots) test["snapshots"].push_back(tick);
  YamlEditor editor(file_bytes);
  editor.append("tests", test);
  return editor.bytes();
}

}  // namespace tendril::sim
