#include "server/src/viewers/reports.h"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/scenes/scene_source.h"
#include "authoring/src/scenes/scene_tests.h"

namespace tendril::server::report {
namespace {

using nlohmann::json;

// File names and scenes need not be UTF-8, but a text message must be.
std::string finish(const char* type, json message) {
  message["type"] = type;
  return message.dump(-1, ' ', false, json::error_handler_t::replace);
}

double milliseconds(Duration duration) { return std::round(to_seconds(duration) * 1e5) / 100; }

json describe(const InputError& error) {
  return {{"file", error.place().file},
          {"line", error.place().line},
          {"column", error.place().column},
          {"text", error.what()}};
}

void add_clock(json& state, const Player& player) {
  const Timeline& timeline = player.timeline();
  state["tick"] = timeline.tick();
  state["end"] = timeline.end_tick();
  state["paused"] = player.is_paused();
  state["speed"] = player.speed();
  state["loop"] = player.looped_test();
  state["marks"] = player.marks();
  if (timeline.is_replaying()) state["replayed"] = timeline.replayed_ticks();
}

}  // namespace

std::string hello(Role role, const std::string& instance, const std::vector<std::string>& scenes) {
  return finish("hello", {{"protocol", kProtocolVersion},
                          {"role", role == Role::kControl ? "control" : "view"},
                          {"instance", instance},
                          {"scenes", scenes}});
}

std::string scene(const Session& session) {
  json message{{"name", session.name()},
               {"objects", json::array()},
               {"tests", json::array()},
               {"warnings", json::array()}};
  if (session.player()) {
    const Scene& scene = session.player()->timeline().scene();
    message["size"] = {scene.size().width, scene.size().height};
    message["objects"] = scene.object_ids();
    message["warnings"] = sim::warnings_of(scene);
    for (const sim::SceneTest& test : sim::tests_of(scene)) message["tests"].push_back(test.name);
  }
  return finish("scene", std::move(message));
}

std::string state(const Session& session) {
  const EditHistory& history = session.document().history();
  json state{{"tick", 0},
             {"end", 0},
             {"paused", true},
             {"speed", 1},
             {"loop", ""},
             {"marks", json::array()},
             {"edits", json::array()},
             {"overrides", session.document().overrides()},
             {"undo", history.can_undo()},
             {"redo", history.can_redo()},
             {"recording", session.is_recording()}};
  for (const sim::Setting& edit : history.edits()) {
    state["edits"].push_back({{"path", edit.path}, {"value", json::parse(edit.value_json)}});
  }
  if (session.player()) add_clock(state, *session.player());
  if (session.error()) state["error"] = describe(*session.error());
  return finish("state", std::move(state));
}

std::string fields(const Tuning& tuning, const std::string& id) {
  json object = tuning.describe(id);
  if (object.is_null()) {
    object = {{"id", id}, {"kind", ""}, {"fields", json::array()}, {"handles", json::array()}};
  }
  return finish("fields", std::move(object));
}

std::string layout(const Layout& layout) {
  const Transform& t = layout.world_to_picture;
  json message{{"size", {layout.size.width, layout.size.height}},
               {"world_to_picture", {t.a, t.b, t.c, t.d, t.e, t.f}},
               {"mode", layout.mode == StreamMode::kFrames ? "frames" : "vertices"}};
  if (!layout.obstacle.empty()) message["obstacle"] = layout.obstacle;
  return finish("layout", std::move(message));
}

std::string buttons(const std::vector<sim::ButtonArea>& buttons) {
  json all = json::array();
  for (const auto& [action, area] : buttons) {
    all.push_back({{"action", action}, {"area", {area.x, area.y, area.width, area.height}}});
  }
  return finish("buttons", {{"buttons", std::move(all)}});
}

std::string probe(const ProbeResult& result) {
  const auto [r, g, b, a] = result.color;
  return finish("probe",
                {{"at", {result.x, result.y}}, {"color", {r, g, b, a}}, {"object", result.object}});
}

std::string costs(const Costs& costs) {
  return finish("costs", {{"step_ms", milliseconds(costs.step)},
                          {"draw_ms", milliseconds(costs.draw)},
                          {"render_ms", milliseconds(costs.render)},
                          {"encode_ms", milliseconds(costs.encode)},
                          {"round_trip_ms", milliseconds(costs.round_trip)}});
}

std::string notice(const Notice& notice) {
  constexpr std::array kKinds{"done", "refused", "conflict"};
  return finish("notice",
                {{"kind", kKinds[static_cast<std::size_t>(notice.kind)]}, {"text", notice.text}});
}

}  // namespace tendril::server::report
