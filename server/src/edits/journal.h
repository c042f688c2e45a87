// Keeps a scene's unsaved edits in the state folder, so that they outlast the server.

#pragma once

#include "server/src/edits/history.h"
#include "server/src/files/state_folder.h"

namespace tendril::server {

// Servers that have one scene open at once each hold a folder of their own, so that neither writes
// over the other's edits. The next to open it takes up the first that is left.
class Journal {
 public:
  // `scene` is the file by its one true name.
  Journal(StateFolder state, std::filesystem::path scene)
      : state_(std::move(state)), scene_(std::move(scene)) {}

  // Leaves both alone if nothing was kept.
  void read(History& history, Roster& roster);
  // Throws Error.
  void write(const History& history, const Roster& roster);

 private:
  std::filesystem::path folder(int number) const;

  StateFolder state_;
  std::filesystem::path scene_;
  std::optional<HeldFolder> held_;
};

}  // namespace tendril::server
