#include "golden/src/report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <tuple>

namespace tendril::golden {
namespace {

// "pull-30" comes before "pull-120".
auto sort_key(const Result& result) {
  const std::string_view name = result.name;
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return std::tuple(result.status, stem, name.size(), name, std::string_view(result.message));
}

}  // namespace

std::size_t Report::count(Status status) const {
  return std::ranges::count(results, status, &Result::status);
}

bool Report::passed() const { return std::ranges::none_of(results, is_failure, &Result::status); }

std::string Report::tally() const {
  std::string text;
  for (std::size_t index = 0; index < std::size(kStatusNames); ++index) {
    const auto status = static_cast<Status>(index);
    const std::size_t number = count(status);
    if (number == 0) continue;
    const bool plural = number > 1 && (status == Status::kError || status == Status::kOrphan);
    text += fmt::format("{}{} {}{}", text.empty() ? "" : ", ", number, name_of(status),
                        plural ? "s" : "");
  }
  return text.empty() ? "no tests in this shard" : text;
}

void Report::sort() { std::ranges::sort(results, {}, sort_key); }

}  // namespace tendril::golden
