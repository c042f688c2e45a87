#include "sim/src/fields/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "sim/src/fields/read_settings.h"

namespace tendril::sim {

bool Value::animated() const {
  return std::any_of(tracks.begin(), tracks.end(),
                     [](const Track& track) { return track.motion != Track::Motion::kConstant; });
}

Settings Settings::at(double seconds) const {
  Settings later = *this;
  later.seconds_ = seconds;
  return later;
}

const Value* Settings::find(std::string_view name) const {
  const std::size_t index = table().index_of(name);
  return index < data_->values.size() ? data_->values[index].get() : nullptr;
}

const Value& Settings::value(std::string_view name) const {
  const Value* found = find(name);
  if (found == nullptr) throw std::logic_error("no setting " + std::string(name));
  return *found;
}

bool Settings::has(std::string_view name) const { return find(name) != nullptr; }

bool Settings::given(std::string_view name) const { return has(name) && value(name).given; }

bool Settings::animated(std::string_view name) const { return has(name) && value(name).animated(); }

bool Settings::any_animated(std::initializer_list<std::string_view> names) const {
  return std::any_of(names.begin(), names.end(),
                     [&](std::string_view name) { return animated(name); });
}

double Settings::number(std::string_view name) const {
  return value(name).tracks.front().at(seconds_, 0);
}

int Settings::integer(std::string_view name) const {
  return static_cast<int>(std::lround(number(name)));
}

std::vector<double> Settings::numbers(std::string_view name) const {
  std::vector<double> all;
  for (const Track& track : value(name).tracks) {
    for (std::size_t i = 0; i < track.channels(); ++i) all.push_back(track.at(seconds_, i));
  }
  return all;
}

Point Settings::point(std::string_view name) const {
  const std::vector<double> all = numbers(name);
  return {all[0], all[1]};
}

Rect Settings::rect(std::string_view name) const {
  const std::vector<double> all = numbers(name);
  return {all[0], all[1], all[2], all[3]};
}

std::vector<Color> Settings::colors(std::string_view name) const {
  const std::vector<double> all = numbers(name);
  const auto level = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(all[i])); };
  std::vector<Color> found;
  for (std::size_t i = 0; i < all.size(); i += 4) {
    found.push_back({level(i), level(i + 1), level(i + 2), level(i + 3)});
  }
  return found;
}

const std::string& Settings::text(std::string_view name) const { return value(name).text; }

const Path& Settings::path(std::string_view name) const { return value(name).path; }

std::optional<Settings> Settings::group(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  return value(name).groups.front().at(seconds_);
}

std::vector<Settings> Settings::groups(std::string_view name) const {
  std::vector<Settings> all;
  if (!has(name)) return all;
  for (const Settings& inner : value(name).groups) all.push_back(inner.at(seconds_));
  return all;
}

double Settings::travel(std::string_view name, std::size_t channel) const {
  for (const Track& track : value(name).tracks) {
    if (channel < track.channels()) return track.travel(seconds_, channel);
    channel -= track.channels();
  }
  return 0;
}

void Settings::replace(std::string_view name, std::shared_ptr<const Value> value) {
  Data changed = *data_;
  changed.values.at(table().index_of(name)) = std::move(value);
  data_ = std::make_shared<const Data>(std::move(changed));
}

void Settings::assume(std::string_view name, const Json& value) {
  if (has(name)) return;
  Field field = table().fields().at(table().index_of(name));
  field.in(field.unit, -HUGE_VAL, HUGE_VAL);
  replace(name, read_default(field, value.compact()));
}

std::string_view Settings::choose(std::initializer_list<std::string_view> names) {
  const auto in_file = [&](std::string_view name) { return place(name).line > 0; };
  std::string_view chosen;
  for (std::string_view name : names) {
    if (!given(name)) continue;
    if (!chosen.empty()) {
      if (in_file(chosen) == in_file(name)) {
        fail(name, fmt::format(R"(give either "{}" or "{}", not both)", chosen, name));
      }
      if (in_file(name)) std::swap(name, chosen);
      replace(chosen, nullptr);
    }
    chosen = name;
  }
  return chosen;
}

Place Settings::place(std::string_view name) const {
  return given(name) ? value(name).place : data_->place;
}

void Settings::fail(std::string_view name, const std::string& cause) const {
  throw InputError(place(name), about(data_->owner, cause));
}

Json Settings::json(const Field& field) const {
  using enum FieldType;
  const std::string_view name = field.name;
  if (!has(name)) return field.type == kGroup ? Json(false) : Json();
  switch (field.type) {
    case kNumber:
      return number(name);
    case kInteger:
      return integer(name);
    case kBoolean:
      return flag(name);
    case kColor:
      return color(name);
    case kColors:
      return Json::list(colors(name));
    case kAnchor:
      return value(name).tracks.empty() ? Json(text(name)) : Json(point(name));
    case kNumbers:
      return numbers(name).size() == 1 ? Json(number(name)) : Json::list(numbers(name));
    case kPoint:
    case kRect:
      return Json::list(numbers(name));
    case kGroup:
      return group(name)->json();
    case kGroups:
    case kNamed: {
      Json all = field.type == kNamed ? Json::map() : Json::list();
      std::size_t index = 0;
      for (const Settings& inner : groups(name)) {
        field.type == kNamed ? all.add(value(name).names[index++], inner.json())
                             : all.push(inner.json());
      }
      return all;
    }
    default:
      return text(name);
  }
}

Json Settings::json() const {
  Json all = Json::map();
  for (const Field& field : table().fields()) {
    if (has(field.name) || field.type == FieldType::kGroup) all.add(field.name, json(field));
  }
  return all;
}

std::string Settings::motion_signature(bool all_fields) const {
  std::string signature;
  for (const Field& field : table().fields()) {
    if (!has(field.name)) continue;
    const bool counts = all_fields || field.motion;
    std::string part;
    if (field.table != nullptr) {
      for (const Settings& inner : groups(field.name)) part += inner.motion_signature(counts);
      if (counts) part += Json::list(value(field.name).names).compact();
    } else if (counts) {
      part = animated(field.name) ? value(field.name).source.compact() : json(field).compact();
    }
    if (!part.empty()) signature += fmt::format("{}({})", field.name, part);
  }
  return signature;
}

}  // namespace tendril::sim
