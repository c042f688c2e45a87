#include "server/src/viewers/reports.h"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/scenes/scene_source.h"
#include "authoring/src/scenes/scene_tests.h"
#include "server/src/protocol/packets.h"
#include "server/src/stream/vertex_frame.h"
#include "sim/src/model/scene_data.h"

namespace tendril::server::report {
namespace {

using json = nlohmann::ordered_json;

// File names and scenes need not be UTF-8, but a text message must be.
Message finish(const char* type, json message) {
  message["type"] = type;
  return {.parts = {share(message.dump(-1, ' ', false, json::error_handler_t::replace))}};
}

double milliseconds(Duration duration) { return std::round(to_seconds(duration) * 1e5) / 100; }

json describe(const InputError& error) {
  return {{"file", error.place().file},
          {"line", error.place().line},
          {"column", error.place().column},
          {"text", error.what()}};
}

void add_clock(json& state, const Playhead& playhead) {
  const Timeline& timeline = playhead.timeline();
  state["tick"] = timeline.tick();
  state["end"] = timeline.end_tick();
  state["paused"] = playhead.is_paused();
  state["speed"] = playhead.speed();
  state["loop"] = playhead.looped_test();
  state["marks"] = playhead.marks();
  for (const Branch& branch : playhead.branches()) {
    state["branches"].push_back(
        {{"id", branch.id}, {"from", branch.fork_tick}, {"end", branch.end_tick}});
  }
  if (timeline.is_replaying()) state["replayed"] = timeline.replayed_ticks();
}

json describe(const sim::Tunable& field, const std::string& id) {
  json entry{{"path", id + "." + field.key}, {"type", sim::name_of(field.control)},
             {"value", field.value},         {"unit", field.unit},
             {"help", field.help},           {"motion", field.affects_motion}};
  if (field.control == sim::Control::kAnimated) entry["text"] = sim::text_of(field.value);
  if (!field.choices.empty()) entry["choices"] = field.choices;
  if (field.range) {
    entry["min"] = field.range->first;
    entry["max"] = field.range->second;
  }
  return entry;
}

json describe(const std::vector<sim::Handle>& handles) {
  json all = json::array();
  for (const sim::Handle& handle : handles) {
    all.push_back({{"path", handle.path},
                   {"index", handle.index},
                   {"at", {handle.at.x, handle.at.y}},
                   {"control", handle.is_control}});
    if (handle.away != Point{}) {
      all.back()["edge"] = {handle.edge.x, handle.edge.y};
      all.back()["away"] = {handle.away.x, handle.away.y};
    }
    if (handle.clearance_px) all.back()["clearance"] = *handle.clearance_px;
  }
  return all;
}

}  // namespace

Message hello(Role role, const std::string& instance, const std::vector<std::string>& scenes) {
  json draw = json::array();
  for (const auto& [name, type, count] : draw_layout()) {
    draw.push_back({{"name", name}, {"type", type}, {"count", count}});
  }
  return finish("hello", {{"protocol", kProtocolVersion},
                          {"role", role == Role::kControl ? "control" : "view"},
                          {"instance", instance},
                          {"scenes", scenes},
                          {"draw", std::move(draw)}});
}

Message scene(const Session& session) {
  json message{{"name", session.name()},
               {"objects", json::array()},
               {"tests", json::array()},
               {"keys", json::array()},
               {"warnings", json::array()}};
  if (session.playhead()) {
    const Scene& scene = session.playhead()->timeline().scene();
    message["size"] = {scene.size().width, scene.size().height};
    message["objects"] = scene.object_ids();
    const std::vector<sim::SceneObject>& objects = sim::SceneData::of(scene).objects;
    for (const sim::SceneObject& object : objects) {
      if (object.group) message["groups"][objects[*object.group].id].push_back(object.id);
    }
    for (const sim::Action& action : sim::actions_of(scene).all()) {
      for (const std::string& code : action.keys) message["keys"].push_back(code);
    }
    message["warnings"] = sim::warnings_of(scene);
    for (const sim::SceneTest& test : sim::tests_of(scene)) message["tests"].push_back(test.name);
  }
  return finish("scene", std::move(message));
}

Message state(const Session& session, ViewerId viewer) {
  const Document& document = session.document();
  json state{{"tick", 0},
             {"end", 0},
             {"paused", true},
             {"speed", 1},
             {"loop", ""},
             {"marks", json::array()},
             {"branches", json::array()},
             {"edits", json::array()},
             {"overrides", document.overrides()},
             {"conflict", document.has_conflict()},
             {"undo", session.can_undo(viewer)},
             {"redo", session.can_redo(viewer)},
             {"recording", session.is_recording()}};
  for (const Change& change : document.changes()) {
    state["edits"].push_back({{"path", change.setting.path}, {"value", change.setting.value}});
    if (!change.problem.empty()) state["edits"].back()["problem"] = change.problem;
    if (document.scene() && sim::shared_address_of(*document.scene(), change.setting.id()))
      state["edits"].back()["shared"] = true;
  }
  if (!document.why_unkept().empty()) state["unkept"] = document.why_unkept();
  if (session.playhead()) add_clock(state, *session.playhead());
  if (session.error()) state["error"] = describe(*session.error());
  return finish("state", std::move(state));
}

Message fields(const sim::Tunables& object, const std::vector<sim::Handle>& handles) {
  json all = json::array();
  for (const sim::Tunable& field : object.fields) all.push_back(describe(field, object.id));
  return finish("fields", {{"id", object.id},
                           {"kind", object.kind},
                           {"fields", std::move(all)},
                           {"handles", describe(handles)}});
}

Message handles(const std::string& id, const std::vector<sim::Handle>& handles) {
  return finish("handles", {{"id", id}, {"handles", describe(handles)}});
}

Message layout(const StreamLayout& layout) {
  const Transform& t = layout.world_to_picture;
  json message{{"size", {layout.size.width, layout.size.height}},
               {"world_to_picture", {t.a, t.b, t.c, t.d, t.e, t.f}},
               {"mode", layout.mode == StreamMode::kFrames ? "frames" : "vertices"}};
  if (layout.magnification != 1) message["magnify"] = layout.magnification;
  if (!layout.obstacle.empty()) message["obstacle"] = layout.obstacle;
  return finish("layout", std::move(message));
}

Message buttons(const std::vector<sim::ButtonArea>& buttons) {
  json all = json::array();
  for (const auto& [action, area] : buttons) {
    all.push_back({{"action", action}, {"area", {area.x, area.y, area.width, area.height}}});
  }
  return finish("buttons", {{"buttons", std::move(all)}});
}

Message probe(const ProbeResult& result) {
  const auto [r, g, b, a] = result.color;
  json objects = json::array();
  for (const auto& [object, share] : result.contributions) {
    objects.push_back({{"id", object}, {"share", std::round(share * 1000) / 1000}});
  }
  return finish("probe", {{"at", {result.x, result.y}},
                          {"color", {r, g, b, a}},
                          {"object", objects.empty() ? "" : result.contributions.front().object},
                          {"objects", std::move(objects)}});
}

Message pulse(const Pulse& pulse) {
  return finish("pulse", {{"tick", pulse.tick}, {"pace", std::round(pulse.pace * 100) / 100}});
}

Message costs(const Costs& costs) {
  return finish("costs", {{"step_ms", milliseconds(costs.step)},
                          {"draw_ms", milliseconds(costs.draw)},
                          {"render_ms", milliseconds(costs.render)},
                          {"encode_ms", milliseconds(costs.encode)},
                          {"round_trip_ms", milliseconds(costs.round_trip)}});
}

Message notice(const Notice& notice) {
  constexpr std::array kKinds{"done", "refused", "conflict"};
  return finish("notice",
                {{"kind", kKinds[static_cast<std::size_t>(notice.kind)]}, {"text", notice.text}});
}

}  // namespace tendril::server::report
