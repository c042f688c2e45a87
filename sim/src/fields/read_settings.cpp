#include "sim/src/fields/read_settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "sim/src/document/node.h"
#include "sim/src/fields/read_numbers.h"
#include "sim/src/geometry/svg_path.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using enum FieldType;

Track constant_track(double number) { return {.keys = {{number}}}; }

const std::string& read_text(const Node& node, const Subject& subject, const char* wanted) {
  if (!node.is_scalar() || (node.text.empty() && subject.field.type != kText)) {
    subject.expected(node, wanted);
  }
  return node.text;
}

// A choice is both its word and its number in the list.
void read_choice(Value& value, const Node& node, const Subject& subject) {
  const std::vector<std::string> choices = subject.field.choices();
  value.text = keyword(read_text(node, subject, list_of(choices).c_str()));
  const auto found = std::find(choices.begin(), choices.end(), value.text);
  if (found == choices.end()) {
    subject.fail(node,
                 "cannot be " + in_quotes(node.text) + suggest(node.text, choices, "choices"));
  }
  value.tracks = {constant_track(static_cast<double>(found - choices.begin()))};
}

Settings read_group(const Node& node, const Subject& subject) {
  const Field& field = subject.field;
  Node map{.type = Node::Type::kMap,
           .origin = node.origin,
           .layer = node.layer,
           .file = node.file,
           .line = node.line,
           .column = node.column};
  // A value without a key is one that --set has since added keys to.
  for (const Node& written : node.is_map() ? node.items : std::vector{node}) {
    Node entry = written;
    if (!node.is_map() || entry.key.empty()) {
      if (field.type == kGroup && as_boolean(entry)) continue;
      if (field.shorthand.empty()) subject.expected(entry, "a map of keys and values");
      if (node.find(field.shorthand) != nullptr) continue;
      entry.key = field.shorthand;
    }
    map.items.push_back(std::move(entry));
  }
  return read_settings(map, field.table(), subject.owner);
}

void read_groups(Value& value, const Node& node, const Subject& subject) {
  const bool named = subject.field.type == kNamed;
  if (!named && node.is_scalar() && !subject.field.shorthand.empty()) {
    value.groups = {read_group(node, subject)};  // a list of one
    return;
  }
  if (named ? !node.is_map() : !node.is_list()) {
    subject.expected(node, named ? "a map of names and values" : "a list");
  }
  for (const Node& item : node.items) {
    if (named) value.names.push_back(item.key);
    const std::string owner = named ? about(subject.owner, in_quotes(item.key)) : subject.owner;
    value.groups.push_back(read_group(item, {subject.field, owner}));
  }
}

Path read_path(const Node& node, const Subject& subject) {
  const std::string& data = read_text(node, subject, "SVG path data such as M 0 0 L 100 50");
  try {
    return parse_svg_path(data);
  } catch (const InputError& error) {
    subject.fail(node, "is not valid SVG path data: " + error.cause());
  }
}

// An anchor's map is an animation, unless it has a key of the anchor's own table.
bool is_a_site(const Node& node, const Field& field) {
  return field.table != nullptr &&
         std::ranges::any_of(field.table().fields(),
                             [&](const Field& key) { return node.find(key.name) != nullptr; });
}

// Null for a group that is off, and for a collection that is left empty.
std::shared_ptr<Value> read_value(const Node& node, const Subject& subject) {
  auto value = std::make_shared<Value>(Value{.place = node.place()});
  switch (subject.field.type) {
    case kBoolean:
      if (!as_boolean(node)) subject.expected(node, "true or false");
      value->tracks = {constant_track(*as_boolean(node) ? 1 : 0)};
      break;
    case kChoice:
      read_choice(*value, node, subject);
      break;
    case kPath:
      value->path = read_path(node, subject);
      value->text = node.text;
      break;
    case kText:
    case kTexture:
    case kId:
      value->text = read_text(node, subject, subject.field.type == kText ? "text" : "a name");
      break;
    case kGroup:
      if (as_boolean(node) == false && subject.field.fallback.empty()) return nullptr;
      value->groups = {read_group(node, subject)};
      break;
    case kGroups:
    case kNamed:
      if (node.is_null()) return nullptr;
      read_groups(*value, node, subject);
      break;
    case kAny:
      value->source = node;
      break;
    default:
      if (subject.field.type == kAnchor && node.is_scalar()) {
        value->text = read_text(node, subject, "a point or a body's id");
        break;
      }
      if (subject.field.type == kGradient && is_stops(node)) {
        read_stops(*value, node, subject);
        value->source = node;
        break;
      }
      if (is_a_site(node, subject.field)) {
        value->groups = {read_group(node, subject)};
        break;
      }
      value->tracks = read_tracks(node, subject);
      if (value->animated()) value->source = node;
  }
  return value;
}

[[noreturn]] void refuse_key(const Node& entry, const Table& table, const std::string& owner) {
  refuse_decimal_comma(entry, owner);
  std::vector<std::string> known;
  for (const Field& field : table.fields()) known.emplace_back(field.name);
  std::string cure = suggest(entry.key, known, "keys");
  if (entry.key.find(':') != std::string::npos) {
    cure = "; put a space after the colon";
  } else if (entry.is_null() && !cure.ends_with('?')) {
    cure = "; inside { }, put a value that has commas in quotes";
  }
  throw InputError(entry.key_place(),
                   fmt::format("{} has no key {}{}", table.noun(), in_quotes(entry.key), cure));
}

}  // namespace

std::optional<bool> as_boolean(const Node& node) {
  const std::string word = node.is_scalar() ? keyword(node.text) : "";
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  return std::nullopt;
}

Settings read_settings(const Node& map, const Table& table, const std::string& owner) {
  const Fields& fields = table.fields();
  Settings::Data data{&table, map.place(), owner, table.defaults()};
  std::vector<const Node*> entries(fields.size());
  for (const Node& entry : map.items) {
    const std::size_t index = table.index_of(keyword(entry.key));
    if (index == fields.size()) refuse_key(entry, table, owner);
    if (entries[index] != nullptr) {
      throw InputError(
          entry.key_place(),
          fmt::format("the key {} is repeated; it is also on line {}, as {}", in_quotes(entry.key),
                      entries[index]->key_line, in_quotes(entries[index]->key)));
    }
    entries[index] = &entry;
    const std::shared_ptr<Value> value = read_value(entry, {fields[index], owner});
    if (value) std::tie(value->origin, value->layer) = std::pair(entry.origin, entry.layer);
    data.values[index] = value;
  }
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (!fields[i].required || entries[i] != nullptr) continue;
    throw InputError(map.place(), about(owner, fmt::format(R"({} needs "{}". {})", table.noun(),
                                                           fields[i].name, fields[i].help)));
  }
  return Settings(std::move(data));
}

std::shared_ptr<const Value> read_default(const Field& field) {
  return read_value(parse_flow(field.fallback), {field, ""});
}

}  // namespace tendril::sim
