#include "server/src/viewers/viewer.h"

#include <algorithm>

#include "raster/src/formats/image_codec.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kNewsInterval = 30ms;
constexpr auto kCostsInterval = 1s;

}  // namespace

Viewer::Viewer(ViewerId id, Role role, std::shared_ptr<Connection> connection)
    : id_(id), role_(role), connection_(std::move(connection)) {}

void Viewer::greet(std::string hello, Time now) {
  send_text(std::move(hello));
  send_packet({PacketKind::kEcho}, now);
}

void Viewer::enter(Session* session) {
  if (session_) session_->release(id_);
  session_ = session;
  picture_.reset();
  sent_ = {};
  layout_ = {};
  steps_before_stamp_ = 0;
}

void Viewer::dismiss(std::string reason) { connection_->close(std::move(reason)); }

void Viewer::tell(const Notice& notice) {
  if (notice_rate_.allows(Clock::now())) send_text(report::notice(notice));
}

void Viewer::handle(const command::Acknowledge& acknowledge, Time received_at) {
  if (!flow_.acknowledge(acknowledge.serial, received_at)) {
    throw InputError("that packet has not been sent");
  }
}

void Viewer::handle(const command::Look& look) {
  if (look_ && look.mode != look_->mode) vertex_stream_ = {};
  if (!look_ || look.selected != look_->selected) sent_.fields = 0;
  if (look.hidden && session_) session_->release(id_);
  look_ = look;
  sent_.pose = 0;
}

void Viewer::handle(const command::Play& play) {
  if (role_ != Role::kControl || !session_ || !session_->player()) return;
  std::visit([&](const auto& input) { session_->play(id_, input); }, play.input);
  waiting_stamp_ = play.stamp;
  steps_before_stamp_ = session_->player()->live_steps();
}

void Viewer::handle(const command::Steer& steer) {
  if (role_ != Role::kControl) return tell({Notice::Kind::kRefused, "this link is view-only"});
  if (session_) session_->steer(id_, steer);
}

Time Viewer::update(Time now, Time heard_until, Renderer& renderer) {
  if (heard_until >= flow_.stalls_at()) throw InputError("packets were not acknowledged");
  if (!session_) return flow_.stalls_at();
  if (session_->player() && session_->player()->live_steps() > steps_before_stamp_) {
    shown_stamp_ = waiting_stamp_;
  }
  if (flow_.free_at(now) <= now) {
    if (news_due_at() <= now) send_news(now);
    if (picture_due_at() <= now) send_picture(now, renderer);
  }
  const Time due_at = std::max(std::min(news_due_at(), picture_due_at()), flow_.free_at(now));
  return std::min(due_at, flow_.stalls_at());
}

Time Viewer::news_due_at() const {
  const std::uint64_t scene = session_->scene_revision();
  const bool has_news =
      sent_.scene != scene || sent_.fields != scene || sent_.state != session_->state_revision();
  return has_news ? next_news_at_ : kNever;
}

void Viewer::send_news(Time now) {
  const std::uint64_t scene = session_->scene_revision();
  if (std::exchange(sent_.scene, scene) != scene) send_text(report::scene(*session_));
  if (std::exchange(sent_.fields, scene) != scene && session_->player() && look_ &&
      !look_->selected.empty()) {
    send_text(report::fields(session_->tuning(), look_->selected));
  }
  if (std::exchange(sent_.state, session_->state_revision()) != session_->state_revision()) {
    send_text(report::state(*session_));
  }
  next_news_at_ = now + kNewsInterval;
}

Time Viewer::picture_due_at() const {
  if (!is_watching() || !session_->player()) return kNever;
  const Timeline& timeline = session_->player()->timeline();
  if (sent_.pose != timeline.revision() || probe_at_px_ || wants_snapshot_) return {};
  const bool may_refresh = layout_.mode == StreamMode::kFrames && last_problem_.empty();
  return may_refresh ? tile_stream_.due_at() : kNever;
}

