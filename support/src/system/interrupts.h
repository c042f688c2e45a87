#pragma once

namespace tendril {

// From now on SIGINT, SIGTERM and SIGHUP end the process only once no `Uninterrupted` exists.
void finish_writes_on_interrupt();

// Marks a short piece of work, such as writing one file, that should not be left half done.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

}  // namespace tendril
