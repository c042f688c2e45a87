#include "raster/src/draw/loose_mesh.h"

#include <bit>
#include <cstdlib>
#include <utility>

namespace tendril::raster {
namespace {

// Rounding at T-junctions and slivers can take a sum a little past a whole pixel.
constexpr std::int32_t kMostArea = kFullArea + kFullArea / 64;

bool share_a_vertex(const Triangle& a, const Triangle& b) {
  return std::ranges::find_first_of(a.vertices, b.vertices) != a.vertices.end();
}

}  // namespace

void LooseMeshPainter::Sum::add(const Sum& other) {
  area += other.area;
  for (int c = 0; c < 4; ++c) channels[c] += other.channels[c];
}

Pixel LooseMeshPainter::Sum::color() const {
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
  return (std::min(std::abs(area), kFullArea) * 255 + kFullArea / 2) / kFullArea;
}

void LooseMeshPainter::reserve(int width) {
  pending_buffer_.reserve(width);
  is_pending_buffer_.reserve(width);
  areas_.reserve(width);
  edges_.make_room(3 * EdgeList::kMostEdgesPerLine);
  colors_buffer_.reserve(width);
  coverage_buffer_.reserve(width);
}

void LooseMeshPainter::draw(const PreparedItem& mesh, const PixelBox& box,
                            const Destination& destination, MeshPlaneBuffers& buffers,
                            std::int32_t* cells) {
  pending_ = pending_buffer_.over(box);
  is_pending_ = is_pending_buffer_.over(box);
  colors_ = colors_buffer_.over(box);
  coverage_ = coverage_buffer_.over(box);
  touched_ = {};

  const std::span<const Triangle> triangles = mesh.batch->meshes().triangles_of(mesh.mesh);
  const std::span<const PixelBox> boxes = mesh.batch->meshes().boxes_of(mesh.mesh);
  for (std::uint32_t index = 0; index < triangles.size(); ++index) {
    const PixelBox part = overlap(boxes[index], box);
    if (part.empty()) continue;
    touched_ = around(touched_, part);
    const Triangle& triangle = triangles[index];
    const std::span<Span> spans = find_areas(triangle, part, destination.kernels, cells);

    MeshPlanes planes = buffers.over(box, mesh.mesh, triangle);
    if (triangle.texels == nullptr) planes.colors = colors_;
    destination.kernels.interpolate(spans, triangle.ramps, planes);
    if (triangle.texels != nullptr) {
      for (const Span& span : spans) {
        std::fill(colors_.at(span.left, span.y), colors_.at(span.right, span.y), 0);
      }
      const Shading shading = shading_from(planes, mesh.mesh, triangle);
      destination.kernels.paint(spans, {&shading}, colors_);
    }

    for (Span& span : spans) {
      span.coverage = coverage_.at(span.left, span.y);
      merge(span, areas_.data() + (span.left - part.left) * kBandRows + (span.y - part.top),
            triangles, index, destination);
    }
    destination.paint(spans, PlaneShading{colors_});
  }
  finish(destination);
}

// Writes the triangle's area in each pixel to `areas_`, and gives the spans where it has any.
std::span<Span> LooseMeshPainter::find_areas(const Triangle& triangle, const PixelBox& box,
                                             const Kernels& kernels, std::int32_t* cells) {
  // Backwards, since the left side must go downwards for the areas to be positive.
  const auto& [a, b, c] = triangle.corners_px;
  edges_.clear();
  edges_.add(std::array{c, b, a}, inside_guard(a) && inside_guard(b) && inside_guard(c), box);
  return {spans_.data(),
          kernels.measure(edges_.run(0, edges_.size()), box, cells, areas_.data(), spans_.data())};
}

// Adds a row of a triangle to the sums. Pixels that this completes are left ready to be painted.
void LooseMeshPainter::merge(const Span& span, const std::int32_t* areas,
                             std::span<const Triangle> triangles, std::uint32_t index,
                             const Destination& destination) {
  Pixel* colors = colors_.at(span.left, span.y);
  std::uint8_t* is_pending = is_pending_.at(span.left, span.y);
  for (int i = 0; i < span.right - span.left; ++i) {
    const std::int32_t area = areas[i * kBandRows];
    span.coverage[i] = area == kFullArea && is_pending[i] == 0 ? 255 : 0;
    if (area == 0 || span.coverage[i] != 0) continue;

    auto& [earlier, recent, last_triangle] = *pending_.at(span.left + i, span.y);
    if (is_pending[i] == 0) {
      earlier = recent = {};
    } else {
      if (!share_a_vertex(triangles[index], triangles[last_triangle])) {
        earlier.add(std::exchange(recent, {}));
      }
      for (Sum* sum : {&earlier, &recent}) {
        if (std::abs(earlier.area + recent.area + area) <= kMostArea) break;
        composite(*sum, span.left + i, span.y, destination);
      }
    }
    last_triangle = index;
    recent.area += area;
    for (int c = 0; c < 4; ++c)
      recent.channels[c] += static_cast<int>(channel(colors[i], c)) * area;
    is_pending[i] = earlier.area + recent.area == kFullArea ? 0 : 1;
    if (is_pending[i] != 0) continue;
    recent.add(earlier);
    colors[i] = recent.color();
    span.coverage[i] = 255;
  }
}

// Composites one pixel now, and empties its sum.
void LooseMeshPainter::composite(Sum& sum, int x, int y, const Destination& destination) {
  std::uint8_t coverage[kRowSlack] = {sum.coverage()};
  Span pixel{x, x + 1, y, coverage};
  if (coverage[0] != 0) destination.paint({&pixel, 1}, SolidShading{sum.color()});
  sum = {};
}

void LooseMeshPainter::finish(const Destination& destination) {
  Span* out = spans_.data();
  for (int y = touched_.top; y < touched_.bottom; ++y) {
    Span row{touched_.right, touched_.left, y};
    for (int x = touched_.left; x < touched_.right; ++x) {
      *coverage_.at(x, y) = 0;
      if (std::exchange(*is_pending_.at(x, y), 0) == 0) continue;
      Pending& pending = *pending_.at(x, y);
      pending.recent.add(pending.earlier);
      *colors_.at(x, y) = pending.recent.color();
      *coverage_.at(x, y) = pending.recent.coverage();
      row = {std::min(row.left, x), x + 1, y};
    }
    row.coverage = coverage_.at(row.left, y);
    if (!row.empty()) *out++ = row;
  }
  destination.paint({spans_.data(), out}, PlaneShading{colors_});
}

}  // namespace tendril::raster
