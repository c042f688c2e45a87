// One connection's own side of a session: its view, its stream and what it has been told. It is
// sent what differs from the last thing that it was sent, so a slow viewer skips and nothing
// queues.

#pragma once

#include "server/src/net/rate_limit.h"
#include "server/src/stream/flow_control.h"
#include "server/src/stream/tile_stream.h"
#include "server/src/stream/vertex_stream.h"
#include "server/src/viewers/reports.h"

namespace tendril::server {

// `handle` and `update` throw InputError for a viewer that should be dismissed.
class Viewer {
 public:
  Viewer(ViewerId id, Role role, std::shared_ptr<Connection> connection);

  Role role() const { return role_; }
  Session* session() const { return session_; }
  bool is_watching() const { return session_ != nullptr && look_ && !look_->hidden; }

  // Loading a scene holds up every other viewer.
  bool may_open_scene() { return opening_rate_.allows(Clock::now()); }

  void greet(std::string hello, Time now);
  // Lets go of all that it holds in the session before. Null leaves it in none.
  void enter(Session* session);
  void tell(const Notice& notice);
  void dismiss(std::string reason);

  void handle(const command::Acknowledge& acknowledge, Time received_at);
  void handle(const command::Look& look);
  void handle(const command::Probe& probe) { probe_at_px_ = probe.at_picture_px; }
  void handle(const command::Snapshot&) { wants_snapshot_ = true; }
  void handle(const command::Play& play);
  void handle(const command::Steer& steer);

  // Sends what is due and the link can take, and returns when there may be more. After a long step,
  // acknowledgements since `heard_until` are still in the mailbox.
  Time update(Time now, Time heard_until, Renderer& renderer);

 private:
  // The session's revisions that the viewer has been sent.
  struct Sent {
    std::uint64_t scene = 0;
    std::uint64_t fields = 0;
    std::uint64_t state = 0;
    std::uint64_t pose = 0;
  };

  Time news_due_at() const;
  Time picture_due_at() const;
  void send_news(Time now);
  void send_picture(Time now, Renderer& renderer);
  void choose_picture();
  void stream_picture(Time now);
  void send_layout(const Layout& layout);
  void send_buttons();
  void answer_requests(Time now, Renderer& renderer);
  void send_text(std::string json);
  void send_packet(Packet packet, Time now);

  ViewerId id_;
  Role role_;
  std::shared_ptr<Connection> connection_;
  FlowControl flow_;

  Session* session_ = nullptr;
  std::optional<command::Look> look_;
  std::shared_ptr<Picture> picture_;
  TileStream tile_stream_;
  VertexStream vertex_stream_;
  Layout layout_;
  std::vector<sim::ButtonArea> buttons_;
  Sent sent_;
  Time next_news_at_;
  Time next_costs_at_;
  std::string last_problem_;
  RateLimit notice_rate_{20};
  RateLimit opening_rate_{20};

  std::optional<Point> probe_at_px_;
  bool wants_snapshot_ = false;
  std::uint32_t waiting_stamp_ = 0;  // of the last input, until a step takes it
  std::uint64_t steps_before_stamp_ = 0;
  std::uint32_t shown_stamp_ = 0;
};

}  // namespace tendril::server
