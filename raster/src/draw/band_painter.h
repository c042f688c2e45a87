#pragma once

#include <span>
#include <vector>

#include "raster/src/draw/atmosphere_painter.h"
#include "raster/src/draw/clip_stack.h"
#include "raster/src/draw/loose_mesh.h"
#include "raster/src/draw/occlusion.h"
#include "raster/src/draw/scanner.h"
#include "raster/src/draw/sprite_rims.h"
#include "raster/src/prepare/frame.h"

namespace tendril::raster {

// The second stage of rendering: one thread's memory for drawing bands of a prepared frame.
class BandPainter {
 public:
  explicit BandPainter(const Kernels& kernels);

  // Takes all the memory that any band of the frame needs.
  void reserve(const Frame& frame);

  // `band` does not cross a multiple of kBandRows. The pixels last until the next call.
  Plane<Pixel> draw(const Frame& frame, const PixelBox& band);

 private:
  using Marks = std::span<const Mark* const>;

  // The layer holds nothing outside `drawn`.
  void draw_marks(Marks marks, int depth, const PixelBox& drawn);
  void draw_item(const PreparedItem& prepared, int depth, const PixelBox& drawn);
  Destination destination_of(const Item& item, int depth);
  void draw_shape(const PreparedItem& prepared, const PixelBox& box, const Destination& destination,
                  int depth, const EdgeRun& clip_edges = {});
  EdgeRun clip_to_scan_with(const PreparedItem& prepared) const;
  void paint_visible(const PreparedItem& prepared, std::span<Span> spans,
                     const Destination& destination);
  Brush brush_of(const PreparedItem& prepared);
  SpriteRims* rims_at(int depth) {
    return depth < frame_->needs().sprite_depths ? &rims_[depth] : nullptr;
  }
  PixelBox reach_of(const PreparedItem& prepared) const;
  Plane<Pixel> open_layer(int depth, const PixelBox& box);
  void close_layer(const Item& item, int depth, const PixelBox& box);
  // Draws the layer that `marks` starts with, and returns how many marks that took.
  std::size_t draw_layer(Marks marks, int depth);

  Kernels kernels_;
  const Frame* frame_ = nullptr;
  PixelBox band_;
  const Mark* lowest_ = nullptr;  // of those that the band draws
  std::vector<const Mark*> marks_;
  std::vector<BandBuffer<Pixel>> layers_;  // the first is the picture
  Scanner scanner_;
  ClipStack clips_;
  Occlusion occlusion_;
  std::vector<SpriteRims> rims_;  // for each layer
  TextureSource::Taps taps_;
  MeshShader mesh_shader_;
  LooseMeshPainter loose_meshes_;
  AtmospherePainter atmosphere_{kernels_};
};

}  // namespace tendril::raster
