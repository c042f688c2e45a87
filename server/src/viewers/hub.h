// Leads each viewer to the thread of its scene. Its thread never loads, steps or draws, so a viewer
// can always leave a heavy scene, and always learns that the server is there.

#pragma once

#include <map>

#include "server/src/viewers/scene_thread.h"

namespace tendril::server {

class Hub {
 public:
  // Loads the first scene, to which alone the options' overrides apply. Throws InputError if there
  // is none, or if it is broken and was asked for by name.
  Hub(const Library& library, RenderOptions render_options, SessionOptions session_options);

  // Until the mailbox is closed. With no viewer it sleeps.
  void run(Mailbox& mailbox);

 private:
  class Outlet;

  struct Guest {
    Arrival arrival;
    SceneThread* thread = nullptr;
    std::shared_ptr<Outlet> outlet;  // by which that thread reaches it
    std::optional<command::ViewRequest> look;
    RateLimit opening_rate{20};
  };

  // These throw for a viewer that should be dismissed.
  void admit(ViewerId id, Arrival arrival);
  void obey(Guest& guest, Event event);
  void open(ViewerId id, Guest& guest, const std::string& scene);

  static void leave_scene(ViewerId id, Guest& guest);
  void remove(ViewerId id);
  SceneThread& thread_of(const std::string& scene);
  void forget_idle_scenes();

  const Library& library_;
  RenderOptions render_options_;
  SessionOptions session_options_;
  std::string instance_ = random_token();  // tells this run of the server from others
  SceneFinder finder_{library_};
  std::vector<std::string> scenes_;
  Time next_search_at_;
  std::map<std::string, SceneThread> threads_;
  std::map<ViewerId, Guest> guests_;
};

}  // namespace tendril::server
