// All that the viewers of one scene share: its file and edits, and its world and clock.

#pragma once

#include "server/src/play/playhead.h"
#include "server/src/protocol/commands.h"
#include "server/src/session/recording.h"

namespace tendril::server {

struct Notice {
  enum class Kind { kDone, kRefused, kConflict };

  Kind kind = Kind::kDone;
  std::string text;
};

struct SessionOptions {
  std::vector<std::string> overrides;
  std::optional<std::int64_t> paused_at_tick;
  int threads = 0;
  GoldenWriter write_goldens;
  StateFolder state;
};

class Session {
 public:
  // A scene that does not load gives a session with an `error`, which waits for it to be mended.
  Session(std::string name, const Library& library, SessionOptions options);

  const std::string& name() const { return name_; }
  const Document& document() const { return document_; }
  // Null until the scene has loaded.
  const Playhead* playhead() const { return playhead_ ? &*playhead_ : nullptr; }
  // Of the files, or else of the world.
  const std::optional<InputError>& error() const {
    return document_.error() ? document_.error() : world_error_;
  }
  bool is_recording() const { return recording_.valid(); }
  // Whether anybody has done more than watch it.
  bool is_touched() const { return is_touched_; }
  bool can_undo(ViewerId viewer) const;
  bool can_redo(ViewerId viewer) const;
  // These rise when the scene changes, and when anything but the passing of time changes the rest.
  std::uint64_t scene_revision() const { return scene_revision_; }
  std::uint64_t state_revision() const { return state_revision_; }

  // For a viewer who may steer. Connections that give the same `person` share an undo history.
  void join(ViewerId viewer, const std::string& person);
  void leave(ViewerId viewer);

  // Does what is due, and returns when more will be. The world runs only while it `is_watched`.
  Time advance(Time now, bool is_watched = true);
  void play(ViewerId viewer, const Input& input);
  void play(ViewerId viewer, const command::Pad& pad);
  void release(ViewerId viewer);
  // `view` is how that viewer sees the scene.
  void steer(ViewerId viewer, const command::Steer& command, const sim::View& view = {});
  // For whoever steers.
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  class Steering;

  struct Member {
    std::string person;
    bool is_anonymous = false;
    // Of the handle in hand: the way back from the world as it was when that was grabbed. Else a
    // camera that follows the object would carry the handle off.
    std::pair<std::uint32_t, std::string> grabbed;
    Transform from_world;
  };

  bool has_history() const { return !document_.history().gestures.empty(); }
  History::MayAdopt is_gone() const;
  void apply_edits();
  void reload_if_changed();
  void adopt_scene();
  void finish_recording();
  // Turns a failure into a notice.
  void attempt(const std::function<void()>& action);
  // Turns a failure into the world's error.
  void simulate(const std::function<void()>& action);

  std::string name_;
  const Library& library_;
  SessionOptions options_;
  Document document_;
  std::optional<Playhead> playhead_;
  std::optional<InputError> world_error_;

  std::map<ViewerId, Member> members_;
  std::set<std::string> known_people_;          // who are here, or have been and may be back
  std::pair<ViewerId, std::string> unapplied_;  // who is changing which value
  bool is_touched_ = false;

  std::future<void> recording_;
  std::string recorded_name_;
  std::vector<Notice> notices_;
  Time next_poll_at_;
  std::uint64_t scene_revision_ = 1;
  std::uint64_t state_revision_ = 1;
};

}  // namespace tendril::server
