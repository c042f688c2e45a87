#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace tendril::cli {

// To standard output, at once. Both throw EnvironmentError for a closed pipe or a full disk.
void write_result(std::string_view bytes);
void print_result(std::string_view line);

// Indented JSON has a space after each colon, which scripts may look for.
void print_on_one_line(std::string json);

// A line to standard error.
void print_message(std::string_view line);

bool output_is_terminal();

// Shown on standard error if that is a terminal, and wiped at the end.
class ProgressBar {
 public:
  explicit ProgressBar(std::string unit);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  // Any thread may call it.
  void show(std::int64_t done, std::int64_t total);

 private:
  std::string unit_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
  bool visible_ = false;
};

}  // namespace tendril::cli
