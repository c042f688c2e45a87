// A scene file as its viewers have it: what is on disk, with their unsaved edits on top.

#pragma once

#include <tendril/error.h>
#include <tendril/sim/scene.h>

#include <map>
#include <optional>

#include "server/src/edits/edit_history.h"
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
  // `overrides` are those of --set.
  Document(const Library& library, std::filesystem::path file, std::vector<std::string> overrides,
           int threads);

  const std::filesystem::path& file() const { return file_; }
  // The last that loaded; empty if none has.
  const std::optional<Scene>& scene() const { return scene_; }
  // Why the scene is not that of the present files and edits.
  const std::optional<InputError>& error() const { return error_; }
  // Whether that is no fault of theirs, such as a lack of memory.
  bool machine_failed() const { return machine_failed_; }
  const EditHistory& history() const { return history_; }
  // PATH=VALUE for all by which the scene differs from its file.
  std::vector<std::string> overrides() const;

  // Change it, then call `apply_edits`.
  EditHistory& edit() { return history_; }
  bool has_edits_to_apply() const { return history_.edits() != applied_.edits(); }
  // If the edits break a good scene, takes them back and throws InputError.
  void apply_edits();

  // Looks at the files. Polling sees through bind mounts and network shares, as inotify does not.
  bool files_have_changed() const;
  void reload();

  // Writes the edits into the file. Throws Error, and then changes nothing.
  void save(bool despite_changes);

  std::string read_text() const;
  // The scene that the file would hold with `text` in it. Throws InputError.
  Scene load_text(const std::string& text, std::vector<std::string> overrides = {}) const;

 private:
  void load();
  std::string text_with_edits(const std::string& text,
                              const std::vector<std::string>& lasting_overrides) const;

  const Library& library_;
  std::filesystem::path file_;
  std::vector<std::string> fixed_overrides_;
  int threads_;

  EditHistory history_;
  EditHistory applied_;
  std::optional<Scene> scene_;
  std::optional<InputError> error_;
  bool machine_failed_ = false;
  sim::MadeTextures textures_;
  std::map<std::filesystem::path, FileStamp> stamps_;
  std::string unedited_text_;  // the file when it was last loaded without edits
};

}  // namespace tendril::server
