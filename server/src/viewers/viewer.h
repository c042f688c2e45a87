// One connection's own side of a session: its view, its stream and what it has been told. It is
// sent what differs from the last thing that it was sent, so a slow viewer skips and nothing
// queues.

#pragma once

#include "server/src/net/rate_limit.h"
#include "server/src/picture/picture.h"
#include "server/src/session/clip.h"
#include "server/src/stream/flow_control.h"
#include "server/src/stream/tile_stream.h"
#include "server/src/stream/vertex_stream.h"
#include "server/src/viewers/mailbox.h"
#include "server/src/viewers/reports.h"

namespace tendril::server {

// What a viewer is told when it is dismissed for that.
std::string farewell_for(const std::exception& failure);

// `obey` and `update` throw InputError for a viewer that should be dismissed.
class Viewer {
 public:
  // Joins the session.
  Viewer(ViewerId id, const Arrival& arrival, Session& session, Pictures& pictures);

  Role role() const { return role_; }
  const std::optional<command::ViewRequest>& look() const { return look_; }
  bool is_watching() const { return look_ && !look_->hidden; }

  void tell(const Notice& notice);
  void tell(const Pulse& pulse) { connection_->send(report::pulse(pulse)); }
  void dismiss(std::string reason) { connection_->close(std::move(reason)); }

  void obey(const Command& command, Time received_at);

  // Sends what is due and the link can take, and returns when there may be more. After a long step,
  // acknowledgements since `heard_until` are still in the mailbox. Unless it `may_draw`, it sends
  // only a picture that was drawn for another.
  Time update(Time now, Time heard_until, bool may_draw);

 private:
  // The session's revisions that the viewer has been sent.
  struct Sent {
    std::uint64_t scene = 0;
    std::uint64_t fields = 0;
    std::uint64_t state = 0;
    std::uint64_t pose = 0;
  };

  const Timeline& timeline() const { return session_.playhead()->timeline(); }
  void change_look(const command::ViewRequest& look);
  void play(const command::Play& play);
  void steer(const command::Steer& steer);
  void start_clip(const command::Animation& wanted);
  void send_clip(Time now);

  Time news_due_at() const;
  void send_news(Time now);
  std::vector<sim::Handle> handles() const;

  Time picture_due_at() const;
  void send_picture(Time now);
  void choose_picture(Time now);
  std::shared_ptr<Picture> draw_crowds_picture(Time now);
  void stream_picture(Time now);
  void send_layout(const StreamLayout& layout);
  void send_buttons_and_handles();
  void answer_requests(Time now);
  void send_packet(Packet packet, Time now);

  ViewerId id_;
  Role role_;
  std::shared_ptr<Connection> connection_;
  FlowControl flow_;
  Session& session_;
  Pictures& pictures_;

  std::optional<command::ViewRequest> look_;
  std::shared_ptr<Picture> picture_;
  std::shared_ptr<Picture> crowds_picture_;  // while there is a crowd, even if `picture_` is not it
  Time own_picture_drawn_at_;                // likewise
  Time choice_due_at_ = kNever;
  TileStream tile_stream_;
  VertexStream vertex_stream_;
  StreamLayout layout_;
  std::optional<std::vector<sim::ButtonArea>> buttons_;  // empty while the last scene's may show
  std::vector<sim::Handle> handles_;
  Sent sent_;
  Time next_news_at_;
  Time next_costs_at_;
  std::string last_problem_;
  RateLimit notice_rate_{20};

  std::optional<Point> probe_at_px_;
  bool wants_snapshot_ = false;
  std::optional<Clip> clip_;         // while it is being drawn
  std::uint32_t waiting_stamp_ = 0;  // of the last input, until a step takes it
  std::uint64_t steps_before_stamp_ = 0;
  std::uint32_t shown_stamp_ = 0;
};

}  // namespace tendril::server
