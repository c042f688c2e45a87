#include "sim/src/world/changes.h"
#include "sim/src/model/lifetime.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sim/src/assets/assets.h"
#include "sim/src/model/build_context.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using enum FieldType;

[[noreturn]] void refuse(const std::string& path, const std::string& why) {
  throw InputError(fmt::format("cannot set {}: {}", in_quotes(path), why));
}

std::string take_name(std::string_view& rest) {
  const std::string name(rest.substr(0, rest.find('.')));
  rest.remove_prefix(std::min(rest.size(), name.size() + 1));
  return name;
}

const Field& field_named(const Table& table, const std::string& name, const std::string& path) {
  const std::size_t index = table.index_of(keyword(name));
  if (index < table.fields().size()) return table.fields()[index];
  std::vector<std::string> known;
  for (const Field& field : table.fields()) known.emplace_back(field.name);
  refuse(path, fmt::format("{} has no key {}{}", table.noun(), in_quotes(name),
                           suggest(name, known, "keys")));
}

// The group that holds the path's field.
Settings holder_of(Settings settings, const SettingPath& path) {
  for (const auto& [field, group] : path.hops) settings = settings.groups(*field).at(group);
  return settings;
}

void put(Settings& settings, const SettingPath& path, const Value& value, std::size_t depth = 0) {
  if (depth == path.hops.size())
    return settings.replace(*path.field, std::make_shared<const Value>(value));
  const SettingPath::Hop hop = path.hops[depth];
  settings.change(*hop.field,
                  [&](Value& outer) { put(outer.groups[hop.group], path, value, depth + 1); });
}

Value set_to(Numbers numbers, double since_s = 0, double travelled = 0) {
  return {.origin = Origin::kOverride,
          .tracks = {{.motion = Track::Motion::kSet,
                      .keys = {std::move(numbers)},
                      .times_s = {since_s},
                      .travelled = travelled}}};
}

void remember(Track& track, const Value& before, const Numbers& was, double world_s, double for_s) {
  track.keys.push_back(was);
  track.times_s.push_back(world_s);
  const Track& old = before.tracks.front();
  if (old.motion != Track::Motion::kSet) return;
  for (std::size_t i = 1; i < old.keys.size() && old.times_s[i] >= world_s - for_s - 1; ++i) {
    track.keys.push_back(old.keys[i]);
    track.times_s.push_back(old.times_s[i]);
  }
}

// As many as the setting has, and each within its limits.
Numbers checked(const SetInput& input, const Settings& holder, const Field& field) {
  const bool is_color = field.type == kColor || field.type == kColors;
  const bool is_list = field.type == kNumbers || field.type == kColors;
  const std::size_t item = is_color || field.type == kRect                 ? 4
                           : field.type == kPoint || field.type == kAnchor ? 2
                                                                           : 1;
  const std::size_t given = input.numbers.size();
  const std::size_t wanted = holder.has(field) ? holder.numbers(field).size()
                             : is_list         ? std::max(item, given - given % item)
                                               : item;
  if (given != wanted && (!is_list || given != item)) {
    refuse(input.path,
           is_color
               ? fmt::format("it takes {} colour{}", wanted / 4, wanted > 4 ? "s" : "")
               : fmt::format("it takes {} number{}, not {}", wanted, wanted > 1 ? "s" : "", given));
  }
  const double least = is_color ? 0 : field.min;
  const double most = is_color ? 255 : field.max;
  Numbers numbers;
  for (std::size_t i = 0; i < wanted; ++i) {
    const double number = numbers.emplace_back(input.numbers[i % given]);
    if (!std::isfinite(number) || number < least || number > most)
      refuse(input.path, fmt::format("{} is not from {} to {}", number, least, most));
  }
  return numbers;
}

void enter_groups_of(const SceneObject& object, const SceneData& scene, TextureShelf& textures) {
  if (!object.group) return;
  enter_groups_of(scene.objects[*object.group], scene, textures);
  enter_textures_of(scene.objects[*object.group].settings, textures);
}

}  // namespace

