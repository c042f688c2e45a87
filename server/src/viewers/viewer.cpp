#include "server/src/viewers/viewer.h"

#include <algorithm>

#include "raster/src/formats/image_codec.h"
#include "raster/src/record/list_data.h"
#include "server/src/failure.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kNewsInterval = 30ms;
constexpr auto kClipPollInterval = 50ms;
constexpr auto kCostsInterval = 1s;
// One of a crowd gets its own picture once the crowd's has been still for this long.
constexpr auto kRestBeforeOwnPicture = 1s;
// That may show more of the world than the crowd's does, so it is drawn again now and then.
constexpr auto kOwnPictureInterval = 2s;

}  // namespace

std::string farewell_for(const std::exception& failure) {
  const auto* error = dynamic_cast<const InputError*>(&failure);
  return error != nullptr ? error->cause() : "the server failed to serve this viewer";
}

Viewer::Viewer(ViewerId id, const Arrival& arrival, Session& session, Pictures& pictures)
    : id_(id),
      role_(arrival.role),
      connection_(arrival.connection),
      flow_(arrival.packets_sent, arrival.is_direct),
      session_(session),
      pictures_(pictures) {
  if (role_ == Role::kControl) session_.join(id_, arrival.person);
  if (arrival.packets_sent == 0) buttons_.emplace();
  send_packet({PacketKind::kEcho}, Clock::now());
}

void Viewer::tell(const Notice& notice) {
  if (notice_rate_.allows(Clock::now())) connection_->send(report::notice(notice));
}

void Viewer::obey(const Command& command, Time received_at) {
  raster::match(
      command,
      [&](const command::Acknowledge& acknowledge) {
        if (flow_.acknowledge(acknowledge.serial, received_at)) return;
        throw InputError("that packet has not been sent");
      },
      [&](const command::ViewRequest& look) { change_look(look); },
      [&](const command::Probe& probe) { probe_at_px_ = probe.at_picture_px; },
      [&](const command::Snapshot&) { wants_snapshot_ = true; },
      [&](const command::Animation& wanted) { start_clip(wanted); },
      [&](const command::Play& order) { play(order); },
      [&](const command::Steer& order) { steer(order); },
      // The hub answers these two.
      [](const command::Open&) {}, [](const command::Ping&) {});
}

void Viewer::change_look(const command::ViewRequest& look) {
  if (look_ && look.mode != look_->mode) vertex_stream_ = {};
  if (!look_ || look.selected != look_->selected) sent_.fields = 0;
  if (look.hidden) session_.release(id_);
  look_ = look;
  sent_.pose = 0;
}

void Viewer::play(const command::Play& play) {
  if (role_ != Role::kControl || !session_.playhead()) return;
  std::visit([&](const auto& input) { session_.play(id_, input); }, play.input);
  waiting_stamp_ = play.stamp;
  steps_before_stamp_ = session_.playhead()->live_steps();
}

void Viewer::steer(const command::Steer& steer) {
  if (role_ != Role::kControl) return tell({Notice::Kind::kRefused, "this link is view-only"});
  sim::View view = picture_ ? picture_->framing().view : sim::View{};
  view.second_shape = look_ && look_->second_shape;
  session_.steer(id_, steer, view);
}

void Viewer::start_clip(const command::Animation& wanted) try {
  if (role_ != Role::kControl) throw InputError("this link is view-only");
  if (clip_) throw InputError("another animation is still being drawn");
  if (!session_.playhead()) throw InputError("the scene has not loaded; mend its error first");
  clip_.emplace(*session_.playhead(),
                look_ ? framing_for(*look_, timeline().scene()).view : sim::View{}, wanted.is_gif);
  tell({Notice::Kind::kDone, "Drawing the animation…"});
} catch (const InputError& error) {
  tell({Notice::Kind::kRefused, error.cause()});
}

void Viewer::send_clip(Time now) {
  try {
    const std::uint8_t flags = clip_->is_gif() ? 0 : kWebpFlag;
    send_packet({PacketKind::kAnimation, flags, {share(clip_->take_file())}}, now);
  } catch (const std::exception& failure) {
    tell({Notice::Kind::kRefused, cause_of(failure)});
  }
  clip_.reset();
}

