#include "server/src/edits/document.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "authoring/src/scenes/scene_source.h"
#include "server/src/failure.h"
#include "support/src/hash.h"

namespace tendril::server {
namespace {

namespace fs = std::filesystem;

constexpr int kMostRounds = 3;

bool applies(const Change& change) { return change.problem.empty(); }

std::vector<sim::Setting> settings_of(const std::vector<Change>& changes) {
  std::vector<sim::Setting> settings;
  for (const Change& change : changes) {
    if (applies(change)) settings.push_back(change.setting);
  }
  return settings;
}

std::vector<std::string> with_changes(std::vector<std::string> overrides,
                                      const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    if (applies(change))
      overrides.push_back(change.setting.path + "=" + text_of(change.setting.value));
  }
  return overrides;
}

}  // namespace

Document::Document(const Library& library, const StateFolder& state, fs::path file,
                   std::vector<std::string> flags, int threads)
    : library_(library),
      file_(std::move(file)),
      flags_(std::move(flags)),
      threads_(threads),
      journal_(state, library.true_name_of(file_)) {
  journal_.read(history_, roster_);
  reload();
}

std::vector<std::string> Document::overrides() const { return with_changes(flags_, changes_); }

bool Document::has_conflict() const {
  return std::ranges::any_of(changes_, [&](const Change& change) {
    return applies(change) && std::ranges::any_of(change.edits, [&](const Edit& edit) {
             return edit.file_version != file_version_;
           });
  });
}

bool Document::files_have_changed() const {
  return std::ranges::any_of(
      stamps_, [&](const auto& seen) { return library_.stamp(seen.first) != seen.second; });
}

void Document::reload() {
  machine_failed_ = false;
  stamps_ = {{file_, library_.stamp(file_)}};
  try {
    std::string text = library_.read(file_, kMaxSceneBytes);
    unedited_ = load(text, flags_, unedited_textures_);
    text_ = std::move(text);
    file_version_ = hash_bytes(text_);
    error_.reset();
    roster_.follow(*unedited_);
    apply_what_loads();
  } catch (const InputError& error) {
    error_ = error;
  } catch (const std::exception& failure) {
    error_ = InputError({file_.string()}, cause_of(failure));
    machine_failed_ = true;
  }
}

Scene Document::load(const std::string& text, std::vector<std::string> overrides,
                     sim::MadeTextures& textures) {
  const auto read = [&](const fs::path& file, std::size_t limit_bytes) {
    if (file == file_) return text;
    stamps_.try_emplace(file, library_.stamp(file));  // first, so that a write meanwhile is noticed
    return library_.read(file, limit_bytes);
  };
  return sim::load_scene(file_, {std::move(overrides), read, threads_, &textures});
}

Scene Document::load_with(const std::vector<Change>& changes) {
  if (std::ranges::any_of(changes, applies)) {
    textures_.images.insert(unedited_textures_.images.begin(), unedited_textures_.images.end());
    textures_.textures.insert(unedited_textures_.textures.begin(),
                              unedited_textures_.textures.end());
    return load(text_, with_changes(flags_, changes), textures_);
  }
  textures_ = {};
  return *unedited_;
}

void Document::apply_what_loads() {
  before_unapplied_.reset();
  changes_ = pending().changes();
  scene_ = unedited_;
  std::vector<Change> admitted;
  admit(changes_, admitted);
  keep_edits();
}

// Halves the changes until it finds those that the scene cannot take, and gives them their problem.
void Document::admit(std::span<Change> untried, std::vector<Change>& admitted) {
  const std::size_t count_before = admitted.size();
  admitted.insert(admitted.end(), untried.begin(), untried.end());
  try {
    scene_ = load_with(admitted);
    return;
  } catch (const std::exception& failure) {
    admitted.resize(count_before);
    if (untried.size() == 1 && applies(untried.front()))
      untried.front().problem = cause_of(failure);
  }
  if (untried.size() <= 1) return;
  admit(untried.first(untried.size() / 2), admitted);
  admit(untried.subspan(untried.size() / 2), admitted);
}