SettingPath SettingPath::find(const SceneData& scene, const std::string& text) {
  std::string_view rest = text;
  const std::string id = take_name(rest);
  if (rest.empty()) refuse(text, "write ID.KEY or scene.KEY, as in hero.at");
  SettingPath path;
  try {
    if (id != "scene") path.object = scene.index_of(id);
  } catch (const InputError& error) {
    refuse(text, error.cause());
  }
  Settings holder = path.object ? scene.objects[*path.object].settings : scene.settings;
  path.field = &field_named(holder.table(), take_name(rest), text);
  while (!rest.empty()) {
    const Groups groups = holder.groups(*path.field);
    if (groups.empty()) {
      const std::string name = in_quotes(path.field->name);
      refuse(text, path.field->type == kGroup ? "the scene leaves " + name + " off"
                                              : name + " has no keys; set all of it");
    }
    const double index =
        path.field->type == kGroups ? parse_number(take_name(rest)).value_or(-1) : 0;
    if (index != std::floor(index) || index < 0 || index >= static_cast<double>(groups.size()) ||
        path.field->type == kNamed)
      refuse(text, fmt::format(R"("{}" has no such item to change)", path.field->name));
    holder = groups[path.hops.emplace_back(Hop{path.field, static_cast<std::size_t>(index)}).group];
    path.field = &field_named(holder.table(), take_name(rest), text);
  }
  const Field& field = *path.field;
  if (!field.can_animate()) refuse(text, "it cannot be animated");
  if (holder.has(field) ? holder.find(field)->tracks.empty() : field.motion)
    refuse(text, "give it numbers in the scene to start from");
  if (!path.object && field.name == kCamera.at.name && holder.offers(kCamera.follow))
    refuse(text, "the camera follows an object");
  return path;
}

// Kinds work out what they can when they are built, unless it depends on an animated key.
void Changes::loosen(SceneObject& object, const SettingPath& path, const Numbers& numbers) {
  const SceneData& scene = SceneData::of(original_);
  const bool moves_members = object.kind->holds_objects && path.hops.empty() && path.field->motion;
  for (ObjectIndex i = *path.object + 1; moves_members && i < object.end; ++i) {
    const SceneObject& member = scene.objects[i];
    if (member.is_carried || !member.object->ground()) continue;
    throw InputError(in_quotes(member.id) + R"( is fixed; animate the group's "at" in the scene)");
  }
  const auto found = loosened_.find(*path.object);
  Loosened next =
      found != loosened_.end() ? found->second : Loosened{scene.objects[*path.object].settings};
  const Settings holder = holder_of(next.settings, path);
  put(next.settings, path, set_to(holder.has(*path.field) ? holder.numbers(*path.field) : numbers));
  TextureShelf textures(scene.settings.get(kScene.textures), scene.seed(), *scene.assets,
                        &scene.assets->textures);
  enter_groups_of(object, scene, textures);
  BuildContext::Tally tally;
  BuildContext context(scene, *path.object, textures, tally);
  object.object = object.kind->build(next.settings, context);

  // Building may have dropped a rival key or filled in a default.
  const Settings before = std::exchange(object.settings, next.settings);
  for (const SettingPath& earlier : next.paths) {
    const Settings changed = holder_of(before, earlier);
    if (changed.has(*earlier.field) && holder_of(next.settings, earlier).has(*earlier.field))
      put(object.settings, earlier, *changed.find(*earlier.field));
  }
  next.paths.push_back(path);
  for (ObjectIndex i = *path.object + 1; moves_members && i < object.end; ++i)
    next_->objects[i].is_carried = true;
  loosened_.insert_or_assign(*path.object, std::move(next));
}

void Changes::add(const PoseData& pose, const SetInput& input) {
  if (!next_) next_ = std::make_shared<SceneData>(pose.data());
  const SettingPath path = SettingPath::find(*next_, input.path);
  Settings& settings = path.object ? next_->objects[*path.object].settings : next_->settings;
  const Settings holder = holder_of(settings, path);
  Numbers numbers = checked(input, holder, *path.field);
  const Value* before = holder.find(*path.field);
  if (path.object && (before == nullptr || before->tracks.front().motion != Track::Motion::kSet)) {
    try {
      loosen(next_->objects[*path.object], path, numbers);
    } catch (const InputError& error) {
      refuse(input.path, error.cause());
    }
  }
  // What a speed has carried so far stays where it is.
  const double now_s = path.object ? pose.clock_s(*path.object, pose.tick) : pose.seconds();
  const double travelled = before != nullptr ? before->tracks.front().travel(now_s, 0) : 0;
  Value value = set_to(std::move(numbers), now_s, travelled);
  if (before != nullptr && settings.offers(kLife)) {
    remember(value.tracks.front(), *before, holder.at(now_s).numbers(*path.field), pose.seconds(),
             std::ranges::max(settings.at(now_s).get(kLife)));
  }
  put(settings, path, value);
}

Scene Changes::take(const PoseData& pose) {
  return next_ ? SceneData::share(std::exchange(next_, nullptr)) : pose.scene;
}

}  // namespace tendril::sim
