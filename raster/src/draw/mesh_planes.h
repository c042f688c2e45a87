#pragma once

#include "raster/src/draw/band_buffer.h"
#include "raster/src/prepare/mesh.h"
#include "raster/src/prepare/texturing.h"

namespace tendril::raster {

// Memory for the values that a mesh's triangles give each pixel of a band.
class MeshPlaneBuffers {
 public:
  void reserve(int width) {
    coordinates_.reserve_columns(2 * static_cast<std::size_t>(stride_for(width)));
    colors_.reserve(width);
  }

  // Only the planes that the triangle's mesh needs.
  MeshPlanes over(const PixelBox& box, const PreparedMesh& mesh, const Triangle& triangle) {
    MeshPlanes planes;
    if (triangle.texels != nullptr) {
      planes.u = planes.v = coordinates_.over(box);
      planes.v.first += planes.u.stride * kBandRows;
    }
    if (mesh.has_colors) planes.colors = colors_.over(box);
    return planes;
  }

 private:
  BandBuffer<float> coordinates_;
  BandBuffer<Pixel> colors_;
};

inline Shading shading_from(const MeshPlanes& planes, const PreparedMesh& mesh,
                            const Triangle& triangle) {
  if (triangle.texels == nullptr) return PlaneShading{planes.colors};
  return MeshShading{planes,
                     make_sampler(*triangle.texels, mesh.beyond_u, mesh.beyond_v, mesh.smoothing)};
}

}  // namespace tendril::raster
