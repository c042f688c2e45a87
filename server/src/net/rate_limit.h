#pragma once

#include <algorithm>

#include "server/src/clock.h"

namespace tendril::server {

// Allows a steady rate, and a burst of one second's worth.
class RateLimit {
 public:
  explicit RateLimit(double per_second) : per_second_(per_second), allowance_(per_second) {}

  bool allows(Time now) {
    allowance_ = std::min(per_second_, allowance_ + to_seconds(now - last_) * per_second_);
    last_ = now;
    if (allowance_ < 1) return false;
    allowance_ -= 1;
    return true;
  }

 private:
  double per_second_;
  double allowance_;
  Time last_;
};

}  // namespace tendril::server
