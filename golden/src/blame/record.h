// The text kept beside a test's golden images: hashes of what each stage made when they were
// written. It lets a failure name an object and a stage, a pass skip decoding, and an upgrade tell
// what it may accept. It never decides whether a test passes. The format is in docs/testing.md.

#pragma once

#include <tendril/error.h>
#include <tendril/raster/geometry.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::golden {

inline constexpr int kRecordVersion = 1;

struct ObjectDrawing {
  std::string id;
  std::uint32_t hash = 0;

  bool operator==(const ObjectDrawing&) const = default;
};

struct SnapshotRecord {
  PixelRect area;
  std::uint64_t pixel_hash = 0;
  std::uint64_t file_hash = 0;
  // Of all that the user gave for this picture. The first release did not record it.
  std::optional<std::uint64_t> origin_hash;
  std::vector<ObjectDrawing> drawings;  // in drawing order

  bool operator==(const SnapshotRecord&) const = default;
};

// Each object's state, as kMarkLength letters for every `stride_ticks` from tick 0.
struct MotionRecord {
  static constexpr std::size_t kMarkLength = 2;

  std::int64_t stride_ticks = 1;  // a power of two
  std::map<std::string, std::string> marks;
  // Of each object without an id, a hash of its keys, which finds it again under another number.
  std::map<std::string, std::uint32_t> unnamed;

  bool operator==(const MotionRecord&) const = default;
};

// Which Tendril it was.
struct Revisions {
  int renderer = 0;
  int physics = 1;
  bool portable_physics = true;  // the first release could be built without it

  bool operator==(const Revisions&) const = default;
};

// One run of a test, with those of its snapshots that are golden images.
struct RecordedRun {
  Revisions revisions;
  std::map<std::int64_t, SnapshotRecord> snapshots;  // by tick
  MotionRecord motion;

  bool operator==(const RecordedRun&) const = default;
};

// It has more than one run only if the pictures were accepted at different times.
struct Record {
  std::vector<RecordedRun> runs;

  // The run that made the golden image at `tick`, or null.
  const RecordedRun* run_of(std::int64_t tick) const;
  std::vector<std::int64_t> ticks() const;
  // The run's snapshots replace those at the same ticks.
  void adopt(RecordedRun run);
  void forget(std::int64_t tick);

  bool operator==(const Record&) const = default;
};

std::string record_text(const Record& record);

// Throws InputError, and this kind of it for a later format, which must not be overwritten.
Record parse_record(std::string_view text, const std::string& file);

class NewerRecordError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace tendril::golden
