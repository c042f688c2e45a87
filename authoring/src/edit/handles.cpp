#include "authoring/src/edit/handles.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "authoring/src/edit/path_handles.h"
#include "authoring/src/edit/tunables.h"
#include "sim/src/view/planes.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxHandles = 400;
constexpr double kNearPx = 64;

struct HandledField {
  std::string key;
  bool is_path = false;
  std::vector<PathHandle> points;
  Transform to_world;
};

// Other pairs of numbers are sizes, speeds, and offsets of an object's parts.
bool is_place(const Tunable& field) {
  return (field.key == "at" || field.key == "from" || field.key == "to") && field.value.point();
}

std::optional<ObjectIndex> find_present(const PoseData& pose, std::string_view id) {
  const auto found = pose.data().indices.find(id);
  if (found == pose.data().indices.end() || !pose.is_present(found->second)) return std::nullopt;
  return found->second;
}

std::vector<HandledField> handled_fields(const PoseData& pose, const View& view,
                                         ObjectIndex index) {
  const SceneObject& entry = pose.data().objects[index];
  const ObjectAtTick now(pose, index);
  const Planes planes(pose, view);
  const Transform world = planes.depth_to_picture(1);
  const Transform plane = planes.to_picture(now);
  const Transform plane_to_world =
      plane == world ? Transform{} : world.inverse().value_or(Transform{}) * plane;

  std::vector<HandledField> fields;
  for (const Tunable& field : tunables_of(pose.scene, entry.id).fields) {
    if (field.control == Control::kPath) {
      fields.push_back({field.key, true, handles_of_path(*field.value.get_if<std::string>())});
    } else if (is_place(field)) {
      fields.push_back({field.key, false, {{*field.value.point()}}});
    } else {
      continue;
    }
    fields.back().to_world = plane_to_world * entry.object->frame_of(now, field.key);
    if (!fields.back().to_world.inverse()) fields.pop_back();  // as when its scale is 0
  }
  return fields;
}

std::optional<double> distance_to_body(const ObjectAtTick& now, const SceneObject& entry,
                                       Point point) {
  return entry.kind->starts_at != nullptr ? pointer_distance(now, point) : std::nullopt;
}

// Moves the handles of a body's own place and outline off it.
void stand_clear(std::vector<Handle>& handles, const PoseData& pose, ObjectIndex index) {
  const Point centre = pose.placement_of(index)({});
  const auto from_afar = distance_to_body(ObjectAtTick(pose, index), pose.data().objects[index],
                                          centre - Point{0, kFarPx});
  if (!from_afar) return;
  double radius = kFarPx - *from_afar;
  for (Handle& handle : handles) {
    if (!handle.path.ends_with(".path") || handle.at == centre) continue;
    radius = std::max(radius, length(handle.at - centre));
    handle.edge = handle.at;
    handle.away = (handle.at - centre) / length(handle.at - centre);
  }
  for (Handle& handle : handles) {
    if (!handle.path.ends_with(".at")) continue;
    handle.edge = handle.at - Point{0, std::round(radius)};
    handle.away = {0, -1};
  }
}

void measure_clearance(std::vector<Handle>& handles, const PoseData& pose, ObjectIndex own) {
  const std::vector<SceneObject>& objects = pose.data().objects;
  for (ObjectIndex index = 0; index < objects.size(); ++index) {
    if (objects[index].kind->starts_at == nullptr || !pose.is_present(index)) continue;
    const ObjectAtTick now(pose, index);
    for (Handle& handle : handles) {
      const bool is_clear = handle.away != Point{};
      if (is_clear && index == own) continue;
      const auto away_px =
          distance_to_body(now, objects[index], is_clear ? handle.edge : handle.at);
      if (!away_px) break;
      if (*away_px < handle.clearance_px.value_or(kNearPx))
        handle.clearance_px = std::floor(std::max(*away_px, 0.0));
    }
  }
}

}  // namespace

std::vector<Handle> handles_of(const Pose& pose, const View& view, const std::string& id) {
  const PoseData& data = PoseData::of(pose);
  const std::optional<ObjectIndex> index = find_present(data, id);
  if (!index) return {};
  std::vector<Handle> handles;
  for (const HandledField& field : handled_fields(data, view, *index)) {
    for (int i = 0; i < std::ssize(field.points) && handles.size() < kMaxHandles; ++i) {
      const auto& [at, is_control] = field.points[i];
      handles.push_back({id + "." + field.key, i, field.to_world(at), is_control});
    }
  }
  stand_clear(handles, data, *index);
  measure_clearance(handles, data, *index);
  return handles;
}

HandleFrame frame_of_handle(const Pose& pose, const View& view, const std::string& path) {
  const PoseData& data = PoseData::of(pose);
  const std::string id = path.substr(0, path.find('.'));
  if (const auto found = data.data().indices.find(id); found != data.data().indices.end()) {
    for (const HandledField& field : handled_fields(data, view, found->second)) {
      if (path == id + "." + field.key) return {*field.to_world.inverse(), field.is_path};
    }
  }
  throw InputError(fmt::format(R"("{}" has no handle)", path));
}

}  // namespace tendril::sim
