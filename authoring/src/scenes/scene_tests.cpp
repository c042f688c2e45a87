#include "authoring/src/scenes/scene_tests.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "authoring/src/scenes/test_keys.h"
#include "sim/src/controls/key_codes.h"
#include "sim/src/fields/read_numbers.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/view/layout.h"
#include "sim/src/world/changes.h"
#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using Phase = PointerInput::Phase;

constexpr std::size_t kMaxInputs = 2'000'000;

std::int64_t tick_of(const Settings& settings) { return settings.get(kEvent.tick); }

// Spells out a test's events, one for each tick of a glide.
class InputReader {
 public:
  InputReader(const Scene& scene, std::vector<std::string>& warnings, std::size_t& inputs_in_scene)
      : start_{scene}, trial_(scene), warnings_(warnings), inputs_in_scene_(inputs_in_scene) {}

  std::vector<TimedInput> read(std::vector<Settings> events) {
    sort_by(events, tick_of);
    for (Settings& event : events) read_event(event);
    sort_by(inputs_, [](const TimedInput& input) { return input.tick; });
    return std::move(inputs_);
  }

 private:
  void read_event(Settings& event) {
    const Field* form = event.choose({kEvent.pointer, kEvent.key, kEvent.action, kEvent.set});
    if (form == nullptr) event.fail(R"(an input event needs "pointer", "key", "action" or "set")");
    if (!event.has(kEvent.pointer))
      event.refuse_beside(*form, {kEvent.at, kEvent.over, kEvent.finger});
    if (!event.has(kEvent.key)) event.refuse_beside(*form, {kEvent.code});
    if (!event.has(kEvent.action)) event.refuse_beside(*form, {kEvent.value});
    if (event.has(kEvent.pointer)) {
      read_pointer(event);
    } else if (event.has(kEvent.action)) {
      const Action& action = start_.data().actions.named_by(event, kEvent.action);
      inputs_.push_back({tick_of(event), ActionInput{action.name, event.get(kEvent.value)}});
    } else if (event.has(kEvent.set)) {
      read_set(event);
    } else {
      read_key(event);
    }
  }

  void read_set(const Settings& event) {
    const Node& changes = event.get(kEvent.set);
    if (!changes.is_map())
      event.fail(kEvent.set, R"("set" is a map such as {hero.at: [300, 200]})");
    const std::string no_owner;
    for (const Node& change : changes.items) {
      SetInput input{change.key};
      try {
        Field field = SettingPath::find(start_.data(), change.key).field->constant();
        // A recording writes colours as their channels.
        if (!change.items.empty() && parse_number(change.items.front().text))
          field = Key<Numbers>(field.in(field.unit, -HUGE_VAL, HUGE_VAL));
        for (const Track& track : read_tracks(change, {field, no_owner}))
          input.numbers.insert(input.numbers.end(), track.keys[0].begin(), track.keys[0].end());
        trial_.add(start_, input);
      } catch (const InputError& error) {
        throw InputError(change.key_place(), error.cause());
      }
      inputs_.push_back({tick_of(event), std::move(input)});
    }
  }

  void read_key(const Settings& event) {
    if (!event.has(kEvent.code))
      event.fail(kEvent.key, R"(a key event needs "code", such as KeyA or ArrowLeft)");
    const std::string& code = event.get(kEvent.code);
    // Only a warning, as a recording holds whatever a keyboard sent.
    if (codes_.insert(code).second) {
      const std::string objection = objection_to_key(code);
      if (!objection.empty()) warnings_.push_back(warning_at(event.place(kEvent.code), objection));
    }
    inputs_.push_back({tick_of(event), KeyInput{event.get(kEvent.key), code}});
  }

