#include "tests/raster/render/reference.h"

#include <algorithm>
#include <cmath>

namespace tendril::test {
namespace {

// The part of the polygon where `depth` is not negative.
template <typename Depth>
Polygon keep_where(const Polygon& polygon, const Depth& depth) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point a = polygon[i];
    const Point b = polygon[(i + 1) % polygon.size()];
    if (depth(a) >= 0) kept.push_back(a);
    if ((depth(a) < 0) != (depth(b) < 0)) {
      kept.push_back(a + (b - a) * (depth(a) / (depth(a) - depth(b))));
    }
  }
  return kept;
}

double area_of(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Point next = polygon[(i + 1) % polygon.size()];
    twice += polygon[i].x * next.y - polygon[i].y * next.x;
  }
  return std::abs(twice) / 2;
}

using Rgb = std::array<double, 3>;

// These follow the Compositing standard.
double luminosity(const Rgb& c) { return 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2]; }
double saturation(const Rgb& c) { return std::ranges::max(c) - std::ranges::min(c); }

Rgb with_luminosity(Rgb c, double wanted) {
  const double shift = wanted - luminosity(c);
  for (double& level : c) level += shift;
  const auto [least, most] = std::ranges::minmax(c);
  for (double& level : c) {
    if (least < 0) level = wanted + (level - wanted) * wanted / (wanted - least);
    if (most > 1) level = wanted + (level - wanted) * (1 - wanted) / (most - wanted);
  }
  return c;
}

Rgb with_saturation(Rgb c, double wanted) {
  const auto [least, most] = std::ranges::minmax(c);
  for (double& level : c) level = most > least ? (level - least) * wanted / (most - least) : 0;
  return c;
}

double blended_channel(Composite mode, const Rgb& source, const Rgb& below, int c) {
  const double s = source[c];
  const double b = below[c];
  const auto hard_light = [](double top, double bottom) {
    return top <= 0.5 ? bottom * 2 * top : bottom + (2 * top - 1) - bottom * (2 * top - 1);
  };
  const double lightest = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : std::sqrt(b);
  // In the order of Composite.
  const double by_mode[] = {
      hard_light(b, s),
      std::min(s, b),
      b == 0   ? 0
      : s == 1 ? 1
               : std::min(1.0, b / (1 - s)),
      b == 1   ? 1
      : s == 0 ? 0
               : 1 - std::min(1.0, (1 - b) / s),
      hard_light(s, b),
      s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lightest - b),
      std::abs(b - s),
      b + s - 2 * b * s,
      with_luminosity(with_saturation(source, saturation(below)), luminosity(below))[c],
      with_luminosity(with_saturation(below, saturation(source)), luminosity(below))[c],
      with_luminosity(source, luminosity(below))[c],
      with_luminosity(below, luminosity(source))[c]};
  return by_mode[static_cast<int>(mode) - static_cast<int>(Composite::kOverlay)];
}

Rgb straight_of(const Exact& color) {
  const auto level = [&](int c) { return color[3] > 0 ? color[c] / color[3] : 0; };
  return {level(0), level(1), level(2)};
}

Color white_with(double coverage) {
  return {255, 255, 255, static_cast<std::uint8_t>(std::lround(coverage * 255))};
}

}  // namespace

Image exact_coverage(PixelSize size, const std::vector<Polygon>& polygons) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    std::vector<double> areas(size.width);
    for (const Polygon& polygon : polygons) {
      const Polygon row = keep_where(keep_where(polygon, [&](Point p) { return p.y - y; }),
                                     [&](Point p) { return y + 1 - p.y; });
      for (int x = 0; x < size.width && !row.empty(); ++x) {
        areas[x] += area_of(keep_where(keep_where(row, [&](Point p) { return p.x - x; }),
                                       [&](Point p) { return x + 1 - p.x; }));
      }
    }
    for (int x = 0; x < size.width; ++x) image.at(x, y) = white_with(areas[x]);
  }
  return image;
}

Image sampled_coverage(PixelSize size, const std::function<bool(Point)>& inside) {
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      int hits = 0;
      for (int down = 0; down < 16; ++down) {
        for (int across = 0; across < 16; ++across) {
          hits += inside({x + (across + 0.5) / 16, y + (down + 0.5) / 16}) ? 1 : 0;
        }
      }
      image.at(x, y) = white_with(hits / 256.0);
    }
  }
  return image;
}

