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
  marks_.resize(std::max(marks_.size(), needs.mark_count));
  layers_.resize(std::max<std::size_t>(layers_.size(), needs.layer_depth + 1));
  for (int depth = 0; depth <= needs.layer_depth; ++depth)
    layers_[depth].reserve_with_rows_of_slack(width);
  rims_.resize(std::max<std::size_t>(rims_.size(), needs.sprite_depths));
  for (int depth = 0; depth < needs.sprite_depths; ++depth) rims_[depth].reserve(width);
  scanner_.reserve(width, needs.sampled_edges, needs.clip_count > 0);
  clips_.reserve(frame);
  if (needs.most_triangles > 0) mesh_shader_.reserve(width, needs.most_triangles);
  if (needs.loose_meshes) loose_meshes_.reserve(width);
  if (needs.light) atmosphere_.reserve_for_light(width);
}

Plane<Pixel> BandPainter::draw(const Frame& frame, const PixelBox& band) {
  frame_ = &frame;
  band_ = band;
  clips_.start_band(band);
  atmosphere_.start_band(band);
  const Marks marks =
      occlusion_.survey({marks_.data(), frame.marks_in(band, marks_.data())}, frame, band);
  const Plane<Pixel> pixels = layers_[0].over(band);
  clear(occlusion_.uncovered(), pixels);
  lowest_ = marks.empty() ? nullptr : marks.front();
  draw_marks(marks, 0, band);
  return pixels;
}

PixelBox BandPainter::reach_of(const PreparedItem& prepared) const {
  const PixelBox allowed = overlap(frame_->clip_box(*prepared.item), band_);
  return needs_own_layer(*prepared.item) ? allowed : overlap(prepared.shape.box, allowed);
}

void BandPainter::draw_marks(Marks marks, int depth, const PixelBox& drawn) {
  SpriteRims* rims = rims_at(depth);
  if (rims != nullptr) rims->start(band_);
  const PixelBox band = band_;
  const Plane<Pixel> pixels = layers_[depth].over(band);
  std::int32_t* const cells = scanner_.spare_cells();
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Mark& ahead = *marks[std::min(i + 2, marks.size() - 1)];
    __builtin_prefetch(ahead.batch->edges_in(ahead.edges).data());
    if (ahead.kind == Mark::Kind::kPrepared) {
      const PreparedItem& soon = ahead.batch->prepared(ahead);
      __builtin_prefetch(&soon.shading);
      __builtin_prefetch(&soon.texturing);
      __builtin_prefetch(soon.item);
    }

    const Mark& mark = *marks[i];
    const EdgeRun edges = mark.batch->edges_in(mark.edges);
    if (mark.kind == Mark::Kind::kOutline) {
      const PixelBox box = overlap(mark.box, band);
      if (!box.empty()) kernels_.fill_solid(edges, box, cells, mark.solid, pixels);
    } else if (mark.kind == Mark::Kind::kRectangle) {
      const FixedPoint low{std::max(edges[0].x, band.left * kSubpixels),
                           std::max(edges[0].y, band.top * kSubpixels)};
      const FixedPoint high{std::min(edges[1].x, band.right * kSubpixels),
                            std::min(edges[1].y, band.bottom * kSubpixels)};
      if (low.x >= high.x || low.y >= high.y) continue;
      if (rims != nullptr) rims->forget(pixels_inside(low, high));
      kernels_.fill_rectangle(low, high, mark.solid, pixels);
    } else if (mark.layers_opened > 0) {
      i += draw_layer(marks.subspan(i), depth) - 1;
    } else {
      draw_item(mark.batch->prepared(mark), depth, drawn);
    }
  }
}

void BandPainter::draw_item(const PreparedItem& prepared, int depth, const PixelBox& drawn) {
  const Item& item = *prepared.item;
  if (item.is<LightItem>() && !drawn.empty()) {
    atmosphere_.illuminate(prepared, drawn, layers_[depth].over(band_), scanner_);
    if (SpriteRims* rims = rims_at(depth)) rims->start(band_);
  }
  const PixelBox box = reach_of(prepared);
  if (box.empty()) return;
  if (SpriteRims* rims = rims_at(depth)) rims->forget(overlap(prepared.shape.solid, box));
  if (!needs_own_layer(item)) {
    const EdgeRun clip_edges = clip_to_scan_with(prepared);
    if (clip_edges.empty()) return draw_shape(prepared, box, destination_of(item, depth), depth);
    return draw_shape(prepared, box,
                      {kernels_, layers_[depth].over(band_), nullptr, item.composite, item.alpha},
                      depth, clip_edges);
  }
  const Destination layer{kernels_, open_layer(depth + 1, box)};
  const PixelBox covered = overlap(prepared.shape.box, box);
  if (!covered.empty()) draw_shape(prepared, covered, layer, depth + 1);
  close_layer(item, depth, box);
}

// A clip of few edges costs less to scan again with each shape than to keep as a mask.
EdgeRun BandPainter::clip_to_scan_with(const PreparedItem& prepared) const {
  constexpr std::uint32_t kMostPoints = 32;
  const Index mask = frame_->mask_of(*prepared.item);
  if (mask == kNone) return {};
  const PreparedClip& clip = frame_->clip(mask);
  const Texturing* texturing = prepared.batch->texturing_of(prepared);
  const bool is_scanned = prepared.shape.sample_lines == 0 && prepared.sprite == kNone &&
                          (prepared.mesh.is_sheet || !prepared.item->is<MeshItem>()) &&
                          (texturing == nullptr || !texturing->ink);
  const bool is_simple = clip.parent_mask == kNone && clip.shape.sample_lines == 0 &&
                         clip.shape.edges.count <= kMostPoints;
  return is_scanned && is_simple ? clip.batch->edges_in(clip.shape.edges) : EdgeRun();
}

