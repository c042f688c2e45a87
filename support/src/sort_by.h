#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace tendril {

// Ties may come in any order, so there must be none that matters.
template <typename Range, typename Key = std::identity>
void sort_all(Range& items, const Key& key = {}) {
#ifdef __wasm__
  // Shell's sort is a tenth of the size of the library's, of which each type would get a copy.
  const auto first = items.begin();
  for (auto gap = items.end() - first; gap > 1;) {
    gap = gap < 8 ? 1 : gap / 9 * 4 | 3;
    for (auto next = first + gap; next < items.end(); ++next) {
      auto item = std::move(*next);
      auto place = next;
      for (; place - first >= gap && std::invoke(key, item) < std::invoke(key, place[-gap]);
           place -= gap)
        *place = std::move(place[-gap]);
      *place = std::move(item);
    }
  }
#else
  std::ranges::sort(items, {}, key);
#endif
}

// Sorts by key(item), keeping ties in order. Clang 19 reports libstdc++ 12's std::stable_sort for
// calling a deprecated function.
template <typename T, typename Key>
void sort_by(std::vector<T>& items, const Key& key) {
  std::vector<std::pair<decltype(key(items.front())), std::size_t>> order;
  order.reserve(items.size());
  for (const T& item : items) order.emplace_back(key(item), order.size());
  sort_all(order);
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const auto& entry : order) sorted.push_back(std::move(items[entry.second]));
  items = std::move(sorted);
}

}  // namespace tendril