Time Viewer::update(Time now, Time heard_until, bool may_draw) {
  if (heard_until >= flow_.stalls_at()) throw InputError("packets were not acknowledged");
  if (session_.playhead() && session_.playhead()->live_steps() > steps_before_stamp_) {
    shown_stamp_ = waiting_stamp_;
  }
  if (flow_.free_at(now) <= now) {
    if (news_due_at() <= now) send_news(now);
    if (clip_ && clip_->is_ready()) send_clip(now);
    const bool is_drawn =
        picture_ && picture_->audience_is_large() && picture_->revision() == timeline().revision();
    if (picture_due_at() <= now && (may_draw || is_drawn)) send_picture(now);
  }
  const Time due_at = std::max(std::min(news_due_at(), picture_due_at()), flow_.free_at(now));
  return std::min({due_at, flow_.stalls_at(), clip_ ? now + kClipPollInterval : kNever});
}

Time Viewer::news_due_at() const {
  const std::uint64_t scene = session_.scene_revision();
  const bool has_news =
      sent_.scene != scene || sent_.fields != scene || sent_.state != session_.state_revision();
  return has_news ? next_news_at_ : kNever;
}

void Viewer::send_news(Time now) {
  const std::uint64_t scene = session_.scene_revision();
  if (std::exchange(sent_.scene, scene) != scene) connection_->send(report::scene(session_));
  if (std::exchange(sent_.fields, scene) != scene && session_.playhead() && look_ &&
      !look_->selected.empty()) {
    handles_ = handles();
    connection_->send(
        report::fields(sim::tunables_of(timeline().scene(), look_->selected), handles_));
  }
  if (std::exchange(sent_.state, session_.state_revision()) != session_.state_revision()) {
    connection_->send(report::state(session_, id_));
  }
  next_news_at_ = now + kNewsInterval;
}

std::vector<sim::Handle> Viewer::handles() const {
  if (look_->selected.empty()) return {};
  try {
    return sim::handles_of(timeline().shown(), picture_ ? picture_->framing().view : sim::View{},
                           look_->selected);
  } catch (const InputError&) {
    return {};  // the view is past a limit, which drawing it reports
  }
}

Time Viewer::picture_due_at() const {
  if (!is_watching() || !session_.playhead()) return kNever;
  if (sent_.pose == 0 || probe_at_px_ || wants_snapshot_) return {};
  if (sent_.pose != timeline().revision()) {
    const bool needs_drawing = picture_ && picture_->revision() != timeline().revision();
    return needs_drawing ? pictures_.turn_of(*picture_) : Time{};
  }
  if (!last_problem_.empty()) return kNever;
  return std::min(choice_due_at_,
                  layout_.mode == StreamMode::kFrames ? tile_stream_.due_at() : kNever);
}

void Viewer::send_picture(Time now) {
  sent_.pose = timeline().revision();
  try {
    choose_picture(now);
    stream_picture(now);
    answer_requests(now);
    last_problem_.clear();
  } catch (const InputError& error) {
    if (std::exchange(last_problem_, error.what()) != error.what()) {
      tell({Notice::Kind::kRefused, error.what()});
    }
    probe_at_px_.reset();
    wants_snapshot_ = false;
  }
}

// And draws it.
void Viewer::choose_picture(Time now) {
  crowds_picture_ = pictures_.is_crowded() ? draw_crowds_picture(now) : nullptr;
  choice_due_at_ = kNever;
  std::shared_ptr<Picture> chosen;
  if (crowds_picture_ && !wants_snapshot_) {
    const Time rested_at = crowds_picture_->changed_at() + kRestBeforeOwnPicture;
    if (now < rested_at) {
      choice_due_at_ = rested_at;
      chosen = crowds_picture_;
    }
  }
  if (!chosen) {
    const Framing own = framing_for(*look_, timeline().scene());
    chosen = picture_ && picture_->framing() == own ? picture_ : pictures_.with(own);
  }
  if (!chosen) chosen = crowds_picture_ ? crowds_picture_ : pictures_.with({});

  const Time redraw_at = own_picture_drawn_at_ + kOwnPictureInterval;
  if (crowds_picture_ && chosen == picture_ && !wants_snapshot_ && now < redraw_at &&
      chosen->revision() != 0 && chosen->revision() != timeline().revision()) {
    choice_due_at_ = redraw_at;
    return;
  }
  if (chosen != picture_) tile_stream_.restart();
  picture_ = std::move(chosen);
  picture_->draw(timeline().shown(), timeline().revision());
  own_picture_drawn_at_ = now;
}

