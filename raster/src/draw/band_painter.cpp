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
    : kernels_(kernels), scanner_(kernels_), clips_(kernels_) {}

void BandPainter::reserve(const Frame& frame) {
  const Frame::Needs& needs = frame.needs();
  const int width = frame.window().width();
  items_.resize(std::max(items_.size(), needs.item_count + 1));
  layers_.resize(std::max<std::size_t>(layers_.size(), needs.layer_depth + 1));
  for (int depth = 0; depth <= needs.layer_depth; ++depth) layers_[depth].reserve(width);
  scanner_.reserve(width);
  clips_.reserve(frame);
  if (needs.sheets || needs.loose_meshes) mesh_planes_.reserve(width);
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
  for (std::size_t i = 0; i < items.size(); ++i) {
    const PreparedItem& prepared = *items[i];
    const Item& item = *prepared.item;
    if (item.is<BeginLayer>()) {
      i += draw_layer(items.subspan(i), depth) - 1;
      continue;
    }
    const PixelBox box = reach_of(prepared);
    if (box.empty()) continue;
    if (!needs_own_layer(item)) {
      draw_shape(prepared, box, destination_of(item, depth));
      continue;
    }
    const Destination layer{kernels_, open_layer(depth + 1, box)};
    const PixelBox covered = overlap(prepared.shape.box, box);
    if (!covered.empty()) draw_shape(prepared, covered, layer);
    close_layer(item, depth, box);
  }
}

Destination BandPainter::destination_of(const Item& item, int depth) {
  return {kernels_, layers_[depth].over(band_),
          clips_.rows_of(frame_->mask_of(item), *frame_, scanner_), item.composite, item.alpha};
}

void BandPainter::draw_shape(const PreparedItem& prepared, const PixelBox& box,
                             const Destination& destination) {
  const EdgeRun edges = prepared.batch->edges_of(prepared.shape);
  if (!prepared.item->is<MeshItem>()) {
    const std::span<Span> spans =
        scanner_.scan(prepared.shape, edges, box, /*few_spans=*/prepared.texture != nullptr);
    destination.paint(occlusion_.visible(prepared, spans), prepared.shading,
                      prepared.batch->segments());
  } else if (prepared.mesh.is_sheet) {
    destination.paint(scanner_.scan(prepared.shape, edges, box), shade_sheet(prepared, box));
  } else {
    loose_meshes_.draw(prepared, box, destination, mesh_planes_, scanner_.spare_cells());
  }
}

// A sheet is filled as one polygon, so it has no seams to hide. Its triangles only say what each
// pixel samples.
Shading BandPainter::shade_sheet(const PreparedItem& sheet, const PixelBox& box) {
  const std::span<const Triangle> triangles = sheet.batch->meshes().triangles_of(sheet.mesh);
  const std::span<const PixelBox> boxes = sheet.batch->meshes().boxes_of(sheet.mesh);
  const MeshPlanes planes = mesh_planes_.over(box, sheet.mesh, triangles.front());
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (boxes[i].top >= box.bottom || boxes[i].bottom <= box.top) continue;
    if (i + 2 < triangles.size()) {
      __builtin_prefetch(&triangles[i + 2].sides);
      __builtin_prefetch(&triangles[i + 2].ramps);
    }
    const PixelBox part = overlap(boxes[i], box);
    if (!part.empty())
      kernels_.interpolate_sheet(triangles[i].sides, part, triangles[i].ramps, planes);
  }
  return shading_from(planes, sheet.mesh, triangles.front());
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
  destination.paint(scanner_.scan_box(box), PlaneShading{layers_[depth + 1].over(band_)});
}

}  // namespace tendril::raster
