#include "raster/src/prepare/batch.h"

#include <numbers>

#include "raster/src/limits.h"
#include "raster/src/prepare/gradient.h"
#include "raster/src/prepare/texturing.h"

namespace tendril::raster {
namespace {

Bounds bounds_of(std::span<const Point> points) {
  Bounds bounds;
  for (const Point point : points) bounds.add(point);
  return bounds;
}

Bounds bounds_of(const PixelBox& box) {
  return {{static_cast<double>(box.left), static_cast<double>(box.top)},
          {static_cast<double>(box.right), static_cast<double>(box.bottom)}};
}

// Curves are shortened only outside the whole picture, so that a crop flattens them alike.
Bounds picture_bounds(const ListData& list) {
  return bounds_of({0, 0, list.size.width, list.size.height}).grown(1);
}

bool may_touch(const Bounds& local, const Transform& to_px, const PixelBox& window) {
  return transformed(local, to_px).touches(bounds_of(window).grown(1));
}

Anchor anchor_for(const ListData& list, const Item& item, Point local) {
  return anchor_near(within_reach(item.transform(local)), list.size);
}

// As in browsers, an upright image fills whole pixels, so that tiles meet without a crack.
std::optional<PixelBox> snapped_box(std::span<const Point> corners, const Transform& to_px) {
  if ((to_px.b != 0 || to_px.c != 0) && (to_px.a != 0 || to_px.d != 0)) return std::nullopt;
  const auto [low, high] = transformed(bounds_of(corners), to_px);
  if (high.x - low.x < 1 || high.y - low.y < 1) return std::nullopt;
  const auto nearest = [](double px) {
    // Through fixed point, so that two ways to work out one edge agree.
    return floor_px(onto_guard({px}).x + kSubpixels / 2);
  };
  return PixelBox{nearest(low.x), nearest(low.y), nearest(high.x), nearest(high.y)};
}

}  // namespace

void Batch::prepare(const FrameSetting& frame, Range items, Range clips, PreparedClip* all_clips) {
  contents_ = {};
  items_.clear();
  rows_.clear();
  edges_.clear(&frame.allowance);
  meshes_.clear(frame.allowance);
  segments_.clear();
  counted_vertices_ = 0;

  PreparedClip* next_clip = all_clips + clips.first;
  for (const Clip& clip : clips.of(frame.list.clips)) {
    *next_clip++ = {this, fill_shape(frame, frame.list.view(clip.path), clip.transform, clip.rule)};
    count_vertices(frame, /*finishing=*/false);
  }
  for (const Item& item : items.of(frame.list.items)) {
    PreparedItem& prepared = items_.emplace_back(&item, this);
    prepare_item(frame, prepared);
    const bool everywhere = item.layers_opened() != 0 || needs_own_layer(item);
    const PixelBox& reach = everywhere ? frame.window : prepared.shape.box;
    if (reach.empty()) {
      items_.pop_back();
      continue;
    }
    rows_.push_back(
        {static_cast<std::int16_t>(reach.top), static_cast<std::int16_t>(reach.bottom)});
    count_vertices(frame, /*finishing=*/false);
  }
  count_vertices(frame, /*finishing=*/true);
}

void Batch::count_vertices(const FrameSetting& frame, bool finishing) {
  const std::size_t uncounted = edges_.size() + meshes_.triangle_count() - counted_vertices_;
  if (uncounted < 65'536 && !finishing) return;
  counted_vertices_ += uncounted;
  check_vertex_count(static_cast<double>(frame.vertex_count += uncounted));
}

Shape Batch::fill_shape(const FrameSetting& frame, const PathView& path, const Transform& to_px,
                        FillRule rule) {
  if (path.points.empty() || !may_touch(bounds_of(path.points), to_px, frame.window)) return {};
  return make_shape(outliner_.fill(path, to_px, picture_bounds(frame.list)), rule, frame.window,
                    edges_);
}

Shape Batch::stroke_shape(const FrameSetting& frame, const StrokeItem& stroke,
                          const Transform& to_px) {
  const ListData& list = frame.list;
  const StrokeView style = list.style_of(stroke);
  const PathView path = list.view(stroke.path);
  const double miter = style.join == LineJoin::kMiter ? style.miter_limit : 1;
  const double reach = std::min(style.width / 2 * std::max(miter, std::numbers::sqrt2), 1e110);
  if (!may_touch(bounds_of(path.points).grown(reach), to_px, frame.window)) return {};
  const Polygons& outline = outliner_.stroke(path, style, to_px, picture_bounds(list));
  return make_shape(outline, FillRule::kNonZero, frame.window, edges_);
}

void Batch::prepare_item(const FrameSetting& frame, PreparedItem& prepared) {
  const ListData& list = frame.list;
  const Item& item = *prepared.item;
  match(
      item.content,
      [&](const FillItem& fill) {
        prepared.shape = fill_shape(frame, list.view(fill.path), item.transform, fill.rule);
        prepare_paint(list, fill.ink, fill.path, prepared);
      },
      [&](const StrokeItem& stroke) {
        prepared.shape = stroke_shape(frame, stroke, item.transform);
        prepare_paint(list, stroke.ink, stroke.path, prepared);
      },
      [&](ImageItem image) { prepare_image(frame, list.images[image.image], prepared); },
      [&](MeshItem mesh) {
        prepared.mesh =
            meshes_.add(list, item, list.meshes[mesh.mesh], frame.window, edges_, prepared.shape);
        if (prepared.shape.box.empty()) return;
        (prepared.mesh.is_sheet ? contents_.sheets : contents_.loose_meshes) = true;
      },
      [&](BeginLayer) { ++contents_.layers_left_open; },
      [&](EndLayer) { --contents_.layers_left_open; });
  // An item that acts outside its shape is drawn through a layer of its own.
  const int depth = contents_.layers_left_open + (acts_outside_shape(item.composite) ? 1 : 0);
  contents_.deepest_layer = std::max(contents_.deepest_layer, depth);
}

void Batch::prepare_image(const FrameSetting& frame, const ImageRecord& image,
                          PreparedItem& prepared) {
  const ListData& list = frame.list;
  const Item& item = *prepared.item;
  const std::array<Point, 4> corners = corners_of(image.to);
  if (const std::optional<PixelBox> snapped = snapped_box(corners, item.transform)) {
    prepared.shape.box = prepared.shape.solid = overlap(*snapped, frame.window);
  } else {
    prepared.shape = fill_shape(frame, {kRectVerbs, corners}, item.transform, FillRule::kNonZero);
  }
  if (prepared.shape.box.empty()) return;
  prepared.texture = &TextureData::of(list.textures[image.texture]);
  prepared.shading =
      shade_image(image, *prepared.texture, item, anchor_for(list, item, corners[0]));
}

void Batch::prepare_paint(const ListData& list, const Ink& ink, const PathRange& path,
                          PreparedItem& prepared) {
  if (prepared.shape.box.empty()) return;
  const Item& item = *prepared.item;
  if (ink.paint == kNone) {
    prepared.shading = SolidShading{premultiplied(ink.color)};
    return;
  }
  const Anchor anchor = anchor_for(list, item, list.points[path.points.first]);
  if (const auto* pattern = std::get_if<PatternRecord>(&list.paints[ink.paint])) {
    prepared.texture = &TextureData::of(list.textures[pattern->texture]);
    prepared.shading = shade_pattern(*pattern, *prepared.texture, item, anchor);
  } else if (const std::optional<Transform> to_local = item.transform.inverse()) {
    const auto& gradient = std::get<GradientRecord>(list.paints[ink.paint]);
    prepared.shading =
        shade_gradient(gradient, gradient.stops.of(list.stops), *to_local, anchor, segments_);
  }
}

}  // namespace tendril::raster
