// One scene with its viewers, on a thread of its own, so that a heavy scene slows no other.

#pragma once

#include <atomic>
#include <map>
#include <thread>

#include "server/src/viewers/mailbox.h"
#include "server/src/viewers/viewer.h"

namespace tendril::server {

// The public functions are for the hub's thread, and never wait for the scene's.
class SceneThread {
 public:
  SceneThread(std::string scene, const Library& library, RenderOptions render_options,
              SessionOptions session_options);
  // Waits for the step, or the recording of a test, that is under way.
  ~SceneThread();

  // Loads the scene here and now. Only before the first `post`, which otherwise has it loaded.
  const Session& load();
  // As Mailbox::post.
  bool post(Event event);

  // The last tick that happened, and how well the scene keeps up, even in the midst of a long step.
  Pulse pulse() const;
  // Whether it is at rest and holds nothing that anybody made or played.
  bool can_be_forgotten() const;

 private:
  // Of the time since the pace was last judged.
  struct Effort {
    Time since;
    Duration working{};
    std::uint64_t steps_before = 0;
    double speed = 0;
  };

  void run();
  void dispatch(Event& event);
  void remove(ViewerId id);
  // Dismisses the viewer if `action` throws.
  void guard(ViewerId id, const std::function<void(Viewer&)>& action);
  Time advance_session();
  Time update_viewers(Time heard_until);
  void judge_crowding();
  void judge_pace(Duration worked);

  const std::string scene_;
  const Library& library_;
  const RenderOptions render_options_;
  const SessionOptions session_options_;

  std::optional<Session> session_;
  std::optional<Pictures> pictures_;  // only while there are viewers, as it holds threads
  std::map<ViewerId, Viewer> viewers_;
  ViewerId first_to_serve_ = 0;
  bool is_watched_ = false;
  std::uint64_t crowding_judged_at_ = 0;  // a revision of the scene; 0 once a view has changed
  Effort effort_;

  std::atomic<std::int64_t> tick_{0};
  std::atomic<double> pace_{1};
  std::atomic<Time> working_since_{kNever};
  std::atomic<bool> is_touched_{false};
  Mailbox mailbox_;
  std::thread thread_;
};

}  // namespace tendril::server
