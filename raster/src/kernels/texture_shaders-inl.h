// A shader gives a span's colours, and a locator the places in a texture that they come from:
// `start` at its first pixel, then `next` for each vector.

#if defined(TENDRIL_TEXTURE_SHADERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TENDRIL_TEXTURE_SHADERS_INL_H
#undef TENDRIL_TEXTURE_SHADERS_INL_H
#else
#define TENDRIL_TEXTURE_SHADERS_INL_H
#endif

#include <bit>
#include <utility>

#include "raster/src/kernels/sampling-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tendril::raster::HWY_NAMESPACE {

// Walks two ramps along a row.
class RampWalker {
 public:
  TENDRIL_INLINE RampWalker(Anchor anchor, const Ramp& u, const Ramp& v)
      : anchor_(anchor), u_(u), v_(v) {}

  TENDRIL_INLINE void start(int x, int y) {
    columns_ = columns_from(x - anchor_.x);
    const F32 rows = Set(kF32, static_cast<float>(y - anchor_.y));
    u_in_row_ = in_row(u_, rows);
    v_in_row_ = in_row(v_, rows);
  }
  TENDRIL_INLINE F32 u() const { return ramp_at(u_, u_in_row_, columns_); }
  TENDRIL_INLINE F32 v() const { return ramp_at(v_, v_in_row_, columns_); }
  TENDRIL_INLINE void advance() { columns_ = Add(columns_, Set(kF32, kLanes)); }

 private:
  Anchor anchor_;
  Ramp u_;
  Ramp v_;
  F32 columns_;
  F32 u_in_row_;
  F32 v_in_row_;
};

// A vector of samples that are yet to be fetched.
struct Samples {
  Neighbours neighbours;
  alignas(4 * kLanes) Pixel tints[kLanes];  // only if the locator is `tinted`
};

class TextureLocator {
 public:
  TENDRIL_INLINE explicit TextureLocator(const TextureShading& shading)
      : sampler_(shading.sampler),
        walker_(shading.anchor, shading.u, shading.v),
        tinted_(sampler_.u.beyond == Beyond::kTransparent ||
                sampler_.v.beyond == Beyond::kTransparent) {}

  TENDRIL_INLINE bool tinted() const { return tinted_; }
  TENDRIL_INLINE void start(int x, int y) { walker_.start(x, y); }
  TENDRIL_INLINE static bool skip_clear() { return false; }

  TENDRIL_INLINE void next(Samples& samples) {
    find_neighbours(sampler_, walker_.u(), walker_.v(), samples.neighbours);
    if (HWY_UNLIKELY(tinted()))
      Store(share_inside(sampler_, walker_.u(), walker_.v()), kU32, samples.tints);
    walker_.advance();
  }

 private:
  Sampler sampler_;
  RampWalker walker_;
  bool tinted_;
};

// A texture that is only shifted: neighbouring pixels read neighbouring texels. It gives just what
// sampling would, and leaves the edges that do not repeat to that.
class ShiftedTextureShader {
 public:
  TENDRIL_INLINE explicit ShiftedTextureShader(const TextureShading& shading)
      : shading_(shading),
        repeats_(shading.sampler.u.beyond == Beyond::kRepeat),
        width_(static_cast<int>(shading.sampler.u.extent / kTexelUnits)),
        first_(static_cast<int>(shading.sampler.u.low + 255) >> 8),
        last_((static_cast<int>(shading.sampler.u.high) - 255) >> 8),
        u_at_anchor_(static_cast<int>(shading.u.at_anchor)),
        rightwards_(Set(kU16, (u_at_anchor_ & 255) << 7)) {}

  TENDRIL_INLINE void start(int x, int y) {
    const Sampler& sampler = shading_.sampler;
    v_ = Set(kF32, shading_.v.in_row(y - shading_.anchor.y));
    const U32 down = locate(v_, sampler.v, sampler.edge());
    upper_ = sampler.texels + std::size_t{(GetLane(down) - kRoundingBits) >> 8} * sampler.stride;
    lower_ = upper_ + sampler.stride;
    downwards_ = weight_of(down, sampler);
    whole_row_ = GetLane(share_inside(v_, sampler.v, /*nearest=*/false)) == 255;
    is_aligned_ = (u_at_anchor_ & 255) == 0 && GetLane(downwards_) == 0;
    column_ = (u_at_anchor_ >> 8) + x - shading_.anchor.x;
    if (repeats_) column_ = (column_ % width_ + width_) % width_;
    const int plain_columns = repeats_ ? width_ : std::max(last_ - kLanes + 1 - first_, 0);
    filtered_columns_ = whole_row_ && !is_aligned_ ? plain_columns : 0;
    ahead_ = lower_ + sampler.stride;
  }

