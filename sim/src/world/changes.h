// Settings that input changes while a world runs. A changed setting is one more way of being
// animated, so a kind that animates a key rightly needs nothing further.

#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/src/model/pose_data.h"

namespace tendril::sim {

// Where a setting is.
struct SettingPath {
  struct Hop {
    const Field* field;
    std::size_t group;
  };

  // Throws InputError, without a place, unless `text` names one that can be changed.
  static SettingPath find(const SceneData& scene, const std::string& text);

  std::optional<ObjectIndex> object;  // or else the scene's own
  std::vector<Hop> hops;
  const Field* field = nullptr;
};

class Changes {
 public:
  explicit Changes(Scene original) : original_(std::move(original)) {}

  // For the step after `pose`. Throws InputError, without a place, and then has changed nothing.
  void add(const PoseData& pose, const SetInput& input);
  // The scene for that step.
  Scene take(const PoseData& pose);

 private:
  // An object's settings as the scene gives them, but with those at `paths` counted as animated.
  struct Loosened {
    Settings settings;
    std::vector<SettingPath> paths;
  };

  void loosen(SceneObject& object, const SettingPath& path, const Numbers& numbers);

  Scene original_;
  std::shared_ptr<SceneData> next_;
  std::map<ObjectIndex, Loosened> loosened_;
};

}  // namespace tendril::sim
