#include "runtime/src/triangles/triangles.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "raster/src/limits.h"
#include "runtime/src/triangles/drawings.h"
#include "runtime/src/triangles/fringe.h"
#include "runtime/src/triangles/lights.h"

namespace tendril::runtime {
namespace {

using namespace raster;

// In a layer with more than this, one thing is no longer cut away where another covers it.
constexpr std::size_t kMostCovering = 48;
constexpr double Point::* kAxes[] = {&Point::x, &Point::y};

std::optional<tendril_blend> blend_of(Composite composite) {
  if (composite == Composite::kSourceOver) return TENDRIL_BLEND_NORMAL;
  if (composite == Composite::kLighter) return TENDRIL_BLEND_ADD;
  if (composite == Composite::kMultiply) return TENDRIL_BLEND_MULTIPLY;
  if (composite == Composite::kScreen) return TENDRIL_BLEND_SCREEN;
  return std::nullopt;
}

void give_fringe(Drawing& drawing) {
  if (std::exchange(drawing.wants_fringe, false)) add_fringe(drawing.patch);
}

class Flattener {
 public:
  Flattener(const ListData& list, bool premultiplied, TextureTable& textures, Triangles& frame)
      : list_(list),
        maker_(list),
        premultiplied_(premultiplied),
        textures_(textures),
        frame_(frame) {}

  void run() {
    std::vector<Part> parts;
    while (next_ < list_.items.size()) take_item(parts);
    for (Part& part : parts) write(part);
  }

 private:
  struct Part {
    Drawing drawing;
    Composite composite;
  };

  void leave_out(const Item& item, const char* what) {
    frame_.left_out.emplace(item.object == kNone ? "scene" : list_.objects[item.object], what);
  }

  // With all that is in it, if it is a layer.
  void take_item(std::vector<Part>& parts) {
    const Item& item = list_.items[next_++];
    if (const auto* light = std::get_if<LightItem>(&item.content)) {
      leave_out(item, "lighting");
      for (Part& part : parts) illuminate(finished(part), *list_.lightings[light->lighting]->given);
      return;
    }
    std::vector<Part> own;
    if (const auto* layer = std::get_if<BeginLayer>(&item.content)) {
      if (layer->effects != kNone) leave_out_effects(item, list_.effects[layer->effects]);
      if (layer->effects != kNone && list_.effects[layer->effects].ripple) {
        // What came before it in its layer only says where it shows.
        next_ += inside_of(std::span(list_.items).subspan(next_ - 1)).size() + 1;
        return parts.clear();
      }
      while (!list_.items[next_].is<EndLayer>()) take_item(own);
      ++next_;
      dissolve_layer(item, own);
    } else {
      own.push_back({maker_.drawing_of(item), item.composite});
    }
    for (Part& part : own) {
      Patch& patch = part.drawing.patch;
      if (item.clip != kNone) give_fringe(part.drawing);
      for (Index clip = item.clip; clip != kNone; clip = list_.clips[clip].parent)
        mask_of(clip).apply(patch, maker_.picture());
      if (patch.triangles.empty() || item.alpha == 0) continue;
      for (Vertex& vertex : patch.vertices) vertex.tint[3] *= item.alpha / 255.0F;
      parts.push_back(std::move(part));
    }
    if (!blend_of(item.composite) && item.composite != Composite::kLighten &&
        item.composite != Composite::kSourceAtop)
      leave_out(item, "blend");
  }

  void leave_out_effects(const Item& item, const EffectsRecord& record) {
    if (record.effects.blur_px > 0) leave_out(item, "blur");
    if (record.effects.casts_shadow()) leave_out(item, "shadow");
    if (record.bloom) leave_out(item, "bloom");
    if (record.ripple) leave_out(item, "reflection");
  }

  // With its fringe, and inside the picture.
  Patch& finished(Part& part) const {
    give_fringe(part.drawing);
    crop(part.drawing.patch, maker_.picture());
    return part.drawing.patch;
  }

