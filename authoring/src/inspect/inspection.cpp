#include "authoring/src/inspect/inspection.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "authoring/src/edit/literal.h"
#include "sim/src/inspect/json.h"
#include "sim/src/model/pose_data.h"

namespace tendril::sim {

namespace {

// Golden records hold hashes of this, so it must never change: JSON's shape, with numbers at their
// shortest and every control character as \u00XX.
std::string as_recorded(const Json& value) {
  if (value.is_number()) return fmt::format("{}", value.get<double>());
  if (value.is_string()) {
    std::string text;
    for (const char letter : value.get_ref<const std::string&>()) {
      if (letter == '"' || letter == '\\') text += '\\';
      text += static_cast<unsigned char>(letter) < ' ' ? fmt::format("\\u{:04x}", +letter)
                                                       : std::string(1, letter);
    }
    return '"' + text + '"';
  }
  if (!value.is_structured()) return value.dump();
  std::string items;
  for (const auto& [key, item] : value.items()) {
    if (!items.empty()) items += ", ";
    if (value.is_object()) items.append(as_recorded(key)).append(": ");
    items += as_recorded(item);
  }
  return value.is_object() ? '{' + items + '}' : '[' + items + ']';
}

// What is random is left out, as it changes with the id.
void add_written(Hasher& hasher, const Node& node) {
  if (node.origin == Origin::kIndirect || keyword(node.key) == kScene.objects.name) return;
  hasher.add_all(node.key);
  hasher.add_all(node.text);
  for (const Node& item : node.items) add_written(hasher, item);
}

}  // namespace

Json json_of(const Node& node) { return Literal::of(node); }

std::vector<std::uint64_t> motion_hashes(const Pose& pose) {
  const PoseData& data = PoseData::of(pose);
  std::vector<std::uint64_t> hashes(data.data().objects.size());
  for (ObjectIndex i = 0; i < data.states.size(); ++i) {
    Hasher hasher;
    if (data.states[i]) data.states[i]->hash(hasher);
    hashes[i] = hasher.value();
  }
  return hashes;
}

std::map<std::string, std::uint32_t> unnamed_hashes(const Scene& scene) {
  const SceneData& data = SceneData::of(scene);
  std::map<std::string, std::uint32_t> hashes;
  std::vector<const Node*> written;
  for (const SceneObject& entry : data.objects) {
    const Node& list = entry.group ? *written[*entry.group]->find(kScene.objects.name)
                                   : data.settings.get(kScene.objects);
    written.push_back(&list.items[entry.position]);
    if (entry.settings.given(kObject.id)) continue;
    Hasher hasher;
    add_written(hasher, *written.back());
    hashes[entry.id] = static_cast<std::uint32_t>(hasher.value());
  }
  return hashes;
}

std::vector<std::uint64_t> solid_hashes(const Scene& scene) {
  std::vector<std::uint64_t> hashes;
  for (const SceneObject& entry : SceneData::of(scene).objects) {
    std::uint64_t& hash = hashes.emplace_back(entry.object->motion_digest());
    if (entry.kind->starts_at == nullptr && hash == 0) continue;
    if (!entry.space.is_world()) {
      Hasher placing;
      placing.add(entry.space.matrix());
      hash ^= placing.value();
    }
    // Only what the file gives, so that a key which a later release adds changes no record.
    for (const Field& field : entry.settings.table().fields()) {
      if (!field.motion || !entry.settings.given(field)) continue;
      const Value& value = *entry.settings.find(field);
      const Json shown = value.animated() ? json_of(value.source) : json_of(entry.settings, field);
      hash = hash_bytes(std::string(field.name) + as_recorded(shown), hash);
    }
  }
  return hashes;
}

}  // namespace tendril::sim
