#include "golden/src/blame/renumbering.h"

#include <algorithm>
#include <span>

namespace tendril::golden {
namespace {

// How many may have been added and removed in one place.
constexpr std::size_t kWidestGap = 64;

using Signs = std::map<std::string, std::string>;  // by id

struct Member {
  std::string id;
  std::string sign;
};
// Those whose ids differ only in the number, in its order.
using Family = std::vector<Member>;

// A record from before `unnamed` tells objects apart by how they start, or else by how they look.
Signs signs_of(const RecordedRun& run, std::int64_t tick, bool by_keys) {
  Signs signs;
  if (by_keys) {
    for (const auto& [id, hash] : run.motion.unnamed) signs[id] = std::to_string(hash);
    return signs;
  }
  for (const auto& [id, hash] : run.snapshots.at(tick).drawings) signs[id] = std::to_string(hash);
  for (const auto& [id, marks] : run.motion.marks)
    signs[id] = marks.substr(0, MotionRecord::kMarkLength);
  return signs;
}

// By the id without its number. A group's family comes before those inside it.
std::map<std::string, Family> families_of(const Signs& signs) {
  std::map<std::string, Family> families;
  for (const auto& [id, sign] : signs) {
    const std::size_t dash = id.find_last_not_of("0123456789");
    if (dash != std::string::npos && dash + 1 < id.size() && id[dash] == '-')
      families[id.substr(0, dash + 1)].push_back({id, sign});
  }
  for (auto& [stem, family] : families) {
    std::ranges::sort(family, {},
                      [](const Member& each) { return std::pair(each.id.size(), each.id); });
  }
  return families;
}

// How many to skip of each before two agree again; all of both if none do.
std::pair<std::size_t, std::size_t> gap_in(std::span<const Member> before,
                                           std::span<const Member> after) {
  for (std::size_t width = 0; width <= kWidestGap; ++width) {
    for (std::size_t gone = 0; gone <= width && gone < before.size(); ++gone) {
      const std::size_t come = width - gone;
      if (come < after.size() && before[gone].sign == after[come].sign) return {gone, come};
    }
  }
  return {before.size(), after.size()};
}

class Renamer {
 public:
  Renamer(const Signs& then, const Signs& now) {
    std::map<std::string, Family> today = families_of(now);
    for (const auto& [stem, family] : families_of(then)) {
      const std::string lives_on = called(stem);
      if (today.contains(lives_on)) align(family, today[lives_on], now);
    }
  }

  std::string called(const std::string& id) const {
    for (std::size_t end = id.size(); end != std::string::npos && end > 0;
         end = id.rfind('/', end - 1)) {
      if (const auto found = names_.find(id.substr(0, end)); found != names_.end())
        return found->second + id.substr(end);
    }
    return id;
  }

 private:
  void align(std::span<const Member> before, std::span<const Member> after, const Signs& now) {
    // Twins make it look as if one had moved up, when it has only changed.
    const auto has_stayed = [&](const Member& each) { return now.contains(called(each.id)); };
    const auto is_the_same = [&](const Member& each) {
      return has_stayed(each) && now.at(called(each.id)) == each.sign;
    };
    const auto agree_in_place = std::ranges::count_if(before, is_the_same);
    std::ptrdiff_t agree = 0;
    std::map<std::string, std::string> found;
    while (!before.empty()) {
      const auto [gone, come] = gap_in(before, after);
      for (std::size_t i = 0; i < gone; ++i) {
        const std::string& id = before[i].id;
        found[id] = i < come ? after[i].id : "the former " + id;
      }
      if (gone == before.size()) break;
      found[before[gone].id] = after[come].id;
      ++agree;
      before = before.subspan(gone + 1);
      after = after.subspan(come + 1);
    }
    if (agree > agree_in_place) names_.merge(found);
  }

  std::map<std::string, std::string> names_;  // today's, by the old
};

}  // namespace

Renumbering follow_renumbering(const RecordedRun& then, const RecordedRun& now, std::int64_t tick) {
  const bool by_keys = !then.motion.unnamed.empty();
  const Signs before = signs_of(then, tick, by_keys);
  const Signs after = signs_of(now, tick, by_keys);
  const Renamer renamer(before, after);
  Renumbering found{
      {then.revisions, {{tick, then.snapshots.at(tick)}}, {then.motion.stride_ticks}}};
  const auto rename = [&](const std::string& id) {
    std::string today = renamer.called(id);
    const bool is_changed =
        before.contains(id) && (!after.contains(today) || after.at(today) != before.at(id));
    if (today != id && !is_changed) found.untouched.insert(today);
    return today;
  };
  for (ObjectDrawing& drawing : found.then.snapshots.at(tick).drawings)
    drawing.id = rename(drawing.id);
  for (const auto& [id, marks] : then.motion.marks) found.then.motion.marks[rename(id)] = marks;
  return found;
}

}  // namespace tendril::golden
