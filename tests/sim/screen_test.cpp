#include <tendril/raster/render.h>

#include "authoring/src/inspect/inspection.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* kWide = "size: [1280, 720]\nobjects: []\nview: ";
constexpr const char* kPressJump = "tests: [{name: t, input: [{tick: 0, action: jump}]}]";

PixelSize size_in(const Scene& scene, const sim::View& view) {
  return sim::draw_frame(pose_at(scene, 0), view).size();
}

// The box round all that is drawn.
PixelRect drawn(const Image& image) {
  int left = image.width();
  int top = image.height();
  int right = 0;
  int bottom = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y).a == 0) continue;
      left = std::min(left, x);
      top = std::min(top, y);
      right = std::max(right, x + 1);
      bottom = std::max(bottom, y + 1);
    }
  }
  return {left, top, right - left, bottom - top};
}

TEST(View, HasASecondShapeWithItsOwnSlack) {
  const Scene scene = scene_of(std::string(kWide) + "{slack: 0.1}");
  EXPECT_EQ(size_in(scene, {.second_shape = true}), (PixelSize{960, 720}));
  EXPECT_EQ(size_in(scene, {PixelSize{1024, 768}, true}), (PixelSize{1024, 768}));
  EXPECT_EQ(size_in(scene, {PixelSize{2560, 1080}, true}), (PixelSize{1930, 1080}));
  EXPECT_EQ(size_in(scene, {PixelSize{660, 1000}, true}), (PixelSize{660, 750}));
  const Scene square = scene_of(std::string(kWide) + "{second: {aspect: [1, 1], slack: 0}}");
  EXPECT_EQ(size_in(square, {PixelSize{900, 500}, true}), (PixelSize{500, 500}));
}

TEST(View, KeepsOnePixelForEachOfTheScenesWhereThereIsRoom) {
  const Scene scene = scene_of(std::string(kWide) + "{slack: 0.1}");
  const auto fitted = [&](PixelSize room, bool second = false) {
    return size_in(scene, {sim::window_without_enlarging(scene, room, second), second});
  };
  EXPECT_EQ(fitted({2560, 1080}), (PixelSize{1408, 720}));
  EXPECT_EQ(fitted({1301, 900}), (PixelSize{1300, 720}));
  EXPECT_EQ(fitted({1200, 900}), (PixelSize{1200, 720}));
  EXPECT_EQ(fitted({1024, 768}), (PixelSize{1024, 640}));
  EXPECT_EQ(fitted({2560, 360}), (PixelSize{704, 360}));
  EXPECT_EQ(fitted({1024, 768}, true), (PixelSize{1024, 720}));
  EXPECT_EQ(sim::window_without_enlarging(scene, {1280, 999}, false), std::nullopt);
}

TEST(View, ATestChoosesItsOwn) {
  const std::string test = "tests: [{name: t, window: [300, 300], second_shape: true";
  const Scene scene = scene_of(small("", test + ", crop: [0, 200, 300, 100]}]"));
  EXPECT_EQ(size_in(scene, sim::tests_of(scene)[0].view), (PixelSize{300, 300}));
  EXPECT_THAT(refusal(small("", test + ", crop: [0, 0, 301, 1]}]")), HasSubstr("300 x 300"));
  EXPECT_THAT(refusal(small("", "tests: [{name: t, window: [16000, 16000]}]\nview: {slack: 0.9}")),
              testing::StartsWith("cave.yaml:5:"));
}

TEST(Ui, IsAnchoredToTheViewWhateverItsWidth) {
  const std::vector<std::string> anchors{"top_left",    "top",    "top-right",
                                         "left",        "center", "right",
                                         "bottom_left", "bottom", "Bottom_Right"};
  for (int i = 0; i < 9; ++i) {
    const int column = i % 3;
    const int row = i / 3;
    const Scene scene =
        scene_of(small("{kind: shape, rect: [0, 0, 10, 10], ui: " + anchors[i] + ", at: [" +
                           std::to_string(-5 * column) + ", " + std::to_string(-5 * row) + "]}",
                       "view: {slack: 0.5}"));
    EXPECT_EQ(drawn(picture(scene)), (PixelRect{95 * column, 45 * row, 10, 10}));
    EXPECT_EQ(drawn(picture(scene, 0, {PixelSize{290, 100}})),
              (PixelRect{140 * column, 45 * row, 10, 10}));
  }
}

TEST(Ui, LiesOverTheWorldAndIgnoresCameraAndZoom) {
  const Scene scene = scene_of(small(
      "{kind: shape, rect: [0, 0, 10, 10], color: red, ui: true}, {kind: sky, gradient: blue}",
      "camera: {at: [900, 40], zoom: 3}"));
  const Image plain = picture(scene);
  EXPECT_EQ(plain.at(9, 9), kRed);
  EXPECT_EQ(plain.at(10, 10), kBlue);
  EXPECT_EQ(largest_difference(picture(scene, 0, {.zoom = 4, .pan_px = {30, 0}}), plain), 0);
  Canvas canvas(scene.size());
  pose_at(scene, 0).draw(canvas);
  EXPECT_EQ(largest_difference(render(canvas.finish()), plain), 0);
}