void Viewer::send_picture(Time now, Renderer& renderer) {
  const Timeline& timeline = session_->player()->timeline();
  sent_.pose = timeline.revision();
  try {
    choose_picture();
    picture_->draw(timeline.shown(), timeline.revision());
    stream_picture(now);
    answer_requests(now, renderer);
    last_problem_.clear();
  } catch (const InputError& error) {
    if (std::exchange(last_problem_, error.what()) != error.what()) {
      tell({Notice::Kind::kRefused, error.what()});
    }
    probe_at_px_.reset();
    wants_snapshot_ = false;
  }
}

void Viewer::stream_picture(Time now) {
  const bool wants_vertices = look_->mode == StreamMode::kVertices;
  const bool as_vertices = wants_vertices && picture_->vertices();
  TiledImage* tiles = as_vertices ? nullptr : &picture_->tiles(now);
  send_layout({picture_->list().size(), picture_->world_to_picture(),
               as_vertices ? StreamMode::kVertices : StreamMode::kFrames,
               wants_vertices ? picture_->obstacle() : ""});
  send_buttons();

  const Time start = Clock::now();
  const Delivery delivery{flow_.bytes_per_second(), static_cast<int>(picture_.use_count())};
  std::vector<Packet> packets;
  if (as_vertices) {
    packets = vertex_stream_.next(picture_->vertices());
  } else if (auto packet = tile_stream_.next(*tiles, delivery, now)) {
    packets.push_back(std::move(*packet));
  }
  const Time encoded_at = Clock::now();
  if (!packets.empty() && now >= next_costs_at_) {
    next_costs_at_ = now + kCostsInterval;
    send_text(report::costs({session_->player()->step_time(), picture_->draw_time(),
                             picture_->render_time(), encoded_at - start, flow_.round_trip()}));
  }
  if (!packets.empty() && flow_.wants_echo(now)) send_packet({PacketKind::kEcho}, encoded_at);
  for (Packet& packet : packets) send_packet(std::move(packet), encoded_at);
}

void Viewer::choose_picture() {
  const Framing framing = framing_for(*look_, session_->player()->timeline().scene());
  if (picture_ && picture_->framing() == framing) return;
  std::shared_ptr<Picture> picture = session_->picture(framing);
  if (picture != picture_) tile_stream_.restart();
  picture_ = std::move(picture);
}

void Viewer::send_layout(const Layout& layout) {
  if (layout == layout_) return;
  if (layout.mode != layout_.mode || layout.size != layout_.size) {
    tile_stream_.restart();
    vertex_stream_.restart();
  }
  layout_ = layout;
  send_text(report::layout(layout));
}

void Viewer::send_buttons() {
  if (role_ != Role::kControl || picture_->buttons() == buttons_) return;
  buttons_ = picture_->buttons();
  send_text(report::buttons(buttons_));
}

void Viewer::answer_requests(Time now, Renderer& renderer) {
  if (const auto at_px = std::exchange(probe_at_px_, std::nullopt)) {
    if (const auto result = probe(picture_->list(), *at_px, renderer)) {
      send_text(report::probe(*result));
    }
  }
  if (std::exchange(wants_snapshot_, false)) {
    SharedBytes file = share(raster::encode_png(picture_->tiles(now).image()));
    send_packet({PacketKind::kSnapshot, 0, {std::move(file)}}, Clock::now());
  }
}

void Viewer::send_text(std::string json) { connection_->send({.parts = {share(std::move(json))}}); }

void Viewer::send_packet(Packet packet, Time now) {
  const Player* player = session_ ? session_->player() : nullptr;
  const std::uint32_t serial = flow_.sent(size_of(packet.body), now);
  connection_->send(to_message(std::move(packet), serial,
                               player ? player->timeline().shown().tick() : 0, shown_stamp_));
}

}  // namespace tendril::server
