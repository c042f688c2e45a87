#pragma once

#include <atomic>
#include <cstdint>

namespace tendril::raster {

// How much more memory the threads that prepare a frame may take; time spent on tangles is charged
// to it too. Once it is spent they only count vertices, so that a frame past the limit is refused
// without the memory or the time for all of them.
class Allowance {
 public:
  void reset(std::int64_t bytes) { left_bytes_ = bytes; }
  bool take(std::size_t bytes) { return (left_bytes_ -= static_cast<std::int64_t>(bytes)) >= 0; }
  bool spent() const { return left_bytes_ < 0; }

 private:
  std::atomic<std::int64_t> left_bytes_ = 0;
};

}  // namespace tendril::raster
