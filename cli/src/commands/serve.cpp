#include <pthread.h>
#include <tendril/error.h>

#include <csignal>
#include <cstdlib>
#include <future>
#include <thread>

#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "golden/src/update.h"
#include "server/src/server.h"

namespace tendril::cli {
namespace {

using namespace std::chrono_literals;

constexpr int kUsualPort = 8080;
constexpr auto kPatienceAtExit = 400ms;

void take_from_environment(const char* name, std::string& setting) {
  const char* value = std::getenv(name);
  if (value != nullptr && *value != '\0') setting = value;
}

// Takes SIGINT and SIGTERM on a thread of its own, so that they are answered however long a scene
// takes to load or to step. Threads inherit the mask, so make this before any other.
std::future<void> watch_for_stop() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM}) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::promise<void> stop;
  std::future<void> stopped = stop.get_future();
  std::thread([signals, stop = std::move(stop)]() mutable {
    int received = 0;
    sigwait(&signals, &received);
    stop.set_value();
    std::this_thread::sleep_for(kPatienceAtExit);
    std::_Exit(0);  // files are written atomically, so this damages none
  }).detach();
  return stopped;
}

class Serve : public Command {
 public:
  Serve() {
    options_.transport.port = kUsualPort;
    options_.state = server::StateFolder::of_this_user();
    take_from_environment("TENDRIL_HOST", options_.transport.host);
    take_from_environment("TENDRIL_TOKEN", options_.access.token);
  }

  Usage usage() override {
    return {"Watch, touch and tune scenes in a browser",
            {{"SCENE", "", "A scene or a folder of them (default: the built-in gallery)",
              text_into(options_.target)},
             {"--host", "ADDRESS", "Where to listen (default: TENDRIL_HOST, or 127.0.0.1)",
              text_into(options_.transport.host)},
             {"--port", "N", "0 picks a free one (default: 8080)",
              integer_into(options_.transport.port, 0, 65'535)},
             {"--token", "TEXT", "Lets a viewer steer (default: TENDRIL_TOKEN, or the project's)",
              text_into(options_.access.token)},
             {"--view-token", "TEXT", "Lets a viewer only watch (default: the project's)",
              text_into(options_.access.view_token)},
             {"--public-url", "URL", "Where a reverse proxy offers this server",
              text_into(options_.access.public_url)},
             {"--root", "DIR", "Bounds file access (default: here and the scene's folder)",
              text_into(options_.root)},
             {"--tick", "N", "Start paused at this tick",
              integer_into(options_.paused_at_tick, 0, UINT32_MAX)},
             set_flag(options_.overrides),
             threads_flag(options_.render),
             simd_flag(options_.render)},
            {"tendril serve", "tendril serve cave.yaml --tick 120",
             "tendril serve scenes --host 0.0.0.0"}};
  }

  bool edits_its_input() const override { return true; }

  Outcome run() override {
    options_.write_goldens = [render = options_.render](const auto& file, const auto& test) {
      golden::update_goldens(file, test, render);
    };
    const std::future<void> stop = watch_for_stop();
    const server::Server server(options_);
    print_result(server.link(server::Role::kControl) + "\n" + server.link(server::Role::kView));
    print_message("Open the first link in a browser; the second is view-only. Ctrl+C stops.");
    if (!server.why_links_expire().empty()) {
      print_message("Tokens and unsaved edits will not outlast this run: " +
                    server.why_links_expire() + ". Set XDG_STATE_HOME to a folder of yours.");
    }
    stop.wait();
    return Outcome::kSuccess;
  }

 private:
  server::ServerOptions options_;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<Serve>(); }

}  // namespace tendril::cli
