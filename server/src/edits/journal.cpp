#include "server/src/edits/journal.h"

#include <tendril/error.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tendril::server {

using Json = nlohmann::ordered_json;

namespace {

// Without ".json", so that a search of a folder never takes it for a scene.
constexpr const char* kFileName = "edits";
constexpr int kFormat = 1;
constexpr int kMaxFolders = 64;

Json json_of(const std::vector<Edit>& edits) {
  Json all = Json::array();
  for (const Edit& edit : edits) {
    all.push_back({{"object", edit.object},
                   {"field", edit.field},
                   {"part", edit.part},
                   {"file_version", edit.file_version},
                   {"sibling_count", edit.sibling_count},
                   {"part_count", edit.part_count}});
    if (edit.value) all.back()["value"] = *edit.value;
  }
  return all;
}

Json json_of(const Sketch& sketch) {
  return {sketch.id, sketch.kind, sketch.is_named, sketch.traits};
}

std::vector<Edit> edits_of(const Json& all, const Roster& roster) {
  std::vector<Edit> edits;
  for (const Json& json : all) {
    Edit edit{json.at("object"),       json.at("field"),         json.at("part"),      std::nullopt,
              json.at("file_version"), json.at("sibling_count"), json.at("part_count")};
    if (edit.object >= roster.entries.size()) throw InputError("an edit has no object");
    if (json.contains("value")) edit.value = json["value"].get<sim::Literal>();
    edits.push_back(std::move(edit));
  }
  return edits;
}

Sketch sketch_of(const Json& json) { return {json.at(0), json.at(1), json.at(2), json.at(3)}; }

std::pair<History, Roster> parse(const std::string& text) {
  const Json json = Json::parse(text);
  if (json.at("tendril_edits") != kFormat) throw InputError("the edits are in a newer format");
  Roster roster;
  for (const Json& entry : json.at("roster")) {
    roster.entries.push_back({sketch_of(entry.at("last_seen")), entry.at("is_present")});
  }
  for (const Json& object : json.at("objects")) roster.objects.push_back(sketch_of(object));
  History history{.shelf = edits_of(json.at("shelf"), roster)};
  for (const Json& gesture : json.at("gestures")) {
    history.gestures.push_back(
        {gesture.at("person"), edits_of(gesture.at("edits"), roster), gesture.at("undone_as")});
  }
  return {std::move(history), std::move(roster)};
}

}  // namespace

std::filesystem::path Journal::folder(int number) const {
  return state_.place_for("edits", scene_) / std::to_string(number);
}

void Journal::read(History& history, Roster& roster) {
  for (int number = 0; number < kMaxFolders; ++number) {
    try {
      if (!std::filesystem::exists(folder(number))) break;
      if (!held_.emplace(folder(number), HeldFolder::IfHeld::kGiveUp).is_held()) continue;
      auto kept = parse(held_->read(kFileName));
      // One with nothing unsaved must not hide a later one that has.
      if (kept.first.edits().empty() && std::filesystem::exists(folder(number + 1) / kFileName))
        continue;
      std::tie(history, roster) = std::move(kept);
      return;
    } catch (const std::exception&) {
      continue;  // what cannot be read is left as it is
    }
  }
  held_.reset();
}

void Journal::write(const History& history, const Roster& roster) {
  if (history.gestures.empty() && history.shelf.empty()) {
    if (held_) held_->remove(kFileName);
    return;
  }
  for (int number = 0; !held_; ++number) {
    if (number == kMaxFolders) throw EnvironmentError("too many servers have this scene open");
    std::error_code ignored;
    held_.emplace(folder(number), HeldFolder::IfHeld::kGiveUp);
    if (!held_->is_held() || exists(folder(number) / kFileName, ignored)) held_.reset();
  }

  Json json{{"tendril_edits", kFormat},  {"scene", scene_.string()},
            {"gestures", Json::array()}, {"shelf", json_of(history.shelf)},
            {"roster", Json::array()},   {"objects", Json::array()}};
  for (const Gesture& gesture : history.gestures) {
    json["gestures"].push_back({{"person", gesture.person},
                                {"undone_as", gesture.undone_as},
                                {"edits", json_of(gesture.edits)}});
  }
  for (const auto& [last_seen, is_present] : roster.entries) {
    json["roster"].push_back({{"last_seen", json_of(last_seen)}, {"is_present", is_present}});
  }
  for (const Sketch& object : roster.objects) json["objects"].push_back(json_of(object));
  held_->write(kFileName, json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace tendril::server
