#pragma once

#include "raster/src/draw/band_buffer.h"
#include "raster/src/prepare/batch.h"

namespace tendril::raster {

// Holds the values that a mesh's triangles give each pixel of a band, and turns them into colours.
class MeshShader {
 public:
  explicit MeshShader(const Kernels& kernels) : kernels_(kernels) {}

  void reserve(int width);

  // A sheet is filled as one polygon, so it has no seams to hide. Its triangles only say what each
  // pixel samples. The brush is for these spans, and lasts until the next call.
  Brush shade_sheet(const PreparedItem& sheet, const PixelBox& box, std::span<const Span> spans);

  // For any other mesh: gives the plane into which `shade` then writes each triangle's colours.
  Plane<Pixel> start(const PreparedItem& mesh, const PixelBox& box);
  void shade(const Triangle& triangle, std::span<const Span> spans);

 private:
  bool needs_no_brush() const { return texturing_ == nullptr && !mesh_->dither; }
  Brush brush_for(const Filter& filter);
  void write_colors(std::span<const Span> spans, const Filter& filter);

  const Kernels& kernels_;
  BandBuffer<float> coordinates_;
  BandBuffer<Pixel> vertex_colors_;
  BandBuffer<Pixel> colors_buffer_;

  // For the mesh in hand.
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
