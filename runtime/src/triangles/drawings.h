// What one item of a display list is as triangles, before its clip and its layer.

#pragma once

#include <optional>

#include "raster/src/geometry/outline.h"
#include "raster/src/record/list_data.h"
#include "runtime/src/triangles/patch.h"
#include "runtime/src/triangles/texture_table.h"

namespace tendril::runtime {

struct Drawing {
  Patch patch;  // whose `uv` is 0 and 1 at the texture's edges
  std::optional<TextureUse> texture;
  bool wants_fringe = false;
};

class DrawingMaker {
 public:
  explicit DrawingMaker(const raster::ListData& list)
      : list_(list), picture_{{0, 0}, {1.0 * list.size.width, 1.0 * list.size.height}} {}

  const Bounds& picture() const { return picture_; }
  // Nothing, for a lighting or either end of a layer.
  Drawing drawing_of(const raster::Item& item);
  Patch coverage_of(const raster::Clip& clip);

 private:
  Drawing inked(Patch coverage, const raster::Ink& ink, const raster::Item& item) const;
  Drawing image_of(const raster::ImageRecord& image, const raster::Item& item) const;
  Drawing mesh_of(const Mesh& mesh, const std::optional<MeshTexture>& texture,
                  const raster::Item& item) const;

  const raster::ListData& list_;
  Bounds picture_;
  raster::Outliner outliner_;
};

}  // namespace tendril::runtime
