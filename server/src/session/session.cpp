#include "server/src/session/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "authoring/src/edit/handles.h"
#include "server/src/failure.h"
#include "support/src/text.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;

constexpr auto kPollInterval = 20ms;

}  // namespace

// One function for each command.
class Session::Steering {
 public:
  Steering(Session& session, ViewerId viewer, const sim::View& view)
      : session_(session), viewer_(viewer), member_(session.members_.at(viewer)), view_(view) {}

  void operator()(const command::Pause& pause) const {
    playhead().pause(pause.paused);
    if (!pause.paused) session_.world_error_.reset();
  }
  void operator()(const command::Speed& speed) const { playhead().set_speed(speed.factor); }
  void operator()(const command::Seek& seek) const { playhead().seek(seek.tick); }
  void operator()(const command::Step& step) const { playhead().step_by(step.ticks); }
  void operator()(const command::Cancel&) const { playhead().cancel_replay(); }
  void operator()(const command::Loop& loop) const { playhead().loop(loop.test); }
  void operator()(const command::Mark& mark) const { playhead().mark(mark.tick, mark.marked); }
  void operator()(const command::Restart&) const {
    playhead().restart();
    session_.world_error_.reset();
  }

  void operator()(const command::ReturnToBranch& branch) const {
    playhead().return_to_branch(branch.id);
    session_.world_error_.reset();
  }

  void operator()(const command::Set& set) const {
    begin_edit(set.path);
    const auto* text = std::get_if<std::string>(&set.value);
    document().set(author(set.gesture), set.path,
                   text ? sim::read_literal(*text) : std::get<sim::Literal>(set.value));
  }
  void operator()(const command::MoveHandle& move) const {
    begin_edit(move.path);
    const sim::HandleFrame frame =
        sim::frame_of_handle(playhead().timeline().shown(), view_, move.path);
    if (move.gesture == 0 || member_.grabbed != std::pair(move.gesture, move.path)) {
      member_.grabbed = {move.gesture, move.path};
      member_.from_world = frame.from_world;
    }
    const Point exact = member_.from_world(move.to_world_px);
    const Point to{std::round(exact.x * 100) / 100 + 0.0, std::round(exact.y * 100) / 100 + 0.0};
    if (frame.is_path)
      return document().move_point(author(move.gesture), move.path, move.index, to);
    document().set(author(move.gesture), move.path, sim::Literal::of(to));
  }
  void operator()(const command::Undo&) const {
    rework([&] { document().undo(member_.person, session_.is_gone()); });
  }
  void operator()(const command::Redo&) const {
    rework([&] { document().redo(member_.person); });
  }
  void operator()(const command::Discard& discard) const {
    rework([&] {
      document().discard(author(0), [&](const Change& change) {
        return (discard.path.empty() || change.setting.path == discard.path) &&
               (!discard.only_stale || !change.problem.empty());
      });
    });
  }

  void operator()(const command::Save& save) const {
    session_.apply_edits();
    session_.reload_if_changed();
    std::vector<std::string> names;
    for (const auto& file : document().save(save.despite_changes, save.to_parts))
      names.push_back(file.filename().string());
    session_.adopt_scene();
    const bool some_are_left = !document().changes().empty();
    session_.notices_.push_back(
        {Notice::Kind::kDone,
         fmt::format("Saved {}{}", save.to_parts ? list_of(names, "and") : session_.name_,
                     some_are_left ? ", but for the edits that no longer apply" : "")});
  }

  void operator()(const command::Record& record) const {
    if (session_.is_recording()) throw InputError("another test is still being recorded");
    session_.apply_edits();
    session_.reload_if_changed();
    session_.recording_ =
        record_test({record.name, playhead().marks(), view_.second_shape}, playhead().timeline(),
                    document(), session_.library_, session_.options_.write_goldens);
    session_.recorded_name_ = record.name;
  }

 private:
  Playhead& playhead() const {
    if (!session_.playhead_) throw InputError("the scene has not loaded; mend its error first");
    return *session_.playhead_;
  }
  Document& document() const { return session_.document_; }
  Author author(std::uint32_t gesture) const {
    return {member_.person, gesture == 0 ? 0 : std::uint64_t{viewer_} << 32 | gesture};
  }

  // A burst is taken back as one if it is refused, so it holds only one viewer's changes of one
  // value.
  void begin_edit(const std::string& path) const {
    if (std::exchange(session_.unapplied_, {viewer_, path}) == std::pair(viewer_, path)) return;
    session_.attempt([&] { session_.apply_edits(); });
  }

