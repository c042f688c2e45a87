#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/src/model/loop_fitter.h"
#include "sim/src/model/scene_data.h"
#include "support/src/random.h"

namespace tendril::sim {

// How much of something all the objects of a scene may have between them.
struct SceneLimit {
  double most = 0;
  const char* refusal = "";
};

// Enters that group's scope, from the one around it.
TextureShelf::Scope enter_textures_of(const Settings& group, TextureShelf& textures);

// What an object may use while it is built. By then every object's settings have been read.
class BuildContext {
 public:
  // What the objects of one scene add up to.
  struct Tally {
    std::map<const SceneLimit*, double> used;
    std::vector<std::string> warnings;
    std::vector<LoopNote> loop_notes;
  };

  BuildContext(const SceneData& scene, ObjectIndex self, TextureShelf& textures, Tally& tally)
      : scene_(scene), self_(self), textures_(textures), tally_(tally) {}

  // The object that is being built.
  ObjectIndex self() const { return self_; }
  const SceneObject& entry() const { return scene_.objects[self_]; }
  Standing standing() const { return {self_, entry().space, entry().is_carried}; }
  Random random() const { return Random(entry().seed, entry().stream); }
  // That of the scene that it was written for.
  Point scene_size() const;

  const SceneData& scene() const { return scene_; }
  const Resolver& files() const { return textures_.files(); }
  TextureShelf& textures() { return textures_; }
  LoopFitter loop() { return {scene_.loop, self_, tally_.loop_notes}; }

  // The object whose id the key holds. These throw InputError at the key.
  ObjectIndex find(const Settings& settings, const Field& key) const {
    return scene_.find(settings, key);
  }
  ObjectIndex find_solid(const Settings& settings, const Field& key) const;
  // What `settings` follow, which follows nothing itself, so that none go round in a circle.
  ObjectIndex find_leader(const Settings& settings) const;

  void warn(const Place& place, const std::string& cause);
  // These throw InputError at the key once the scene is past the limit.
  void reserve(const SceneLimit& limit, double amount, const Settings& settings, const Field& key);
  void reserve_vertices(const Settings& settings, double count, const Field& key = kObject.kind);
  // The convex parts of outlines.
  void reserve_parts(const Settings& settings, std::size_t count, const Field& key = kObject.kind);

 private:
  const SceneData& scene_;
  ObjectIndex self_;
  TextureShelf& textures_;
  Tally& tally_;
};

}  // namespace tendril::sim
