// Paths are filled by stencil, then cover: a fan over each polygon counts windings, whatever its
// shape, so nothing has to be triangulated.

#include "raster/src/tessellate/tessellate.h"

#include <algorithm>

#include "raster/src/tessellate/shapes.h"
#include "raster/src/texture/texture_data.h"

namespace tendril::raster {
namespace {

bool is_empty(const PixelRect& rect) { return rect.width <= 0 || rect.height <= 0; }

PixelRect enclosing(const PixelRect& a, const PixelRect& b) {
  if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
  const int left = std::min(a.x, b.x);
  const int top = std::min(a.y, b.y);
  return {left, top, std::max(a.x + a.width, b.x + b.width) - left,
          std::max(a.y + a.height, b.y + b.height) - top};
}

class Tessellator {
 public:
  explicit Tessellator(const ListData& list)
      : list_(list), frame_{list.size, {}, {}, list.textures}, shapes_(list, frame_.arrays) {}

  TriangleFrame run() && {
    for (const Item& item : list_.items) {
      if (acts_outside_shape(item.composite))
        throw NotForGpu("an operation that erases around a shape");
      if (item.composite > Composite::kLighten)
        throw NotForGpu("a blend mode that reads the picture");
      if (item.composite == Composite::kLighten && !is_opaque(item)) {
        throw NotForGpu("the lighten operation on something translucent");
      }
      add_item(item);
    }
    return std::move(frame_);
  }

 private:
  struct Layer {
    std::size_t first_draw = 0;
    PixelRect bounds;
    Index clip = kNone;
    bool clip_hides_all = false;
  };

  // Only then is the greater of two colours what `lighten` gives.
  bool is_opaque(const Item& item) const {
    if (item.alpha != 255) return false;
    const auto plain = [](const Ink& ink) { return ink.paint == kNone && ink.color.a == 255; };
    return match(
        item.content, [&](const FillItem& fill) { return plain(fill.ink); },
        [&](const StrokeItem& stroke) { return plain(stroke.ink); },
        [&](MeshItem mesh) { return is_opaque(list_.meshes[mesh.mesh]); },
        [](ImageItem) { return false; }, [](BeginLayer) { return false; },
        [](EndLayer) { return false; });
  }

  bool is_opaque(const MeshRecord& record) const {
    const std::vector<Color>& colors = record.mesh->colors;
    return std::all_of(colors.begin(), colors.end(), [](Color color) { return color.a == 255; }) &&
           (record.texture == kNone ||
            TextureData::of(list_.textures[record.texture]).texels().opaque());
  }

  void add_item(const Item& item) {
    Draw draw{.composite = item.composite, .smoothing = item.smoothing, .alpha = item.alpha};
    const auto add_if = [&](bool shows) {
      if (shows && clip_to(item.clip)) add(draw);
    };
    const Transform& to_px = item.transform;
    match(
        item.content,
        [&](const FillItem& fill) {
          draw.rule = fill.rule;
          add_if(describe_ink(fill.ink, shapes_.fill(list_.view(fill.path), to_px, draw), draw));
        },
        [&](const StrokeItem& stroke) {
          add_if(describe_ink(stroke.ink, shapes_.stroke(stroke, to_px, draw), draw));
        },
        [&](ImageItem image) { add_if(describe_image(list_.images[image.image], to_px, draw)); },
        [&](MeshItem mesh) { add_if(describe_mesh(list_.meshes[mesh.mesh], to_px, draw)); },
        [&](BeginLayer layer) {
          if (layer.effects != kNone) throw NotForGpu("a shadow or a blur");
          layers_.push_back({.first_draw = frame_.draws.size()});
          frame_.draws.push_back({.op = DrawOp::kBeginLayer});
        },
        [&](EndLayer) { end_layer(item); });
  }

  // Each of these is false if the item shows nothing.
  bool describe_ink(const Ink& ink, const std::optional<Transform>& to_local, Draw& draw) {
    if (!to_local) return false;
    if (ink.paint == kNone) {
      draw.color = ink.color;
      return true;
    }
    const auto shade = [&](const auto& paint) { return describe_paint(paint, draw); };
    if (!std::visit(shade, list_.paints[ink.paint])) return false;
    draw.to_paint = draw.to_paint * *to_local;
    return true;
  }

  bool describe_mesh(const MeshRecord& record, const Transform& to_px, Draw& draw) {
    if (record.texture != kNone) {
      draw.shading = Shading::kMeshTexture;
      draw.texture = record.texture;
      draw.edge_u = static_cast<TextureEdge>(record.wrap_u);
      draw.edge_v = static_cast<TextureEdge>(record.wrap_v);
      draw.parameters = {record.uv_offset.x, record.uv_offset.y};
    }
    return shapes_.mesh(*record.mesh, to_px, draw).has_value();
  }

