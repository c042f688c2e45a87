// JSON Schema, draft 7, which editors understand best. It describes files as they are best
// written; the loader forgives more, such as letter case and quoted numbers.

#include "sim/src/document/node.h"
#include "sim/src/fields/read_numbers.h"
#include "sim/src/scene/scene_data.h"
#include "sim/src/tooling/inspection.h"

namespace tendril::sim {
namespace {

using enum FieldType;

Json of_type(const char* type) { return Json::map().add("type", type); }

Json either(const Json& one, const Json& other) {
  return Json::map().add("anyOf", Json::list().push(one).push(other));
}

Json reference_to(std::string_view name) {
  return Json::map().add("$ref", "#/definitions/" + std::string(name));
}

Json or_animated(const Json& plain, const Field& field) {
  return field.can_animate() ? either(plain, reference_to("animation")) : plain;
}

Json item_of(const Field& field) {
  if (field.type == kColor || field.type == kColors) return of_type("string");
  Json number = of_type(field.type == kInteger ? "integer" : "number");
  if (field.min != -kFarPx) number.add("minimum", field.min);
  if (field.max != kFarPx) number.add("maximum", field.max);
  return number;
}

Json list_schema(const Field& field, int count) {
  Json list = of_type("array").add("items", or_animated(item_of(field), field));
  list.add("minItems", count > 0 ? count : 1);
  return count > 0 ? list.add("maxItems", count) : list;
}

Json table_schema(const Table& table, std::string_view kind = {});
Json value_schema(const Field& field);

Json group_schema(const Field& field) {
  const Table& table = *field.table;
  if (field.shorthand.empty()) return table_schema(table);
  return either(table_schema(table), value_schema(table.fields()[table.index_of(field.shorthand)]));
}

Json value_schema(const Field& field) {
  switch (field.type) {
    case kNumber:
    case kInteger:
    case kColor:
      return or_animated(item_of(field), field);
    case kPoint:
    case kRect:
      return or_animated(list_schema(field, field.type == kPoint ? 2 : 4), field);
    case kAnchor:
      return or_animated(either(list_schema(field, 2), of_type("string")), field);
    case kNumbers:
    case kColors:
      return or_animated(either(item_of(field), list_schema(field, 0)), field);
    case kBoolean:
      return of_type("boolean");
    case kChoice:
      return Json::map().add("enum", Json::list(field.choices));
    case kGroup:
      return either(group_schema(field), of_type("boolean"));
    case kGroups:
      return of_type("array").add("items", group_schema(field));
    case kNamed:
      return of_type("object").add("additionalProperties", group_schema(field));
    case kAny:
      return field.name == "objects" ? of_type("array").add("items", reference_to("object"))
                                     : Json::map();
    case kText:
    case kId:
      return either(of_type("string"), of_type("number"));
    default:
      return of_type("string");
  }
}

Json table_schema(const Table& table, std::string_view kind) {
  Json properties = Json::map();
  Json required = Json::list();
  for (const Field& field : table.fields()) {
    Json schema = field.name == "kind" ? Json::map().add("const", kind) : value_schema(field);
    const std::string unit = field.unit.empty() ? "" : " (" + std::string(field.unit) + ")";
    schema.add("description", std::string(field.help) + unit);
    if (!field.fallback.empty()) schema.add("default", Json(parse_yaml(field.fallback, "")));
    properties.add(field.name, std::move(schema));
    if (field.required) required.push(field.name);
  }
  Json schema = of_type("object").add("additionalProperties", false);
  if (table.needs_keys()) schema.add("required", std::move(required));
  return schema.add("properties", std::move(properties));
}

Json with_kind(Json rule) {
  return of_type("object")
      .add("required", Json::list().push("kind"))
      .add("properties", Json::map().add("kind", std::move(rule)));
}

}  // namespace

std::string scene_schema_json() {
  Json definitions = Json::map();
  Json names = Json::list();
  Json cases = Json::list();
  for (const Kind* kind : all_kinds()) {
    names.push(kind->name);
    cases.push(Json::map()
                   .add("if", with_kind(Json::map().add("const", kind->name)))
                   .add("then", reference_to(kind->name)));
    definitions.add(kind->name,
                    table_schema(kind->table, kind->name).add("description", kind->help));
  }
  definitions.add("object", with_kind(Json::map().add("enum", names)).add("allOf", cases));
  const Json keys = Json::map().add("required", Json::list().push("keys"));
  const Json sine = Json::map().add("required", Json::list().push("sine"));
  definitions.add("animation",
                  table_schema(animation_table()).add("oneOf", Json::list().push(keys).push(sine)));
  Json schema = table_schema(scene_table());
  schema.add("$schema", "http://json-schema.org/draft-07/schema#").add("title", "Tendril scene");
  return schema.add("definitions", std::move(definitions)).pretty() + "\n";
}

}  // namespace tendril::sim
