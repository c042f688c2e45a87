#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <thread>
#include <vector>

namespace tendril {

// The cores that this process may use, given its affinity and its cgroup's quota.
int available_threads();

// Runs numbered tasks on a fixed set of threads, the caller's among them, without allocating.
class ThreadPool {
 public:
  // 0 means `available_threads()`.
  explicit ThreadPool(int threads = 0);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  int size() const { return static_cast<int>(helpers_.size()) + 1; }

  // Calls task(index, worker) for each index below `count`, where worker < size(), and waits for
  // them. If one throws, the rest are skipped and the exception is thrown here. Not reentrant.
  template <typename Task>
  void run(int count, const Task& task) {
    run_erased(count, &task, [](const void* erased, int index, int worker) {
      (*static_cast<const Task*>(erased))(index, worker);
    });
  }

 private:
  using Call = void (*)(const void* task, int index, int worker);

  void run_erased(int count, const void* task, Call call);
  void help(int worker);
  void take_tasks(int worker);
  void stop();

  const void* task_ = nullptr;
  Call call_ = nullptr;
  std::atomic<std::uint32_t> round_{0};
  std::atomic<bool> stopping_{false};
  alignas(64) std::atomic<int> untaken_{0};
  int count_ = 0;
  alignas(64) std::atomic<int> unfinished_{0};
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace tendril
