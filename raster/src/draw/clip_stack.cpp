#include "raster/src/draw/clip_stack.h"

namespace tendril::raster {
namespace {

// Past this much, a chain of clips keeps only its newest mask, and takes turns between two spares.
constexpr std::size_t kMaxKeptColumns = (std::size_t{32} << 20) / kBandRows;
constexpr std::size_t kMaxKeptMasks = 2048;

}  // namespace

void ClipStack::reserve(const Frame& frame) {
  const Frame::Needs& needs = frame.needs();
  if (needs.clip_count == 0) return;
  kept_columns_ = std::min(needs.mask_columns, kMaxKeptColumns);
  spare_stride_ = stride_for(frame.window().width());
  masks_.reserve_columns(kept_columns_ + 2 * spare_stride_);
  entries_.reserve(std::min(needs.clip_count, kMaxKeptMasks) + 2);
  missing_.reserve(needs.clip_count);
}

void ClipStack::start_band(const PixelBox& band) {
  band_ = band;
  entries_.clear();
}

const Span* ClipStack::rows_of(Index mask, const Frame& frame, Scanner& scanner) {
  if (mask == kNone) return nullptr;
  // A parent's index is below its child's, so the two chains meet by stepping down the higher.
  missing_.clear();
  for (Index wanted = mask;;) {
    const Index held = entries_.empty() ? kNone : entries_.back().mask;
    if (held == wanted) break;
    if (held > wanted) {
      entries_.pop_back();
    } else {
      missing_.push_back(wanted);
      wanted = frame.clip(wanted).parent_mask;
    }
  }
  for (std::size_t i = missing_.size(); i-- > 0;) push(missing_[i], frame, scanner);
  return entries_.back().rows.data();
}

void ClipStack::push(Index mask, const Frame& frame, Scanner& scanner) {
  const PreparedClip& clip = frame.clip(mask);
  const PixelBox box = overlap(clip.box, band_);
  const std::size_t used = entries_.empty() ? 0 : entries_.back().end_column;
  const bool parent_is_spare = used > kept_columns_;
  std::size_t first_column = used;
  std::size_t end_column = used + stride_for(box.width());
  if (end_column > kept_columns_ || entries_.size() >= kMaxKeptMasks) {
    first_column = kept_columns_ + (used == kept_columns_ + spare_stride_ ? spare_stride_ : 0);
    end_column = first_column + spare_stride_;
  }

  std::span<Span> spans = scanner.scan_into(clip.shape, clip.batch->edges_in(clip.shape.edges), box,
                                            masks_.data() + first_column * kBandRows);
  if (!entries_.empty()) spans = {spans.data(), kernels_.clip(spans, entries_.back().rows.data())};
  if (parent_is_spare) entries_.pop_back();
  Entry& entry = entries_.emplace_back(mask, end_column);
  for (const Span& span : spans) entry.rows[span.y % kBandRows] = span;
}

}  // namespace tendril::raster
