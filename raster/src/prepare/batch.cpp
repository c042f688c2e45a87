#include "raster/src/prepare/batch.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numbers>
#include <numeric>

#include "raster/src/limits.h"
#include "raster/src/prepare/gradient.h"
#include "raster/src/prepare/texturing.h"

namespace tendril::raster {
namespace {

int band_of(int row) { return static_cast<int>(static_cast<unsigned>(row) / kBandRows); }

bool is_plain(const Item& item, const Ink& ink) {
  return ink.paint == kNone && item.composite == Composite::kSourceOver && item.clip == kNone;
}

Anchor anchor_for(const ListData& list, const Item& item, Point local) {
  return anchor_near(within_reach(item.transform(local)), list.size);
}

// An opaque item replaces what is below it, so it can take the pattern as it is.
Dither dither_for(const Item& item, bool opaque, Anchor anchor) {
  if (!item.dithering) return std::nullopt;
  if (opaque && item.alpha == 255 && item.composite == Composite::kSourceOver) return 0;
  return static_cast<std::uint8_t>(anchor.x * 23 + anchor.y * 41);
}

Beyond beyond_for(Wrap wrap) {
  if (wrap == Wrap::kClamp) return Beyond::kClamp;
  return wrap == Wrap::kRepeat ? Beyond::kRepeat : Beyond::kMirror;
}

// The corners of a mesh that is just an upright rectangle.
std::optional<Quad> rectangle_of(const Mesh& mesh) {
  if (mesh.positions.size() != 4 || mesh.indices.size() != 6) return std::nullopt;
  const auto [low, high] = bounds_of(mesh.positions);
  const Quad corners{low, {high.x, low.y}, high, {low.x, high.y}};
  return std::ranges::is_permutation(corners, mesh.positions) ? std::optional(corners)
                                                              : std::nullopt;
}

// However a frame's shapes cross, their boundaries then take little more memory than they do.
std::size_t most_pieces_for_each_shape(const ListData& list) {
  return (std::size_t{8} << 20) / std::max<std::size_t>(list.items.size() + list.clips.size(), 16);
}

// As in browsers, an upright image fills whole pixels, so that tiles meet without a crack.
std::optional<PixelBox> snapped_box(std::span<const Point> corners, const Transform& to_px) {
  if ((to_px.b != 0 || to_px.c != 0) && (to_px.a != 0 || to_px.d != 0)) return std::nullopt;
  const auto [low, high] = transformed(bounds_of(corners), to_px);
  if (high.x - low.x < 1 || high.y - low.y < 1) return std::nullopt;
  const auto nearest = [](double px) {
    // Through fixed point, so that two ways to work out one edge agree.
    return floor_px(onto_guard(Point{px}).x + kSubpixels / 2);
  };
  return PixelBox{nearest(low.x), nearest(low.y), nearest(high.x), nearest(high.y)};
}

}  // namespace

void Batch::prepare(const FrameSetting& frame, Range items, Range clips, PreparedClip* all_clips) {
  contents_ = {};
  items_.clear();
  marks_.clear();
  marks_by_band_.clear();
  first_band_ = band_of(frame.window.top);
  band_count_ = band_of(frame.window.bottom - 1) - first_band_ + 2;
  edges_.clear(&frame.allowance);
  meshes_.clear(frame.allowance);
  atmosphere_.clear();
  segments_.clear();
  texturings_.clear();
  sprites_.clear();
  untangler_.start_frame(frame.list.size, most_pieces_for_each_shape(frame.list));
  counted_vertices_ = 0;

  PreparedClip* next_clip = all_clips + clips.first;
  for (const Clip& clip : clips.of(frame.list.clips)) {
    *next_clip = {this};
    outline_fill(frame, frame.list.view(clip.path), clip.transform, clip.rule, next_clip++->shape);
    count_vertices(frame, /*finishing=*/false);
  }
  for (const Item& item : items.of(frame.list.items)) {
    if (!add_rectangle(frame, item)) add_mark(frame, item);
    count_vertices(frame, /*finishing=*/false);
  }
  count_vertices(frame, /*finishing=*/true);
  for (auto words = marks_by_band_.begin(); words != marks_by_band_.end(); words += band_count_)
    std::partial_sum(words, words + band_count_, words, std::bit_xor{});
}

const Mark** Batch::marks_in_band(int row, const Mark** out) const {
  std::size_t first = 0;
  for (std::size_t word = band_of(row) - first_band_; word < marks_by_band_.size();
       word += band_count_, first += 64) {
    for (std::uint64_t bits = marks_by_band_[word]; bits != 0; bits &= bits - 1) {
      *out = &marks_[first + std::countr_zero(bits)];
      __builtin_prefetch(*out++);
    }
  }
  return out;
}

// For the mark that is added next. Its bit is flipped where its bands start and end, until
// `prepare` fills in between.
[[gnu::always_inline]] inline void Batch::note_rows(int top, int bottom) {
  const std::size_t bit = marks_.size() % 64;
  if (bit == 0) marks_by_band_.resize(marks_by_band_.size() + band_count_);
  std::uint64_t* words = &marks_by_band_[marks_by_band_.size() - band_count_];
  words[band_of(top) - first_band_] ^= 1ULL << bit;
  words[band_of(bottom - 1) - first_band_ + 1] ^= 1ULL << bit;
}

// Field by field: copying a whole one just after it was put together stalls the processor.
[[gnu::always_inline]] inline void Batch::add_plain(Mark::Kind kind, const PixelBox& box,
                                                    Range edges, Color color, std::uint8_t alpha) {
  note_rows(box.top, box.bottom);
  Mark& mark = marks_.extend();
  mark.batch = this;
  mark.box.left = box.left;
  mark.box.top = box.top;
  mark.box.right = box.right;
  mark.box.bottom = box.bottom;
  mark.edges.first = edges.first;
  mark.edges.count = edges.count;
  mark.solid.color = premultiplied(color);
  mark.solid.alpha = alpha;
  mark.kind = kind;
  mark.layers_opened = 0;
}

inline void Batch::count_vertices(const FrameSetting& frame, bool finishing) {
  const std::size_t uncounted = edges_.edge_count() - untangler_.edges_gained() +
                                meshes_.triangle_count() - meshes_.open_edge_count() -
                                counted_vertices_;
  if (uncounted < 65'536 && !finishing) return;
  constexpr std::int64_t kWorkPerByte = 16;
  if (!finishing) frame.allowance.take(untangler_.take_work_done() / kWorkPerByte);
  counted_vertices_ += uncounted;
  check_vertex_count(static_cast<double>(frame.vertex_count += uncounted));
}

void Batch::add_mark(const FrameSetting& frame, const Item& item) {
  Shape shape;
  const Ink* ink = nullptr;
  if (const auto* fill = std::get_if<FillItem>(&item.content)) {
    ink = &fill->ink;
    outline_fill(frame, frame.list.view(fill->path), item.transform, fill->rule, shape);
  } else if (const auto* stroke = std::get_if<StrokeItem>(&item.content)) {
    ink = &stroke->ink;
    outline_stroke(frame, *stroke, item.transform, shape);
  }
  if (ink == nullptr || !is_plain(item, *ink) || shape.sample_lines > 0 || !shape.solid.empty())
    return add_prepared(frame, item, shape);
  if (shape.box.empty()) return;
  add_plain(Mark::Kind::kOutline, shape.box, shape.edges, ink->color, item.alpha);
}

// False unless it is a plain, upright rectangle that hides too little to be worth a survey.
[[gnu::always_inline]] inline bool Batch::add_rectangle(const FrameSetting& frame,
                                                        const Item& item) {
  const auto* fill = std::get_if<FillItem>(&item.content);
  if (fill == nullptr || fill->path.points.count != 4 || fill->path.verbs.count < 4 ||
      !is_plain(item, fill->ink))
    return false;
  const PathView path = frame.list.view(fill->path);
  const Transform& t = item.transform;
  const auto bits = [](const double& value) { return std::bit_cast<std::uint64_t>(value); };
  const auto& p = path.points;
  const std::uint64_t askew = (bits(p[1].x) ^ bits(p[2].x)) | (bits(p[1].y) ^ bits(p[0].y)) |
                              (bits(p[3].x) ^ bits(p[0].x)) | (bits(p[3].y) ^ bits(p[2].y)) |
                              (bits(t.b) | bits(t.c)) << 1;  // without their signs
  if (askew != 0 || std::memcmp(path.verbs.data(), kRectVerbs.data(), 4) != 0) return false;

  const auto in_window = [&](PointLanes local) {
    return clamped(local * PointLanes{t.a, t.d} + PointLanes{t.e, t.f}, frame.window_px);
  };
  const FixedPoint one = to_fixed(in_window(load(p[0])));
  const FixedPoint other = to_fixed(in_window(load(p[2])));
  const FixedPoint low{std::min(one.x, other.x), std::min(one.y, other.y)};
  const FixedPoint high{std::max(one.x, other.x), std::max(one.y, other.y)};
  if (low.x == high.x || low.y == high.y) return true;
  const PixelBox box = pixels_touched(low, high);
  if (4 * box.width() > frame.window.width() && (fill->ink.color.a & item.alpha) == 255)
    return false;
  edges_.add_rectangle(low, high);
  add_plain(Mark::Kind::kRectangle, box, edges_.end_run(), fill->ink.color, item.alpha);
  return true;
}

// `shape` is that of a fill or a stroke.
void Batch::add_prepared(const FrameSetting& frame, const Item& item, const Shape& shape) {
  PreparedItem& prepared = items_.emplace_back(&item, this, shape);
  prepare_item(frame, prepared);
  const bool everywhere =
      item.layers_opened() != 0 || needs_own_layer(item) || item.is<LightItem>();
  const PixelBox& reach = everywhere ? frame.window : prepared.shape.box;
  if (reach.empty()) return items_.pop_back();
  note_rows(reach.top, reach.bottom);
  marks_.extend() = {.batch = this,
                     .box = prepared.shape.box,
                     .edges = prepared.shape.edges,
                     .prepared = static_cast<Index>(items_.size() - 1),
                     .layers_opened = static_cast<std::int8_t>(item.layers_opened())};
}

inline void Batch::outline(const FrameSetting& frame, const Polygons& polygons, FillRule rule,
                           Shape& shape) {
  if (polygons.ends.empty()) return;
  // It is only counted, which needs no boundary.
  if (frame.allowance.spent()) return make_simple_shape(polygons, frame.window, edges_, shape);
  make_shape(polygons, rule, frame.window, untangler_, edges_, shape);
  if (shape.sample_lines > 0) {
    contents_.most_sampled_edges =
        std::max<std::size_t>(contents_.most_sampled_edges, shape.edges.count);
  }
}

void Batch::outline_fill(const FrameSetting& frame, const PathView& path, const Transform& to_px,
                         FillRule rule, Shape& shape) {
  outline(frame, outliner_.fill(path, to_px, frame.picture_px, frame.near_window_px), rule, shape);
}

void Batch::outline_stroke(const FrameSetting& frame, const StrokeItem& stroke,
                           const Transform& to_px, Shape& shape) {
  const ListData& list = frame.list;
  const StrokeView style = list.style_of(stroke);
  const PathView path = list.view(stroke.path);
  const double miter = style.join == LineJoin::kMiter ? style.miter_limit : 1;
  const double reach = std::min(style.width / 2 * std::max(miter, std::numbers::sqrt2), 1e110);
  if (!transformed(bounds_of(path.points).grown(reach), to_px).touches(frame.near_window_px))
    return;
  outline(frame, outliner_.stroke(path, style, to_px, frame.picture_px), FillRule::kNonZero, shape);
}

void Batch::prepare_item(const FrameSetting& frame, PreparedItem& prepared) {
  const ListData& list = frame.list;
  const Item& item = *prepared.item;
  match(
      item.content,
      [&](const FillItem& fill) { prepare_paint(list, fill.ink, fill.path, prepared); },
      [&](const StrokeItem& stroke) { prepare_paint(list, stroke.ink, stroke.path, prepared); },
      [&](ImageItem image) {
        if (image.image < std::ssize(list.images))
          return prepare_image(frame, list.images[image.image], prepared);
        const DrawnEffect& effect = frame.effects[image.image - list.images.size()];
        prepared.shape.box = prepared.shape.solid = overlap(effect.box, frame.window);
        prepared.shading = effect.shading;
      },
      [&](MeshItem mesh) { prepare_mesh(frame, list.meshes[mesh.mesh], prepared); },
      [&](DotsItem dots) {
        prepared.parts =
            atmosphere_.add(*list.dots[dots.dots], item, frame.window, prepared.shape.box);
      },
      [&](LightItem light) {
        const LightingRecord& lighting = *list.lightings[light.lighting];
        prepared.shading = SolidShading{premultiplied(lighting.given->ambient)};
        prepared.parts =
            atmosphere_.add(lighting, item.transform, frame.window, [&](const Polygons& shadow) {
              Shape shape;
              outline(frame, shadow, FillRule::kNonZero, shape);
              return shape;
            });
        contents_.light = true;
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
  const bool glides = item.sprite_edges && item.smoothing;
  const auto snapped = glides ? std::nullopt : snapped_box(corners, item.transform);
  if (snapped) {
    prepared.shape.box = prepared.shape.solid = overlap(*snapped, frame.window);
  } else {
    outline_fill(frame, {kRectVerbs, corners}, item.transform, FillRule::kNonZero, prepared.shape);
  }
  if (prepared.shape.box.empty()) return;
  const Anchor anchor = anchor_for(list, item, corners[0]);
  Texturing& texturing = add_texturing(
      source_of(image, TextureData::of(list.textures[image.texture]), item), prepared);
  prepared.shading = shade_texture(item.transform * placement_of(image), anchor, texturing);
  if (texturing.enlarged) prepared.dither = dither_for(item, is_opaque(prepared.shading), anchor);
  if (snapped) return;
  texturing.ink = ink_of(image, prepared.shading, texturing);
  if (!texturing.ink) add_sprite(corners, prepared);
}

void Batch::prepare_mesh(const FrameSetting& frame, const MeshRecord& record,
                         PreparedItem& prepared) {
  const ListData& list = frame.list;
  const Item& item = *prepared.item;
  Texturing* texturing = nullptr;
  if (record.texture != kNone) {
    texturing =
        &add_texturing({TextureData::of(list.textures[record.texture]), beyond_for(record.wrap_u),
                        beyond_for(record.wrap_v), item.smoothing},
                       prepared);
  }
  prepared.mesh = meshes_.add(list, item, record, frame.window, edges_, prepared.shape, texturing);
  if (prepared.shape.box.empty()) return;
  contents_.loose_meshes |= !prepared.mesh.is_sheet;
  contents_.most_triangles =
      std::max<std::size_t>(contents_.most_triangles, prepared.mesh.triangles.count);

  // A row of samples loses more to rounding than dithering allows for.
  if (texturing == nullptr
          ? prepared.mesh.has_fades
          : texturing->enlarged || (prepared.mesh.has_fades && texturing->filter.spacing == 1)) {
    prepared.dither = dither_for(item, /*opaque=*/false, anchor_for(list, item, {}));
  }
  if (const std::optional<Quad> corners = rectangle_of(*record.mesh);
      corners && prepared.mesh.is_sheet)
    add_sprite(*corners, prepared);
}

Texturing& Batch::add_texturing(const TextureSource& source, PreparedItem& prepared) {
  prepared.texturing = static_cast<Index>(texturings_.size());
  return texturings_.emplace_back(Texturing{source});
}

void Batch::add_sprite(const Quad& local, PreparedItem& prepared) {
  const Item& item = *prepared.item;
  if (!item.sprite_edges || acts_outside_shape(item.composite)) return;
  prepared.sprite = static_cast<Index>(sprites_.size());
  Quad& quad = sprites_.emplace_back();
  const Transform& to_px = item.transform;
  std::ranges::transform(local, quad.begin(),
                         [&](Point corner) { return within_reach(to_px(corner)); });
  if (to_px.a * to_px.d < to_px.b * to_px.c) std::ranges::reverse(quad);
  contents_.deepest_sprite =
      std::max(contents_.deepest_sprite, std::optional(contents_.layers_left_open));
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
    const TextureSource source =
        source_of(*pattern, TextureData::of(list.textures[pattern->texture]), item);
    prepared.shading =
        shade_texture(item.transform * pattern->transform, anchor, add_texturing(source, prepared));
  } else if (const std::optional<Transform> to_local = item.transform.inverse()) {
    const auto& gradient = std::get<GradientRecord>(list.paints[ink.paint]);
    prepared.shading =
        shade_gradient(gradient, gradient.stops.of(list.stops), *to_local, anchor, segments_);
    const std::span<const ColorStop> stops = gradient.stops.of(list.stops);
    const bool fades =
        std::ranges::adjacent_find(stops, std::not_equal_to{}, &ColorStop::color) != stops.end();
    if (fades && !std::holds_alternative<SolidShading>(prepared.shading))
      prepared.dither = dither_for(item, is_opaque(prepared.shading), anchor);
  }
}

}  // namespace tendril::raster
