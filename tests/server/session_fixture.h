#pragma once

#include <gtest/gtest.h>
#include <tendril/raster/render.h>

#include <thread>

#include "server/src/session/session.h"
#include "support/src/system/files.h"
#include "tests/helpers/folders.h"
#include "tests/server/scenes.h"

namespace tendril::server {

using Phase = PointerInput::Phase;
using test::kBallScene;

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// Paused, so that only `Step` moves it. Viewers 1 and 2 are two people.
class SessionTest : public testing::Test {
 protected:
  void SetUp() override { open(kBallScene); }

  void open(const std::string& text, std::vector<std::string> overrides = {}) {
    session_.reset();
    std::filesystem::remove_all(dir_ / "state");
    write_file_atomically(file_, text);
    restart_server(std::move(overrides));
  }

  void restart_server(std::vector<std::string> overrides = {}) {
    session_.reset();
    library_.emplace(file_, dir_ / "root");
    session_.emplace("ball.yaml", *library_, options(std::move(overrides)));
    session_->join(1, "ann");
    session_->join(2, "bob");
  }

  SessionOptions options(std::vector<std::string> overrides = {}) {
    const GoldenWriter writer = [this](const std::filesystem::path&, const std::string& name) {
      if (name == "doomed") throw EnvironmentError("the disk is full");
      recorded_ = name;
    };
    return {std::move(overrides), /*paused_at_tick=*/0, 1, writer, StateFolder(dir_ / "state")};
  }

  void settle() {
    do {
      session_->advance(now_ += std::chrono::seconds(1));
      std::this_thread::yield();
    } while (session_->is_recording() || (session_->playhead() && timeline().is_replaying()));
  }

  void steer(const command::Steer& command, ViewerId viewer = 1) {
    session_->steer(viewer, command);
    settle();
  }

  void change_file(const std::string& text) {
    write_file_atomically(file_, text);
    settle();
  }

  void pull_ball() {
    session_->play(1, PointerInput{Phase::kDown, ball()});
    steer(command::Step{1});
    session_->play(1, PointerInput{Phase::kMove, {70, 30}});
    steer(command::Step{19});
  }

  const Timeline& timeline() { return session_->playhead()->timeline(); }
  const std::vector<Branch>& branches() { return session_->playhead()->branches(); }
  Point ball() { return timeline().shown().points("ball").front(); }
  Color ball_color() {
    return render(sim::draw_frame(timeline().shown()), {.threads = 1})
        .at(static_cast<int>(ball().x), static_cast<int>(ball().y));
  }
  std::string file_text() { return read_file(file_, kMaxSceneBytes); }
  Notice notice() {
    const std::vector<Notice> notices = session_->take_notices();
    return notices.empty() ? Notice{.text = "no notice"} : notices.back();
  }

  test::ScratchDir dir_;
  std::filesystem::path file_ = dir_ / "root/ball.yaml";
  std::optional<Library> library_;
  std::string recorded_;
  std::optional<Session> session_;
  Time now_ = Clock::now();
};

}  // namespace tendril::server
