#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "sim/src/scene/scene_data.h"
#include "sim/src/scene/scene_files.h"
#include "sim/src/textures/texture_shelf.h"
#include "support/src/random.h"

namespace tendril::sim {

// What an object may use while it is built. By then every object's settings have been read.
class Workshop {
 public:
  Workshop(SceneData& scene, const SceneFiles& files, const LoadOptions& options);

  // Builds the scene's objects, in order.
  void build_all();

  // The object that is being built.
  ObjectIndex self() const { return self_; }
  Random random() const;

  const SceneData& scene() const { return scene_; }
  const SceneFiles& files() const { return files_; }
  TextureShelf& textures() { return textures_; }

  // The object whose id the field holds. These throw InputError at the field.
  ObjectIndex find(const Settings& settings, std::string_view field) const;
  ObjectIndex find_solid(const Settings& settings, std::string_view field) const;
  // One that follows nothing itself, so that following cannot go round in a circle.
  ObjectIndex find_leader(const Settings& settings, std::string_view field) const;

  // Its clock stands at 0 until a trigger starts it.
  void hold_back(ObjectIndex index) { scene_.objects[index].is_held_back = true; }
  // What a confined camera may show while this object is there.
  void add_ground(const Bounds& area) { scene_.grounds.push_back({self_, area}); }

  void warn(const Place& place, const std::string& cause);
  // Counts vertices that an object keeps against the scene's limit. Throws InputError.
  void reserve_vertices(const Settings& settings, double count);
  // Likewise the convex parts of outlines.
  void reserve_parts(const Settings& settings, std::size_t count);

 private:
  SceneData& scene_;
  const SceneFiles& files_;
  std::uint64_t seed_;
  TextureShelf textures_;
  std::map<std::string, ObjectIndex> indices_;
  ObjectIndex self_ = 0;
  double vertices_ = 0;
  std::size_t parts_ = 0;
};

}  // namespace tendril::sim
