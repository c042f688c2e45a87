#include "sim/src/load/expand.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/src/fields/read_settings.h"
#include "sim/src/load/copies.h"
#include "sim/src/load/drawn_paths.h"
#include "sim/src/load/overrides.h"
#include "sim/src/load/parts.h"
#include "sim/src/load/values.h"
#include "sim/src/model/group_keys.h"
#include "sim/src/model/scene_data.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr int kMostNesting = 16;
constexpr std::size_t kMostValues = 1'000'000;
constexpr std::size_t kBytesPerValue = 64;  // long text counts as several

std::size_t weight_of(const Node& node) {
  std::size_t weight = 1 + (node.text.size() + node.key.size()) / kBytesPerValue;
  for (const Node& item : node.items) weight += weight_of(item);
  return weight;
}

std::optional<Node> take(Node& map, const Field& key) {
  Node* found = map.find(key.name);
  if (found == nullptr) return std::nullopt;
  Node taken = std::move(*found);
  map.items.erase(map.items.begin() + (found - map.items.data()));
  if (const Node* again = map.find(key.name))
    throw InputError(again->key_place(), "the key " + in_quotes(again->key) + " is repeated");
  return taken;
}

// The flags, or one group's `set`.
class Changes {
 public:
  Changes(std::vector<Override> all, std::string prefix, bool has_copies)
      : all_(std::move(all)), prefix_(std::move(prefix)), has_copies_(has_copies) {}

  // Returns what the object is called afterwards.
  ObjectDraft apply(ObjectDraft object, const Namer& namer) {
    for (const Override& change : all_) {
      if (!is_aimed_at(change, std::string_view(object.id).substr(prefix_.size()))) continue;
      const Table& table = object.kind->table;
      if (change.is_wild() && table.index_of(keyword(change.keys.front())) == table.fields().size())
        continue;
      change.apply(*object.keys);
      used_.insert(&change);
      added_weight_ += weight_of(change.value);
      object = namer.draft(*object.keys);
    }
    return object;
  }

  std::size_t take_added_weight() { return std::exchange(added_weight_, 0); }

  // `ids` are those of all the objects that they could have changed.
  void check_all_used(std::span<const std::string> ids) const {
    for (const Override& change : all_) {
      if (used_.contains(&change)) continue;
      std::vector<std::string> known;
      for (const std::string& id : ids) known.push_back(id.substr(prefix_.size()));
      if (std::ranges::any_of(known, [&](const auto& id) { return is_aimed_at(change, id); })) {
        throw InputError(change.place,
                         fmt::format("nothing that {} names has a key {}", in_quotes(change.target),
                                     in_quotes(change.keys.front())));
      }
      if (prefix_.empty()) known.emplace_back("scene");
      throw InputError(change.place, no_such_object(change.target, known));
    }
  }

 private:
  // An id without a copy's number means that object in every copy.
  bool is_aimed_at(const Override& change, std::string_view id) const {
    const std::size_t slash = has_copies_ ? id.find('/') : std::string_view::npos;
    return matches_wildcards(change.target, id) ||
           (slash != std::string_view::npos &&
            matches_wildcards(change.target, id.substr(slash + 1)));
  }

  std::vector<Override> all_;
  std::string prefix_;
  bool has_copies_;
  std::set<const Override*> used_;
  std::size_t added_weight_ = 0;
};

class Expander {
 public:
  Expander(const Node& root, std::uint64_t digest, const Resolver& files)
      : parts_(files), paths_(files), chain_{{digest, root.place().file}} {}

  void expand(Node& root, std::vector<Override> flags, Kinds kinds) {
    changes_.emplace_back(std::move(flags), "", false);
    expand_all(root, Namer(root, kinds), nullptr);
    changes_.back().check_all_used(ids_);
    parts_.add_actions(root);
  }

 private:
  struct Link {
    std::uint64_t digest = 0;
    std::string file;
  };

  // Each of those in `holder` gets a copy of `contents`, if there are any.
  void expand_all(Node& holder, Namer namer, const Node* contents) {
    Node* objects = objects_in(holder);
    if (objects == nullptr) return;
    const Node* corridor = depth_ > 0 ? holder.find(kObject.corridor.name) : nullptr;
    for (Node& object : objects->items) {
      if (ids_.size() == kMaxObjects) refuse_more_objects(object);
      ObjectDraft draft = namer.draft(object);
      if (contents != nullptr) object.items.push_back(weighed(*contents, object));
      if (corridor != nullptr && object.find(corridor->key) == nullptr)
        object.items.push_back(weighed(*corridor, object));
      for (std::size_t level = changes_.size(); level-- > 0;) {
        draft = changes_[level].apply(std::move(draft), namer);
        add_weight(changes_[level].take_added_weight(), object);
      }
      namer.move_past(draft);
      ids_.push_back(draft.id);
      add_weight(draft.id.size() / kBytesPerValue, object);
      draft.kind->holds_objects ? expand_group(draft, namer) : settle_values(draft, object);
    }
  }

  void settle_values(const ObjectDraft& draft, Node& keys) {
    roll_dice(keys, draft.kind->table, draft.seed, draft.stream);
    parts_.locate_files(keys, draft.kind->table);
    add_weight(paths_.spell_out(keys, draft.kind->table) / kBytesPerValue, keys);
  }

  static Settings read_group(const ObjectDraft& draft, const Node& keys) {
    return read_settings(keys, draft.kind->table,
                         fmt::format("{} {}", draft.kind->name, in_quotes(draft.id)));
  }

