// Edits against one version of a scene's file. It turns what a person asks for into the smallest
// edits that do it, and edits into the settings that they now come to. It loads nothing.

#pragma once

#include "authoring/src/edit/scene_text.h"
#include "authoring/src/edit/tunables.h"
#include "server/src/edits/history.h"

namespace tendril::server {

// One line in the list of unsaved edits.
struct Change {
  sim::Setting setting;
  std::string problem;      // why it no longer applies; empty if it does
  std::vector<Edit> edits;  // that make it up
};

// The functions that add to the history throw InputError for a path that names nothing.
class PendingEdits {
 public:
  // `unedited` is the scene that the file gives, and must outlive this.
  PendingEdits(const Scene& unedited, std::uint64_t file_version, History& history, Roster& roster)
      : unedited_(unedited), file_version_(file_version), history_(history), roster_(roster) {}

  // In the order in which they apply. Edits that change nothing are left out.
  std::vector<Change> changes() const;

  // `path` is as --set takes it. `shown` is the scene with the edits, or with most of them.
  void set(const Author& author, const std::string& path, const sim::Literal& value,
           const Scene& shown);
  // `to` is in the path's own coordinates.
  void move_point(const Author& author, const std::string& path, std::size_t index, Point to);

  // Edits that are in none of the `changes` must not come to life when the file changes.
  void forget_all_but(const std::vector<Change>& changes);
  // Call it before the edits are saved, as the file will no longer hold what was switched off.
  void shelve_what_is_off();

 private:
  struct EditedObject;

  EditedObject edited_object(ObjectKey object) const;
  Edit edit_of(const EditedObject& target, const std::string& field) const;
  void set_field(const EditedObject& target, const std::string& field, const sim::Literal& value,
                 std::vector<Edit>& changes) const;
  void switch_group(const EditedObject& target, const std::string& field, bool on,
                    std::vector<Edit>& changes);

  const Scene& unedited_;
  std::uint64_t file_version_;
  History& history_;
  Roster& roster_;
};

}  // namespace tendril::server
