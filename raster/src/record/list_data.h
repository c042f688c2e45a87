// The inside of a DisplayList. Items are small and refer to flat arrays by index, so recording a
// frame costs few allocations. Geometry is in local coordinates, each item with its own transform.

#pragma once

#include <tendril/raster/display_list.h>
#include <tendril/raster/mesh.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "raster/src/geometry/path_view.h"
#include "raster/src/geometry/shadows.h"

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

// Clips form a tree: an item is clipped by its clip and all of that clip's ancestors.
struct Clip {
  Index parent = kNone;
  FillRule rule = FillRule::kNonZero;
  PathRange path;
  Transform transform;
};

// Golden records hash these values.
enum class GradientKind : std::uint8_t { kLinear, kRadial, kConic };

struct GradientRecord {
  GradientKind kind = GradientKind::kLinear;
  Point from;
  Point to;
  double from_radius = 0;
  double to_radius = 0;
  Range stops;       // in order of offset
  double angle = 0;  // of a conic one, whose centre is `from`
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
  Range dashes;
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

// What is done to a layer before it is composited. A single item with these has a layer of its own.
struct Effects {
  double blur_px = 0;  // a standard deviation
  Shadow shadow;

  bool casts_shadow() const {
    return shadow.color.a > 0 && (shadow.blur > 0 || shadow.offset != Point{});
  }
  bool any() const { return blur_px > 0 || casts_shadow(); }
};

struct EffectsRecord {
  Effects effects;
  Range clips;  // those set inside the layer
  // A layer with one of these has no other effect.
  std::optional<Bloom> bloom;
  std::shared_ptr<const Ripple> ripple;
};

struct LightingRecord {
  std::shared_ptr<const Lighting> given;
  std::vector<std::vector<ShadowPiece>> shadows;  // for each light
};

// What a fill or a stroke is painted with.
struct Ink {
  Color color;          // unless there is a paint
  Index paint = kNone;  // into `paints`
};

struct FillItem {
  Ink ink;
  PathRange path;
  FillRule rule = FillRule::kNonZero;
};

struct StrokeItem {
  Ink ink;
  PathRange path;
  Index stroke = kNone;  // into `strokes`
};

struct ImageItem {
  Index image = kNone;  // into `images`
};

struct MeshItem {
  Index mesh = kNone;  // into `meshes`
};

// It has no clip, and is drawn over the picture or added to it.
struct DotsItem {
  Index dots = kNone;  // into `dots`
};

// It has no clip, alpha or operation.
struct LightItem {
  Index lighting = kNone;  // into `lightings`
};

// A layer's alpha, operation and clip stand on both of its items, and apply when it ends. The
// items between them know only the clips that were set inside the layer.
struct BeginLayer {
  Index effects = kNone;  // into `effects`
};
struct EndLayer {};

// Golden records hash an alternative's position, so a new one goes last.
using Content = std::variant<FillItem, StrokeItem, ImageItem, MeshItem, BeginLayer, EndLayer,
                             DotsItem, LightItem>;

template <typename... Handlers>
struct Overloads : Handlers... {
  using Handlers::operator()...;
};

// Calls the handler that takes the variant's alternative. Without one for each, it does not
// compile.
template <typename Variant, typename... Handlers>
decltype(auto) match(const Variant& variant, const Handlers&... handlers) {
  return std::visit(Overloads<Handlers...>{handlers...}, variant);
}

struct Item {
  Content content;
  Composite composite = Composite::kSourceOver;
  bool smoothing = true;
  bool sprite_edges = false;
  bool dithering = false;
  std::uint8_t alpha = 255;
  Index clip = kNone;
  Index object = kNone;  // into `objects`
  Transform transform;   // from local coordinates to pixels; invertible unless this is a layer

  template <typename Kind>
  bool is() const {
    return std::holds_alternative<Kind>(content);
  }
  // How many more layers are open after it than before.
  int layers_opened() const {
    return static_cast<int>(is<BeginLayer>()) - static_cast<int>(is<EndLayer>());
  }
};

// Of the layer that `items` starts with.
inline std::span<const Item> inside_of(std::span<const Item> items) {
  std::size_t end = 1;
  for (int open = 1; (open += items[end].layers_opened()) > 0;) ++end;
  return items.subspan(1, end - 1);
}

// Whether a transparent source changes the picture under this operation.
constexpr bool acts_outside_shape(Composite operation) {
  using enum Composite;
  return operation == kSourceIn || operation == kSourceOut || operation == kDestinationIn ||
         operation == kDestinationAtop || operation == kCopy;
}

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
  std::vector<EffectsRecord> effects;
  std::vector<std::shared_ptr<const Dots>> dots;
  std::vector<std::shared_ptr<const LightingRecord>> lightings;
  std::vector<Texture> textures;     // may hold one texture more than once
  std::vector<std::string> objects;  // likewise one id

  PathView view(const PathRange& path) const {
    return {path.verbs.of(verbs), path.points.of(points)};
  }

  StrokeView style_of(const StrokeItem& item) const {
    const auto& [width, cap, join, miter_limit, pattern, dash_offset] = strokes[item.stroke];
    return {width, cap, join, miter_limit, pattern.of(dashes), dash_offset};
  }

  static const ListData& of(const DisplayList& list) { return *list.data_; }
  static DisplayList share(std::shared_ptr<const ListData> data) {
    return DisplayList(std::move(data));
  }
};

}  // namespace tendril::raster
