#include "sim/src/load/expand.h"

#include <fmt/core.h>

#include <map>

#include "sim/src/model/scene_keys.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxObjects = 20'000;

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

}  // namespace

std::vector<ObjectDraft> expand(Node& root, Kinds kinds) {
  Node* objects = root.find(kScene.objects.name);
  if (objects == nullptr || objects->is_null()) return {};
  if (!objects->is_list()) {
    throw InputError(objects->place(),
                     R"("objects" must be a list; start each with "- kind: ...")");
  }
  if (objects->items.size() > kMaxObjects) {
    throw InputError(objects->items[kMaxObjects].place(),
                     "the scene is past the limit of 20,000 objects");
  }
  std::vector<ObjectDraft> drafts;
  std::map<const Kind*, int> counts;
  for (Node& object : objects->items) {
    const Kind& kind = kind_of(object, kinds);
    const int number = ++counts[&kind];
    const Node* id = object.find(kObject.id.name);
    if (id != nullptr && (id->text.empty() || id->text == "scene" ||
                          id->text.find_first_of(".,=[]\n") != std::string::npos)) {
      throw InputError(id->place(), R"(an id is a name other than "scene", without . , = [ or ], )"
                                    "so that flags and tests can refer to it");
    }
    drafts.push_back(
        {id != nullptr ? id->text : fmt::format("{}-{}", kind.name, number), &kind, &object});
  }
  return drafts;
}

}  // namespace tendril::sim
