#include <fmt/core.h>
#include <tendril/error.h>
#include <tendril/raster/canvas.h>

#include <map>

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

void check_range(const char* what, double value, double least, double most) {
  if (value >= least && value <= most) return;
  throw InputError(fmt::format("{} must be from {} to {}, not {}", what, least, most, value));
}

void validate(const Light& light) {
  constexpr double kFarPx = 1e15;
  const auto check_point = [](Point point) {
    for (const double px : {point.x, point.y}) check_range("a light's place", px, -kFarPx, kFarPx);
  };
  check_point(light.at);
  for (const auto& [outline, opacity] : light.casters) {
    std::ranges::for_each(outline, check_point);
    check_range("a caster's opacity", opacity, 0, 1);
  }
  check_range("a light's radius", light.radius, 0, kFarPx);
  check_range("a light's size", light.size, 0, kFarPx);
  check_range("a light's strength", light.strength, 0, 1000);
  check_range("the length of a light's direction", length(light.direction), 0.999, 1.001);
  check_range("a light's cone", light.cone_degrees, 0, 360);
  check_range("the softness of a light's cone", light.cone_softness, 0, 1);
}

bool is_filter(const raster::EffectsRecord& record) { return record.bloom || record.ripple; }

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
      auto& fill = item.content.emplace<raster::FillItem>();
      fill.ink.color = content.ink.color;
      fill.ink.paint = content.ink.paint;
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

  void begin_layer() { begin_layer({state.effects}); }
  void begin_layer(raster::EffectsRecord record);
  void end_layer();

  raster::ListBuilder builder;
  State state;
  std::vector<State> saved;
  std::vector<OpenLayer> layers;
  Index object = kNone;
  std::map<const Lighting*, Index> lightings;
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
  if (std::isnan(alpha) || alpha < 0 || alpha > 1) return;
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

void Canvas::draw_dots(Dots dots) {
  check_range("the dots' softness", dots.softness, 0, 1);
  std::erase_if(dots.dots, [](const Dot& dot) {
    return !is_finite(dot.at) || !is_finite(dot.tail) || !std::isfinite(dot.radius) ||
           dot.radius <= 0;
  });
  if (dots.dots.empty() || !recording_->can_draw()) return;
  const State& state = recording_->state;
  const bool is_plain =
      state.clip == kNone && !state.effects.any() &&
      (state.composite == Composite::kSourceOver || state.composite == Composite::kLighter);
  const bool adds = state.composite == Composite::kLighter;
  if (!is_plain) begin_layer();
  if (adds) set_composite(Composite::kLighter);
  recording_->add(raster::DotsItem{
      append(recording_->builder.list().dots, std::make_shared<const Dots>(std::move(dots)))});
  if (!is_plain) end_layer();
}

void Canvas::illuminate(std::shared_ptr<const Lighting> lighting) {
  if (!lighting) return;
  for (const Light& light : lighting->lights) validate(light);
  auto& all = recording_->builder.list().lightings;
  const auto [entry, is_new] =
      recording_->lightings.emplace(lighting.get(), static_cast<Index>(all.size()));
  if (is_new) {
    raster::LightingRecord record{std::move(lighting)};
    for (const Light& light : record.given->lights)
      record.shadows.push_back(raster::shadows_of(light));
    all.push_back(std::make_shared<const raster::LightingRecord>(std::move(record)));
  }
  recording_->builder.list().items.push_back({.content = raster::LightItem{entry->second},
                                              .dithering = recording_->state.dithering,
                                              .object = recording_->object});
}

void Canvas::Recording::begin_layer(raster::EffectsRecord record) {
  if (layers.size() >= raster::kMaxLayerNesting)
    throw InputError("layers are nested past the limit of 32");
  raster::ListData& list = builder.list();
  raster::BeginLayer layer;
  if (record.effects.any() || is_filter(record)) {
    const auto alike = std::ranges::count_if(layers, [&](const OpenLayer& open) {
      return open.effects != kNone && is_filter(list.effects[open.effects]) == is_filter(record);
    });
    if (is_filter(record) && alike == raster::kMaxFilterNesting)
      throw InputError("blooms and ripples are nested past the limit of 4");
    if (!is_filter(record) && alike == raster::kMaxEffectNesting)
      throw InputError("shadows and blurs are nested past the limit of 4");
    record.clips.first = static_cast<std::uint32_t>(list.clips.size());
    layer.effects = append(list.effects, std::move(record));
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

void Canvas::begin_layer(const Bloom& bloom) {
  check_range("a bloom's threshold", bloom.threshold, 0, 1);
  check_range("a bloom's strength", bloom.strength, 0, 4);
  check_range("a bloom's blur", bloom.blur, 0, 1e15);
  recording_->begin_layer({.bloom = bloom});
}

void Canvas::begin_layer(Ripple ripple) {
  for (const Point shift : ripple.shifts) {
    for (const double px : {shift.x, shift.y})
      check_range("a ripple's shift", px, -Ripple::kMostShift, Ripple::kMostShift);
  }
  recording_->begin_layer({.ripple = std::make_shared<const Ripple>(std::move(ripple))});
}

void Canvas::end_layer() { recording_->end_layer(); }

void Canvas::set_object(std::string_view id) {
  recording_->object =
      id.empty() ? kNone : append(recording_->builder.list().objects, std::string(id));
}

DisplayList Canvas::finish() {
  while (!recording_->layers.empty()) end_layer();
  recording_->state = {};
  recording_->saved.clear();
  recording_->lightings.clear();
  recording_->object = kNone;
  return recording_->builder.finish();
}

}  // namespace tendril
