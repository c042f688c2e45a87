#pragma once

#include <tendril/raster/geometry.h>

#include <memory>

namespace tendril {

namespace raster {
struct ListData;
}

// One frame, as a Canvas recorded it. Immutable: copies share it, and so may threads.
class DisplayList {
 public:
  PixelSize size() const;

 private:
  friend struct raster::ListData;
  explicit DisplayList(std::shared_ptr<const raster::ListData> data) : data_(std::move(data)) {}

  std::shared_ptr<const raster::ListData> data_;
};

}  // namespace tendril
