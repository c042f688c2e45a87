// What the preview's panel offers for a scene, from the field tables.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/inspect/json.h"
#include "sim/src/model/scene_data.h"

namespace tendril::sim {
namespace {

using enum FieldType;

constexpr std::string_view kNotTuned[] = {kObject.kind.name, kObject.id.name, kScene.actions.name,
                                          kScene.tests.name, kScene.tendril_scene.name};

// Null for what a panel cannot tune.
const char* control_for(const Field& field, const Settings& settings) {
  if (settings.animated(field)) return "animated";
  switch (field.type) {
    case kNumber:
      return "number";
    case kInteger:
      return "integer";
    case kBoolean:
      return "boolean";
    case kGroup:
      return field.fallback.empty() && !field.table().needs_keys() ? "boolean" : nullptr;
    case kChoice:
      return "choice";
    case kColor:
      return "color";
    case kPoint:
      return "point";
    case kAnchor:
      return settings.text(field).empty() ? "point" : "text";
    case kPath:
      return "path";
    case kNumbers:
    case kRect:
      return "numbers";
    case kColors:
      return "colors";
    case kText:
    case kTexture:
    case kId:
      return "text";
    default:
      return nullptr;
  }
}

Json describe(const Field& field, const Settings& settings, const std::string& path, bool motion) {
  const Value* value = settings.find(field);
  Json entry{{"path", path},
             {"type", control_for(field, settings)},
             {"unit", field.unit},
             {"help", field.help},
             {"motion", motion}};
  entry["value"] = field.type == kGroup ? Json(value != nullptr)
                   : value->animated()  ? json_of(value->source)
                                        : json_of(settings, field);
  if (field.choices != nullptr) entry["choices"] = field.choices();
  if (field.type == kNumber || field.type == kInteger || field.type == kNumbers ||
      field.type == kPoint || field.type == kRect) {
    std::vector<double> span = settings.numbers(field);
    span.insert(span.end(), {field.slider_min, field.slider_max});
    entry["min"] = json_of(std::ranges::min(span));
    entry["max"] = json_of(std::ranges::max(span));
  }
  return entry;
}

void list_fields(Json& list, const Settings& settings, const std::string& prefix, bool motion) {
  for (const Field& field : settings.table().fields()) {
    const std::string_view name = field.name;
    if (std::ranges::count(kNotTuned, name) > 0) continue;
    if (!settings.has(field) && field.type != kGroup) continue;
    const std::string path = prefix + "." + std::string(name);
    const bool moves = motion || field.motion;
    if (control_for(field, settings) != nullptr)
      list.push_back(describe(field, settings, path, moves));
    const std::vector<Settings> groups = settings.groups(field);
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const std::string key = field.type == kNamed    ? "." + settings.find(field)->names[i]
                              : field.type == kGroups ? "." + std::to_string(i)
                                                      : "";
      list_fields(list, groups[i], path + key, moves);
    }
  }
}

Json panel_for(const std::string& id, std::string_view kind, const Settings& settings) {
  Json fields = Json::array();
  list_fields(fields, settings, id, false);
  return {{"id", id}, {"kind", kind}, {"fields", std::move(fields)}};
}

}  // namespace

std::string fields_json(const Scene& scene) {
  const SceneData& data = SceneData::of(scene);
  Json panels = Json::array();
  panels.push_back(panel_for("scene", "scene", data.settings));
  for (const SceneObject& entry : data.objects) {
    panels.push_back(panel_for(entry.id, entry.kind->name, entry.settings));
  }
  return panels.dump();
}

}  // namespace tendril::sim
