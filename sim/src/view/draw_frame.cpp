#include <algorithm>
#include <utility>

#include "sim/src/geometry/polyline.h"
#include "sim/src/view/lighting.h"
#include "sim/src/view/planes.h"
#include "sim/src/view/ripples.h"

namespace tendril::sim {
namespace {

// Past this many standard deviations a blur carries nothing.
constexpr double kBlurReach = 3;

class ScenePainter {
 public:
  // The canvas's transform places the picture.
  ScenePainter(const PoseData& pose, Canvas& canvas, const Planes& planes, const View& view)
      : pose_(pose),
        canvas_(canvas),
        planes_(planes),
        view_(view),
        shown_(pose.data().select(view.only)),
        end_(shown_.size()),
        to_canvas_(canvas.current_transform()),
        window_(transformed(planes.visible_picture(), to_canvas_)),
        lit_(canvas) {
    for (const SceneObject& entry : pose.data().objects)
      is_ui_.push_back(entry.settings.offers(kInUi));
  }

  void draw() {
    if (!planes_.layout().to_picture.inverse()) return;
    canvas_.set_dithering(true);
    lit_.start(lighting_of(pose_, planes_, to_canvas_, window_, shown_));
    const bool blooms = begin_bloom();
    if (view_.backdrop) draw_backdrop(*view_.backdrop);
    draw_world();
    if (blooms) canvas_.end_layer();
    lit_.start(nullptr);
    in_ui_ = true;
    draw_objects(0, end_);
    for (ObjectIndex i = 0; view_.show_physics && i < end_; ++i) {
      if (shown_[i]) draw_overlay(i);
    }
  }

 private:
  const SceneObject& entry_of(ObjectIndex index) const { return pose_.data().objects[index]; }
  Settings scene_settings() const { return pose_.data().settings.at(pose_.seconds()); }

  bool begin_bloom() {
    const Group bloom = scene_settings().get(kScene.bloom);
    if (!bloom || bloom->get(kBloom.strength) == 0) return false;
    canvas_.set_object("scene");
    const double scale = largest_stretch(to_canvas_ * planes_.layout().to_picture);
    canvas_.begin_layer(Bloom{bloom->get(kBloom.threshold), bloom->get(kBloom.strength),
                              bloom->get(kBloom.radius) / 2 * scale});
    return true;
  }

  void draw_backdrop(Color color) {
    on_transparency_ = false;
    lit_.prepare_for(/*is_lit=*/false);
    canvas_.fill_rect({0, 0, 1.0 * canvas_.size().width, 1.0 * canvas_.size().height}, color);
  }

  void draw_world() {
    if (view_.only.empty()) draw_background();
    draw_objects(0, end_);
    lit_.prepare_for(/*is_lit=*/false);
  }

  void draw_background() {
    const Color color = scene_settings().get(kScene.background);
    on_transparency_ &= color.a < 255;
    name("scene");
    if (color.a == 0) return;
    lit_.prepare_for(/*is_lit=*/true);
    name("scene");
    canvas_.save();
    canvas_.transform(planes_.layout().to_picture);
    canvas_.fill_rect(rect_of(is_reflection_ ? visible() : planes_.visible_screen()), color);
    canvas_.restore();
  }

  bool is_drawn(ObjectIndex index) const {
    const SceneObject& entry = entry_of(index);
    return shown_[index] && !entry.kind->holds_objects && is_ui_[index] == in_ui_ &&
           pose_.is_present(index);
  }

  // Whether any that is drawn of an object, or of a group's members, is such.
  template <typename Test>
  bool any_in(ObjectIndex first, const Test& test) const {
    for (ObjectIndex i = first; i < std::min(entry_of(first).end, end_); ++i) {
      if (is_drawn(i) && test(i)) return true;
    }
    return false;
  }

