// Messages go as far as they do in the server: to a viewer, and to a session that it may edit.

#include <sstream>

#include "server/src/viewers/viewer.h"
#include "tests/fuzz/targets.h"
#include "tests/helpers/folders.h"

namespace tendril::fuzz {
namespace {

using namespace std::chrono_literals;

constexpr int kMostMessages = 24;
constexpr const char* kScene = R"(size: [48, 32]
define: [&ink "#102030"]
objects:
  - { kind: river, id: river, path: M 0 20 Q 20 9 48 20, width: 6, color: *ink, quality: 3 }
  - { kind: body, id: ball, at: [30, 16], radius: 5, color: red } # the hero
  - kind: tentacle
    id: vine
    from: [10, 0]
    to: ball
    links: 3
    width: [6, 2]
tests:
  - { name: pull, input: [{ tick: 0, pointer: down, at: [30, 16] }], snapshots: [2] }
)";

struct Sink : server::Connection {
  void send(server::Message message) override { packets += message.binary ? 1 : 0; }
  void close(std::string /*reason*/) override {}

  std::uint32_t packets = 0;
};

}  // namespace

void use_viewer_messages(std::string_view input) {
  std::vector<server::Command> commands;
  std::istringstream lines{std::string(input)};
  for (std::string line; commands.size() < kMostMessages && std::getline(lines, line);) {
    commands.push_back(server::parse_command(line));
  }

  static const test::ScratchDir dir;
  static server::Pictures pictures({.threads = 1});
  const server::Library library(dir.write("cave.yaml", kScene), dir.path());
  server::Session session("cave.yaml", library,
                          {.threads = 1, .write_goldens = [](const auto&, const auto&) {}});
  const auto sink = std::make_shared<Sink>();
  server::Viewer viewer(1, {.role = server::Role::kControl, .connection = sink}, session, pictures);
  server::Time now = server::Clock::now();
  for (server::Command& command : commands) {
    // A large picture is slow to draw, and no fault.
    if (auto* look = std::get_if<server::command::ViewRequest>(&command)) look->fill = false;
    if (!std::holds_alternative<server::command::Acknowledge>(command)) viewer.obey(command, now);
    now += 40ms;
    viewer.obey(server::command::Acknowledge{sink->packets}, now);
    session.advance(now);
    viewer.update(now, now, /*may_draw=*/true);
    session.take_notices();
  }
  session.leave(1);
}

}  // namespace tendril::fuzz
