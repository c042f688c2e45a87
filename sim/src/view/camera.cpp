#include "sim/src/view/camera.h"

#include <algorithm>

#include "sim/src/geometry/polyline.h"

namespace tendril::sim {
namespace {

// A view that is larger than its limits is centred on them.
double confine(double centre, double half_view, double low, double size) {
  if (2 * half_view >= size) return low + size / 2;
  return std::min(std::max(centre, low + half_view), low + size - half_view);
}

std::optional<Rect> limits_of(const Settings& camera, const PoseData& pose) {
  if (camera.has(kCamera.limits)) return camera.get(kCamera.limits);
  if (!camera.get(kCamera.confined)) return std::nullopt;
  Bounds all;
  for (const ObjectIndex index : pose.data().grounds) {
    if (!pose.is_present(index)) continue;
    const Bounds ground =
        transformed(*pose.data().objects[index].object->ground(), pose.space_of(index).matrix());
    all.add(ground.low);
    all.add(ground.high);
  }
  return rect_of(all);
}

}  // namespace

Camera::Camera(const PoseData& pose, double view_width_px) {
  const SceneData& scene = pose.data();
  const Settings camera = *scene.settings.at(pose.seconds()).get(kScene.camera);
  middle_ = {scene.size.width / 2.0, scene.size.height / 2.0};
  zoom_ = camera.get(kCamera.zoom);
  at_ = camera.has(kCamera.at) ? camera.get(kCamera.at) : middle_;
  if (scene.camera_follows) {
    at_ = pose.followed.value_or(pose.placement_of(*scene.camera_follows)({}));
  }
  at_ = at_ + camera.get(kCamera.offset);
  if (const auto limits = limits_of(camera, pose)) {
    at_ = {confine(at_.x, view_width_px / 2 / zoom_, limits->x, limits->width),
           confine(at_.y, middle_.y / zoom_, limits->y, limits->height)};
  }
}

Transform Camera::to_screen(double depth) const {
  const double zoom = std::max(1 + (zoom_ - 1) * depth, zoom_ / 10);
  const Point shift = middle_ - mix(middle_, at_, depth) * zoom;
  return {zoom, 0, 0, zoom, shift.x, shift.y};
}

Point at_depth_of(const ObjectAtTick& now, Point in_world) {
  const double depth = now.depth();
  if (depth == 1) return in_world;
  const Camera camera(now.pose, now.pose.data().size.width);
  return camera.to_screen(depth).inverse().value_or(Transform{})(camera.to_screen(1)(in_world));
}

std::optional<double> pointer_distance(const ObjectAtTick& now, Point in_world) {
  const Space space = now.space();
  const std::optional<double> own_px = now.pose.data().objects[now.index].object->distance_to(
      now, space.from_world(at_depth_of(now, in_world)));
  return own_px ? std::optional(*own_px * space.scale()) : std::nullopt;
}

}  // namespace tendril::sim
