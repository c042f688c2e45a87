#include "sim/src/fields/read_numbers.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/src/document/node.h"
#include "sim/src/fields/read_settings.h"
#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using enum FieldType;

constexpr const char* kDecimalComma = "has a decimal comma; write numbers with a point, as in 1.5";

bool is_whole(const Node& node) {
  return node.is_scalar() && !node.quoted && !node.text.empty() &&
         node.text.find_first_not_of("-0123456789") == std::string::npos;
}

// Whether some commas in the list stand between digits while others have a space: [1,5, 2].
bool has_decimal_comma(const Node& list) {
  bool tight = false;
  bool spaced = false;
  for (std::size_t i = 1; i < list.items.size(); ++i) {
    const Node& before = list.items[i - 1];
    const Node& after = list.items[i];
    const bool touching = after.line == before.line &&
                          after.column == before.column + static_cast<int>(before.text.size()) + 1;
    tight |= touching && is_whole(before) && is_whole(after);
    spaced |= !touching;
  }
  return tight && spaced;
}

double read_number(const Node& node, const Subject& subject) {
  const Field& field = subject.field;
  const auto number = node.is_scalar() ? parse_number(node.text) : std::nullopt;
  if (!number) {
    std::string pointed = node.text;
    if (const auto comma = pointed.find(','); comma != std::string::npos) pointed[comma] = '.';
    if (parse_number(pointed)) subject.fail(node, kDecimalComma);
    subject.expected(
        node, field.unit.empty() ? "a number" : fmt::format("a plain number (in {})", field.unit));
  }
  if (!std::isfinite(*number)) subject.expected(node, "a finite number");
  if (field.type == kInteger && *number != std::floor(*number)) {
    subject.expected(node, "a whole number");
  }
  if (*number < field.min || *number > field.max) {
    subject.fail(node,
                 fmt::format("is {}, past its limits: it must be from {} to {}{}{}", node.text,
                             field.min, field.max, field.unit.empty() ? "" : " ", field.unit));
  }
  return *number;
}

std::vector<double> read_item(const Node& node, const Subject& subject) {
  if (const FieldType type = subject.field.type;
      type != kColor && type != kColors && type != kGradient) {
    return {read_number(node, subject)};
  }
  if (node.text.find('(') != std::string::npos && node.text.find(')') == std::string::npos) {
    subject.fail(node, R"x(ends at a comma; put the colour in quotes: "rgb(255, 128, 0)")x");
  }
  const auto color = node.is_scalar() ? parse_color(node.text) : std::nullopt;
  if (!color) subject.expected(node, R"(a CSS colour such as "#ff8800" or orange)");
  return {1.0 * color->r, 1.0 * color->g, 1.0 * color->b, 1.0 * color->a};
}

// The items of a whole value, whose shape is checked here. A lone number is its own item.
std::vector<const Node*> items_of(const Node& node, const Subject& subject) {
  const FieldType type = subject.field.type;
  const std::size_t needed = type == kRect ? 4 : type == kPoint || type == kAnchor ? 2 : 0;
  const bool any_length = type == kNumbers || type == kColors || type == kGradient;
  if (needed == 0 && !(any_length && node.is_list())) return {&node};
  if (node.items.size() != needed && has_decimal_comma(node)) subject.fail(node, kDecimalComma);
  if (needed > 0 && (!node.is_list() || node.items.size() != needed)) {
    subject.expected(node, needed == 2 ? "a pair such as [640, 360]" : "[x, y, width, height]");
  }
  if (node.items.empty()) subject.fail(node, "is an empty list");
  std::vector<const Node*> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items) items.push_back(&item);
  return items;
}

std::vector<double> read_whole(const Node& node, const Subject& subject) {
  std::vector<double> channels;
  for (const Node* item : items_of(node, subject)) {
    for (const double channel : read_item(*item, subject)) channels.push_back(channel);
  }
  return channels;
}

using Reader = std::vector<double> (*)(const Node&, const Subject&);

void add_key(Track& track, const Node& value, const Subject& subject, Reader read) {
  track.keys.push_back(read(value, subject));
  if (track.keys.back().size() != track.channels()) {
    subject.fail(value, "must have as many values at each key as at the first");
  }
}

