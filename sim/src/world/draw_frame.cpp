#include "sim/src/geometry/polyline.h"
#include "sim/src/screen/planes.h"

namespace tendril::sim {
namespace {

class Painter {
 public:
  // The canvas's transform places the picture.
  Painter(const PoseData& pose, Canvas& canvas, const Planes& planes)
      : pose_(pose), canvas_(canvas), planes_(planes) {}

  void draw_background() {
    const Color color = pose_.data().settings.at(pose_.seconds()).color("background");
    on_transparency_ = color.a < 255;
    canvas_.set_object("scene");
    if (color.a == 0) return;
    canvas_.save();
    canvas_.transform(planes_.layout().to_picture);
    canvas_.fill_rect(rect_of(planes_.visible_screen()), color);
    canvas_.restore();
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
    if (!pose_.is_present(index)) return;
    const SceneObject& entry = pose_.data().objects[index];
    const Moment now(pose_, index);
    canvas_.set_object(entry.id);
    canvas_.save();
    canvas_.transform(planes_.to_picture(now.settings));
    draw(*entry.object, Frame{now, canvas_, planes_.visible(now.settings), on_transparency_});
    canvas_.restore();
  }

  const PoseData& pose_;
  Canvas& canvas_;
  const Planes& planes_;
  bool on_transparency_ = true;
};

}  // namespace

DisplayList draw_frame(const Pose& pose, const View& view) {
  const PoseData& data = PoseData::of(pose);
  const SceneData& scene = data.data();
  std::vector<bool> shown(scene.objects.size(), view.only.empty());
  for (const std::string& id : view.only) shown[scene.index_of(id)] = true;

  const Planes planes(data, view);
  Canvas canvas(planes.layout().size);
  if (!planes.layout().to_picture.inverse()) return canvas.finish();
  Painter painter(data, canvas, planes);
  if (view.only.empty()) painter.draw_background();
  for (const ObjectIndex i : drawing_order(scene)) {
    if (shown[i]) painter.draw_object(i);
  }
  for (ObjectIndex i = 0; view.show_physics && i < shown.size(); ++i) {
    if (shown[i]) painter.draw_overlay(i);
  }
  return canvas.finish();
}

Transform world_to_picture(const Pose& pose, const View& view) {
  return Planes(PoseData::of(pose), view).depth_to_picture(1);
}

}  // namespace tendril::sim

namespace tendril {

void Pose::draw(Canvas& canvas) const {
  const sim::SceneData& scene = data_->data();
  const Rect screen{0, 0, 1.0 * scene.size.width, 1.0 * scene.size.height};
  const sim::Planes planes(*data_, {});
  canvas.save();
  canvas.clip(Path().rect(screen));
  // The layer takes the caller's alpha and operation, so that they apply to the picture as one.
  canvas.begin_layer();
  sim::Painter painter(*data_, canvas, planes);
  painter.draw_background();
  for (const sim::ObjectIndex i : sim::drawing_order(scene)) painter.draw_object(i);
  canvas.set_object("");
  canvas.end_layer();
  canvas.restore();
}

}  // namespace tendril
