#pragma once

#include <deque>
#include <vector>

#include "raster/src/prepare/batch.h"
#include "support/src/system/thread_pool.h"

namespace tendril::raster {

// The first stage of rendering: a display list's geometry and paints, in pixels.
class Frame {
 public:
  // Throws InputError past the limit on vertices.
  void prepare(const ListData& list, std::span<const DrawnEffect> effects, const PixelBox& window,
               ThreadPool& pool);

  const PixelBox& window() const { return window_; }
  // Around all of the window that shapes touch.
  PixelBox touched() const;
  const PreparedClip& clip(Index index) const { return clips_[index]; }
  // The pixels that the item's clips may let through.
  const PixelBox& clip_box(const Item& item) const {
    return item.clip == kNone ? window_ : clips_[item.clip].box;
  }
  Index mask_of(const Item& item) const {
    return item.clip == kNone ? kNone : clips_[item.clip].mask;
  }

  // Writes the marks that may change the band, in order, and returns their end.
  const Mark** marks_in(const PixelBox& band, const Mark** out) const;

  // What drawing needs room for.
  struct Needs {
    std::size_t mark_count = 0;
    std::size_t clip_count = 0;
    std::size_t mask_columns = 0;
    std::size_t sampled_edges = 0;  // of one shape
    int layer_depth = 0;
    int sprite_depths = 0;           // sprites are in fewer layers than this
    std::size_t most_triangles = 0;  // of one mesh
    bool loose_meshes = false;
    bool light = false;
  };
  const Needs& needs() const { return needs_; }

 private:
  // False if the memory allowed was too little, so that the frame was only counted.
  bool prepare_batches(const ListData& list, std::span<const DrawnEffect> effects,
                       std::int64_t allowed_bytes, ThreadPool& pool);
  void chain_clips(const ListData& list);
  void find_needs();

  PixelBox window_;
  Allowance allowance_;
  std::deque<Batch> batches_;
  int batch_count_ = 0;
  std::vector<PreparedClip> clips_;
  Needs needs_;
};

}  // namespace tendril::raster
