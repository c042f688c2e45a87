#include "golden/src/blame/record.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <nlohmann/json.hpp>

namespace tendril::golden {
namespace {

constexpr std::size_t kLettersInALine = 45 * MotionRecord::kMarkLength;

std::string quoted(const std::string& id) {
  return nlohmann::json(id).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// The words of one line. Throws InputError for one that is not as expected.
class Line {
 public:
  Line(std::string_view text, const Place& place) : rest_(text), place_(place) {}

  std::string_view word() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \r"));
    rest_.remove_prefix(word.size());
    return word;
  }

  template <typename Number>
  void read(Number& number, int base = 10) {
    const std::string_view digits = word();
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
    require(error == std::errc() && end == digits.data() + digits.size());
  }

  void expect(std::string_view label) { require(word() == label); }

  std::string id() const {
    const auto value = nlohmann::json::parse(rest_, nullptr, /*allow_exceptions=*/false);
    require(value.is_string());
    return value.get<std::string>();
  }

  void require(bool holds) const {
    if (!holds) throw damage();
  }

  InputError damage() const {
    return {place_, "the record is damaged; `tendril test --update` rewrites it"};
  }

 private:
  std::string_view rest_;
  const Place& place_;
};

void check_version(Line& line, const Place& place) {
  int version = 0;
  line.expect("tendril_golden");
  line.read(version);
  if (version <= kRecordVersion) return;
  throw NewerRecordError(place,
                         fmt::format("this is golden record format {}, newer than format {}, "
                                     "which this Tendril reads; upgrade Tendril",
                                     version, kRecordVersion));
}

SnapshotRecord& read_snapshot(Line& line, RecordedRun& run) {
  std::int64_t tick = 0;
  line.read(tick);
  SnapshotRecord& snapshot = run.snapshots[tick];
  auto& [x, y, width, height] = snapshot.area;
  line.expect("area");
  for (int* number : {&x, &y, &width, &height}) line.read(*number);
  line.expect("pixels");
  line.read(snapshot.pixel_hash, 16);
  line.expect("file");
  line.read(snapshot.file_hash, 16);
  if (line.word() == "origin") line.read(snapshot.origin_hash.emplace(), 16);
  return snapshot;
}

std::string run_text(const RecordedRun& run) {
  std::string text =
      fmt::format("renderer {}\nphysics {} revision {}\nstride {}\n", run.revisions.renderer,
                  run.revisions.portable_physics ? "portable" : "system", run.revisions.physics,
                  run.motion.stride_ticks);
  for (const auto& [tick, snapshot] : run.snapshots) {
    const auto& [x, y, width, height] = snapshot.area;
    text += fmt::format("snapshot {} area {} {} {} {} pixels {:016x} file {:016x}", tick, x, y,
                        width, height, snapshot.pixel_hash, snapshot.file_hash);
    text += snapshot.origin_hash ? fmt::format(" origin {:016x}\n", *snapshot.origin_hash) : "\n";
    for (const auto& [id, hash] : snapshot.drawings) {
      text += fmt::format("  drawing {:08x} {}\n", hash, quoted(id));
    }
  }
  for (const auto& [id, hash] : run.motion.unnamed) {
    text += fmt::format("unnamed {:08x} {}\n", hash, quoted(id));
  }
  for (const auto& [id, marks] : run.motion.marks) {
    text += "motion " + quoted(id) + "\n";
    for (std::size_t at = 0; at < marks.size(); at += kLettersInALine) {
      text += "  | " + marks.substr(at, kLettersInALine) + "\n";
    }
  }
  return text;
}

}  // namespace

const RecordedRun* Record::run_of(std::int64_t tick) const {
  const auto found = std::ranges::find_if(
      runs, [&](const RecordedRun& run) { return run.snapshots.contains(tick); });
  return found == runs.end() ? nullptr : &*found;
}

std::vector<std::int64_t> Record::ticks() const {
  std::vector<std::int64_t> all;
  for (const RecordedRun& run : runs) {
    for (const auto& [tick, snapshot] : run.snapshots) all.push_back(tick);
  }
  return all;
}

void Record::adopt(RecordedRun run) {
  if (run.snapshots.empty()) return;
  for (const auto& [tick, snapshot] : run.snapshots) forget(tick);
  const auto alike = std::ranges::find_if(runs, [&](const RecordedRun& other) {
    return other.revisions == run.revisions && other.motion == run.motion;
  });
  if (alike == runs.end()) {
    runs.push_back(std::move(run));
  } else {
    alike->snapshots.merge(run.snapshots);
  }
  std::ranges::sort(runs, {},
                    [](const RecordedRun& each) { return each.snapshots.begin()->first; });
}

void Record::forget(std::int64_t tick) {
  for (RecordedRun& run : runs) run.snapshots.erase(tick);
  std::erase_if(runs, [](const RecordedRun& run) { return run.snapshots.empty(); });
}

std::string record_text(const Record& record) {
  std::string text = fmt::format("tendril_golden {}\n", kRecordVersion);
  for (const RecordedRun& run : record.runs) text += run_text(run);
  return text;
}

Record parse_record(std::string_view text, const std::string& file) {
  Record record;
  RecordedRun* run = nullptr;
  SnapshotRecord* snapshot = nullptr;
  std::string* marks = nullptr;
  for (Place place{file, 1}; place.line == 1 || !text.empty(); ++place.line) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    Line line(text.substr(0, end), place);
    text.remove_prefix(std::min(end + 1, text.size()));
    if (place.line == 1) {
      check_version(line, place);
      continue;
    }
    const std::string_view label = line.word();
    if (label.empty()) continue;
    if (label == "renderer") {
      run = &record.runs.emplace_back();
      snapshot = nullptr;
      marks = nullptr;
      line.read(run->revisions.renderer);
      continue;
    }
    if (run == nullptr) throw line.damage();
    if (label == "physics") {
      run->revisions.portable_physics = line.word() == "portable";
      if (line.word() == "revision") line.read(run->revisions.physics);
    } else if (label == "stride") {
      line.read(run->motion.stride_ticks);
      line.require(run->motion.stride_ticks > 0 &&
                   std::has_single_bit(static_cast<std::uint64_t>(run->motion.stride_ticks)));
    } else if (label == "snapshot") {
      snapshot = &read_snapshot(line, *run);
    } else if (label == "drawing" && snapshot != nullptr) {
      ObjectDrawing& drawing = snapshot->drawings.emplace_back();
      line.read(drawing.hash, 16);
      drawing.id = line.id();
    } else if (label == "unnamed") {
      std::uint32_t hash = 0;
      line.read(hash, 16);
      run->motion.unnamed[line.id()] = hash;
    } else if (label == "motion") {
      marks = &run->motion.marks[line.id()];
    } else if (label == "|" && marks != nullptr) {
      *marks += line.word();
    } else {
      throw line.damage();
    }
  }
  return record;
}

}  // namespace tendril::golden
