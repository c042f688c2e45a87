#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

namespace tendril {

// XXH3: the same on every machine and in every release, so hashes may be stored.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

// A running hash. Give it only types without padding, whose bytes are their value.
class Hasher {
 public:
  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void add(const T& value) {
    add_all(std::span(&value, 1));
  }

  template <typename Range>
  void add_all(const Range& values) {
    const auto bytes = std::as_bytes(std::span(values));
    state_ = hash_bytes({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, state_);
  }

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace tendril
