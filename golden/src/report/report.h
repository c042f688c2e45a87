// What a run found, as plain data.

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace tendril::golden {

// In the order that a report lists them.
enum class Status : std::uint8_t {
  kError,
  kFailed,
  kMissing,
  kOrphan,
  kUpdated,
  kRemoved,
  kPassed
};

inline constexpr const char* kStatusNames[] = {"error",   "failed",  "missing", "orphan",
                                               "updated", "removed", "passed"};

inline const char* name_of(Status status) { return kStatusNames[static_cast<int>(status)]; }
inline bool is_failure(Status status) { return status < Status::kUpdated; }

// One snapshot, assertion, stray file or pair of images.
struct Result {
  std::string name;
  Status status = Status::kPassed;
  std::string message;
  std::vector<std::string> blame;

  // For a snapshot: its scene or draw list, its test, and its golden image's name in their folder.
  std::string source;
  std::string test;
  std::string golden;

  // Attachments in the report's folder, or empty.
  std::string expected;
  std::string actual;
  std::string difference;
  std::string record;  // as --update would have written it

  // Whether `tendril report approve` can accept it.
  bool has_new_picture() const { return is_failure(status) && !actual.empty() && !source.empty(); }
};

inline constexpr int kMostShards = 100'000;

struct Shard {
  int index = 1;  // from 1
  int count = 1;
};

struct Report {
  Shard shard;
  std::uint64_t suite_hash = 0;  // of the names of all tests, in this shard or not
  std::vector<Result> results;

  std::size_t count(Status status) const;
  bool passed() const;
  // Such as "2 failed, 40 passed".
  std::string tally() const;
  // Failures first; within a status, by name, with numbers in order of value.
  void sort();
};

}  // namespace tendril::golden
