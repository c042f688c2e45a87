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

}  // namespace

std::future<void> record_test(const std::string& name, const std::set<std::int64_t>& marks,
                              const Timeline& timeline, const Document& document,
                              const Library& library, const GoldenWriter& write_goldens) {
  library.check_writable();
  check_recordable(timeline, document);
  const fs::path& file = document.file();
  const fs::path goldens = file.parent_path() / "golden" / file.stem();
  check_goldens_inside(library, goldens);

  std::vector<std::int64_t> snapshots(marks.begin(), marks.end());
  if (snapshots.empty()) snapshots = {timeline.tick()};
  std::vector<sim::TimedInput> input = timeline.record();
  const sim::Actions& actions = sim::actions_of(timeline.scene());
  std::erase_if(input, [&](const sim::TimedInput& timed) {
    // The scene may have lost an action since it was played, and then ignores it.
    const auto* action = std::get_if<ActionInput>(&timed.input);
    return timed.tick >= snapshots.back() || (action && !actions.find(action->name));
  });

  const std::string before = document.read_text();
  std::string after = before;
  // The test that a scene has by default would otherwise vanish, and orphan its image.
  if (!sim::declares_tests(before) && name != "default" && fs::exists(goldens / "default-0.png")) {
    after = sim::with_test(after, "default", {}, std::vector<std::int64_t>{0});
  }
  after = sim::with_test(after, name, input, snapshots);
  try {
    document.load_text(after);
  } catch (const InputError& error) {  // its place is in a text that nobody has seen
    throw InputError(fmt::format("the test cannot be added: {}", error.cause()));
  }
  library.write(file, after);

  return std::async(std::launch::async, [=, &library] {
    try {
      write_goldens(file, name);
    } catch (...) {
      if (library.read(file, kMaxSceneBytes) == after) library.write(file, before);
      throw;
    }
  });
}

}  // namespace tendril::server
