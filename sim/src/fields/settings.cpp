#include "sim/src/fields/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace tendril::sim {
namespace {

bool holds_animation(const Value* value) {
  if (value == nullptr) return false;
  return value->animated() || std::ranges::any_of(value->groups, [](const Settings& group) {
           return std::ranges::any_of(group.table().fields(), [&](const Field& field) {
             return holds_animation(group.find(field));
           });
         });
}

}  // namespace

std::string about(const std::string& owner, const std::string& cause) {
  return owner.empty() ? cause : owner + ": " + cause;
}

bool Value::animated() const {
  return std::any_of(tracks.begin(), tracks.end(),
                     [](const Track& track) { return track.motion != Track::Motion::kConstant; });
}

Settings Settings::at(double seconds) const {
  Settings later = *this;
  later.seconds_ = seconds;
  return later;
}

std::size_t Settings::index_of(const Field& key) const {
  const std::size_t index = table().index_of(key.name);
  if (index == data_->values.size() || table().fields()[index].type != key.type) {
    throw std::logic_error(fmt::format("{} has no such key as {}", table().noun(), key.name));
  }
  return index;
}

bool Settings::offers(const Field& key) const {
  return table().index_of(key.name) < data_->values.size() && has(key);
}

const Value& Settings::value(const Field& key) const {
  const Value* found = find(key);
  if (found == nullptr) throw std::logic_error(fmt::format("{} has no value", key.name));
  return *found;
}

double Settings::channel(const Field& key, std::size_t index) const {
  const Track* track = value(key).tracks.data();
  for (; index >= track->channels(); ++track) index -= track->channels();
  return track->at(seconds_, index);
}

std::int64_t Settings::whole(const Field& key) const { return std::llround(channel(key, 0)); }

Numbers Settings::numbers(const Field& field) const {
  Numbers all;
  for (const Track& track : value(field).tracks) {
    for (std::size_t i = 0; i < track.channels(); ++i) all.push_back(track.at(seconds_, i));
  }
  return all;
}

Colors Settings::colors(const Field& field) const {
  const Numbers all = numbers(field);
  const auto level = [&](std::size_t i) { return static_cast<std::uint8_t>(std::lround(all[i])); };
  Colors found;
  for (std::size_t i = 0; i < all.size(); i += 4) {
    found.push_back({level(i), level(i + 1), level(i + 2), level(i + 3)});
  }
  return found;
}

Groups Settings::groups(const Field& field) const {
  Groups all;
  if (!has(field)) return all;
  for (const Settings& inner : value(field).groups) all.push_back(inner.at(seconds_));
  return all;
}

Rect Settings::get(const Key<Rect>& key) const {
  return {channel(key, 0), channel(key, 1), channel(key, 2), channel(key, 3)};
}

Anchor Settings::get(const Key<Anchor>& key) const {
  return {text(key), value(key).tracks.empty() ? Point{} : Point{channel(key, 0), channel(key, 1)}};
}

Group Settings::get(const Key<Group>& key) const {
  return has(key) ? Group(value(key).groups.front().at(seconds_)) : std::nullopt;
}

NamedGroups Settings::get(const Key<NamedGroups>& key) const {
  NamedGroups all;
  for (const Settings& inner : groups(key)) all.emplace_back(value(key).names[all.size()], inner);
  return all;
}

double Settings::travel(const Key<double>& key) const {
  return value(key).tracks.front().travel(seconds_, 0);
}

void Settings::replace(const Field& key, std::shared_ptr<const Value> value) {
  Data changed = *data_;
  changed.values[index_of(key)] = std::move(value);
  data_ = std::make_shared<const Data>(std::move(changed));
}

void Settings::change(const Field& key, const std::function<void(Value&)>& edit) {
  Value changed = value(key);
  edit(changed);
  replace(key, std::make_shared<const Value>(std::move(changed)));
}

