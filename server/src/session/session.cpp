#include "server/src/session/session.h"

#include <fmt/core.h>

#include <algorithm>

#include "server/src/failure.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 20ms;
// Once a scene's pictures hold this much, further viewers get its plain view.
constexpr std::size_t kMaxPixelsHeld = std::size_t{64} << 20;

}  // namespace

// One function for each command.
class Session::Steering {
 public:
  Steering(Session& session, ViewerId viewer) : session_(session), viewer_(viewer) {}

  void operator()(const command::Pause& pause) const {
    player().pause(pause.paused);
    if (!pause.paused) session_.world_error_.reset();
  }
  void operator()(const command::Speed& speed) const { player().set_speed(speed.factor); }
  void operator()(const command::Seek& seek) const { player().seek(seek.tick); }
  void operator()(const command::Step& step) const { player().step_by(step.ticks); }
  void operator()(const command::Cancel&) const { player().cancel_replay(); }
  void operator()(const command::Loop& loop) const { player().loop(loop.test); }
  void operator()(const command::Mark& mark) const { player().mark(mark.tick, mark.marked); }
  void operator()(const command::Restart&) const {
    player().restart();
    session_.world_error_.reset();
  }

  void operator()(const command::Set& set) const {
    edits().set({set.path, set.value_json}, gesture_of(set.gesture));
  }
  void operator()(const command::MoveHandle& move) const {
    player();
    edits().set(
        session_.tuning().move_handle(move.path, move.index, move.to_world_px, edits().edits()),
        gesture_of(move.gesture));
  }
  void operator()(const command::Undo&) const { edits().undo(); }
  void operator()(const command::Redo&) const { edits().redo(); }
  void operator()(const command::Discard&) const { edits().discard(); }

  void operator()(const command::Save& save) const {
    session_.apply_edits();
    if (edits().edits().empty()) throw InputError("there are no edits to save");
    session_.document_.save(save.despite_changes);
    session_.adopt_scene();
    session_.notices_.push_back({Notice::Kind::kDone, fmt::format("Saved {}", session_.name_)});
  }

  void operator()(const command::Record& record) const {
    if (session_.is_recording()) throw InputError("another test is still being recorded");
    session_.recording_ =
        record_test(record.name, player().marks(), player().timeline(), session_.document_,
                    session_.library_, session_.options_.write_goldens);
    session_.recorded_name_ = record.name;
  }

 private:
  Player& player() const {
    if (!session_.player_) throw InputError("the scene has not loaded; mend its error first");
    return *session_.player_;
  }
  EditHistory& edits() const { return session_.document_.edit(); }
  std::uint64_t gesture_of(std::uint32_t own) const {
    return own == 0 ? 0 : std::uint64_t{viewer_} << 32 | own;
  }

  Session& session_;
  ViewerId viewer_;
};

Session::Session(std::string name, const Library& library, Renderer& renderer,
                 SessionOptions options)
    : name_(std::move(name)),
      library_(library),
      renderer_(renderer),
      options_(std::move(options)),
      document_(library, library.file_of(name_), options_.overrides, options_.threads) {
  adopt_scene();
}

const Tuning& Session::tuning() {
  if (!tuning_) tuning_.emplace(player_->timeline().scene());
  return *tuning_;
}

std::shared_ptr<Picture> Session::picture(const Framing& framing) {
  std::erase_if(pictures_, [](const auto& picture) { return picture.expired(); });
  std::size_t pixels = 0;
  for (const auto& weak : pictures_) {
    std::shared_ptr<Picture> picture = weak.lock();
    if (picture->framing() == framing) return picture;
    pixels += picture->pixels_held();
  }
  if (pixels > kMaxPixelsHeld && framing != Framing{}) return picture({});
  auto fresh = std::make_shared<Picture>(framing, renderer_);
  pictures_.push_back(fresh);
  return fresh;
}

Time Session::advance(Time now) {
  attempt([&] { apply_edits(); });
  if (now >= next_poll_at_) {
    next_poll_at_ = now + kPollInterval;
    finish_recording();
    if (document_.files_have_changed()) {
      document_.reload();
      adopt_scene();
    }
  }
  Time due_at = kNever;
  if (player_) {
    const bool was_replaying = player_->timeline().is_replaying();
    const std::int64_t tick_before = player_->timeline().tick();
    simulate([&] { due_at = player_->advance(Clock::now()); });
    const bool looped = player_->timeline().tick() < tick_before;
    if (was_replaying || player_->timeline().is_replaying() || looped) ++state_revision_;
  }
  return std::min(due_at, next_poll_at_);
}

void Session::play(ViewerId viewer, const Input& input) {
  attempt([&] {
    if (player_ && player_->play(viewer, input)) ++state_revision_;
  });
}

void Session::play(ViewerId viewer, const command::Pad& pad) {
  attempt([&] {
    if (player_ && player_->play_pad(viewer, pad.control, pad.value)) ++state_revision_;
  });
}

void Session::release(ViewerId viewer) {
  if (player_) player_->release(viewer);
}

// Edits wait for `advance`, so that a burst of them loads the scene once.
void Session::steer(ViewerId viewer, const command::Steer& command) {
  ++state_revision_;
  attempt([&] { std::visit(Steering(*this, viewer), command); });
}

void Session::apply_edits() {
  if (!document_.has_edits_to_apply()) return;
  ++scene_revision_;  // if they are refused, the viewers' controls must go back
  ++state_revision_;
  document_.apply_edits();
  adopt_scene();
}

void Session::adopt_scene() {
  ++state_revision_;
  if (document_.error()) return;
  ++scene_revision_;
  tuning_.reset();
  world_error_.reset();
  simulate([&] {
    if (player_) return player_->change_scene(*document_.scene());
    player_.emplace(*document_.scene());
    if (!options_.paused_at_tick) return;
    player_->pause(true);
    player_->seek(*options_.paused_at_tick);
  });
}

void Session::finish_recording() {
  if (!is_recording() || recording_.wait_for(0s) != std::future_status::ready) return;
  ++state_revision_;
  attempt([&] {
    recording_.get();
    player_->clear_marks();
    notices_.push_back(
        {Notice::Kind::kDone, fmt::format(R"(Added the test "{}" to {})", recorded_name_, name_)});
  });
}

void Session::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const ConflictError& error) {
    notices_.push_back({Notice::Kind::kConflict, error.cause()});
  } catch (const std::exception& failure) {
    notices_.push_back({Notice::Kind::kRefused, cause_of(failure)});
  }
}

void Session::simulate(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& failure) {
    const auto* error = dynamic_cast<const InputError*>(&failure);
    world_error_ = error ? *error : InputError({name_}, cause_of(failure));
    if (player_) player_->pause(true);
    ++state_revision_;
  }
}

}  // namespace tendril::server
