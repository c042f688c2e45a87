#include <fmt/core.h>
#include <gmock/gmock.h>
#include <tendril/golden/matchers.h>
#include <tendril/raster/draw_list.h>
#include <tendril/raster/image_file.h>
#include <tendril/raster/render.h>

#include "raster/src/formats/draw_list/replay.h"
#include "raster/src/formats/draw_list/writer.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/base64.h"
#include "support/src/random.h"
#include "tests/helpers/folders.h"
#include "tests/helpers/refusal.h"
#include "tests/helpers/text.h"

namespace tendril::raster {
namespace {

using test::repeated;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color kRed{255, 0, 0};
constexpr Color kBlack{};
constexpr Color kClear{0, 0, 0, 0};

std::string list_of(const std::string& commands) {
  Image tile({2, 2}, {10, 200, 90, 130});
  tile.at(1, 0) = kRed;
  return fmt::format(
      R"({{"tendril_draw": 1, "width": 16, "height": 16, "images": {{"tile": "data:image/png;base64,{}"}},)"
      "\n\"commands\": [{}]}}",
      encode_base64(encode_png(tile)), commands);
}

DrawCommands parsed(const std::string& text) { return parse_draw_commands(text, "a.draw.json"); }
Image picture_of(const std::string& text, double scale = 1) {
  return render(record(parsed(text), scale), {.threads = 1});
}
Image drawn(const std::string& commands) { return picture_of(list_of(commands)); }
std::string refusal(const std::string& text) {
  return test::refusal_of([&] { record(parsed(text)); });
}

TEST(DrawList, ReadsAFilterAsCssDoesAndScalesEffectsWithThePicture) {
  const auto filtered = [](const std::string& filter) {
    return fmt::format(R"x(["filter", "blur(1px)"], ["filter", "{}"], ["fillRect", 4, 4, 8, 8])x",
                       filter);
  };
  EXPECT_EQ(drawn(filtered(" BLUR( 3px )blur(+4e0px) ")), drawn(filtered("blur(5px)")));
  for (const char* none : {"none", "blur()", "blur(0)"})
    EXPECT_EQ(drawn(filtered(none)), drawn(R"(["fillRect", 4, 4, 8, 8])")) << none;
  for (const char* ignored : {"", "blur(3)", "blur(-3px)", "blur(3 px)", "blur(3px) x", "blurry"}) {
    EXPECT_EQ(drawn(filtered(ignored)), drawn(filtered("blur(1px)"))) << ignored;
  }
  const Image doubled = picture_of(
      list_of(R"(["shadowColor", "red"], ["shadowOffsetX", 8], ["fillRect", 0, 0, 2, 2])"), 2);
  EXPECT_EQ(doubled.at(19, 3), kRed);
}

TEST(DrawList, RefusesACommandWithItsIndexAndCause) {
  const std::pair<const char*, const char*> cases[] = {
      {R"(["lineto", 1, 2])", R"(did you mean "lineTo"?)"},
      {R"(["lineTo", 1])", "takes 2 arguments, not 1"},
      {R"(["lineTo", 1, "2"])", "without quotes"},
      {R"(["lineTo", 1, null])", "must be a number"},
      {R"({"fill": 1})", "must be an array"},
      {R"(["arc", 0, 0, -1, 0, 1])", "radius"},
      {R"(["ellipse", 0, 0, 1, -1, 0, 0, 1])", "radius"},
      {R"(["arcTo", 0, 0, 1, 1, -1])", "radius"},
      {R"(["arc", 0, 0, 1, 0, 1, 1])", "true or false"},
      {R"(["fill", "odd"])", "evenodd"},
      {R"(["endLayer"])", "no beginLayer"},
      {R"(["globalCompositeOperation", "clear"])", R"("clear" is not supported)"},
      {R"x(["filter", "blur(2px) sepia(1)"])x", "sepia() is not supported"},
      {R"x(["filter", "blur(2em)"])x", "must be in px"},
      {R"(["roundRect", 0, 0, 9, 9, [1, {"y": -1}]])", "radius"},
      {R"(["roundRect", 0, 0, 9, 9, []])", "1 to 4 radii"},
      {R"(["fillStyle", {"conic": [0, 0], "stops": []}])", "3 numbers"},
      {R"(["drawImage", "tiles", "NaN", 0])", R"(did you mean "tile"?)"},
      {R"(["drawImage", "tile", 0, 0, 1])", "2, 4 or 8"},
      {R"(["fillStyle", 3])", "a paint must be"},
      {R"(["fillStyle", {"linear": [0, 0, 1, "NaN"], "stops": []}])", "finite"},
      {R"(["fillStyle", {"linear": [0, 0, 1, 1], "stops": [[2, "red"]]}])", "from 0 to 1"},
      {R"(["fillStyle", {"linear": [0, 0, 1, 1], "stops": [[0, "rde"]]}])", "CSS colour"},
      {R"(["fillStyle", {"radial": [0, 0, -1, 0, 0, 1], "stops": []}])", "radius"},
      {R"(["fillStyle", {"pattern": "tile", "repeat": "x"}])", "repeat-x"},
      {R"(["fillStyle", {"pattern": "tile", "repaet": ""}])", R"(did you mean "repeat"?)"},
      {R"(["drawMesh", {"positions": [0, 0], "indices": [0, 0, 1]}])", "index 1 is out of range"},
      {R"(["drawMesh", {"positions": [0, 0], "indices": [0, 0, -1]}])", "out of range"},
      {R"(["drawMesh", {"positions": [0, 0], "indices": [], "colors": [0, 0, 0]}])", "4 numbers"},
      {R"(["drawMesh", {"positions": [0, 0], "indices": [], "image": "tile"}])", "uvs"}};
  for (const auto& [command, cause] : cases) {
    EXPECT_THAT(refusal(list_of(std::string("[\"save\"],\n") + command)),
                AllOf(HasSubstr("a.draw.json:3:1: error: command 1"), HasSubstr(cause)));
  }
}

TEST(DrawList, RefusesAFileWithItsCause) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {"```json\n{}", "Markdown fence"},
      {"[]", "must be a JSON object"},
      {R"({"width": 1, "height": 1, "commands": []})", "tendril_draw"},
      {R"({"commands": [["warp"]], "depth": 1, "tendril_draw": 2})", "format 2, newer"},
      {R"({"tendril_draw": 1, "widht": 1})", R"(did you mean "width"?)"},
      {R"({"tendril_draw": 1, "width": 1, "width": 1})", "repeated"},
      {R"({"tendril_draw": 1, "width": "NaN", "height": 1})", "finite"},
      {R"({"tendril_draw": 1, "width": 1.5, "height": 1})", "whole pixels"},
      {R"({"tendril_draw": 1, "width": 1e9, "height": 1})", "16,384"},
      {R"({"tendril_draw": 1, "width": 1, "height": 1})", "commands"},
      {R"({"tendril_draw": 1, "images": {"a": "gone.png"}})",
       R"(image "a": gone.png: no such file)"},
      {R"({"tendril_draw": 1, "images": {"a": "data:image/png,abc"}})", "base64"},
      {list_of(R"(["save"],)"), "remove the last comma"},
      {list_of("7"), "command 0: a command must be an array"},
      {list_of(repeated("[", 70)), "limit of 64"},
      {list_of(repeated(R"(["save"],)", 1024) + R"(["save"])"), "command 1024"},
      {list_of(repeated(R"(["beginLayer"],)", 32) + R"(["beginLayer"])"), "limit of 32"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(refusal(text), AllOf(HasSubstr("a.draw.json"), HasSubstr(cause)));
}

TEST(DrawList, RefusesImagesPastTheirLimitBeforeDecodingAny) {
  // The header of a PNG of 16,384 x 8,192 px, without its pixels.
  const std::string url = "data:;base64,iVBORw0KGgoAAAANSUhEUgAAQAAAACAACAYAAAAiflxhAAAAAElEQVQ=";
  EXPECT_THAT(
      refusal(fmt::format(
          R"({{"tendril_draw": 1, "images": {{"a": "{0}", "b": "{0}", "c": "{0}"}}}})", url)),
      HasSubstr("limit of 1 GB"));
}

TEST(DrawList, IgnoresWhatCanvasIgnoresWithAWarningEach) {
  const std::string text = list_of(
      R"(["fillStyle", "red"], ["fillStyle", "rde"], ["globalAlpha", 2], ["translate", "NaN", 0],
      ["lineWidth", -1], ["lineCap", "Round"], ["setLineDash", [-1]], ["restore"], ["arc", 0, 0, -1, "Infinity", 0], ["fillRect", 0, 0, 16, 16])");
  EXPECT_THAT(picture_of(text), SamePixelsAs(Image({16, 16}, kRed)));
  EXPECT_THAT(parsed(text).warnings,
              ElementsAre(HasSubstr("command 1"), HasSubstr("command 2"), HasSubstr("command 3"),
                          HasSubstr("command 4"), HasSubstr("command 5"), HasSubstr("command 6"),
                          HasSubstr("command 7"), HasSubstr("command 8")));
}

TEST(DrawList, ReadsKeysInAnyOrderAndTextInAnyEncoding) {
  const test::ScratchDir dir;
  save_image(Image({1, 1}, kRed), dir / "art/red.png");
  const std::string text =
      R"({"commands": [["drawImage", "a", 0, 0]], // a comment)"
      "\r\n"
      R"("height": 1, "images": {"a": "art\\red.png"}, "tendril_draw": 1, "width": 1.0})";
  std::string utf16 = "\xff\xfe";
  for (const char letter : text) utf16 += {letter, '\0'};
  for (const std::string& bytes : {text, "\xef\xbb\xbf" + text, utf16}) {
    EXPECT_THAT(render(load_draw_list(dir.write("a.draw.json", bytes))),
                SamePixelsAs(Image({1, 1}, kRed)));
  }
}

TEST(Replay, APathStaysWhereItWasBuilt) {
  const Image square = drawn(R"(["fillRect", 4, 4, 4, 4])");
  EXPECT_THAT(drawn(R"(["save"], ["scale", 4, 4], ["rect", 1, 1, 1, 1], ["restore"], ["fill"])"),
              SamePixelsAs(square));
  EXPECT_THAT(
      drawn(
          R"(["moveTo", 4, 4], ["translate", 4, 4], ["lineTo", 4, 0], ["scale", 2, 2], ["lineTo", 2, 2], ["lineTo", 0, 2], ["fill"])"),
      SamePixelsAs(square));
  EXPECT_THAT(
      drawn(
          R"(["rect", 4, 4, 4, 4], ["translate", 1e20, 0], ["clip"], ["resetTransform"], ["fillRect", 0, 0, 16, 16])"),
      SamePixelsAs(square));
  // A stroke's width is taken when it is drawn.
  EXPECT_THAT(drawn(R"(["moveTo", 4, 6], ["lineTo", 8, 6], ["scale", 4, 4], ["stroke"])"),
              SamePixelsAs(square));
}

TEST(Replay, PointsGivenUnderACollapsedTransformLandWhereItPutsThem) {
  EXPECT_THAT(
      drawn(
          R"(["moveTo", 4, 4], ["lineTo", 8, 4], ["setTransform", 1, 0, 0, 0, 0, 8], ["lineTo", 8, 99],
                       ["quadraticCurveTo", 6, 1, 4, 2], ["fill"], ["resetTransform"], ["globalAlpha", 0.5], ["fill"])"),
      SamePixelsAs(drawn(R"(["globalAlpha", 0.5], ["fillRect", 4, 4, 4, 4])")));
}

TEST(Replay, ALayerSavesAndRestoresAndHoldsItsRestoresIn) {
  const Image image = drawn(
      R"(["save"], ["fillStyle", "red"], ["beginLayer"], ["restore"], ["fillStyle", "blue"], ["save"], ["translate", 5, 5],
      ["endLayer"], ["fillRect", 0, 0, 1, 1], ["restore"], ["fillRect", 1, 0, 1, 1])");
  EXPECT_THAT((std::array{image.at(0, 0), image.at(1, 0), image.at(5, 5)}),
              ElementsAre(kRed, kBlack, kClear));
}

TEST(Replay, TheScaleAppliesOutsideSetTransform) {
  const Image image = picture_of(
      list_of(
          R"(["setTransform", 1, 0, 0, 1, 3, 0], ["fillRect", 0, 0, 1, 1], ["resetTransform"], ["fillRect", 0, 3, 1, 1])"),
      2);
  EXPECT_EQ(image.size(), (PixelSize{32, 32}));
  EXPECT_THAT((std::array{image.at(7, 1), image.at(1, 7), image.at(3, 0)}),
              ElementsAre(kBlack, kBlack, kClear));
}

// Each $ becomes a random coordinate and each @ a random fraction.
std::string random_commands(std::uint64_t seed) {
  constexpr std::string_view kTemplates[] = {
      R"(["save"], ["beginPath"], ["arc", 8, 8, $, 0, 7], ["clip"], ["fillRect", $, $, $, $])",
      R"(["restore"])",
      R"(["rotate", @], ["translate", @, -@])",
      R"(["resetTransform"], ["globalCompositeOperation", "source-over"], ["globalAlpha", @])",
      R"(["globalCompositeOperation", "xor"], ["imageSmoothingEnabled", false])",
      R"x(["fillStyle", "hsl($ 90 50 / @)"], ["moveTo", $, $], ["bezierCurveTo", $, $, $, $, $, $], ["fill", "evenodd"])x",
      R"(["fillStyle", {"radial": [$, $, @, $, $, $], "stops": [[@, "red"], [@, "#00f8"]]}], ["fillRect", $, $, $, $])",
      R"(["strokeStyle", {"linear": [$, $, $, $], "stops": [[0, "gold"], [@, "teal"]]}], ["strokeRect", $, $, $, $])",
      R"(["fillStyle", {"pattern": "tile", "repeat": "repeat-x", "transform": [$, @, @, $, @, @]}], ["fill"])",
      R"(["lineWidth", 2], ["lineCap", "round"], ["setLineDash", [$]], ["lineDashOffset", @], ["quadraticCurveTo", $, $, $, $], ["closePath"], ["stroke"])",
      R"(["drawImage", "tile", -@, @, 2, 3, $, $, $, $], ["clearRect", $, $, 2, @])",
      R"(["beginLayer"], ["rect", $, $, $, $], ["clip"], ["drawImage", "tile", $, $, $, $], ["endLayer"])",
      R"(["drawMesh", {"positions": [$, $, $, $, $, $], "indices": [0, 1, 2], "image": "tile", "uvs": [@, @, $, @, @, $],
          "colors": [255, 0, 9, 255, 1, 255, 3, 99, 7, 7, 255, 200], "wrap": ["mirror", "repeat"], "uvOffset": [@, @]}])"};
  Random random(seed);
  std::string commands = R"(["beginPath"])";
  for (int i = 0; i < 30; ++i) {
    commands += ',';
    for (const char letter : kTemplates[random.integer(0, std::size(kTemplates) - 1)]) {
      commands += letter == '$' || letter == '@'
                      ? fmt::format("{}", random.unit() * (letter == '$' ? 16 : 1))
                      : std::string(1, letter);
    }
  }
  return commands;
}

TEST(DrawListWriter, ARandomListReadsBackToTheSamePictureAndText) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    const DisplayList frame = record(parsed(list_of(random_commands(seed))));
    const std::string text = draw_list_text(frame);
    EXPECT_THAT(picture_of(text), SamePixelsAs(render(frame, {.threads = 1}))) << seed;
    EXPECT_EQ(draw_list_text(record(parsed(text))), text) << seed;
    EXPECT_THAT(parsed(text).warnings, testing::IsEmpty());
  }
}

TEST(DrawListWriter, ClipsMayNestDeeperThanSaves) {
  const std::string commands =
      repeated(R"(["beginPath"], ["rect", 1, 1, 14, 14], ["clip"],)", 1100) +
      R"(["save"], ["beginPath"], ["rect", 0, 0, 4, 4], ["clip"], ["fillRect", 0, 0, 16, 16], ["restore"], ["fillRect", 8, 8, 16, 16])";
  EXPECT_THAT(picture_of(draw_list_text(record(parsed(list_of(commands))))),
              SamePixelsAs(drawn(commands)));
}

}  // namespace
}  // namespace tendril::raster
