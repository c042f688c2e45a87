#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "raster/src/kernels/spans.h"

namespace tendril::raster {

// A set of the pixels in a box of a band.
class BandBits {
 public:
  void reserve(int width) {
    words_.reserve(static_cast<std::size_t>(words_for(width)) * kBandRows);
  }

  // Empties it.
  void start(const PixelBox& box) {
    left_ = box.left;
    top_ = box.top;
    stride_ = words_for(box.width());
    words_.assign(static_cast<std::size_t>(stride_) * box.height(), 0);
  }

  // Calls visit(word, bits) for each word of a row that is not empty. All sets over one box are
  // laid out alike.
  template <typename Visit>
  void for_each_word(const Span& row, const Visit& visit) const {
    const unsigned first = row.left - left_;
    const unsigned last = row.right - 1 - left_;
    const std::size_t start = static_cast<std::size_t>(row.y - top_) * stride_;
    std::uint64_t bits = ~0ULL << first % 64;
    for (std::size_t word = first / 64; word < last / 64; ++word, bits = ~0ULL)
      visit(start + word, bits);
    visit(start + last / 64, bits & ~0ULL >> (63 - last % 64));
  }

  // Calls visit(span) for each run in `row` of the bits that pick(word, bits) gives.
  template <typename Pick, typename Visit>
  void for_each_run(const Span& row, const Pick& pick, const Visit& visit) const {
    int x = left_ + (row.left - left_) / 64 * 64;
    for_each_word(row, [&](std::size_t word, std::uint64_t all) {
      for (std::uint64_t bits = pick(word, all); bits != 0;) {
        const std::uint64_t past_run = bits + (bits & -bits);
        visit(Span{x + std::countr_zero(bits), x + std::countr_zero(past_run), row.y});
        bits &= past_run;
      }
      x += 64;
    });
  }

  // From the first of its pixels in `row` to the last.
  Span extent_in(const Span& row) const {
    Span extent{row.right, row.left, row.y};
    int x = left_ + (row.left - left_) / 64 * 64;
    for_each_word(row, [&](std::size_t word, std::uint64_t bits) {
      bits &= words_[word];
      if (bits != 0) {
        extent.left = std::min(extent.left, x + std::countr_zero(bits));
        extent.right = x + static_cast<int>(std::bit_width(bits));
      }
      x += 64;
    });
    return extent;
  }

  std::uint64_t& operator[](std::size_t word) { return words_[word]; }
  std::uint64_t operator[](std::size_t word) const { return words_[word]; }

 private:
  static int words_for(int width) { return (width + 63) / 64; }

  std::vector<std::uint64_t> words_;
  int left_ = 0;
  int top_ = 0;
  int stride_ = 0;
};

}  // namespace tendril::raster
