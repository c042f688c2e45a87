#include <tendril/raster/image_file.h>

#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

using testing::HasSubstr;
using SceneTools = Shell;

TEST_F(SceneTools, NewWritesASceneWhoseTestPassesAndNeverOverwrites) {
  ASSERT_EQ(tendril("new 'my cave'").status, 0);
  EXPECT_EQ(tendril("test 'my cave'").status, 0);
  EXPECT_EQ(read("my cave/scene.schema.json"), tendril("schema").out);
  dir_.write("my cave/scene.yaml", "mine");
  EXPECT_EQ(tendril("new 'my cave'").status, 2);
  EXPECT_EQ(read("my cave/scene.yaml"), "mine");
}

TEST_F(SceneTools, GenerateWritesWhatASceneWithTheSameSettingsDraws) {
  dir_.write("cave.yaml",
             "size: [9, 9]\nobjects: []\ntextures:\n"
             "  hot: {generate: lava, size: [48, 16], seed: 3, colors: [black, '#f80']}");
  ASSERT_EQ(
      tendril("texture generate lava --size 48x16 --seed 3 --colors 'black,#f80' -o a.png").status,
      0);
  ASSERT_EQ(tendril("texture generate hot --scene cave.yaml -o b.png").status, 0);
  EXPECT_EQ(load_image(dir_ / "a.png").size(), (PixelSize{48, 16}));
  EXPECT_EQ(read("a.png"), read("b.png"));
  EXPECT_THAT(tendril("texture generate lave -o c.png").err, HasSubstr(R"(did you mean "lava"?)"));
  EXPECT_THAT(tendril("texture generate lava --detail 99 -o c.png").err, HasSubstr("--detail"));
}

TEST_F(SceneTools, OffsetRollsAndSeamsMends) {
  Image halves({33, 8}, {0, 0, 0});
  for (int y = 0; y < 8; ++y) {
    for (int x = 16; x < 33; ++x) halves.at(x, y) = {200, 0, 0};
  }
  save_image(halves, dir_ / "a.png");
  ASSERT_EQ(tendril("texture offset a.png -o b.png").status, 0);
  EXPECT_EQ(load_image(dir_ / "b.png").at(16, 0), halves.at(0, 0));
  ASSERT_EQ(tendril("texture offset b.png --back -o b.png").status, 0);
  EXPECT_EQ(load_image(dir_ / "b.png"), halves);
  EXPECT_EQ(tendril("texture seams a.png --axis x").out,
            R"({ "x": { "seam": 200.0, "nearby": 0.0 }, "tiles": false })"
            "\n");
  ASSERT_EQ(tendril("texture seams a.png -o c.png").status, 0);
  EXPECT_THAT(tendril("texture seams c.png").out, HasSubstr(R"("tiles": true)"));
}

}  // namespace
}  // namespace tendril::test
