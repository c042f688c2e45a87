#include "sim/src/scene/read_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "sim/src/controls/key_codes.h"
#include "sim/src/document/node.h"
#include "sim/src/document/text.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/screen/layout.h"
#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using Phase = PointerInput::Phase;

constexpr std::size_t kMaxInputs = 2'000'000;

std::int64_t tick_of(const Settings& settings) {
  return static_cast<std::int64_t>(settings.number("tick"));
}

void refuse_strays(const Settings& settings, std::string_view form,
                   std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (settings.given(key)) {
      settings.fail(key, fmt::format(R"("{}" does not go with "{}")", key, form));
    }
  }
}

// Spells out a test's events, one for each tick of a glide.
class InputReader {
 public:
  InputReader(Workshop& workshop, std::size_t& inputs_in_scene)
      : workshop_(workshop), inputs_in_scene_(inputs_in_scene) {}

  std::vector<TimedInput> read(std::vector<Settings> events) {
    sort_by(events, tick_of);
    for (Settings& event : events) read_event(event);
    sort_by(inputs_, [](const TimedInput& input) { return input.tick; });
    return std::move(inputs_);
  }

 private:
  void read_event(Settings& event) {
    const std::string_view form = event.choose({"pointer", "key", "action"});
    if (form.empty()) event.fail("", R"(an input event needs "pointer", "key" or "action")");
    if (form != "pointer") refuse_strays(event, form, {"at", "over", "finger"});
    if (form != "key") refuse_strays(event, form, {"code"});
    if (form != "action") refuse_strays(event, form, {"value"});
    if (form == "pointer") {
      read_pointer(event);
    } else if (form == "action") {
      const Action& action = workshop_.scene().actions.named_by(event, "action");
      inputs_.push_back({tick_of(event), ActionInput{action.name, event.number("value")}});
    } else {
      read_key(event);
    }
  }

  void read_key(const Settings& event) {
    if (!event.has("code"))
      event.fail("key", R"(a key event needs "code", such as KeyA or ArrowLeft)");
    const std::string& code = event.text("code");
    // Only a warning, as a recording holds whatever a keyboard sent.
    if (codes_.insert(code).second) {
      const std::string objection = objection_to_key(code);
      if (!objection.empty()) workshop_.warn(event.place("code"), objection);
    }
    inputs_.push_back({tick_of(event), KeyInput{event.text("key") == "down", code}});
  }

  void read_pointer(const Settings& event) {
    const auto phase = static_cast<Phase>(event.integer("pointer"));
    const int finger = event.integer("finger");
    const int over = event.integer("over");
    const bool placed_before = positions_.contains(finger);
    if (!event.has("at") && (phase == Phase::kMove || (phase != Phase::kUp && !placed_before))) {
      event.fail("pointer", R"(this pointer event needs "at", such as [640, 360])");
    }
    if (over > 0 && !placed_before) {
      event.fail("over", "a glide needs an earlier pointer event to start from");
    }
    inputs_in_scene_ += over;
    if (inputs_in_scene_ > kMaxInputs) {
      event.fail("over", "the tests' glides are past the limit of 2 million ticks in all");
    }
    const Point from = positions_[finger];
    const Point to = positions_[finger] = event.has("at") ? event.point("at") : from;
    std::int64_t tick = tick_of(event);
    for (int i = 1; i < over; ++i) {
      inputs_.push_back(
          {tick++, PointerInput{Phase::kMove, mix(from, to, 1.0 * i / over), finger}});
    }
    if (phase == Phase::kUp && to != from) {
      inputs_.push_back({tick, PointerInput{Phase::kMove, to, finger}});
    }
    inputs_.push_back({tick, PointerInput{phase, to, finger}});
  }

  Workshop& workshop_;
  std::size_t& inputs_in_scene_;
  std::set<std::string> codes_;
  std::map<int, Point> positions_;
  std::vector<TimedInput> inputs_;
};

void check_tick(const SceneData& scene, const Settings& settings, std::string_view field,
                double tick) {
  if (tick != std::floor(tick)) settings.fail(field, "ticks are whole numbers, 60 to a second");
  if (scene.has_history && tick > kMaxPhysicsTick) {
    settings.fail(field, fmt::format("tick {} is past the limit of 216,000 (an hour) for a scene "
                                     "with physics",
                                     tick));
  }
}

Expectation read_expectation(Settings settings, const SceneData& scene) {
  const std::string_view form = settings.choose({"equals", "near", "count"});
  if (form.empty()) settings.fail("", R"(an expectation needs "equals", "near" or "count")");
  if (form != "near") refuse_strays(settings, form, {"within"});
  check_tick(scene, settings, "tick", settings.number("tick"));
  const std::string& path = settings.text("path");
  try {
    scene.index_of(path.substr(0, path.find('.')));
  } catch (const InputError& error) {
    settings.fail("path", error.cause());
  }
  using Check = Expectation::Check;
  return {settings.place(),
          tick_of(settings),
          path,
          form == "equals" ? Check::kEquals
          : form == "near" ? Check::kNear
                           : Check::kCount,
          (form == "count" ? Json(settings.number(form)) : settings.find(form)->source).compact(),
          form == "near" ? settings.number("within") : 0};
}

