#include <fmt/core.h>
#include <tendril/error.h>
#include <tendril/raster/canvas.h>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/limits.h"
#include "raster/src/record/list_builder.h"

namespace tendril {

using raster::append;
using raster::Index;
using raster::Item;
using raster::kNone;

namespace {

struct State {
  Transform transform;
  double alpha = 1;
  std::uint8_t alpha_level = 255;
  Index clip = kNone;
  Composite composite = Composite::kSourceOver;
  bool smoothing = true;
  bool sprite_edges = false;
  bool dithering = false;
  raster::Effects effects;
};

struct OpenLayer {
  Item item;
  Index effects = kNone;
  std::size_t saved_count = 0;  // `restore` may not reach below this
};

void validate(const Mesh& mesh, bool textured) {
  const std::size_t vertices = mesh.positions.size();
  if (mesh.indices.size() % 3 != 0) {
    throw InputError(fmt::format("a mesh needs three indices for each triangle, but has {}",
                                 mesh.indices.size()));
  }
  if (!mesh.colors.empty() && mesh.colors.size() != vertices) {
    throw InputError(
        fmt::format("a mesh has {} positions but {} colours", vertices, mesh.colors.size()));
  }
  if (textured && mesh.uvs.size() != vertices) {
    throw InputError(
        fmt::format("a textured mesh has {} positions but {} uvs", vertices, mesh.uvs.size()));
  }
  for (const std::uint32_t index : mesh.indices) {
    if (index < vertices) continue;
    throw InputError(
        fmt::format("a mesh's index {} is out of range: it has {} positions", index, vertices));
  }
}

bool has_area(const Rect& rect) {
  return rect.width != 0 && rect.height != 0 &&
         is_finite(Point{rect.x + rect.width, rect.y + rect.height});
}

Rect with_positive_sides(const Rect& rect) {
  return {std::min(rect.x, rect.x + rect.width), std::min(rect.y, rect.y + rect.height),
          std::abs(rect.width), std::abs(rect.height)};
}

// Along one axis, cuts the source to the texture, and the destination in proportion.
void cut_to_texture(int texels, double& from, double& from_length, double& to, double& to_length) {
  if (from >= 0 && from + from_length <= texels) return;
  const double scale = to_length / from_length;
  const double start = std::max(from, 0.0);
  from_length = std::min<double>(from + from_length, texels) - start;
  to += (start - from) * scale;
  to_length = from_length * scale;
  from = start;
}

}  // namespace

struct Canvas::Recording {
  explicit Recording(PixelSize size) : builder(size) {}

  // Nothing is drawn while the transform collapses the plane.
  bool can_draw() const {
    const Transform& t = state.transform;
    const double determinant = t.a * t.d - t.b * t.c;
    return determinant != 0 && std::isfinite(determinant) && is_finite(Point{t.e, t.f});
  }

  // Part by part: copying a whole one just after it was put together stalls the processor.
  template <typename Content>
  [[gnu::always_inline]] Item& add(const Content& content) {
    static constexpr Item kBlank;
    std::vector<Item>& items = builder.list().items;
    items.push_back(kBlank);
    Item& item = items.back();
    if constexpr (std::is_same_v<Content, raster::FillItem>) {
      auto& fill = *std::get_if<raster::FillItem>(&item.content);
      fill.ink = content.ink;
      fill.path.verbs = content.path.verbs;
      fill.path.points = content.path.points;
      fill.rule = content.rule;
    } else {
      item.content = content;
    }
    item.composite = state.composite;
    item.smoothing = state.smoothing;
    item.sprite_edges = state.sprite_edges;
    item.dithering = state.dithering;
    item.alpha = state.alpha_level;
    item.clip = state.clip;
    item.object = object;
    item.transform = state.transform;
    return item;
  }

  template <typename Content>
  [[gnu::always_inline]] void draw(const Content& content) {
    const bool has_effects = state.effects.any();
    if (has_effects) begin_layer();
    add(content);
    if (has_effects) end_layer();
  }