TEST(Ui, ScalesWithTheViewOrStaysFixedAndShrinksBelowItsLeastSize) {
  const auto side = [](const std::string& scaled, const sim::View& view) {
    const Scene scene =
        scene_of(small("{kind: shape, rect: [0, 0, 20, 20], ui: {scaled: " + scaled + "}}",
                       "view: {slack: 0.75, least_size: [100, 50]}"));
    return drawn(picture(scene, 0, view)).width;
  };
  EXPECT_EQ(side("true", {PixelSize{400, 200}}), 40);
  EXPECT_EQ(side("false", {PixelSize{400, 200}}), 20);
  EXPECT_EQ(side("false", {PixelSize{100, 50}}), 20);
  EXPECT_EQ(side("false", {PixelSize{50, 25}}), 10);
  EXPECT_EQ(side("true", {PixelSize{50, 100}}), 10);
  EXPECT_EQ(side("false", {.scale = 2}), 40);
}

TEST(Button, IsFoundInEachViewersOwnPicture) {
  const std::string yaml = small(
      "{kind: shape, id: b, radius: 10, at: [-20, -20], ui: bottom_right, button: jump},"
      "{kind: sprite, size: [8, 4], scale: 2, at: [100, 50], button: left},"
      "{kind: shape, radius: 5, at: [-50, 0], button: right}, {kind: text, text: Hi, ui: left}");
  const Pose pose = pose_at(scene_of(yaml), 0);
  using sim::ButtonArea;
  EXPECT_THAT(sim::buttons_in(pose, {}), ElementsAre(ButtonArea{"left", {92, 46, 16, 8}},
                                                     ButtonArea{"jump", {170, 70, 20, 20}}));
  EXPECT_THAT(
      sim::buttons_in(pose, {.window = PixelSize{400, 200}, .zoom = 2}),
      ElementsAre(ButtonArea{"left", {168, 84, 64, 32}}, ButtonArea{"jump", {340, 140, 40, 40}}));
  EXPECT_THAT(
      sim::buttons_in(pose_at(scene_of(yaml, {}, {"b.opacity=0", "sprite-1.button="}), 0), {}),
      IsEmpty());
}

TEST(Button, SinksAndBrightensWhileItsActionHolds) {
  const Scene scene = scene_of(
      small("{kind: shape, rect: [20, 20, 40, 40], color: '#640000', ui: true, button: jump}",
            kPressJump));
  EXPECT_EQ(drawn(picture(scene, 0)), (PixelRect{20, 20, 40, 40}));
  EXPECT_EQ(drawn(picture(scene, 1)), (PixelRect{22, 22, 36, 36}));
  EXPECT_EQ(picture(scene, 1).at(40, 40), (Color{160, 0, 0}));
  EXPECT_EQ(sim::buttons_in(pose_at(scene, 1), {}), sim::buttons_in(pose_at(scene, 0), {}));
  EXPECT_NE(sim::motion_hashes(pose_at(scene, 1)), sim::motion_hashes(pose_at(scene, 0)));
}

TEST(Button, ASpriteShowsItsPressedFrame) {
  const Scene scene = scene_of(small("{kind: sprite, texture: sheet.png, grid: [2, 1], ui: centre,"
                                     " button: {action: jump, frame: 1, light: 0}}",
                                     kPressJump),
                               {{"sheet.png", stripes({kRed, kBlue}, 8)}});
  EXPECT_EQ(picture(scene, 0).at(100, 50), kRed);
  EXPECT_EQ(picture(scene, 1).at(100, 50), kBlue);
}

TEST(Ui, RefusesWhatCannotBeMeant) {
  const auto refused = [](const std::string& keys) {
    return refusal(small("{kind: body, id: hero}, {" + keys + "}"));
  };
  EXPECT_THAT(refused("kind: sprite, ui: botom"), HasSubstr(R"(did you mean "bottom"?)"));
  EXPECT_THAT(refused("kind: sprite, button: jmup"), HasSubstr(R"(did you mean "jump"?)"));
  EXPECT_THAT(refused("kind: sprite, ui: top, follow: hero"), HasSubstr("does not go with"));
  EXPECT_THAT(refused("kind: sprite, button: {action: jump, frame: 1}"), HasSubstr("0 to 0"));
  EXPECT_THAT(refused("kind: text, text: A, button: {action: jump, frame: 0}"),
              HasSubstr("only a sprite"));
  std::string many;
  for (int i = 0; i < 257; ++i) many += "{kind: shape, radius: 1, button: jump},";
  EXPECT_THAT(refusal(small(many)), HasSubstr("256 buttons"));
}

}  // namespace
}  // namespace tendril::test
