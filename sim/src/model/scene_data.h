#pragma once

#include <tendril/sim/scene.h>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/src/model/kind.h"
#include "sim/src/model/loop_notes.h"
#include "sim/src/model/scene_keys.h"

namespace tendril::sim {

struct Assets;

// A corridor is a name that objects share. One is active at a time, and the objects of the others
// are neither stepped nor drawn. This is its place in the scene's list.
using CorridorIndex = std::size_t;

struct SceneObject {
  std::string id;
  const Kind* kind = nullptr;
  Settings settings;
  std::shared_ptr<const Object> object;
  std::optional<CorridorIndex> corridor;  // without one it is in all
  bool is_held_back = false;              // its clock waits for another object to start it

  std::optional<ObjectIndex> group;  // that it is directly in
  std::size_t position = 0;          // in that group's `objects`, or the scene's
  ObjectIndex end = 0;               // all that is in it follows it, up to here
  Space space;                       // at tick 0
  bool is_carried = false;           // a group around it is animated
  std::uint64_t seed = 0;            // these two key its random streams
  std::string stream;

  bool is_in(CorridorIndex other) const { return corridor.value_or(other) == other; }
};

struct SceneData {
  Settings settings;
  PixelSize size;
  std::vector<SceneObject> objects;
  std::map<std::string, ObjectIndex, std::less<>> indices;  // by id
  Actions actions;
  std::vector<std::string> corridors;
  CorridorIndex first_corridor = 0;
  std::vector<ObjectIndex> grounds;  // the objects that have one
  std::optional<ObjectIndex> camera_follows;
  bool has_history = false;
  std::vector<std::string> warnings;
  std::shared_ptr<const Assets> assets;
  LoopWish loop;
  std::vector<LoopNote> loop_notes;

  std::uint64_t seed() const { return static_cast<std::uint64_t>(settings.get(kScene.seed)); }
  // Throws InputError.
  ObjectIndex index_of(std::string_view id) const;
  // The objects that these name, with all that is in them; or every one, for none. A `*` stands for
  // any run of characters. Throws InputError.
  std::vector<bool> select(const std::vector<std::string>& ids) const;
  // The error, with the places that use this group's part and those around it.
  InputError traced(const InputError& error, std::optional<ObjectIndex> group) const;
  // These give what a key of `owner` names, or throw InputError there.
  ObjectIndex find(const Settings& owner, const Field& key) const;
  CorridorIndex find_corridor(const Settings& owner, const Key<std::string>& key) const;

  static const SceneData& of(const Scene& scene) { return *scene.data_; }
  static Scene share(std::shared_ptr<const SceneData> data) { return Scene(std::move(data)); }
};

Space space_inside(const Space& outer, const Settings& group);

bool matches_wildcards(std::string_view pattern, std::string_view id);
std::string no_such_object(std::string_view id, const std::vector<std::string>& known);
// What a message gains for each part that its place is in, from the innermost outwards.
InputError used_at(const InputError& error, const Place& use);

inline const Actions& actions_of(const Scene& scene) { return SceneData::of(scene).actions; }

// A line for standard error about something that loads but is probably a mistake.
std::string warning_at(const Place& place, const std::string& cause);

}  // namespace tendril::sim
