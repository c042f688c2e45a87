// The inside of a DisplayList. Items are small and refer to flat arrays by index, so recording a
// frame costs few allocations. Geometry is in local coordinates, each item with its own transform.

#pragma once

#include <tendril/raster/display_list.h>
#include <tendril/raster/mesh.h>
#include <tendril/raster/paint.h>
#include <tendril/raster/path.h>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace tendril::raster {

using Index = std::int32_t;
inline constexpr Index kNone = -1;

// Part of one of the list's arrays.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  template <typename T>
  std::span<const T> of(const std::vector<T>& all) const {
    return {all.data() + first, count};
  }
};

struct PathRange {
  Range verbs;
  Range points;
};

struct PathView {
  std::span<const Path::Verb> verbs;
  std::span<const Point> points;
};

// A rectangle as a path.
inline constexpr std::array kRectVerbs{Path::Verb::kMove, Path::Verb::kLine, Path::Verb::kLine,
                                       Path::Verb::kLine, Path::Verb::kClose};
inline std::array<Point, 4> corners_of(const Rect& rect) {
  const double right = rect.x + rect.width;
  const double bottom = rect.y + rect.height;
  return {{{rect.x, rect.y}, {right, rect.y}, {right, bottom}, {rect.x, bottom}}};
}

// Clips form a tree: an item is clipped by its clip and all of that clip's ancestors.
struct Clip {
  Index parent = kNone;
  FillRule rule = FillRule::kNonZero;
  PathRange path;
  Transform transform;
};

struct GradientRecord {
  bool radial = false;
  Point from;
  Point to;
  double from_radius = 0;
  double to_radius = 0;
  Range stops;  // in order of offset
};

struct PatternRecord {
  Index texture = kNone;
  Repeat repeat = Repeat::kBoth;
  Transform transform;
};

// Paints are in the item's local coordinates.
using PaintRecord = std::variant<GradientRecord, PatternRecord>;

struct StrokeRecord {
  double width = 1;
  LineCap cap = LineCap::kButt;
  LineJoin join = LineJoin::kMiter;
  double miter_limit = 10;
  Range dashes;  // an even count with a positive sum, or none
  double dash_offset = 0;
};

// Both rectangles have positive sides, and `from_texels` is inside the texture.
struct ImageRecord {
  Index texture = kNone;
  Rect from_texels;
  Rect to;
};

struct MeshRecord {
  std::shared_ptr<const Mesh> mesh;
  Index texture = kNone;
  Wrap wrap_u = Wrap::kClamp;
  Wrap wrap_v = Wrap::kClamp;
  Point uv_offset;
};

enum class ItemKind : std::uint8_t { kFill, kStroke, kImage, kMesh, kBeginLayer, kEndLayer };

// A layer's alpha, operation and clip stand on both of its items, and apply when it ends. The
// items between them know only the clips that were set inside the layer.
struct Item {
  ItemKind kind = ItemKind::kFill;
  Composite composite = Composite::kSourceOver;
  FillRule rule = FillRule::kNonZero;
  bool smoothing = true;
  std::uint8_t alpha = 255;
  Color color;           // of a fill or a stroke without a paint
  Index paint = kNone;   // into `paints`
  Index detail = kNone;  // into `strokes`, `images` or `meshes`, by kind
  Index clip = kNone;
  Index object = kNone;  // into `objects`
  PathRange path;        // of a fill or a stroke
  Transform transform;   // from local coordinates to pixels; invertible unless this is a layer
};

struct ListData {
  PixelSize size;
  std::vector<Item> items;
  std::vector<Clip> clips;  // a parent comes before its children
  std::vector<Path::Verb> verbs;
  std::vector<Point> points;
  std::vector<PaintRecord> paints;
  std::vector<ColorStop> stops;
  std::vector<StrokeRecord> strokes;
  std::vector<double> dashes;
  std::vector<ImageRecord> images;
  std::vector<MeshRecord> meshes;
  std::vector<Texture> textures;     // may hold one texture more than once
  std::vector<std::string> objects;  // likewise one id

  PathView view(const PathRange& path) const {
    return {path.verbs.of(verbs), path.points.of(points)};
  }

  static const ListData& of(const DisplayList& list) { return *list.data_; }
  static DisplayList share(std::shared_ptr<const ListData> data) {
    return DisplayList(std::move(data));
  }
};

// A hash of the texture's size and texels, worked out once.
std::uint64_t content_hash(const Texture& texture);

}  // namespace tendril::raster
