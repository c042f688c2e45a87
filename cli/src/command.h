// What a command tells the parser of flags. To add one, write a file in commands/ and list it in
// registry.cpp.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace tendril::cli {

// The other statuses come from exceptions: 2 from InputError and 3 from EnvironmentError.
enum class Outcome { kSuccess = 0, kFailure = 1 };

// Takes a flag's value. An InputError from it is shown after the flag's name. See values.h.
using Take = std::function<void(const std::string& value)>;

struct Flag {
  std::string name;   // "--scale", "-o,--output", or "FILE" for a positional argument
  std::string value;  // what --help calls the value; empty for a switch or a positional argument
  std::string help;
  Take take;
  bool required = false;
  bool repeats = false;
};

struct Usage {
  std::string summary;
  std::vector<Flag> flags;
  std::vector<std::string> examples;
};

class Command {
 public:
  virtual ~Command() = default;

  // Its flags write into this object, before `run`.
  virtual Usage usage() = 0;
  virtual Outcome run() = 0;
};

struct Entry {
  std::string name;  // "render", or "report merge" for one in a group
  std::unique_ptr<Command> command;
};

// In the order of --help.
std::vector<Entry> all_commands();

}  // namespace tendril::cli
