#include "sim/src/load/parts.h"

#include <algorithm>

#include "sim/src/assets/svg_name.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/load/drafts.h"
#include "sim/src/load/overrides.h"
#include "sim/src/load/values.h"
#include "sim/src/model/group_keys.h"
#include "sim/src/model/scene_data.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

bool names_a_file(const Node& value, const Field& field, const Part& part) {
  const std::size_t dot = value.text.rfind('.');
  if (field.type == FieldType::kTexture) {
    const Node* textures = part.root.find(kScene.textures.name);
    return dot != std::string::npos && (textures == nullptr || !textures->find(value.text));
  }
  if (field.type == FieldType::kPath) return svg_name_in(value.text).has_value();
  if (field.file_endings.empty()) return field.names_file;
  return dot != std::string::npos &&
         (std::string(field.file_endings) + " ").find(lower_case(value.text.substr(dot)) + " ") !=
             std::string::npos;
}

Node& map_under(Node& parent, std::string_view key) {
  Node* found = parent.find(key);
  if (found == nullptr)
    found = &parent.items.emplace_back(Node{.key = std::string(key), .file = parent.file});
  if (found->is_null()) found->type = Node::Type::kMap;
  return *found;
}

// An entry that says where its image is from stands alone. Any other changes the part's.
void amend(Node& own, const Node& original) {
  if (!own.is_map() || own.find(kTextureEntry.file.name) || own.find(kTextureEntry.generate.name))
    return;
  Node amended = original;
  for (const Node& change : own.items) Override{"", {change.key}, change}.apply(amended);
  own = std::move(amended);
}

}  // namespace

void check_format(const Node& root) {
  if (!root.is_map()) {
    throw InputError(root.place(), std::string(root.is_null() ? "the file is empty; " : "") +
                                       R"(a scene is a map with at least "size" and "objects")");
  }
  const Node* version = root.find(kScene.tendril_scene.name);
  if (version != nullptr && parse_number(version->text) > 1) {
    throw InputError(version->place(), "this scene is in version " + version->text +
                                           " of the format, which needs a newer Tendril");
  }
}

const Part& Parts::open(const Settings& group) {
  const std::string& name = group.get(kGrouping.file);
  if (const auto known = by_name_.find(name); known != by_name_.end()) return known->second;
  const std::string bytes =
      files_.blaming(group, kGrouping.file, [&] { return files_.bytes(name); });
  Part& part = by_name_[name];
  part.folder = name.substr(0, name.find_last_of("/\\") + 1);
  part.digest = hash_bytes(bytes);
  try {
    part.root = parse_yaml(bytes, files_.locate(name));
    check_format(part.root);
    roll_dice(part.root, table_of<kScene>(), Namer(part.root, {}).seed(), "scene");
    read_settings(part.root, table_of<kScene>(), "");
  } catch (const InputError& error) {
    throw used_at(error, group.place(kGrouping.file));
  }
  by_file_[part.root.file.get()] = &part;
  return part;
}

void Parts::locate_files(Node& object, const Table& table) const {
  if (by_file_.empty()) return;
  for_each_value(object, table, [&](Node& value, const Field& field, const std::string& /*path*/) {
    if (!value.is_scalar() || value.text.starts_with('/')) return;
    const auto writer = by_file_.find(value.file.get());
    if (writer != by_file_.end() && names_a_file(value, field, *writer->second))
      value.text.insert(0, writer->second->folder);
  });
}

void Parts::furnish(Node& group, const Part& part) {
  const auto taken = [](Node value, std::string_view key) {
    mark_origin(value, Origin::kIndirect);
    value.key = key;
    return value;
  };
  if (group.find(kGrouping.size.name) == nullptr)
    group.items.push_back(taken(*part.root.find(kScene.size.name), kGrouping.size.name));
  if (group.find(kGrouping.texture_seed.name) == nullptr) {
    const Node* seed = part.root.find(kScene.seed.name);
    const Node usual{.type = Node::Type::kScalar, .text = std::string(kScene.seed.fallback)};
    group.items.push_back(taken(seed != nullptr ? *seed : usual, kGrouping.texture_seed.name));
  }
  const Node* textures = part.root.find(kScene.textures.name);
  if (textures == nullptr) return;
  Node& own = map_under(group, kGrouping.textures.name);
  for (const Node& entry : textures->items) {
    const auto same = std::ranges::find(own.items, entry.key, &Node::key);
    if (same == own.items.end()) {
      own.items.push_back(taken(entry, entry.key));
    } else {
      amend(*same, taken(entry, entry.key));
    }
  }
}

void Parts::add_actions(Node& root) const {
  for (const auto& [name, part] : by_name_) {
    const Node* actions = part.root.find(kScene.actions.name);
    if (actions == nullptr) continue;
    const Actions built_in{NamedGroups()};
    for (const Node& action : actions->items) {
      Node& own = map_under(root, kScene.actions.name);
      if (!own.find(action.key) && !built_in.find(action.key)) own.items.push_back(action);
    }
  }
}

}  // namespace tendril::sim
