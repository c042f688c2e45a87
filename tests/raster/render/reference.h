// Slow and obvious answers, in double precision, that share no code with the rasterizer.

#pragma once

#include <tendril/raster/image.h>
#include <tendril/raster/paint.h>

#include <array>
#include <functional>
#include <vector>

#include "tests/helpers/pictures.h"

namespace tendril::test {

using Polygon = std::vector<Point>;

// White, with the exact area of the polygons in each pixel as alpha. They must be simple and apart.
Image exact_coverage(PixelSize size, const std::vector<Polygon>& polygons);

// Likewise, from 16 x 16 samples in each pixel.
Image sampled_coverage(PixelSize size, const std::function<bool(Point)>& inside);

// Likewise for polygons that may cross, from the exact stretches inside along 256 lines in each
// row.
Image wound_coverage(PixelSize size, const std::vector<Polygon>& polygons, FillRule rule);

double distance_to_polyline(Point point, const std::vector<Point>& polyline);

// Premultiplied, from 0 to 1.
using Exact = std::array<double, 4>;
Exact exact(Color color);
Exact composite_exactly(Composite operation, const Exact& source, const Exact& below);

// At a position in texels, where `index` says which texel a column or row stands for, or -1 for
// none.
using IndexRule = std::function<int(int index, int count)>;
Exact sample_exactly(const Image& image, Point at, const IndexRule& column, const IndexRule& row);
int clamped_index(int index, int count);
int repeated_index(int index, int count);
int mirrored_index(int index, int count);
int index_or_none(int index, int count);

// The most that any premultiplied channel of `image` is off, in levels.
double worst_error(const Image& image, const std::function<Exact(int x, int y)>& expected);
double worst_error(const Image& image, const Image& expected);

}  // namespace tendril::test