void Document::keep_edits() {
  pending().forget_all_but(changes_);
  try {
    journal_.write(history_, roster_);
    why_unkept_.clear();
  } catch (const Error& error) {
    why_unkept_ = error.cause();
  }
}

PendingEdits Document::pending() {
  if (!unedited_) throw InputError("the scene has not loaded; mend its error first");
  return {*unedited_, file_version_, history_, roster_};
}

void Document::change_history(const std::function<void(PendingEdits&)>& change) {
  PendingEdits edits = pending();
  if (!before_unapplied_) before_unapplied_ = history_;
  change(edits);
}

void Document::set(const Author& author, const std::string& path, const sim::Literal& value) {
  change_history([&](PendingEdits& edits) { edits.set(author, path, value, *scene_); });
}

void Document::move_point(const Author& author, const std::string& path, std::size_t index,
                          Point to) {
  change_history([&](PendingEdits& edits) { edits.move_point(author, path, index, to); });
}

void Document::apply_edits() {
  std::optional<History> before = std::exchange(before_unapplied_, std::nullopt);
  if (!before) return;
  try {
    std::vector<Change> changes = pending().changes();
    bool some_are_set_aside = false;
    for (Change& change : changes) {
      const auto old = std::ranges::find(changes_, change.setting, &Change::setting);
      if (!applies(change) || old == changes_.end() || applies(*old)) continue;
      if (old->edits.front().object != change.edits.front().object) continue;
      change.problem = old->problem;
      some_are_set_aside = true;
    }
    scene_ = load_with(changes);
    changes_ = std::move(changes);
    if (some_are_set_aside) return apply_what_loads();  // this edit may have made room for them
  } catch (...) {
    history_ = std::move(*before);
    throw;
  }
  keep_edits();
}

void Document::discard(const Author& author,
                       const std::function<bool(const Change&)>& is_unwanted) {
  std::vector<Edit> removals;
  for (const Change& change : changes_) {
    if (!is_unwanted(change)) continue;
    for (const Edit& edit : change.edits) removals.push_back(edit.taken_away());
  }
  history_.add(author, removals);
  apply_what_loads();
}

void Document::undo(const std::string& person, const History::MayAdopt& may_adopt) {
  if (unedited_) history_.undo(person, may_adopt);
  apply_what_loads();
}

void Document::redo(const std::string& person) {
  if (unedited_) history_.redo(person);
  apply_what_loads();
}

Scene Document::load_text(const std::string& text, std::vector<std::string> overrides) const {
  return load_texts({{library_.true_name_of(file_), text}}, std::move(overrides));
}

Scene Document::load_texts(const Texts& texts, std::vector<std::string> overrides) const {
  const auto read = [&](const fs::path& file, std::size_t limit_bytes) {
    const auto found = texts.find(library_.true_name_of(file));
    if (found == texts.end()) return library_.read(file, limit_bytes);
    const std::string& text = found->second;
    if (text.size() <= limit_bytes) return text;
    throw InputError({file.string()},
                     fmt::format("the file would pass the limit of {} MB", limit_bytes >> 20));
  };
  sim::MadeTextures textures = textures_.images.empty() ? unedited_textures_ : textures_;
  return sim::load_scene(file_, {std::move(overrides), read, threads_, &textures});
}

void Document::replace_text(const std::string& text) const {
  if (library_.read(file_, kMaxSceneBytes) != text_) {
    throw ConflictError({file_.string()}, "the file has just changed, so nothing was written");
  }
  library_.write(file_, text);
}

