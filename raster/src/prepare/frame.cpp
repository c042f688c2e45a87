#include "raster/src/prepare/frame.h"

namespace tendril::raster {
namespace {

// Enough that a thread with a heavy batch does not keep the others waiting.
constexpr int kBatchesPerThread = 8;
// A frame that needs more new memory than this is counted first, and then prepared again.
constexpr std::int64_t kUncountedBytes = 48 << 20;

Range share_of(std::size_t total, int part, int parts) {
  const auto first = static_cast<std::uint32_t>(total * part / parts);
  return {first, static_cast<std::uint32_t>(total * (part + 1) / parts) - first};
}

Bounds as_bounds(const PixelBox& box) {
  return {{1.0 * box.left, 1.0 * box.top}, {1.0 * box.right, 1.0 * box.bottom}};
}

}  // namespace

void Frame::prepare(const ListData& list, std::span<const DrawnEffect> effects,
                    const PixelBox& window, ThreadPool& pool) {
  window_ = window;
  batch_count_ = pool.size() == 1 ? 1 : pool.size() * kBatchesPerThread;
  batches_.resize(batch_count_);
  clips_.resize(list.clips.size());
  if (!prepare_batches(list, effects, kUncountedBytes, pool))
    prepare_batches(list, effects, INT64_MAX, pool);
  needs_ = {.clip_count = clips_.size()};
  chain_clips(list);
  find_needs();
}

bool Frame::prepare_batches(const ListData& list, std::span<const DrawnEffect> effects,
                            std::int64_t allowed_bytes, ThreadPool& pool) {
  std::atomic<std::size_t> vertex_count = 0;
  allowance_.reset(allowed_bytes);
  const FrameSetting setting{list,
                             effects,
                             window_,
                             as_bounds(window_),
                             as_bounds(window_).grown(1),
                             as_bounds(PixelBox{0, 0, list.size.width, list.size.height}).grown(1),
                             vertex_count,
                             allowance_};
  pool.run(batch_count_, [&](int index, int /*worker*/) {
    batches_[index].prepare(setting, share_of(list.items.size(), index, batch_count_),
                            share_of(list.clips.size(), index, batch_count_), clips_.data());
  });
  return !allowance_.spent();
}

void Frame::chain_clips(const ListData& list) {
  const PreparedClip whole_window{.box = window_};
  for (Index index = 0; index < static_cast<Index>(clips_.size()); ++index) {
    PreparedClip& clip = clips_[index];
    const Index parent_index = list.clips[index].parent;
    const PreparedClip& parent = parent_index == kNone ? whole_window : clips_[parent_index];
    clip.box = overlap(clip.shape.box, parent.box);
    const bool needs_mask = !clip.box.empty() && overlap(clip.shape.solid, clip.box) != clip.box;
    clip.mask = needs_mask ? index : parent.mask;
    clip.parent_mask = parent.mask;
    clip.mask_columns = parent.mask_columns + (needs_mask ? stride_for(clip.box.width()) : 0);
    needs_.mask_columns = std::max(needs_.mask_columns, clip.mask_columns);
  }
}

void Frame::find_needs() {
  int depth = 0;
  for (const Batch& batch : batches_) {
    needs_.mark_count += batch.marks().size();
    needs_.most_triangles = std::max(needs_.most_triangles, batch.contents().most_triangles);
    needs_.loose_meshes |= batch.contents().loose_meshes;
    needs_.light |= batch.contents().light;
    needs_.layer_depth = std::max(needs_.layer_depth, depth + batch.contents().deepest_layer);
    needs_.sampled_edges = std::max(needs_.sampled_edges, batch.contents().most_sampled_edges);
    if (const std::optional<int> deepest = batch.contents().deepest_sprite) {
      needs_.sprite_depths = std::max(needs_.sprite_depths, depth + *deepest + 1);
    }
    depth += batch.contents().layers_left_open;
  }
}

PixelBox Frame::touched() const {
  PixelBox box;
  for (const Batch& batch : batches_) {
    for (const Mark& mark : batch.marks()) box = around(box, mark.box);
  }
  return box;
}

const Mark** Frame::marks_in(const PixelBox& band, const Mark** out) const {
  if (overlap(band, window_).empty()) return out;
  for (const Batch& batch : batches_) out = batch.marks_in_band(band.top, out);
  return out;
}

}  // namespace tendril::raster
