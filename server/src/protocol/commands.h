// What viewers say; docs/protocol.md has the wire format.

#pragma once

#include <tendril/sim/input.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "authoring/src/edit/literal.h"

namespace tendril::server {

inline constexpr int kProtocolVersion = 1;

enum class StreamMode { kFrames, kVertices };

struct Overlays {
  bool physics = false;
  bool wireframe = false;
  bool clips = false;

  bool operator==(const Overlays&) const = default;
};

namespace command {

struct Acknowledge {
  std::uint32_t serial = 0;
};
struct Open {
  std::string scene;
};
struct ViewRequest {
  StreamMode mode = StreamMode::kFrames;
  std::optional<PixelSize> room;  // the picture shrinks to fit this
  bool fill = false;              // and grows to fit it, too
  bool second_shape = false;
  double zoom = 1;
  Point pan_px;
  Overlays overlays;
  bool hidden = false;
  std::string selected;  // the id of the object whose fields are wanted
};
struct Probe {
  Point at_picture_px;
};
struct Snapshot {};
struct Animation {
  bool is_gif = true;  // or else WebP
};
struct Ping {};

// The world never hears of a gamepad, only of the actions that its controls are bound to.
struct Pad {
  std::string control;
  double value = 0;
};
struct Play {
  std::variant<Input, Pad> input;
  std::uint32_t stamp = 0;  // comes back on the first picture that shows it
};

struct Pause {
  bool paused = true;
};
struct Speed {
  double factor = 1;
};
struct Seek {
  std::int64_t tick = 0;
};
struct Step {
  std::int64_t ticks = 1;
};
struct Restart {};
struct ReturnToBranch {
  std::uint32_t id = 0;
};
struct Cancel {};
struct Loop {
  std::string test;  // empty: stop looping
};
struct Set {
  std::string path;
  std::variant<sim::Literal, std::string> value;  // or its text, as --set takes it
  std::uint32_t gesture = 0;  // changes that share one, other than 0, are undone together
};
struct MoveHandle {
  std::string path;
  int index = 0;
  Point to_world_px;
  std::uint32_t gesture = 0;
};
struct Undo {};
struct Redo {};
struct Discard {
  std::string path;  // of one edit; empty: of all
  bool only_stale = false;
};
struct Save {
  bool despite_changes = false;
  bool to_parts = false;
};
struct Mark {
  std::int64_t tick = 0;
  bool marked = true;
};
struct Record {
  std::string name;
};

// These change what every viewer of the scene sees.
using Steer = std::variant<Pause, Speed, Seek, Step, Restart, ReturnToBranch, Cancel, Loop, Set,
                           MoveHandle, Undo, Redo, Discard, Save, Mark, Record>;

}  // namespace command

using Command = std::variant<command::Acknowledge, command::Open, command::ViewRequest,
                             command::Probe, command::Snapshot, command::Animation, command::Ping,
                             command::Play, command::Steer>;

// Throws InputError, with a short cause in ASCII, for a malformed message.
Command parse_command(std::string_view json);

}  // namespace tendril::server
