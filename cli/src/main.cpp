// The only file that includes CLI11, which is slow to compile.

#include <sys/resource.h>
#include <tendril/error.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <map>
#include <new>
#include <optional>

#include "cli/src/command.h"
#include "cli/src/terminal.h"
#include "support/src/system/inputs.h"
#include "support/src/system/interrupts.h"
#include "support/src/text.h"
#include "support/src/version.h"

namespace tendril::cli {
namespace {

constexpr int kBadInput = static_cast<int>(Outcome::kBadInput);
constexpr int kEnvironmentFailed = 3;
constexpr int kHelpColumn = 28;

void add_flag(CLI::App& app, const Flag& flag) {
  const bool positional = !flag.name.starts_with('-');
  if (!positional && flag.value.empty()) {
    app.add_flag_callback(flag.name, [flag] { flag.take(""); }, flag.help);
    return;
  }
  const auto take_all = [flag](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) flag.take(value);
    } catch (const InputError& error) {
      throw InputError(flag.name + ": " + error.cause());
    }
    return true;
  };
  CLI::Option* option = app.add_option(flag.name, take_all, flag.help);
  option->type_name(flag.value)->required(flag.required);
  if (flag.repeats) option->take_all();
  if (flag.repeats && positional) option->expected(1, -1)->allow_extra_args();
}

CLI::App& add_command(CLI::App& root, const std::string& name, const Usage& usage) {
  CLI::App* parent = &root;
  const std::size_t space = name.find(' ');
  const std::string last_word = name.substr(space + 1);
  if (space != std::string::npos) {
    const std::string group = name.substr(0, space);
    const auto found =
        root.get_subcommands([&](CLI::App* app) { return app->get_name() == group; });
    parent = found.empty() ? root.add_subcommand(group) : found.front();
    parent->description((found.empty() ? "One of: " : parent->get_description() + ", ") +
                        last_word);
    parent->footer((found.empty() ? "Examples:" : parent->get_footer()) + "\n  " +
                   usage.examples.front());
  }
  CLI::App& app = *parent->add_subcommand(last_word, usage.summary);
  for (const Flag& flag : usage.flags) add_flag(app, flag);
  std::string examples = "Examples:";
  for (const std::string& example : usage.examples) examples += "\n  " + example;
  app.footer(examples);
  return app;
}

const CLI::App& chosen_command(const CLI::App& root) {
  const CLI::App* app = &root;
  while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
  return *app;
}

InputError usage_error(const CLI::App& app, const std::string& cause) {
  std::string words;
  for (const CLI::App* part = &app; part != nullptr; part = part->get_parent()) {
    words.insert(0, part->get_name() + " ");
  }
  return InputError(cause + "\nFor usage, run: " + words + "--help");
}

void refuse_extras(const CLI::App& root) {
  const std::vector<std::string> extras = root.remaining(/*recurse=*/true);
  const auto extra = std::ranges::find_if(extras, [](const auto& word) { return word != "--"; });
  if (extra == extras.end()) return;
  const CLI::App& app = chosen_command(root);
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  const bool wants_command = !known.empty();
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  const std::string word = extra->substr(0, extra->find('='));
  const char* cause = word.starts_with('-') ? "there is no flag"
                      : wants_command       ? "there is no command"
                                            : "there is one argument too many:";
  const std::vector<std::string_view> choices(known.begin(), known.end());
  throw usage_error(app, cause + (" \"" + word + "\"") + did_you_mean(word, choices));
}

int run(int argc, char** argv) {
  CLI::App root("Simulates and draws 2D scenes without a GPU, and guards their look with tests.",
                "tendril");
  root.set_version_flag("--version", "tendril " + std::string(version()));
  root.get_formatter()->column_width(kHelpColumn);
  root.group("Subcommands");  // which they inherit
#if CLI11_VERSION_MINOR >= 6
  root.get_formatter()->enable_footer_formatting(false);  // or it would reflow the examples
#endif
  root.allow_extras()->require_subcommand(0, 1);
  const std::vector<Entry> entries = all_commands();
  std::map<const CLI::App*, Command*> commands;
  for (const auto& [name, command] : entries) {
    commands[&add_command(root, name, command->usage())] = command.get();
  }
  root.footer("Examples:\n  tendril serve\n  tendril new cave\n  tendril render --help");

  try {
    root.parse(argc, argv);
  } catch (const CLI::CallForVersion& request) {
    print_result(request.what());
    return 0;
  } catch (const CLI::Success&) {
    print_result(root.help());
    return 0;
  } catch (const CLI::ParseError& error) {
    refuse_extras(root);
    throw usage_error(chosen_command(root), error.what());
  }
  refuse_extras(root);
  const auto chosen = commands.find(&chosen_command(root));
  if (chosen == commands.end()) {
    print_message(root.help());
    throw InputError("name a command");
  }
  std::optional<InputGuard> guard;
  if (!chosen->second->edits_its_input()) guard.emplace();
  return static_cast<int>(chosen->second->run());
}

// Prints the exception that is being handled, and returns the exit status for it.
int explain_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    print_message(error.what());
    return kBadInput;
  } catch (const Error& error) {
    print_message(error.what());
  } catch (const std::bad_alloc&) {
    print_message("error: out of memory; try a smaller picture or fewer --threads");
  } catch (const std::filesystem::filesystem_error& error) {
    print_message(Error({error.path1().string()}, error.code().message()).what());
  } catch (const std::exception& error) {
    print_message(Error(error.what()).what());
  }
  return kEnvironmentFailed;
}

// A batch of files holds a descriptor for each.
void allow_all_descriptors() {
  rlimit descriptors{};
  if (::getrlimit(RLIMIT_NOFILE, &descriptors) != 0) return;
  descriptors.rlim_cur = descriptors.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &descriptors);
}

// Memory can also run out on a thread that has nobody to throw to, such as the server's.
[[noreturn]] void end_after_uncaught_failure() {
  if (std::current_exception()) std::_Exit(explain_failure());
  std::abort();
}

}  // namespace
}  // namespace tendril::cli

int main(int argc, char** argv) {
  using namespace tendril;
  using namespace tendril::cli;
  // A closed pipe or a file past its quota then fails a write, and gets a message.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  finish_writes_on_interrupt();
  allow_all_descriptors();
  std::set_terminate(end_after_uncaught_failure);
  try {
    return run(argc, argv);
  } catch (...) {
    return explain_failure();
  }
}
