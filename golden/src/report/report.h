// What a run found, as plain data.

#pragma once

#include <chrono>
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
  kKept,  // a file that Tendril did not write, among its own
  kPassed
};

inline constexpr const char* kStatusNames[] = {"error",   "failed",  "missing", "orphan",
                                               "updated", "removed", "kept",    "passed"};

inline const char* name_of(Status status) { return kStatusNames[static_cast<int>(status)]; }
inline bool is_failure(Status status) { return status < Status::kUpdated; }

// One snapshot, assertion, stray file or pair of images.
struct Result {
  std::string name;
  Status status = Status::kPassed;
  std::string message;
  std::vector<std::string> blame;
  bool is_upgrade = false;  // a new Tendril is the only cause
  std::string group;        // a path under which CI servers list it
  double seconds = 0;

  // For a snapshot: its scene or draw list, its test, and its golden image's name in their folder.
  // For a pair: the folder of expected pictures, no test, and the picture's path in that folder.
  std::string source;
  std::string test;
  std::string golden;

  // Attachments in the report's folder, or empty.
  std::string expected;
  std::string actual;
  std::string difference;
  std::string record;  // as --update would have written it

  bool is_of_a_test() const { return !test.empty(); }
  // Whether `tendril report approve` can accept it.
  bool has_new_picture() const { return is_failure(status) && !actual.empty() && !source.empty(); }
  bool awaits_upgrade() const { return is_upgrade && is_failure(status); }
  // Whether it is an expected picture that has no actual one.
  bool is_unpaired() const {
    return status == Status::kMissing && !source.empty() && !is_of_a_test();
  }
};

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

inline constexpr int kMostShards = 100'000;

struct Shard {
  int index = 1;  // from 1
  int count = 1;

  // Tests are dealt out in turn, from number 0.
  bool takes(std::int64_t number) const { return number % count == index - 1; }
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
