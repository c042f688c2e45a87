#include "authoring/src/edit/tunables.h"

#include <algorithm>
#include <cmath>

#include "authoring/src/edit/path_handles.h"
#include "raster/src/color/css_color.h"
#include "sim/src/model/scene_data.h"

namespace tendril::sim {
namespace {

constexpr std::string_view kNotTuned[] = {kObject.kind.name, kObject.id.name, kScene.actions.name,
                                          kScene.tests.name, kScene.tendril_scene.name};

// Empty for what a panel cannot tune.
std::optional<Control> control_for(const Field& field, const Settings& settings) {
  if (settings.animated(field)) return Control::kAnimated;
  switch (field.type) {
    case FieldType::kNumber:
      return Control::kNumber;
    case FieldType::kInteger:
      return Control::kInteger;
    case FieldType::kBoolean:
      return Control::kBoolean;
    case FieldType::kGroup:
      if (field.fallback.empty() && !field.table().needs_keys()) return Control::kSwitch;
      break;
    case FieldType::kChoice:
      return Control::kChoice;
    case FieldType::kColor:
      return Control::kColor;
    case FieldType::kPoint:
      return Control::kPoint;
    case FieldType::kAnchor:
      if (!settings.groups(field).empty()) return std::nullopt;
      return settings.text(field).empty() ? Control::kPoint : Control::kText;
    case FieldType::kPath:
      return Control::kPath;
    case FieldType::kNumbers:
    case FieldType::kRect:
      return Control::kNumbers;
    case FieldType::kGradient:
      if (!settings.find(field)->offsets.empty()) return Control::kAnimated;  // edited as text
      [[fallthrough]];
    case FieldType::kColors:
      return Control::kColors;
    case FieldType::kText:
    case FieldType::kTexture:
    case FieldType::kId:
      return Control::kText;
    case FieldType::kGroups:
    case FieldType::kNamed:
    case FieldType::kAny:
      break;
  }
  return std::nullopt;
}

Literal value_of(const Field& field, Control control, const Settings& settings) {
  Literal::List items;
  switch (control) {
    case Control::kAnimated:
      return Literal::of(settings.find(field)->source);
    case Control::kSwitch:
      return {settings.has(field)};
    case Control::kBoolean:
      return {settings.numbers(field).front() != 0};
    case Control::kChoice:
    case Control::kPath:
    case Control::kText:
      break;
    case Control::kColor:
    case Control::kColors:
      for (const Color color : settings.colors(field))
        items.emplace_back().content = raster::hex_of(color);
      return control == Control::kColor ? items.front() : Literal{items};
    case Control::kNumber:
    case Control::kInteger:
    case Control::kPoint:
    case Control::kNumbers:
      for (const double number : settings.numbers(field)) items.emplace_back().content = number;
      return items.size() == 1 ? items.front() : Literal{items};
  }
  return {settings.text(field)};
}

Tunable describe(const Field& field, Control control, const Settings& settings) {
  Tunable tunable{
      .control = control,
      .value = value_of(field, control, settings),
      .origin = settings.has(field) ? settings.find(field)->origin : Origin::kDefault,
      .is_derived = settings.has(field) && !settings.given(field) && field.fallback.empty(),
      .unit = field.unit,
      .help = field.help};
  if (field.choices != nullptr) tunable.choices = field.choices();
  if (control == Control::kNumber || control == Control::kInteger || control == Control::kNumbers ||
      control == Control::kPoint) {
    std::vector<double> span = settings.numbers(field);
    span.insert(span.end(), {field.slider_min, field.slider_max});
    tunable.range = {std::ranges::min(span), std::ranges::max(span)};
  }
  return tunable;
}

void list_fields(Tunables& all, const Settings& settings, const std::string& prefix, bool motion) {
  for (const Field& field : settings.table().fields()) {
    if (std::ranges::count(kNotTuned, field.name) > 0) continue;
    if (!settings.has(field) && field.type != FieldType::kGroup) continue;
    const std::string key = prefix + std::string(field.name);
    if (const std::optional<Control> control = control_for(field, settings)) {
      Tunable& tunable = all.fields.emplace_back(describe(field, *control, settings));
      tunable.key = key;
      tunable.affects_motion = motion || field.motion;
    }
    const Groups groups = settings.groups(field);
    if (field.type == FieldType::kGroups) all.list_sizes[key] = groups.size();
    for (std::size_t i = 0; i < groups.size(); ++i) {
      std::string inner = key + ".";
      if (field.type == FieldType::kNamed) inner += settings.find(field)->names[i] + ".";
      if (field.type == FieldType::kGroups) inner += std::to_string(i) + ".";
      list_fields(all, groups[i], inner, motion || field.motion);
    }
  }
}

bool is_same(const Tunable& a, const Tunable& b) {
  if (a.control != Control::kPath || b.control != Control::kPath) return a.value == b.value;
  return words_of(*a.value.get_if<std::string>()) == words_of(*b.value.get_if<std::string>());
}

}  // namespace

std::string_view name_of(Control control) {
  switch (control) {
    case Control::kNumber:
      return "number";
    case Control::kInteger:
      return "integer";
    case Control::kBoolean:
    case Control::kSwitch:
      return "boolean";
    case Control::kChoice:
      return "choice";
    case Control::kColor:
      return "color";
    case Control::kPoint:
      return "point";
    case Control::kPath:
      return "path";
    case Control::kNumbers:
      return "numbers";
    case Control::kColors:
      return "colors";
    case Control::kAnimated:
      return "animated";
    case Control::kText:
      break;
  }
  return "text";
}

const Tunable* Tunables::find(std::string_view key) const {
  const auto found = std::ranges::find(fields, key, &Tunable::key);
  return found == fields.end() ? nullptr : &*found;
}

const Tunable* Tunables::holder_of(const std::string& key) const {
  if (const Tunable* exact = find(key)) return exact;
  if (const Tunable* respelt = find(keyword(key))) return respelt;
  const auto holder = std::ranges::find_if(fields, [&](const Tunable& field) {
    return field.value.size() > 0 && key.starts_with(field.key + ".");
  });
  return holder == fields.end() ? nullptr : &*holder;
}

std::size_t Tunables::sibling_count(const std::string& key) const {
  for (const auto& [list, size] : list_sizes) {
    if (key.starts_with(list + ".")) return size;
  }
  return 0;
}

Tunables tunables_of(const Scene& scene, const std::string& id) {
  const SceneData& data = SceneData::of(scene);
  Tunables all{.id = id};
  if (id == kSceneId) {
    all.kind = id;
    list_fields(all, data.settings, "", false);
  } else if (const auto found = data.indices.find(id); found != data.indices.end()) {
    const SceneObject& object = data.objects[found->second];
    all.kind = object.kind->name;
    all.is_named = object.settings.given(kObject.id);
    list_fields(all, object.settings, "", false);
  }
  return all;
}

std::vector<Setting> settings_to_match(const Scene& scene, const Scene& wanted) {
  std::vector<std::string> ids = wanted.object_ids();
  ids.emplace_back(kSceneId);
  std::vector<Setting> settings;
  for (const std::string& id : ids) {
    const Tunables own = tunables_of(scene, id);
    for (const Tunable& field : tunables_of(wanted, id).fields) {
      const Tunable* counterpart = own.find(field.key);
      if (counterpart != nullptr && is_same(*counterpart, field)) continue;
      settings.push_back({id + "." + field.key, field.value, field.control == Control::kPath});
    }
  }
  return settings;
}

}  // namespace tendril::sim
