#include "server/src/edits/pending_edits.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <cstdlib>

#include "authoring/src/edit/path_handles.h"

namespace tendril::server {
namespace {

using sim::Control;
using sim::Literal;
using sim::Tunable;

const Literal kOff{false};

std::size_t part_count(const Tunable& field, const Literal& value) {
  const auto* data = value.get_if<std::string>();
  return field.control == Control::kPath && data ? sim::handles_of_path(*data).size()
                                                 : value.size();
}

// False if the value has no such part.
bool apply_part(const Tunable& field, Literal& value, const Edit& edit) {
  if (part_count(field, value) != edit.part_count) return false;
  if (field.control != Control::kPath) {
    Literal* part = value.find(edit.part);
    if (part != nullptr) *part = *edit.value;
    return part != nullptr;
  }
  const auto* data = value.get_if<std::string>();
  const std::optional<Point> to = edit.value->point();
  const std::size_t index = std::strtoul(edit.part.c_str(), nullptr, 10);
  if (data == nullptr || !to || index >= edit.part_count) return false;
  value = {sim::with_handle_moved(*data, index, *to)};
  return true;
}

std::pair<std::string, std::string> id_and_key_of(std::string path) {
  std::erase(path, ']');
  std::ranges::replace(path, '[', '.');
  const std::size_t dot = path.find('.');
  if (dot == std::string::npos || path.ends_with('.') || path.find('=') != std::string::npos) {
    throw InputError("a path is ID.KEY or scene.KEY, as in vine.width");
  }
  return {path.substr(0, dot), path.substr(dot + 1)};
}

}  // namespace

// One object: what the file gives it, and what its edits make of that.
struct PendingEdits::EditedObject {
  struct TriedEdit {
    Edit edit;
    std::string problem;
  };

  ObjectKey key = 0;
  std::string id;
  sim::Tunables unedited;
  std::vector<TriedEdit> tried;
  std::map<std::string, Literal> edited;  // whole values, by field

  // Null for one that the file's scene lacks, or works out from others that may be edited.
  const Tunable* firm(const std::string& field) const {
    const Tunable* found = unedited.find(field);
    return found != nullptr && !found->is_derived ? found : nullptr;
  }

  const Literal* value_of(const std::string& field) const {
    if (const auto found = edited.find(field); found != edited.end()) return &found->second;
    return firm(field) != nullptr ? &firm(field)->value : nullptr;
  }

  bool is_replaced(const std::string& field) const {
    return std::ranges::any_of(tried, [&](const TriedEdit& each) {
      return each.edit.field == field && each.edit.part.empty();
    });
  }

  // The outermost first.
  std::vector<std::string> groups_off_around(const std::string& field) const {
    std::vector<std::string> groups;
    for (auto dot = field.find('.'); dot != std::string::npos; dot = field.find('.', dot + 1)) {
      const Literal* value = value_of(field.substr(0, dot));
      if (value != nullptr && *value == kOff) groups.push_back(field.substr(0, dot));
    }
    return groups;
  }

  // Returns the problem, if there is one.
  std::string apply(const Edit& edit) {
    if (const auto off = groups_off_around(edit.field); !off.empty()) {
      return fmt::format(R"("{}" is now off)", off.front());
    }
    if (unedited.sibling_count(edit.field) != edit.sibling_count) {
      return "the list that it is in has changed";
    }
    if (edit.part.empty()) {
      edited[edit.field] = *edit.value;
      return "";
    }
    const Tunable* field = firm(edit.field);
    Literal value = field != nullptr ? *value_of(edit.field) : Literal{};
    if (field == nullptr || !apply_part(*field, value, edit)) {
      return fmt::format(R"("{}" no longer has the same parts)", edit.field);
    }
    edited[edit.field] = std::move(value);
    return "";
  }