  // Calls visit(now) for those that lie directly there, and have anything to draw.
  template <typename Visit>
  void for_each(ObjectIndex first, ObjectIndex end, const Visit& visit) {
    for (ObjectIndex i = first; i < std::min(end, end_); i = entry_of(i).end) {
      if (!any_in(i, [](ObjectIndex) { return true; })) continue;
      const ObjectAtTick now(pose_, i);
      if (now.settings.get(kObject.opacity) > 0) visit(now);
    }
  }

  void draw_objects(ObjectIndex first, ObjectIndex end) {
    for_each(first, end, [&](const ObjectAtTick& now) {
      const Kind& kind = *entry_of(now.index).kind;
      kind.holds_objects ? draw_group(now) : kind.shines ? draw_lamp(now) : draw_object(now);
    });
  }

  void draw_lamp(const ObjectAtTick& now) {
    const double haze = entry_of(now.index).object->lamp(now).haze;
    const Light* light = haze > 0 ? lit_.light_of(entry_of(now.index).id) : nullptr;
    if (light == nullptr) return;
    lit_.prepare_for(/*is_lit=*/false);
    in_its_plane(now, [&] {
      if (is_clipped(now)) canvas_.clip(now.settings.get(kObject.clip));
      canvas_.set_alpha(haze);
      canvas_.set_composite(Composite::kLighter);
      canvas_.set_blur(now.settings.get(kObject.blur) *
                       largest_stretch(canvas_.current_transform()));
      canvas_.begin_layer();
      draw_haze(canvas_, *light, on_transparency_);
      canvas_.end_layer();
    });
  }

  void draw_object(const ObjectAtTick& now) {
    const Object& object = *entry_of(now.index).object;
    const bool lit = lit_.is_on() && is_lit(pose_.data(), now.index);
    // One with another blend must meet the picture itself, not a layer of lit things.
    const bool is_lit_apart = lit && now.settings.get(kObject.blend) != Composite::kSourceOver;
    lit_.prepare_for(lit && !is_lit_apart);
    in_its_plane(now, [&] {
      in_layer(now, object.draws_once(now) && !is_lit_apart, [&] {
        object.draw(context_of(now));
        if (is_lit_apart) lit_.illuminate();
      });
    });
    if (const std::optional<Mirror> mirror = is_reflection_ ? std::nullopt : object.mirror(now)) {
      lit_.prepare_for(/*is_lit=*/false);
      in_its_plane(now, [&] { draw_reflection(now, *mirror); });
    }
    if (!in_group_layer_ && object.glows(now)) draw_glow(now);
  }

  void draw_group(const ObjectAtTick& now) {
    const Settings& settings = now.settings;
    const auto draw_members = [&] { draw_objects(now.index + 1, entry_of(now.index).end); };
    const bool is_normal = settings.get(kObject.blend) == Composite::kSourceOver;
    const bool is_layer = !is_normal || settings.get(kObject.opacity) < 1 ||
                          settings.get(kObject.blur) > 0 || settings.has(kObject.shadow);
    if (!is_layer && !settings.has(kObject.clip)) return draw_members();

    const bool is_lit_whole =
        lit_.is_on() && is_normal && !any_in(now.index, [&](ObjectIndex i) {
          const ObjectAtTick member(pose_, i);
          const Object& object = *entry_of(i).object;
          return !is_lit(pose_.data(), i) || object.mirror(member) ||
                 object.lamp(member).haze > 0 ||
                 (!is_layer && (object.glows(member) ||
                                member.settings.get(kObject.blend) != Composite::kSourceOver));
        });
    lit_.prepare_for(is_lit_whole);
    const LitRuns outside = lit_;
    const bool was_in_layer = std::exchange(in_group_layer_, in_group_layer_ || is_layer);
    if (is_layer || is_lit_whole) lit_ = outside.for_layer(!is_lit_whole);
    in_its_plane(now, [&] {
      in_layer(now, /*draws_once=*/!is_layer, [&] {
        canvas_.set_transform(to_canvas_);
        draw_members();
        lit_.prepare_for(/*is_lit=*/false);
        name(entry_of(now.index).id);
      });
    });
    lit_ = outside;
    in_group_layer_ = was_in_layer;
    if (is_layer && !was_in_layer) draw_glow(now);
  }

