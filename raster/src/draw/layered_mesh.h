// Draws most of a mesh that folds, overlaps itself or has holes as quickly as a sheet.
//
// A pixel that no open edge touches is wholly inside some number of layers, and takes each from the
// triangle that holds its centre. One that only the rim of a single layer passes through is covered
// by its exact area. The few others are left to LooseMeshPainter.

#pragma once

#include <array>

#include "raster/src/draw/band_bits.h"
#include "raster/src/draw/mesh_shader.h"

namespace tendril::raster {

class LayeredMeshPainter {
 public:
  void reserve(int width);

  // `listed` are the triangles in the box, and `shader` has been started on it. `cells` is zero,
  // and is left so.
  void draw(const PreparedItem& mesh, std::span<const std::uint32_t> listed, const PixelBox& box,
            const Destination& destination, MeshShader& shader, std::int32_t* cells);

  // The pixels that `draw` left, and a box around them.
  const BandBits& tangled() const { return tangled_; }
  const PixelBox& tangled_box() const { return tangled_box_; }

 private:
  // The open edges that touch a pixel.
  struct Touch {
    std::uint32_t from = 0;  // the vertices of the first
    std::uint32_t to = 0;
    std::uint8_t count = 0;  // or more, if they are not one bend
    bool is_inside_all = false;
  };

  void touch(const Triangle& triangle, int side, const PixelBox& part);
  void sort_touched(const EdgeRun& open_edges, std::int32_t* cells);
  void add(const Triangle& triangle, const PixelBox& part);
  void queue(const Span& span, const Filter& filter);
  void paint_queued(const Filter& filter);
  void paint_taken();

  BandBits touched_;
  BandBits tangled_;
  BandBits rim_;    // touched, not tangled, and not yet painted
  BandBits taken_;  // not touched, and waiting in the shader's planes
  BandBuffer<Touch> touches_buffer_;
  BandBuffer<std::int32_t> areas_;
  BandBuffer<std::uint8_t> coverage_buffer_;
  std::array<Span, kBandRows + 1> rows_;
  std::array<Span, 256> queue_;
  std::size_t queued_ = 0;

  // For the mesh in hand.
  const Destination* destination_ = nullptr;
  MeshShader* shader_ = nullptr;
  PixelBox box_;
  PixelBox tangled_box_;
  PixelBox taken_box_;
  Plane<Touch> touches_;
  Plane<std::uint8_t> coverage_;
};

}  // namespace tendril::raster
