#include "support/src/system/thread_pool.h"

#include <pthread.h>
#include <sched.h>
#include <tendril/error.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <system_error>
#include <utility>

#include "support/src/system/cpu_quota.h"

namespace tendril {
namespace {

// Waking a sleeping thread takes longer than a frame's phases are apart, so look for a while first.
template <typename T>
void wait_for_change(const std::atomic<T>& value, T old) {
  const auto until = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value.load() == old && std::chrono::steady_clock::now() < until) std::this_thread::yield();
  value.wait(old);
}

// The kernel may queue a new thread behind its busy maker for several milliseconds, which is much
// of a short command. This moves it to another core once, and leaves it free.
void start_elsewhere(std::thread& thread) {
  cpu_set_t allowed;
  const int here = sched_getcpu();
  if (here < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(here, &others);
  for (const cpu_set_t* cores : {&others, &allowed}) {
    pthread_setaffinity_np(thread.native_handle(), sizeof *cores, cores);
  }
}

}  // namespace

int available_threads() {
  cpu_set_t allowed;
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                  ? CPU_COUNT(&allowed)
                  : static_cast<int>(std::thread::hardware_concurrency());
  if (const int quota = cores_in_quota(); quota > 0) cores = std::min(cores, quota);
  return std::max(cores, 1);
}

ThreadPool::ThreadPool(int threads) {
  if (threads <= 0) threads = available_threads();
  try {
    for (int worker = 1; worker < threads; ++worker) {
      start_elsewhere(helpers_.emplace_back([this, worker] { help(worker); }));
    }
  } catch (const std::system_error& error) {
    stop();
    throw EnvironmentError("cannot start " + std::to_string(threads) + " threads: " + error.what());
  }
}

ThreadPool::~ThreadPool() { stop(); }

void ThreadPool::stop() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::run_erased(int count, const void* task, Call call) {
  if (helpers_.empty() || count <= 1) {
    for (int index = 0; index < count; ++index) call(task, index, 0);
    return;
  }
  task_ = task;
  call_ = call;
  count_ = count;
  unfinished_ = count;
  untaken_ = count;  // publishes the fields above
  ++round_;
  round_.notify_all();
  take_tasks(0);
  for (int left = unfinished_; left != 0; left = unfinished_) wait_for_change(unfinished_, left);
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::help(int worker) {
  for (std::uint32_t seen = round_; !stopping_; seen = round_) {
    take_tasks(worker);
    wait_for_change(round_, seen);
  }
}

void ThreadPool::take_tasks(int worker) {
  for (int untaken = untaken_; untaken > 0; untaken = untaken_) {
    if (!untaken_.compare_exchange_weak(untaken, untaken - 1)) continue;
    try {
      if (!failed_) call_(task_, count_ - untaken, worker);
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
    if (--unfinished_ == 0) unfinished_.notify_all();
  }
}

}  // namespace tendril
