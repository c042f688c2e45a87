// Paths are filled by stencil, then cover: a fan over each polygon counts windings, whatever its
// shape, so nothing has to be triangulated.

#include "raster/src/tessellate/tessellate.h"

#include <algorithm>

#include "raster/src/geometry/dots.h"
#include "raster/src/tessellate/shapes.h"
#include "raster/src/texture/texture_data.h"

namespace tendril::raster {
namespace {

// In standard deviations.
constexpr double kBlurReach = 3.5;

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
    add_items(list_.items);
    return std::move(frame_);
  }

 private:
  struct Layer {
    std::size_t first_draw = 0;
    PixelRect bounds;
    Index clip = kNone;
    bool clip_hides_all = false;
  };

  void add_items(std::span<const Item> items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Item& item = items[i];
      if (acts_outside_shape(item.composite))
        throw NotForGpu("an operation that erases around a shape");
      if (item.composite > Composite::kLighten)
        throw NotForGpu("a blend mode that reads the picture");
      if (item.composite == Composite::kLighten && !is_opaque(item)) {
        throw NotForGpu("the lighten operation on something translucent");
      }
      if (!item.is<BeginLayer>()) {
        add_item(item);
        continue;
      }
      const std::span<const Item> inside = inside_of(items.subspan(i));
      add_layer(item, inside);
      i += inside.size() + 1;
    }
  }

  // Only then is the greater of two colours what `lighten` gives.
  bool is_opaque(const Item& item) const {
    if (item.alpha != 255) return false;
    const auto plain = [](const Ink& ink) { return ink.paint == kNone && ink.color.a == 255; };
    return match(
        item.content, [&](const FillItem& fill) { return plain(fill.ink); },
        [&](const StrokeItem& stroke) { return plain(stroke.ink); },
        [&](MeshItem mesh) { return is_opaque(list_.meshes[mesh.mesh]); },
        [](const auto&) { return false; });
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
    const Transform to_px = shift_ * item.transform;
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
        [&](DotsItem dots) { add_if(describe_dots(*list_.dots[dots.dots], to_px, draw)); },
        [&](LightItem light) { illuminate(light.lighting); }, [](BeginLayer) {}, [](EndLayer) {});
  }

  void add_layer(const Item& item, std::span<const Item> inside) {
    const auto add_as = [&](Draw end, double reach_px = 0) {
      end.composite = item.composite;
      end.alpha = item.alpha;
      begin_layer();
      add_items(inside);
      end_layer(end, item.clip, reach_px);
    };
    const Index index = std::get<BeginLayer>(item.content).effects;
    if (index == kNone) return add_as({.op = DrawOp::kEndLayer});
    const auto& [effects, clips, bloom, ripple] = list_.effects[index];
    if (bloom) {
      return add_as(
          {.op = DrawOp::kEndBloom, .parameters = {bloom->blur, bloom->threshold, bloom->strength}},
          kBlurReach * bloom->blur);
    }
    if (ripple) {
      if (Draw end; describe_ripple(*ripple, end)) add_as(end, Ripple::kMostShift);
      return;
    }
    if (effects.casts_shadow()) {
      const Transform outer = shift_;
      const double blur_px = length({effects.blur_px, effects.shadow.blur / 2});
      begin_layer();
      shift_ = Transform::translation(effects.shadow.offset) * outer;
      add_items(inside);
      shift_ = outer;
      end_layer({.op = DrawOp::kEndShadow,
                 .composite = item.composite,
                 .color = effects.shadow.color,
                 .alpha = item.alpha,
                 .parameters = {blur_px}},
                item.clip, kBlurReach * blur_px);
    }
    if (effects.blur_px == 0) return add_as({.op = DrawOp::kEndLayer});
    add_as({.op = DrawOp::kEndBlur, .parameters = {effects.blur_px}}, kBlurReach * effects.blur_px);
  }

  void illuminate(Index index) {
    if (is_empty(layers_.back().bounds)) return;
    clip_to(kNone);
    if (kept_light_ != index) {
      const LightingRecord& lighting = *list_.lightings[index];
      begin_layer();
      Draw ambient{.color = lighting.given->ambient,
                   .alpha = static_cast<std::uint8_t>(std::lround(255 / kMostLight))};
      if (fill({{}, {1.0 * list_.size.width, 1.0 * list_.size.height}}, {}, ambient)) add(ambient);
      for (std::size_t i = 0; i < lighting.shadows.size(); ++i)
        add_light(lighting.given->lights[i], lighting.shadows[i]);
      end_layer({.op = DrawOp::kEndLight}, kNone, 0, /*shows=*/false);
    }
    kept_light_ = index;
    frame_.draws.push_back({.op = DrawOp::kIlluminate, .bounds = layers_.back().bounds});
  }

  // Its shadows add up as black, and it is then drawn under them.
  void add_light(const Light& light, std::span<const ShadowPiece> shadows) {
    const Transform to_px = shift_ * Transform::translation(light.at);
    const auto [inner, outer] = cone_edges_of(light);
    Draw lamp{.composite = shadows.empty() ? Composite::kLighter : Composite::kDestinationOver,
              .shading = Shading::kLamp,
              .color = {light.color.r, light.color.g, light.color.b},
              .parameters = {outer, inner, light.strength * light.color.a / 255 / kMostLight}};
    const auto to_square =
        fill({{-1, -1}, {1, 1}}, to_px * Transform::scaling(light.radius, light.radius), lamp);
    if (!to_square) return;
    const auto [x, y] = light.direction;
    lamp.to_paint = Transform{x, -y, y, x, 0, 0} * *to_square;
    if (shadows.empty()) return add(lamp);

    begin_layer();
    for (const ShadowPiece& piece : shadows) {
      const double per_px = 1 / std::max(piece.light_size, 0.05);
      const Point first = (piece.first.at - light.at) * per_px;
      const Point last = (piece.last.at - light.at) * per_px;
      Draw shadow{.composite = Composite::kLighter,
                  .shading = Shading::kPenumbra,
                  .color = {0, 0, 0, static_cast<std::uint8_t>(std::lround(255 * piece.opacity))},
                  .parameters = {first.x, first.y, last.x, last.y}};
      Path outline;
      for (const Point corner : piece.outline) outline.line_to(corner - light.at);
      const auto to_local = shapes_.fill({outline.verbs(), outline.points()}, to_px, shadow);
      if (!to_local) continue;
      shadow.to_paint = Transform::scaling(per_px, per_px) * *to_local;
      frame_.draws.push_back(shadow);
    }
    add(lamp);
    end_layer({.op = DrawOp::kEndLayer, .composite = Composite::kLighter}, kNone, 0);
  }

  std::optional<Transform> fill(const Bounds& box, const Transform& to_px, Draw& draw) {
    if (!to_px.inverse()) return std::nullopt;
    const Point size = box.high - box.low;
    return shapes_.fill({kRectVerbs, corners_of({box.low.x, box.low.y, size.x, size.y})}, to_px,
                        draw);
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

  bool describe_dots(const Dots& dots, const Transform& to_px, Draw& draw) {
    draw.shading = Shading::kMeshTexture;
    draw.smoothing = true;
    draw.texture = static_cast<Index>(frame_.textures.size());
    frame_.textures.push_back(dot_texture(dots.softness));
    return shapes_.mesh(mesh_of(dots), to_px, draw).has_value();
  }

  // A strip down the picture, with a rung through the middle of each row.
  bool describe_ripple(const Ripple& ripple, Draw& draw) {
    Mesh strip;
    std::vector<std::int32_t> shifts;
    const auto rows = static_cast<int>(ripple.shifts.size());
    for (int row = -1; rows > 0 && row <= rows; ++row) {
      const double y = ripple.top + std::clamp<double>(row + 0.5, 0, rows);
      const auto n = static_cast<std::uint32_t>(strip.positions.size());
      if (n > 0) strip.indices.insert(strip.indices.end(), {n - 2, n - 1, n, n, n - 1, n + 1});
      const Point shift = ripple.shifts[std::clamp(row, 0, rows - 1)];
      for (const int x : {0, list_.size.width}) {
        strip.positions.push_back({1.0 * x, y});
        // Sixteenths of a pixel are enough, and pack well.
        for (const double px : {shift.x, shift.y})
          shifts.push_back(to_whole(px * 16) * to_whole(kFractionParts / 16));
      }
    }
    if (!shapes_.mesh(strip, shift_, draw)) return false;
    draw.op = DrawOp::kEndRipple;
    draw.uvs = shapes_.add_array(2, std::move(shifts));
    return true;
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
      layer.clip_hides_all = !clip.transform.inverse() ||
                             !shapes_.fill(list_.view(clip.path), shift_ * clip.transform, draw);
      draw.op = DrawOp::kClip;
      if (!layer.clip_hides_all) frame_.draws.push_back(draw);
      index = clip.parent;
    }
    return !layer.clip_hides_all;
  }

  void begin_layer() {
    layers_.push_back({.first_draw = frame_.draws.size()});
    frame_.draws.push_back({.op = DrawOp::kBeginLayer});
  }

  // The clip is set before the layer begins, where the layer's own draws cannot disturb it.
  void end_layer(Draw end, Index clip, double reach_px, bool shows = true) {
    const Layer layer = layers_.back();
    layers_.pop_back();
    std::vector<Draw> inside(frame_.draws.begin() + static_cast<std::ptrdiff_t>(layer.first_draw),
                             frame_.draws.end());
    frame_.draws.resize(layer.first_draw);
    if (is_empty(layer.bounds) || !clip_to(clip)) {
      kept_light_ = kNone;  // it may have been among them
      return;
    }
    const auto [width, height] = list_.size;
    const int reach = static_cast<int>(std::ceil(std::min<double>(reach_px, width + height)));
    const auto [x, y, across, down] = layer.bounds;
    const int left = std::max(x - reach, 0);
    const int top = std::max(y - reach, 0);
    end.bounds = {left, top, std::min(x + across + reach, width) - left,
                  std::min(y + down + reach, height) - top};
    // These read beyond their bounds.
    inside.front().bounds =
        end.op == DrawOp::kEndLayer ? end.bounds : PixelRect{0, 0, width, height};
    frame_.draws.insert(frame_.draws.end(), inside.begin(), inside.end());
    shows ? add(end) : frame_.draws.push_back(end);
  }

  void add(const Draw& draw) {
    layers_.back().bounds = enclosing(layers_.back().bounds, draw.bounds);
    frame_.draws.push_back(draw);
  }

  const ListData& list_;
  TriangleFrame frame_;
  ShapeBuilder shapes_;
  Transform shift_;                     // of the shadow that is being drawn
  Index kept_light_ = kNone;            // the lighting that the last kEndLight kept
  std::vector<Layer> layers_{Layer{}};  // the first is the picture
};

}  // namespace

TriangleFrame tessellate(const DisplayList& list) { return Tessellator(ListData::of(list)).run(); }

}  // namespace tendril::raster