void read_keys(Track& track, const Node& keys, const Subject& subject, Reader read) {
  constexpr const char* kForm = "keyed by seconds, as in {keys: {0: 10, 1.5: 40}}";
  if (keys.items.empty()) subject.expected(keys, kForm);
  for (const Node& key : keys.items) {
    if (keys.is_list() && (!key.is_list() || key.items.size() != 2)) subject.expected(key, kForm);
    refuse_decimal_comma(key, subject.owner);
    const std::string& time = keys.is_map() ? key.key : key.items[0].text;
    const double seconds = parse_number(time).value_or(-1);
    const bool rises =
        track.times_s.empty() ? seconds >= 0 : seconds >= track.times_s.back() + 1e-6;
    if (!rises || seconds > 1e9 || (seconds > 0 && seconds < 1e-6)) {
      subject.fail(key, fmt::format("has a key at {}; keys are seconds, rising from 0 or later",
                                    in_quotes(time)));
    }
    track.times_s.push_back(seconds);
    add_key(track, keys.is_map() ? key : key.items[1], subject, read);
  }
}

Track read_animation(const Node& map, const Subject& subject, Reader read) {
  if (!subject.field.can_animate()) subject.fail(map, "cannot be animated; give it one value");
  Settings options = read_settings(map, table_of<kAnimation>(), subject.owner);
  const Field* form = options.choose({kAnimation.keys, kAnimation.sine, kAnimation.noise});
  if (form == nullptr)
    subject.fail(map, R"(is a map, so it is animated and needs "keys", "sine" or "noise")");
  Track track;
  const Node& values = *map.find(form->name);
  if (options.has(kAnimation.keys)) {
    options.refuse_beside(*form, {kAnimation.rate, kAnimation.phase});
    track.motion = Track::Motion::kKeys;
    track.ease = options.get(kAnimation.ease);
    track.loop = options.get(kAnimation.loop);
    read_keys(track, values, subject, read);
    return track;
  }
  options.refuse_beside(*form, {kAnimation.ease, kAnimation.loop});
  if (!values.is_list() || values.items.size() != 2) {
    subject.expected(
        values,
        fmt::format("a {0} between two values, as in {{{0}: [10, 40], rate: 0.5}}", form->name));
  }
  track.motion = options.has(kAnimation.sine) ? Track::Motion::kSine : Track::Motion::kNoise;
  track.rate_hz = options.get(kAnimation.rate);
  track.phase_degrees = options.get(kAnimation.phase);
  for (const Node& extreme : values.items) add_key(track, extreme, subject, read);
  return track;
}

Track read_track(const Node& item, const Subject& subject) {
  return item.is_map() ? read_animation(item, subject, read_item)
                       : Track{.keys = {read_item(item, subject)}};
}

}  // namespace

void Subject::fail(const Node& node, const std::string& complaint) const {
  throw InputError(node.place(), about(owner, fmt::format(R"("{}" {})", field.name, complaint)));
}

void Subject::expected(const Node& node, const std::string& wanted) const {
  const std::string found = node.is_scalar() ? in_quotes(node.text)
                            : node.is_list() ? fmt::format("a list of {}", node.items.size())
                            : node.is_map()  ? "a map"
                                             : "empty";
  fail(node, fmt::format("must be {}, not {}", wanted, found));
}

void refuse_decimal_comma(const Node& entry, const std::string& owner) {
  if (entry.is_null() && parse_number(entry.key)) {
    throw InputError(entry.key_place(), about(owner, std::string("a number ") + kDecimalComma));
  }
}

bool is_stops(const Node& node) {
  return node.is_map() && !node.items.empty() && parse_number(node.items.front().key);
}

void read_stops(Value& value, const Node& map, const Subject& subject) {
  std::vector<std::pair<double, const Node*>> stops;
  for (const Node& stop : map.items) {
    refuse_decimal_comma(stop, subject.owner);
    const double offset = parse_number(stop.key).value_or(-1);
    if (std::isnan(offset) || offset < 0 || offset > 1) {
      subject.fail(stop, fmt::format("has a stop at {}; stops are from 0 to 1, as in "
                                     "{{0: black, 0.8: red, 1: white}}",
                                     in_quotes(stop.key)));
    }
    stops.emplace_back(offset, &stop);
  }
  sort_by(stops, [](const auto& stop) { return stop.first; });
  for (const auto& [offset, color] : stops) {
    value.offsets.push_back(offset);
    value.tracks.push_back(read_track(*color, subject));
  }
}

std::vector<Track> read_tracks(const Node& node, const Subject& subject) {
  if (node.is_map()) return {read_animation(node, subject, read_whole)};
  std::vector<Track> tracks;
  for (const Node* item : items_of(node, subject)) tracks.push_back(read_track(*item, subject));
  return tracks;
}

}  // namespace tendril::sim
