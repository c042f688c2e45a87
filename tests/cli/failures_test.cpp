// Each command that writes, on a machine that fails it.

#include <fmt/core.h>
#include <tendril/raster/image_file.h>

#include <csignal>
#include <map>

#include "support/src/random.h"
#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

namespace fs = std::filesystem;
using testing::EndsWith;
using testing::HasSubstr;

// No file may grow past 512 bytes, which leaves room for a message and no more.
constexpr const char* kFullDisk = "ulimit -f 1;";

// In each, {} is the folder that is written to.
constexpr const char* kWriters[] = {"render cave.yaml -o {}/a.png",
                                    "render cave.yaml -o {}/a.jpg",
                                    "render cave.yaml -o {}/a.svg",
                                    "render cave.yaml -o {}/a.draw.json",
                                    "render cave.yaml --ticks 0..3 -o {}/%d.png",
                                    "render cave.yaml --ticks 0..3 --sheet -o {}/a.png",
                                    "test cave.yaml --report {}/report",
                                    "test cave.yaml --set wall.opacity=0.5 --junit {}/a.xml",
                                    "report merge changed -o {}/report",
                                    "diff noise.png golden/cave/default-0.png -o {}/a.png",
                                    "diff noise.png noise.png --report {}/report",
                                    "new {}/project",
                                    "level noise.png --cell 16x16 --annotate {}/a.png",
                                    "texture generate lava --size 64x64 -o {}/a.png",
                                    "texture offset noise.png -o {}/a.png",
                                    "texture seams noise.png -o {}/a.png"};

class Failures : public Shell {
 protected:
  void SetUp() override {
    Image noise({64, 64}, {0, 0, 0});
    Random random(1);
    for (Color& pixel : noise.pixels()) pixel.g = static_cast<std::uint8_t>(random.bits());
    save_image(noise, dir_ / "noise.png");
    dir_.write("cave.yaml", R"(size: [64, 64]
objects:
  - { kind: sprite, id: wall, texture: noise.png, at: [32, 32] }
  - { kind: body, id: ball, at: [20, 4], radius: 4 }
)");
    for (const char* name : {"a.png", "a.jpg", "a.svg", "a.draw.json", "a.json", "a.xml", "0.png"})
      dir_.write(fs::path("out") / name, "as it was");
    ASSERT_EQ(tendril("test cave.yaml --update").status, 0);
    ASSERT_EQ(tendril("test cave.yaml --set wall.opacity=0.5 --report changed").status, 1);
  }

  std::map<fs::path, std::string> files() const {
    std::map<fs::path, std::string> all;
    for (const auto& entry : fs::recursive_directory_iterator(dir_.path())) {
      if (entry.is_regular_file()) all[entry.path()] = read(entry.path());
    }
    return all;
  }

  void expect_harmless_failure(const std::string& arguments, const std::string& before,
                               const std::string& message, int status = 3) const {
    const auto as_they_were = files();
    const Finished run = tendril(arguments, before);
    EXPECT_EQ(run.status, status) << arguments;
    EXPECT_THAT(run.err, HasSubstr(message)) << arguments;
    EXPECT_TRUE(files() == as_they_were) << arguments;
  }
};

TEST_F(Failures, AFullDiskExits3AndChangesNoFile) {
  for (const char* writer : kWriters) {
    expect_harmless_failure(fmt::format(fmt::runtime(writer), "out"), kFullDisk, "File too large");
  }
  expect_harmless_failure("test cave.yaml --set wall.opacity=0.5 --update", kFullDisk,
                          "default-0.png");
  expect_harmless_failure("report approve changed", kFullDisk, "default-0.png");
  expect_harmless_failure("render cave.yaml -o - >/dev/full", "", "No space left");
}

// Permissions would not stop root.
TEST_F(Failures, AnUnwritableFolderExits3AndIsNamed) {
  for (const char* writer : kWriters) {
    expect_harmless_failure(fmt::format(fmt::runtime(writer), "noise.png"), "", "noise.png/");
  }
}

TEST_F(Failures, FilesThatBelongTogetherAreReplacedTogether) {
  const auto obstruct = [&](const char* name) {
    fs::remove(dir_ / name);
    fs::create_directory(dir_ / name);
  };
  obstruct("out/a.json");
  expect_harmless_failure("render cave.yaml --ticks 0..3 --sheet -o out/a.png", "", "a.json");
  obstruct("golden/cave/default.record");
  expect_harmless_failure("report approve changed", "", "default.record");
  obstruct("changed/index.html");
  expect_harmless_failure("test cave.yaml --report changed --junit out/a.xml", "", "index.html");
}

