#include "server/src/edits/roster.h"

#include <algorithm>
#include <set>

#include "authoring/src/edit/tunables.h"
#include "sim/src/model/scene_data.h"
#include "support/src/hash.h"

namespace tendril::server {
namespace {

std::vector<Sketch> sketches_of(const Scene& scene) {
  std::vector<Sketch> sketches;
  for (const std::string& id : scene.object_ids()) {
    const sim::Tunables object = sim::tunables_of(scene, id);
    Sketch& sketch = sketches.emplace_back(Sketch{id, object.kind, object.is_named});
    for (const sim::Tunable& field : object.fields) {
      if (field.origin != sim::Origin::kFile) continue;
      sketch.traits.push_back(hash_bytes(field.key + "=" + sim::text_of(field.value)));
    }
    std::ranges::sort(sketch.traits);
  }
  return sketches;
}

// The same for objects that nothing tells apart.
std::uint64_t identity_of(const Sketch& sketch) {
  Hasher hasher;
  hasher.add_all(sketch.is_named ? "#" + sketch.id : sketch.kind);
  if (!sketch.is_named) hasher.add_all(sketch.traits);
  return hasher.value();
}

std::size_t shared_traits(const Sketch& a, const Sketch& b) {
  if (a.kind != b.kind) return 0;
  return std::ranges::count_if(
      a.traits, [&](std::uint32_t trait) { return std::ranges::binary_search(b.traits, trait); });
}

// Pairs the objects of two versions, the sure ones first. Where it would have to guess it gives
// none: an edit that is set aside does less harm than one on the wrong object.
class Pairing {
 public:
  // Those `before` from `listed` on had gone already.
  Pairing(const std::vector<Sketch>& before, std::size_t listed, const std::vector<Sketch>& after)
      : before_(before), listed_(listed), after_(after) {
    for (std::size_t i = 0; i < before.size(); ++i) single_before_.insert(i);
    for (std::size_t i = 0; i < after.size(); ++i) single_after_.insert(i);
    pair_ends();
    pair_equals();
  }

  std::optional<std::size_t> partner_of(std::size_t index) const {
    const auto found = partners_.find(index);
    return found != partners_.end() ? found->second : most_alike(index);
  }

 private:
  void pair(std::size_t old_index, std::size_t new_index) {
    partners_[old_index] = new_index;
    single_before_.erase(old_index);
    single_after_.erase(new_index);
  }

  // What lies before and after the change. This tells twins apart by their neighbours.
  void pair_ends() {
    const auto pair_if_same = [&](std::size_t old_index, std::size_t new_index) {
      const bool same = identity_of(before_[old_index]) == identity_of(after_[new_index]);
      if (same) pair(old_index, new_index);
      return same;
    };
    const std::size_t most = std::min(listed_, after_.size());
    std::size_t head = 0;
    while (head < most && pair_if_same(head, head)) ++head;
    std::size_t tail = 1;
    while (head + tail <= most && pair_if_same(listed_ - tail, after_.size() - tail)) ++tail;
  }

  void pair_equals() {
    std::map<std::uint64_t, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>> equals;
    for (const std::size_t i : single_before_) equals[identity_of(before_[i])].first.push_back(i);
    for (const std::size_t i : single_after_) equals[identity_of(after_[i])].second.push_back(i);
    for (const auto& [identity, sides] : equals) {
      if (sides.first.size() != sides.second.size()) continue;
      for (std::size_t i = 0; i < sides.first.size(); ++i) pair(sides.first[i], sides.second[i]);
    }
  }

  // For an object that was itself changed.
  std::optional<std::size_t> most_alike(std::size_t index) const {
    const Sketch& own = before_[index];
    const auto of_its_kind = [&](const std::vector<Sketch>& all,
                                 const std::set<std::size_t>& some) {
      std::vector<std::size_t> found;
      std::ranges::copy_if(some, std::back_inserter(found),
                           [&](std::size_t i) { return all[i].kind == own.kind; });
      return found;
    };
    const std::vector<std::size_t> rivals = of_its_kind(before_, single_before_);
    const std::vector<std::size_t> candidates = of_its_kind(after_, single_after_);
    if (candidates.empty()) return std::nullopt;
    const auto likeness = [&](std::size_t i) { return shared_traits(own, after_[i]); };
    const std::size_t best = std::ranges::max(candidates, {}, likeness);
    const std::size_t shared = likeness(best);

    const bool is_alone = index < listed_ && rivals.size() == 1 && candidates.size() == 1;
    if (is_alone && (shared > 0 || (best == index && listed_ == after_.size()))) return best;
    const bool is_clear =
        shared > 0 && 2 * shared >= own.traits.size() &&
        std::ranges::none_of(candidates,
                             [&](std::size_t i) { return i != best && likeness(i) == shared; }) &&
        std::ranges::none_of(rivals, [&](std::size_t i) {
          return i != index && shared_traits(before_[i], after_[best]) >= shared;
        });
    return is_clear ? std::optional(best) : std::nullopt;
  }

  const std::vector<Sketch>& before_;
  std::size_t listed_;
  const std::vector<Sketch>& after_;
  std::set<std::size_t> single_before_;
  std::set<std::size_t> single_after_;
  std::map<std::size_t, std::size_t> partners_;
};

}  // namespace

ObjectKey Roster::enrol(const Scene& scene, const std::string& id) {
  const auto known = std::ranges::find_if(
      entries, [&](const Entry& entry) { return entry.is_present && entry.last_seen.id == id; });
  if (known != entries.end()) return known - entries.begin();
  const std::size_t index = id == sim::kSceneId ? 0 : sim::SceneData::of(scene).index_of(id);
  if (sim::tunables_of(scene, id).is_named) {
    entries.push_back({{id}});
  } else {
    if (objects.empty()) objects = sketches_of(scene);
    entries.push_back({objects[index]});
  }
  return entries.size() - 1;
}

void Roster::follow(const Scene& scene) {
  std::map<Entry*, std::size_t> unnamed;  // with its place in `before`
  std::vector<Sketch> before = objects;
  for (Entry& entry : entries) {
    const Sketch& seen = entry.last_seen;
    if (seen.is_named) {
      entry.is_present =
          seen.id == sim::kSceneId || sim::SceneData::of(scene).indices.contains(seen.id);
      continue;
    }
    const auto listed = std::ranges::find(objects, seen.id, &Sketch::id);
    if (entry.is_present && listed != objects.end()) {
      unnamed[&entry] = listed - objects.begin();
    } else {
      unnamed[&entry] = before.size();
      before.push_back(seen);  // it may come back, as when it is cut and pasted
    }
  }
  const std::size_t listed = objects.size();
  objects = unnamed.empty() ? std::vector<Sketch>() : sketches_of(scene);
  if (unnamed.empty()) return;
  const Pairing pairing(before, listed, objects);
  for (const auto& [entry, index] : unnamed) {
    const std::optional<std::size_t> partner = pairing.partner_of(index);
    entry->is_present = partner.has_value();
    if (partner) entry->last_seen = objects[*partner];
  }
}

}  // namespace tendril::server
