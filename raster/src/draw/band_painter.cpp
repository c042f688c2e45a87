#include "raster/src/draw/band_painter.h"

#include <algorithm>

namespace tendril::raster {
namespace {

void clear(std::span<const Span> spans, const Plane<Pixel>& pixels) {
  for (const Span& span : spans) {
    std::fill(pixels.at(span.left, span.y), pixels.at(span.right, span.y), 0);
  }
}

}  // namespace

BandPainter::BandPainter(const Kernels& kernels)
    : kernels_(kernels), scanner_(kernels_), clips_(kernels_), mesh_shader_(kernels_) {}

void BandPainter::reserve(const Frame& frame) {
  const Frame::Needs& needs = frame.needs();
  const int width = frame.window().width();
  items_.resize(std::max(items_.size(), needs.item_count + 1));
  layers_.resize(std::max<std::size_t>(layers_.size(), needs.layer_depth + 1));
  for (int depth = 0; depth <= needs.layer_depth; ++depth) layers_[depth].reserve(width);
  rims_.resize(std::max<std::size_t>(rims_.size(), needs.sprite_depths));
  for (int depth = 0; depth < needs.sprite_depths; ++depth) rims_[depth].reserve(width);
  scanner_.reserve(width, needs.sampled_edges);
  clips_.reserve(frame);
  if (needs.sheets || needs.loose_meshes) mesh_shader_.reserve(width);
  if (needs.loose_meshes) loose_meshes_.reserve(width);
}

Plane<Pixel> BandPainter::draw(const Frame& frame, const PixelBox& band) {
  frame_ = &frame;
  band_ = band;
  clips_.start_band(band);
  const Items items =
      occlusion_.survey({items_.data(), frame.items_in(band, items_.data())}, frame, band);
  const Plane<Pixel> pixels = layers_[0].over(band);
  clear(occlusion_.uncovered(), pixels);
  draw_items(items, 0);
  return pixels;
}

PixelBox BandPainter::reach_of(const PreparedItem& prepared) const {
  const PixelBox allowed = overlap(frame_->clip_box(*prepared.item), band_);
  return needs_own_layer(*prepared.item) ? allowed : overlap(prepared.shape.box, allowed);
}

void BandPainter::draw_items(Items items, int depth) {
  SpriteRims* rims = rims_at(depth);
  if (rims != nullptr) rims->start(band_);
  for (std::size_t i = 0; i < items.size(); ++i) {
    const PreparedItem& prepared = *items[i];
    const Item& item = *prepared.item;
    if (item.is<BeginLayer>()) {
      i += draw_layer(items.subspan(i), depth) - 1;
      continue;
    }
    const PixelBox box = reach_of(prepared);
    if (box.empty()) continue;
    if (rims != nullptr) rims->forget(overlap(prepared.shape.solid, box));
    if (!needs_own_layer(item)) {
      draw_shape(prepared, box, destination_of(item, depth), depth);
      continue;
    }
    const Destination layer{kernels_, open_layer(depth + 1, box)};
    const PixelBox covered = overlap(prepared.shape.box, box);
    if (!covered.empty()) draw_shape(prepared, covered, layer, depth + 1);
    close_layer(item, depth, box);
  }
}

Destination BandPainter::destination_of(const Item& item, int depth) {
  return {kernels_, layers_[depth].over(band_),
          clips_.rows_of(frame_->mask_of(item), *frame_, scanner_), item.composite, item.alpha};
}

void BandPainter::draw_shape(const PreparedItem& prepared, const PixelBox& box,
                             const Destination& destination, int depth) {
  const bool is_mesh = prepared.item->is<MeshItem>();
  if (is_mesh && !prepared.mesh.is_sheet) {
    return loose_meshes_.draw(prepared, box, destination, mesh_shader_, scanner_.spare_cells());
  }
  const bool is_sprite = prepared.sprite != kNone;
  const std::span<Span> spans =
      scanner_.scan(prepared.shape, prepared.batch->edges_of(prepared.shape), box,
                    /*few_spans=*/prepared.texturing != kNone && !is_mesh);
  const Brush brush = is_mesh ? mesh_shader_.shade_sheet(prepared, box, spans) : brush_of(prepared);
  if (!is_sprite) return destination.paint(occlusion_.visible(prepared, spans), brush);

  ConvexShape sprite(prepared.batch->quad_of(prepared));
  rims_[depth].before_painting(spans, sprite, destination.pixels);
  destination.paint(occlusion_.visible(prepared, spans), brush);
  rims_[depth].after_painting(sprite, destination.pixels);
}

Brush BandPainter::brush_of(const PreparedItem& prepared) {
  Brush brush{.shading = &prepared.shading,
              .segments = prepared.batch->segments(),
              .dither = prepared.dither};
  if (const auto* textured = std::get_if<TextureShading>(&prepared.shading);
      textured != nullptr && prepared.texturing != kNone) {
    const auto& [source, filter, enlarged] = *prepared.batch->texturing_of(prepared);
    if (brush.dither || !filter.is_bilinear())
      brush.taps = source.taps(filter, textured->sampler, taps_);
  }
  return brush;
}

std::size_t BandPainter::draw_layer(Items items, int depth) {
  // Only the part of the layer that its items reach is cleared and composited.
  PixelBox drawn;
  std::size_t end = 1;
  for (int open = 1;; ++end) {
    open += items[end]->item->layers_opened();
    if (open == 0) break;
    drawn = around(drawn, reach_of(*items[end]));
  }
  const Item& layer = *items[0]->item;
  const PixelBox allowed = overlap(frame_->clip_box(layer), band_);
  const PixelBox box = acts_outside_shape(layer.composite) ? allowed : overlap(drawn, allowed);
  if (!box.empty()) {
    open_layer(depth + 1, around(drawn, box));
    draw_items(items.subspan(1, end - 1), depth + 1);
    close_layer(layer, depth, box);
  }
  return end + 1;
}

Plane<Pixel> BandPainter::open_layer(int depth, const PixelBox& box) {
  const Plane<Pixel> pixels = layers_[depth].over(band_);
  clear(scanner_.scan_box(box), pixels);
  return pixels;
}

// Composites the layer above `depth` onto it.
void BandPainter::close_layer(const Item& item, int depth, const PixelBox& box) {
  const Destination destination = destination_of(item, depth);
  const Shading shading = PlaneShading{layers_[depth + 1].over(band_)};
  // A glow is a layer of light, and dimming it would band it again.
  const bool is_light =
      item.composite == Composite::kLighter || item.composite == Composite::kScreen;
  destination.paint(
      scanner_.scan_box(box),
      {.shading = &shading, .dither = item.dithering && is_light ? Dither(32) : std::nullopt});
}

}  // namespace tendril::raster
