#include <algorithm>
#include <cmath>

#include "raster/src/limits.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/tooling/view.h"
#include "sim/src/world/camera.h"

namespace tendril::sim {
namespace {

// How the camera's screen lies in a picture.
struct Layout {
  PixelSize size;
  double view_width_px = 0;  // of the screen
  Transform to_picture;
};

Layout lay_out(const SceneData& scene, const View& view) {
  const Point screen{1.0 * scene.size.width, 1.0 * scene.size.height};
  if (!(view.scale > 0) || !(view.zoom > 0) || !std::isfinite(view.zoom) ||
      !is_finite(view.pan_px)) {
    throw InputError("a view's scale, zoom and pan must be finite, and the first two above 0");
  }
  double width = screen.x;
  double scale = view.scale;
  if (view.window) {
    raster::check_picture_size(view.window->width, view.window->height);
    const double slack = scene.settings.group("view")->number("slack");
    width = std::clamp(screen.y * view.window->width / view.window->height, screen.x * (1 - slack),
                       screen.x * (1 + slack));
    scale *= std::min(view.window->width / width, view.window->height / screen.y);
  }
  const Point size{std::max(1.0, std::round(width * scale)),
                   std::max(1.0, std::round(screen.y * scale))};
  raster::check_picture_size(size.x, size.y);
  // The screen fills the rounded picture exactly, so that no edge shows.
  const Transform zoom =
      Transform::scaling(view.zoom * size.x / width, view.zoom * size.y / screen.y);
  return {{static_cast<int>(size.x), static_cast<int>(size.y)},
          width,
          Transform::translation(size / 2 - zoom(screen / 2 + view.pan_px)) * zoom};
}

class Painter {
 public:
  // `visible` is the part of the screen that shows, and the canvas's transform places it.
  Painter(const PoseData& pose, Canvas& canvas, const Camera& camera, const Bounds& visible)
      : pose_(pose), canvas_(canvas), camera_(camera), visible_(visible) {}

  void draw_background() {
    const Color color = pose_.data().settings.at(pose_.seconds()).color("background");
    on_transparency_ = color.a < 255;
    canvas_.set_object("scene");
    if (color.a > 0) canvas_.fill_rect(rect_of(visible_), color);
  }

  void draw_object(ObjectIndex index) {
    in_its_plane(index, [&](const Object& object, const Frame& frame) {
      constexpr Composite kBlends[] = {Composite::kSourceOver, Composite::kLighter,
                                       Composite::kMultiply, Composite::kScreen};
      const double opacity = frame.settings.number("opacity");
      const Composite blend = kBlends[frame.settings.integer("blend")];
      if (opacity <= 0) return;
      const bool clipped = frame.settings.has("clip");
      if (clipped) canvas_.clip(frame.settings.path("clip"));
      canvas_.set_alpha(opacity);
      canvas_.set_composite(blend);
      const bool layered =
          (opacity < 1 || blend != Composite::kSourceOver || clipped) && !object.draws_once(frame);
      layered ? canvas_.begin_layer() : canvas_.save();
      object.draw(frame);
      layered ? canvas_.end_layer() : canvas_.restore();
      canvas_.set_composite(Composite::kLighter);
      object.draw_light(frame);
    });
  }

  void draw_overlay(ObjectIndex index) {
    in_its_plane(index,
                 [](const Object& object, const Frame& frame) { object.draw_overlay(frame); });
  }

 private:
  template <typename Draw>
  void in_its_plane(ObjectIndex index, const Draw& draw) {
    const SceneObject& entry = pose_.data().objects[index];
    const Moment now(pose_, index);
    const Transform to_screen =
        camera_.to_screen(now.settings.has("depth") ? now.settings.number("depth") : 1);
    canvas_.set_object(entry.id);
    canvas_.save();
    canvas_.transform(to_screen);
    draw(*entry.object,
         Frame{now, canvas_, transformed(visible_, to_screen.inverse().value_or(Transform{})),
               on_transparency_});
    canvas_.restore();
  }

  const PoseData& pose_;
  Canvas& canvas_;
  const Camera& camera_;
  Bounds visible_;
  bool on_transparency_ = true;
};

}  // namespace

DisplayList draw_frame(const Pose& pose, const View& view) {
  const PoseData& data = PoseData::of(pose);
  const SceneData& scene = data.data();
  std::vector<bool> shown(scene.objects.size(), view.only.empty());
  for (const std::string& id : view.only) shown[scene.index_of(id)] = true;

  const Layout layout = lay_out(scene, view);
  Canvas canvas(layout.size);
  const auto to_screen = layout.to_picture.inverse();
  if (!to_screen) return canvas.finish();
  canvas.transform(layout.to_picture);
  // A pixel to spare keeps the edges of what fills the view out of the picture.
  const Bounds picture = Bounds{{}, {1.0 * layout.size.width, 1.0 * layout.size.height}}.grown(1);
  const Camera camera(data, layout.view_width_px);
  Painter painter(data, canvas, camera, transformed(picture, *to_screen));
  if (view.only.empty()) painter.draw_background();
  for (ObjectIndex i = 0; i < shown.size(); ++i) {
    if (shown[i]) painter.draw_object(i);
  }
  for (ObjectIndex i = 0; view.show_physics && i < shown.size(); ++i) {
    if (shown[i]) painter.draw_overlay(i);
  }
  return canvas.finish();
}

Transform world_to_picture(const Pose& pose, const View& view) {
  const PoseData& data = PoseData::of(pose);
  const Layout layout = lay_out(data.data(), view);
  return layout.to_picture * Camera(data, layout.view_width_px).to_screen(1);
}

}  // namespace tendril::sim

namespace tendril {

void Pose::draw(Canvas& canvas) const {
  const sim::SceneData& scene = data_->data();
  const Rect screen{0, 0, 1.0 * scene.size.width, 1.0 * scene.size.height};
  const sim::Camera camera(*data_, screen.width);
  canvas.save();
  canvas.clip(Path().rect(screen));
  // The layer takes the caller's alpha and operation, so that they apply to the picture as one.
  canvas.begin_layer();
  sim::Painter painter(*data_, canvas, camera, sim::bounds_of(screen).grown(1));
  painter.draw_background();
  for (sim::ObjectIndex i = 0; i < scene.objects.size(); ++i) painter.draw_object(i);
  canvas.set_object("");
  canvas.end_layer();
  canvas.restore();
}

}  // namespace tendril
