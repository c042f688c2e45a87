#pragma once

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace tendril::raster {

// A vector for inner loops, which can be written past its size before that is known.
template <typename T>
class PlainVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  T* data() { return room_.data(); }
  const T* data() const { return room_.data(); }
  T* begin() { return data(); }
  const T* begin() const { return data(); }
  T* end() { return data() + size_; }
  const T* end() const { return data() + size_; }
  T& operator[](std::size_t index) { return room_[index]; }
  const T& operator[](std::size_t index) const { return room_[index]; }
  T& front() { return room_[0]; }
  const T& front() const { return room_[0]; }
  T& back() { return room_[size_ - 1]; }
  const T& back() const { return room_[size_ - 1]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  void clear() { size_ = 0; }
  // Gives the end, with room for `count` values after it.
  T* make_room(std::size_t count) {
    if (size_ + count > room_.size()) [[unlikely]]
      grow(size_ + count);
    return end();
  }
  void end_at(const T* end) { size_ = end - data(); }

  // It holds whatever was there before.
  T& extend() {
    T* added = make_room(1);
    ++size_;
    return *added;
  }
  void push_back(T value) { extend() = value; }
  template <typename Iterator>
  void append(Iterator first, const Iterator& last) {
    T* out = make_room(last - first);
    for (; first != last; ++first) *out++ = *first;
    end_at(out);
  }

 private:
  [[gnu::noinline]] void grow(std::size_t size) { room_.resize(std::max(size, size_ * 3 / 2)); }

  std::vector<T> room_;
  std::size_t size_ = 0;
};

}  // namespace tendril::raster