  // Makes what is in a layer look, drawn straight on the picture, as the layer would.
  void dissolve_layer(const Item& layer, std::vector<Part>& parts) {
    if (!parts.empty() && parts.back().composite == Composite::kSourceAtop) recolor(parts);
    const bool mixes = layer.composite != Composite::kSourceOver;
    // Cutting is dear, and what lacks its blur is only near in any case.
    const bool lacks_effects = std::get<BeginLayer>(layer.content).effects != kNone;
    if (mixes || (layer.alpha < 255 && !lacks_effects)) cut_away_what_is_covered(parts, mixes);
    for (Part& part : parts) {
      // The lighter of two glows comes out as their sum.
      if (part.composite == Composite::kLighten) part.drawing.wants_fringe = false;
      if (mixes || part.composite == Composite::kLighten) part.composite = layer.composite;
    }
  }

  // A tentacle's rim is its outline in one colour, laid over its texture.
  static void recolor(std::vector<Part>& parts) {
    const Tint color = parts.back().drawing.patch.vertices.front().tint;
    parts.pop_back();
    for (Part& part : parts) {
      if (part.drawing.texture) part.drawing.texture->silhouette = true;
      for (Vertex& vertex : part.drawing.patch.vertices) {
        vertex.tint = {color[0], color[1], color[2], vertex.tint[3] * color[3]};
      }
    }
  }

  // Blending normally, what shows through something translucent is right as it is.
  void cut_away_what_is_covered(std::vector<Part>& parts, bool mixes) const {
    if (parts.size() > kMostCovering) return;
    std::vector<Bounds> bounds;
    bounds.reserve(parts.size());
    Bounds all;
    for (const Part& part : parts) {
      bounds.push_back(part.drawing.patch.bounds().grown(1));
      all.add(bounds.back().low);
      all.add(bounds.back().high);
    }
    const Bounds& picture = maker_.picture();
    if (!all.touches(picture)) return;
    all = overlap(all, picture);
    for (std::size_t top = 1; top < parts.size(); ++top) {
      const Drawing& cover = parts[top].drawing;
      if (parts[top].composite != Composite::kSourceOver) continue;
      if (cover.texture && !cover.texture->is_opaque()) continue;
      const auto is_solid = [](const Vertex& vertex) { return vertex.tint[3] == 1; };
      if (!mixes && std::ranges::none_of(cover.patch.vertices, is_solid)) continue;
      std::optional<Mask> rest;
      for (std::size_t under = 0; under < top; ++under) {
        if (!bounds[under].touches(bounds[top])) continue;
        if (!rest) rest.emplace(uncovered_by(cover.patch, all));
        if (parts[under].composite != Composite::kLighten) give_fringe(parts[under].drawing);
        rest->apply(parts[under].drawing.patch, bounds[top]);
      }
    }
  }

  const Mask& mask_of(Index clip) {
    if (!masks_.contains(clip)) masks_.emplace(clip, Mask(maker_.coverage_of(list_.clips[clip])));
    return masks_.at(clip);
  }

  // Cuts the triangles so that each lies in one repeat of the stored texture, which `uv` then
  // counts.
  static void cut_into_tiles(Patch& patch, const TextureUse& use) {
    for (std::size_t i = 0; i < use.axes.size(); ++i) {
      const TextureUse::Axis& axis = use.axes[i];
      const auto value = [&](const Vertex& vertex) { return vertex.uv.*kAxes[i]; };
      for (Vertex& vertex : patch.vertices) {
        double& place = vertex.uv.*kAxes[i];
        place = axis.count == 1 ? 0.5 : std::clamp(place / axis.repeats(), -1e9, 1e9);
      }
      if (axis.wrap != Wrap::kClamp) {
        slice(patch, value, [](double at) { return std::floor(at) + 1; });
        continue;
      }
      // A fringe reaches a little past the texture's edge, and may simply be drawn in.
      const auto strays = [&](const Vertex& vertex) {
        return std::abs(value(vertex) - 0.5) > 0.5 + 2.0 / axis.count && vertex.tint[3] > 0;
      };
      if (std::ranges::any_of(patch.vertices, strays))
        slice(patch, value, [](double at) { return at < 0 ? 0 : at < 1 ? 1 : HUGE_VAL; });
    }
  }