  void rework(const std::function<void()>& change) const {
    session_.attempt([&] { session_.apply_edits(); });
    change();
    session_.adopt_scene();
  }

  Session& session_;
  ViewerId viewer_;
  Member& member_;
  const sim::View& view_;
};

Session::Session(std::string name, const Library& library, SessionOptions options)
    : name_(std::move(name)),
      library_(library),
      options_(std::move(options)),
      document_(library, options_.state, library.file_of(name_), options_.overrides,
                options_.threads),
      is_touched_(!options_.overrides.empty()) {
  adopt_scene();
}

void Session::join(ViewerId viewer, const std::string& person) {
  members_[viewer] = {person.empty() ? random_token() : person, person.empty()};
  if (known_people_.insert(members_[viewer].person).second && has_history()) ++state_revision_;
}

void Session::leave(ViewerId viewer) {
  release(viewer);
  const auto gone = members_.extract(viewer);
  if (!gone || !gone.mapped().is_anonymous) return;
  known_people_.erase(gone.mapped().person);
  if (has_history()) ++state_revision_;
}

History::MayAdopt Session::is_gone() const {
  return [this](const std::string& person) { return !known_people_.contains(person); };
}

bool Session::can_undo(ViewerId viewer) const {
  return members_.contains(viewer) &&
         document_.history().can_undo(members_.at(viewer).person, is_gone());
}

bool Session::can_redo(ViewerId viewer) const {
  return members_.contains(viewer) && document_.history().can_redo(members_.at(viewer).person);
}

Time Session::advance(Time now, bool is_watched) {
  attempt([&] { apply_edits(); });
  if (now >= next_poll_at_) {
    next_poll_at_ = now + kPollInterval;
    finish_recording();
    reload_if_changed();
  }
  if (!is_watched) {
    if (playhead_) playhead_->rest();
    return is_recording() ? next_poll_at_ : kNever;
  }
  Time due_at = kNever;
  if (playhead_) {
    const bool was_replaying = playhead_->timeline().is_replaying();
    const std::int64_t tick_before = playhead_->timeline().tick();
    simulate([&] { due_at = playhead_->advance(Clock::now()); });
    const bool looped = playhead_->timeline().tick() < tick_before;
    if (was_replaying || playhead_->timeline().is_replaying() || looped) ++state_revision_;
  }
  return std::min(due_at, next_poll_at_);
}

void Session::play(ViewerId viewer, const Input& input) {
  is_touched_ |= begins_something(input);
  attempt([&] {
    if (playhead_ && playhead_->play(viewer, input)) ++state_revision_;
  });
}

void Session::play(ViewerId viewer, const command::Pad& pad) {
  is_touched_ |= pad.value > 0;
  attempt([&] {
    if (playhead_ && playhead_->play_pad(viewer, pad.control, pad.value)) ++state_revision_;
  });
}

void Session::release(ViewerId viewer) {
  if (playhead_) playhead_->release(viewer);
}

// Edits wait for `advance`, so that a burst of them loads the scene once.
void Session::steer(ViewerId viewer, const command::Steer& command, const sim::View& view) {
  is_touched_ = true;
  ++state_revision_;
  attempt([&] { std::visit(Steering(*this, viewer, view), command); });
}

void Session::apply_edits() {
  if (!document_.has_edits_to_apply()) return;
  ++scene_revision_;  // if they are refused, the viewers' controls must go back
  ++state_revision_;
  document_.apply_edits();
  adopt_scene();
}

void Session::reload_if_changed() {
  if (!document_.files_have_changed()) return;
  document_.reload();
  ++state_revision_;
  if (!document_.error()) adopt_scene();
}

void Session::adopt_scene() {
  ++state_revision_;
  if (!document_.scene()) return;
  ++scene_revision_;
  world_error_.reset();
  simulate([&] {
    if (playhead_) return playhead_->change_scene(*document_.scene());
    playhead_.emplace(*document_.scene());
    if (!options_.paused_at_tick) return;
    playhead_->pause(true);
    playhead_->seek(*options_.paused_at_tick);
  });
}

void Session::finish_recording() {
  if (!is_recording() || recording_.wait_for(0s) != std::future_status::ready) return;
  ++state_revision_;
  attempt([&] {
    recording_.get();
    playhead_->clear_marks();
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
    if (playhead_) playhead_->pause(true);
    ++state_revision_;
  }
}

}  // namespace tendril::server