Image wound_coverage(PixelSize size, const std::vector<Polygon>& polygons, FillRule rule) {
  constexpr int kLines = 256;
  std::vector<std::vector<std::pair<double, int>>> lines(size.height * kLines);
  for (const Polygon& polygon : polygons) {
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Point a = polygon[i];
      const Point b = polygon[(i + 1) % polygon.size()];
      const auto line_from = [&](double y) {
        return static_cast<int>(std::clamp<double>(std::ceil(y * kLines - 0.5), 0, lines.size()));
      };
      for (int line = line_from(std::min(a.y, b.y)), end = line_from(std::max(a.y, b.y));
           line < end; ++line) {
        const double x = a.x + (b.x - a.x) * ((line + 0.5) / kLines - a.y) / (b.y - a.y);
        lines[line].emplace_back(std::clamp<double>(x, 0, size.width), b.y > a.y ? 1 : -1);
      }
    }
  }
  Image image(size);
  for (int y = 0; y < size.height; ++y) {
    std::vector<double> lengths(size.width + 1);
    for (int line = y * kLines; line < (y + 1) * kLines; ++line) {
      std::sort(lines[line].begin(), lines[line].end());
      int winding = 0;
      double from = 0;
      for (const auto& [to, change] : lines[line]) {
        const bool inside = (rule == FillRule::kEvenOdd ? winding % 2 : winding) != 0;
        for (int x = static_cast<int>(from); inside && x < to; ++x)
          lengths[x] += std::min(to, x + 1.0) - std::max<double>(from, x);
        winding += change;
        from = to;
      }
    }
    for (int x = 0; x < size.width; ++x) image.at(x, y) = white_with(lengths[x] / kLines);
  }
  return image;
}

double distance_to_polyline(Point point, const std::vector<Point>& polyline) {
  double least = INFINITY;
  const Point* ends = polyline.data();
  for (std::size_t i = 1, count = polyline.size(); i < count; ++i) {
    const double x = point.x - ends[i - 1].x;
    const double y = point.y - ends[i - 1].y;
    const double run = ends[i].x - ends[i - 1].x;
    const double rise = ends[i].y - ends[i - 1].y;
    const double along = (x * run + y * rise) / (run * run + rise * rise + 1e-300);
    const double t = along < 0 ? 0 : along > 1 ? 1 : along;
    const double squared = (x - t * run) * (x - t * run) + (y - t * rise) * (y - t * rise);
    if (squared < least) least = squared;
  }
  return std::sqrt(least);
}

Exact exact(Color color) {
  const double alpha = color.a / 255.0;
  return {color.r / 255.0 * alpha, color.g / 255.0 * alpha, color.b / 255.0 * alpha, alpha};
}

Exact composite_exactly(Composite operation, const Exact& source, const Exact& below) {
  const double sa = source[3];
  const double da = below[3];
  Exact result{};
  for (int c = 0; c < 4; ++c) {
    const double s = source[c];
    const double d = below[c];
    const double apart = s * (1 - da) + d * (1 - sa);
    if (operation >= Composite::kOverlay) {
      result[c] =
          apart +
          sa * da *
              (c < 3 ? blended_channel(operation, straight_of(source), straight_of(below), c) : 1);
      continue;
    }
    // In the order of Composite.
    const double by_operation[] = {s + d * (1 - sa),
                                   s * da,
                                   s * (1 - da),
                                   s * da + d * (1 - sa),
                                   s * (1 - da) + d,
                                   d * sa,
                                   d * (1 - sa),
                                   s * (1 - da) + d * sa,
                                   s,
                                   apart,
                                   std::min(s + d, 1.0),
                                   apart + s * d,
                                   s + d - s * d,
                                   apart + std::max(s * da, d * sa)};
    result[c] = by_operation[static_cast<int>(operation)];
  }
  return result;
}

Exact sample_exactly(const Image& image, Point at, const IndexRule& column, const IndexRule& row) {
  const int left = static_cast<int>(std::floor(at.x - 0.5));
  const int top = static_cast<int>(std::floor(at.y - 0.5));
  Exact sum{};
  for (const int y : {top, top + 1}) {
    for (const int x : {left, left + 1}) {
      if (column(x, image.width()) < 0 || row(y, image.height()) < 0) continue;
      const double weight = (1 - std::abs(at.x - 0.5 - x)) * (1 - std::abs(at.y - 0.5 - y));
      const Exact texel = exact(image.at(column(x, image.width()), row(y, image.height())));
      for (int c = 0; c < 4; ++c) sum[c] += weight * texel[c];
    }
  }
  return sum;
}

int clamped_index(int index, int count) { return std::clamp(index, 0, count - 1); }
int repeated_index(int index, int count) { return (index % count + count) % count; }
int index_or_none(int index, int count) { return index >= 0 && index < count ? index : -1; }

int mirrored_index(int index, int count) {
  const int folded = repeated_index(index, 2 * count);
  return std::min(folded, 2 * count - 1 - folded);
}

double worst_error(const Image& image, const std::function<Exact(int x, int y)>& expected) {
  double worst = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Exact got = exact(image.at(x, y));
      const Exact wanted = expected(x, y);
      for (int c = 0; c < 4; ++c) worst = std::max(worst, std::abs(got[c] - wanted[c]) * 255);
    }
  }
  // Without the noise of dividing by 255.
  return std::round(worst * 1e6) / 1e6;
}

double worst_error(const Image& image, const Image& expected) {
  return worst_error(image, [&](int x, int y) { return exact(expected.at(x, y)); });
}

}  // namespace tendril::test
