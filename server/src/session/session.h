// All that the viewers of one scene share: its file and edits, its world and clock, and its
// pictures.

#pragma once

#include "server/src/edits/tuning.h"
#include "server/src/picture/picture.h"
#include "server/src/play/player.h"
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
};

class Session {
 public:
  // A scene that does not load gives a session with an `error`, which waits for it to be mended.
  Session(std::string name, const Library& library, Renderer& renderer, SessionOptions options);

  const std::string& name() const { return name_; }
  const Document& document() const { return document_; }
  // Null until the scene has loaded.
  const Player* player() const { return player_ ? &*player_ : nullptr; }
  // Of the files, or else of the world.
  const std::optional<InputError>& error() const {
    return document_.error() ? document_.error() : world_error_;
  }
  bool is_recording() const { return recording_.valid(); }
  // These rise when the scene changes, and when anything but the passing of time changes the rest.
  std::uint64_t scene_revision() const { return scene_revision_; }
  std::uint64_t state_revision() const { return state_revision_; }

  // Both need a player.
  const Tuning& tuning();
  std::shared_ptr<Picture> picture(const Framing& framing);

  // Does what is due, and returns when more will be. Call it only while someone is watching.
  Time advance(Time now);
  void play(ViewerId viewer, const Input& input);
  void play(ViewerId viewer, const command::Pad& pad);
  void release(ViewerId viewer);
  void steer(ViewerId viewer, const command::Steer& command);
  // For whoever steers.
  std::vector<Notice> take_notices() { return std::exchange(notices_, {}); }

 private:
  class Steering;

  void apply_edits();
  void adopt_scene();
  void finish_recording();
  // Turns a failure into a notice.
  void attempt(const std::function<void()>& action);
  // Turns a failure into the world's error.
  void simulate(const std::function<void()>& action);

  std::string name_;
  const Library& library_;
  Renderer& renderer_;
  SessionOptions options_;
  Document document_;
  std::optional<Player> player_;
  std::optional<InputError> world_error_;
  std::optional<Tuning> tuning_;
  std::vector<std::weak_ptr<Picture>> pictures_;
  std::future<void> recording_;
  std::string recorded_name_;
  std::vector<Notice> notices_;
  Time next_poll_at_;
  std::uint64_t scene_revision_ = 1;
  std::uint64_t state_revision_ = 1;
};

}  // namespace tendril::server
