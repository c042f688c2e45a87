#include <tendril/raster/image_file.h>

#include <sstream>
#include <vector>

#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

// The indented lines after a heading of --help. A line that is indented further continues one.
std::vector<std::string> section(const std::string& help, const std::string& heading) {
  std::vector<std::string> items;
  const std::size_t start = help.find("\n" + heading + "\n");
  if (start == std::string::npos) return items;
  std::istringstream lines(help.substr(start + heading.size() + 2));
  for (std::string line; std::getline(lines, line) && line.starts_with("  ");) {
    if (line[2] != ' ') items.emplace_back();
    items.back() += line.substr(2);
  }
  return items;
}

class Help : public Shell {
 protected:
  // The files that the examples name.
  void SetUp() override {
    const std::string scene = R"(size: [16, 16]
textures: { far: { generate: ridges, size: [16, 8] } }
objects:
  - { kind: tentacle, id: vine, from: [8, 0], to: hero, links: 2 }
  - { kind: body, id: hero, at: [8, 12], radius: 2 }
tests: [{ name: pull }]
)";
    for (const char* name : {"cave.yaml", "scenes/cave.yaml"}) dir_.write(name, scene);
    dir_.write("frame.draw.json", R"({"tendril_draw":1,"width":4,"height":4,"commands":[]})");
    for (const char* name : {"before.png", "after.png", "expected/a.png", "actual/a.png",
                             "cave.png", "rock.png", "hills.png"}) {
      save_image(Image({80, 48}, {0, 255, 0}), dir_ / name);
    }
  }

  // Those of the command, and of the commands below it.
  void collect_examples(const std::string& command, std::vector<std::string>& examples) const {
    const Finished help = tendril(command + " --help");
    EXPECT_EQ(help.status, 0) << command;
    const std::vector<std::string> own = section(help.out, "Examples:");
    EXPECT_FALSE(own.empty()) << command;
    const std::vector<std::string> below = section(help.out, "Subcommands:");
    if (below.empty()) examples.insert(examples.end(), own.begin(), own.end());
    for (const std::string& line : below)
      collect_examples(command + " " + line.substr(0, line.find(' ')), examples);
  }
};

TEST_F(Help, EveryCommandHasExamplesAndTheyWork) {
  std::vector<std::string> examples;
  collect_examples("", examples);
  EXPECT_GT(examples.size(), 30U);
  for (std::string example : examples) {
    if (example.starts_with("tendril serve")) continue;  // it would run for ever
    example = example.substr(0, example.find('|')).substr(std::string("tendril ").size());
    SetUp();
    std::filesystem::remove_all(dir_ / "golden");
    if (example.starts_with("test")) tendril("test --update");
    if (example.starts_with("report approve"))
      tendril("test cave.yaml --set 'scene.tests.0.snapshots=[30]' --report report");
    if (example.starts_with("report merge")) {
      tendril("test --update");
      tendril("test --shard 1/2 --report report-1");
      tendril("test --shard 2/2 --report report-2");
    }
    const Finished run = tendril(example);
    EXPECT_EQ(run.status, 0) << example << "\n" << run.err;
  }
}

}  // namespace
}  // namespace tendril::test
