#include "server/src/protocol/commands.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>

#include "raster/src/limits.h"

namespace tendril::server {
namespace {

using nlohmann::json;

constexpr int kMaxNesting = 16;
constexpr std::size_t kMaxNameBytes = 1024;
constexpr std::size_t kMaxValueBytes = std::size_t{64} << 10;
constexpr std::size_t kMaxKeyCodeBytes = 64;
constexpr double kMaxCoordinatePx = 1e6;
constexpr double kMaxSerial = std::numeric_limits<std::uint32_t>::max();
constexpr int kMaxPointerId = 15;

// One message's members, each checked as it is read. One with a `usual` value may be left out.
class Members {
 public:
  explicit Members(const json& object) : object_(object) {}

  bool has(const char* key) const { return object_.contains(key) && !object_[key].is_null(); }

  const json& any(const char* key) const {
    if (!has(key)) refuse(key, "given");
    return object_[key];
  }

  double number(const char* key, double low, double high, std::optional<double> usual = {}) const {
    return usual && !has(key) ? *usual : within(any(key), key, low, high);
  }

  std::uint32_t serial(const char* key, std::optional<double> usual = {}) const {
    return static_cast<std::uint32_t>(number(key, 0, kMaxSerial, usual));
  }

  bool flag(const char* key, bool usual = false) const {
    if (!has(key)) return usual;
    if (!object_[key].is_boolean()) refuse(key, "true or false");
    return object_[key].get<bool>();
  }

  std::string text(const char* key, std::size_t limit_bytes = kMaxNameBytes) const {
    const json& value = any(key);
    if (!value.is_string() || value.get_ref<const std::string&>().size() > limit_bytes) {
      refuse(key, fmt::format("text of at most {} bytes", limit_bytes));
    }
    return value.get<std::string>();
  }

  Point point(const char* key, double low = -kMaxCoordinatePx,
              double high = kMaxCoordinatePx) const {
    const json& value = any(key);
    if (!value.is_array() || value.size() != 2) refuse(key, "two numbers");
    return {within(value[0], key, low, high), within(value[1], key, low, high)};
  }

  // The position of the member's value among `names`.
  int choice(const char* key, std::initializer_list<std::string_view> names) const {
    const auto* found = std::find(names.begin(), names.end(), text(key));
    if (found == names.end()) refuse(key, fmt::format(R"(a word such as "{}")", *names.begin()));
    return static_cast<int>(found - names.begin());
  }

 private:
  [[noreturn]] static void refuse(const char* key, const std::string& expected) {
    throw InputError(fmt::format(R"("{}" must be {})", key, expected));
  }

  static double within(const json& value, const char* key, double low, double high) {
    if (!value.is_number() || value.get<double>() < low || value.get<double>() > high) {
      refuse(key, fmt::format("a number from {} to {}", low, high));
    }
    return value.get<double>();
  }

  const json& object_;
};

// Short enough to read in a recorded test, which must hold the very numbers that were played.
Point to_hundredths(Point p) {
  return {std::round(p.x * 100) / 100 + 0.0, std::round(p.y * 100) / 100 + 0.0};
}

command::ViewRequest parse_look(const Members& members) {
  command::ViewRequest look;
  if (members.has("mode")) {
    look.mode = static_cast<StreamMode>(members.choice("mode", {"frames", "vertices"}));
  }
  if (members.has("room")) {
    const Point room = members.point("room", 1, raster::kMaxSidePx);
    look.room = {static_cast<int>(room.x), static_cast<int>(room.y)};
  }
  look.fill = members.flag("fill");
  look.second_shape = members.flag("second_shape");
  look.zoom = members.number("zoom", 1.0 / 8, 64, 1);
  if (members.has("pan")) look.pan_px = members.point("pan");
  look.overlays = {members.flag("physics"), members.flag("wireframe"), members.flag("clips")};
  look.hidden = members.flag("hidden");
  if (members.has("select")) look.selected = members.text("select");
  return look;
}

std::optional<Input> parse_input(const std::string& type, const Members& members) {
  if (type == "pointer") {
    const int phase = members.choice("phase", {"down", "move", "up", "double", "cancel"});
    return PointerInput{static_cast<PointerInput::Phase>(phase), to_hundredths(members.point("at")),
                        static_cast<int>(members.number("id", 0, kMaxPointerId, 0))};
  }
  if (type == "key") {
    return KeyInput{members.flag("down", true), members.text("code", kMaxKeyCodeBytes)};
  }
  if (type == "action") {
    return ActionInput{members.text("name", kMaxKeyCodeBytes), members.number("value", 0, 1)};
  }
  return std::nullopt;
}

command::Steer parse_steer(const std::string& type, const Members& members) {
  using namespace command;
  if (type == "pause") return Pause{members.flag("paused", true)};
  if (type == "speed") return Speed{members.number("factor", 0.01, 4)};
  if (type == "seek") return Seek{members.serial("tick")};
  if (type == "step") return Step{static_cast<int>(members.number("ticks", -3600, 3600, 1))};
  if (type == "restart") return Restart{};
  if (type == "branch") return ReturnToBranch{members.serial("id")};
  if (type == "cancel") return Cancel{};
  if (type == "loop") return Loop{members.has("test") ? members.text("test") : ""};
  if (type == "set") {
    Set set{.path = members.text("path"), .gesture = members.serial("gesture", 0)};
    if (members.has("text")) {
      set.value = members.text("text", kMaxValueBytes);
    } else {
      set.value = members.any("value").get<sim::Literal>();
    }
    return set;
  }
  if (type == "handle") {
    return MoveHandle{members.text("path"), static_cast<int>(members.number("index", 0, 1e6, 0)),
                      members.point("at"), members.serial("gesture", 0)};
  }
  if (type == "undo") return Undo{};
  if (type == "redo") return Redo{};
  if (type == "discard") {
    return Discard{members.has("path") ? members.text("path") : "", members.flag("stale")};
  }
  if (type == "save") return Save{members.flag("force"), members.flag("parts")};
  if (type == "mark") return Mark{members.serial("tick"), members.flag("marked", true)};
  if (type == "record") return Record{members.text("name")};
  throw InputError(R"(the "type" is unknown)");
}

json parse_object(std::string_view text) {
  const auto limit_nesting = [](int depth, json::parse_event_t, json&) {
    if (depth > kMaxNesting) throw InputError("the message is nested too deeply");
    return true;
  };
  json message = json::parse(text, limit_nesting, /*allow_exceptions=*/false);
  if (!message.is_object()) throw InputError("a message must be a JSON object");
  return message;
}

}  // namespace

Command parse_command(std::string_view json) {
  const auto message = parse_object(json);
  const Members members(message);
  const std::string type = members.text("type");
  if (type == "ack") return command::Acknowledge{members.serial("serial")};
  if (type == "open") return command::Open{members.text("scene")};
  if (type == "view") return parse_look(members);
  if (type == "probe") return command::Probe{members.point("at")};
  if (type == "snapshot") return command::Snapshot{};
  if (type == "animation") {
    const std::string format = members.text("format");
    if (format != "gif" && format != "webp") throw InputError(R"("format" must be gif or webp)");
    return command::Animation{format == "gif"};
  }
  if (type == "ping") return command::Ping{};
  if (type == "pad") {
    return command::Play{
        command::Pad{members.text("control", kMaxKeyCodeBytes), members.number("value", 0, 1)},
        members.serial("stamp", 0)};
  }
  if (auto input = parse_input(type, members)) {
    return command::Play{std::move(*input), members.serial("stamp", 0)};
  }
  return parse_steer(type, members);
}

}  // namespace tendril::server
