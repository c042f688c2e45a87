#include "support/src/system/interrupts.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>

namespace tendril {
namespace {

std::atomic<int> pending_signal{0};
std::atomic<int> unfinished{0};

// Dying of the signal tells a shell to stop its script too. Process 1 cannot, and exits instead.
[[noreturn]] void end_process() {
  constexpr std::string_view kMessage = "\ninterrupted\n";
  [[maybe_unused]] const ssize_t written = ::write(STDERR_FILENO, kMessage.data(), kMessage.size());
  std::signal(pending_signal, SIG_DFL);
  std::raise(pending_signal);
  ::_exit(128 + pending_signal);
}

void on_signal(int number) {
  // A second signal does not wait.
  if (pending_signal.exchange(number) != 0 || unfinished == 0) end_process();
}

void leave() {
  if (--unfinished == 0 && pending_signal != 0) end_process();
}

}  // namespace

void finish_writes_on_interrupt() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    ::sigaction(number, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESTART | SA_NODEFER;
    ::sigaction(number, &action, nullptr);
  }
}

Uninterrupted::Uninterrupted() {
  ++unfinished;
  if (pending_signal == 0) return;
  leave();
  for (;;) ::pause();  // until the last of the others ends the process
}

Uninterrupted::~Uninterrupted() { leave(); }

}  // namespace tendril
