// JSON Schema, draft 7, which editors understand best. It describes files as they are best
// written; the loader forgives more, such as letter case and quoted numbers.

#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/scenes/test_keys.h"
#include "sim/src/fields/read_numbers.h"
#include "sim/src/inspect/json.h"
#include "sim/src/kinds/registry.h"

namespace tendril::sim {
namespace {

using enum FieldType;

Json of_type(const char* type) { return {{"type", type}}; }

Json list_of_items(const Json& item) { return {{"type", "array"}, {"items", item}}; }

Json either(const Json& one, const Json& other) { return {{"anyOf", Json::array({one, other})}}; }

Json needing(std::string_view key) { return {{"required", Json::array({key})}}; }

Json reference_to(std::string_view name) {
  return {{"$ref", "#/definitions/" + std::string(name)}};
}

Json or_varying(const Json& plain, const Field& field) {
  Json forms = plain.contains("anyOf") ? plain["anyOf"] : Json::array({plain});
  forms.push_back(reference_to("random"));
  if (field.can_animate()) forms.push_back(reference_to("animation"));
  return {{"anyOf", forms}};
}

Json item_of(const Field& field) {
  if (field.type == kColor || field.type == kColors || field.type == kGradient)
    return of_type("string");
  Json number = of_type(field.type == kInteger ? "integer" : "number");
  if (field.min != -kFarPx) number["minimum"] = json_of(field.min);
  if (field.max != kFarPx) number["maximum"] = json_of(field.max);
  return number;
}

Json list_schema(const Field& field, int count) {
  Json list = list_of_items(or_varying(item_of(field), field));
  list["minItems"] = count > 0 ? count : 1;
  if (count > 0) list["maxItems"] = count;
  return list;
}

Json table_schema(const Table& table, std::string_view kind = {});
Json value_schema(const Field& field);

Json group_schema(const Field& field) {
  const Table& table = field.table();
  if (field.shorthand.empty()) return table_schema(table);
  return either(table_schema(table), value_schema(table.fields()[table.index_of(field.shorthand)]));
}

Json value_schema(const Field& field) {
  switch (field.type) {
    case kNumber:
    case kInteger:
    case kColor:
      return or_varying(item_of(field), field);
    case kPoint:
    case kRect:
      return or_varying(list_schema(field, field.type == kPoint ? 2 : 4), field);
    case kAnchor: {
      const Json plain = or_varying(either(list_schema(field, 2), of_type("string")), field);
      return field.table != nullptr ? either(plain, group_schema(field)) : plain;
    }
    case kNumbers:
    case kColors:
      return or_varying(either(item_of(field), list_schema(field, 0)), field);
    case kGradient: {
      const Json stops{{"type", "object"},
                       {"propertyNames", {{"pattern", "^[0-9.]+$"}}},
                       {"additionalProperties", or_varying(item_of(field), field)}};
      return either(or_varying(either(item_of(field), list_schema(field, 0)), field), stops);
    }
    case kBoolean:
      return or_varying(of_type("boolean"), field);
    case kChoice:
      return or_varying({{"enum", field.choices()}}, field);
    case kGroup:
      return or_varying(either(group_schema(field), of_type("boolean")), field);
    case kGroups:
      return list_of_items(group_schema(field));
    case kNamed:
      return {{"type", "object"}, {"additionalProperties", group_schema(field)}};
    case kAny:
      return field.name == kScene.objects.name ? list_of_items(reference_to("object"))
                                               : Json::object();
    case kText:
    case kId:
      return or_varying(either(of_type("string"), of_type("number")), field);
    default:
      return or_varying(of_type("string"), field);
  }
}

Json table_schema(const Table& table, std::string_view kind) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  Json properties = Json::object();
  for (const Field& field : table.fields()) {
    Json& own = properties[std::string(field.name)];
    own = field.name == kObject.kind.name ? Json{{"const", kind}} : value_schema(field);
    const std::string unit = field.unit.empty() ? "" : " (" + std::string(field.unit) + ")";
    own["description"] = std::string(field.help) + unit;
    if (!field.fallback.empty()) own["default"] = json_of(parse_yaml(field.fallback, ""));
    if (field.required) schema["required"].push_back(field.name);
  }
  schema["properties"] = std::move(properties);
  return schema;
}

Json with_kind(const Json& rule) {
  return {
      {"type", "object"}, {"required", Json::array({"kind"})}, {"properties", {{"kind", rule}}}};
}

}  // namespace

std::string scene_schema_json() {
  Json definitions;
  Json names;
  Json cases;
  for (const Kind* kind : all_kinds()) {
    names.push_back(kind->name);
    cases.push_back(
        {{"if", with_kind({{"const", kind->name}})}, {"then", reference_to(kind->name)}});
    (definitions[std::string(kind->name)] = table_schema(kind->table, kind->name))["description"] =
        kind->help;
  }
  (definitions["object"] = with_kind({{"enum", names}}))["allOf"] = cases;
  (definitions["animation"] = table_schema(table_of<kAnimation>()))["oneOf"] =
      Json::array({needing(kAnimation.keys.name), needing(kAnimation.sine.name),
                   needing(kAnimation.noise.name)});
  definitions["random"] = {{"type", "object"},
                           {"description", "Drawn once: between two values, or one of more."},
                           {"required", Json::array({"random"})},
                           {"additionalProperties", false},
                           {"properties", {{"random", {{"type", "array"}, {"minItems", 2}}}}}};
  Json schema = table_schema(authored_scene_table());
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "Tendril scene";
  schema["definitions"] = std::move(definitions);
  return laid_out(schema) + "\n";
}

}  // namespace tendril::sim
