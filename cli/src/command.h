// What a command tells the parser of flags. To add one, write a file in commands/ and list it in
// registry.cpp.

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace tendril::cli {

// The exit status. InputError also gives 2, and EnvironmentError 3.
enum class Outcome { kSuccess = 0, kFailure = 1, kBadInput = 2 };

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
  // Unless it says so, it cannot write over a file that it has read.
  virtual bool edits_its_input() const { return false; }
};

struct Entry {
  std::string name;  // "render", or "report merge" for one in a group
  std::unique_ptr<Command> command;
};

// In the order of --help.
std::vector<Entry> all_commands();

}  // namespace tendril::cli
