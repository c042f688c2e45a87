#include "server/src/picture/overlays.h"

#include "raster/src/geometry/dots.h"
#include "raster/src/record/list_data.h"

namespace tendril::server {
namespace {

using raster::Item;
using raster::ListData;

constexpr Color kWireColor{120, 235, 255, 150};
constexpr Color kClipColor{255, 110, 220, 230};

template <typename T>
raster::Range append(std::vector<T>& all, std::span<const T> more) {
  const raster::Range range{static_cast<std::uint32_t>(all.size()),
                            static_cast<std::uint32_t>(more.size())};
  all.insert(all.end(), more.begin(), more.end());
  return range;
}

// Draws a line one pixel wide along a path whose points are in pixels.
void add_outline(ListData& list, const raster::PathView& path, Color color) {
  if (path.verbs.empty()) return;
  list.items.push_back(
      {raster::StrokeItem{{color},
                          {append(list.verbs, path.verbs), append(list.points, path.points)},
                          static_cast<raster::Index>(list.strokes.size())}});
  list.strokes.push_back({.join = LineJoin::kBevel});
}

void add_outline(ListData& list, const raster::PathView& path, const Transform& to_px,
                 Color color) {
  std::vector<Point> points(path.points.begin(), path.points.end());
  for (Point& point : points) point = to_px(point);
  add_outline(list, {path.verbs, points}, color);
}

Path edges_of(const Mesh& mesh) {
  Path edges;
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    edges.move_to(mesh.positions[mesh.indices[i]])
        .line_to(mesh.positions[mesh.indices[i + 1]])
        .line_to(mesh.positions[mesh.indices[i + 2]])
        .close();
  }
  return edges;
}

void add_wireframe(ListData& list, const ListData& source, const Item& item) {
  const auto add = [&](const raster::PathView& path) {
    add_outline(list, path, item.transform, kWireColor);
  };
  const auto add_path = [&](const Path& path) { add({path.verbs(), path.points()}); };
  raster::match(
      item.content, [&](const raster::FillItem& fill) { add(source.view(fill.path)); },
      [&](const raster::StrokeItem& stroke) { add(source.view(stroke.path)); },
      [&](raster::ImageItem image) { add_path(Path().rect(source.images[image.image].to)); },
      [&](raster::MeshItem mesh) { add_path(edges_of(*source.meshes[mesh.mesh].mesh)); },
      [&](raster::DotsItem dots) { add_path(edges_of(raster::mesh_of(*source.dots[dots.dots]))); },
      [](raster::LightItem) {}, [](raster::BeginLayer) {}, [](raster::EndLayer) {});
}

}  // namespace

DisplayList with_overlays(const DisplayList& list, const Overlays& overlays) {
  if (!overlays.wireframe && !overlays.clips) return list;
  const ListData& source = ListData::of(list);
  auto overlaid = std::make_shared<ListData>(source);
  if (overlays.wireframe) {
    for (const Item& item : source.items) add_wireframe(*overlaid, source, item);
  }
  if (overlays.clips) {
    for (const raster::Clip& clip : source.clips) {
      add_outline(*overlaid, source.view(clip.path), clip.transform, kClipColor);
    }
  }
  return ListData::share(std::move(overlaid));
}

}  // namespace tendril::server
