#pragma once

#include <tendril/raster/geometry.h>

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace tendril {

namespace sim {
struct SceneData;
}

// A validated scene file with its textures. Immutable: copies share it, and so may threads.
class Scene {
 public:
  // `overrides` are PATH=VALUE, as for --set. Throws InputError.
  static Scene load(const std::filesystem::path& file,
                    const std::vector<std::string>& overrides = {});

  PixelSize size() const;
  // In drawing order.
  std::vector<std::string> object_ids() const;

 private:
  friend struct sim::SceneData;
  explicit Scene(std::shared_ptr<const sim::SceneData> data) : data_(std::move(data)) {}

  std::shared_ptr<const sim::SceneData> data_;
};

}  // namespace tendril
