#include "server/src/viewers/hub.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kSearchInterval = 2s;
// Beyond these, a scene that nobody has open or has edited is forgotten, to give back its memory.
constexpr std::size_t kSessionsKept = 4;

}  // namespace

Hub::Hub(Library library, const RenderOptions& render_options, SessionOptions session_options)
    : library_(std::move(library)),
      renderer_(render_options),
      session_options_(std::move(session_options)),
      scenes_(library_.find_scenes()) {
  if (scenes_.empty()) {
    throw InputError({library_.file_of("").string()},
                     "there is no scene in this folder; `tendril new DIR` makes one");
  }
  const Session& first = session_named(scenes_.front());
  const bool is_wanted = library_.is_single_file() || !session_options_.overrides.empty();
  if (const auto& error = first.error(); error && is_wanted) {
    if (first.document().machine_failed()) throw EnvironmentError(error->place(), error->cause());
    throw InputError(*error);
  }
  session_options_.overrides.clear();
}

void Hub::run(Mailbox& mailbox) {
  Time due_at = kNever;
  while (auto events = mailbox.take(due_at)) {
    const Time heard_until = Clock::now();
    for (Event& event : *events) dispatch(event);
    const Time sessions_due_at = advance_sessions();
    due_at = std::min(sessions_due_at, update_viewers(heard_until));
  }
  viewers_.clear();
}

void Hub::dispatch(Event& event) {
  if (auto* arrival = std::get_if<Arrival>(&event.what)) {
    admit(event.viewer, std::move(*arrival));
  } else if (const auto* command = std::get_if<Command>(&event.what)) {
    guard(event.viewer, [&](Viewer& viewer) { obey(viewer, *command, event.at); });
  } else {
    remove(event.viewer);
  }
}

void Hub::admit(ViewerId id, Arrival arrival) {
  if (Clock::now() >= next_search_at_) {
    if (auto found = library_.find_scenes(); !found.empty()) scenes_ = std::move(found);
    next_search_at_ = Clock::now() + kSearchInterval;
  }
  viewers_.try_emplace(id, id, arrival.role, std::move(arrival.connection));
  guard(id, [&](Viewer& viewer) {
    viewer.greet(report::hello(arrival.role, instance_, scenes_), Clock::now());
    if (!arrival.scene.empty()) open(viewer, arrival.scene);
    if (!viewer.session()) open(viewer, scenes_.front());
  });
}

void Hub::obey(Viewer& viewer, const Command& command, Time received_at) {
  std::visit(
      [&]<typename Order>(const Order& order) {
        if constexpr (std::is_same_v<Order, command::Open>) {
          open(viewer, order.scene);
        } else if constexpr (std::is_same_v<Order, command::Acknowledge>) {
          viewer.handle(order, received_at);
        } else {
          viewer.handle(order);
        }
      },
      command);
}

// Only listed names are opened, so a name cannot lead to any other file.
void Hub::open(Viewer& viewer, const std::string& scene) {
  if (std::find(scenes_.begin(), scenes_.end(), scene) == scenes_.end()) {
    return viewer.tell({Notice::Kind::kRefused, fmt::format(R"(there is no scene "{}")", scene)});
  }
  if (!viewer.may_open_scene()) throw InputError("too many scenes were opened");
  viewer.enter(&session_named(scene));
  std::set<const Session*> in_use;
  for (const auto& [id, other] : viewers_) in_use.insert(other.session());
  std::erase_if(sessions_, [&](const auto& entry) {
    const Session& session = entry.second;
    return sessions_.size() > kSessionsKept && !in_use.contains(&session) &&
           session.document().overrides().empty() && !session.is_recording();
  });
}

void Hub::remove(ViewerId id) {
  if (auto gone = viewers_.extract(id)) gone.mapped().enter(nullptr);
}

void Hub::guard(ViewerId id, const std::function<void(Viewer&)>& action) {
  const auto found = viewers_.find(id);
  if (found == viewers_.end()) return;
  try {
    action(found->second);
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const InputError*>(&failure);
    found->second.dismiss(error ? error->cause() : "the server failed to serve this viewer");
    remove(id);
  }
}

Time Hub::advance_sessions() {
  Time due_at = kNever;
  for (auto& entry : sessions_) {
    Session& session = entry.second;
    const bool is_watched = std::any_of(viewers_.begin(), viewers_.end(), [&](const auto& viewer) {
      return viewer.second.session() == &session && viewer.second.is_watching();
    });
    if (is_watched) due_at = std::min(due_at, session.advance(Clock::now()));
    for (const Notice& notice : session.take_notices()) {
      for (auto& [id, viewer] : viewers_) {
        if (viewer.session() == &session && viewer.role() == Role::kControl) viewer.tell(notice);
      }
    }
  }
  return due_at;
}

Time Hub::update_viewers(Time heard_until) {
  Time due_at = kNever;
  const Time now = Clock::now();
  for (auto next = viewers_.begin(); next != viewers_.end();) {
    guard((next++)->first, [&](Viewer& viewer) {
      due_at = std::min(due_at, viewer.update(now, heard_until, renderer_));
    });
  }
  return due_at;
}

Session& Hub::session_named(const std::string& name) {
  return sessions_.try_emplace(name, name, library_, renderer_, session_options_).first->second;
}

}  // namespace tendril::server
