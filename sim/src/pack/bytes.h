// Numbers and text, end to end. Whole numbers take seven bits a byte, and the rest is
// little-endian.

#pragma once

#include <tendril/error.h>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace tendril::sim {

static_assert(std::endian::native == std::endian::little);

[[noreturn]] inline void refuse_as_damaged(const std::string& how) {
  throw InputError("this pack is damaged: " + how);
}

struct ByteWriter {
  template <typename T>
  void fixed(const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  void whole(std::uint64_t number) {
    for (; number >= 128; number >>= 7) bytes += static_cast<char>(number | 128);
    bytes += static_cast<char>(number);
  }
  void text(std::string_view all) {
    whole(all.size());
    bytes += all;
  }

  std::string bytes;
};

struct ByteReader {
  std::string_view take(std::size_t size) {
    if (size > rest.size()) refuse_as_damaged("it ends too soon");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }
  template <typename T>
  T fixed() {
    T value;
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }
  int whole(std::size_t most = INT32_MAX) {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      const auto byte = fixed<std::uint8_t>();
      number |= std::uint64_t{byte & 127U} << shift;
      if (byte < 128 && number <= most && number <= INT32_MAX) return static_cast<int>(number);
      if (byte < 128) break;
    }
    refuse_as_damaged("a number is out of range");
  }
  // Of things that take at least a byte each.
  int count() { return whole(rest.size()); }
  std::string_view text() { return take(count()); }

  std::string_view rest;
};

}  // namespace tendril::sim
