#include "server/src/edits/tuning.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "authoring/src/edit/path_handles.h"
#include "authoring/src/inspect/inspection.h"

namespace tendril::server {
namespace {

using nlohmann::json;

std::string path_of(const json& field) { return field.at("path").get<std::string>(); }

json value_of(const json& field) { return field.value("value", json()); }

std::optional<Point> as_point(const json& value) {
  const bool is_point =
      value.is_array() && value.size() == 2 && value[0].is_number() && value[1].is_number();
  return is_point ? std::optional(Point{value[0].get<double>(), value[1].get<double>()})
                  : std::nullopt;
}

// Other pairs of numbers are sizes, speeds, and offsets of an object's parts.
bool is_place(const json& field) {
  const std::string path = path_of(field);
  const std::string key = path.substr(path.find('.') + 1);
  return (key == "at" || key == "from" || key == "to") && as_point(value_of(field));
}

bool is_path_data(const json& field) {
  return field.at("type") == "path" && value_of(field).is_string();
}

// An object's shape is relative to its `at`, if it has one; its clip is not.
Point origin_of(const json& object, const json& field) {
  const std::string id = object.at("id").get<std::string>();
  if (path_of(field) == id + ".clip") return {};
  for (const json& other : object.at("fields")) {
    if (path_of(other) == id + ".at") return as_point(value_of(other)).value_or(Point{});
  }
  return {};
}

// Its points are not in the world.
bool is_in_ui(const json& object) {
  const std::string ui = object.at("id").get<std::string>() + ".ui";
  return std::ranges::any_of(object.at("fields"), [&](const json& field) {
    return path_of(field) == ui && value_of(field) == true;
  });
}

json handles_of(const json& object) {
  json handles = json::array();
  if (is_in_ui(object)) return handles;
  for (const json& field : object.at("fields")) {
    const auto add = [&](int index, Point at, bool is_control) {
      handles.push_back({{"path", path_of(field)},
                         {"index", index},
                         {"at", {at.x, at.y}},
                         {"control", is_control}});
    };
    if (is_place(field)) add(0, *as_point(value_of(field)), false);
    if (!is_path_data(field)) continue;
    const Point origin = origin_of(object, field);
    int index = 0;
    for (const auto& [at, is_control] : sim::handles_of_path(value_of(field).get<std::string>())) {
      add(index++, origin + at, is_control);
    }
  }
  return handles;
}

std::map<std::string, json> values_of(const json& objects) {
  std::map<std::string, json> values;
  for (const json& object : objects) {
    for (const json& field : object.at("fields")) values[path_of(field)] = value_of(field);
  }
  return values;
}

}  // namespace

Tuning::Tuning(const Scene& scene)
    : objects_(std::make_shared<const json>(json::parse(sim::fields_json(scene)))) {}

json Tuning::describe(const std::string& id) const {
  for (const json& object : *objects_) {
    if (object.at("id") != id) continue;
    json description = object;
    description["handles"] = handles_of(object);
    return description;
  }
  return nullptr;
}

sim::Setting Tuning::move_handle(const std::string& path, int index, Point to,
                                 const Edits& edits) const {
  for (const json& object : *objects_) {
    for (const json& field : object.at("fields")) {
      if (path_of(field) != path) continue;
      if (is_place(field)) return {path, fmt::format("[{},{}]", to.x, to.y)};
      json data = value_of(field);
      for (const sim::Setting& edit : edits) {
        if (edit.path == path) data = json::parse(edit.value_json);
      }
      if (!is_path_data(field) || !data.is_string()) break;
      const Point local = to - origin_of(object, field);
      return {path, json(sim::with_handle_moved(data.get<std::string>(), index, local)).dump()};
    }
  }
  throw InputError(fmt::format(R"("{}" has no handle)", path));
}

Edits Tuning::settings_to_match(const Tuning& wanted) const {
  std::map<std::string, json> own = values_of(*objects_);
  Edits settings;
  for (const auto& [path, value] : values_of(*wanted.objects_)) {
    if (own[path] != value) settings.push_back({path, value.dump()});
  }
  return settings;
}

}  // namespace tendril::server