std::shared_ptr<Picture> Viewer::draw_crowds_picture(Time now) {
  const Framing framing = crowds_framing_for(*look_, timeline().scene());
  const bool is_same = crowds_picture_ && crowds_picture_->framing() == framing;
  std::shared_ptr<Picture> picture = is_same ? crowds_picture_ : pictures_.with(framing);
  if (!picture) return nullptr;
  picture->draw(timeline().shown(), timeline().revision());
  if (look_->mode == StreamMode::kFrames || !picture->vertices(now)) picture->tiles(now);
  return picture;
}

void Viewer::stream_picture(Time now) {
  const bool wants_vertices = look_->mode == StreamMode::kVertices;
  const bool as_vertices = wants_vertices && picture_->vertices(now);
  TiledImage* tiles = as_vertices ? nullptr : &picture_->tiles(now);
  const PixelSize size = picture_->list().size();
  send_layout({size, picture_->world_to_picture(),
               as_vertices ? StreamMode::kVertices : StreamMode::kFrames,
               wants_vertices ? picture_->obstacle() : "",
               picture_ == crowds_picture_ ? magnification(size, *look_, timeline().scene()) : 1});
  send_buttons_and_handles();

  const Time start = Clock::now();
  flow_.note_round_trip(connection_->shortest_round_trip());
  const Delivery delivery{flow_.link_bytes_per_second(), picture_->audience_is_large()};
  std::vector<Packet> packets;
  if (as_vertices) {
    packets = vertex_stream_.next(picture_->vertices(now));
  } else if (auto packet = tile_stream_.next(*tiles, delivery, now)) {
    packets.push_back(std::move(*packet));
  }
  const Time encoded_at = Clock::now();
  if (!packets.empty() && now >= next_costs_at_) {
    next_costs_at_ = now + kCostsInterval;
    connection_->send(
        report::costs({session_.playhead()->step_time(), picture_->draw_time(),
                       picture_->render_time(), encoded_at - start, flow_.round_trip()}));
  }
  if (!packets.empty() && flow_.wants_echo(now)) send_packet({PacketKind::kEcho}, encoded_at);
  for (Packet& packet : packets) send_packet(std::move(packet), encoded_at);
}

void Viewer::send_layout(const StreamLayout& layout) {
  if (layout == layout_) return;
  if (layout.mode != layout_.mode || layout.size != layout_.size) {
    tile_stream_.restart();
    vertex_stream_.restart();
  }
  layout_ = layout;
  connection_->send(report::layout(layout));
}

void Viewer::send_buttons_and_handles() {
  if (role_ != Role::kControl) return;
  if (picture_->buttons() != buttons_) {
    buttons_ = picture_->buttons();
    connection_->send(report::buttons(*buttons_));
  }
  if (sent_.fields != session_.scene_revision()) return;  // they will come with the fields
  if (std::vector<sim::Handle> moved = handles(); moved != handles_) {
    handles_ = std::move(moved);
    connection_->send(report::handles(look_->selected, handles_));
  }
}

void Viewer::answer_requests(Time now) {
  if (const auto at_px = std::exchange(probe_at_px_, std::nullopt)) {
    if (const auto result = probe(picture_->list(), *at_px, pictures_.renderer())) {
      connection_->send(report::probe(*result));
    }
  }
  if (std::exchange(wants_snapshot_, false)) {
    SharedBytes file = share(raster::encode_png(picture_->tiles(now).image()));
    send_packet({PacketKind::kSnapshot, 0, {std::move(file)}}, Clock::now());
  }
}

void Viewer::send_packet(Packet packet, Time now) {
  const std::uint32_t serial = flow_.sent(size_of(packet.body), now);
  connection_->send(to_message(std::move(packet), serial,
                               session_.playhead() ? timeline().shown().tick() : 0, shown_stamp_));
}

}  // namespace tendril::server