  void read_pointer(const Settings& event) {
    const auto phase = event.get(kEvent.pointer);
    const int finger = event.get(kEvent.finger);
    const int over = event.get(kEvent.over);
    const bool placed_before = positions_.contains(finger);
    if (!event.has(kEvent.at) &&
        (phase == Phase::kMove || (!PointerInput{phase}.lifts() && !placed_before))) {
      event.fail(kEvent.pointer, R"(this pointer event needs "at", such as [640, 360])");
    }
    if (over > 0 && !placed_before) {
      event.fail(kEvent.over, "a glide needs an earlier pointer event to start from");
    }
    inputs_in_scene_ += over;
    if (inputs_in_scene_ > kMaxInputs) {
      event.fail(kEvent.over, "the tests' glides are past the limit of 2 million ticks in all");
    }
    const Point from = positions_[finger];
    const Point to = positions_[finger] = event.has(kEvent.at) ? event.get(kEvent.at) : from;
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

  PoseData start_;
  Changes trial_;
  std::vector<std::string>& warnings_;
  std::size_t& inputs_in_scene_;
  std::set<std::string> codes_;
  std::map<int, Point> positions_;
  std::vector<TimedInput> inputs_;
};

void check_tick(const SceneData& scene, const Settings& settings, const Field& field, double tick) {
  if (tick != std::floor(tick)) settings.fail(field, "ticks are whole numbers, 60 to a second");
  if (scene.has_history && tick > kMaxPhysicsTick) {
    settings.fail(field, fmt::format("tick {} is past the limit of 216,000 (an hour) for a scene "
                                     "with physics",
                                     tick));
  }
}

Expectation read_expectation(Settings settings, const SceneData& scene) {
  const Field* form = settings.choose({kExpectation.equals, kExpectation.near, kExpectation.count});
  if (form == nullptr) settings.fail(R"(an expectation needs "equals", "near" or "count")");
  if (!settings.has(kExpectation.near)) settings.refuse_beside(*form, {kExpectation.within});
  check_tick(scene, settings, kExpectation.tick, static_cast<double>(tick_of(settings)));
  const std::string& path = settings.get(kExpectation.path);
  try {
    scene.index_of(path.substr(0, path.find('.')));
  } catch (const InputError& error) {
    settings.fail(kExpectation.path, error.cause());
  }
  Expectation expectation{settings.place(), tick_of(settings), path};
  if (settings.has(kExpectation.count)) {
    expectation.check = Expectation::Check::kCount;
    expectation.count = settings.get(kExpectation.count);
  } else if (settings.has(kExpectation.near)) {
    expectation.check = Expectation::Check::kNear;
    expectation.wanted = settings.get(kExpectation.near);
    expectation.within = settings.get(kExpectation.within);
  } else {
    expectation.wanted = settings.get(kExpectation.equals);
  }
  return expectation;
}

PixelRect read_area(const Settings& settings, const Key<Rect>& field) {
  for (const double number : settings.numbers(field)) {
    if (number != std::floor(number)) settings.fail(field, "the area must be in whole pixels");
  }
  const Rect area = settings.get(field);
  if (area.width < 1 || area.height < 1) settings.fail(field, "the area is empty");
  return {static_cast<int>(area.x), static_cast<int>(area.y), static_cast<int>(area.width),
          static_cast<int>(area.height)};
}

std::vector<std::int64_t> read_snapshots(const Settings& test, const SceneData& scene) {
  if (!test.has(kTest.snapshots))
    return std::vector<std::int64_t>(test.get(kTest.expect).empty() ? 1 : 0);
  std::vector<std::int64_t> ticks;
  for (const double tick : test.get(kTest.snapshots)) {
    check_tick(scene, test, kTest.snapshots, tick);
    ticks.push_back(static_cast<std::int64_t>(tick));
  }
  std::sort(ticks.begin(), ticks.end());
  ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
  return ticks;
}

View read_view(const Settings& test) {
  View view{.second_shape = test.get(kTest.second_shape)};
  if (!test.has(kTest.window)) return view;
  const Point window = test.get(kTest.window);
  view.window = {static_cast<int>(window.x), static_cast<int>(window.y)};
  if (view.window->width != window.x || view.window->height != window.y) {
    test.fail(kTest.window, R"("window" must be in whole pixels)");
  }
  return view;
}

PixelSize picture_size(const Settings& test, const SceneData& scene, const View& view) {
  try {
    return lay_out(scene, view).size;
  } catch (const InputError& error) {
    test.fail(kTest.window, error.cause());
  }
}

SceneTest read_test(const Settings& settings, const Scene& tested, std::size_t& inputs) {
  const SceneData& scene = SceneData::of(tested);
  SceneTest test{settings.place(), settings.get(kTest.name)};
  const bool has_controls = std::any_of(test.name.begin(), test.name.end(),
                                        [](unsigned char letter) { return letter < ' '; });
  if (test.name.empty() || test.name.size() > 100 || test.name.starts_with('.') || has_controls ||
      test.name.find_first_of("/\\:*?\"<>|") != std::string::npos) {
    settings.fail(kTest.name,
                  "a test's name becomes part of a file's name, so it has 1 to 100 "
                  R"(characters, no leading dot and none of / \ : * ? " < > |)");
  }
  test.input = InputReader(tested, test.warnings, inputs).read(settings.get(kTest.input));
  test.snapshots = read_snapshots(settings, scene);
  for (const Settings& expectation : settings.get(kTest.expect)) {
    test.expectations.push_back(read_expectation(expectation, scene));
  }
  test.tolerance_levels = settings.get(kTest.tolerance)->get(kTolerance.levels);
  test.tolerance_pixels = settings.get(kTest.tolerance)->get(kTolerance.pixels);
  for (const Settings& mask : settings.get(kTest.mask))
    test.masks.push_back(read_area(mask, kMask.rect));
  test.view = read_view(settings);
  const PixelSize size = picture_size(settings, scene, test.view);
  if (settings.has(kTest.crop)) {
    const PixelRect crop = *(test.crop = read_area(settings, kTest.crop));
    if (crop.x < 0 || crop.y < 0 || crop.x + crop.width > size.width ||
        crop.y + crop.height > size.height) {
      settings.fail(kTest.crop, fmt::format("the crop reaches outside the {} x {} picture",
                                            size.width, size.height));
    }
  }
  return test;
}

}  // namespace

std::vector<SceneTest> tests_of(const Scene& scene) {
  const SceneData& data = SceneData::of(scene);
  Node root{.type = Node::Type::kMap};
  if (data.settings.has(kScene.tests)) root.items = {data.settings.get(kScene.tests)};
  static const Table table("a scene", kTests);
  std::vector<SceneTest> tests;
  std::map<std::string, int> lines;  // in lower case, as some file systems see names
  std::size_t inputs = 0;
  for (const Settings& settings : read_settings(root, table, "").get(kTests)) {
    const SceneTest& test = tests.emplace_back(read_test(settings, scene, inputs));
    const auto [first, is_new] = lines.emplace(lower_case(test.name), test.place.line);
    if (is_new) continue;
    settings.fail(kTest.name, fmt::format("the name {} is repeated; the test on line {} has it too",
                                          in_quotes(test.name), first->second));
  }
  if (tests.empty()) tests.push_back({{data.settings.place().file}, "default", {}, {0}});
  return tests;
}

SceneTest find_test(const Scene& scene, const std::string& name) {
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
