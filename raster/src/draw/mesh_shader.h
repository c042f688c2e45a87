#pragma once

#include "raster/src/draw/band_buffer.h"
#include "raster/src/draw/destination.h"
#include "raster/src/prepare/batch.h"

namespace tendril::raster {

// Holds the values that a mesh's triangles give each pixel of a band, and turns them into colours.
class MeshShader {
 public:
  explicit MeshShader(const Kernels& kernels) : kernels_(kernels) {}

  // `triangles` is the most that a mesh has.
  void reserve(int width, std::size_t triangles);

  // A sheet is filled as one polygon, so it has no seams to hide. Its triangles only say what each
  // pixel samples.
  void paint_sheet(const PreparedItem& sheet, const PixelBox& box, std::span<const Span> spans,
                   const Destination& destination);

  // The triangles that touch the box, in order. They last until the next call.
  std::span<const std::uint32_t> list(const PreparedItem& mesh, const PixelBox& box);

  // For any other mesh: gives the plane into which `shade` then writes each triangle's colours.
  Plane<Pixel> start(const PreparedItem& mesh, const PixelBox& box);
  void shade(const Triangle& triangle, std::span<const Span> spans);
  // The first half of that. A brush for the triangle's filter can then paint those pixels.
  void interpolate(const Triangle& triangle, std::span<const Span> spans) const {
    kernels_.interpolate(spans, triangle.ramps, planes_);
  }
  Brush brush_for(const Filter& filter);
  Filter common_filter() const { return texturing_ != nullptr ? texturing_->filter : Filter{}; }
  Filter filter_of(const Triangle& triangle) const {
    return mesh_->mesh.has_own_filters ? triangle.filter : common_filter();
  }

 private:
  bool needs_no_brush() const { return texturing_ == nullptr && !mesh_->dither; }
  Brush shade_sheet(const PixelBox& box, std::span<const Span> spans);
  void write_colors(std::span<const Span> spans, const Filter& filter);

  const Kernels& kernels_;
  BandBuffer<float> coordinates_;
  BandBuffer<Pixel> vertex_colors_;
  BandBuffer<Pixel> colors_buffer_;
  std::vector<std::uint32_t> in_band_;  // triangles
  std::array<Span, kMaxScannedSpans + 1> spans_;

  // For the mesh in hand.
  std::span<const std::uint32_t> listed_;
  const PreparedItem* mesh_ = nullptr;
  const Texturing* texturing_ = nullptr;
  MeshPlanes planes_;
  Plane<Pixel> colors_;
  Shading shading_;
  TextureSource::Taps taps_;
  std::optional<Filter> filter_;  // that `brush_` is for
  Brush brush_;
};

}  // namespace tendril::raster
