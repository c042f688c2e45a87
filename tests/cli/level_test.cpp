#include <png.h>
#include <tendril/raster/image_file.h>

#include <nlohmann/json.hpp>
#include <vector>

#include "tests/cli/shell.h"

namespace tendril::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class LevelCommand : public Shell {
 protected:
  // A red block in the first cell, and a blue platform in the second.
  void SetUp() override {
    Image diagram({160, 96}, {0, 0, 0});
    for (int x = 10; x < 30; ++x) {
      diagram.at(x, 1) = {255, 0, 0};
      diagram.at(80 + x, 46) = {0, 0, 255};
    }
    save_image(diagram, dir_ / "d.png");
  }

  // Saves the same drawing in one of libpng's formats, with these samples for each pixel.
  template <typename Sample>
  void save_as(png_uint_32 format, const std::vector<Sample>& paper, const std::vector<Sample>& ink,
               const std::vector<Color>& palette = {}) const {
    const Image drawing = load_image(dir_ / "d.png");
    std::vector<Sample> samples;
    for (const Color pixel : drawing.pixels()) {
      const std::vector<Sample>& own = pixel == Color{0, 0, 0} ? paper : ink;
      samples.insert(samples.end(), own.begin(), own.end());
    }
    png_image file{};
    file.version = PNG_IMAGE_VERSION;
    file.width = drawing.width();
    file.height = drawing.height();
    file.format = format;
    file.colormap_entries = palette.size();
    ASSERT_TRUE(png_image_write_to_file(&file, (dir_ / "saved.png").c_str(), 0, samples.data(), 0,
                                        palette.data()));
  }

  std::string colliders(const std::string& flags) const {
    return json::parse(tendril("level d.png " + flags).out).dump();
  }
};

TEST_F(LevelCommand, PrintsCollidersInPixelsOrInUnits) {
  EXPECT_EQ(colliders(""), R"({"blocks":[[10,0,30,48]],"platforms":[[90,48,110,51]]})");
  EXPECT_EQ(colliders("--solid red --cell 80x96"), R"({"blocks":[[10,0,30,96]],"platforms":[]})");
  EXPECT_EQ(colliders("--px-per-unit 20 --y-up --offset -1,1"),
            R"({"blocks":[[-0.5,3.4,0.5,5.8]],"platforms":[[3.5,3.25,4.5,3.4]]})");
}

TEST_F(LevelCommand, EveryWayOfSavingADiagramGivesTheSameColliders) {
  const std::string wanted = tendril("level d.png").out;
  ASSERT_THAT(wanted, HasSubstr("110"));
  const auto expect_same = [&](const char* way) {
    EXPECT_EQ(tendril("level saved.png").out, wanted) << way;
    EXPECT_EQ(tendril("level saved.png --solid white").out, wanted) << way;
  };
  save_as<png_byte>(PNG_FORMAT_RGBA_COLORMAP, {1}, {0}, {{255, 255, 255}, {0, 0, 0}});
  expect_same("palette");
  save_as<png_byte>(PNG_FORMAT_RGBA_COLORMAP, {0}, {1}, {{255, 255, 255, 0}, {255, 255, 255}});
  expect_same("palette with a transparent entry");
  save_as<png_byte>(PNG_FORMAT_GRAY, {0}, {255});
  expect_same("grey");
  save_as<png_byte>(PNG_FORMAT_GA, {255, 0}, {255, 255});
  expect_same("grey on transparency");
  save_as<png_uint_16>(PNG_FORMAT_LINEAR_Y, {0x00ff}, {0xff00});
  expect_same("16-bit grey");
  save_as<png_uint_16>(PNG_FORMAT_LINEAR_RGB_ALPHA, {0, 0, 0, 0}, {65535, 65535, 65535, 65535});
  expect_same("16-bit colour on transparency");
  save_as<png_byte>(PNG_FORMAT_RGB, {4, 0, 6}, {251, 255, 249});
  expect_same("a few levels off");
}

TEST_F(LevelCommand, AnnotatesACopyOfTheDiagram) {
  ASSERT_EQ(tendril("level d.png --annotate a.png").status, 0);
  const Image annotated = load_image(dir_ / "a.png");
  ASSERT_EQ(annotated.size(), (PixelSize{160, 96}));
  EXPECT_EQ(annotated.at(10, 40), (Color{0x7a, 0xa8, 0xff}));
  EXPECT_EQ(annotated.at(100, 50), (Color{0xff, 0xe0, 0x66}));
  EXPECT_EQ(annotated.at(60, 80), (Color{0, 0, 0}));
  EXPECT_THAT(tendril("level d.png --annotate ./d.png").err, HasSubstr("overwrite"));
}

TEST_F(LevelCommand, WarnsOfAnUnevenSizeAndRefusesADiagramWithNothingSolid) {
  const Finished uneven = tendril("level d.png --cell 50x48");
  EXPECT_EQ(uneven.status, 0);
  EXPECT_THAT(uneven.err, AllOf(HasSubstr("d.png: warning"), HasSubstr("150 x 96 and 200 x 96")));
  const Finished empty = tendril("level d.png --solid lime");
  EXPECT_EQ(empty.status, 2);
  EXPECT_THAT(empty.err, AllOf(HasSubstr("d.png: error"), HasSubstr("#ff0000 and #0000ff")));
  for (const char* flag :
       {"--cell 2x48", "--px-per-unit 0", "--px-per-unit 1e-307", "--offset 1"}) {
    EXPECT_EQ(tendril(std::string("level d.png ") + flag).status, 2) << flag;
  }
}

}  // namespace
}  // namespace tendril::test