Destination BandPainter::destination_of(const Item& item, int depth) {
  return {kernels_, layers_[depth].over(band_),
          clips_.rows_of(frame_->mask_of(item), *frame_, scanner_), item.composite, item.alpha};
}

void BandPainter::draw_shape(const PreparedItem& prepared, const PixelBox& box,
                             const Destination& destination, int depth, const EdgeRun& clip_edges) {
  if (prepared.item->is<DotsItem>())
    return atmosphere_.draw_dots(prepared, box, destination.pixels);
  const bool is_mesh = prepared.item->is<MeshItem>();
  if (is_mesh && !prepared.mesh.is_sheet) {
    // In pieces whose planes stay in cache; but few, as each goes through all the triangles.
    const int piece_px = std::max(320, (box.width() + 3) / 4);
    for (int left = box.left; left < box.right; left += piece_px) {
      loose_meshes_.draw(prepared, overlap(box, {left, box.top, left + piece_px, box.bottom}),
                         destination, mesh_shader_, scanner_.spare_cells());
    }
    return;
  }
  const EdgeRun edges = prepared.batch->edges_in(prepared.shape.edges);
  if (!is_mesh && prepared.texturing == kNone && destination.is_plain() && clip_edges.empty() &&
      prepared.shape.sample_lines == 0 && prepared.shape.solid.empty()) {
    std::int32_t* const cells = scanner_.spare_cells();
    if (const auto* solid = std::get_if<SolidShading>(&prepared.shading))
      return kernels_.fill_solid(edges, box, cells, {solid->color, destination.alpha},
                                 destination.pixels);
    if (Brush brush = brush_of(prepared); is_simple_gradient(brush)) {
      brush.alpha = destination.alpha;
      return kernels_.fill_gradient(edges, box, cells, brush, destination.pixels);
    }
  }
  const Texturing* texturing = prepared.batch->texturing_of(prepared);
  const std::span<Span> spans =
      texturing != nullptr && texturing->ink
          ? scanner_.scan_slabs(*texturing->ink, box)
          : scanner_.scan(prepared.shape, edges, box,
                          /*few_spans=*/texturing != nullptr && !is_mesh, clip_edges);
  if (prepared.sprite == kNone) {
    if (is_mesh) return mesh_shader_.paint_sheet(prepared, box, spans, destination);
    return paint_visible(prepared, spans, destination);
  }

  ConvexShape sprite(prepared.batch->quad_of(prepared));
  rims_[depth].before_painting(spans, sprite, destination.pixels);
  if (is_mesh) {
    mesh_shader_.paint_sheet(prepared, box, spans, destination);
  } else {
    paint_visible(prepared, spans, destination);
  }
  rims_[depth].after_painting(sprite, destination.pixels);
}

void BandPainter::paint_visible(const PreparedItem& prepared, std::span<Span> spans,
                                const Destination& destination) {
  Brush brush = brush_of(prepared);
  const Occlusion::Survey* survey = occlusion_.survey_of(prepared);
  if (survey == nullptr) return destination.paint(spans, brush);
  // It needs no blending where it is opaque, or with nothing beneath it.
  Shading opaque = prepared.shading;
  Brush replacing = brush;
  if (auto* texture = std::get_if<TextureShading>(&opaque); texture != nullptr && !brush.dither) {
    texture->sampler.opaque = true;
    replacing.shading = &opaque;
  }
  const bool is_lowest =
      lowest_->kind == Mark::Kind::kPrepared && &lowest_->batch->prepared(*lowest_) == &prepared;
  destination.paint(occlusion_.keep(spans, survey->others),
                    is_lowest && brush.taps.empty() ? replacing : brush);
  destination.paint(occlusion_.keep(spans, survey->opaque), replacing);
}

Brush BandPainter::brush_of(const PreparedItem& prepared) {
  Brush brush{.shading = &prepared.shading,
              .segments = prepared.batch->segments(),
              .dither = prepared.dither};
  if (const auto* textured = std::get_if<TextureShading>(&prepared.shading);
      textured != nullptr && prepared.texturing != kNone) {
    const auto& [source, filter, enlarged, ink] = *prepared.batch->texturing_of(prepared);
    if (brush.dither || !filter.is_bilinear())
      brush.taps = source.taps(filter, textured->sampler, taps_);
  }
  return brush;
}

std::size_t BandPainter::draw_layer(Marks marks, int depth) {
  // Only the part of the layer that its items reach is cleared and composited.
  PixelBox drawn;
  std::size_t end = 1;
  for (int open = 1; (open += marks[end]->layers_opened) > 0; ++end) {
    const Mark& mark = *marks[end];
    drawn = around(drawn, mark.kind == Mark::Kind::kPrepared ? reach_of(mark.batch->prepared(mark))
                                                             : overlap(mark.box, band_));
  }
  const Item& layer = *marks[0]->batch->prepared(*marks[0]).item;
  const PixelBox allowed = overlap(frame_->clip_box(layer), band_);
  const PixelBox box = acts_outside_shape(layer.composite) ? allowed : overlap(drawn, allowed);
  if (!box.empty()) {
    open_layer(depth + 1, around(drawn, box));
    draw_marks(marks.subspan(1, end - 1), depth + 1, drawn);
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
