#pragma once

#include <atomic>
#include <vector>

#include "raster/src/geometry/outline.h"
#include "raster/src/kernels/kernels.h"
#include "raster/src/prepare/atmosphere.h"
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
  Range parts;  // the splats of dots, or the lights of a lighting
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

// An item as the bands meet it. Most are a colour laid over the picture with no clip, and need no
// PreparedItem.
struct Mark {
  enum class Kind : std::uint8_t { kOutline, kRectangle, kPrepared };

  const Batch* batch = nullptr;
  PixelBox box;  // all that it touches of the window
  Range edges;   // of an outline; a rectangle has only two corners
  Solid solid;
  Index prepared = kNone;
  Kind kind = Kind::kPrepared;
  std::int8_t layers_opened = 0;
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
  Bounds window_px;
  Bounds near_window_px;
  Bounds picture_px;  // curves are shortened only outside it, so that a crop flattens them alike
  std::atomic<std::size_t>& vertex_count;
  Allowance& allowance;
};

// A run of a list's items and clips, prepared by one task. Each keeps its own memory, so that how
// much is needed does not depend on which thread takes which.
class Batch {
 public:
  void prepare(const FrameSetting& frame, Range items, Range clips, PreparedClip* all_clips);

  struct Contents {
    std::size_t most_triangles = 0;  // of one mesh
    bool loose_meshes = false;
    bool light = false;
    std::size_t most_sampled_edges = 0;  // of one shape
    // These are counted from the depth at which the batch starts.
    std::optional<int> deepest_sprite;
    int deepest_layer = 0;
    int layers_left_open = 0;
  };
  const Contents& contents() const { return contents_; }

  // Only those that may change the window.
  std::span<const Mark> marks() const { return marks_; }
  // Writes those that may change the band that starts in this row, and returns their end.
  const Mark** marks_in_band(int row, const Mark** out) const;
  const PreparedItem& prepared(const Mark& mark) const { return items_[mark.prepared]; }
  EdgeRun edges_in(Range range) const { return edges_.run(range); }
  // Null for an item without one.
  const Texturing* texturing_of(const PreparedItem& item) const {
    return item.texturing == kNone ? nullptr : &texturings_[item.texturing];
  }
  const Quad& quad_of(const PreparedItem& sprite) const { return sprites_[sprite.sprite]; }
  const AtmosphereStore& atmosphere() const { return atmosphere_; }
  const MeshStore& meshes() const { return meshes_; }
  const GradientSegment* segments() const { return segments_.data(); }

 private:
  void add_mark(const FrameSetting& frame, const Item& item);
  bool add_rectangle(const FrameSetting& frame, const Item& item);
  void add_plain(Mark::Kind kind, const PixelBox& box, Range edges, Color color,
                 std::uint8_t alpha);
  void add_prepared(const FrameSetting& frame, const Item& item, const Shape& shape);
  void note_rows(int top, int bottom);
  void outline(const FrameSetting& frame, const Polygons& polygons, FillRule rule, Shape& shape);
  void outline_fill(const FrameSetting& frame, const PathView& path, const Transform& to_px,
                    FillRule rule, Shape& shape);
  void outline_stroke(const FrameSetting& frame, const StrokeItem& stroke, const Transform& to_px,
                      Shape& shape);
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
  PlainVector<Mark> marks_;
  // For each 64 marks, a word for each band, with a bit for each mark that may change it.
  std::vector<std::uint64_t> marks_by_band_;
  int first_band_ = 0;
  std::size_t band_count_ = 0;  // and one more
  EdgeList edges_;
  MeshStore meshes_;
  AtmosphereStore atmosphere_;
  std::vector<GradientSegment> segments_;
  std::vector<Texturing> texturings_;
  std::vector<Quad> sprites_;
  std::size_t counted_vertices_ = 0;
  Outliner outliner_;
  Untangler untangler_;
};

}  // namespace tendril::raster
