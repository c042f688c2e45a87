#include "sim/src/load/drafts.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/src/model/group_keys.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

const Kind& kind_of(const Node& object, Kinds kinds) {
  const Node* name = object.find(kObject.kind.name);
  std::vector<std::string> names;
  for (const Kind* kind : kinds) {
    if (name != nullptr && keyword(name->text) == kind->name) return *kind;
    names.emplace_back(kind->name);
  }
  if (name != nullptr) {
    throw InputError(name->place(), "there is no kind " + in_quotes(name->text) +
                                        suggest(name->text, names, "kinds"));
  }
  for (const Node& entry : object.items) {
    const std::string cure = entry.key.starts_with("kind:") ? "; put a space after the colon"
                                                            : suggest(entry.key, {"kind"}, "");
    if (!cure.ends_with('?') && !cure.ends_with("colon")) continue;
    throw InputError(entry.key_place(), "an object has no key " + in_quotes(entry.key) + cure);
  }
  throw InputError(object.place(), R"(an object is a map that needs a "kind": )" + list_of(names));
}

// A wrong one is refused when the keys are read.
std::optional<std::uint64_t> seed_in(const Node& holder) {
  const Node* seed = holder.find(kScene.seed.name);
  const std::optional<double> number = seed != nullptr ? parse_number(seed->text) : std::nullopt;
  if (!number || !(std::abs(*number) <= kScene.seed.max)) return std::nullopt;
  return static_cast<std::uint64_t>(std::llround(*number));
}

void add_drafts(std::vector<ObjectDraft>& drafts, Node& holder, Namer namer,
                std::optional<ObjectIndex> group) {
  Node* objects = objects_in(holder);
  for (std::size_t position = 0; objects != nullptr && position < objects->items.size();
       ++position) {
    Node& object = objects->items[position];
    const ObjectIndex index = drafts.size();
    if (index == kMaxObjects) refuse_more_objects(object);
    ObjectDraft& draft = drafts.emplace_back(namer.draft(object));
    namer.move_past(draft);
    draft.group = group;
    draft.position = position;
    if (draft.kind->holds_objects) add_drafts(drafts, object, namer.inside(draft), index);
    drafts[index].end = drafts.size();
  }
}

}  // namespace

Namer::Namer(const Node& root, Kinds kinds) : kinds_(kinds), seed_(seed_in(root).value_or(1)) {}

ObjectDraft Namer::draft(Node& object) const {
  const Kind& kind = kind_of(object, kinds_);
  const Node* given = object.find(kObject.id.name);
  if (given != nullptr && (given->text.empty() || given->text == "scene" ||
                           given->text.find_first_of(".,=[]\n") != std::string::npos)) {
    throw InputError(given->place(), R"(an id is a name other than "scene", without . , = [ or ], )"
                                     "so that flags and tests can refer to it");
  }
  const int number = counts_.contains(&kind) ? counts_.at(&kind) + 1 : 1;
  const std::string id =
      prefix_ + (given != nullptr ? given->text : fmt::format("{}-{}", kind.name, number));
  return {id, &kind, &object, seed_, id.substr(stream_from_)};
}

Namer Namer::inside(const ObjectDraft& group) const {
  Namer inner = *this;
  inner.prefix_ = group.id + "/";
  inner.counts_.clear();
  if (const auto seed = seed_in(*group.keys)) {
    inner.seed_ = *seed;
    inner.stream_from_ = inner.prefix_.size();
  }
  return inner;
}

Node* objects_in(Node& holder) {
  Node* objects = holder.find(kScene.objects.name);
  if (objects == nullptr || objects->is_null()) return nullptr;
  if (objects->is_list()) return objects;
  throw InputError(objects->place(), R"("objects" must be a list; start each with "- kind: ...")");
}

void refuse_more_objects(const Node& object) {
  throw InputError(object.place(), "the scene is past the limit of 20,000 objects");
}

std::vector<ObjectDraft> drafts_of(Node& root, Kinds kinds) {
  std::vector<ObjectDraft> drafts;
  add_drafts(drafts, root, Namer(root, kinds), std::nullopt);
  return drafts;
}

Node own_keys_of(const Node& group) {
  Node own{.type = group.type, .file = group.file, .line = group.line, .column = group.column};
  for (const Node& entry : group.items) {
    const std::string key = keyword(entry.key);
    if (key != kGrouping.objects.name && key != kGrouping.set.name) own.items.push_back(entry);
  }
  return own;
}

}  // namespace tendril::sim
