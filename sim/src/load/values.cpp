#include "sim/src/load/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "raster/src/color/css_color.h"
#include "sim/src/fields/read_numbers.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/geometry/colors.h"
#include "support/src/random.h"

namespace tendril::sim {
namespace {

using enum FieldType;

constexpr std::string_view kDice = "random";
// So that what is drawn has few digits.
constexpr int kSteps = 10'000;

const Field* field_named(const Table& table, std::string_view name) {
  const std::size_t index = table.index_of(name);
  return index < table.fields().size() ? &table.fields()[index] : nullptr;
}

void visit_map(Node& map, const Table& table, std::string_view shorthand, const std::string& prefix,
               const ValueVisit& visit);

void visit_value(Node& value, const Field& field, const std::string& path,
                 const ValueVisit& visit) {
  visit(value, field, path);
  if (field.table == nullptr) return;
  const auto visit_group = [&](Node& group, const std::string& at) {
    if (group.is_map()) return visit_map(group, field.table(), field.shorthand, at + ".", visit);
    if (const Field* chief = field_named(field.table(), field.shorthand))
      visit_value(group, *chief, at + "." + std::string(chief->name), visit);
  };
  if ((field.type != kGroups && field.type != kNamed) || value.is_scalar())
    return visit_group(value, path);
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    Node& item = value.items[i];
    const std::string at = path + "." + (field.type == kNamed ? item.key : std::to_string(i));
    visit(item, field, at);
    visit_group(item, at);
  }
}

void visit_map(Node& map, const Table& table, std::string_view shorthand, const std::string& prefix,
               const ValueVisit& visit) {
  for (Node& entry : map.items) {
    const Field* field = field_named(table, entry.key.empty() ? shorthand : keyword(entry.key));
    if (field != nullptr && field->type != kAny)
      visit_value(entry, *field, prefix + std::string(field->name), visit);
  }
}

bool is_dice(const Node& node) {
  const Node* ends = node.find(kDice);
  return ends != nullptr && (ends->is_list() || node.items.size() == 1);
}

double share_from(Random& random) { return random.integer(0, kSteps) / double{kSteps}; }

// What lies `share` of the way, if there is such a thing. An end that reading would refuse is
// returned as it is, whatever the seed.
std::optional<Node> between(const Node& from, const Node& to, const Field& field, double share,
                            Random& random) {
  Node found = from;
  if (from.is_list() && to.is_list() && from.items.size() == to.items.size()) {
    const bool is_place = field.type == kPoint || field.type == kRect || field.type == kAnchor;
    for (std::size_t i = 0; i < from.items.size(); ++i) {
      auto item =
          between(from.items[i], to.items[i], field, is_place ? share_from(random) : share, random);
      if (!item) return std::nullopt;
      found.items[i] = std::move(*item);
    }
    return found;
  }
  if (!from.is_scalar() || !to.is_scalar() || as_boolean(from) || as_boolean(to))
    return std::nullopt;
  if (field.type == kColor || field.type == kColors || field.type == kGradient) {
    const std::optional<Color> first = parse_color(from.text);
    const std::optional<Color> last = parse_color(to.text);
    if (!first || !last) return first ? to : from;
    found.text = raster::hex_of(mix(*first, *last, share));
    return found;
  }
  const bool takes_numbers = field.type == kNumber || field.type == kInteger ||
                             field.type == kNumbers || field.type == kPoint || field.type == kRect;
  if (!takes_numbers && (field.type != kAnchor || !parse_number(from.text))) return std::nullopt;
  for (const Node* end : {&from, &to}) {
    const double number = parse_number(end->text).value_or(NAN);
    const bool fits = field.type != kInteger || number == std::floor(number);
    if (!fits || std::isnan(number) || number < field.min || number > field.max) return *end;
  }
  const auto [least, most] = std::minmax({*parse_number(from.text), *parse_number(to.text)});
  found.text = field.type == kInteger
                   ? fmt::format("{:.0f}", std::floor(least + (most - least + 1) * random.unit()))
                   : fmt::format("{:.12g}", least + (most - least) * share);
  return found;
}

Node rolled(const Node& dice, const Field& field, Random random) {
  const Node& ends = *dice.find(kDice);
  if (dice.items.size() > 1 || !ends.is_list() || ends.items.size() < 2) {
    throw InputError(dice.place(), R"("random" stands alone, with two values to fall between or )"
                                   "more to pick from, as in { random: [80, 200] }");
  }
  const double share = share_from(random);
  std::optional<Node> value;
  if (ends.items.size() == 2) value = between(ends.items[0], ends.items[1], field, share, random);
  if (!value) value = ends.items[random.integer(0, static_cast<int>(ends.items.size()) - 1)];
  if (dice.origin == Origin::kFile) mark_origin(*value, Origin::kIndirect);
  value->key = dice.key;
  value->key_line = dice.key_line;
  value->key_column = dice.key_column;
  return std::move(*value);
}

void roll_in(Node& value, const Field& field, std::uint64_t seed, const std::string& stream) {
  const Field* chief =
      field.table != nullptr ? field_named(field.table(), field.shorthand) : nullptr;
  while (is_dice(value))
    value = rolled(value, chief != nullptr ? *chief : field, Random(seed, stream));
  // Maps with a table of their own are visited in their turn.
  if (field.table != nullptr && field.type != kAnchor) return;
  for (std::size_t i = 0; i < value.items.size(); ++i) {
    Node& item = value.items[i];
    if (field.table != nullptr && field_named(field.table(), keyword(item.key)) != nullptr)
      continue;
    const Field* option = field_named(table_of<kAnimation>(), keyword(item.key));
    roll_in(item, option != nullptr && option->type != kAny ? *option : field, seed,
            stream + "." + (value.is_map() ? item.key : std::to_string(i)));
  }
}

}  // namespace

void for_each_value(Node& map, const Table& table, const ValueVisit& visit) {
  visit_map(map, table, {}, {}, visit);
}

bool has_dice(const Node& node) {
  return std::ranges::any_of(node.items, [](const Node& item) {
    return (item.key.size() == kDice.size() && keyword(item.key) == kDice) || has_dice(item);
  });
}

void roll_dice(Node& map, const Table& table, std::uint64_t seed, const std::string& stream) {
  if (!has_dice(map)) return;
  for_each_value(map, table, [&](Node& value, const Field& field, const std::string& path) {
    // A texture or an action may be called "random".
    if (field.type != kNamed) roll_in(value, field, seed, stream + " " + path);
  });
}

void mark_origin(Node& node, Origin origin) {
  node.origin = origin;
  for (Node& item : node.items) mark_origin(item, origin);
}

}  // namespace tendril::sim