  void write(Part& part) {
    const std::optional<tendril_blend> blend = blend_of(part.composite);
    if (!blend) return;
    Patch& patch = finished(part);
    std::optional<TextureUse>& use = part.drawing.texture;
    if (patch.triangles.empty()) return;
    if (use) {
      use->premultiplied = premultiplied_;
      cut_into_tiles(patch, *use);
    }
    const std::uint32_t texture = use ? textures_.number_of(*use) : 0;
    std::vector<tendril_batch>& batches = frame_.batches;
    if (batches.empty() || batches.back().texture != texture || batches.back().blend != *blend)
      batches.push_back({static_cast<std::uint32_t>(frame_.indices.size()), 0, texture, *blend});
    batches.back().count += static_cast<std::uint32_t>(3 * patch.triangles.size());

    write_vertices(patch, use);
  }

  void write_vertices(const Patch& patch, const std::optional<TextureUse>& use) {
    // From a tile's `uv` to the stored texture's.
    Point start{0.5, 0.5};
    Point extent;
    Point repeats;
    for (std::size_t i = 0; use && i < use->axes.size(); ++i) {
      const TextureUse::Axis& axis = use->axes[i];
      start.*kAxes[i] = 1.0 * axis.border() / axis.stored();
      extent.*kAxes[i] = 1 - 2 * start.*kAxes[i];
      repeats.*kAxes[i] = axis.wrap == Wrap::kClamp ? 0 : 1;
    }
    // For each vertex, the tile that it was last written for, and where.
    std::vector<std::pair<Point, std::uint32_t>> written(patch.vertices.size(), {{HUGE_VAL, 0}, 0});
    const std::size_t corners = 3 * patch.triangles.size();
    frame_.indices.resize(frame_.indices.size() + corners);
    auto next = frame_.indices.end() - static_cast<std::ptrdiff_t>(corners);
    std::size_t count = frame_.positions.size();
    resize(count + (repeats == Point{} ? patch.vertices.size() : corners));
    for (const Triangle& triangle : patch.triangles) {
      Point tile;
      if (repeats != Point{}) {
        for (const std::uint32_t index : triangle) tile = tile + patch.vertices[index].uv;
        tile = {std::floor(tile.x / 3) * repeats.x, std::floor(tile.y / 3) * repeats.y};
      }
      for (const std::uint32_t index : triangle) {
        if (written[index].first != tile) {
          written[index] = {tile, static_cast<std::uint32_t>(count)};
          const auto& [at, uv, tint] = patch.vertices[index];
          frame_.positions[count] = {static_cast<float>(at.x), static_cast<float>(at.y)};
          frame_.uvs[count] = {
              static_cast<float>(start.x + extent.x * std::clamp(uv.x - tile.x, 0.0, 1.0)),
              static_cast<float>(start.y + extent.y * std::clamp(uv.y - tile.y, 0.0, 1.0))};
          frame_.colors[count++] = color_of(tint, premultiplied_);
        }
        *next++ = written[index].second;
      }
    }
    resize(count);
    check_vertex_count(static_cast<double>(count));
  }

  void resize(std::size_t vertices) {
    frame_.positions.resize(vertices);
    frame_.uvs.resize(vertices);
    frame_.colors.resize(vertices);
  }

  const ListData& list_;
  DrawingMaker maker_;
  bool premultiplied_;
  TextureTable& textures_;
  Triangles& frame_;
  std::size_t next_ = 0;
  std::map<Index, Mask> masks_;
};

}  // namespace

void make_triangles(const DisplayList& list, bool premultiplied, TextureTable& textures,
                    Triangles& frame) {
  frame.positions.clear();
  frame.uvs.clear();
  frame.colors.clear();
  frame.indices.clear();
  frame.batches.clear();
  frame.left_out.clear();
  Flattener(ListData::of(list), premultiplied, textures, frame).run();
}

}  // namespace tendril::runtime