  // The texels that the next pixels are, just as they stand; or null.
  TENDRIL_INLINE const Pixel* unfiltered(int count) const {
    const bool is_inside = column_ >= first_ && column_ + count <= (repeats_ ? width_ : last_ + 2);
    return is_aligned_ && whole_row_ && is_inside ? upper_ + column_ : nullptr;
  }

  TENDRIL_INLINE Colors next() {
    int column = std::exchange(column_, column_ + kLanes);
    if (HWY_LIKELY(static_cast<unsigned>(column - first_) < filtered_columns_))
      return filtered(column);
    if (repeats_ && column >= width_) column_ = (column %= width_) + kLanes;
    if (whole_row_ && (repeats_ || (column >= first_ && column + kLanes <= last_)))
      return is_aligned_ ? unpack(LoadU(kU32, upper_ + column)) : filtered(column);
    const F32 u = Add(Mul(columns_from(column), Set(kF32, kTexelUnits)),
                      Set(kF32, static_cast<float>(u_at_anchor_ & 255)));
    const Sampler& sampler = shading_.sampler;
    Neighbours neighbours;
    find_neighbours(sampler, u, v_, neighbours);
    return scaled(sample(sampler.texels, sampler.stride, neighbours),
                  unpack(share_inside(sampler, u, v_)));
  }

 private:
  TENDRIL_INLINE Colors row_at(const Pixel* texels) const {
    return mixed(unpack(LoadU(kU32, texels)), unpack(LoadU(kU32, texels + 1)), rightwards_);
  }

  TENDRIL_INLINE Colors filtered(int column) const {
    __builtin_prefetch(ahead_ + column);
    return mixed(row_at(upper_ + column), row_at(lower_ + column), downwards_);
  }

  const TextureShading& shading_;
  bool repeats_;
  int width_;
  int first_;  // the columns that need no clamping
  int last_;
  int u_at_anchor_;
  Factor rightwards_;
  Factor downwards_;
  F32 v_;
  const Pixel* upper_ = nullptr;
  const Pixel* lower_ = nullptr;
  const Pixel* ahead_ = nullptr;  // which the next row of pixels will want
  int column_ = 0;
  unsigned filtered_columns_ = 0;  // from `first_`, where a vector needs nothing else
  bool whole_row_ = false;
  bool is_aligned_ = false;  // each pixel is one texel
};

// On NEON, an array of vectors cannot be left to an implicit constructor, which has no target.
struct StoredColors {
  TENDRIL_INLINE void store(const Colors& colors) {
    Store(colors.red_blue, kU16, red_blue);
    Store(colors.green_alpha, kU16, green_alpha);
  }
  TENDRIL_INLINE Colors load() const { return {Load(kU16, red_blue), Load(kU16, green_alpha)}; }

  alignas(4 * kLanes) std::uint16_t red_blue[2 * kLanes];
  alignas(4 * kLanes) std::uint16_t green_alpha[2 * kLanes];
};

// Two rows of an upright texture, filtered across, for a strip of the picture's columns.
class FilteredRows {
 public:
  static constexpr int kStripPx = 64 * kLanes;

  // The vectors of a span that is inside one strip.
  TENDRIL_INLINE const StoredColors* of(const TextureShading& shading, int row, const Span& span) {
    Row& kept = rows_[row & 1];
    const int first = span.left % kStripPx / kLanes;
    const int left = span.left - first * kLanes;
    if (kept.row != row || kept.left != left) kept.filtered = 0;
    kept.row = row;
    kept.left = left;
    const std::uint64_t wanted = ((2ULL << (span.right - span.left - 1) / kLanes) - 1) << first;
    if ((wanted & ~kept.filtered) != 0) filter(shading, wanted & ~kept.filtered, kept);
    return &kept.vectors[first];
  }

 private:
  struct Row {
    int row = 0;
    int left = 0;
    std::uint64_t filtered = 0;  // a bit for each vector
    StoredColors vectors[64];
  };

  // Where each vector's texels are, in any row.
  struct Columns {
    int left = 0;
    std::uint64_t found = 0;
    std::uint64_t close = 0;  // as sample_close_row needs
    Neighbours neighbours[64];
    alignas(4 * kLanes) std::uint32_t bytes[64][kLanes];
  };

