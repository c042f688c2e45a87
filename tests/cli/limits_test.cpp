// Each limit is passed, and must be refused by name within 512 MB and three seconds of CPU time.

#include <fmt/core.h>

#include "tests/cli/shell.h"
#include "tests/helpers/png_files.h"
#include "tests/helpers/text.h"

namespace tendril::test {
namespace {

using testing::HasSubstr;

class Limits : public Shell {
 protected:
  void expect_refused(const std::string& arguments, const std::string& cause) const {
    const Finished run = tendril("render " + arguments + " --threads 2 -o out.png",
                                 "ulimit -v 524288; ulimit -t 3;");
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_FALSE(std::filesystem::exists(dir_ / "out.png")) << cause;
  }

  std::string scene(const std::string& objects, const std::string& more = "") const {
    dir_.write("a.yaml", "size: [64, 64]\n" + more + "\nobjects: [" + objects + "]\n");
    return "a.yaml";
  }

  std::string list(const std::string& commands, const std::string& images = "") const {
    dir_.write("a.draw.json", R"({"tendril_draw": 1, "width": 64, "height": 64, "images": {)" +
                                  images + R"(}, "commands": [)" + commands + R"(["fill"]]})");
    return "a.draw.json";
  }

  // One bit for each pixel, all black: a few kB that decode to hundreds of MB.
  void write_blank_png(const std::string& name, PixelSize size) const {
    const std::string rows(std::size_t{1} * size.height * (size.width / 8 + 1), '\0');
    dir_.write(name, png({.size = size, .depth = 1, .data = deflated(rows)}));
  }
};

TEST_F(Limits, OnAPictureApplyAfterEveryFlag) {
  expect_refused(scene("") + " --set 'scene.size=[16385,1]'", "16384");
  expect_refused("a.yaml --set 'scene.size=[16000,16000]'", "128 megapixels");
  expect_refused("a.yaml --scale 257", "16,384 px a side");
  expect_refused("a.yaml --scale 250", "128 megapixels");
  expect_refused("a.yaml --window 16000x16000", "128 megapixels");
  expect_refused(list("") + " --scale 257", "16,384 px a side");
  expect_refused("a.draw.json --scale 250", "128 megapixels");
}

TEST_F(Limits, OnASmallPngThatClaimsToBeHuge) {
  const std::pair<PixelSize, const char*> claims[] = {{{1'000'000, 1}, "16,384 px a side"},
                                                      {{16'000, 16'000}, "128 megapixels"},
                                                      {{16'000, 8'000}, "damaged"}};
  for (const auto& [size, cause] : claims) {
    dir_.write("a.png", png({.size = size, .data = deflated("abc")}));
    expect_refused(scene("{kind: sprite, texture: a.png}"), cause);
    expect_refused(list("", R"("a": "a.png")"), cause);
  }
}

TEST_F(Limits, OnAllImagesTogether) {
  // Equal files would be decoded once.
  int height = 8'000;
  for (const char* name : {"a.png", "b.png", "c.png"}) write_blank_png(name, {16'000, height--});
  expect_refused(scene("", "textures: {a: a.png, b: b.png, c: c.png}"), "1 GB");
  expect_refused(scene("{kind: sprite, texture: a.png}, {kind: parallax, texture: b.png}, "
                       "{kind: river, path: M 0 0 H 9, banks: c.png}"),
                 "1 GB");
  expect_refused(scene("{kind: sprite, texture: a}, {kind: sprite, texture: b}",
                       "textures: {a: &a {generate: lava, size: [16000, 8000]}, b: *a, c: c.png}"),
                 "1 GB");
  expect_refused(list("", R"("a": "a.png", "b": "b.png", "c": "c.png")"), "1 GB");
}

TEST_F(Limits, OnASceneFile) {
  expect_refused(scene("", "#" + std::string(2 << 20, ' ')), "2 MB");
  expect_refused(scene("", "define: [" + repeated("0,", 1'000'000) + "]"), "250,000 nodes");
  std::string bomb = "define:\n- &a0 [x, x]\n";
  for (int i = 1; i < 60; ++i) bomb += fmt::format("- &a{} [*a{} , *a{} ]\n", i, i - 1, i - 1);
  expect_refused(scene("", bomb), "250,000 nodes");
  std::string merges = "define:\n- &m0 {a: [x, x]}\n";
  for (int i = 1; i < 30; ++i) {
    merges += fmt::format("- &m{0} {{<<: *m{1} , k{0}: *m{1} }}\n", i, i - 1);
  }
  expect_refused(scene("", merges), "250,000 nodes");
  expect_refused(scene(repeated("{kind: sky}, ", 20'001)), "20,000 objects");
}

TEST_F(Limits, OnNesting) {
  for (const char* opening : {"[", "{a: ", "\n- "}) {
    const std::string start = opening[0] == '\n' ? opening : "";
    expect_refused(
        scene("", "define: " + start + repeated(start.empty() ? opening : "- ", 400'000)),
        "64 levels");
  }
  expect_refused(list(repeated("[", 5'000'000)), "limit of 64");
  expect_refused(list(repeated(R"(["beginLayer"],)", 33)), "limit of 32");
  expect_refused(list(repeated(R"(["save"],)", 1025)), "1,024");
}

TEST_F(Limits, OnADrawList) {
  std::filesystem::resize_file(dir_ / list(""), (256 << 20) + 1);
  expect_refused("a.draw.json", "256 MB");
  expect_refused(list(R"(["setLineDash", [1e-6]], ["strokeRect", 9, 9, 40, 40],)"), "10 million");
  const std::string zigzag = repeated(R"(["lineTo", 1, 1], ["lineTo", 60, 50],)", 10'000);
  expect_refused(list(zigzag + repeated(R"(["fill"],)", 600)), "10 million");
  expect_refused(list(zigzag + repeated(R"(["fill"], ["lineTo", 2, 2],)", 2'000)), "32 million");
  const std::string far = repeated(R"(["lineTo", -1e5, 1], ["lineTo", 1e5, 50],)", 30'000);
  expect_refused(list(far), "10 million");
}

TEST_F(Limits, OnAWorld) {
  expect_refused(scene("{kind: tentacle, from: [0, 0], links: 1001}"), "to 1000");
  expect_refused(scene("{kind: river, path: M 0 0 H 9, quality: 1025}"), "to 1024");
  expect_refused(scene(repeated("{kind: river, color: red, quality: 1024, path: M 0 0" +
                                    repeated(" q 9 9 20 0", 300) + "}, ",
                                100)),
                 "10 million");
  expect_refused(scene(repeated("{kind: tentacle, from: [0, 0], length: 9000, links: 1000}, ", 51)),
                 "50,000 bodies");
  expect_refused(scene(repeated("{kind: body}, ", 19'000)), "500,000 contacts");
  expect_refused(scene("{kind: body}") + " --tick 216001", "216,000");
}

}  // namespace
}  // namespace tendril::test