  // Light is added to the picture itself, so that of a group waits until its layer has ended.
  void draw_glow(const ObjectAtTick& now) {
    const SceneObject& entry = entry_of(now.index);
    if (!any_in(now.index, [&](ObjectIndex i) {
          return entry_of(i).object->glows(i == now.index ? now : ObjectAtTick(pose_, i));
        })) {
      return;
    }
    lit_.prepare_for(/*is_lit=*/false);
    in_its_plane(now, [&] {
      set_opacity_and_clip(now);
      canvas_.set_composite(Composite::kLighter);
      blurred(now.settings, /*with_shadow=*/false, [&] {
        if (!entry.kind->holds_objects) return entry.object->draw_light(context_of(now));
        canvas_.set_transform(to_canvas_);
        for_each(now.index + 1, entry.end, [&](const ObjectAtTick& member) { draw_glow(member); });
      });
    });
  }

  bool is_clipped(const ObjectAtTick& now) const {
    return now.settings.has(kObject.clip) && !(in_ui_ && entry_of(now.index).kind->holds_objects);
  }

  void set_opacity_and_clip(const ObjectAtTick& now) {
    if (is_clipped(now)) canvas_.clip(now.settings.get(kObject.clip));
    canvas_.set_alpha(canvas_.alpha() * now.settings.get(kObject.opacity));
  }

  // Draws as one thing, with the opacity, blend, clip, blur and shadow of an object. The canvas is
  // in its plane, and is to be restored afterwards.
  template <typename Draw>
  void in_layer(const ObjectAtTick& now, bool draws_once, const Draw& draw) {
    const Settings& settings = now.settings;
    set_opacity_and_clip(now);
    const Composite blend = settings.get(kObject.blend);
    canvas_.set_composite(blend);
    const bool is_plain =
        settings.get(kObject.opacity) == 1 && blend == Composite::kSourceOver && !is_clipped(now);
    // A blur is a layer already. A shadow must not show through what is faded above it.
    const bool layered = !is_plain && (settings.has(kObject.shadow) ||
                                       (!draws_once && settings.get(kObject.blur) == 0));
    if (layered) canvas_.begin_layer();
    blurred(settings, /*with_shadow=*/true, draw);
    if (layered) canvas_.end_layer();
  }

  template <typename Draw>
  void blurred(const Settings& settings, bool with_shadow, const Draw& draw) {
    const Group shadow = with_shadow ? settings.get(kObject.shadow) : std::nullopt;
    if (!shadow && settings.get(kObject.blur) == 0) return draw();
    const Transform to_px = canvas_.current_transform();
    const double scale = largest_stretch(to_px);
    const double blur_px = settings.get(kObject.blur) * scale;
    double reach_px = kBlurReach * blur_px;
    canvas_.save();
    canvas_.set_blur(blur_px);
    if (shadow) {
      const double deviation_px = shadow->get(kShadow.blur) * scale;
      const Point offset = to_px(shadow->get(kShadow.offset)) - to_px({});
      canvas_.set_shadow({shadow->get(kShadow.color), 2 * deviation_px, offset});
      reach_px += kBlurReach * deviation_px + length(offset);
    }
    canvas_.begin_layer();
    const double outer_margin_px = std::exchange(margin_px_, margin_px_ + reach_px);
    draw();
    margin_px_ = outer_margin_px;
    canvas_.end_layer();
    canvas_.restore();
  }

