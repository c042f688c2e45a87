#include "server/src/edits/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/src/scenes/scene_source.h"
#include "server/src/edits/tuning.h"
#include "server/src/failure.h"

namespace tendril::server {

namespace fs = std::filesystem;

Document::Document(const Library& library, fs::path file, std::vector<std::string> overrides,
                   int threads)
    : library_(library),
      file_(std::move(file)),
      fixed_overrides_(std::move(overrides)),
      threads_(threads) {
  reload();
}

std::vector<std::string> Document::overrides() const {
  std::vector<std::string> all = fixed_overrides_;
  for (const sim::Setting& edit : history_.edits())
    all.push_back(edit.path + "=" + edit.value_json);
  return all;
}

void Document::load() {
  const bool unedited = history_.edits().empty();
  const auto read = [&](const fs::path& file, std::size_t limit_bytes) {
    stamps_[file] = library_.stamp(file);  // first, so that a write during the read is noticed
    std::string bytes = library_.read(file, limit_bytes);
    if (unedited && file == file_) unedited_text_ = bytes;
    return bytes;
  };
  stamps_.clear();
  scene_ = sim::load_scene(file_, {overrides(), read, threads_, &textures_});
  error_.reset();
}

void Document::reload() {
  applied_ = history_;
  machine_failed_ = false;
  try {
    load();
  } catch (const InputError& error) {
    error_ = error;
  } catch (const std::exception& failure) {
    error_ = InputError({file_.string()}, cause_of(failure));
    machine_failed_ = true;
  }
}

void Document::apply_edits() {
  // Undoing is never refused: it may be the way out of a conflict with the file.
  if (error_ || history_.can_redo() || history_.edits().empty() || files_have_changed()) {
    return reload();
  }
  const auto stamps = stamps_;
  try {
    load();
    applied_ = history_;
  } catch (...) {
    history_ = applied_;
    stamps_ = stamps;
    throw;
  }
}

bool Document::files_have_changed() const {
  return std::any_of(stamps_.begin(), stamps_.end(),
                     [&](const auto& seen) { return library_.stamp(seen.first) != seen.second; });
}

std::string Document::read_text() const { return library_.read(file_, kMaxSceneBytes); }

Scene Document::load_text(const std::string& text, std::vector<std::string> overrides) const {
  const auto read = [&](const fs::path& file, std::size_t limit_bytes) {
    if (file != file_) return library_.read(file, limit_bytes);
    if (text.size() <= limit_bytes) return text;
    throw InputError({file.string()},
                     fmt::format("the file would pass the limit of {} MB", limit_bytes >> 20));
  };
  return sim::load_scene(file_, {std::move(overrides), read, threads_});
}

void Document::save(bool despite_changes) {
  const Edits& edits = history_.edits();
  if (edits.empty()) return;
  const std::string text = read_text();
  if (text != unedited_text_ && !despite_changes) {
    throw ConflictError({file_.string()},
                        "the file has changed since these edits began, so nothing was saved");
  }
  std::vector<std::string> lasting = fixed_overrides_;
  std::erase_if(lasting, [&](const std::string& given) {
    return std::any_of(edits.begin(), edits.end(), [&](const sim::Setting& edit) {
      return given.starts_with(edit.path + "=") || given.starts_with(edit.path + ".");
    });
  });
  library_.write(file_, text_with_edits(text, lasting));
  fixed_overrides_ = std::move(lasting);
  history_ = {};
  reload();
}

// The text is loaded before it is trusted. Where an edit reached other objects through an anchor,
// they are given their old values back.
std::string Document::text_with_edits(const std::string& text,
                                      const std::vector<std::string>& lasting_overrides) const {
  const Scene wanted = load_text(text, overrides());
  std::string edited = text;
  Edits missing = history_.edits();
  for (int round = 0; round < 3 && !missing.empty(); ++round) {
    edited = sim::with_settings(edited, wanted.object_ids(), missing);
    missing = Tuning(load_text(edited, lasting_overrides)).settings_to_match(Tuning(wanted));
  }
  if (missing.empty()) return edited;
  throw InputError({file_.string()},
                   fmt::format("{} has no place in the file as it is written, so nothing was "
                               "saved; copy the edits as flags and make them by hand",
                               missing.front().path));
}

}  // namespace tendril::server
