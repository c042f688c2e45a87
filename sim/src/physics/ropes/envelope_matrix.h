#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace tendril::sim {

// A symmetric, positive definite matrix whose rows are each stored from their first entry to the
// diagonal. Solving fills nothing in outside that, so a chain costs the same for each link.
class EnvelopeMatrix {
 public:
  // Gives it zeros, with each row starting at the column that `firsts` names.
  void reset(std::span<const int> firsts) {
    firsts_ = firsts;
    origins_.resize(firsts.size());
    int count = 0;
    for (int i = 0; i < size(); ++i) {
      origins_[i] = count - firsts[i];
      count += i + 1 - firsts[i];
    }
    entries_.assign(count, 0);
  }

  // The column is at most the row.
  double& at(int row, int column) { return entries_[origins_[row] + column]; }

  // Replaces `values` by x in A x = values, and the matrix by its factors L and 1 / D.
  void solve(std::span<double> values) {
    for (int i = 0; i < size(); ++i) {
      for (int j = firsts_[i] + 1; j < i; ++j) {
        double rest = at(i, j);
        for (int k = std::max(firsts_[i], firsts_[j]); k < j; ++k) rest -= at(i, k) * at(j, k);
        at(i, j) = rest;
      }
      double pivot = at(i, i);
      for (int j = firsts_[i]; j < i; ++j) {
        const double factor = at(i, j) * at(j, j);
        pivot -= factor * at(i, j);
        values[i] -= factor * values[j];
        at(i, j) = factor;
      }
      // Rounding must not take away all that holds an unknown.
      at(i, i) = 1 / std::max(pivot, at(i, i) * 1e-15);
    }
    for (int i = 0; i < size(); ++i) values[i] *= at(i, i);
    for (int i = size() - 1; i > 0; --i) {
      for (int j = firsts_[i]; j < i; ++j) values[j] -= at(i, j) * values[i];
    }
  }

 private:
  int size() const { return static_cast<int>(firsts_.size()); }

  std::span<const int> firsts_;
  std::vector<int> origins_;
  std::vector<double> entries_;
};

}  // namespace tendril::sim
