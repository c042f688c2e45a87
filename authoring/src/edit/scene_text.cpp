#include "authoring/src/edit/scene_text.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/src/edit/yaml_editor.h"
#include "authoring/src/scenes/test_keys.h"
#include "sim/src/inspect/json.h"

namespace tendril::sim {
namespace {

// "vine.glow.pulse" may give objects, 3, glow, pulse.
std::vector<std::string> keys_of(const std::string& path, const Address& address) {
  std::size_t dot = path.find('.');
  if (dot == std::string::npos) throw InputError(fmt::format(R"("{}" names no value)", path));
  std::vector<std::string> keys = address.keys;
  if (!address.id_in_set.empty()) {
    keys.push_back(address.id_in_set + path.substr(dot));
    return keys;
  }
  while (dot < path.size()) {
    const std::size_t next = std::min(path.find('.', dot + 1), path.size());
    keys.push_back(path.substr(dot + 1, next - dot - 1));
    dot = next;
  }
  return keys;
}

Json event_of(const TimedInput& timed) {
  Json event{{"tick", timed.tick}};
  if (const auto* pointer = std::get_if<PointerInput>(&timed.input)) {
    event["pointer"] =
        std::ranges::find(kPointerPhases, pointer->phase, &Option<PointerInput::Phase>::meaning)
            ->word;
    if (!pointer->lifts()) {
      event["at"] = {pointer->at_world_px.x, pointer->at_world_px.y};
    }
    if (pointer->pointer != 0) event["finger"] = pointer->pointer;
  } else if (const auto* key = std::get_if<KeyInput>(&timed.input)) {
    event["key"] = key->down ? "down" : "up";
    event["code"] = key->code;
  } else if (const auto* change = std::get_if<SetInput>(&timed.input)) {
    event["set"][change->path] =
        change->numbers.size() == 1 ? Json(change->numbers.front()) : Json(change->numbers);
  } else {
    event["action"] = std::get<ActionInput>(timed.input).name;
    event["value"] = std::get<ActionInput>(timed.input).value;
  }
  return event;
}

}  // namespace

std::string with_setting(std::string_view file_bytes, const Address& address,
                         const Setting& setting) {
  YamlEditor editor(file_bytes);
  const std::vector<std::string> keys = keys_of(setting.path, address);
  const auto* text = setting.value.get_if<std::string>();
  if (!setting.is_path_data || text == nullptr || !editor.replace_words(keys, *text))
    editor.set(keys, setting.value);
  return editor.bytes();
}

bool declares_tests(std::string_view file_bytes) { return YamlEditor(file_bytes).has("tests"); }

std::string with_test(std::string_view file_bytes, const SceneTest& recorded) {
  Json test{{"name", recorded.name}};
  if (recorded.view.second_shape) test["second_shape"] = true;
  for (const TimedInput& timed : recorded.input) test["input"].push_back(event_of(timed));
  for (const std::int64_t tick : recorded.snapshots) test["snapshots"].push_back(tick);
  YamlEditor editor(file_bytes);
  editor.append("tests", test);
  return editor.bytes();
}

}  // namespace tendril::sim
