#pragma once

#include <atomic>
#include <vector>

#include "raster/src/geometry/outline.h"
#include "raster/src/kernels/kernels.h"
#include "raster/src/prepare/mesh.h"
#include "raster/src/prepare/shape.h"

namespace tendril::raster {

class Batch;

// Whether a shape is drawn apart and then composited, as it changes what it does not cover.
inline bool needs_own_layer(const Item& item) {
  return !item.is<MeshItem>() && acts_outside_shape(item.composite);
}

// A sprite's corners in pixels, clockwise on the screen.
using Quad = std::array<Point, 4>;

// An item in pixels.
struct PreparedItem {
  const Item* item = nullptr;
  const Batch* batch = nullptr;
  Shape shape;
  Shading shading;
  Dither dither;
  Index texturing = kNone;  // both into the batch's
  Index sprite = kNone;
  PreparedMesh mesh;
};

struct PreparedClip {
  const Batch* batch = nullptr;
  Shape shape;
  // With its ancestors: all that they let through, the nearest of them that needs a mask, and the
  // next above that.
  PixelBox box;
  Index mask = kNone;
  Index parent_mask = kNone;
  std::size_t mask_columns = 0;  // summed over the chain of masks
};

// The rows that an item may change.
struct RowRange {
  std::int16_t top = 0;
  std::int16_t bottom = 0;
};

// A shadow or a blurred layer, drawn beforehand. An ImageItem past the list's own images shows one.
struct DrawnEffect {
  PixelBox box;
  Shading shading;
};

// What the batches of a frame share.
struct FrameSetting {
  const ListData& list;
  std::span<const DrawnEffect> effects;
  PixelBox window;
  std::atomic<std::size_t>& vertex_count;
  Allowance& allowance;
};

// A run of a list's items and clips, prepared by one task. Each keeps its own memory, so that how
// much is needed does not depend on which thread takes which.
class Batch {
 public:
  void prepare(const FrameSetting& frame, Range items, Range clips, PreparedClip* all_clips);

  struct Contents {
    bool sheets = false;
    bool loose_meshes = false;
    std::size_t most_sampled_edges = 0;  // of one shape
    // These are counted from the depth at which the batch starts.
    std::optional<int> deepest_sprite;
    int deepest_layer = 0;
    int layers_left_open = 0;
  };
  const Contents& contents() const { return contents_; }

  // Only those that may change the window.
  std::span<const PreparedItem> items() const { return items_; }
  std::span<const RowRange> rows() const { return rows_; }
  EdgeRun edges_of(const Shape& shape) const {
    return edges_.run(shape.edges.first, shape.edges.count);
  }
  // Null for an item without one.
  const Texturing* texturing_of(const PreparedItem& item) const {
    return item.texturing == kNone ? nullptr : &texturings_[item.texturing];
  }
  const Quad& quad_of(const PreparedItem& sprite) const { return sprites_[sprite.sprite]; }
  const MeshStore& meshes() const { return meshes_; }
  const GradientSegment* segments() const { return segments_.data(); }

 private:
  Shape shape_of(const FrameSetting& frame, const Polygons& polygons, FillRule rule);
  Shape fill_shape(const FrameSetting& frame, const PathView& path, const Transform& to_px,
                   FillRule rule);
  Shape stroke_shape(const FrameSetting& frame, const StrokeItem& stroke, const Transform& to_px);
  void prepare_item(const FrameSetting& frame, PreparedItem& prepared);
  void prepare_image(const FrameSetting& frame, const ImageRecord& image, PreparedItem& prepared);
  void prepare_mesh(const FrameSetting& frame, const MeshRecord& record, PreparedItem& prepared);
  Texturing& add_texturing(const TextureSource& source, PreparedItem& prepared);
  void add_sprite(const Quad& local, PreparedItem& prepared);
  void prepare_paint(const ListData& list, const Ink& ink, const PathRange& path,
                     PreparedItem& prepared);
  void count_vertices(const FrameSetting& frame, bool finishing);

  Contents contents_;
  std::vector<PreparedItem> items_;
  std::vector<RowRange> rows_;
  EdgeList edges_;
  MeshStore meshes_;
  std::vector<GradientSegment> segments_;
  std::vector<Texturing> texturings_;
  std::vector<Quad> sprites_;
  std::size_t counted_vertices_ = 0;
  Outliner outliner_;
  Untangler untangler_;
};

}  // namespace tendril::raster
