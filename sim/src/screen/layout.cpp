#include "sim/src/screen/layout.h"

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
  Settings shape = *scene.settings.group("view");
  double usual = scene.size.width;
  if (second_shape) {
    shape = *shape.group("second");
    const Point aspect = shape.point("aspect");
    usual = std::max(1.0, std::round(scene.size.height * aspect.x / aspect.y));
  }
  const double slack = shape.number("slack");
  return {usual * (1 - slack), usual, usual * (1 + slack)};
}

// The largest scale at which the UI has the room that it needs.
double most_ui_scale(const SceneData& scene, Point picture) {
  const Settings view = *scene.settings.group("view");
  if (!view.has("least_size")) return HUGE_VAL;
  const Point least = view.point("least_size");
  return std::min(picture.x / least.x, picture.y / least.y);
}

}  // namespace

Transform Layout::ui_to_picture(const Settings& ui) const {
  const int column = ui.integer("anchor") % 3;
  const int row = ui.integer("anchor") / 3;
  const double scale = ui.flag("scaled") ? scaled_ui : fixed_ui;
  // On a whole pixel, so that a sprite stays sharp.
  return {scale,
          0,
          0,
          scale,
          std::floor(size.width * column / 2.0),
          std::floor(size.height * row / 2.0)};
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

const Table& view_table() {
  using enum FieldType;
  static const Table second(
      "the second shape",
      {{
          Field("aspect", kPoint, "[4, 3]", "Its width to its height, which is the scene's.")
              .in("", 0.1, 16384)
              .usually(1, 21)
              .constant(),
          Field("slack", kNumber, "0.34", "The share by which that width may vary.")
              .in("", 0, 0.9)
              .constant(),
      }});
  static const Table view(
      "the view",
      {{
          Field("slack", kNumber, "0", "The share by which the width may vary to fit a window.")
              .in("", 0, 0.9)
              .constant(),
          Field("second", kGroup, "{}", "The shape that a viewer switches to with Y.")
              .holding(second, "aspect"),
          Field("least_size", kPoint, "", "The room that the UI needs. In less, it scales down.")
              .in("px", 1, 16384)
              .usually(1, 1920)
              .constant(),
      }});
  return view;
}

const Table& ui_table() {
  using enum FieldType;
  static const Table ui(
      "a UI piece",
      {{
          Field("anchor", kChoice, "top_left", "The part of the view that `at` is measured from.")
              .one_of({"top_left", "top", "top_right", "left", "centre", "right", "bottom_left",
                       "bottom", "bottom_right"}),
          Field("scaled", kBoolean, "true",
                "It grows and shrinks with the view. Off, its pixels are the window's."),
      }});
  return ui;
}

}  // namespace tendril::sim