PixelRect read_area(const Settings& settings, std::string_view field) {
  for (const double number : settings.numbers(field)) {
    if (number != std::floor(number)) settings.fail(field, "the area must be in whole pixels");
  }
  const Rect area = settings.rect(field);
  if (area.width < 1 || area.height < 1) settings.fail(field, "the area is empty");
  return {static_cast<int>(area.x), static_cast<int>(area.y), static_cast<int>(area.width),
          static_cast<int>(area.height)};
}

std::vector<std::int64_t> read_snapshots(const Settings& test, const SceneData& scene) {
  if (!test.has("snapshots"))
    return std::vector<std::int64_t>(test.groups("expect").empty() ? 1 : 0);
  std::vector<std::int64_t> ticks;
  for (const double tick : test.numbers("snapshots")) {
    check_tick(scene, test, "snapshots", tick);
    ticks.push_back(static_cast<std::int64_t>(tick));
  }
  std::sort(ticks.begin(), ticks.end());
  ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
  return ticks;
}

View read_view(const Settings& test) {
  View view{.second_shape = test.flag("second_shape")};
  if (!test.has("window")) return view;
  const Point window = test.point("window");
  view.window = {static_cast<int>(window.x), static_cast<int>(window.y)};
  if (view.window->width != window.x || view.window->height != window.y) {
    test.fail("window", R"("window" must be in whole pixels)");
  }
  return view;
}

PixelSize picture_size(const Settings& test, const SceneData& scene, const View& view) {
  try {
    return lay_out(scene, view).size;
  } catch (const InputError& error) {
    test.fail("window", error.cause());
  }
}

SceneTest read_test(const Settings& settings, Workshop& workshop, std::size_t& inputs) {
  const SceneData& scene = workshop.scene();
  SceneTest test{settings.place(), settings.text("name")};
  const bool has_controls = std::any_of(test.name.begin(), test.name.end(),
                                        [](unsigned char letter) { return letter < ' '; });
  if (test.name.empty() || test.name.size() > 100 || test.name.starts_with('.') || has_controls ||
      test.name.find_first_of("/\\:*?\"<>|") != std::string::npos) {
    settings.fail("name",
                  "a test's name becomes part of a file's name, so it has 1 to 100 "
                  R"(characters, no leading dot and none of / \ : * ? " < > |)");
  }
  test.input = InputReader(workshop, inputs).read(settings.groups("input"));
  test.snapshots = read_snapshots(settings, scene);
  for (const Settings& expectation : settings.groups("expect")) {
    test.expectations.push_back(read_expectation(expectation, scene));
  }
  test.tolerance_levels = settings.group("tolerance")->integer("levels");
  test.tolerance_pixels = settings.group("tolerance")->integer("pixels");
  for (const Settings& mask : settings.groups("mask"))
    test.masks.push_back(read_area(mask, "rect"));
  test.view = read_view(settings);
  const PixelSize size = picture_size(settings, scene, test.view);
  if (settings.has("crop")) {
    const PixelRect crop = *(test.crop = read_area(settings, "crop"));
    if (crop.x < 0 || crop.y < 0 || crop.x + crop.width > size.width ||
        crop.y + crop.height > size.height) {
      settings.fail("crop", fmt::format("the crop reaches outside the {} x {} picture", size.width,
                                        size.height));
    }
  }
  return test;
}

}  // namespace

std::vector<SceneTest> read_tests(Workshop& workshop) {
  const SceneData& scene = workshop.scene();
  std::vector<SceneTest> tests;
  std::map<std::string, int> lines;  // in lower case, as some file systems see names
  std::size_t inputs = 0;
  for (const Settings& settings : scene.settings.groups("tests")) {
    const SceneTest& test = tests.emplace_back(read_test(settings, workshop, inputs));
    const auto [first, is_new] = lines.emplace(lower_case(test.name), test.place.line);
    if (is_new) continue;
    settings.fail("name", fmt::format("the name {} is repeated; the test on line {} has it too",
                                      in_quotes(test.name), first->second));
  }
  if (tests.empty()) tests.push_back({{scene.settings.place().file}, "default", {}, {0}});
  return tests;
}

const std::vector<SceneTest>& tests_of(const Scene& scene) { return SceneData::of(scene).tests; }

const SceneTest& find_test(const Scene& scene, const std::string& name) {
  std::vector<std::string> names;
  for (const SceneTest& test : tests_of(scene)) {
    if (test.name == name) return test;
    names.push_back(in_quotes(test.name));
  }
  throw InputError(
      {SceneData::of(scene).settings.place().file},
      fmt::format("there is no test {}; the scene has {}", in_quotes(name), list_of(names, "and")));
}

}  // namespace tendril::sim
