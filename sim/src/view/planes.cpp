#include "sim/src/view/planes.h"

namespace tendril::sim {
namespace {

Bounds before(const Transform& transform, const Bounds& after) {
  return transformed(after, transform.inverse().value_or(Transform{}));
}

// A pixel to spare keeps the edges of what fills the view out of the picture.
Bounds around(PixelSize picture) {
  return Bounds{{}, {1.0 * picture.width, 1.0 * picture.height}}.grown(1);
}

}  // namespace

Transform Planes::to_picture(const ObjectAtTick& now) const {
  if (now.settings.offers(kInUi)) return layout_.ui_to_picture(*now.settings.get(kInUi));
  const Space space = now.space();
  const Transform plane = depth_to_picture(now.depth());
  return space.is_world() ? plane : plane * space.matrix();
}

Bounds Planes::visible(const ObjectAtTick& now) const {
  if (now.settings.offers(kInUi)) return before(to_picture(now), around(layout_.size));
  return before(camera_.to_screen(now.depth()) * now.space().matrix(), visible_screen());
}

Bounds Planes::visible_screen() const { return before(layout_.to_picture, around(layout_.size)); }

Bounds Planes::visible_picture() const { return around(layout_.size); }

std::vector<ObjectIndex> drawing_order(const SceneData& scene) {
  std::vector<ObjectIndex> order;
  for (const bool ui : {false, true}) {
    for (ObjectIndex index = 0; index < scene.objects.size(); ++index) {
      if (scene.objects[index].settings.offers(kInUi) == ui) order.push_back(index);
    }
  }
  return order;
}

}  // namespace tendril::sim
