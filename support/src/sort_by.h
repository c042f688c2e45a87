#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace tendril {

// Sorts by key(item), keeping ties in order. Clang 19 reports libstdc++ 12's std::stable_sort for
// calling a deprecated function.
template <typename T, typename Key>
void sort_by(std::vector<T>& items, const Key& key) {
  std::vector<std::pair<decltype(key(items.front())), std::size_t>> order;
  order.reserve(items.size());
  for (const T& item : items) order.emplace_back(key(item), order.size());
  std::sort(order.begin(), order.end());
  std::vector<T> sorted;
  sorted.reserve(items.size());
  for (const auto& entry : order) sorted.push_back(std::move(items[entry.second]));
  items = std::move(sorted);
}

}  // namespace tendril
