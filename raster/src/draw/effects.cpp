#include "raster/src/draw/effects.h"

#include <algorithm>
#include <cmath>

#include "support/src/portable_math.h"

namespace tendril::raster {
namespace {

// Wider than this, a blur is as flat as makes no difference to a picture.
constexpr double kWidestDeviationPx = 8192;
// A bloom's source cannot be drawn smaller, so this bounds the margin around it.
constexpr double kWidestBloomPx = 128;
constexpr int kRippleMarginPx = 128;

TexelAxis clamped_axis(int count) {
  const float extent = static_cast<float>(count) * kTexelUnits;
  return {Beyond::kClamp, extent, 1 / extent, 0, extent - kTexelUnits};
}

Sampler sampler_of(const Plane<Pixel>& pixels, const PixelBox& box) {
  return {.texels = pixels.first,
          .stride = pixels.stride,
          .u = clamped_axis(box.width()),
          .v = clamped_axis(box.height())};
}

PixelBox grown(const PixelBox& box, int by) {
  return {box.left - by, box.top - by, box.right + by, box.bottom + by};
}
PixelBox shifted(const PixelBox& box, int by) {
  return {box.left + by, box.top + by, box.right + by, box.bottom + by};
}

}  // namespace

// A Gaussian, as a narrow one on a smaller image. What halving and enlarging again add to its
// variance is taken off. The widest are also drawn smaller, so that they cost no more.
class Gaussian {
 public:
  explicit Gaussian(double deviation_px, double widest_at_full_size_px = 64) {
    deviation_px = std::min(deviation_px, kWidestDeviationPx);
    while (deviation_px > widest_at_full_size_px) {
      deviation_px /= 2;
      ++halvings_drawn_;
    }
    double variance = deviation_px * deviation_px;
    // Each halving loses a little, and saves less than the one before.
    double widest = 1.999;
    while (variance > widest * widest) {
      variance = (variance - 0.75) / 4;
      widest += 0.25;
      ++halvings_after_;
    }
    // Weights stand for pixels' centres, where a true Gaussian is summed over their areas.
    if (halvings() == 0) variance += std::min(variance, 1.0) / 24;
    const double of_enlarging = is_doubled() ? 3.0 / 16 + 1.0 / 24 : halvings() > 0 ? 1.0 / 6 : 0;
    find_weights(std::max(variance - of_enlarging, 1e-3));
  }

  int halvings() const { return halvings_drawn_ + halvings_after_; }
  int halvings_after_drawing() const { return halvings_after_; }
  // Enlarging it more than twice in one step would show its texels.
  bool is_doubled() const { return halvings() > 1; }
  int radius() const { return radius_; }
  std::span<const std::uint16_t> weights() const { return std::span(weights_).first(radius_ + 1); }

  // From the outer picture to the one that is drawn, which has a margin for all that can bear on
  // it.
  Transform to_drawn() const {
    const double scale = 1.0 / (1 << halvings_drawn_);
    const double margin_px = margin() << halvings_after_;
    return {scale, 0, 0, scale, margin_px, margin_px};
  }
  int drawn_side(int side_px) const {
    return ((side_px >> halvings()) + 1 + 2 * margin()) << halvings_after_;
  }

  // The texels of the result that these pixels are enlarged from.
  PixelBox texels_under(const PixelBox& pixels) const {
    if (halvings() == 0) return shifted(pixels, margin());
    const auto before = [&](int px) { return (px - (1 << (halvings() - 1))) >> halvings(); };
    const PixelBox nearest{before(pixels.left), before(pixels.top), before(pixels.right - 1) + 2,
                           before(pixels.bottom - 1) + 2};
    return shifted(grown(nearest, is_doubled() ? 1 : 0), margin());
  }

  // What must be drawn and halved so often, for these texels of the result.
  PixelBox source_of(const PixelBox& texels, int halvings_done) const {
    PixelBox box = grown(texels, radius_);
    for (int i = halvings_done; i < halvings_after_; ++i)
      box = grown({2 * box.left, 2 * box.top, 2 * box.right, 2 * box.bottom}, 1);
    return box;
  }

