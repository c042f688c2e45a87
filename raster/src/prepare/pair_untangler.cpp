#include "raster/src/prepare/pair_untangler.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <tuple>

#include "support/src/sort_by.h"

namespace tendril::raster {
namespace {

// Places stay under 2^51, where doubles divide them exactly enough to round down.
constexpr int kFractionBits = 28;

}  // namespace

void PairUntangler::add_ring(std::span<const FixedPoint> corners) {
  const std::size_t first = lines_.size();
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    if (corners[i].y == corners[i + 1].y) continue;
    const int upwards = static_cast<int>(corners[i + 1].y < corners[i].y);
    const int number = static_cast<int>(lines_.size());
    corner_ys_[number] = corners[i].y;
    Line& line = lines_.extend();
    line.top = corners[i + upwards];
    line.bottom = corners[i + 1 - upwards];
    const auto half_slope =
        static_cast<std::int64_t>(static_cast<double>(line.bottom.x - line.top.x) /
                                  (line.bottom.y - line.top.y) * (1 << (kFractionBits - 1)));
    line.x_in_top_row = std::int64_t{line.top.x} * (1 << kFractionBits) + half_slope;
    line.x_per_y = 2 * half_slope;
    line.sign = 1 - 2 * upwards;
    line.top_corner = number + upwards;
    line.bottom_corner = number + 1 - upwards;
    line.winding = 0;
  }
  if (lines_.size() == first) return;
  Line& last = lines_.back();
  (last.sign > 0 ? last.bottom_corner : last.top_corner) = static_cast<int>(first);
}

bool PairUntangler::add_boundary(int winding_mask, std::size_t most_pieces, const PixelBox& window,
                                 EdgeList& edges) {
  changes_.clear();
  if (lines_.empty()) return true;
  sort_lines();
  compare_pairs();
  sort_changes();
  find_pieces(winding_mask);
  if (pieces_.size() > lines_.size() + most_pieces) return false;

  for (const auto& [index, weight, top, bottom] : pieces_) {
    const Line& line = sorted_.data()[index];
    const auto at = [&](std::int32_t y) {
      const std::int64_t run = line.x_per_y * (y - line.top.y) + (1 << (kFractionBits - 1));
      return FixedPoint{line.top.x + static_cast<std::int32_t>(run >> kFractionBits), y};
    };
    const std::int32_t upwards = (bottom - top) & (weight >> 31);
    edges.add(at(top + upwards), at(bottom - upwards), window);
  }
  return true;
}

// Each one's place is the number of those before it, counted four at a time.
void PairUntangler::sort_lines() {
  using Four = std::int32_t __attribute__((vector_size(16)));
  const int count = static_cast<int>(lines_.size());
  const int fours = (count + 3) / 4;
  std::int32_t keys[kMostEdges];
  std::fill_n(keys + 4 * fours - 4, 4, INT32_MAX);
  for (int i = 0; i < count; ++i) keys[i] = (lines_[i].top.y - lines_[0].top.y) * kMostEdges + i;
  Line* const sorted = sorted_.make_room(count);
  for (int i = 0; i < count; ++i) {
    Four before{};
    for (int four = 0; four < fours; ++four) {
      Four others;
      std::memcpy(&others, keys + 4 * four, sizeof others);
      before -= others < keys[i];
    }
    sorted[before[0] + before[1] + before[2] + before[3]] = lines_[i];
  }
}

