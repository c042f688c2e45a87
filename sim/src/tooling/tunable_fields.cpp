// What the preview's panel offers for a scene, from the field tables.

#include <algorithm>

#include "sim/src/scene/scene_data.h"
#include "sim/src/tooling/inspection.h"

namespace tendril::sim {
namespace {

using enum FieldType;

constexpr std::string_view kNotTuned[] = {"kind", "id", "actions", "tests", "tendril_scene"};

// Null for what a panel cannot tune.
const char* control_for(const Field& field, const Settings& settings) {
  if (settings.animated(field.name)) return "animated";
  switch (field.type) {
    case kNumber:
      return "number";
    case kInteger:
      return "integer";
    case kBoolean:
      return "boolean";
    case kGroup:
      return field.fallback.empty() && !field.table->needs_keys() ? "boolean" : nullptr;
    case kChoice:
      return "choice";
    case kColor:
      return "color";
    case kPoint:
      return "point";
    case kAnchor:
      return settings.text(field.name).empty() ? "point" : "text";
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
  const Value* value = settings.find(field.name);
  Json entry = Json::map();
  entry.add("path", path).add("type", control_for(field, settings));
  entry.add("unit", field.unit).add("help", field.help).add("motion", motion);
  entry.add("value", field.type == kGroup ? Json(value != nullptr)
                     : value->animated()  ? value->source
                                          : settings.json(field));
  if (!field.choices.empty()) entry.add("choices", Json::list(field.choices));
  if (field.type == kNumber || field.type == kInteger || field.type == kNumbers ||
      field.type == kPoint || field.type == kRect) {
    std::vector<double> span = settings.numbers(field.name);
    span.insert(span.end(), {field.slider_min, field.slider_max});
    entry.add("min", *std::min_element(span.begin(), span.end()));
    entry.add("max", *std::max_element(span.begin(), span.end()));
  }
  return entry;
}

void list_fields(Json& list, const Settings& settings, const std::string& prefix, bool motion) {
  for (const Field& field : settings.table().fields()) {
    const std::string_view name = field.name;
    if (std::ranges::count(kNotTuned, name) > 0) continue;
    if (!settings.has(name) && field.type != kGroup) continue;
    const std::string path = prefix + "." + std::string(name);
    const bool moves = motion || field.motion;
    if (control_for(field, settings) != nullptr) list.push(describe(field, settings, path, moves));
    const std::vector<Settings> groups = settings.groups(name);
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const std::string key = field.type == kNamed    ? "." + settings.find(name)->names[i]
                              : field.type == kGroups ? "." + std::to_string(i)
                                                      : "";
      list_fields(list, groups[i], path + key, moves);
    }
  }
}

Json panel_for(const std::string& id, std::string_view kind, const Settings& settings) {
  Json fields = Json::list();
  list_fields(fields, settings, id, false);
  return Json::map().add("id", id).add("kind", kind).add("fields", std::move(fields));
}

}  // namespace

std::string fields_json(const Scene& scene) {
  const SceneData& data = SceneData::of(scene);
  Json panels = Json::list();
  panels.push(panel_for("scene", "scene", data.settings));
  for (const SceneObject& entry : data.objects) {
    panels.push(panel_for(entry.id, entry.kind->name, entry.settings));
  }
  return panels.compact();
}

}  // namespace tendril::sim
