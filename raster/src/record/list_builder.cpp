#include "raster/src/record/list_builder.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <utility>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/limits.h"
#include "raster/src/record/append_point.h"
#include "raster/src/texture/texture_data.h"
#include "support/src/sort_by.h"

namespace tendril {

PixelSize DisplayList::size() const { return data_->size; }

namespace raster {
namespace {

void check_value_count(std::size_t count) {
  if (count <= kMaxRecordedValues) return;
  throw InputError("the frame's paths, stops or dashes are past the limit of 32 million values");
}

template <typename T, typename Values>
Range append_all(std::vector<T>& all, const Values& values) {
  check_value_count(all.size() + values.size());
  const Range range{static_cast<std::uint32_t>(all.size()),
                    static_cast<std::uint32_t>(values.size())};
  all.insert(all.end(), values.begin(), values.end());
  return range;
}

template <typename T>
bool starts_with(std::span<const T> values, std::span<const T> start) {
  return values.size() >= start.size() && std::equal(start.begin(), start.end(), values.begin());
}

void clear(ListData& list) {
  const auto clear_each = [](auto&... arrays) { (arrays.clear(), ...); };
  clear_each(list.items, list.clips, list.verbs, list.points, list.paints, list.stops, list.strokes,
             list.dashes, list.images, list.meshes, list.effects, list.dots, list.lightings,
             list.textures, list.objects);
}

void validate_line(Point from, Point to, const std::vector<ColorStop>& stops) {
  if (!is_finite(from) || !is_finite(to)) throw InputError("a gradient's points must be finite");
  for (const ColorStop& stop : stops) {
    if (stop.offset >= 0 && stop.offset <= 1) continue;
    throw InputError(fmt::format("a gradient's stop must be from 0 to 1, not {}", stop.offset));
  }
}

void validate(const LinearGradient& gradient) {
  validate_line(gradient.from, gradient.to, gradient.stops);
}

void validate(const RadialGradient& gradient) {
  validate_line(gradient.from, gradient.to, gradient.stops);
  for (const double radius : {gradient.from_radius, gradient.to_radius}) {
    if (radius >= 0 && std::isfinite(radius)) continue;
    throw InputError(fmt::format("a gradient's radius must be 0 or more, not {}", radius));
  }
}

bool is_positive(double value) { return value > 0 && std::isfinite(value); }

}  // namespace

struct ListBuilder::Spare {
  std::unique_ptr<ListData> swap(std::unique_ptr<ListData> with) {
    const std::lock_guard lock(mutex);
    return std::exchange(list, std::move(with));
  }

