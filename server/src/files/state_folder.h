// What the server keeps from one run to the next, where only its owner can read it.

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/src/system/descriptor.h"

namespace tendril::server {

// A folder that one process at a time may hold. It is let go when the process ends, however it
// does.
class HeldFolder {
 public:
  enum class IfHeld { kWait, kGiveUp };

  // Makes the folder if need be. Throws EnvironmentError.
  HeldFolder(std::filesystem::path folder, IfHeld if_held);

  bool is_held() const { return is_held_; }
  // Empty if there is no such file. Both throw Error.
  std::string read(const char* name) const;
  void write(const char* name, std::string_view bytes) const;
  void remove(const char* name) const;

 private:
  std::filesystem::path folder_;
  Descriptor lock_;
  bool is_held_ = false;
};

class StateFolder {
 public:
  // Without a path nothing can be kept.
  StateFolder() = default;
  explicit StateFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // $XDG_STATE_HOME/tendril, which by default is in ~/.local/state.
  static StateFolder of_this_user();

  // Where things of one `sort` are kept about `subject`, a project's folder or a scene's file.
  // Throws EnvironmentError.
  std::filesystem::path place_for(const char* sort, const std::filesystem::path& subject) const;

  // The project's secret of that name, which is made up on first use. Throws Error.
  std::string token(const std::filesystem::path& project, const char* name) const;

 private:
  std::filesystem::path folder_;
};

// 128 unguessable bits, in hexadecimal.
std::string random_token();

}  // namespace tendril::server