// Without branches, as no outcome is likelier than another. Of two in one place, the earlier is on
// the left.
void PairUntangler::compare_pairs() {
  const int count = static_cast<int>(lines_.size());
  Line* const lines = sorted_.data();
  // What each corner changes for each line. The two lines that meet at it mostly cancel.
  alignas(8) std::int8_t by_corner[kMostEdges][kMostEdges];
  std::memset(by_corner, 0, count * sizeof by_corner[0]);
  for (int i = 0; i < count; ++i) {
    const Line one = lines[i];
    struct Crossing {
      std::int64_t gap;
      int other;
    } crossings[kMostEdges];
    Crossing* end = crossings;
    for (int k = i + 1; k < count && lines[k].top.y < one.bottom.y; ++k) {
      Line& other = lines[k];
      const std::int64_t gap =
          other.x_in_top_row - one.x_in_top_row - one.x_per_y * (other.top.y - one.top.y);
      const std::int64_t last_gap =
          gap + (other.x_per_y - one.x_per_y) *
                    (std::min(one.bottom.y, other.bottom.y) - 1 - other.top.y);
      // All ones where the other is on the left.
      const auto starts_left = static_cast<int>(gap >> 63);
      const auto ends_left = static_cast<int>(last_gap >> 63);
      const int ends_first = (other.bottom.y - one.bottom.y) >> 31;
      other.winding += one.sign & ~starts_left;
      const int sign = other.sign;
      const int top_corner = other.top_corner;
      const int bottom_corner = other.bottom_corner;
      by_corner[i][top_corner] += sign & starts_left;
      by_corner[i][bottom_corner] -= sign & ends_left & ends_first;
      by_corner[k][one.bottom_corner] -= one.sign & ~ends_left & ~ends_first;
      end->gap = gap;
      end->other = k;
      end -= starts_left ^ ends_left;
    }

    Change* out = changes_.make_room(2 * kMostEdges);
    for (const auto& [gap, k] : std::span(crossings, end)) {
      const Line& other = lines[k];
      const std::int64_t starts_left = gap >> 63;
      const auto rows =
          static_cast<std::int32_t>(static_cast<double>(gap ^ starts_left) /
                                    static_cast<double>(std::abs(other.x_per_y - one.x_per_y)));
      const int way = static_cast<int>(starts_left) | 1;
      out->y = other.top.y + rows + 1;
      out->lines = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(k)};
      out++->amounts = {static_cast<std::int8_t>(way * other.sign),
                        static_cast<std::int8_t>(-way * one.sign)};
    }
    for (int first = 0; first < count; first += 8) {
      std::uint64_t any = 0;
      std::memcpy(&any, &by_corner[i][first], sizeof any);
      for (int corner = first; any != 0; ++corner, any >>= 8) {
        if ((any & 255) == 0 || corner_ys_[corner] >= one.bottom.y) continue;
        const auto line = static_cast<std::uint8_t>(i);
        *out++ = {corner_ys_[corner], {line, line}, {by_corner[i][corner], 0}};
      }
    }
    changes_.end_at(out);
  }
}

// Into buckets by row, and then within them.
void PairUntangler::sort_changes() {
  constexpr int kBuckets = 512;
  const std::int32_t top = sorted_.data()->top.y;
  std::int32_t bottom = top;
  for (const Change& change : changes_) bottom = std::max(bottom, change.y);
  const int shift = std::bit_width(static_cast<unsigned>(bottom - top) / kBuckets);
  std::array<std::uint16_t, kBuckets + 1> starts{};
  for (const Change& change : changes_) ++starts[((change.y - top) >> shift) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  in_order_.clear();
  Change* const first = in_order_.make_room(changes_.size());
  for (const Change& change : changes_) first[starts[(change.y - top) >> shift]++] = change;
  in_order_.end_at(first + changes_.size());
  // Where many edges cross near one point, so many share a bucket that inserting would be slow.
  if (changes_.size() > kBuckets) {
    sort_all(in_order_,
             [](const Change& change) { return std::tie(change.y, change.lines, change.amounts); });
    return;
  }
  for (Change* next = first; next != in_order_.end(); ++next) {
    const Change change = *next;
    Change* place = next;
    for (; place != first && place[-1].y > change.y; --place) *place = place[-1];
    *place = change;
  }
}

void PairUntangler::find_pieces(int winding_mask) {
  Line* const lines = sorted_.data();
  const int count = static_cast<int>(lines_.size());
  pieces_.clear();
  Piece* out = pieces_.make_room(2 * in_order_.size() + count + 1);
  const auto weight_of = [&](const Line& line) {
    return static_cast<int>(((line.winding + line.sign) & winding_mask) != 0) -
           static_cast<int>((line.winding & winding_mask) != 0);
  };
  const auto reweigh = [&](int index, int weight, std::int32_t y) {
    Line& line = lines[index];
    out->line = index;
    out->weight = line.weight;
    out->top = line.weighed_from;
    out->bottom = y;
    const int differs = static_cast<int>(weight != line.weight);
    out += differs & line.weight & static_cast<int>(line.weighed_from < y);
    line.weighed_from += (y - line.weighed_from) & -differs;
    line.weight = weight;
  };
  for (Line& line : std::span(lines, count)) {
    line.weight = weight_of(line);
    line.weighed_from = line.top.y;
  }
  for (const Change& change : in_order_) {
    for (int side = 0; side < 2; ++side) {
      Line& line = lines[change.lines[side]];
      line.winding += change.amounts[side];
      reweigh(change.lines[side], weight_of(line), change.y);
    }
  }
  for (int i = 0; i < count; ++i) reweigh(i, 0, lines[i].bottom.y);
  pieces_.end_at(out);
}

}  // namespace tendril::raster