  std::mutex mutex;
  std::unique_ptr<ListData> list;
};

ListBuilder::ListBuilder(PixelSize size)
    : spare_(std::make_shared<Spare>()), list_(std::make_unique<ListData>()) {
  list_->size = size;
}

[[gnu::flatten]] PathRange ListBuilder::add_rect(const Rect& rect) {
  check_value_count(points_drawn_ += 4);
  ListData& list = *list_;
  // Every rectangle shares the first one's verbs.
  if (rect_verbs_.count == 0) {
    rect_verbs_ = append_all(list.verbs, kRectVerbs);
  }
  const Range points{static_cast<std::uint32_t>(list.points.size()), 4};
  const double right = rect.x + rect.width;
  const double bottom = rect.y + rect.height;
  append_point(list.points, rect.x, rect.y);
  append_point(list.points, right, rect.y);
  append_point(list.points, right, bottom);
  append_point(list.points, rect.x, bottom);
  last_path_ = {};
  return {rect_verbs_, points};
}

// A path is often drawn again, as it was or longer, and then only what is new is stored.
PathRange ListBuilder::add_path(const Path& drawn) {
  const PathView path{drawn.verbs(), drawn.points()};
  check_value_count(points_drawn_ += path.points.size());
  const PathView last = list_->view(last_path_);
  if (last.verbs.empty() || !starts_with(path.points, last.points) ||
      !starts_with(path.verbs, last.verbs)) {
    const Range verbs = append_all(list_->verbs, path.verbs);
    const Range points = append_all(list_->points, path.points);
    last_path_ = {verbs, points};
    return {verbs, points};
  }
  last_path_.verbs.count += append_all(list_->verbs, path.verbs.subspan(last.verbs.size())).count;
  last_path_.points.count +=
      append_all(list_->points, path.points.subspan(last.points.size())).count;
  return last_path_;
}

Index ListBuilder::add_texture(const Texture& texture) {
  // Most frames use a few textures many times. Looking no further keeps the rest linear.
  constexpr Index kLookBack = 8;
  const auto count = static_cast<Index>(list_->textures.size());
  for (Index i = count - 1; i >= std::max(0, count - kLookBack); --i) {
    if (&TextureData::of(list_->textures[i]) == &TextureData::of(texture)) return i;
  }
  return append(list_->textures, texture);
}

Range ListBuilder::add_stops(const std::vector<ColorStop>& stops) {
  if (std::ranges::is_sorted(stops, {}, &ColorStop::offset)) return append_all(list_->stops, stops);
  std::vector<ColorStop> sorted = stops;
  sort_by(sorted, [](const ColorStop& stop) { return stop.offset; });
  return append_all(list_->stops, sorted);
}

Ink ListBuilder::add_varying(const Paint& paint) {
  const Ink ink{.paint = static_cast<Index>(list_->paints.size())};
  if (const auto* linear = std::get_if<LinearGradient>(&paint)) {
    validate(*linear);
    list_->paints.emplace_back(GradientRecord{GradientKind::kLinear, linear->from, linear->to, 0, 0,
                                              add_stops(linear->stops)});
  } else if (const auto* radial = std::get_if<RadialGradient>(&paint)) {
    validate(*radial);
    list_->paints.emplace_back(GradientRecord{GradientKind::kRadial, radial->from, radial->to,
                                              radial->from_radius, radial->to_radius,
                                              add_stops(radial->stops)});
  } else if (const auto* conic = std::get_if<ConicGradient>(&paint)) {
    validate_line(conic->centre, {conic->angle, 0}, conic->stops);
    list_->paints.emplace_back(GradientRecord{.kind = GradientKind::kConic,
                                              .from = conic->centre,
                                              .stops = add_stops(conic->stops),
                                              .angle = conic->angle});
  } else {
    const auto& pattern = std::get<Pattern>(paint);
    list_->paints.emplace_back(
        PatternRecord{add_texture(pattern.texture), pattern.repeat,
                      is_finite(pattern.transform) ? pattern.transform : Transform{}});
  }
  return ink;
}

Index ListBuilder::add_stroke(const Stroke& stroke) {
  StrokeRecord record{.cap = stroke.cap, .join = stroke.join};
  if (is_positive(stroke.width)) record.width = stroke.width;
  if (is_positive(stroke.miter_limit)) record.miter_limit = stroke.miter_limit;
  if (std::isfinite(stroke.dash_offset)) record.dash_offset = stroke.dash_offset;
  const auto& dashes = stroke.dashes;
  if (std::ranges::all_of(dashes, [](double dash) { return dash >= 0; }) &&
      is_positive(2 * std::accumulate(dashes.begin(), dashes.end(), 0.0))) {
    record.dashes = append_all(list_->dashes, dashes);
    if (dashes.size() % 2 != 0) record.dashes.count += append_all(list_->dashes, dashes).count;
  }
  return append(list_->strokes, record);
}

DisplayList ListBuilder::finish() {
  std::unique_ptr<ListData> next = spare_->swap(nullptr);
  if (!next) next = std::make_unique<ListData>();
  next->size = list_->size;
  last_path_ = {};
  rect_verbs_ = {};
  points_drawn_ = 0;
  const auto give_back = [spare = spare_](ListData* done) {
    clear(*done);
    spare->swap(std::unique_ptr<ListData>(done));
  };
  return ListData::share({std::exchange(list_, std::move(next)).release(), give_back});
}

}  // namespace raster
}  // namespace tendril
