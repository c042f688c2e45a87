// Changing bytes at random nearly always breaks the syntax. These changes reach what lies behind
// it.

#include <fmt/core.h>

#include <cctype>
#include <vector>

#include "authoring/src/scenes/test_keys.h"
#include "sim/src/kinds/registry.h"
#include "tests/fuzz/targets.h"

namespace tendril::fuzz {
namespace {

constexpr const char* kHardNumbers[] = {
    "0",      "-0",    "1",     "-1",      "2",     "0.5",     "7",      "31",
    "64",     "255",   "0.001", "1e-9",    "1e-40", "5e-324",  "999",    "16384",
    "-32769", "65536", "1e6",   "-999999", "4e9",   "-2.2e9",  "9e15",   "1e19",
    "3.4e38", "1e154", "1e308", "-1e308",  "90",    "3.14159", "6.2832", "2147483647"};
constexpr const char* kHardPaths[] = {"M 0 0",
                                      "M 9 9 Z",
                                      "M 5 5 L 5 5",
                                      "M 0 9 H 40 H 0",
                                      "M 0 0 L 40 30 V 0 L 0 30 Z",
                                      "M 0 0 H 40 V 40 H 0 Z M 9 9 V 20 H 20 Z",
                                      "M 4 4 C 90 50 -50 50 40 4",
                                      "M 20 0 A 9 9 0 1 1 20 0.01 Z",
                                      "M -900000 0 Q 0 900000 900000 0"};

template <typename List>
auto pick(const List& list, Random& random) {
  return list[random.bits() % std::size(list)];
}

std::vector<std::size_t> offsets_of(const std::string& text, std::string_view part) {
  std::vector<std::size_t> offsets;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    offsets.push_back(at);
  }
  return offsets;
}

std::string number_for(const sim::Field& field, Random& random) {
  const double usual = random.integer(0, 40);
  const double choices[] = {field.min, field.max, 0, 1e-9, 1, usual, usual, -usual, usual / 40};
  return fmt::format("{}", std::clamp(pick(choices, random), field.min, field.max));
}

std::string keys_for(const sim::Table& table, Random& random);

std::string constant_for(const sim::Field& field, Random& random) {
  using enum sim::FieldType;
  const auto numbers = [&](int count) {
    std::string list = "[";
    while (count-- > 0) list += number_for(field, random) + (count > 0 ? ", " : "]");
    return list;
  };
  constexpr const char* kIds[] = {"a", "b", "c"};
  constexpr const char* kTexts[] = {"a", "b", "a.png", "left", "KeyA", "''"};
  switch (field.type) {
    case kNumber:
    case kInteger:
      return number_for(field, random);
    case kBoolean:
      return random.chance(0.5) ? "true" : "false";
    case kChoice:
      return pick(field.choices(), random);
    case kColor:
      return random.chance(0.5) ? "red" : "'#08f8'";
    case kColors:
      return random.chance(0.5) ? "[red]" : "[red, transparent, blue]";
    case kPoint:
      return numbers(2);
    case kRect:
      return numbers(4);
    case kNumbers:
      return numbers(random.integer(1, 3));
    case kPath:
      return pick(kHardPaths, random);
    case kTexture:
      return "a.png";
    case kId:
      return pick(kIds, random);
    case kAnchor:
      return random.chance(0.5) ? pick(kIds, random) : numbers(2);
    case kGroup:
      return "{" + keys_for(field.table(), random) + "}";
    case kGroups:
      return "[{" + keys_for(field.table(), random) + "}]";
    case kNamed:
      return "{a: {" + keys_for(field.table(), random) + "}}";
    default:
      return pick(kTexts, random);
  }
}

std::string entry_for(const sim::Field& field, Random& random) {
  std::string value = constant_for(field, random);
  if (field.can_animate() && random.chance(0.3)) {
    value = fmt::format("{{keys: {{0: {}, 0.05: {}}}}}", value, constant_for(field, random));
  }
  return fmt::format("{}: {}, ", field.name, value);
}

// Those that it needs, and perhaps one more.
std::string keys_for(const sim::Table& table, Random& random) {
  const std::size_t extra = random.bits() % table.fields().size();
  std::string keys;
  for (std::size_t i = 0; i < table.fields().size(); ++i) {
    const sim::Field& field = table.fields()[i];
    if (field.name != "kind" && (field.required || i == extra)) keys += entry_for(field, random);
  }
  return keys;
}

}  // namespace

std::string with_hard_number(std::string input, Random& random) {
  const std::size_t digit = input.find_first_of("0123456789", random.bits() % (input.size() + 1));
  if (digit == std::string::npos) return input;
  const std::size_t start = input.find_last_not_of("0123456789.-", digit) + 1;
  const std::size_t end = std::min(input.find_first_not_of("0123456789.e", digit), input.size());
  return input.replace(start, end - start, pick(kHardNumbers, random));
}

std::string with_lines_varied(std::string input, Random& random) {
  const std::vector<std::size_t> ends = offsets_of(input, "\n");
  if (ends.size() < 2 || random.chance(0.7)) return with_hard_number(std::move(input), random);
  const std::size_t index = random.bits() % (ends.size() - 1);
  const std::string line = input.substr(ends[index], ends[index + 1] - ends[index]);
  if (random.chance(0.6)) input.erase(ends[index], line.size());
  if (random.chance(0.8)) input.insert(pick(offsets_of(input, "\n"), random), line);
  return input;
}

// The seeds write each object as `{kind: NAME, ...}`, and end with the list of objects.
std::string with_scene_varied(std::string input, Random& random) {
  const sim::Kind& kind = *pick(sim::all_kinds(), random);
  const std::string opening = fmt::format("{{kind: {}, ", kind.name);
  if (const auto offsets = offsets_of(input, opening); !offsets.empty()) {
    const sim::Field field = pick(kind.table.fields(), random);
    return input.insert(pick(offsets, random) + opening.size(), entry_for(field, random));
  }
  if (random.chance(0.1)) return input + "- " + opening + keys_for(kind.table, random) + "}\n";
  if (random.chance(0.05)) {
    const std::string entry = entry_for(pick(sim::authored_scene_table().fields(), random), random);
    return entry.substr(0, entry.size() - 2) + "\n" + input;
  }
  return random.chance(0.8) ? with_scene_varied(std::move(input), random)
                            : with_lines_varied(std::move(input), random);
}

}  // namespace tendril::fuzz
