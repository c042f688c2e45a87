#pragma once

#include <tendril/sim/scene.h>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/src/controls/actions.h"
#include "sim/src/kinds/kind.h"
#include "sim/src/tooling/scene_tests.h"

namespace tendril::sim {

inline constexpr std::size_t kMaxObjects = 20'000;
inline constexpr std::int64_t kMaxPhysicsTick = 216'000;

// A corridor's place in the scene's list.
using CorridorIndex = std::size_t;

struct SceneObject {
  std::string id;
  const Kind* kind = nullptr;
  Settings settings;
  std::unique_ptr<const Object> object;
  std::optional<CorridorIndex> corridor;  // without one it is in all
  bool is_held_back = false;              // its clock waits for a trigger

  bool is_in(CorridorIndex other) const { return corridor.value_or(other) == other; }
};

// What a level's diagram covers.
struct Ground {
  ObjectIndex level = 0;
  Bounds area;
};

struct SceneData {
  Settings settings;
  PixelSize size;
  std::vector<SceneObject> objects;
  Actions actions;
  std::vector<std::string> corridors;
  CorridorIndex first_corridor = 0;
  std::vector<Ground> grounds;
  std::optional<ObjectIndex> camera_follows;
  bool has_history = false;
  std::vector<SceneTest> tests;
  std::vector<std::string> warnings;

  // Throws InputError.
  ObjectIndex index_of(std::string_view id) const;

  static const SceneData& of(const Scene& scene) { return *scene.data_; }
  static Scene share(std::shared_ptr<const SceneData> data) { return Scene(std::move(data)); }
};

// The keys at the top of a scene file.
const Table& scene_table();

}  // namespace tendril::sim
