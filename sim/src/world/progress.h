#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "sim/src/scene/scene_data.h"

namespace tendril::sim {

// What triggers have changed so far.
struct Progress {
  CorridorIndex corridor = 0;  // the active one
  // Of the objects that have been started or reset.
  std::map<ObjectIndex, std::optional<std::int64_t>> started_at;

  // The tick from which the object's clock has run, unless it stands at 0.
  std::optional<std::int64_t> start_of(const SceneData& scene, ObjectIndex index) const {
    if (const auto found = started_at.find(index); found != started_at.end()) return found->second;
    return scene.objects[index].is_held_back ? std::nullopt : std::optional<std::int64_t>(0);
  }
};

}  // namespace tendril::sim
