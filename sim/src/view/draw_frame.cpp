#include "sim/src/geometry/polyline.h"
#include "sim/src/view/planes.h"

namespace tendril::sim {
namespace {

class ScenePainter {
 public:
  // The canvas's transform places the picture.
  ScenePainter(const PoseData& pose, Canvas& canvas, const Planes& planes)
      : pose_(pose), canvas_(canvas), planes_(planes) {}

  void draw(const View& view) {
    const SceneData& scene = pose_.data();
    std::vector<bool> shown(scene.objects.size(), view.only.empty());
    for (const std::string& id : view.only) shown[scene.index_of(id)] = true;
    if (!planes_.layout().to_picture.inverse()) return;
    canvas_.set_dithering(true);
    if (view.backdrop) draw_backdrop(*view.backdrop);
    if (view.only.empty()) draw_background();
    for (const ObjectIndex i : drawing_order(scene)) {
      if (shown[i]) draw_object(i);
    }
    for (ObjectIndex i = 0; view.show_physics && i < shown.size(); ++i) {
      if (shown[i]) draw_overlay(i);
    }
  }

 private:
  void draw_backdrop(Color color) {
    on_transparency_ = false;
    canvas_.fill_rect({0, 0, 1.0 * canvas_.size().width, 1.0 * canvas_.size().height}, color);
  }

  void draw_background() {
    const Color color = pose_.data().settings.at(pose_.seconds()).get(kScene.background);
    on_transparency_ &= color.a < 255;
    canvas_.set_object("scene");
    if (color.a == 0) return;
    canvas_.save();
    canvas_.transform(planes_.layout().to_picture);
    canvas_.fill_rect(rect_of(planes_.visible_screen()), color);
    canvas_.restore();
  }

  void draw_object(ObjectIndex index) {
    in_its_plane(index, [&](const Object& object, const DrawContext& context) {
      const double opacity = context.settings.get(kObject.opacity);
      const Composite blend = context.settings.get(kObject.blend);
      if (opacity <= 0) return;
      const bool clipped = context.settings.has(kObject.clip);
      if (clipped) canvas_.clip(context.settings.get(kObject.clip));
      canvas_.set_alpha(opacity);
      canvas_.set_composite(blend);
      const bool layered = (opacity < 1 || blend != Composite::kSourceOver || clipped) &&
                           !object.draws_once(context);
      layered ? canvas_.begin_layer() : canvas_.save();
      object.draw(context);
      layered ? canvas_.end_layer() : canvas_.restore();
      canvas_.set_composite(Composite::kLighter);
      object.draw_light(context);
    });
  }

  void draw_overlay(ObjectIndex index) {
    in_its_plane(index, [](const Object& object, const DrawContext& context) {
      object.draw_overlay(context);
    });
  }

  template <typename Draw>
  void in_its_plane(ObjectIndex index, const Draw& draw) {
    if (!pose_.is_present(index)) return;
    const SceneObject& entry = pose_.data().objects[index];
    const ObjectAtTick now(pose_, index);
    canvas_.set_object(entry.id);
    canvas_.save();
    canvas_.transform(planes_.to_picture(now.settings));
    draw(*entry.object, DrawContext{now, canvas_, planes_.visible(now.settings), on_transparency_});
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
  const Planes planes(data, view);
  Canvas canvas(planes.layout().size);
  ScenePainter(data, canvas, planes).draw(view);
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
  sim::ScenePainter(*data_, canvas, planes).draw({});
  canvas.set_object("");
  canvas.end_layer();
  canvas.restore();
}

}  // namespace tendril