  // A part is set by itself where the file spells out the rest, so that the rest keeps its
  // spelling.
  void list_changes(std::vector<Change>& changes) const {
    std::map<std::string, std::size_t> listed;  // by field
    for (const auto& [edit, problem] : tried) {
      const Tunable* field = firm(edit.field);
      const Tunable* any = unedited.find(edit.field);
      const bool is_path = any != nullptr && any->control == Control::kPath;
      const bool stands_alone = field != nullptr && field->origin == sim::Origin::kFile &&
                                !is_path && field->value.size() > 1 && !is_replaced(edit.field);
      if (!problem.empty() || stands_alone) {
        const Literal* before =
            stands_alone && problem.empty() ? field->value.find(edit.part) : nullptr;
        if (before != nullptr && *before == *edit.value) continue;
        changes.push_back({{id + "." + edit.key(), *edit.value}, problem, {edit}});
        continue;
      }
      if (field != nullptr && field->value == edited.at(edit.field)) continue;
      const auto [place, is_new] = listed.try_emplace(edit.field, changes.size());
      if (is_new) changes.push_back({{id + "." + edit.field, edited.at(edit.field), is_path}});
      changes[place->second].edits.push_back(edit);
    }
  }
};

PendingEdits::EditedObject PendingEdits::edited_object(ObjectKey object) const {
  const auto& [sketch, is_present] = roster_.entries.at(object);
  EditedObject target{object, sketch.id};
  if (is_present) target.unedited = sim::tunables_of(unedited_, sketch.id);
  const std::string gone = sketch.is_named
                               ? fmt::format(R"(no object has the id "{}" now)", sketch.id)
                               : fmt::format("its {} is no longer found in the file", sketch.kind);
  for (const Edit& edit : history_.edits()) {
    if (edit.object != object) continue;
    std::string problem = is_present ? target.apply(edit) : gone;
    target.tried.push_back({edit, std::move(problem)});
  }
  return target;
}

std::vector<Change> PendingEdits::changes() const {
  std::vector<ObjectKey> objects;
  for (const Edit& edit : history_.edits()) {
    if (std::ranges::count(objects, edit.object) == 0) objects.push_back(edit.object);
  }
  std::vector<Change> changes;
  for (const ObjectKey object : objects) edited_object(object).list_changes(changes);
  return changes;
}

Edit PendingEdits::edit_of(const EditedObject& target, const std::string& field) const {
  return {.object = target.key,
          .field = field,
          .file_version = file_version_,
          .sibling_count = target.unedited.sibling_count(field)};
}

void PendingEdits::set(const Author& author, const std::string& path, const Literal& value,
                       const Scene& shown) {
  const auto [id, key] = id_and_key_of(path);
  const EditedObject target = edited_object(roster_.enrol(unedited_, id));
  const sim::Tunables on_show = sim::tunables_of(shown, id);
  const Tunable* holder = target.unedited.holder_of(key);
  if (holder == nullptr) holder = on_show.holder_of(key);
  const std::string field = holder != nullptr ? holder->key : key;

  Literal whole = value;
  const Literal* now = target.value_of(field);
  if (holder != nullptr && key.size() > field.size() && lies_within(key, field)) {
    const Tunable* seen = on_show.find(field);
    whole = now != nullptr ? *now : (seen != nullptr ? seen : holder)->value;
    Literal* part = whole.find(key.substr(field.size() + 1));
    if (part == nullptr) throw InputError(fmt::format(R"("{}" has no such part)", path));
    *part = value;
  }

  std::vector<Edit> changes;
  for (const std::string& group : target.groups_off_around(field)) {
    switch_group(target, group, true, changes);
  }
  if (holder != nullptr && holder->control == Control::kSwitch && whole.get_if<bool>()) {
    const bool is_off = (now != nullptr ? *now : holder->value) == kOff;
    if (is_off != (whole == kOff)) switch_group(target, field, whole != kOff, changes);
  } else {
    set_field(target, field, whole, changes);
  }
  history_.add(author, changes);
}

void PendingEdits::set_field(const EditedObject& target, const std::string& field,
                             const Literal& value, std::vector<Edit>& changes) const {
  const Tunable* firm = target.firm(field);
  const Literal* now = target.value_of(field);
  const bool by_parts = firm != nullptr && now != nullptr && !target.is_replaced(field);
  if (now != nullptr && *now == value) return;
  for (const std::string& part : by_parts ? now->differences(value) : std::vector{std::string()}) {
    Edit edit = edit_of(target, field);
    edit.part = part;
    edit.part_count = by_parts && !part.empty() ? now->size() : 0;
    const Literal* unedited = firm != nullptr ? firm->value.find(part) : nullptr;
    if (unedited == nullptr || *unedited != *value.find(part)) edit.value = *value.find(part);
    changes.push_back(std::move(edit));
  }
}

void PendingEdits::switch_group(const EditedObject& target, const std::string& field, bool on,
                                std::vector<Edit>& changes) {
  Edit group = edit_of(target, field);
  const Tunable* firm = target.firm(field);
  if (firm == nullptr || firm->value != Literal{on}) group.value = Literal{on};
  changes.push_back(group);
  const auto is_inside = [&](const Edit& edit) {
    return group.covers(edit) && edit.field != field;
  };
  if (on) {
    for (Edit edit : history_.shelf) {
      edit.file_version = file_version_;
      if (is_inside(edit)) changes.push_back(std::move(edit));
    }
    return;
  }
  std::erase_if(history_.shelf, is_inside);
  std::ranges::copy_if(history_.edits(), std::back_inserter(history_.shelf), is_inside);
}

void PendingEdits::move_point(const Author& author, const std::string& path, std::size_t index,
                              Point to) {
  const auto [id, field] = id_and_key_of(path);
  const EditedObject target = edited_object(roster_.enrol(unedited_, id));
  const Literal* now = target.value_of(field);
  const auto* data = now != nullptr ? now->get_if<std::string>() : nullptr;
  if (data == nullptr) throw InputError(fmt::format(R"("{}" has no handle)", path));
  const std::string moved = sim::with_handle_moved(*data, index, to);
  if (moved == *data) return;
  Edit edit = edit_of(target, field);
  edit.value = Literal{moved};
  if (target.firm(field) != nullptr) {
    edit.part = std::to_string(index);
    edit.part_count = sim::handles_of_path(*data).size();
    edit.value = Literal::of(to);
  }
  history_.add(author, {edit});
}

void PendingEdits::forget_all_but(const std::vector<Change>& changes) {
  for (const Edit& edit : history_.edits()) {
    const auto is_it = [&](const Edit& other) { return edit.covers(other) && other.covers(edit); };
    const auto has_it = [&](const Change& change) {
      return std::ranges::any_of(change.edits, is_it);
    };
    if (std::ranges::any_of(changes, has_it)) continue;
    for (auto gesture = history_.gestures.rbegin();; ++gesture) {
      const auto found = std::ranges::find_if(gesture->edits, is_it);
      if (gesture->undone_as != 0 || found == gesture->edits.end()) continue;
      found->value.reset();
      break;
    }
  }
}

void PendingEdits::shelve_what_is_off() {
  std::vector<Edit> from_file;
  for (const Edit& group : history_.edits()) {
    if (group.value != kOff) continue;
    const EditedObject target = edited_object(group.object);
    for (const Tunable& field : target.unedited.fields) {
      Edit edit = edit_of(target, field.key);
      if (field.origin != sim::Origin::kFile || field.key == group.field) continue;
      if (!group.covers(edit)) continue;
      edit.value = field.value;
      // The file will no longer have the value that those were parts of.
      std::erase_if(history_.shelf, [&](const Edit& shelved) {
        const bool is_part =
            edit.covers(shelved) && !shelved.part.empty() && shelved.field == edit.field;
        if (is_part) apply_part(field, *edit.value, shelved);
        return is_part;
      });
      from_file.push_back(std::move(edit));
    }
  }
  history_.shelf.insert(history_.shelf.begin(), from_file.begin(), from_file.end());
}

}  // namespace tendril::server
