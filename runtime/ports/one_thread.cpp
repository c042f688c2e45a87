// The runtime draws on its caller's thread, so it needs no real pool.

#include "support/src/system/thread_pool.h"

namespace tendril {

int available_threads() { return 1; }

ThreadPool::ThreadPool(int /*threads*/) {}
ThreadPool::~ThreadPool() = default;

void ThreadPool::run_erased(int count, const void* task, Call call) {
  for (int index = 0; index < count; ++index) call(task, index, 0);
}

}  // namespace tendril
