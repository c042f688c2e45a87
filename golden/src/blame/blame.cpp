#include "golden/src/blame/blame.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "golden/src/blame/renumbering.h"

namespace tendril::golden {
namespace {

constexpr std::size_t kMostCulprits = 20;

// The first tick, and who parts from the record there.
using Divergences = std::set<std::pair<std::int64_t, std::string>>;

std::int64_t shared_stride(const MotionRecord& then, const MotionRecord& now) {
  return std::max(then.stride_ticks, now.stride_ticks);
}

std::string_view mark_at(std::string_view marks, std::int64_t index) {
  const std::size_t at = index * MotionRecord::kMarkLength;
  return marks.substr(std::min(at, marks.size()), MotionRecord::kMarkLength);
}

Divergences divergences(const MotionRecord& then, const MotionRecord& now, std::int64_t last_tick) {
  Divergences found;
  for (const auto& [id, marks] : now.marks) {
    const auto old = then.marks.find(id);
    if (old == then.marks.end()) continue;
    for (std::int64_t tick = 0; tick <= last_tick; tick += shared_stride(then, now)) {
      const std::string_view before = mark_at(old->second, tick / then.stride_ticks);
      const std::string_view after = mark_at(marks, tick / now.stride_ticks);
      if (before.empty() || after.empty()) break;
      if (before == after) continue;
      found.emplace(tick, id);
      break;
    }
  }
  return found;
}

std::string physics_line(const std::string& id, std::int64_t tick, std::int64_t stride) {
  if (stride == 1 || tick == 0)
    return fmt::format("{}: physics first differs at tick {}", id, tick);
  return fmt::format("{}: physics first differs between ticks {} and {}", id, tick - stride + 1,
                     tick);
}

std::map<std::string, std::uint32_t> by_id(const std::vector<ObjectDrawing>& drawings) {
  std::map<std::string, std::uint32_t> hashes;
  for (const auto& [id, hash] : drawings) hashes[id] = hash;
  return hashes;
}

// The items of a draw list belong to no object.
std::vector<std::string> drawing_lines(const SnapshotRecord& then, const SnapshotRecord& now,
                                       std::set<std::string> explained, const Divergences& moved) {
  std::map<std::string, std::uint32_t> before = by_id(then.drawings);
  std::map<std::string, std::uint32_t> after = by_id(now.drawings);
  if (before == after && then.drawings != now.drawings)
    return {"the objects are drawn in another order"};
  if (before[""] != after[""] && before.size() == 1 && after.size() == 1) {
    return {"the drawing changed: a command or an image is different"};
  }
  for (const auto& [tick, id] : moved) explained.insert(id);
  std::vector<std::string> lines;
  for (const auto& [id, hash] : now.drawings) {
    const auto old = before.find(id);
    if (explained.contains(id) || (old != before.end() && old->second == hash)) continue;
    lines.push_back((id.empty() ? "scene" : id) +
                    (old == before.end() ? ": newly drawn" : ": same motion, different look"));
  }
  for (const auto& [id, hash] : then.drawings) {
    if (!after.contains(id)) lines.push_back(id + ": no longer drawn");
  }
  return lines;
}

// Those that differ only because they were renumbered. Takes them out of `moved`.
std::size_t count_reseeded(const SnapshotRecord& then, const SnapshotRecord& now,
                           const std::set<std::string>& renumbered, Divergences& moved) {
  std::set<std::string> reseeded;
  std::erase_if(moved, [&](const auto& divergence) {
    return renumbered.contains(divergence.second) && reseeded.insert(divergence.second).second;
  });
  std::map<std::string, std::uint32_t> before = by_id(then.drawings);
  for (const auto& [id, hash] : now.drawings) {
    if (renumbered.contains(id) && before[id] != hash) reseeded.insert(id);
  }
  return reseeded.size();
}

std::string revision_line(std::string_view stage, int then, int now) {
  return fmt::format("the golden image is from {} revision {} and this is revision {}{}", stage,
                     then, now, then > now ? "; upgrade Tendril" : "");
}

bool has_same_origin(const SnapshotRecord& then, const SnapshotRecord& now) {
  return then.origin_hash && then.origin_hash == now.origin_hash;
}

bool has_same_drawing(const SnapshotRecord& then, const SnapshotRecord& now) {
  return then.area == now.area && then.drawings == now.drawings;
}

bool is_downgrade(const Revisions& then, const Revisions& now) {
  return then.renderer > now.renderer || then.physics > now.physics;
}

}  // namespace

// There are two proofs. If the user gave the same, only Tendril is left, whichever stage of it
// changed. If the renderer is handed the same drawing, only the renderer is left, whatever was
// edited; that is all that a record without an origin can show.
bool is_upgrade(const RecordedRun& then, const RecordedRun& now, std::int64_t tick) {
  const SnapshotRecord& before = then.snapshots.at(tick);
  const SnapshotRecord& after = now.snapshots.at(tick);
  if (is_downgrade(then.revisions, now.revisions)) return false;
  return (has_same_origin(before, after) && then.revisions.portable_physics) ||
         (has_same_drawing(before, after) && then.revisions.renderer < now.revisions.renderer);
}

std::vector<std::string> blame(const RecordedRun& then, const RecordedRun& now, std::int64_t tick) {
  const SnapshotRecord& before = then.snapshots.at(tick);
  const SnapshotRecord& after = now.snapshots.at(tick);
  const Revisions& was = then.revisions;
  const Revisions& is = now.revisions;
  const auto [renamed, renumbered] = follow_renumbering(then, now, tick);
  const SnapshotRecord& known = renamed.snapshots.at(tick);
  Divergences moved = divergences(renamed.motion, now.motion, tick);
  const std::size_t reseeded = count_reseeded(known, after, renumbered, moved);

  std::vector<std::string> lines;
  if (has_same_origin(before, after) && was.portable_physics) {
    lines.emplace_back("Tendril changed, and the scene, its files and its input did not");
  }
  if (before.area != after.area) {
    lines.emplace_back("the picture's size or the test's crop changed");
  } else if (has_same_drawing(before, after)) {
    lines.emplace_back("same drawing, different pixels: the renderer changed");
  }
  for (const auto& [first_tick, id] : moved) {
    lines.push_back(physics_line(id, first_tick, shared_stride(then.motion, now.motion)));
  }
  for (std::string& line : drawing_lines(known, after, renumbered, moved))
    lines.push_back(std::move(line));
  if (lines.size() > kMostCulprits + 1) {
    lines[kMostCulprits] = fmt::format("and {} more objects", lines.size() - kMostCulprits);
    lines.resize(kMostCulprits + 1);
  }

  if (reseeded > 0) {
    lines.push_back(fmt::format(
        "that renumbered {} without an id, and so changed {} random motion; an id prevents that",
        reseeded == 1 ? "an object" : fmt::format("{} objects", reseeded),
        reseeded == 1 ? "its" : "their"));
  }
  if (!was.portable_physics && !moved.empty()) {
    lines.emplace_back(
        "the golden image came from a build whose physics is not portable; write it again with "
        "this one: --update");
  }
  const std::size_t without_revisions = lines.size();
  if (was.renderer != is.renderer)
    lines.push_back(revision_line("renderer", was.renderer, is.renderer));
  if (was.physics > is.physics || (was.physics < is.physics && !moved.empty())) {
    lines.push_back(revision_line("physics", was.physics, is.physics));
  }
  if (lines.size() == without_revisions || is_downgrade(was, is) || is_upgrade(then, now, tick) ||
      has_same_origin(before, after)) {
    return lines;
  }
  lines.emplace_back(before.origin_hash
                         ? "the scene, its files or its input changed too, so --upgrade leaves this"
                         : "its record is too old to tell whether the scene changed too, so "
                           "--upgrade leaves this; if the Tendril that wrote it passes the test, "
                           "the scene did not");
  return lines;
}

}  // namespace tendril::golden