void Settings::change_animations(const TrackEdit& edit, const std::string& prefix) {
  for (std::size_t index = 0; index < data_->values.size(); ++index) {
    if (!holds_animation(data_->values[index].get())) continue;
    const Field& field = table().fields()[index];
    const auto name_of = [&](std::size_t item, bool is_listed) {
      return prefix + std::string(field.name) + (is_listed ? "." + std::to_string(item) : "");
    };
    change(field, [&](Value& changed) {
      for (std::size_t i = 0; i < changed.tracks.size(); ++i) {
        if (changed.tracks[i].motion == Track::Motion::kConstant) continue;
        edit(changed.tracks[i], name_of(i, changed.tracks.size() > 1), changed.place);
      }
      for (std::size_t i = 0; i < changed.groups.size(); ++i) {
        changed.groups[i].change_animations(edit,
                                            name_of(i, field.type == FieldType::kGroups) + ".");
      }
    });
  }
}

void Settings::assume_items(const Field& key, const std::vector<Numbers>& items, std::string text) {
  if (has(key)) return;
  Value assumed{.text = std::move(text)};
  for (const Numbers& item : items) assumed.tracks.push_back({.keys = {item}});
  replace(key, std::make_shared<const Value>(std::move(assumed)));
}

void Settings::assume_colors(const Field& key, const Colors& colors) {
  std::vector<Numbers> items;
  for (const Color c : colors) items.push_back({1.0 * c.r, 1.0 * c.g, 1.0 * c.b, 1.0 * c.a});
  assume_items(key, items);
}

const Field* Settings::choose(std::initializer_list<Field> rivals) {
  const auto rank = [&](const Field& key) {
    return std::pair(value(key).origin == Origin::kOverride, value(key).layer);
  };
  const Field* chosen = nullptr;
  for (const Field& key : rivals) {
    if (!given(key)) continue;
    const Field* rival = &table().fields()[index_of(key)];
    if (chosen != nullptr) {
      if (rank(*chosen) == rank(key)) {
        fail(key, fmt::format(R"(give either "{}" or "{}", not both)", chosen->name, key.name));
      }
      if (rank(key) < rank(*chosen)) std::swap(rival, chosen);
      replace(*chosen, nullptr);
    }
    chosen = rival;
  }
  return chosen;
}

void Settings::refuse_beside(const Field& chosen, std::initializer_list<Field> strays) const {
  for (const Field& key : strays) {
    if (given(key)) fail(key, fmt::format(R"("{}" does not go with "{}")", key.name, chosen.name));
  }
}

void Settings::fail(const std::string& cause) const {
  throw InputError(place(), about(data_->owner, cause));
}

void Settings::fail(const Field& key, const std::string& cause) const {
  throw InputError(place(key), about(data_->owner, cause));
}

std::uint64_t Settings::hash(Scope scope) const {
  Hasher hasher;
  for (const Field& field : table().fields()) {
    const Value* found = find(field);
    if (found == nullptr) continue;
    const bool counts = scope == Scope::kAll || field.motion;
    for (const Settings& inner : found->groups) {
      if (const std::uint64_t own = inner.hash(counts ? Scope::kAll : scope)) hasher.add(own);
    }
    if (!counts) continue;
    hasher.add_all(field.name);
    hasher.add_all(found->text);
    for (const std::string& name : found->names) hasher.add_all(name);
    if (!found->offsets.empty()) hasher.add_all(found->offsets);
    for (const Track& track : found->tracks) {
      for (const Numbers& key : track.keys) hasher.add_all(key);
      hasher.add_all(track.times_s);
      hasher.add(std::array{track.rate_hz, track.phase_degrees, track.loop ? 1.0 : 0.0});
      hasher.add(track.ease);
      if (track.motion == Track::Motion::kNoise) hasher.add(track.noise_seed);
    }
  }
  return hasher.value();
}

}  // namespace tendril::sim