  // Every image is the same square, placed by its transform.
  bool describe_image(const ImageRecord& image, const Transform& to_px, Draw& draw) {
    static const Path square = Path().rect({0, 0, 1, 1});
    const auto& [texture, from, to] = image;
    const std::optional<Transform> to_square =
        shapes_.fill({square.verbs(), square.points()},
                     to_px * Transform{to.width, 0, 0, to.height, to.x, to.y}, draw);
    if (!to_square) return false;
    const Transform to_uv = texels_to_uv(texture);
    draw.shading = Shading::kImage;
    draw.texture = texture;
    draw.to_paint = to_uv * Transform{from.width, 0, 0, from.height, from.x, from.y} * *to_square;
    const Point low = to_uv({std::floor(from.x) + 0.5, std::floor(from.y) + 0.5});
    const Point high =
        to_uv({std::ceil(from.x + from.width) - 0.5, std::ceil(from.y + from.height) - 0.5});
    draw.parameters = {low.x, low.y, high.x, high.y};
    return true;
  }

  bool describe_paint(const PatternRecord& pattern, Draw& draw) const {
    const std::optional<Transform> to_texels = pattern.transform.inverse();
    if (!to_texels) return false;
    const auto edge = [&](Repeat axis) {
      const bool repeats = pattern.repeat == Repeat::kBoth || pattern.repeat == axis;
      return repeats ? TextureEdge::kRepeat : TextureEdge::kTransparent;
    };
    draw.shading = Shading::kPattern;
    draw.texture = pattern.texture;
    draw.edge_u = edge(Repeat::kX);
    draw.edge_v = edge(Repeat::kY);
    draw.to_paint = texels_to_uv(pattern.texture) * *to_texels;
    return true;
  }

  bool describe_paint(const GradientRecord& gradient, Draw& draw) {
    if (gradient.kind == GradientKind::kConic) throw NotForGpu("a conic gradient");
    const bool radial = gradient.kind == GradientKind::kRadial;
    const Point along = gradient.to - gradient.from;
    const bool has_extent =
        along != Point{} || (radial && gradient.from_radius != gradient.to_radius);
    if (gradient.stops.count == 0 || !has_extent) return false;
    if (gradient.stops.count > kMaxGpuStops) throw NotForGpu("a gradient of very many colours");
    std::vector<std::int32_t> stops;
    for (const auto& [offset, color] : gradient.stops.of(list_.stops)) {
      stops.insert(stops.end(),
                   {to_whole(offset * kFractionParts), color.r, color.g, color.b, color.a});
    }
    draw.stops = shapes_.add_array(5, std::move(stops));
    draw.to_paint = Transform::translation(-gradient.from);
    if (radial) {
      draw.shading = Shading::kRadial;
      draw.parameters = {along.x, along.y, gradient.from_radius, gradient.to_radius};
    } else {
      const Point per_offset = along / dot(along, along);
      draw.shading = Shading::kLinear;
      draw.to_paint = Transform{per_offset.x, 0, per_offset.y, 0, 0, 0} * draw.to_paint;
    }
    return true;
  }

  Transform texels_to_uv(Index texture) const {
    const PixelSize size = list_.textures[texture].size();
    return Transform::scaling(1.0 / size.width, 1.0 / size.height);
  }

  // False if the clip hides everything. The innermost goes first, as it tends to be the smallest.
  bool clip_to(Index wanted) {
    Layer& layer = layers_.back();
    if (wanted == layer.clip) return !layer.clip_hides_all;
    if (layer.clip != kNone) frame_.draws.push_back({.op = DrawOp::kUnclip});
    layer.clip = wanted;
    layer.clip_hides_all = false;
    for (Index index = wanted; index != kNone && !layer.clip_hides_all;) {
      const Clip& clip = list_.clips[index];
      Draw draw{.rule = clip.rule};
      layer.clip_hides_all =
          !clip.transform.inverse() || !shapes_.fill(list_.view(clip.path), clip.transform, draw);
      draw.op = DrawOp::kClip;
      if (!layer.clip_hides_all) frame_.draws.push_back(draw);
      index = clip.parent;
    }
    return !layer.clip_hides_all;
  }

  // The clip is set before the layer begins, where the layer's own draws cannot disturb it.
  void end_layer(const Item& item) {
    const Layer layer = layers_.back();
    layers_.pop_back();
    std::vector<Draw> inside(frame_.draws.begin() + static_cast<std::ptrdiff_t>(layer.first_draw),
                             frame_.draws.end());
    frame_.draws.resize(layer.first_draw);
    if (is_empty(layer.bounds) || !clip_to(item.clip)) return;
    inside.front().bounds = layer.bounds;
    frame_.draws.insert(frame_.draws.end(), inside.begin(), inside.end());
    add({.op = DrawOp::kEndLayer,
         .composite = item.composite,
         .alpha = item.alpha,
         .bounds = layer.bounds});
  }

  void add(const Draw& draw) {
    layers_.back().bounds = enclosing(layers_.back().bounds, draw.bounds);
    frame_.draws.push_back(draw);
  }

  const ListData& list_;
  TriangleFrame frame_;
  ShapeBuilder shapes_;
  std::vector<Layer> layers_{Layer{}};  // the first is the picture
};

}  // namespace

TriangleFrame tessellate(const DisplayList& list) { return Tessellator(ListData::of(list)).run(); }

}  // namespace tendril::raster