std::vector<fs::path> Document::save(bool despite_changes, bool to_parts) {
  if (!to_parts || library_.is_built_in()) library_.check_writable(file_);
  if (error_) throw InputError("the file has a mistake; mend it, and then save");
  if (std::ranges::none_of(changes_, applies)) throw InputError("there are no edits to save");
  if (has_conflict() && !despite_changes) {
    throw ConflictError({file_.string()},
                        "the file has changed since these edits began, so nothing was saved");
  }
  std::vector<std::string> lasting = flags_;
  std::erase_if(lasting, [&](const std::string& flag) {
    std::string path = flag.substr(0, flag.find('='));
    std::ranges::replace(path, '[', '.');
    return std::ranges::any_of(changes_, [&](const Change& change) {
      return applies(change) && lies_within(path, change.setting.path);
    });
  });
  const fs::path own = library_.true_name_of(file_);
  Texts texts{{own, text_}};
  if (to_parts) edit_parts(texts, lasting);
  edit_scene(texts, lasting, to_parts);
  if (to_parts && texts.at(own) == text_) texts.erase(own);
  std::vector<fs::path> written;
  for (const auto& [file, text] : texts) library_.check_writable(written.emplace_back(file));
  if (const auto scene = texts.extract(own)) replace_text(scene.mapped());
  for (const auto& [file, text] : texts) library_.write(file, text);

  flags_ = std::move(lasting);
  pending().shelve_what_is_off();
  Gesture left;
  for (const Change& change : changes_) {
    if (!applies(change))
      left.edits.insert(left.edits.end(), change.edits.begin(), change.edits.end());
  }
  history_.gestures.clear();
  if (!left.edits.empty()) history_.gestures.push_back(std::move(left));
  if (history_.gestures.empty() && history_.shelf.empty()) roster_ = {};
  reload();
  keep_edits();  // even if the file has been broken since
  return written;
}

// Where an edit reached its object's neighbours through an anchor, they get their old values back.
void Document::edit_parts(Texts& texts, const std::vector<std::string>& lasting_flags) const {
  std::set<sim::Address> done;
  std::set<std::string> groups;  // that the edited objects are in
  const auto group_of = [](const std::string& id) { return id.substr(0, id.rfind('/') + 1); };
  std::vector<sim::Setting> missing = settings_of(changes_);
  for (int round = 0; round < kMostRounds && !missing.empty(); ++round) {
    const std::set<sim::Address> done_before = done;
    for (const sim::Setting& setting : missing) {
      const std::optional<sim::Address> address = sim::shared_address_of(*scene_, setting.id());
      if (!address || done_before.contains(*address)) continue;
      if (round == 0) groups.insert(group_of(setting.id()));
      if (!groups.contains(group_of(setting.id()))) continue;
      const fs::path file = library_.true_name_of(address->file);
      if (!texts.contains(file)) texts[file] = library_.read(address->file, kMaxSceneBytes);
      texts[file] = sim::with_setting(texts[file], *address, setting);
      done.insert(*address);
    }
    missing = sim::settings_to_match(load_texts(texts, lasting_flags), *scene_);
  }
}

// The text is loaded before it is trusted. Where an edit reached other objects through an anchor,
// they are given their old values back.
void Document::edit_scene(Texts& texts, const std::vector<std::string>& lasting_flags,
                          bool to_parts) const {
  const Scene wanted = to_parts ? load_texts(texts, overrides()) : *scene_;
  std::string& edited = texts.at(library_.true_name_of(file_));
  std::vector<sim::Setting> missing = settings_of(changes_);
  std::erase_if(missing, [&](const sim::Setting& setting) {
    return to_parts && sim::shared_address_of(wanted, setting.id());
  });
  for (int round = 0; round < kMostRounds; ++round) {
    for (const sim::Setting& setting : missing)
      edited = sim::with_setting(edited, sim::address_of(wanted, setting.id()), setting);
    missing = sim::settings_to_match(load_texts(texts, lasting_flags), wanted);
    if (missing.empty()) return;
  }
  throw InputError({file_.string()},
                   fmt::format("{} has no place in the file as it is written, so nothing was "
                               "saved; copy the edits as flags and make them by hand",
                               missing.front().path));
}

}  // namespace tendril::server
