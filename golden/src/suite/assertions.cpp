#include "golden/src/suite/assertions.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "sim/src/inspect/json.h"
#include "support/src/text.h"

namespace tendril::golden {
namespace {

using Json = nlohmann::json;
using Check = sim::Expectation::Check;

std::string shown(const Json& value) {
  constexpr std::size_t kLongest = 120;
  const std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

// These take one step off the front of `path`, and throw InputError if it leads nowhere.

// The longest key wins, since an id may hold dots.
const Json& member(const Json& object, std::string_view& path) {
  for (std::size_t end = path.size(); end != std::string_view::npos && end > 0;
       end = path.rfind('.', end - 1)) {
    const auto found = object.find(path.substr(0, end));
    if (found == object.end()) continue;
    path.remove_prefix(std::min(end + 1, path.size()));
    return *found;
  }
  std::vector<std::string_view> keys;
  for (const auto& entry : object.get_ref<const Json::object_t&>()) keys.push_back(entry.first);
  const std::string_view key = path.substr(0, path.find('.'));
  throw InputError(
      fmt::format(R"(`tendril inspect` shows no "{}" there{})", key, did_you_mean(key, keys)));
}

const Json& element(const Json& list, std::string_view& path) {
  const std::string_view step = path.substr(0, path.find('.'));
  const auto size = static_cast<std::int64_t>(list.is_array() ? list.size() : 0);
  std::int64_t index = size;
  const char* end = std::from_chars(step.data(), step.data() + step.size(), index).ptr;
  if (end != step.data() + step.size() || index < -size || index >= size) {
    throw InputError(fmt::format(R"(there is no "{}" in {})", step, shown(list)));
  }
  path.remove_prefix(std::min(step.size() + 1, path.size()));
  return list[index < 0 ? index + size : index];
}

// Between two numbers, or two lists of them.
double distance(const Json& got, const Json& wanted) {
  if (got.is_number() && wanted.is_number())
    return std::abs(got.get<double>() - wanted.get<double>());
  if (!got.is_array() || !wanted.is_array() || got.size() != wanted.size()) {
    throw InputError(fmt::format("cannot measure from {} to {}", shown(got), shown(wanted)));
  }
  double sum = 0;
  for (std::size_t i = 0; i < got.size(); ++i) {
    const double apart = distance(got[i], wanted[i]);
    sum += apart * apart;
  }
  return std::sqrt(sum);
}

void check(const sim::Expectation& expectation, const Json& objects) {
  const Json* got = &objects;
  for (std::string_view path = expectation.path; !path.empty();) {
    got = got->is_object() ? &member(*got, path) : &element(*got, path);
  }
  const Json wanted = expectation.check == Check::kCount ? Json(expectation.count)
                                                         : Json(sim::json_of(expectation.wanted));
  if (expectation.check == Check::kNear) {
    const double apart = distance(*got, wanted);
    if (apart <= expectation.within) return;
    throw InputError(fmt::format("expected within {} of {}, got {}, which is {:.4g} away",
                                 expectation.within, shown(wanted), shown(*got), apart));
  }
  if (expectation.check == Check::kCount) {
    if (!got->is_structured())
      throw InputError(fmt::format("{} is not a list to count", shown(*got)));
    if (wanted == got->size()) return;
    throw InputError(fmt::format("expected a count of {}, got {}", shown(wanted), got->size()));
  }
  if (*got != wanted)
    throw InputError(fmt::format("expected {}, got {}", shown(wanted), shown(*got)));
}

}  // namespace

std::optional<std::string> find_unmet(const sim::Expectation& expectation, const Pose& pose) {
  try {
    check(expectation, sim::inspect_objects(pose));
    return std::nullopt;
  } catch (const InputError& unmet) {
    const Place& place = expectation.place;
    return fmt::format("{}:{}:{}: {}", place.file, place.line, place.column, unmet.cause());
  }
}

}  // namespace tendril::golden