  // The texels that drawn pixels bear on, and a rim of clear ones.
  PixelBox spread_of(PixelBox box) const {
    for (int i = 0; i < halvings_after_; ++i)
      box = {(box.left - 1) >> 1, (box.top - 1) >> 1, (box.right + 2) >> 1, (box.bottom + 2) >> 1};
    return grown(box, radius_ + (is_doubled() ? 2 : 1));
  }

  // Both are of the doubled result, if there is one.
  DrawnEffect shown(Plane<Pixel> result, const PixelBox& texels) const {
    const int doublings = is_doubled() ? 1 : 0;
    const PixelBox box = shifted(texels, -(margin() << doublings));
    if (halvings() == 0)
      return {box, PlaneShading{{result.first, result.stride, box.left, box.top}}};

    // Every number is exact, so none depends on where the texels start.
    const int texel_px = 1 << (halvings() - doublings);
    const float per_px = kTexelUnits / static_cast<float>(texel_px);
    const auto at_origin = [&](int first) {
      return (per_px - kTexelUnits) / 2 - static_cast<float>(first) * kTexelUnits;
    };
    const auto centre_of = [&](int texel) { return texel * texel_px + texel_px / 2; };
    return {{centre_of(box.left), centre_of(box.top), centre_of(box.right - 1),
             centre_of(box.bottom - 1)},
            TextureShading{.u = {at_origin(box.left), per_px, 0},
                           .v = {at_origin(box.top), 0, per_px},
                           .sampler = sampler_of(result, box)}};
  }

 private:
  // In texels of the result.
  int margin() const { return radius_ + 4; }

  // It is their running sum that is rounded, which keeps an edge to half a level.
  void find_weights(double variance) {
    std::array<double, kMostBlurRadius + 2> from_here_out{};
    for (int i = kMostBlurRadius; i >= 0; --i) {
      from_here_out[i] =
          from_here_out[i + 1] + portable::exp(std::max(-i * i / (2 * variance), -50.0));
    }
    const auto parts_from = [&](int i) {
      return std::lround(from_here_out[i] / (from_here_out[0] + from_here_out[1]) * 256);
    };
    weights_[0] = static_cast<std::uint16_t>(256 - 2 * parts_from(1));
    for (int i = 1; i <= kMostBlurRadius && parts_from(i) > 0; radius_ = i++) {
      weights_[i] = static_cast<std::uint16_t>(parts_from(i) - parts_from(i + 1));
    }
  }

