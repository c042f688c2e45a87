#include "raster/src/draw/occlusion.h"

#include <bit>
#include <cmath>

#include "raster/src/draw/scanner.h"

namespace tendril::raster {
namespace {

constexpr int kLeastWidthTiles = 4;
// Past this, finding a row's runs costs more than it saves.
constexpr double kMostRepeats = 16;

}  // namespace

std::span<const Mark* const> Occlusion::survey(std::span<const Mark* const> marks,
                                               const Frame& frame, const PixelBox& band) {
  band_ = band;
  tile_px_ = (band.width() + 64 * 8 - 1) / (64 * 8) * 8;
  covered_.fill(~0ULL);
  std::fill_n(&covered_[band.top % kBandRows], band.height(), ~tiles_inside(band.left, band.right));
  survey_count_ = 0;
  int depth = 0;
  const int least_width = kLeastWidthTiles * tile_px_;
  for (std::size_t i = marks.size(); i-- > 0;) {
    const Mark& mark = *marks[i];
    if (mark.kind != Mark::Kind::kPrepared) continue;
    depth -= mark.layers_opened;
    if (depth > 0 || mark.box.width() < least_width) continue;
    const PreparedItem& prepared = mark.batch->prepared(mark);
    if (prepared.shape.solid.width() < least_width || prepared.item->is<MeshItem>()) continue;
    survey_item(prepared, frame);
    if (std::ranges::all_of(covered_, [](std::uint64_t row) { return row == ~0ULL; })) {
      return marks.subspan(i);
    }
  }
  return marks;
}

void Occlusion::survey_item(const PreparedItem& prepared, const Frame& frame) {
  const Item& item = *prepared.item;
  const PixelBox box = overlap(overlap(prepared.shape.solid, frame.clip_box(item)), band_);
  if (box.empty() || acts_outside_shape(item.composite)) return;
  Tiles opaque{};
  Tiles transparent{};
  if (is_opaque(prepared.shading)) {
    opaque.fill(~0ULL);
  } else if (prepared.texturing != kNone &&
             std::holds_alternative<TextureShading>(prepared.shading)) {
    survey_texture(prepared, box, opaque, transparent);
  }
  if (survey_count_ < surveys_.size()) {
    Survey& survey = surveys_[survey_count_++];
    survey.item = &prepared;
    for (int row = 0; row < kBandRows; ++row) {
      survey.opaque[row] = opaque[row] & ~covered_[row];
      survey.others[row] = ~(covered_[row] | transparent[row] | opaque[row]);
    }
  }
  if (item.composite != Composite::kSourceOver || item.alpha != 255) return;
  if (frame.mask_of(item) != kNone) return;
  const std::uint64_t inside = tiles_inside(box.left, box.right);
  for (int y = box.top; y < box.bottom; ++y) {
    covered_[y % kBandRows] |= opaque[y % kBandRows] & inside;
  }
}

void Occlusion::survey_texture(const PreparedItem& prepared, const PixelBox& box, Tiles& opaque,
                               Tiles& transparent) const {
  const auto& [anchor, u, v, sampler, only_shifted] = std::get<TextureShading>(prepared.shading);
  const Texturing& texturing = *prepared.batch->texturing_of(prepared);
  if (texturing.filter != Filter{}) return;
  const TextureData& texture = *texturing.source.texture;
  if (u.per_y != 0 || v.per_x != 0 || !(u.per_x > 0)) return;
  const auto [width, height] = texture.texels().size();
  const double px_per_texel = kTexelUnits / static_cast<double>(u.per_x);
  const double period_px = width * px_per_texel;
  // The column whose centre samples the first texel's.
  double origin_px = anchor.x - u.at_anchor / static_cast<double>(u.per_x);
  const bool repeats = sampler.u.beyond == Beyond::kRepeat;
  if (repeats) {
    if (box.width() > kMostRepeats * period_px) return;
    origin_px += std::floor((box.left - origin_px) / period_px) * period_px;
  }
  // Allows for the rounding of the sampler's coordinates.
  const double margin_px = px_per_texel / 16;

  for (int y = box.top; y < box.bottom; ++y) {
    double row = v.in_row(y - anchor.y);
    if (std::abs(row) > 0x1p23) continue;
    if (sampler.v.beyond == Beyond::kRepeat)
      row -= std::floor(row / sampler.v.extent) * sampler.v.extent;
    if (row < sampler.v.low || row > sampler.v.high) continue;
    // Rounding up to the next row gives that one all the weight, and it is in the pair too.
    for (const TexelRun& run : texture.runs(static_cast<int>(row / kTexelUnits) % height)) {
      std::uint64_t& tiles = (run.opaque ? opaque : transparent)[y % kBandRows];
      if (repeats && run.to - run.from == width) {
        tiles = ~0ULL;
        continue;
      }
      const double from = std::max<double>(run.from, sampler.u.low / kTexelUnits);
      const double last = std::min<double>(run.to - 1, sampler.u.high / kTexelUnits);
      for (int repeat = 0; origin_px + repeat * period_px < box.right; ++repeat) {
        const double start = origin_px + repeat * period_px;
        tiles |= tiles_inside(start + from * px_per_texel + margin_px,
                              start + last * px_per_texel - margin_px + 1);
        if (!repeats) break;
      }
    }
  }
}

// The tiles whose columns x all have left <= x and x + 1 <= right.
std::uint64_t Occlusion::tiles_inside(double left, double right) const {
  const double width = band_.width();
  const double from = std::clamp(left - band_.left, 0.0, width) / tile_px_;
  const double to = std::clamp(right - band_.left, 0.0, width);
  const int first = static_cast<int>(from) + static_cast<int>(from > static_cast<int>(from));
  const int end = (static_cast<int>(to) + (to == width ? tile_px_ - 1 : 0)) / tile_px_;
  return first < end ? (2ULL << (end - 1)) - (1ULL << first) : 0;
}

std::span<Span> Occlusion::uncovered() {
  Tiles wanted;
  std::ranges::transform(covered_, wanted.begin(), std::bit_not{});
  Span rows[kBandRows];
  return keep({rows, spans_of_box(band_, rows)}, wanted);
}

const Occlusion::Survey* Occlusion::survey_of(const PreparedItem& item) {
  while (survey_count_ > 0 && surveys_[survey_count_ - 1].item->item < item.item) --survey_count_;
  if (survey_count_ == 0 || surveys_[survey_count_ - 1].item != &item) return nullptr;
  return &surveys_[survey_count_ - 1];
}

std::span<Span> Occlusion::keep(std::span<const Span> spans, const Tiles& wanted) {
  Span* out = spans_.data();
  for (const Span& span : spans) {
    for (std::uint64_t tiles = wanted[span.y % kBandRows]; tiles != 0;) {
      const std::uint64_t past_run = tiles + (tiles & -tiles);
      const Span part = span.cut(band_.left + std::countr_zero(tiles) * tile_px_,
                                 band_.left + std::countr_zero(past_run) * tile_px_);
      if (!part.empty()) *out++ = part;
      tiles &= past_run;
    }
  }
  return {spans_.data(), out};
}

}  // namespace tendril::raster
