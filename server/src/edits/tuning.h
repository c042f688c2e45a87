// A scene's values as things to tune: fields for sliders, and handles to drag in the picture.

#pragma once

#include <tendril/sim/scene.h>

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "server/src/edits/edit_history.h"

namespace tendril::server {

class Tuning {
 public:
  explicit Tuning(const Scene& scene);

  // {"id", "kind", "fields", "handles"}, for an object or "scene"; null for an unknown id.
  nlohmann::json describe(const std::string& id) const;

  // The change that puts a handle there. `edits` may be newer than the scene. Throws InputError if
  // there is no such handle.
  sim::Setting move_handle(const std::string& path, int index, Point to, const Edits& edits) const;

  // What must be set for this scene to have all the values of `wanted`.
  Edits settings_to_match(const Tuning& wanted) const;

 private:
  std::shared_ptr<const nlohmann::json> objects_;
};

}  // namespace tendril::server
