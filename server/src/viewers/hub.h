// Owns the sessions and the viewers, and does all their work on one thread, so they need no locks.
// However slow a scene is, the network's thread goes on answering.

#pragma once

#include <map>

#include "server/src/files/state_folder.h"
#include "server/src/viewers/mailbox.h"
#include "server/src/viewers/viewer.h"

namespace tendril::server {

class Hub {
 public:
  // Loads the first scene, to which alone the options' overrides apply. Throws InputError if there
  // is none, or if it is broken and was asked for by name.
  Hub(Library library, const RenderOptions& render_options, SessionOptions session_options);

  // Until the mailbox is closed. With no viewer it sleeps.
  void run(Mailbox& mailbox);

 private:
  void dispatch(Event& event);
  void admit(ViewerId id, Arrival arrival);
  void obey(Viewer& viewer, const Command& command, Time received_at);
  void open(Viewer& viewer, const std::string& scene);
  void remove(ViewerId id);
  // Dismisses the viewer if `action` throws.
  void guard(ViewerId id, const std::function<void(Viewer&)>& action);

  Time advance_sessions();
  Time update_viewers(Time heard_until);
  Session& session_named(const std::string& name);

  Library library_;
  Renderer renderer_;
  SessionOptions session_options_;
  std::string instance_ = random_token();  // tells this run of the server from others
  std::vector<std::string> scenes_;
  Time next_search_at_;
  std::map<std::string, Session> sessions_;
  std::map<ViewerId, Viewer> viewers_;
};

}  // namespace tendril::server
