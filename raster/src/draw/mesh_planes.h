#pragma once

#include "raster/src/draw/band_buffer.h"
#include "raster/src/prepare/mesh.h"
#include "raster/src/prepare/texturing.h"

namespace tendril::raster {

// Memory for the values that a mesh's triangles give each pixel of a band.
class MeshPlaneBuffers {
 public:
  void reserve(int width) {
    u_.reserve(width);
    v_.reserve(width);
    colors_.reserve(width);
  }

  // Only the planes that the triangle's mesh needs.
  MeshPlanes over(const PixelBox& box, const PreparedMesh& mesh, const Triangle& triangle) {
    MeshPlanes planes;
    if (triangle.texels != nullptr) planes = {u_.over(box), v_.over(box)};
    if (mesh.has_colors) planes.colors = colors_.over(box);
    return planes;
  }

 private:
  BandBuffer<float> u_;
  BandBuffer<float> v_;
  BandBuffer<Pixel> colors_;
};

inline Shading shading_from(const MeshPlanes& planes, const PreparedMesh& mesh,
                            const Triangle& triangle) {
  if (triangle.texels == nullptr) return PlaneShading{planes.colors};
  return MeshShading{planes,
                     make_sampler(*triangle.texels, mesh.beyond_u, mesh.beyond_v, mesh.smoothing)};
}

}  // namespace tendril::raster
