#include "runtime/src/triangles/drawings.h"

#include <algorithm>
#include <cmath>

#include "raster/src/geometry/dots.h"
#include "raster/src/texture/texture_data.h"
#include "runtime/src/triangles/fringe.h"
#include "runtime/src/triangles/gradients.h"

namespace tendril::runtime {
namespace {

using namespace raster;

// With more texels than this to a pixel, plain filtering would shimmer.
constexpr double kMostTexelsPerPx = 1.5;

// For the whole of `texture`, at the size at which `patch` shows it on average.
TextureUse use_of(const Texture& texture, Wrap wrap_u, Wrap wrap_v, const Patch& patch,
                  bool smooth) {
  Point change;
  double area = 0;
  for (const auto& [a, b, c] : patch.triangles) {
    const Point side = patch.vertices[b].at - patch.vertices[a].at;
    const Point across = patch.vertices[c].at - patch.vertices[a].at;
    const Point along_side = patch.vertices[b].uv - patch.vertices[a].uv;
    const Point along_across = patch.vertices[c].uv - patch.vertices[a].uv;
    change = change + Point{length(across * along_side.x - side * along_across.x),
                            length(across * along_side.y - side * along_across.y)};
    area += std::abs(cross(side, across));
  }
  const auto halvings = [&](double texels_per_px, int side) {
    int count = 0;
    while (smooth && texels_per_px > kMostTexelsPerPx * (1 << count) && side >> count > 1) ++count;
    return count;
  };
  const MipLevel level =
      area > 0 ? MipLevel{halvings(change.x / area * texture.width(), texture.width()),
                          halvings(change.y / area * texture.height(), texture.height())}
               : MipLevel{};
  const PixelSize size = TextureData::of(texture).texels(level).size();
  return {texture,
          {{{size.width > 1 ? wrap_u : Wrap::kClamp, size.width, level.x},
            {size.height > 1 ? wrap_v : Wrap::kClamp, size.height, level.y}}},
          smooth};
}

bool has_clear_border(const Texture& texture) {
  const Texels& texels = TextureData::of(texture).texels();
  const auto [width, height] = texels.size();
  const auto is_clear = [&](int x, int y) { return alpha_of(texels.row(y)[x]) <= 1; };
  for (int x = 0; x < width; ++x) {
    if (!is_clear(x, 0) || !is_clear(x, height - 1)) return false;
  }
  for (int y = 0; y < height; ++y) {
    if (!is_clear(0, y) || !is_clear(width - 1, y)) return false;
  }
  return true;
}

// Keeps one repeat along that axis of `uv`.
void keep_first_repeat(Patch& patch, double Point::* axis) {
  slice(
      patch, [&](const Vertex& vertex) { return vertex.uv.*axis; },
      [](double at) { return at < 0   ? 0
                             : at < 1 ? 1
                                      : HUGE_VAL; });
  std::erase_if(patch.triangles, [&](const Triangle& triangle) {
    double middle = 0;
    for (const std::uint32_t index : triangle) middle += patch.vertices[index].uv.*axis / 3;
    return middle < 0 || middle > 1;
  });
}

}  // namespace

Drawing DrawingMaker::drawing_of(const Item& item) {
  const Bounds view = picture_.grown(2);
  return match(
      item.content,
      [&](const FillItem& fill) {
        const Polygons& outline = outliner_.fill(list_.view(fill.path), item.transform, view);
        return inked(runtime::coverage_of(outline, fill.rule, picture_), fill.ink, item);
      },
      [&](const StrokeItem& stroke) {
        const Polygons& outline =
            outliner_.stroke(list_.view(stroke.path), list_.style_of(stroke), item.transform, view);
        return inked(runtime::coverage_of(outline, FillRule::kNonZero, picture_), stroke.ink, item);
      },
      [&](ImageItem image) { return image_of(list_.images[image.image], item); },
      [&](MeshItem mesh) {
        const auto& [shape, texture, wrap_u, wrap_v, offset] = list_.meshes[mesh.mesh];
        if (texture == kNone) return mesh_of(*shape, {}, item);
        return mesh_of(*shape, MeshTexture{list_.textures[texture], wrap_u, wrap_v, offset}, item);
      },
      [&](DotsItem item_dots) {
        const Dots& dots = *list_.dots[item_dots.dots];
        Drawing drawing =
            mesh_of(raster::mesh_of(dots), MeshTexture{dot_texture(dots.softness)}, item);
        drawing.wants_fringe = false;
        return drawing;
      },
      [](LightItem) { return Drawing{}; }, [](BeginLayer) { return Drawing{}; },
      [](EndLayer) { return Drawing{}; });
}

Patch DrawingMaker::coverage_of(const Clip& clip) {
  return runtime::coverage_of(
      outliner_.fill(list_.view(clip.path), clip.transform, picture_.grown(2)), clip.rule,
      picture_);
}

Drawing DrawingMaker::inked(Patch coverage, const Ink& ink, const Item& item) const {
  Drawing drawing{std::move(coverage)};
  Patch& patch = drawing.patch;
  if (ink.paint == kNone) {
    for (Vertex& vertex : patch.vertices) multiply(vertex.tint, tint_of(ink.color));
    return drawing;
  }
  const Transform to_local = item.transform.inverse().value_or(Transform{});
  return match(
      list_.paints[ink.paint],
      [&](const GradientRecord& gradient) {
        drawing.texture = shade(patch, gradient, gradient.stops.of(list_.stops), to_local);
        return std::move(drawing);
      },
      [&](const PatternRecord& pattern) {
        const Texture& texture = list_.textures[pattern.texture];
        const std::optional<Transform> to_texels = pattern.transform.inverse();
        if (!to_texels) return Drawing{};
        const Transform to_uv = Transform::scaling(1.0 / texture.width(), 1.0 / texture.height()) *
                                *to_texels * to_local;
        for (Vertex& vertex : patch.vertices) vertex.uv = to_uv(vertex.at);
        const auto wrap = [&](Repeat repeat, double Point::* axis) {
          if (pattern.repeat == Repeat::kBoth || pattern.repeat == repeat) return Wrap::kRepeat;
          keep_first_repeat(patch, axis);
          return Wrap::kClamp;
        };
        const Wrap wrap_u = wrap(Repeat::kX, &Point::x);
        const Wrap wrap_v = wrap(Repeat::kY, &Point::y);
        drawing.texture = use_of(texture, wrap_u, wrap_v, patch, item.smoothing);
        return std::move(drawing);
      });
}

Drawing DrawingMaker::image_of(const ImageRecord& image, const Item& item) const {
  const Texture& texture = list_.textures[image.texture];
  Mesh quad{.indices = {0, 1, 2, 0, 2, 3}};
  for (const Point corner : {Point{0, 0}, Point{1, 0}, Point{1, 1}, Point{0, 1}}) {
    const Rect& from = image.from_texels;
    quad.positions.push_back(
        {image.to.x + corner.x * image.to.width, image.to.y + corner.y * image.to.height});
    quad.uvs.push_back({(from.x + corner.x * from.width) / texture.width(),
                        (from.y + corner.y * from.height) / texture.height()});
  }
  Drawing drawing = mesh_of(quad, MeshTexture{texture}, item);
  // Upright images must meet without a crack.
  drawing.wants_fringe &= item.transform.b != 0 || item.transform.c != 0;
  return drawing;
}

Drawing DrawingMaker::mesh_of(const Mesh& mesh, const std::optional<MeshTexture>& texture,
                              const Item& item) const {
  Drawing drawing{.wants_fringe = !texture || !has_clear_border(texture->texture)};
  Patch& patch = drawing.patch;
  patch.vertices.reserve(2 * mesh.positions.size());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    Vertex vertex{within_reach(item.transform(mesh.positions[i]))};
    if (texture) vertex.uv = mesh.uvs[i] + texture->uv_offset;
    if (!mesh.colors.empty()) vertex.tint = tint_of(mesh.colors[i]);
    patch.add(vertex);
  }
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
    patch.triangles.push_back({mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]});
  if (texture)
    drawing.texture =
        use_of(texture->texture, texture->wrap_u, texture->wrap_v, patch, item.smoothing);
  return drawing;
}

}  // namespace tendril::runtime
