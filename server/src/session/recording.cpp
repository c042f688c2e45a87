#include "server/src/session/recording.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/src/model/scene_data.h"

namespace tendril::server {
namespace {

namespace fs = std::filesystem;

void check_recordable(const Timeline& timeline, const Document& document) {
  if (document.error()) throw InputError("mend the scene's error before recording a test");
  if (!document.overrides().empty()) {
    throw InputError(
        "a test plays the file as it is on disk; save or discard the edits, and serve it without "
        "--set");
  }
  if (!timeline.can_replay()) throw InputError("this has run too long to replay; restart it");
}

// Its folders or its images may be links that lead out.
void check_goldens_inside(const Library& library, const fs::path& folder) {
  library.check_inside(folder);
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    library.check_inside(entry.path());
  }
}

// Whatever has such a name is no image of this test, which is new.
void check_goldens_are_new(const fs::path& folder, const std::string& name,
                           const std::vector<std::int64_t>& snapshots) {
  for (const std::int64_t tick : snapshots) {
    const fs::path image = folder / fmt::format("{}-{}.png", name, tick);
    std::error_code ignored;
    if (!fs::exists(fs::symlink_status(image, ignored))) continue;
    throw InputError(fmt::format("{} is there already; give the test another name, or remove that",
                                 image.string()));
  }
}

}  // namespace

std::future<void> record_test(const TestPlan& plan, const Timeline& timeline,
                              const Document& document, const Library& library,
                              const GoldenWriter& write_goldens) {
  const std::string& name = plan.name;
  library.check_writable(document.file());
  check_recordable(timeline, document);
  const fs::path& file = document.file();
  const fs::path goldens = file.parent_path() / "golden" / file.stem();
  check_goldens_inside(library, goldens);

  std::vector<std::int64_t> snapshots(plan.marks.begin(), plan.marks.end());
  if (snapshots.empty()) snapshots = {timeline.tick()};
  std::vector<sim::TimedInput> input = timeline.record();
  const sim::Actions& actions = sim::actions_of(timeline.scene());
  std::erase_if(input, [&](const sim::TimedInput& timed) {
    // The scene may have lost an action since it was played, and then ignores it.
    const auto* action = std::get_if<ActionInput>(&timed.input);
    return timed.tick >= snapshots.back() || (action && !actions.find(action->name));
  });

  const std::string& before = document.text();
  std::string after = before;
  // The test that a scene has by default would otherwise vanish, and orphan its image.
  if (!sim::declares_tests(before) && name != "default" && fs::exists(goldens / "default-0.png")) {
    after = sim::with_test(after, {.name = "default", .snapshots = {0}});
  }
  after = sim::with_test(after, {.name = name,
                                 .input = std::move(input),
                                 .snapshots = snapshots,
                                 .view = {.second_shape = plan.second_shape}});
  try {
    document.load_text(after);
  } catch (const InputError& error) {  // its place is in a text that nobody has seen
    throw InputError(fmt::format("the test cannot be added: {}", error.cause()));
  }
  check_goldens_are_new(goldens, name, snapshots);
  document.replace_text(after);

  return std::async(std::launch::async, [=, before = std::string(before), &library] {
    try {
      write_goldens(file, name);
    } catch (...) {
      if (library.read(file, kMaxSceneBytes) == after) library.write(file, before);
      throw;
    }
  });
}

}  // namespace tendril::server
