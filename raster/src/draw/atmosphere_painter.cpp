#include "raster/src/draw/atmosphere_painter.h"

#include <bit>
#include <cstring>

namespace tendril::raster {

void AtmospherePainter::reserve_for_light(int width) {
  for (Sum& sum : sums_) {
    sum.red_blue.reserve(width);
    sum.green_alpha.reserve(width);
  }
  hidden_.reserve(width);
}

void AtmospherePainter::draw_dots(const PreparedItem& dots, const PixelBox& box,
                                  const Plane<Pixel>& target) const {
  const AtmosphereStore& store = dots.batch->atmosphere();
  const bool adds = dots.item->composite == Composite::kLighter;
  const std::size_t first = dots.parts.first;
  const std::size_t end = first + dots.parts.count;
  const std::size_t band = box.top / kBandRows - store.first_band;
  std::array<const Splat*, 256> found;
  std::size_t count = 0;
  for (std::size_t word = first / 64; word * 64 < end; ++word) {
    for (std::uint64_t bits = store.splats_by_band[word * store.band_count + band]; bits != 0;
         bits &= bits - 1) {
      const std::size_t index = word * 64 + std::countr_zero(bits);
      if (index >= first && index < end) found[count++] = &store.splats[index];
    }
    if (count + 64 <= found.size() && (word + 1) * 64 < end) continue;
    kernels_.splat({found.data(), count}, box, adds, target);
    count = 0;
  }
}

void AtmospherePainter::illuminate(const PreparedItem& light, const PixelBox& box,
                                   const Plane<Pixel>& target, Scanner& scanner) {
  const Index lighting = std::get<LightItem>(light.item->content).lighting;
  if (sums_[latest_].lighting != lighting) latest_ = 1 - latest_;
  Sum& sum = sums_[latest_];
  const LightPlanes planes{sum.red_blue.over(band_), sum.green_alpha.over(band_)};
  if (sum.lighting != lighting) sum_light(light, planes, scanner);
  sum.lighting = lighting;
  kernels_.illuminate(planes, box, light.item->dithering, target);
}

void AtmospherePainter::sum_light(const PreparedItem& item, const LightPlanes& planes,
                                  Scanner& scanner) {
  const Pixel ambient = std::get<SolidShading>(item.shading).color;
  const auto level = [&](int index) { return (channel(ambient, index) * kFullLight + 127) / 255; };
  const int count = planes.red_blue.stride * band_.height();
  kernels_.fill(level(0) | level(2) << 16, count, planes.red_blue.first);
  kernels_.fill(level(1) | std::uint32_t{kFullLight} << 16, count, planes.green_alpha.first);

  const AtmosphereStore& store = item.batch->atmosphere();
  for (const PreparedLight& light : item.parts.of(store.lights)) {
    const PixelBox rows = overlap(light.box, band_);
    if (rows.empty()) continue;
    std::array<Span, kBandRows> lit;
    PixelBox box;
    for (int y = rows.top; y < rows.bottom; ++y) {
      // A band may be narrower than the window that the light was prepared for.
      const Span whole = light.row(y);
      const Span& row = lit[y % kBandRows] = {std::clamp(whole.left, rows.left, rows.right),
                                              std::clamp(whole.right, rows.left, rows.right), y};
      box = around(box, {row.left, y, row.right, y + 1});
    }
    if (box.empty()) continue;
    Plane<float> hidden;
    for (const auto& [shape, penumbra] : light.shadows.of(store.shadows)) {
      const PixelBox part = overlap(shape.box, box);
      if (part.empty()) continue;
      if (hidden.first == nullptr) {
        hidden = hidden_.over(box);
        std::memset(hidden.first, 0, sizeof(float) * hidden.stride * box.height());
      }
      kernels_.hide(scanner.scan(shape, item.batch->edges_in(shape.edges), part), penumbra,
                    lit.data(), hidden);
    }
    kernels_.shine(light.lamp, std::span(lit).subspan(box.top % kBandRows, box.height()), hidden,
                   planes);
  }
}

}  // namespace tendril::raster
