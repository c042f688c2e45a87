#include "raster/src/draw/atmosphere_painter.h"

namespace tendril::raster {
namespace {

template <typename T>
void fill(const Plane<T>& plane, const PixelBox& box, T value) {
  std::fill_n(plane.first, plane.stride * box.height(), value);
}

}  // namespace

void AtmospherePainter::reserve_for_light(int width) {
  red_blue_.reserve(width);
  green_alpha_.reserve(width);
  hidden_.reserve(width);
}

void AtmospherePainter::draw_dots(const PreparedItem& dots, const PixelBox& box,
                                  const Plane<Pixel>& target) const {
  const AtmosphereStore& store = dots.batch->atmosphere();
  const bool adds = dots.item->composite == Composite::kLighter;
  const Splat* splat = dots.parts.of(store.splats).data();
  std::array<const Splat*, 256> found;
  std::size_t count = 0;
  for (const RowRange rows : dots.parts.of(store.splat_rows)) {
    found[count] = splat++;
    count += static_cast<int>(rows.top < box.bottom) & static_cast<int>(rows.bottom > box.top);
    if (count < found.size()) continue;
    kernels_.splat(found, box, adds, target);
    count = 0;
  }
  kernels_.splat({found.data(), count}, box, adds, target);
}

void AtmospherePainter::illuminate(const PreparedItem& light, const PixelBox& box,
                                   const Plane<Pixel>& target, Scanner& scanner) {
  const LightPlanes planes{red_blue_.over(band_), green_alpha_.over(band_)};
  const Index lighting = std::get<LightItem>(light.item->content).lighting;
  if (summed_ != lighting) sum_light(light, planes, scanner);
  summed_ = lighting;
  kernels_.illuminate(planes, box, light.item->dithering, target);
}

void AtmospherePainter::sum_light(const PreparedItem& item, const LightPlanes& planes,
                                  Scanner& scanner) {
  const Pixel ambient = std::get<SolidShading>(item.shading).color;
  const auto level = [&](int index) { return (channel(ambient, index) * kFullLight + 127) / 255; };
  fill(planes.red_blue, band_, level(0) | level(2) << 16);
  fill(planes.green_alpha, band_, level(1) | std::uint32_t{kFullLight} << 16);

  const AtmosphereStore& store = item.batch->atmosphere();
  for (const PreparedLight& light : item.parts.of(store.lights)) {
    const PixelBox box = overlap(light.box, band_);
    if (box.empty()) continue;
    Plane<float> hidden;
    for (const auto& [shape, penumbra] : light.shadows.of(store.shadows)) {
      const PixelBox part = overlap(shape.box, box);
      if (part.empty()) continue;
      if (hidden.first == nullptr) fill(hidden = hidden_.over(box), box, 0.0F);
      kernels_.hide(scanner.scan(shape, item.batch->edges_in(shape.edges), part), penumbra, hidden);
    }
    kernels_.shine(light.lamp, box, hidden, planes);
  }
}

}  // namespace tendril::raster
