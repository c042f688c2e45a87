#pragma once

#include <optional>
#include <span>
#include <vector>

#include "raster/src/kernels/shading.h"
#include "raster/src/prepare/mesh_rim.h"
#include "raster/src/prepare/ramps.h"
#include "raster/src/prepare/shape.h"
#include "raster/src/prepare/texturing.h"
#include "raster/src/record/list_data.h"

namespace tendril::raster {

// All that a textured sheet needs comes first, in two cache lines.
struct alignas(64) Triangle {
  TriangleSides sides;  // in a sheet or a layered mesh
  TriangleRamps ramps;
  Filter filter;
  // In any other mesh.
  std::array<Point, 3> corners_px;  // clockwise on the screen
  // In a layered one. Edge i runs from corner i to the next.
  Corners vertices;
  std::array<std::uint8_t, 3> side_of_edge;
  std::uint8_t open_edges;  // a bit for each that no neighbour shares
};

struct PreparedMesh {
  // A sheet's coverage is that of the item's shape, and its triangles only give colours. Any other
  // mesh is drawn by summing its triangles' areas.
  bool is_sheet = false;
  // Not a sheet, but most of its edges are shared. The item's shape has the others.
  bool is_layered = false;
  bool has_colors = false;
  bool has_fades = false;        // its colours differ
  bool has_own_filters = false;  // some triangle's is not the whole mesh's
  Range triangles;               // those that touch the window, in order
};

class MeshStore {
 public:
  // Sets `shape` too: the rim of a sheet, and otherwise only a box. Completes `texturing`, if there
  // is one.
  PreparedMesh add(const ListData& list, const Item& item, const MeshRecord& record,
                   const PixelBox& window, EdgeList& edges, Shape& shape, Texturing* texturing);
  // Where the allowance does not let the store grow, it forgets its triangles and only counts them.
  void clear(Allowance& allowance);

  std::size_t triangle_count() const { return forgotten_ + boxes_.size(); }
  std::size_t open_edge_count() const { return open_edge_count_; }  // of layered meshes
  std::span<const Triangle> triangles_of(const PreparedMesh& mesh) const {
    return mesh.triangles.of(triangles_);
  }
  // Kept apart, so that a band reads little to find its own.
  std::span<const PixelBox> boxes_of(const PreparedMesh& mesh) const {
    return mesh.triangles.of(boxes_);
  }

 private:
  void grow();
  void gather_triangles(const Mesh& mesh, const Transform& to_px);
  bool weld(const Mesh& mesh);
  bool add_open_edges(const PixelBox& window, EdgeList& edges, Shape& shape);
  bool add_rim(const Mesh& mesh, const PixelBox& window, EdgeList& edges, Shape& shape);
  void choose_filter(const Mesh& mesh, Texturing& texturing);

  std::vector<Triangle> triangles_;  // only grows; as many are in use as there are boxes
  std::vector<PixelBox> boxes_;
  std::size_t forgotten_ = 0;
  std::size_t open_edge_count_ = 0;
  Allowance* allowance_ = nullptr;

  // For the mesh in hand.
  std::vector<Point> positions_px_;
  std::vector<PixelBox> boxes_of_vertices_;
  std::vector<Corners> corners_;
  std::vector<std::uint8_t> rim_edges_;  // bit i: the edge from corner i is on the rim
  std::vector<Point> densities_;         // texels for a pixel
  std::vector<Filter> own_filters_;      // for each triangle, or none
  std::vector<std::uint32_t> welded_;    // for each vertex, the first that is just like it
  std::vector<std::uint32_t> by_hash_;
  RimFinder rim_finder_;
  Polygons rim_;
};

}  // namespace tendril::raster
