// The tests' stand-in for a game, which knows Tendril only through <tendril.h>.

#pragma once

#include <gmock/gmock.h>
#include <tendril.h>
#include <tendril/raster/image.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace tendril::test {

std::string pack_of_file(const std::filesystem::path& scene);
std::string pack_of_text(const std::string& yaml);
// The gallery's scenes.
std::vector<std::filesystem::path> gallery();

// Throws std::runtime_error with the runtime's message.
void check(tendril_status status);

class Game {
 public:
  explicit Game(const std::string& pack);

  tendril_scene* scene() const { return scene_.get(); }
  tendril_world* world() const { return world_.get(); }

  Game& step(int ticks);
  std::string inspect() const;
  Image pixels(const tendril_view& view = {}) const;
  tendril_triangles triangles(const tendril_view& view = {}) const;
  // Draws the triangles over black as the plainest GPU would: one sample to a pixel, on a grid of
  // 1/256 px, with textures clamped and never mipmapped.
  Image drawn(const tendril_view& view = {}) const;

 private:
  std::unique_ptr<tendril_scene, decltype(&tendril_scene_free)> scene_{nullptr, tendril_scene_free};
  std::unique_ptr<tendril_world, decltype(&tendril_world_free)> world_{nullptr, tendril_world_free};
};

}  // namespace tendril::test
