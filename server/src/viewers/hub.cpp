#include "server/src/viewers/hub.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kSearchInterval = 2s;
// Beyond these, a scene that was only looked at is forgotten, to give back its memory.
constexpr std::size_t kScenesKept = 4;

}  // namespace

// A scene that is busy hears late that a viewer has left. What it sends until then is dropped here.
class Hub::Outlet final : public Connection {
 public:
  explicit Outlet(std::shared_ptr<Connection> connection) : connection_(std::move(connection)) {}

  void send(Message message) override {
    const std::lock_guard lock(mutex_);
    if (!connection_) return;
    packets_sent_ += message.binary ? 1 : 0;
    connection_->send(std::move(message));
  }

  void close(std::string reason) override {
    const std::lock_guard lock(mutex_);
    if (connection_) connection_->close(std::move(reason));
  }

  Duration shortest_round_trip() const override {
    const std::lock_guard lock(mutex_);
    return connection_ ? connection_->shortest_round_trip() : Duration::max();
  }

  // Returns how many packets went through.
  std::uint32_t cut() {
    const std::lock_guard lock(mutex_);
    connection_.reset();
    return packets_sent_;
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<Connection> connection_;
  std::uint32_t packets_sent_ = 0;
};

Hub::Hub(const Library& library, RenderOptions render_options, SessionOptions session_options)
    : library_(library),
      render_options_(std::move(render_options)),
      session_options_(std::move(session_options)),
      scenes_(finder_.search()) {
  const Renderer trial(render_options_);  // refuses bad options now, and not for each viewer
  if (scenes_.empty()) {
    throw InputError({library_.file_of("").string()},
                     "there is no scene in this folder; `tendril new DIR` makes one");
  }
  const Session& first = thread_of(scenes_.front()).load();
  const bool is_wanted = library_.is_single_file() || !session_options_.overrides.empty();
  if (const auto& error = first.error(); error && is_wanted) {
    if (first.document().machine_failed()) throw EnvironmentError(error->place(), error->cause());
    throw InputError(*error);
  }
  session_options_.overrides.clear();
}

void Hub::run(Mailbox& mailbox) {
  while (auto events = mailbox.take(kNever)) {
    for (Event& event : *events) {
      const ViewerId id = event.viewer;
      try {
        if (auto* arrival = std::get_if<Arrival>(&event.what)) {
          admit(id, std::move(*arrival));
        } else if (std::holds_alternative<Departure>(event.what)) {
          remove(id);
        } else if (guests_.contains(id)) {
          obey(guests_.at(id), std::move(event));
        }
      } catch (const std::exception& failure) {
        if (guests_.contains(id)) guests_.at(id).arrival.connection->close(farewell_for(failure));
        remove(id);
      }
    }
  }
  while (!guests_.empty()) remove(guests_.begin()->first);
}

void Hub::admit(ViewerId id, Arrival arrival) {
  Guest& guest = guests_.try_emplace(id, Guest{std::move(arrival)}).first->second;
  if (Clock::now() >= next_search_at_) {
    if (auto found = finder_.search(); !found.empty()) scenes_ = std::move(found);
    next_search_at_ = Clock::now() + kSearchInterval;
  }
  guest.arrival.connection->send(report::hello(guest.arrival.role, instance_, scenes_));
  if (!guest.arrival.scene.empty()) open(id, guest, guest.arrival.scene);
  if (guest.thread == nullptr) open(id, guest, scenes_.front());
}

void Hub::obey(Guest& guest, Event event) {
  const Command& command = std::get<Command>(event.what);
  if (const auto* order = std::get_if<command::Open>(&command)) {
    return open(event.viewer, guest, order->scene);
  }
  if (std::holds_alternative<command::Ping>(command)) {
    return guest.outlet->send(report::pulse(guest.thread->pulse()));
  }
  if (const auto* look = std::get_if<command::ViewRequest>(&command)) guest.look = *look;
  if (!guest.thread->post(std::move(event))) throw InputError(kMailboxIsFull);
}

// Only listed names are opened, so a name cannot lead to any other file.
void Hub::open(ViewerId id, Guest& guest, const std::string& scene) {
  if (!guest.opening_rate.allows(Clock::now())) throw InputError("too many scenes were opened");
  if (std::ranges::find(scenes_, scene) == scenes_.end()) {
    return guest.arrival.connection->send(
        report::notice({Notice::Kind::kRefused, fmt::format(R"(there is no scene "{}")", scene)}));
  }
  leave_scene(id, guest);
  SceneThread& thread = thread_of(scene);
  Arrival arrival = guest.arrival;
  arrival.connection = guest.outlet = std::make_shared<Outlet>(guest.arrival.connection);
  thread.post({id, Clock::now(), std::move(arrival)});
  guest.thread = &thread;
  if (guest.look) thread.post({id, Clock::now(), Command(*guest.look)});
  forget_idle_scenes();
}

void Hub::leave_scene(ViewerId id, Guest& guest) {
  if (guest.thread == nullptr) return;
  guest.arrival.packets_sent += guest.outlet->cut();
  std::exchange(guest.thread, nullptr)->post({id, Clock::now(), Departure{}});
}

void Hub::remove(ViewerId id) {
  if (auto gone = guests_.extract(id)) leave_scene(id, gone.mapped());
}

SceneThread& Hub::thread_of(const std::string& scene) {
  return threads_.try_emplace(scene, scene, library_, render_options_, session_options_)
      .first->second;
}

void Hub::forget_idle_scenes() {
  std::set<const SceneThread*> in_use;
  for (const auto& [id, guest] : guests_) in_use.insert(guest.thread);
  std::erase_if(threads_, [&](const auto& entry) {
    return threads_.size() > kScenesKept && !in_use.contains(&entry.second) &&
           entry.second.can_be_forgotten();
  });
}

}  // namespace tendril::server
