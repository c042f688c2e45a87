// Draws a mesh with holes, separate pieces or overlaps. Each pixel sums its triangles' exact areas
// and their colours by area, and is composited once, so shared edges leave no seam. When the areas
// would pass a whole pixel, the triangles overlap, and what came before is composited first.

#pragma once

#include <array>

#include "raster/src/draw/destination.h"
#include "raster/src/draw/mesh_planes.h"
#include "raster/src/prepare/batch.h"

namespace tendril::raster {

class LooseMeshPainter {
 public:
  void reserve(int width);

  // `cells` is zero, and is left so.
  void draw(const PreparedItem& mesh, const PixelBox& box, const Destination& destination,
            MeshPlaneBuffers& buffers, std::int32_t* cells);

 private:
  struct Sum {
    std::int32_t area = 0;
    std::array<std::int32_t, 4> channels{};  // each times its area

    void add(const Sum& other);
    Pixel color() const;
    std::uint8_t coverage() const;
  };

  // A pixel that is not complete. Neighbouring triangles are summed apart from those before them,
  // so that an overlap parts the two surfaces, and not the upper one's own triangles.
  struct Pending {
    Sum earlier;
    Sum recent;
    std::uint32_t last_triangle = 0;
  };

  std::span<Span> find_areas(const Triangle& triangle, const PixelBox& box, const Kernels& kernels,
                             std::int32_t* cells);
  void merge(const Span& span, const std::int32_t* areas, std::span<const Triangle> triangles,
             std::uint32_t index, const Destination& destination);
  static void composite(Sum& sum, int x, int y, const Destination& destination);
  void finish(const Destination& destination);

  BandBuffer<Pending> pending_buffer_;
  BandBuffer<std::uint8_t> is_pending_buffer_;
  BandBuffer<std::int32_t> areas_;
  EdgeList edges_;
  BandBuffer<Pixel> colors_buffer_;
  BandBuffer<std::uint8_t> coverage_buffer_;

  // For the mesh in hand.
  Plane<Pending> pending_;
  Plane<std::uint8_t> is_pending_;
  Plane<Pixel> colors_;
  Plane<std::uint8_t> coverage_;
  PixelBox touched_;
  std::array<Span, kBandRows + 1> spans_;
};

}  // namespace tendril::raster