  // Draws again, upside down, all that comes before the object. So the water shows what is out of
  // the picture too.
  void draw_reflection(const ObjectAtTick& now, const Mirror& mirror) {
    const Transform to_px = canvas_.current_transform();
    const Bounds surface = overlap(transformed(mirror.bounds, to_px), window_);
    const std::optional<Transform> from_px = to_px.inverse();
    if (!from_px || surface.low.x >= surface.high.x || surface.low.y >= surface.high.y) return;
    set_opacity_and_clip(now);
    canvas_.set_alpha(canvas_.alpha() * mirror.strength);
    canvas_.set_composite(now.settings.get(kObject.blend));
    canvas_.begin_layer();
    blurred(now.settings, /*with_shadow=*/false, [&] {
      entry_of(now.index).object->draw_surface(context_of(now));
      canvas_.set_composite(Composite::kSourceAtop);
      canvas_.begin_layer(ripple_of(mirror, to_px, surface, canvas_.size().height));
      canvas_.set_transform(to_px * Transform{1, 0, 0, -1, 0, 2 * mirror.line_y} * *from_px *
                            to_canvas_);
      ScenePainter upside_down(pose_, canvas_, planes_, view_);
      upside_down.is_reflection_ = true;
      upside_down.on_transparency_ = on_transparency_;
      upside_down.window_ = surface.grown(2 + mirror.ripple_px * largest_stretch(to_px));
      upside_down.lit_.start(
          lighting_of(pose_, planes_, upside_down.to_canvas_, upside_down.window_, shown_),
          entry_of(now.index).id);
      upside_down.end_ = now.index;
      upside_down.draw_world();
      canvas_.end_layer();
    });
    canvas_.end_layer();
  }

  void draw_overlay(ObjectIndex index) {
    if (!pose_.is_present(index)) return;
    const ObjectAtTick now(pose_, index);
    if (entry_of(index).kind->holds_objects) return;
    in_its_plane(now, [&] { entry_of(index).object->draw_overlay(context_of(now)); });
  }

  // A group's own keys are in the coordinates of its members.
  template <typename Draw>
  void in_its_plane(const ObjectAtTick& now, const Draw& draw) {
    const SceneObject& entry = entry_of(now.index);
    name(entry.id);
    canvas_.save();
    canvas_.transform(planes_.to_picture(now));
    if (entry.kind->holds_objects)
      canvas_.transform(entry.object->frame_of(now, kObject.clip.name));
    draw();
    canvas_.restore();
  }

  // All of a reflection belongs to the water.
  void name(std::string_view id) {
    if (!is_reflection_) canvas_.set_object(id);
  }

  DrawContext context_of(const ObjectAtTick& now) const {
    return {now, canvas_, is_reflection_ || margin_px_ > 0 ? visible() : planes_.visible(now),
            on_transparency_};
  }

  // In the canvas's present coordinates.
  Bounds visible() const {
    return transformed(window_.grown(margin_px_),
                       canvas_.current_transform().inverse().value_or(Transform{}));
  }

  const PoseData& pose_;
  Canvas& canvas_;
  const Planes& planes_;
  const View& view_;
  std::vector<bool> shown_;
  std::vector<bool> is_ui_;
  ObjectIndex end_;  // of the objects to draw
  Transform to_canvas_;
  Bounds window_;         // the part of the canvas that shows
  double margin_px_ = 0;  // beyond it, from where the open blurs and shadows reach in
  LitRuns lit_;
  bool on_transparency_ = true;
  bool is_reflection_ = false;
  bool in_ui_ = false;
  bool in_group_layer_ = false;
};

}  // namespace

DisplayList draw_frame(const Pose& pose, const View& view) {
  const PoseData& data = PoseData::of(pose);
  const Planes planes(data, view);
  Canvas canvas(planes.layout().size);
  ScenePainter(data, canvas, planes, view).draw();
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
  const sim::View view;
  const sim::Planes planes(*data_, view);
  canvas.save();
  canvas.clip(Path().rect(screen));
  // The layer takes the caller's alpha and operation, so that they apply to the picture as one.
  canvas.begin_layer();
  sim::ScenePainter(*data_, canvas, planes, view).draw();
  canvas.set_object("");
  canvas.end_layer();
  canvas.restore();
}

}  // namespace tendril
