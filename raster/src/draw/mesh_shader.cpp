#include "raster/src/draw/mesh_shader.h"

#include <algorithm>

namespace tendril::raster {

void MeshShader::reserve(int width, std::size_t triangles) {
  in_band_.resize(std::max(in_band_.size(), triangles + 1));
  const std::size_t two_planes = 2 * static_cast<std::size_t>(stride_for(width));
  coordinates_.reserve_columns(two_planes);
  vertex_colors_.reserve_columns(two_planes);
  colors_buffer_.reserve(width);
}

Plane<Pixel> MeshShader::start(const PreparedItem& mesh, const PixelBox& box) {
  mesh_ = &mesh;
  texturing_ = mesh.batch->texturing_of(mesh);
  colors_ = colors_buffer_.over(box);
  filter_.reset();
  if (needs_no_brush()) {
    planes_ = {.colors = colors_};
    shading_ = PlaneShading{colors_};
    return colors_;
  }

  planes_ = {};
  const auto plane_after = [](auto plane) {
    plane.first += plane.stride * kBandRows;
    return plane;
  };
  if (mesh.mesh.has_colors) {
    planes_.colors = vertex_colors_.over(box);
    if (mesh.dither) planes_.fine_green_alpha = plane_after(planes_.colors);
  }
  Sampler sampler;
  if (texturing_ != nullptr) {
    planes_.u = coordinates_.over(box);
    planes_.v = plane_after(planes_.u);
    sampler = texturing_->source.sampler(texturing_->filter.largest_size());
  }
  shading_ = MeshShading{planes_, sampler};
  return colors_;
}

Brush MeshShader::brush_for(const Filter& filter) {
  if (filter_ == filter) return brush_;
  filter_ = filter;
  brush_ = {.shading = &shading_, .dither = mesh_->dither};
  if (texturing_ == nullptr) return brush_;
  auto& shading = std::get<MeshShading>(shading_);
  if (brush_.dither || !filter.is_bilinear() || filter != texturing_->filter)
    brush_.taps = texturing_->source.taps(filter, shading.sampler, taps_);
  if (mesh_->item->composite == Composite::kSourceOver)
    shading.ink_rows = ink_rows_of(*texturing_->source.texture, filter, shading.sampler);
  return brush_;
}

// The spans are wholly covered.
void MeshShader::write_colors(std::span<const Span> spans, const Filter& filter) {
  for (const Span& span : spans)
    std::fill(colors_.at(span.left, span.y), colors_.at(span.right, span.y), 0);
  kernels_.paint(spans, brush_for(filter), colors_);
}

void MeshShader::shade(const Triangle& triangle, std::span<const Span> spans) {
  interpolate(triangle, spans);
  if (!needs_no_brush()) write_colors(spans, filter_of(triangle));
}

std::span<const std::uint32_t> MeshShader::list(const PreparedItem& mesh, const PixelBox& box) {
  const std::span<const PixelBox> boxes = mesh.batch->meshes().boxes_of(mesh.mesh);
  std::uint32_t* end = in_band_.data();
  for (std::uint32_t i = 0; i < boxes.size(); ++i) {
    *end = i;
    end +=
        static_cast<int>(boxes[i].top < box.bottom) & static_cast<int>(boxes[i].bottom > box.top);
  }
  const auto is_aside = [&](std::uint32_t i) {
    return boxes[i].left >= box.right || boxes[i].right <= box.left;
  };
  return listed_ = {in_band_.data(), std::remove_if(in_band_.data(), end, is_aside)};
}

void MeshShader::paint_sheet(const PreparedItem& sheet, const PixelBox& box,
                             std::span<const Span> spans, const Destination& destination) {
  if (spans.empty()) return;
  list(sheet, box);
  // In pieces whose planes stay in cache.
  constexpr int kWidestPx = 512;
  int left = box.right;
  int right = box.left;
  for (const Span& span : spans) {
    left = std::min(left, span.left);
    right = std::max(right, span.right);
  }
  for (; left < right; left += kWidestPx) {
    const PixelBox piece{left, box.top, std::min(left + kWidestPx, right), box.bottom};
    Span* out = spans_.data();
    for (const Span& span : spans) {
      if (span.left < piece.right && span.right > left) *out++ = span.cut(left, piece.right);
    }
    if (out == spans_.data()) continue;
    start(sheet, piece);
    destination.paint({spans_.data(), out}, shade_sheet(piece, {spans_.data(), out}));
  }
}

// The brush is for these spans.
Brush MeshShader::shade_sheet(const PixelBox& box, std::span<const Span> spans) {
  const PreparedItem& sheet = *mesh_;
  const std::span<const Triangle> triangles = sheet.batch->meshes().triangles_of(sheet.mesh);
  const std::span<const PixelBox> boxes = sheet.batch->meshes().boxes_of(sheet.mesh);
  for (std::size_t k = 0; k < listed_.size(); ++k) {
    const std::uint32_t i = listed_[k];
    if (boxes[i].left >= box.right || boxes[i].right <= box.left) continue;
    const Triangle& soon = triangles[listed_[std::min(k + 2, listed_.size() - 1)]];
    __builtin_prefetch(&soon.sides);
    __builtin_prefetch(&soon.ramps);
    kernels_.interpolate_sheet(triangles[i].sides, overlap(boxes[i], box), triangles[i].ramps,
                               planes_);
  }
  const Filter common = common_filter();
  if (!sheet.mesh.has_own_filters) return brush_for(common);

  // All of it is sampled by the common filter, and then the odd triangles again by their own.
  std::array<Span, kBandRows + 1> rows;
  while (!spans.empty()) {
    const std::size_t count = std::min(spans.size(), rows.size());
    for (std::size_t i = 0; i < count; ++i) rows[i] = {spans[i].left, spans[i].right, spans[i].y};
    write_colors({rows.data(), count}, common);
    spans = spans.subspan(count);
  }
  for (const std::uint32_t i : listed_) {
    const PixelBox part = overlap(boxes[i], box);
    if (part.empty() || triangles[i].filter == common) continue;
    write_colors({rows.data(), kernels_.sheet_rows(triangles[i].sides, part, rows.data())},
                 triangles[i].filter);
  }
  shading_ = PlaneShading{colors_};
  return {&shading_};
}

}  // namespace tendril::raster
