// A scene file as its viewers have it: what is on disk, with their unsaved edits on top.

#pragma once

#include <tendril/error.h>
#include <tendril/sim/scene.h>

#include <map>
#include <optional>

#include "server/src/edits/journal.h"
#include "server/src/edits/pending_edits.h"
#include "server/src/files/library.h"
#include "sim/src/assets/textures/made_textures.h"
#include "sim/src/document/node.h"

namespace tendril::server {

using sim::kMaxSceneBytes;

// Saving was refused because the file is no longer the one that was edited.
class ConflictError : public InputError {
 public:
  using InputError::InputError;
};

class Document {
 public:
  // `flags` are the values of --set. Takes up the edits that an earlier run left.
  Document(const Library& library, const StateFolder& state, std::filesystem::path file,
           std::vector<std::string> flags, int threads);

  const std::filesystem::path& file() const { return file_; }
  // The last that loaded, with the edits that apply to it; empty if none has.
  const std::optional<Scene>& scene() const { return scene_; }
  // Why the scene is not that of the present files.
  const std::optional<InputError>& error() const { return error_; }
  // Whether that is no fault of theirs, such as a lack of memory.
  bool machine_failed() const { return machine_failed_; }

  const History& history() const { return history_; }
  const std::vector<Change>& changes() const { return changes_; }
  // PATH=VALUE for all by which the scene differs from its file.
  std::vector<std::string> overrides() const;
  // Whether a change that applies was made to another version of the file.
  bool has_conflict() const;
  // Why the edits would not outlast the server. Empty if they would.
  const std::string& why_unkept() const { return why_unkept_; }

  // These wait for `apply_edits`, so that a burst of them loads the scene once. They throw
  // InputError.
  void set(const Author& author, const std::string& path, const sim::Literal& value);
  void move_point(const Author& author, const std::string& path, std::size_t index, Point to);
  bool has_edits_to_apply() const { return before_unapplied_.has_value(); }
  // If they break the scene, takes them back and throws InputError.
  void apply_edits();

  // These are never refused. Edits that do not load without the ones taken away are set aside.
  void discard(const Author& author, const std::function<bool(const Change&)>& is_unwanted);
  void undo(const std::string& person, const History::MayAdopt& may_adopt);
  void redo(const std::string& person);

  // Looks at the files. Polling sees through bind mounts and network shares, as inotify does not.
  bool files_have_changed() const;
  void reload();

  // Writes the changes that apply into the file or, `to_parts`, where all uses of their objects
  // share them. Returns the files that it wrote. Throws Error, and then changes nothing.
  std::vector<std::filesystem::path> save(bool despite_changes, bool to_parts);

  // Of the file, when it last loaded.
  const std::string& text() const { return text_; }
  // The scene that the file would hold with `text` in it. Throws InputError.
  Scene load_text(const std::string& text, std::vector<std::string> overrides = {}) const;
  // Throws ConflictError if the file no longer holds `text()`, and Error.
  void replace_text(const std::string& text) const;

 private:
  // What files would hold, by their true names.
  using Texts = std::map<std::filesystem::path, std::string>;

  PendingEdits pending();
  void change_history(const std::function<void(PendingEdits&)>& change);
  Scene load(const std::string& text, std::vector<std::string> overrides,
             sim::MadeTextures& textures);
  Scene load_with(const std::vector<Change>& changes);
  void apply_what_loads();
  void admit(std::span<Change> untried, std::vector<Change>& admitted);
  void keep_edits();
  Scene load_texts(const Texts& texts, std::vector<std::string> overrides) const;
  void edit_parts(Texts& texts, const std::vector<std::string>& lasting_flags) const;
  void edit_scene(Texts& texts, const std::vector<std::string>& lasting_flags, bool to_parts) const;

  const Library& library_;
  std::filesystem::path file_;
  std::vector<std::string> flags_;
  int threads_;

  std::string text_;
  std::uint64_t file_version_ = 0;
  std::optional<Scene> unedited_;
  std::optional<Scene> scene_;
  std::optional<InputError> error_;
  bool machine_failed_ = false;
  sim::MadeTextures unedited_textures_;
  sim::MadeTextures textures_;
  std::map<std::filesystem::path, FileStamp> stamps_;

  History history_;
  Roster roster_;
  std::optional<History> before_unapplied_;
  std::vector<Change> changes_;
  Journal journal_;
  std::string why_unkept_;
};

}  // namespace tendril::server
