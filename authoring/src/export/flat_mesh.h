// The meshes that a path and a paint can stand in for.

#pragma once

#include <optional>

#include "raster/src/record/list_data.h"

namespace tendril::sim {

struct FlatMesh {
  Path triangles;  // all wound one way
  Color color;
  // With a texture: its tinted image, with a border on each side that is clamped, to be repeated.
  std::optional<Image> tile;
  Transform tile_transform;
};

// Empty unless the mesh has one colour and any texture lies on it without bending or mirroring.
std::optional<FlatMesh> flattened(const raster::MeshRecord& record, const raster::ListData& list);

}  // namespace tendril::sim