  // Null if the group has no `file`.
  const Part* part_for(const ObjectDraft& draft) {
    const Node* file = draft.keys->find(kGrouping.file.name);
    if (file == nullptr) return nullptr;
    Node keys = own_keys_of(*draft.keys);
    std::erase_if(keys.items, [](const Node& entry) {
      return keyword(entry.key) == kGrouping.textures.name;  // which may only amend the part's
    });
    settle_values(draft, keys);
    const Settings group = read_group(draft, keys);
    if (objects_in(*draft.keys) != nullptr)
      group.fail(kGrouping.file, R"(give either "file" or "objects", not both)");
    const Part& part = parts_.open(group);
    if (std::ranges::count(chain_, part.digest, &Link::digest) > 0) {
      std::string files;
      for (const Link& link : chain_) files += link.file + " uses ";
      group.fail(kGrouping.file, "a part cannot hold itself: " + files + part.root.place().file);
    }
    return &part;
  }

  void expand_group(const ObjectDraft& draft, const Namer& namer) {
    Node& keys = *draft.keys;
    if (depth_ == kMostNesting)
      throw InputError(keys.place(), "groups and copies are past the limit of 16 deep");
    const Part* part = part_for(draft);
    if (part != nullptr) {
      Parts::furnish(keys, *part);
      add_weight(weight_of(keys), keys);
    }
    const Node* copies = keys.find(kGrouping.copies.name);
    const std::vector<Node> varying = copies != nullptr && as_boolean(*copies) != false
                                          ? take_varying_keys(keys)
                                          : std::vector<Node>();
    settle_values(draft, keys);
    const Settings group = read_group(draft, own_keys_of(keys));
    changes_.emplace_back(read_set(take(keys, kGrouping.set).value_or(Node()), depth_),
                          draft.id + "/", group.has(kGrouping.copies));
    const std::size_t first = ids_.size();
    if (part != nullptr) chain_.push_back({part->digest, part->root.place().file});
    ++depth_;
    try {
      fill(keys, group, part, varying, namer.inside(draft));
    } catch (const InputError& error) {
      if (part == nullptr) throw;
      throw used_at(error, group.place(kGrouping.file));
    }
    --depth_;
    if (part != nullptr) chain_.pop_back();
    if (ids_.size() > first) changes_.back().check_all_used(std::span(ids_).subspan(first));
    changes_.pop_back();
  }

  void fill(Node& keys, const Settings& group, const Part* part, const std::vector<Node>& varying,
            const Namer& inside) {
    std::optional<Node> contents = take(keys, kGrouping.objects);
    if (part != nullptr) contents = weighed(*part->root.find(kScene.objects.name), keys);
    if (!contents) group.fail(R"(a group needs "objects" or "file")");
    const Group copies = group.get(kGrouping.copies);
    if (!copies) {
      keys.items.push_back(std::move(*contents));
      return expand_all(keys, inside, nullptr);
    }
    for (const Node& key : varying) add_weight(weight_of(key) * copies->get(kCopies.count), key);
    Node list{.type = Node::Type::kList,
              .items = lay_out_copies(keys, *copies, varying, inside),
              .key = contents->key};
    keys.items.push_back(std::move(list));
    expand_all(keys, inside, &*contents);
  }

  Node weighed(const Node& copied, const Node& culprit) {
    add_weight(weight_of(copied), culprit);
    return copied;
  }

  void add_weight(std::size_t weight, const Node& culprit) {
    weight_ += weight;
    if (weight_ <= kMostValues) return;
    throw InputError(culprit.place(),
                     "with its parts and copies, the scene is past the limit of a million values");
  }

  Parts parts_;
  DrawnPaths paths_;
  std::vector<Link> chain_;       // the files that are being expanded
  std::vector<Changes> changes_;  // that are in force, the outermost first
  std::vector<std::string> ids_;
  std::size_t weight_ = 0;
  int depth_ = 0;
};

// In a group an id means the nearest object of that name; after a slash, the scene's own.
void spell_out_ids(Node& root, Kinds kinds) {
  const std::vector<ObjectDraft> drafts = drafts_of(root, kinds);
  std::set<std::string_view> ids;
  for (const ObjectDraft& draft : drafts) ids.insert(draft.id);
  for (const ObjectDraft& draft : drafts) {
    const auto spell_out = [&](Node& value, const Field& field, const std::string& /*path*/) {
      if (!value.is_scalar() || (field.type != FieldType::kId && field.type != FieldType::kAnchor))
        return;
      for (auto group = draft.group; group; group = drafts[*group].group) {
        std::string id = drafts[*group].id + "/" + value.text;
        if (!ids.contains(id)) continue;
        value.text = std::move(id);
        return;
      }
      if (value.text.starts_with('/') && !ids.contains(value.text)) value.text.erase(0, 1);
    };
    if (draft.group) for_each_value(*draft.keys, draft.kind->table, spell_out);
  }
}

}  // namespace

void expand(Node& root, std::uint64_t digest, const std::vector<std::string>& overrides,
            Kinds kinds, const Resolver& files) {
  std::vector<Override> flags;
  for (const std::string& setting : overrides) {
    Override flag = read_flag(setting);
    flag.target == "scene" ? flag.apply(root) : flags.push_back(std::move(flag));
  }
  roll_dice(root, table_of<kScene>(), Namer(root, kinds).seed(), "scene");
  Expander(root, digest, files).expand(root, std::move(flags), kinds);
  spell_out_ids(root, kinds);
}

}  // namespace tendril::sim
