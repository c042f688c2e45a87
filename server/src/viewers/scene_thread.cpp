#include "server/src/viewers/scene_thread.h"

#include <algorithm>

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

// Drawing gives way to the world and to input after this long.
constexpr auto kDrawingSlice = 40ms;
constexpr auto kPaceInterval = 1s;
constexpr double kLeastFullPace = 0.85;

}  // namespace

SceneThread::SceneThread(std::string scene, const Library& library, RenderOptions render_options,
                         SessionOptions session_options)
    : scene_(std::move(scene)),
      library_(library),
      render_options_(std::move(render_options)),
      session_options_(std::move(session_options)) {}

SceneThread::~SceneThread() {
  mailbox_.close();
  if (thread_.joinable()) thread_.join();
}

const Session& SceneThread::load() {
  if (!session_) session_.emplace(scene_, library_, session_options_);
  return *session_;
}

bool SceneThread::post(Event event) {
  if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
  return mailbox_.post(std::move(event));
}

Pulse SceneThread::pulse() const {
  const bool is_stuck = working_since_.load() < Clock::now() - kPaceInterval;
  return {tick_, is_stuck ? 0 : pace_.load()};
}

bool SceneThread::can_be_forgotten() const { return mailbox_.is_idle() && !is_touched_; }

void SceneThread::run() {
  Time due_at = kNever;
  while (auto events = mailbox_.take(due_at)) {
    const Time start = Clock::now();
    working_since_ = start;
    for (Event& event : *events) dispatch(event);
    due_at = kNever;
    if (session_) {
      const Time session_due_at = advance_session();
      due_at = std::min(session_due_at, update_viewers(start));
      judge_pace(Clock::now() - start);
    }
    if (viewers_.empty()) pictures_.reset();
    working_since_ = kNever;
  }
  viewers_.clear();
}

void SceneThread::dispatch(Event& event) {
  if (const auto* arrival = std::get_if<Arrival>(&event.what)) {
    try {
      load();
      if (!pictures_) pictures_.emplace(render_options_);
      viewers_.try_emplace(event.viewer, event.viewer, *arrival, *session_, *pictures_);
    } catch (const std::exception& failure) {
      arrival->connection->close(farewell_for(failure));
    }
  } else if (const auto* command = std::get_if<Command>(&event.what)) {
    if (std::holds_alternative<command::ViewRequest>(*command)) crowding_judged_at_ = 0;
    guard(event.viewer, [&](Viewer& viewer) { viewer.obey(*command, event.at); });
  } else {
    remove(event.viewer);
  }
}

void SceneThread::remove(ViewerId id) {
  if (viewers_.erase(id) > 0) session_->leave(id);
  crowding_judged_at_ = 0;
}

void SceneThread::guard(ViewerId id, const std::function<void(Viewer&)>& action) {
  const auto found = viewers_.find(id);
  if (found == viewers_.end()) return;
  try {
    action(found->second);
  } catch (const std::exception& failure) {
    found->second.dismiss(farewell_for(failure));
    remove(id);
  }
}

Time SceneThread::advance_session() {
  is_watched_ =
      std::ranges::any_of(viewers_, [](const auto& entry) { return entry.second.is_watching(); });
  const Time due_at = session_->advance(Clock::now(), is_watched_);
  if (session_->playhead()) tick_ = session_->playhead()->timeline().shown().tick();
  is_touched_ = session_->is_touched();
  for (const Notice& notice : session_->take_notices()) {
    for (auto& [id, viewer] : viewers_) {
      if (viewer.role() == Role::kControl) viewer.tell(notice);
    }
  }
  return due_at;
}

// When time is short, those who need a picture of their own take turns.
Time SceneThread::update_viewers(Time heard_until) {
  judge_crowding();
  std::vector<ViewerId> order;
  order.reserve(viewers_.size());
  for (const auto& [id, viewer] : viewers_) order.push_back(id);
  std::ranges::rotate(order, std::ranges::lower_bound(order, first_to_serve_));

  Time due_at = kNever;
  const Time now = Clock::now();
  bool may_draw = true;
  for (const ViewerId id : order) {
    if (may_draw && Clock::now() > now + kDrawingSlice) {
      may_draw = false;
      first_to_serve_ = id;
    }
    guard(id, [&](Viewer& viewer) {
      due_at = std::min(due_at, viewer.update(now, heard_until, may_draw));
    });
  }
  return due_at;
}

void SceneThread::judge_crowding() {
  if (!pictures_ || !session_->playhead()) return;
  const std::uint64_t revision = session_->scene_revision();
  if (std::exchange(crowding_judged_at_, revision) == revision) return;
  std::vector<command::ViewRequest> looks;
  for (const auto& [id, viewer] : viewers_) {
    if (viewer.is_watching()) looks.push_back(*viewer.look());
  }
  pictures_->expect(looks, session_->playhead()->timeline().scene());
}

// A scene is slow only if it falls behind while its thread works, not while the machine is away.
void SceneThread::judge_pace(Duration worked) {
  const Playhead* playhead = session_->playhead();
  if (playhead == nullptr) return;
  const Time now = Clock::now();
  const bool runs = is_watched_ && !playhead->is_paused() && !playhead->timeline().is_replaying();
  effort_.working += worked;
  double pace = runs ? pace_.load() : 1;
  if (runs && effort_.speed == playhead->speed()) {
    const Duration elapsed = now - effort_.since;
    if (elapsed < kPaceInterval) return;
    pace = static_cast<double>(playhead->steps() - effort_.steps_before) /
           (to_seconds(elapsed) * kTicksPerSecond * playhead->speed());
    if (pace >= kLeastFullPace || effort_.working < elapsed / 2) pace = 1;
  }
  effort_ = {now, {}, playhead->steps(), runs ? playhead->speed() : 0};
  if (pace_.exchange(pace) == 1 && pace == 1) return;
  for (auto& [id, viewer] : viewers_) viewer.tell(Pulse{tick_, pace});
}

}  // namespace tendril::server
