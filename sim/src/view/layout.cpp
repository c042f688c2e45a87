#include "sim/src/view/layout.h"

#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"

namespace tendril::sim {
namespace {

// The widths that a view may have, in the scene's pixels. Its height is always the scene's.
struct Widths {
  double least = 0;
  double usual = 0;
  double most = 0;
};

Widths widths_of(const SceneData& scene, bool second_shape) {
  const Settings view = *scene.settings.get(kScene.view);
  const Settings second = *view.get(kView.second);
  const Point aspect = second.get(kSecondShape.aspect);
  const double usual = second_shape
                           ? std::max(1.0, std::round(scene.size.height * aspect.x / aspect.y))
                           : scene.size.width;
  const double slack = second_shape ? second.get(kSecondShape.slack) : view.get(kView.slack);
  return {usual * (1 - slack), usual, usual * (1 + slack)};
}

// The largest scale at which the UI has the room that it needs.
double most_ui_scale(const SceneData& scene, Point picture) {
  const Settings view = *scene.settings.get(kScene.view);
  if (!view.has(kView.least_size)) return HUGE_VAL;
  const Point least = view.get(kView.least_size);
  return std::min(picture.x / least.x, picture.y / least.y);
}

}  // namespace

Transform Layout::ui_to_picture(const Settings& ui) const {
  const Point anchor = ui.get(kUi.anchor);
  const double scale = ui.get(kUi.scaled) ? scaled_ui : fixed_ui;
  // On a whole pixel, so that a sprite stays sharp.
  return {
      scale, 0, 0, scale, std::floor(size.width * anchor.x), std::floor(size.height * anchor.y)};
}

Layout lay_out(const SceneData& scene, const View& view) {
  const Point screen{1.0 * scene.size.width, 1.0 * scene.size.height};
  if (!(view.scale > 0) || !(view.zoom > 0) || !std::isfinite(view.zoom) ||
      !is_finite(view.pan_px)) {
    throw InputError("a view's scale, zoom and pan must be finite, and the first two above 0");
  }
  const Widths widths = widths_of(scene, view.second_shape);
  double width = widths.usual;
  double scale = view.scale;
  if (view.window) {
    raster::check_picture_size(view.window->width, view.window->height);
    width =
        std::clamp(screen.y * view.window->width / view.window->height, widths.least, widths.most);
    scale *= std::min(view.window->width / width, view.window->height / screen.y);
  }
  const Point size{std::max(1.0, std::round(width * scale)),
                   std::max(1.0, std::round(screen.y * scale))};
  raster::check_picture_size(size.x, size.y);
  // The screen fills the rounded picture exactly, so that no edge shows.
  const Transform zoom =
      Transform::scaling(view.zoom * size.x / width, view.zoom * size.y / screen.y);
  const double most_ui = most_ui_scale(scene, size);
  return {{static_cast<int>(size.x), static_cast<int>(size.y)},
          width,
          Transform::translation(size / 2 - zoom(screen / 2 + view.pan_px)) * zoom,
          std::min(scale, most_ui),
          std::min(view.scale, most_ui)};
}

std::optional<PixelSize> window_without_enlarging(const Scene& scene, PixelSize room,
                                                  bool second_shape) {
  const PixelSize own = scene.size();
  const Widths widths = widths_of(SceneData::of(scene), second_shape);
  if (room.height < own.height || room.width < widths.least) return room;
  constexpr double kRoundingPx = 1e-6;  // 1 + 0.15 is a little less than 1.15
  int width = static_cast<int>(std::min<double>(room.width, widths.most + kRoundingPx));
  // Each side gains whole pixels, so that the picture stays as sharp as it was.
  if ((width - own.width) % 2 != 0 && width - 1 >= widths.least) --width;
  if (width == widths.usual) return std::nullopt;
  return PixelSize{width, own.height};
}

}  // namespace tendril::sim