  TENDRIL_INLINE void find_columns(const TextureShading& shading, std::uint64_t wanted, int left) {
    const Sampler& sampler = shading.sampler;
    if (std::exchange(columns_.left, left) != left) columns_.found = columns_.close = 0;
    for (std::uint64_t rest = wanted & ~columns_.found; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      const F32 columns = columns_from(left + index * kLanes - shading.anchor.x);
      const F32 u = ramp_at(shading.u, Set(kF32, shading.u.at_anchor), columns);
      const U32 across = locate(u, sampler.u, sampler.edge());
      const U32 offsets = hn::ShiftRight<8>(Sub(across, Set(kU32, kRoundingBits)));
      Store(offsets, kU32, columns_.neighbours[index].offsets);
      Store(weight_of(across, sampler), kU16, columns_.neighbours[index].rightwards);
      const U32 lanes = Sub(offsets, hn::Broadcast<0>(offsets));
      Store(Add(Mul(lanes, Set(kU32, 0x04040404)), Set(kU32, 0x03020100)), kU32,
            columns_.bytes[index]);
      if (AllTrue(kU32, Eq(hn::ShiftRight<2>(lanes), Zero(kU32)))) columns_.close |= rest & -rest;
    }
    columns_.found |= wanted;
  }

  HWY_NOINLINE void filter(const TextureShading& shading, std::uint64_t wanted, Row& kept) {
    find_columns(shading, wanted, kept.left);
    const Pixel* texels =
        shading.sampler.texels + std::ptrdiff_t{kept.row} * shading.sampler.stride;
    for (std::uint64_t rest = wanted & columns_.close; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      kept.vectors[index].store(
          sample_close_row(texels, columns_.neighbours[index], Load(kU32, columns_.bytes[index])));
    }
    for (std::uint64_t rest = wanted & ~columns_.close; rest != 0; rest &= rest - 1) {
      const int index = std::countr_zero(rest);
      kept.vectors[index].store(sample_row(texels, columns_.neighbours[index]));
    }
    kept.filtered |= wanted;
  }

  Columns columns_;
  std::array<Row, 2> rows_;
};

// A texture that is neither turned nor shrunk, nor transparent at its sides: a row of texels, once
// filtered across, serves every row of pixels that reads it. It gives just what sampling would.
class UprightTextureShader {
 public:
  static constexpr int kStripPx = FilteredRows::kStripPx;

  TENDRIL_INLINE UprightTextureShader(const TextureShading& shading, FilteredRows* rows)
      : shading_(shading), rows_(*rows) {}

  TENDRIL_INLINE void start(const Span& span) {
    const Sampler& sampler = shading_.sampler;
    const F32 v = Set(kF32, shading_.v.in_row(span.y - shading_.anchor.y));
    const U32 down = locate(v, sampler.v, sampler.edge());
    const int row = static_cast<int>(GetLane(down) - kRoundingBits) >> 8;
    upper_ = rows_.of(shading_, row, span);
    lower_ = rows_.of(shading_, row + 1, span);
    downwards_ = weight_of(down, sampler);
    share_ = share_inside(v, sampler.v, sampler.nearest);
    whole_row_ = GetLane(share_) == 255;
  }

  TENDRIL_INLINE Colors next() {
    const Colors colors = mixed(upper_++->load(), lower_++->load(), downwards_);
    return HWY_LIKELY(whole_row_) ? colors : scaled(colors, share_);
  }

 private:
  const TextureShading& shading_;
  FilteredRows& rows_;
  const StoredColors* upper_ = nullptr;
  const StoredColors* lower_ = nullptr;
  Factor downwards_;
  Factor share_;
  bool whole_row_ = false;
};

class MeshLocator {
 public:
  TENDRIL_INLINE explicit MeshLocator(const MeshShading& shading) : shading_(shading) {}

  TENDRIL_INLINE bool tinted() const { return shading_.planes.colors.first != nullptr; }
  TENDRIL_INLINE void start(int x, int y) {
    offset_ = shading_.planes.u.at(x, y) - shading_.planes.u.first;
  }

  // Passes over the next vector if it samples only transparent rows.
  TENDRIL_INLINE bool skip_clear() {
    if (!is_clear(shading_.ink_rows, shading_.planes.v.first + offset_)) return false;
    offset_ += kLanes;
    return true;
  }

  TENDRIL_INLINE void next(Samples& samples) {
    const auto& [u, v, tints, fine_tints] = shading_.planes;
    find_neighbours(shading_.sampler, LoadU(kF32, u.first + offset_),
                    LoadU(kF32, v.first + offset_), samples.neighbours);
    if (tinted()) Store(LoadU(kU32, tints.first + offset_), kU32, samples.tints);
    offset_ += kLanes;
  }

 private:
  MeshShading shading_;
  std::ptrdiff_t offset_ = 0;  // the planes are laid out alike
};

}  // namespace tendril::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
