#include "authoring/src/export/annotate.h"

#include <fmt/core.h>
#include <tendril/raster/canvas.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "sim/src/assets/font.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/parts/overlay.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr double kEmPx = 9;
constexpr double kLinePx = 10;
constexpr double kInsetPx = 3;
constexpr int kLargestEnlargedPx = 8192;
// More would be past the limit on what one picture may hold.
constexpr std::size_t kMaxLabels = 10'000;

int enlargement(PixelSize diagram, PixelSize cell) {
  const PixelSize roomy = DiagramRules().cell;
  const int wanted = std::max((roomy.width + cell.width - 1) / cell.width,
                              (roomy.height + cell.height - 1) / cell.height);
  return std::max(1,
                  std::min(wanted, kLargestEnlargedPx / std::max(diagram.width, diagram.height)));
}

class Labels {
 public:
  explicit Labels(Canvas& canvas) : canvas_(canvas) {}

  // On a dark plate whose top left is `at`, moved left as far as it takes to end by `right`.
  void write(const std::string& text, Point at, double right, Color color) {
    const TextLine line = font_.set(code_points(text));
    const double width_px = std::ceil(line.width * kEmPx);
    at.x = std::max(0.0, std::min(at.x, right - width_px));
    canvas_.fill_rect({at.x - 1, at.y, width_px + 2, kLinePx}, Color{0, 0, 0, 200});
    Path letters;
    for (const Path& glyph : line.glyphs) {
      letters.append(glyph, {kEmPx, 0, 0, kEmPx, at.x, at.y + kLinePx - 2});
    }
    canvas_.fill(letters, color);
  }

 private:
  Canvas& canvas_;
  Font font_;
};

std::string label_of(Point corner) { return fmt::format("{:.6g},{:.6g}", corner.x, corner.y); }

// Upwards from the platforms of one cell. There is room for two pairs of corners, so more
// platforms get a line each for x, and share one for y.
void label_platforms(Labels& labels, std::span<const Bounds> platforms, const Units& units,
                     int zoom, double right) {
  const bool crowded = platforms.size() > 2;
  double y = platforms.front().low.y * zoom - 2;
  const auto write = [&](const Bounds& over, const std::string& text) {
    labels.write(text, {over.low.x * zoom + 1, y -= kLinePx}, right, kJointOverlay);
  };
  for (const Bounds& platform : platforms) {
    const auto [low, high] = units(platform);
    write(platform, crowded ? fmt::format("x {:.6g} to {:.6g}", low.x, high.x) : label_of(high));
    if (!crowded) write(platform, label_of(low));
  }
  const auto [low, high] = units(platforms.front());
  if (crowded) write(platforms.front(), fmt::format("y {:.6g} to {:.6g}", low.y, high.y));
}

}  // namespace

DisplayList annotate(const Image& diagram, PixelSize cell, const Colliders& colliders,
                     const Units& units) {
  const int zoom = enlargement(diagram.size(), cell);
  Canvas canvas({diagram.width() * zoom, diagram.height() * zoom});
  const Rect whole{0, 0, 1.0 * canvas.size().width, 1.0 * canvas.size().height};
  canvas.fill_rect(whole, Color{});
  canvas.set_smoothing(false);
  canvas.set_alpha(0.45);
  canvas.draw_image(Texture(diagram), whole);
  canvas.set_alpha(1);

  const auto outline = [&](const std::vector<Bounds>& boxes, Color color) {
    for (const Bounds& box : boxes) {
      Rect area = rect_of(Bounds{box.low * zoom, box.high * zoom}.grown(-0.5));
      area.y = std::min(area.y, whole.height - 1.5);  // the last row's platforms lie below the edge
      canvas.fill_rect(area, faded(color, 0.25));
      canvas.stroke(Path().rect(area), color);
    }
  };
  outline(colliders.blocks, kFixedOverlay);
  outline(colliders.platforms, kJointOverlay);
  if (colliders.blocks.size() + colliders.platforms.size() > kMaxLabels) return canvas.finish();

  // Each label stays in its cell, so that only a cell's own platforms compete for room.
  Labels labels(canvas);
  const auto cell_right = [&](const Bounds& box) {
    const double right = (std::floor(box.low.x / cell.width) + 1) * cell.width * zoom;
    return std::min(right, whole.width) - kInsetPx;
  };
  for (const Bounds& block : colliders.blocks) {
    const Bounds shown = units(block);
    const Point at = block.low * zoom + Point{kInsetPx, kInsetPx + 1};
    labels.write(label_of(shown.low), at, cell_right(block), kWhite);
    labels.write(label_of(shown.high), at + Point{0, kLinePx}, cell_right(block), kWhite);
  }
  const std::span<const Bounds> platforms = colliders.platforms;
  for (auto first = platforms.begin(); first != platforms.end();) {
    const double right = cell_right(*first);
    const auto last = std::find_if(first, platforms.end(), [&](const Bounds& platform) {
      return platform.low.y != first->low.y || cell_right(platform) != right;
    });
    label_platforms(labels, {first, last}, units, zoom, right);
    first = last;
  }
  return canvas.finish();
}

}  // namespace tendril::sim
