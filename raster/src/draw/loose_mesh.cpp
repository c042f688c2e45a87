#include "raster/src/draw/loose_mesh.h"

#include <bit>
#include <cstdlib>
#include <utility>

namespace tendril::raster {
namespace {

enum class SharedSide { kNone, kFolded, kFlat };

SharedSide shared_side(const Triangle& a, const Triangle& b) {
  for (int i = 0; i < 3; ++i) {
    for (int k = 0; k < 3; ++k) {
      if (a.corners_px[i] != b.corners_px[k]) continue;
      const Point next = a.corners_px[(i + 1) % 3];
      if (next == b.corners_px[(k + 1) % 3]) return SharedSide::kFolded;
      if (next == b.corners_px[(k + 2) % 3]) return SharedSide::kFlat;
    }
  }
  return SharedSide::kNone;
}

void add_color(std::array<std::int32_t, 4>& channels, Pixel color, std::int32_t area) {
#pragma GCC unroll 4
  for (int c = 0; c < 4; ++c) channels[c] += static_cast<int>(channel(color, c)) * area;
}

bool share_a_corner(const Triangle& a, const Triangle& b) {
  return std::ranges::find_first_of(a.corners_px, b.corners_px) != a.corners_px.end();
}

}  // namespace

void LooseMeshPainter::Sum::add(const Sum& other) {
  part.add(other.part, 0);
  for (int c = 0; c < 4; ++c) channels[c] += other.channels[c];
}

Pixel LooseMeshPainter::Sum::color() const {
  const std::int32_t area = part.area;
  if (area == 0) return 0;
  const auto mean = [&](int c, int most) {
    const int rounded = area == kFullArea ? (channels[c] + kFullArea / 2) / kFullArea
                                          : (channels[c] + area / 2) / area;
    return std::clamp(rounded, 0, most);
  };
  const int alpha = mean(3, 255);
  return mean(0, alpha) | mean(1, alpha) << 8 | mean(2, alpha) << 16 |
         static_cast<Pixel>(alpha) << 24;
}

std::uint8_t LooseMeshPainter::Sum::coverage() const {
  return (std::min(std::abs(part.area), kFullArea) * 255 + kFullArea / 2) / kFullArea;
}

void LooseMeshPainter::reserve(int width) {
  layers_.reserve(width);
  pending_buffer_.reserve(width);
  joined_buffer_.reserve(width);
  states_buffer_.reserve(width);
  areas_.reserve(width);
  edges_.make_room(3 * EdgeList::kMostPointsPerLine);

  coverage_buffer_.reserve(width);
}

void LooseMeshPainter::draw(const PreparedItem& mesh, const PixelBox& allowed,
                            const Destination& destination, MeshShader& shader,
                            std::int32_t* cells) {
  const std::span<const std::uint32_t> listed = shader.list(mesh, allowed);
  const std::span<const PixelBox> boxes = mesh.batch->meshes().boxes_of(mesh.mesh);
  PixelBox box;
  for (const std::uint32_t index : listed) box = around(box, boxes[index]);
  box = overlap(box, allowed);
  if (box.empty()) return;
  colors_ = shader.start(mesh, box);
  const bool is_layered = mesh.mesh.is_layered;
  if (is_layered) layers_.draw(mesh, listed, box, destination, shader, cells);
  if (is_layered && layers_.tangled_box().empty()) return;

  pending_ = pending_buffer_.over(box);
  joined_ = joined_buffer_.over(box);
  states_ = states_buffer_.over(box);
  last_joined_ = {};
  for (auto& [index, shape] : shapes_) shape.reset();
  destination_ = &destination;
  coverage_ = coverage_buffer_.over(box);
  touched_ = {};
  triangles_ = mesh.batch->meshes().triangles_of(mesh.mesh);
  for (const std::uint32_t index : listed) {
    const PixelBox part = is_layered ? tangled_part_of(boxes[index]) : overlap(boxes[index], box);
    if (!part.empty()) add_triangle(index, part, is_layered, shader, cells);
  }
  finish();
}

PixelBox LooseMeshPainter::tangled_part_of(const PixelBox& box) const {
  const PixelBox near = overlap(box, layers_.tangled_box());
  PixelBox part;
  if (near.empty()) return part;
  const BandBits& tangled = layers_.tangled();
  for (int y = near.top; y < near.bottom; ++y) {
    const Span row = tangled.extent_in({near.left, near.right, y});
    if (!row.empty()) part = around(part, {row.left, y, row.right, y + 1});
  }
  return part;
}

void LooseMeshPainter::add_triangle(std::uint32_t index, const PixelBox& part, bool only_tangled,
                                    MeshShader& shader, std::int32_t* cells) {
  touched_ = around(touched_, part);
  const Triangle& triangle = triangles_[index];
  const auto add_spans = [&](std::span<Span> spans) {
    if (spans.empty()) return;
    shader.shade(triangle, spans);
    for (Span& span : spans) {
      span.coverage = coverage_.at(span.left, span.y);
      merge(span, areas_.data() + (span.left - part.left) * kBandRows + (span.y - part.top), index);
    }
    destination_->paint(spans, PlaneShading{colors_});
  };
  const std::span<Span> rows = find_areas(triangle, part, destination_->kernels, cells);
  if (!only_tangled) return add_spans(rows);

  const BandBits& tangled = layers_.tangled();
  std::size_t count = 0;
  for (const Span& row : rows) {
    tangled.for_each_run(
        row, [&](std::size_t word, std::uint64_t bits) { return bits & tangled[word]; },
        [&](const Span& run) {
          runs_[count++] = run;
          if (count == runs_.size()) add_spans({runs_.data(), std::exchange(count, 0)});
        });
  }
  add_spans({runs_.data(), count});
}

// Writes the triangle's area in each pixel to `areas_`, and gives the spans where it has any.
std::span<Span> LooseMeshPainter::find_areas(const Triangle& triangle, const PixelBox& box,
                                             const Kernels& kernels, std::int32_t* cells) {
  // Backwards, since the left side must go downwards for the areas to be positive.
  const auto& [a, b, c] = triangle.corners_px;
  edges_.clear();
  edges_.add(std::array{c, b, a}, inside_guard(a) && inside_guard(b) && inside_guard(c), box);
  return {spans_.data(),
          kernels.measure(edges_.run(edges_.end_run()), box, cells, areas_.data(), spans_.data())};
}

// Adds a row of a triangle to the sums. Pixels that this completes are left ready to be painted.
void LooseMeshPainter::merge(const Span& span, const std::int32_t* areas, std::uint32_t index) {
  Pixel* colors = colors_.at(span.left, span.y);
  State* states = states_.at(span.left, span.y);
  for (int i = 0; i < span.right - span.left; ++i) {
    const std::int32_t area = areas[i * kBandRows];
    span.coverage[i] = area == kFullArea && states[i] == State::kComplete ? 255 : 0;
    if (area == 0 || span.coverage[i] != 0) continue;

    const int x = span.left + i;
    const auto complete = [&](const Sum& sum) {
      states[i] = State::kComplete;
      colors[i] = sum.color();
      span.coverage[i] = 255;
    };
    Joined& joined = *joined_.at(x, span.y);
    if (states[i] == State::kComplete) joined = {};
    if (states[i] == State::kComplete ||
        (states[i] == State::kJoined && joined.area + area <= kFullArea && joins(joined, index))) {
      states[i] = State::kJoined;
      joined.triangles[joined.count++] = index;
      joined.area += area;
      add_color(joined.channels, colors[i], area);
      if (joined.area == kFullArea) complete({{{}, kFullArea}, joined.channels});
      continue;
    }

    Pending& pending = *pending_.at(x, span.y);
    if (std::exchange(states[i], State::kPending) == State::kJoined) {
      pending = {{}, {{{}, joined.area}, joined.channels}, joined.triangles[joined.count - 1]};
      for (const std::uint32_t earlier : std::span(joined.triangles).first(joined.count)) {
        pending.recent.part.add({points_of(earlier, x, span.y)}, 0);
      }
    }
    Sum piece{{points_of(index, x, span.y), area}};
    add_color(piece.channels, colors[i], area);
    if (add(pending, piece, index, x, span.y)) complete(pending.recent);
  }
}

bool LooseMeshPainter::joins(const Joined& joined, std::uint32_t index) {
  if (joined.count == joined.triangles.size()) return false;
  const std::array pair{joined.triangles[0], index};
  if (joined.count == 1 && pair[0] == last_joined_[0] && pair[1] == last_joined_[1]) return true;
  bool lies_flat = false;
  for (const std::uint32_t earlier : std::span(joined.triangles).first(joined.count)) {
    const SharedSide side = shared_side(triangles_[earlier], triangles_[index]);
    if (side == SharedSide::kFolded) return false;
    lies_flat |= side == SharedSide::kFlat;
  }
  if (lies_flat && joined.count == 1) last_joined_ = pair;
  return lies_flat;
}

PixelPoints LooseMeshPainter::points_of(std::uint32_t index, int x, int y) {
  auto& [held, shape] = shapes_[index % shapes_.size()];
  if (std::exchange(held, index) != index || !shape) shape.emplace(triangles_[index].corners_px);
  return shape->points_in(x, y);
}

// True if the pixel is then complete, with all that is left to paint in `recent`.
bool LooseMeshPainter::add(Pending& pending, const Sum& piece, std::uint32_t index, int x, int y) {
  auto& [earlier, recent, last_triangle, is_composited] = pending;
  if (!share_a_corner(triangles_[index], triangles_[last_triangle]) ||
      recent.part.area_shared_with(piece.part) > 0) {
    fold(pending, x, y);
  }
  last_triangle = index;
  recent.add(piece);
  if (!is_composited && earlier.part.area + recent.part.area == kFullArea &&
      earlier.part.area_shared_with(recent.part) == 0) {
    recent.add(earlier);
    return true;
  }
  if (recent.part.area != kFullArea) return false;
  paint_earlier(pending, x, y);
  return true;
}

// Lays `recent` over `earlier`, and empties it.
void LooseMeshPainter::fold(Pending& pending, int x, int y) const {
  Sum& earlier = pending.earlier;
  const Sum recent = std::exchange(pending.recent, {});
  const std::int32_t shared = earlier.part.area_shared_with(recent.part);
  if (shared == 0 && !pending.is_composited) return earlier.add(recent);

  const Pixel picture = *destination_->pixels.at(x, y);
  const Pixel lower =
      pending.is_composited ? earlier.color() : composited(earlier.color(), {picture})[0];
  Sum both{earlier.part};
  both.part.add(recent.part, shared);
  add_color(both.channels, lower, earlier.part.area - shared);
  const auto [over_lower, over_picture] = composited(recent.color(), {lower, picture});
  add_color(both.channels, over_lower, shared);
  add_color(both.channels, over_picture, recent.part.area - shared);
  earlier = both;
  pending.is_composited = true;
}

std::array<Pixel, 2> LooseMeshPainter::composited(Pixel source, std::array<Pixel, 2> below) const {
  Pixel row[kRowSlack] = {below[0], below[1]};
  Span pixels{0, 2, 0};
  const Destination apart{
      destination_->kernels, {row}, nullptr, destination_->composite, destination_->alpha};
  apart.paint({&pixels, 1}, SolidShading{source});
  return {row[0], row[1]};
}

void LooseMeshPainter::paint_earlier(const Pending& pending, int x, int y) const {
  std::uint8_t coverage[kRowSlack] = {pending.earlier.coverage()};
  if (coverage[0] == 0) return;
  Span pixel{x, x + 1, y, coverage};
  const Destination copy{destination_->kernels, destination_->pixels, destination_->clip_rows,
                         Composite::kCopy};
  (pending.is_composited ? copy : *destination_)
      .paint({&pixel, 1}, SolidShading{pending.earlier.color()});
}

void LooseMeshPainter::finish() {
  Span* out = spans_.data();
  for (int y = touched_.top; y < touched_.bottom; ++y) {
    Span row{touched_.right, touched_.left, y};
    std::fill_n(coverage_.at(touched_.left, y), touched_.width(), 0);
    State* const first = states_.at(touched_.left, y);
    State* const end = first + touched_.width();
    const auto is_open = [](State state) { return state != State::kComplete; };
    for (State* state = first; (state = std::find_if(state, end, is_open)) != end;) {
      const int x = touched_.left + static_cast<int>(state - first);
      Sum sum{{{}, joined_.at(x, y)->area}, joined_.at(x, y)->channels};
      if (std::exchange(*state, State::kComplete) == State::kPending) {
        Pending& pending = *pending_.at(x, y);
        fold(pending, x, y);
        if (pending.is_composited) {
          paint_earlier(pending, x, y);
          continue;
        }
        sum = pending.earlier;
      }
      *colors_.at(x, y) = sum.color();
      *coverage_.at(x, y) = sum.coverage();
      row = {std::min(row.left, x), x + 1, y};
    }
    row.coverage = coverage_.at(row.left, y);
    if (!row.empty()) *out++ = row;
  }
  destination_->paint({spans_.data(), out}, PlaneShading{colors_});
}

}  // namespace tendril::raster
