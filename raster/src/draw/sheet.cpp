#include "raster/src/draw/sheet.h"

namespace tendril::raster {
namespace {

constexpr int kHalfPixel = kSubpixels / 2;

// The first pixel whose centre is at or past a coordinate.
int first_centre(std::int32_t fixed) { return (fixed + kHalfPixel - 1) >> kSubpixelBits; }

Span* add_span(int left, int right, int y, const PixelBox& box, Span* out) {
  *out = {std::max(left, box.left), std::min(right, box.right), y};
  return out->empty() ? out : out + 1;
}

// Every pixel that the edge touches.
Span* spans_along(const Edge& edge, const PixelBox& box, Span* out) {
  const int first_row = std::max(edge.top.y >> kSubpixelBits, box.top);
  const int end_row = std::min((edge.bottom.y >> kSubpixelBits) + 1, box.bottom);
  if (first_row >= end_row) return out;
  int x = edge.x_at(std::max(edge.top.y, first_row * kSubpixels));
  for (int y = first_row; y < end_row; ++y) {
    const int row_end = (y + 1) * kSubpixels;
    const int next_x = row_end > edge.bottom.y ? edge.bottom.x : edge.x_at(row_end);
    out = add_span((std::min(x, next_x) - 1) >> kSubpixelBits,
                   ((std::max(x, next_x) + 1) >> kSubpixelBits) + 1, y, box, out);
    x = next_x;
  }
  return out;
}

// The pixels whose centres are inside. Neighbours cut their shared edge alike, and leave no gap.
Span* spans_inside(const Triangle& triangle, const PixelBox& box, Span* out) {
  FixedPoint top = to_fixed(triangle.corners_px[0]);
  FixedPoint middle = to_fixed(triangle.corners_px[1]);
  FixedPoint bottom = to_fixed(triangle.corners_px[2]);
  if (middle.y < top.y) std::swap(top, middle);
  if (bottom.y < middle.y) std::swap(middle, bottom);
  if (middle.y < top.y) std::swap(top, middle);
  const Edge tall(top, bottom);
  const Edge shorts[2] = {{top, middle}, {middle, bottom}};
  const int end_row = std::min(first_centre(bottom.y), box.bottom);
  for (int y = std::max(first_centre(top.y), box.top); y < end_row; ++y) {
    const int centre = y * kSubpixels + kHalfPixel;
    const int one = first_centre(tall.x_at(centre));
    const int other = first_centre(shorts[centre >= middle.y ? 1 : 0].x_at(centre));
    out = add_span(std::min(one, other), std::max(one, other), y, box, out);
  }
  return out;
}

Span* spans_of_rim(const Triangle& triangle, const PixelBox& box, Span* out) {
  for (int corner = 0; corner < 3; ++corner) {
    if ((triangle.rim_edges >> corner & 1) == 0) continue;
    out = spans_along(
        {to_fixed(triangle.corners_px[corner]), to_fixed(triangle.corners_px[(corner + 1) % 3])},
        box, out);
  }
  return out;
}

}  // namespace

Shading shade_sheet(const PreparedItem& sheet, const PixelBox& box, const Kernels& kernels,
                    MeshPlaneBuffers& buffers) {
  const std::span<const Triangle> triangles = sheet.batch->meshes().triangles_of(sheet.mesh);
  const std::span<const PixelBox> boxes = sheet.batch->meshes().boxes_of(sheet.mesh);
  const MeshPlanes planes = buffers.over(box, sheet.mesh, triangles.front());
  Span spans[3 * kBandRows + 1];
  const auto interpolate_each = [&](auto find_spans) {
    for (std::size_t i = 0; i < triangles.size(); ++i) {
      if (boxes[i].top >= box.bottom || boxes[i].bottom <= box.top) continue;
      const PixelBox part = overlap(boxes[i], box);
      const Span* end = find_spans(triangles[i], part, spans);
      if (end != spans) kernels.interpolate({spans, end}, triangles[i].ramps, planes);
    }
  };
  interpolate_each([](auto&&... arguments) { return spans_of_rim(arguments...); });
  interpolate_each([](auto&&... arguments) { return spans_inside(arguments...); });
  return shading_from(planes, sheet.mesh, triangles.front());
}

}  // namespace tendril::raster