  void begin_layer();
  void end_layer();

  raster::ListBuilder builder;
  State state;
  std::vector<State> saved;
  std::vector<OpenLayer> layers;
  Index object = kNone;
};

Canvas::Canvas(PixelSize size) {
  raster::check_picture_size(size.width, size.height);
  recording_ = std::make_unique<Recording>(size);
}

Canvas::Canvas(Canvas&&) noexcept = default;
Canvas& Canvas::operator=(Canvas&&) noexcept = default;
Canvas::~Canvas() = default;

PixelSize Canvas::size() const { return recording_->builder.list().size; }

void Canvas::save() {
  if (recording_->saved.size() - recording_->layers.size() >= raster::kMaxSaveNesting) {
    throw InputError("saves are nested past the limit of 1,024; is a restore missing?");
  }
  recording_->saved.push_back(recording_->state);
}

void Canvas::restore() {
  const auto& layers = recording_->layers;
  if (recording_->saved.size() == (layers.empty() ? 0 : layers.back().saved_count)) return;
  recording_->state = recording_->saved.back();
  recording_->saved.pop_back();
}

void Canvas::set_alpha(double alpha) {
  if (!(alpha >= 0 && alpha <= 1)) return;
  recording_->state.alpha = alpha;
  recording_->state.alpha_level = static_cast<std::uint8_t>(std::floor(alpha * 255 + 0.5));
}

double Canvas::alpha() const { return recording_->state.alpha; }

void Canvas::set_composite(Composite operation) { recording_->state.composite = operation; }

void Canvas::set_smoothing(bool enabled) { recording_->state.smoothing = enabled; }
void Canvas::set_sprite_edges(bool enabled) { recording_->state.sprite_edges = enabled; }
void Canvas::set_shadow(const Shadow& shadow) {
  if (shadow.blur >= 0 && std::isfinite(shadow.blur) && is_finite(shadow.offset))
    recording_->state.effects.shadow = shadow;
}

void Canvas::set_blur(double deviation_px) {
  if (deviation_px >= 0 && std::isfinite(deviation_px))
    recording_->state.effects.blur_px = deviation_px;
}

void Canvas::set_dithering(bool enabled) { recording_->state.dithering = enabled; }

void Canvas::transform(const Transform& inner) {
  if (is_finite(inner)) recording_->state.transform = recording_->state.transform * inner;
}

void Canvas::set_transform(const Transform& transform) {
  if (is_finite(transform)) recording_->state.transform = transform;
}

const Transform& Canvas::current_transform() const { return recording_->state.transform; }

void Canvas::clip(const Path& path, FillRule rule) {
  State& state = recording_->state;
  raster::Clip clip{.parent = state.clip, .rule = rule};
  if (recording_->can_draw()) {
    clip.path = recording_->builder.add_path(path);
    clip.transform = state.transform;
  }
  state.clip = append(recording_->builder.list().clips, clip);
}

void Canvas::fill(const Path& path, const Paint& paint, FillRule rule) {
  if (path.empty() || !recording_->can_draw()) return;
  recording_->draw(raster::FillItem{recording_->builder.add_paint(paint),
                                    recording_->builder.add_path(path), rule});
}

void Canvas::fill_rect(const Rect& rect, const Paint& paint) {
  if (!has_area(rect) || !recording_->can_draw()) return;
  recording_->draw(
      raster::FillItem{recording_->builder.add_paint(paint), recording_->builder.add_rect(rect)});
}

void Canvas::clear_rect(const Rect& rect) {
  if (!has_area(rect) || !recording_->can_draw()) return;
  Item& item = recording_->add(raster::FillItem{{}, recording_->builder.add_rect(rect)});
  item.composite = Composite::kDestinationOut;
  item.alpha = 255;
}

void Canvas::stroke(const Path& path, const Paint& paint, const Stroke& stroke) {
  if (path.empty() || !recording_->can_draw()) return;
  raster::ListBuilder& builder = recording_->builder;
  recording_->draw(raster::StrokeItem{builder.add_paint(paint), builder.add_path(path),
                                      builder.add_stroke(stroke)});
}

void Canvas::draw_image(const Texture& texture, const Rect& to) {
  const PixelSize size = texture.size();
  draw_image(texture, {0, 0, static_cast<double>(size.width), static_cast<double>(size.height)},
             to);
}

void Canvas::draw_image(const Texture& texture, const Rect& from_texels, const Rect& to) {
  if (!has_area(from_texels) || !has_area(to) || !recording_->can_draw()) return;
  Rect source = with_positive_sides(from_texels);
  Rect place = with_positive_sides(to);
  const PixelSize size = texture.size();
  cut_to_texture(size.width, source.x, source.width, place.x, place.width);
  cut_to_texture(size.height, source.y, source.height, place.y, place.height);
  if (source.width <= 0 || source.height <= 0 || !has_area(place)) return;

  raster::ListBuilder& builder = recording_->builder;
  recording_->draw(raster::ImageItem{
      append(builder.list().images, {builder.add_texture(texture), source, place})});
}

void Canvas::draw_mesh(std::shared_ptr<const Mesh> mesh,
                       const std::optional<MeshTexture>& texture) {
  if (!mesh) return;
  validate(*mesh, texture.has_value());
  if (mesh->indices.empty() || !recording_->can_draw()) return;
  if (texture && !is_finite(texture->uv_offset)) return;
  raster::MeshRecord record{std::move(mesh)};
  if (texture) {
    record.texture = recording_->builder.add_texture(texture->texture);
    record.wrap_u = texture->wrap_u;
    record.wrap_v = texture->wrap_v;
    record.uv_offset = texture->uv_offset;
  }
  recording_->draw(raster::MeshItem{append(recording_->builder.list().meshes, std::move(record))});
}

void Canvas::draw_mesh(Mesh mesh, const std::optional<MeshTexture>& texture) {
  draw_mesh(std::make_shared<const Mesh>(std::move(mesh)), texture);
}

void Canvas::Recording::begin_layer() {
  if (layers.size() >= raster::kMaxLayerNesting)
    throw InputError("layers are nested past the limit of 32");
  raster::ListData& list = builder.list();
  raster::BeginLayer layer;
  if (state.effects.any()) {
    if (std::ranges::count_if(layers, [](const OpenLayer& open) {
          return open.effects != kNone;
        }) == raster::kMaxEffectNesting) {
      throw InputError("shadows and blurs are nested past the limit of 4");
    }
    layer.effects =
        append(list.effects, {state.effects, {static_cast<std::uint32_t>(list.clips.size())}});
  }
  Item& item = add(layer);
  item.transform = {};
  saved.push_back(state);
  layers.push_back({item, layer.effects, saved.size()});
  state = {.transform = state.transform,
           .smoothing = state.smoothing,
           .sprite_edges = state.sprite_edges,
           .dithering = state.dithering};
}

void Canvas::Recording::end_layer() {
  if (layers.empty()) throw InputError("there is no open layer to end");
  auto [item, effects, saved_count] = layers.back();
  layers.pop_back();
  state = saved[saved_count - 1];
  saved.resize(saved_count - 1);
  raster::ListData& list = builder.list();
  if (effects != kNone) {
    raster::Range& clips = list.effects[effects].clips;
    clips.count = static_cast<std::uint32_t>(list.clips.size()) - clips.first;
  }
  item.content = raster::EndLayer{};
  list.items.push_back(item);
}

void Canvas::begin_layer() { recording_->begin_layer(); }
void Canvas::end_layer() { recording_->end_layer(); }

void Canvas::set_object(std::string_view id) {
  recording_->object =
      id.empty() ? kNone : append(recording_->builder.list().objects, std::string(id));
}

DisplayList Canvas::finish() {
  while (!recording_->layers.empty()) end_layer();
  recording_->state = {};
  recording_->saved.clear();
  recording_->object = kNone;
  return recording_->builder.finish();
}

}  // namespace tendril