TEST_F(Failures, AJunitFileIsCheckedBeforeAnyGoldenChanges) {
  const std::string update = "test cave.yaml --set wall.opacity=0.5 --update --junit ";
  expect_harmless_failure(update + "noise.png/a.xml", "", "a.xml");
  expect_harmless_failure(update + "cave.yaml", "", "not JUnit XML", 2);
}

TEST_F(Failures, RunningOutOfMemoryExits3AndChangesNoFile) {
  for (const char* arguments :
       {"render cave.yaml --scale 170 -o out/a.png",
        "render cave.yaml --scale 170 --ticks 0..3 -o out/%d.png",
        "render cave.yaml --scale 170 --ticks 0..3 --sheet --max-size 16384 -o out/a.png",
        "test cave.yaml --set scene.size=[11000,11000] --update --junit out/a.xml",
        "texture generate glow --size 11000x11000 -o out/a.png"}) {
    expect_harmless_failure(arguments + std::string(" --threads 2"), "ulimit -v 400000;",
                            "out of memory");
  }
}

TEST_F(Failures, AClosedPipeExits3) {
  // Descriptor 4 leads to a pipe whose only reader has gone.
  const std::string closed_pipe = "mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; rm pipe;";
  for (const char* arguments : {"render cave.yaml -o -", "render cave.yaml --ticks 0..9999 -o -",
                                "inspect cave.yaml", "test cave.yaml", "diff noise.png noise.png",
                                "level noise.png --cell 16x16", "texture seams noise.png",
                                "check cave.yaml", "schema", "bench cave.yaml", "info", "--help"}) {
    expect_harmless_failure(arguments + std::string(" >&4"), closed_pipe, "Broken pipe");
  }
}

TEST_F(Failures, AKilledApproveLeavesNoDraftsForGood) {
  std::string ticks;
  for (int tick = 0; tick < 300; ++tick) ticks += fmt::format("{},", tick);
  dir_.write("long.yaml", read("cave.yaml") + "tests: [{name: t, snapshots: [" + ticks + "]}]");
  ASSERT_EQ(tendril("test long.yaml --report new").status, 1);
  const auto drafts = [&] {
    return std::ranges::count_if(
        fs::directory_iterator(dir_ / "golden/long"),
        [](const auto& entry) { return entry.path().extension() == ".tmp"; });
  };
  tendril(
      "report approve new & until [ -e golden/long ] || ! kill -0 $!; do :; done; "
      "kill -KILL $!; wait $!");
  EXPECT_EQ(tendril("report approve new").status, 0);
  EXPECT_EQ(drafts(), 0);
  // Too few descriptors to hold every draft.
  EXPECT_EQ(tendril("report approve new", "ulimit -n 64;").status, 0);
}

TEST_F(Failures, AReadOnlyFileExits3AndIsNamed) {
  fs::permissions(dir_ / "out/a.json", fs::perms::owner_read);
  expect_harmless_failure("render cave.yaml --ticks 0..3 --sheet -o out/a.png", "",
                          "a.json: error: cannot write the file: it is read-only");
}

TEST_F(Failures, AnInterruptLeavesOnlyWholeFiles) {
  std::string ticks;
  for (int tick = 0; tick < 10'000; ++tick) ticks += fmt::format("{},", tick);
  dir_.write("long.yaml", read("cave.yaml") + "tests: [{name: t, snapshots: [" + ticks + "]}]");
  for (const auto& [arguments, signal] :
       {std::pair("render cave.yaml --ticks 0..200000 -o golden/long/t-%d.png", SIGINT),
        std::pair("test long.yaml --update", SIGTERM)}) {
    fs::remove_all(dir_ / "golden/long");
    // A shell makes what it starts in the background ignore Ctrl-C.
    const Finished run =
        tendril(fmt::format("{} & until [ -e golden/long/t-9.png ] || ! kill -0 $!; do :; done; "
                            "kill -{} $!; wait $!",
                            arguments, signal),
                "env --default-signal=INT");
    EXPECT_EQ(run.status, 128 + signal);
    EXPECT_THAT(run.err, HasSubstr("interrupted"));
    for (const auto& entry : fs::directory_iterator(dir_ / "golden/long")) {
      ASSERT_THAT(entry.path().string(), EndsWith(".png"));
      EXPECT_EQ(load_image(entry.path()).size(), (PixelSize{64, 64}));
    }
  }
}

}  // namespace
}  // namespace tendril::test
