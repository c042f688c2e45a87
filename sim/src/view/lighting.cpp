#include "sim/src/view/lighting.h"

#include <functional>

#include "raster/src/limits.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

struct Shining {
  Light light;
  Bounds reach;
  std::optional<ObjectIndex> carrier;
  bool has_shadows = false;
};

Shining shining_of(const Lamp& lamp, const Transform& to_px) {
  Light light = lamp.light;
  const double scale = largest_stretch(to_px);
  light.direction = unit_or(to_px(light.direction) - to_px({}), {1, 0});
  light.at = to_px(light.at);
  light.radius *= scale;
  light.size *= scale;
  const Bounds reach = Bounds{light.at, light.at}.grown(light.radius + light.size);
  return {std::move(light), reach, lamp.carrier, lamp.has_shadows};
}

using Placing = std::function<Transform(const ObjectAtTick&)>;  // from its plane to pixels

// What its own clip and its groups' leave of it. `from_px` leads to its plane.
Figure clipped(Figure figure, const ObjectAtTick& now, const Placing& place,
               const Transform& from_px) {
  const SceneObject& entry = now.pose.data().objects[now.index];
  if (now.settings.has(kObject.clip)) {
    Transform to_own = from_px * place(now);
    if (entry.kind->holds_objects) to_own = to_own * entry.object->frame_of(now, kObject.clip.name);
    const Figure clip = flatten_path(now.settings.get(kObject.clip), 0.2);
    check_intricacy(clip);
    figure = intersected(figure, transformed(clip, to_own));
  }
  if (!entry.group) return figure;
  return clipped(std::move(figure), {now.pose, *entry.group}, place, from_px);
}

// A caster darkens the picture as it appears there, whatever its depth.
void add_caster(std::vector<Shining>& all, const ObjectAtTick& now, const Placing& place,
                double& corners) {
  const Transform to_px = place(now);
  const std::optional<Transform> from_px = to_px.inverse();
  if (!from_px) return;
  const auto is_shaded = [&](const Shining& each) {
    return each.has_shadows && each.carrier != now.index;
  };
  Bounds reach;
  for (const Shining& each : all) {
    if (!is_shaded(each)) continue;
    reach.add(each.reach.low);
    reach.add(each.reach.high);
  }
  if (reach.low.x > reach.high.x) return;
  const Object& object = *now.pose.data().objects[now.index].object;
  Figure outline = object.outline(now, transformed(reach, *from_px));
  const double opacity = now.opacity();
  for (const Polygon& ring :
       transformed(clipped(std::move(outline), now, place, *from_px), to_px)) {
    const Bounds bounds = bounds_of(ring);
    for (Shining& each : all) {
      if (!is_shaded(each) || !each.reach.touches(bounds)) continue;
      raster::check_vertex_count(corners += static_cast<double>(ring.size()));
      each.light.casters.push_back({ring, opacity});
    }
  }
}

}  // namespace

std::shared_ptr<const Lighting> lighting_of(const PoseData& pose, const Planes& planes,
                                            const Transform& picture_to_canvas,
                                            const Bounds& window, const std::vector<bool>& shown) {
  const SceneData& scene = pose.data();
  const auto to_px = [&](const ObjectAtTick& now) {
    return picture_to_canvas * planes.to_picture(now);
  };
  std::vector<Shining> all;
  for (ObjectIndex index = 0; index < scene.objects.size(); ++index) {
    const SceneObject& entry = scene.objects[index];
    if (!entry.kind->shines || !pose.is_present(index)) continue;
    const ObjectAtTick now(pose, index);
    Shining shining = shining_of(entry.object->lamp(now), to_px(now));
    shining.light.object = entry.id;
    shining.light.strength *= now.opacity();
    if (shining.light.strength > 0 && shining.reach.touches(window))
      all.push_back(std::move(shining));
  }
  double corners = 0;  // counted once for each light
  for (ObjectIndex index = 0; !all.empty() && index < scene.objects.size(); ++index) {
    const Settings& settings = scene.objects[index].settings;
    if (!shown[index] || !settings.offers(kCasts) || !settings.get(kCasts) ||
        !pose.is_present(index))
      continue;
    const ObjectAtTick now(pose, index);
    if (now.opacity() > 0) add_caster(all, now, to_px, corners);
  }

  const Group given = scene.settings.at(pose.seconds()).get(kScene.lighting);
  Lighting lighting{given ? opaque(given->get(kLighting.ambient)) : kWhite};
  for (Shining& each : all) lighting.lights.push_back(std::move(each.light));
  if (lighting.ambient == kWhite && lighting.lights.empty()) return nullptr;
  return std::make_shared<const Lighting>(std::move(lighting));
}

bool is_lit(const SceneData& scene, ObjectIndex index) {
  const SceneObject& entry = scene.objects[index];
  if (entry.settings.given(kObject.lit)) return entry.settings.get(kObject.lit);
  if (entry.settings.get(kObject.blend) != Composite::kSourceOver) return false;
  return !entry.group || is_lit(scene, *entry.group);
}

void draw_haze(Canvas& canvas, const Light& light, bool on_transparency) {
  canvas.set_transform({});
  const Path disc = Path().circle(light.at, light.radius);
  if (!on_transparency) {
    canvas.fill(disc, kWhite);
    return canvas.illuminate(std::make_shared<const Lighting>(Lighting{{}, {light}}));
  }
  // Black would show there. It fades by its alpha instead, and its shadows are left out.
  RadialGradient fading{light.at, 0, light.at, light.radius};
  constexpr int kSteps = 16;
  for (int i = 0; i <= kSteps; ++i) {
    const double squared = 1.0 * i * i / (kSteps * kSteps);
    const double share = (1 - squared) * (1 - squared) / (1 + 2 * squared);
    fading.stops.push_back({1.0 * i / kSteps, faded(light.color, share * light.strength)});
  }
  canvas.fill(disc, fading);
}

const Light* LitRuns::light_of(std::string_view id) const {
  if (!is_on()) return nullptr;
  const auto found = std::ranges::find(lighting_->lights, id, &Light::object);
  return found == lighting_->lights.end() ? nullptr : &*found;
}

void LitRuns::prepare_for(bool is_lit) {
  if (!is_on()) return;
  if (is_lit != in_run_) canvas_->set_object(owner_);
  if (is_lit && !in_run_ && over_unlit_) canvas_->begin_layer();
  if (!is_lit && in_run_) {
    illuminate();
    if (over_unlit_) canvas_->end_layer();
  }
  in_run_ = is_lit;
  over_unlit_ |= !is_lit;
}

}  // namespace tendril::sim
