#include "cli/src/terminal.h"

#include <fmt/core.h>
#include <tendril/error.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "support/src/system/descriptor.h"

namespace tendril::cli {
namespace {

constexpr std::string_view kWipeLine = "\r\x1b[K";

void write_message(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

void write_result(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0) {
    throw EnvironmentError("cannot write to standard output: " + last_failure());
  }
}

void print_result(std::string_view line) {
  write_result(std::string(line) + (line.ends_with('\n') ? "" : "\n"));
}

void print_on_one_line(std::string json) {
  std::ranges::replace(json, '\n', ' ');
  print_result(json);
}

void print_message(std::string_view line) {
  // It must work with no memory left.
  std::fprintf(stderr, "%.*s\n", static_cast<int>(line.size()), line.data());
}

bool output_is_terminal() { return ::isatty(STDOUT_FILENO) != 0; }

ProgressBar::ProgressBar(std::string unit) : unit_(std::move(unit)) {}

ProgressBar::~ProgressBar() {
  if (visible_) write_message(kWipeLine);
}

void ProgressBar::show(std::int64_t done, std::int64_t total) {
  constexpr int kColumns = 30;
  constexpr std::chrono::milliseconds kInterval(100);
  const std::lock_guard lock(mutex_);
  const auto now = std::chrono::steady_clock::now();
  if (now - last_shown_ < kInterval) return;
  last_shown_ = now;
  visible_ = ::isatty(STDERR_FILENO) != 0;
  if (!visible_) return;
  const std::string filled(kColumns * done / total, '#');
  write_message(
      fmt::format("{}[{:.<{}}] {} of {} {}", kWipeLine, filled, kColumns, done, total, unit_));
}

}  // namespace tendril::cli