  int halvings_drawn_ = 0;
  int halvings_after_ = 0;
  int radius_ = 0;
  std::array<std::uint16_t, kMostBlurRadius + 1> weights_{};
};

namespace {

// The filter that enlarges it reads a row more.
std::size_t pixels_to_hold(const PixelBox& box) {
  return static_cast<std::size_t>(stride_for(box.width())) * (box.height() + 1);
}

Plane<Pixel> plane_in(std::vector<Pixel>& memory, const PixelBox& box) {
  if (memory.size() < pixels_to_hold(box)) memory.assign(pixels_to_hold(box), 0);
  return {memory.data(), stride_for(box.width()), box.left, box.top};
}

void turn_to_shadow(const Plane<Pixel>& pixels, const PixelBox& box, Color color) {
  std::array<Pixel, 256> by_alpha;
  for (unsigned alpha = 0; alpha < by_alpha.size(); ++alpha) {
    by_alpha[alpha] = premultiplied(
        {color.r, color.g, color.b, static_cast<std::uint8_t>(scale255(color.a, alpha))});
  }
  for (int y = box.top; y < box.bottom; ++y) {
    for (Pixel& pixel : std::span(pixels.at(box.left, y), box.width()))
      pixel = by_alpha[alpha_of(pixel)];
  }
}

}  // namespace

void EffectPainter::prepare(const ListData& list, const PixelBox& window) {
  list_ = &list;
  flat_ = list;
  drawn_.clear();
  result_count_ = result_bytes_ = 0;
  prepare({list.items, {0, static_cast<std::uint32_t>(list.clips.size())}, {}, list.size, window});
}

void EffectPainter::release_list() {
  flat_.textures.clear();
  flat_.meshes.clear();
  flat_.dots.clear();
}

const Frame& EffectPainter::prepare(const Picture& picture) {
  const auto renumbered = [&](Index clip) {
    return clip == kNone ? kNone : clip - static_cast<Index>(picture.clips.first);
  };
  const double scale = picture.from_list.a;
  std::vector<Item>& items = items_[picture.depth];
  items.clear();
  for (std::size_t i = 0; i < picture.items.size(); ++i) {
    Item item = picture.items[i];
    item.transform = picture.from_list * item.transform;
    item.clip = renumbered(item.clip);
    const auto* begin = std::get_if<BeginLayer>(&item.content);
    if (begin == nullptr || begin->effects == kNone) {
      items.push_back(item);
      continue;
    }

    const auto& [effects, clips, bloom, ripple] = list_->effects[begin->effects];
    const Picture layer{inside_of(picture.items.subspan(i)),
                        clips,
                        picture.from_list,
                        picture.size,
                        picture.window,
                        picture.depth + 1};
    const auto show = [&](const DrawnEffect& effect) {
      items.emplace_back(item).content =
          ImageItem{static_cast<Index>(list_->images.size() + drawn_.size())};
      drawn_.push_back(effect);
    };
    if (bloom) {
      const auto [itself, glow, strength] = draw_bloomed(layer, *bloom);
      show(itself);
      item.composite = Composite::kLighter;
      const int passes = static_cast<int>(std::ceil(strength));
      item.alpha =
          static_cast<std::uint8_t>(std::lround(item.alpha * strength / std::max(passes, 1)));
      for (int pass = 0; pass < passes; ++pass) show(glow);
    }
    if (ripple) std::ranges::for_each(draw_rippled(layer, *ripple), show);
    if (bloom || ripple) {
      i += layer.items.size() + 1;
      continue;
    }
    if (effects.casts_shadow()) {
      Picture moved = layer;
      moved.from_list =
          Transform::translation(within_reach(effects.shadow.offset) * scale) * layer.from_list;
      // It is the shadow of the blurred layer.
      show(draw_blurred(moved, length({effects.blur_px, effects.shadow.blur / 2}) * scale,
                        effects.shadow.color));
    }
    if (effects.blur_px > 0) {
      show(draw_blurred(layer, effects.blur_px * scale, std::nullopt));
      i += layer.items.size() + 1;
    } else {
      items.push_back(item);
    }
  }

  flat_.size = picture.size;
  flat_.items = items;
  flat_.clips.clear();
  for (const Clip& clip : picture.clips.of(list_->clips)) {
    flat_.clips.push_back(
        {renumbered(clip.parent), clip.rule, clip.path, picture.from_list * clip.transform});
  }
  return pipeline_.prepare(flat_, drawn_, picture.window);
}

DrawnEffect EffectPainter::draw_blurred(Picture layer, double deviation_px,
                                        std::optional<Color> shadow) {
  const Gaussian gaussian(deviation_px);
  PixelBox texels = gaussian.texels_under(layer.window);
  layer.from_list = gaussian.to_drawn() * layer.from_list;
  layer.size = {gaussian.drawn_side(layer.size.width), gaussian.drawn_side(layer.size.height)};
  layer.window = gaussian.source_of(texels, 0);
  const PixelBox touched = prepare(layer).touched();
  texels = overlap(texels, gaussian.spread_of(touched));
  if (touched.empty() || texels.empty()) return {};
  if (gaussian.halvings_after_drawing() > 0)
    return blur(gaussian, texels, shadow, 1, [&](const Plane<Pixel>& half, const PixelBox& box) {
      draw_halved(gaussian.source_of(texels, 0), half, box);
    });
  return blur(gaussian, texels, shadow, 0, [&](const Plane<Pixel>& source, const PixelBox& box) {
    pipeline_.draw(box, source.first, source.stride * std::ptrdiff_t{sizeof(Pixel)},
                   Alpha::kPremultiplied);
  });
}

// Each band is halved while it is in cache. Only the rows where two bands meet are kept whole.
void EffectPainter::draw_halved(const PixelBox& drawn_box, const Plane<Pixel>& half,
                                const PixelBox& box) {
  const Kernels& kernels = pipeline_.kernels();
  const auto halve = [&](const Plane<Pixel>& source, int y) {
    kernels.halve(source.at(drawn_box.left, 2 * y - 1), source.stride, box.width(),
                  half.at(box.left, y));
  };
  const auto spans_bands = [](int y) { return (2 * y - 1) / kBandRows != (2 * y + 2) / kBandRows; };
  const Plane<Pixel> seams = plane_in(scratch_[0], drawn_box);
  pipeline_.draw_bands(drawn_box, [&](const PixelBox& band, const Plane<Pixel>& drawn) {
    for (int y = band.top; y < band.bottom; ++y) {
      if ((y + 3) % kBandRows < 6)
        std::copy_n(drawn.at(band.left, y), band.width(), seams.at(band.left, y));
      if (y % 2 == 1 && y + 3 < band.bottom) halve(drawn, (y + 1) / 2);
    }
  });
  pipeline_.for_each_band(box, [&](const PixelBox& band, int /*worker*/) {
    for (int y = band.top; y < band.bottom; ++y) {
      if (spans_bands(y)) halve(seams, y);
    }
  });
}

// Only what is inside the picture blooms.
EffectPainter::Bloomed EffectPainter::draw_bloomed(Picture layer, const Bloom& bloom) {
  const Gaussian gaussian(std::min(bloom.blur * layer.from_list.a, kWidestBloomPx), kWidestBloomPx);
  const int margin = static_cast<int>(gaussian.to_drawn().e);
  const PixelBox texels = gaussian.texels_under(layer.window);
  layer.window = overlap(shifted(gaussian.source_of(texels, 0), -margin),
                         {0, 0, layer.size.width, layer.size.height});
  const Plane<Pixel> itself = draw_whole(layer);
  const int threshold = std::min(static_cast<int>(std::lround(bloom.threshold * 255)), 255);
  if (threshold == 255) return {{layer.window, PlaneShading{itself}}, {}};

  const PixelBox inside = shifted(layer.window, margin);
  const auto keep_bright = [&](const Plane<Pixel>& source, const PixelBox& box) {
    pipeline_.for_each_band(box, [&](const PixelBox& band, int /*worker*/) {
      for (int y = band.top; y < band.bottom; ++y) {
        const bool is_inside = y >= inside.top && y < inside.bottom;
        std::fill(source.at(box.left, y), source.at(is_inside ? inside.left : box.right, y), 0);
        if (!is_inside) continue;
        pipeline_.kernels().atmosphere->keep_bright(itself.at(layer.window.left, y - margin),
                                                    inside.width(), threshold,
                                                    source.at(inside.left, y));
        std::fill(source.at(inside.right, y), source.at(box.right, y), 0);
      }
    });
  };
  // Multiplied after it was rounded, it would show bands.
  const double gain = gaussian.radius() > 0 ? std::max(bloom.strength, 1.0) : 1;
  return {{layer.window, PlaneShading{itself}},
          blur(gaussian, texels, std::nullopt, 0, keep_bright, gain),
          bloom.strength / gain};
}

std::vector<DrawnEffect> EffectPainter::draw_rippled(Picture layer, const Ripple& ripple) {
  const double scale = layer.from_list.a;
  std::vector<std::pair<PixelBox, Point>> rows;  // with their shifts in texel units
  PixelBox source;
  for (int y = layer.window.top; y < layer.window.bottom; ++y) {
    const double index = std::floor((y + 0.5 - layer.from_list.f) / scale) - ripple.top;
    if (index < 0 || index >= static_cast<double>(ripple.shifts.size())) continue;
    const Point shift = ripple.shifts[static_cast<std::size_t>(index)] * scale;
    const PixelBox row{layer.window.left, y, layer.window.right, y + 1};
    rows.emplace_back(row,
                      Point{std::round(shift.x * kTexelUnits), std::round(shift.y * kTexelUnits)});
    const int dx = static_cast<int>(shift.x);
    const int dy = static_cast<int>(shift.y);
    source = around(source, grown({row.left + dx, y + dy, row.right + dx, y + dy + 1}, 2));
  }
  if (rows.empty()) return {};

  layer.from_list = Transform::translation({kRippleMarginPx, kRippleMarginPx}) * layer.from_list;
  layer.size = {layer.size.width + 2 * kRippleMarginPx, layer.size.height + 2 * kRippleMarginPx};
  layer.window = shifted(source, kRippleMarginPx);
  const Sampler sampler = sampler_of(draw_whole(layer), source);
  std::vector<DrawnEffect> shown;
  shown.reserve(rows.size());
  for (const auto& [row, shift] : rows) {
    const auto at_origin = [](double units, int first) {
      return static_cast<float>(units) - static_cast<float>(first) * kTexelUnits;
    };
    shown.push_back({row, TextureShading{.u = {at_origin(shift.x, source.left), kTexelUnits, 0},
                                         .v = {at_origin(shift.y, source.top), 0, kTexelUnits},
                                         .sampler = sampler}});
  }
  return shown;
}

Plane<Pixel> EffectPainter::draw_whole(const Picture& picture) {
  prepare(picture);
  const Plane<Pixel> result = plane_in(next_result(picture.window), picture.window);
  pipeline_.draw(picture.window, result.first, result.stride * std::ptrdiff_t{sizeof(Pixel)},
                 Alpha::kPremultiplied);
  return result;
}

template <typename DrawSource>
DrawnEffect EffectPainter::blur(const Gaussian& gaussian, const PixelBox& texels,
                                std::optional<Color> shadow, int halvings_done,
                                const DrawSource& draw_source, double gain) {
  const Kernels& kernels = pipeline_.kernels();
  const int radius = gaussian.radius();
  const Plane<Pixel> result =
      plane_in(gaussian.is_doubled() ? scratch_[2] : next_result(texels), texels);
  PixelBox box = gaussian.source_of(texels, halvings_done);
  Plane<Pixel> source = radius == 0 ? result : plane_in(scratch_[halvings_done], box);
  draw_source(source, box);

  for (int done = halvings_done + 1; done <= gaussian.halvings_after_drawing(); ++done) {
    box = gaussian.source_of(texels, done);
    const Plane<Pixel> half = plane_in(scratch_[done % 2], box);
    pipeline_.for_each_band(box, [&](const PixelBox& band, int /*worker*/) {
      for (int y = band.top; y < band.bottom; ++y) {
        kernels.halve(source.at(2 * band.left - 1, 2 * y - 1), source.stride, band.width(),
                      half.at(band.left, y));
      }
    });
    source = half;
  }
  pipeline_.for_each_band(texels, [&](const PixelBox& band, int /*worker*/) {
    if (radius > 0) kernels.blur(source, band, gaussian.weights(), gain, result);
    if (shadow) turn_to_shadow(result, band, *shadow);
  });
  if (!gaussian.is_doubled()) return gaussian.shown(result, texels);

  box = grown({2 * texels.left, 2 * texels.top, 2 * texels.right, 2 * texels.bottom}, -1);
  if (box.empty()) return {};
  const Plane<Pixel> doubled = plane_in(next_result(box), box);
  pipeline_.for_each_band(box, [&](const PixelBox& band, int /*worker*/) {
    for (int y = band.top; y < band.bottom; ++y) {
      const Pixel* const near = result.at(texels.left, y / 2);
      kernels.enlarge(near, y % 2 == 0 ? near - result.stride : near + result.stride,
                      texels.width() - 1, doubled.at(box.left, y));
    }
  });
  return gaussian.shown(doubled, box);
}

std::vector<Pixel>& EffectPainter::next_result(const PixelBox& box) {
  result_bytes_ += pixels_to_hold(box) * sizeof(Pixel);
  if (result_bytes_ > kMaxEffectBytes) {
    throw InputError(
        "the frame's shadows and blurs are past the limit of 1 GB; put those that are alike in one "
        "layer");
  }
  if (result_count_ == results_.size()) results_.emplace_back();
  return results_[result_count_++];
}

}  // namespace tendril::raster
