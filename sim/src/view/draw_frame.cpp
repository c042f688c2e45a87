#include <algorithm>
#include <utility>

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
    const std::vector<bool> shown = scene.select(view.only);
    if (!planes_.layout().to_picture.inverse()) return;
    canvas_.set_dithering(true);
    if (view.backdrop) draw_backdrop(*view.backdrop);
    if (view.only.empty()) draw_background();
    for (const ObjectIndex i : drawing_order(scene)) {
      if (!shown[i] || !pose_.is_present(i) || scene.objects[i].kind->holds_objects) continue;
      move_into(scene.objects[i].group, scene.objects[i].settings.offers(kInUi));
      draw_object(i);
    }
    move_into(std::nullopt, false);
    for (ObjectIndex i = 0; view.show_physics && i < shown.size(); ++i) {
      if (shown[i]) draw_overlay(i);
    }
  }

 private:
  struct OpenGroup {
    ObjectIndex index = 0;
    bool in_ui = false;
    bool is_layer = false;
    bool shows = true;
  };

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

  // Sets the canvas up for the keys that act on an object or a group as a whole. Returns whether
  // those need a layer, unless it is drawn by a single call.
  bool take_look_of(const Settings& now) {
    const double opacity = now.get(kObject.opacity);
    const Composite blend = now.get(kObject.blend);
    canvas_.set_alpha(opacity);
    canvas_.set_composite(blend);
    return opacity < 1 || blend != Composite::kSourceOver;
  }

  void draw_object(ObjectIndex index) {
    if (!std::ranges::all_of(open_groups_, &OpenGroup::shows)) return;
    in_its_plane(index, [&](const Object& object, const DrawContext& context) {
      if (context.settings.get(kObject.opacity) <= 0) return;
      const bool clipped = context.settings.has(kObject.clip);
      if (clipped) canvas_.clip(context.settings.get(kObject.clip));
      const bool layered =
          (take_look_of(context.settings) || clipped) && !object.draws_once(context);
      layered ? canvas_.begin_layer() : canvas_.save();
      object.draw(context);
      layered ? canvas_.end_layer() : canvas_.restore();
      if (is_in_a_layer()) return waiting_light_.push_back(index);
      canvas_.set_composite(Composite::kLighter);
      object.draw_light(context);
    });
  }

  bool is_in_a_layer() const { return std::ranges::any_of(open_groups_, &OpenGroup::is_layer); }

  // Closes and opens groups until that one is the innermost.
  void move_into(std::optional<ObjectIndex> group, bool in_ui) {
    const auto is_wanted = [&](const OpenGroup& open) {
      return group && open.in_ui == in_ui && open.index <= *group &&
             *group < pose_.data().objects[open.index].end;
    };
    while (!open_groups_.empty() && !is_wanted(open_groups_.back())) close_group();
    if (!group || (!open_groups_.empty() && open_groups_.back().index == *group)) return;
    move_into(pose_.data().objects[*group].group, in_ui);
    const Transform outside = canvas_.current_transform();
    const ObjectAtTick now(pose_, *group);
    canvas_.set_object(pose_.data().objects[*group].id);
    canvas_.save();
    if (!in_ui) enter_and_clip(now);
    const bool shows = now.settings.get(kObject.opacity) > 0;
    const bool is_layer = take_look_of(now.settings) && shows;
    if (is_layer) canvas_.begin_layer();
    canvas_.set_transform(outside);
    open_groups_.push_back({*group, in_ui, is_layer, shows});
  }

  void enter_and_clip(const ObjectAtTick& group) {
    const Object& object = *pose_.data().objects[group.index].object;
    canvas_.transform(planes_.to_picture(group) * object.frame_of(group, kObject.clip.name));
    if (group.settings.has(kObject.clip)) canvas_.clip(group.settings.get(kObject.clip));
  }

  void close_group() {
    canvas_.set_object(pose_.data().objects[open_groups_.back().index].id);
    if (open_groups_.back().is_layer) canvas_.end_layer();
    canvas_.restore();
    open_groups_.pop_back();
    if (is_in_a_layer()) return;
    for (const ObjectIndex index : std::exchange(waiting_light_, {})) draw_light_alone(index);
  }

  // Light must be added to the picture itself, not to a group's empty layer.
  void draw_light_alone(ObjectIndex index) {
    const std::vector<SceneObject>& objects = pose_.data().objects;
    const Transform outside = canvas_.current_transform();
    double opacity = 1;
    canvas_.save();
    for (auto group = objects[index].group; group; group = objects[*group].group) {
      const ObjectAtTick now(pose_, *group);
      opacity *= now.settings.get(kObject.opacity);
      if (!objects[index].settings.offers(kInUi)) enter_and_clip(now);
      canvas_.set_transform(outside);
    }
    in_its_plane(index, [&](const Object& object, const DrawContext& context) {
      if (context.settings.has(kObject.clip)) canvas_.clip(context.settings.get(kObject.clip));
      canvas_.set_alpha(opacity * context.settings.get(kObject.opacity));
      canvas_.set_composite(Composite::kLighter);
      object.draw_light(context);
    });
    canvas_.restore();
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
    canvas_.transform(planes_.to_picture(now));
    draw(*entry.object, DrawContext{now, canvas_, planes_.visible(now), on_transparency_});
    canvas_.restore();
  }

  const PoseData& pose_;
  Canvas& canvas_;
  const Planes& planes_;
  bool on_transparency_ = true;
  std::vector<OpenGroup> open_groups_;      // the outermost first
  std::vector<ObjectIndex> waiting_light_;  // until no group's layer is open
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
