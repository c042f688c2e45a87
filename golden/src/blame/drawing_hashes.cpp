#include "golden/src/blame/drawing_hashes.h"

#include "raster/src/record/list_data.h"
#include "raster/src/texture/texture_data.h"
#include "support/src/hash.h"

namespace tendril::golden {
namespace {

using raster::Index;
using raster::kNone;

// Fields go in one by one: structs have padding, and indices move when another object changes.
template <typename... Fields>
void add(Hasher& hasher, const Fields&... fields) {
  (hasher.add(fields), ...);
}

class ItemHasher {
 public:
  explicit ItemHasher(const raster::ListData& list) : list_(list) {
    for (const raster::Clip& clip : list.clips) {
      Hasher hasher;
      add(hasher, clip_hash(clip.parent), clip.rule, clip.transform);
      add_path(hasher, clip.path);
      clip_hashes_.push_back(hasher.value());
    }
  }

  void add_item(Hasher& hasher, const raster::Item& item) const {
    // Stored records fix the order: every item hashes the fields of a fill first.
    const auto add_as_fill = [&](const raster::FillItem& fill) {
      add(hasher, static_cast<std::uint8_t>(item.content.index()), item.composite, fill.rule,
          item.smoothing, item.alpha, fill.ink.color, item.transform, clip_hash(item.clip));
      add_path(hasher, fill.path);
      if (fill.ink.paint != kNone) add_paint(hasher, list_.paints[fill.ink.paint]);
    };
    raster::match(
        item.content, add_as_fill,
        [&](const raster::StrokeItem& stroked) {
          add_as_fill({stroked.ink, stroked.path});
          const raster::StrokeView stroke = list_.style_of(stroked);
          add(hasher, stroke.width, stroke.cap, stroke.join, stroke.miter_limit,
              stroke.dash_offset);
          hasher.add_all(stroke.dashes);
        },
        [&](raster::ImageItem drawn) {
          add_as_fill({});
          const raster::ImageRecord& image = list_.images[drawn.image];
          add(hasher, texture_hash(image.texture), image.from_texels, image.to);
        },
        [&](raster::MeshItem drawn) {
          add_as_fill({});
          add_mesh(hasher, list_.meshes[drawn.mesh]);
        },
        [&](raster::BeginLayer layer) {
          add_as_fill({});
          if (layer.effects == kNone) return;
          const auto& [effects, clips, bloom, ripple] = list_.effects[layer.effects];
          const auto& [blur_px, shadow] = effects;
          add(hasher, blur_px, shadow.color, shadow.blur, shadow.offset);
          if (bloom) add(hasher, bloom->threshold, bloom->strength, bloom->blur);
          if (!ripple) return;
          add(hasher, ripple->top);
          hasher.add_all(ripple->shifts);
        },
        [&](raster::DotsItem drawn) {
          add_as_fill({});
          const Dots& dots = *list_.dots[drawn.dots];
          add(hasher, dots.softness);
          for (const Dot& dot : dots.dots) add(hasher, dot.at, dot.radius, dot.color, dot.tail);
        },
        [&](raster::LightItem light) {
          add_as_fill({});
          add(hasher, list_.lightings[light.lighting]->given->ambient);
        },
        [&](raster::EndLayer) { add_as_fill({}); });
  }

 private:
  std::uint64_t clip_hash(Index clip) const { return clip == kNone ? 0 : clip_hashes_[clip]; }

  std::uint64_t texture_hash(Index texture) const {
    return texture == kNone ? 0 : raster::content_hash(list_.textures[texture]);
  }

  void add_path(Hasher& hasher, const raster::PathRange& path) const {
    hasher.add_all(list_.view(path).verbs);
    hasher.add_all(list_.view(path).points);
  }

  void add_paint(Hasher& hasher, const raster::PaintRecord& paint) const {
    if (const auto* pattern = std::get_if<raster::PatternRecord>(&paint)) {
      add(hasher, texture_hash(pattern->texture), pattern->repeat, pattern->transform);
      return;
    }
    const auto& gradient = std::get<raster::GradientRecord>(paint);
    add(hasher, gradient.kind, gradient.from, gradient.to, gradient.from_radius,
        gradient.to_radius);
    if (gradient.kind == raster::GradientKind::kConic) add(hasher, gradient.angle);
    for (const ColorStop& stop : gradient.stops.of(list_.stops))
      add(hasher, stop.offset, stop.color);
  }

  void add_mesh(Hasher& hasher, const raster::MeshRecord& record) const {
    add(hasher, texture_hash(record.texture), record.wrap_u, record.wrap_v, record.uv_offset);
    hasher.add_all(record.mesh->positions);
    hasher.add_all(record.mesh->indices);
    hasher.add_all(record.mesh->colors);
    hasher.add_all(record.mesh->uvs);
  }

  const raster::ListData& list_;
  std::vector<std::uint64_t> clip_hashes_;
};

}  // namespace

std::vector<ObjectDrawing> drawing_hashes(const DisplayList& frame) {
  const raster::ListData& list = raster::ListData::of(frame);
  const ItemHasher items(list);
  std::vector<ObjectDrawing> drawings;
  std::map<std::string_view, Hasher> hashers;
  const auto hasher_of = [&](std::string_view id) -> Hasher& {
    const auto [entry, is_new] = hashers.try_emplace(id);
    if (is_new) drawings.push_back({std::string(id)});
    return entry->second;
  };
  for (const raster::Item& item : list.items) {
    items.add_item(hasher_of(item.object == kNone ? std::string_view() : list.objects[item.object]),
                   item);
  }
  for (const auto& lighting : list.lightings) {
    for (const Light& light : lighting->given->lights) {
      Hasher& hasher = hasher_of(light.object);
      add(hasher, light.at, light.radius, light.color, light.strength, light.size, light.direction,
          light.cone_degrees, light.cone_softness);
      for (const auto& [outline, opacity] : light.casters) {
        hasher.add_all(outline);
        add(hasher, opacity);
      }
    }
  }
  for (ObjectDrawing& drawing : drawings) {
    drawing.hash = static_cast<std::uint32_t>(hashers[drawing.id].value());
  }
  return drawings;
}

}  // namespace tendril::golden
