#include "authoring/src/edit/yaml_editor.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <nlohmann/json.hpp>

#include "authoring/src/edit/path_handles.h"
#include "raster/src/limits.h"
#include "sim/src/document/node.h"
#include "sim/src/inspect/json.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using SpanKind = YamlSpan::Kind;

template <typename Number>
bool parse_whole(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

bool can_go_unquoted(const std::string& text) {
  const auto is_plain = [](char letter) {
    return std::isalnum(letter & 0xff) != 0 ||
           std::string_view(" ._-/").find(letter) != std::string_view::npos;
  };
  const std::string word = lower_case(text);
  return !text.empty() && std::isalpha(text.front() & 0xff) != 0 && text.back() != ' ' &&
         std::all_of(text.begin(), text.end(), is_plain) && word != "null" && word != "true" &&
         word != "false";
}

// Each item of a list or a map with the node that stands for it. Empty unless they have one shape.
std::vector<std::pair<const YamlSpan*, const Json*>> paired_items(const YamlSpan& node,
                                                                  const Json& value) {
  const std::size_t stride = value.is_object() ? 2 : 1;
  std::vector<std::pair<const YamlSpan*, const Json*>> pairs;
  if (!value.is_structured() ||
      node.kind != (value.is_object() ? SpanKind::kMap : SpanKind::kSequence) ||
      node.children.size() != stride * value.size()) {
    return pairs;
  }
  for (auto item = value.begin(); item != value.end(); ++item) {
    const YamlSpan* entry = &node.children[stride * pairs.size()];
    if (value.is_object() && entry->scalar != item.key()) return {};
    pairs.emplace_back(entry + stride - 1, &*item);
  }
  return pairs;
}

bool holds(const YamlSpan& node, const Json& value) {
  if (value.is_structured()) {
    if (value.empty()) {
      return node.children.empty() &&
             node.kind == (value.is_array() ? SpanKind::kSequence : SpanKind::kMap);
    }
    const auto pairs = paired_items(node, value);
    return !pairs.empty() && std::ranges::all_of(pairs, [](const auto& pair) {
      return holds(*pair.first, *pair.second);
    });
  }
  if (value.is_null()) return node.kind == SpanKind::kNull;
  if (node.kind != SpanKind::kScalar) return false;
  double number = 0;
  if (value.is_number()) return parse_whole(node.scalar, number) && number == value.get<double>();
  return node.scalar == (value.is_string() ? value.get<std::string>() : value.dump());
}

const YamlSpan* find_anchor(const YamlSpan& node, std::size_t anchor) {
  if (node.kind != SpanKind::kAlias && node.anchor == anchor) return &node;
  for (const YamlSpan& child : node.children) {
    if (const YamlSpan* found = find_anchor(child, anchor)) return found;
  }
  return nullptr;
}

Json nested(std::span<const std::string> path, const Json& value) {
  if (path.empty()) return value;
  Json map = Json::object();
  map[path.front()] = nested(path.subspan(1), value);
  return map;
}

}  // namespace

YamlEditor::YamlEditor(std::string_view bytes)
    : encoding_(encoding_of(bytes)),
      text_(as_utf8(std::string(bytes))),
      root_(parse_yaml_spans(text_)),
      is_json_(root_.flow && !root_.children.empty() && text_[root_.children[0].start] == '"') {
  if (root_.kind != SpanKind::kMap) throw InputError("the file is not a map of keys and values");
}

void YamlEditor::set(std::span<const std::string> path, const Json& value) {
  const std::size_t most_changes = 2 * path.size() + value.flatten().size();
  for (std::size_t change = 0; change <= most_changes; ++change) {
    if (work_towards(root_, path, value)) return;
  }
  throw InputError("the value has no place in the file");
}

bool YamlEditor::replace_words(std::span<const std::string> path, std::string_view data) {
  const YamlSpan* node = &root_;
  bool is_in_flow = false;
  for (const std::string& key : path) {
    is_in_flow |= node->flow;
    std::size_t index = 0;
    const bool is_item = node->kind == SpanKind::kSequence && parse_whole(key, index) &&
                         index < node->children.size();
    node = is_item                        ? &node->children[index]
           : node->kind == SpanKind::kMap ? member(*node, key)
                                          : nullptr;
    if (node == nullptr) return false;
  }
  if (node->kind != SpanKind::kScalar) return false;
  const char style = text_[node->start];
  const std::size_t quote = style == '"' || style == '\'' ? 1 : 0;
  const std::size_t start =
      style == '|' || style == '>' ? line_end(node->start) : node->start + quote;
  const auto old_words = words_of(std::string_view(text_).substr(start, node->end - quote - start));
  const auto new_words = words_of(data);
  const bool needs_quotes = is_in_flow && quote == 0 && data.find(',') != std::string_view::npos;
  if (needs_quotes || old_words.empty() || old_words != words_of(node->scalar)) return false;

  // Each word takes the place of an old one. Any more or fewer are where the two first differ.
  const std::size_t common = std::min(old_words.size(), new_words.size());
  const std::size_t head =
      std::clamp<std::size_t>(std::ranges::mismatch(old_words, new_words).in1 - old_words.begin(),
                              1, std::max<std::size_t>(common, 1));
  const auto blank_before = [&](std::size_t old_index) {
    return std::string_view(old_words[old_index - 1].end(), old_words[old_index].begin());
  };
  std::string text;
  for (std::size_t i = 0; i < new_words.size(); ++i) {
    const std::size_t from_end = new_words.size() - i;
    if (i > 0 && i < head) text += blank_before(i);
    if (i >= head)
      text += from_end <= common - head ? blank_before(old_words.size() - from_end) : " ";
    text += new_words[i];
  }
  splice(old_words.front().data() - text_.data(),
         old_words.back().data() + old_words.back().size() - text_.data(), text);
  return true;
}

bool YamlEditor::work_towards(const YamlSpan& node, std::span<const std::string> path,
                              const Json& value) {
  if (path.empty()) return replace_differences(node, value);
  if (node.kind == SpanKind::kMap) return work_in_map(node, path, value);
  if (node.kind == SpanKind::kAlias) {  // what it names is shared, and stays as it is
    const YamlSpan& target = resolved(node);
    replace(node,
            target.kind == SpanKind::kMap ? "{ <<: " + copy_of(node) + " }" : copy_of(target));
    return false;
  }
  if (node.kind != SpanKind::kSequence) {
    replace(node, flow_text(nested(path, value)));
    return true;
  }
  std::size_t index = 0;
  if (!parse_whole(path.front(), index) || index >= node.children.size()) {
    throw InputError(fmt::format(R"(the list has no item "{}")", path.front()));
  }
  return work_towards(node.children[index], path.subspan(1), value);
}

bool YamlEditor::work_in_map(const YamlSpan& map, std::span<const std::string> path,
                             const Json& value) {
  if (const YamlSpan* own = member(map, path.front())) {
    return work_towards(*own, path.subspan(1), value);
  }
  // A key of the map's own hides all of an inherited value, so that is copied first.
  const YamlSpan* base = path.size() > 1 ? inherited(map, path.front(), 0) : nullptr;
  add_entry(map, flow_text(path.front()) + ": " +
                     (base ? copy_of(*base) : flow_text(nested(path.subspan(1), value))));
  return base == nullptr;
}

// Item by item, so that a list or a map keeps its layout and its comments.
bool YamlEditor::replace_differences(const YamlSpan& node, const Json& value) {
  if (holds(node, value)) return true;
  const auto pairs = paired_items(node, value);
  if (pairs.empty()) {
    replace(node, flow_text(value));
    return true;
  }
  const auto differs = [](const auto& pair) { return !holds(*pair.first, *pair.second); };
  const auto [item, wanted] = *std::find_if(pairs.rbegin(), pairs.rend(), differs);
  replace_differences(*item, *wanted);
  return false;
}

void YamlEditor::append(const std::string& key, const Json& item) {
  const YamlSpan* list = member(root_, key);
  if (list && list->kind == SpanKind::kAlias) {
    replace(*list, copy_of(resolved(*list)));
    list = member(root_, key);
  }
  const bool is_empty = !list || list->children.empty();
  if (!is_empty && list->flow) return add_entry(*list, flow_text(item));
  if (!is_empty) return add_entry(*list, block_item(item, column_of(list->start)));
  if (root_.flow) return set(std::span(&key, 1), Json::array({item}));

  const std::size_t column = column_of(root_.start);
  const std::string items = new_line(column + 2) + block_item(item, column + 2);
  if (!list) {
    const std::size_t end = line_end(root_.end);
    return splice(end, end, new_line(0) + new_line(column) + key + ":" + items);
  }
  const std::size_t start = text_.find_last_not_of(" \t", list->start - 1) + 1;
  const std::size_t end = line_end(list->end);
  splice(start, end, text_.substr(list->end, end - list->end) + items);
}

// As `Node::find`: the very spelling, or else any other.
const YamlSpan* YamlEditor::member(const YamlSpan& map, const std::string& key) {
  const YamlSpan* found = nullptr;
  for (std::size_t i = 0; i + 1 < map.children.size(); i += 2) {
    const std::string& written = map.children[i].scalar;
    if (written == key) return &map.children[i + 1];
    if (found == nullptr && keyword(written) == keyword(key)) found = &map.children[i + 1];
  }
  return found;
}

// `source` is a map, or what `<<` takes.
const YamlSpan* YamlEditor::inherited(const YamlSpan& source, const std::string& key,
                                      int depth) const {
  const YamlSpan& node = resolved(source);
  if (depth > raster::kMaxFileNesting) return nullptr;
  if (node.kind == SpanKind::kSequence) {
    for (const YamlSpan& item : node.children) {
      if (const YamlSpan* found = inherited(item, key, depth + 1)) return found;
    }
    return nullptr;
  }
  if (const YamlSpan* own = member(node, key)) return own;
  const YamlSpan* merged = member(node, "<<");
  return merged ? inherited(*merged, key, depth + 1) : nullptr;
}

const YamlSpan& YamlEditor::resolved(const YamlSpan& node) const {
  const YamlSpan* target =
      node.kind == SpanKind::kAlias ? find_anchor(root_, node.anchor) : nullptr;
  return *(target ? target : &node);
}

// On one line.
std::string YamlEditor::copy_of(const YamlSpan& node) const {
  if (node.kind == SpanKind::kNull) return "null";
  if (node.kind == SpanKind::kAlias) return text_.substr(node.start, node.end - node.start);
  if (node.kind == SpanKind::kScalar) {
    double number = 0;
    const bool bare = parse_whole(node.scalar, number) || node.scalar == "true" ||
                      node.scalar == "false" || node.scalar == "<<";
    return bare ? node.scalar : flow_text(node.scalar);
  }
  const bool is_map = node.kind == SpanKind::kMap;
  std::string items;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (i > 0) items += is_map && i % 2 == 1 ? ": " : ", ";
    items += copy_of(node.children[i]);
  }
  return is_map ? "{ " + items + " }" : "[" + items + "]";
}

std::string YamlEditor::flow_text(const Json& value) const {
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (value.is_string() && !is_json_ && can_go_unquoted(value)) return value.get<std::string>();
  if (!value.is_structured()) return value.dump();
  std::string items;
  for (const auto& [key, item] : value.items()) {
    if (!items.empty()) items += ", ";
    items += (value.is_object() ? flow_text(key) + ": " : "") + flow_text(item);
  }
  return value.is_object() ? "{ " + items + " }" : "[" + items + "]";
}

// A line for each key, and for each map in a list.
std::string YamlEditor::block_item(const Json& map, std::size_t column) const {
  std::string text;
  for (const auto& [key, value] : map.items()) {
    text += (text.empty() ? "- " : new_line(column + 2)) + key + ":";
    if (!value.is_array() || value.empty() || !value.front().is_object()) {
      text += " " + flow_text(value);
      continue;
    }
    for (const Json& item : value) text += new_line(column + 4) + "- " + flow_text(item);
  }
  return text;
}

void YamlEditor::replace(const YamlSpan& node, std::string text) {
  if (node.start == node.end) text.insert(0, " ");  // right after the colon
  // A block list may stand in its key's column, where no other value may.
  if (node.kind == SpanKind::kSequence && !node.flow && begins_line(node.start))
    text.insert(0, "  ");
  splice(node.start, node.end, text);
}

void YamlEditor::add_entry(const YamlSpan& collection, const std::string& entry) {
  if (!collection.flow) {
    const std::size_t end = line_end(collection.end);
    return splice(end, end, new_line(column_of(collection.start)) + entry);
  }
  if (collection.children.empty()) return splice(collection.start + 1, collection.start + 1, entry);
  const std::size_t last =
      collection.children[collection.children.size() - (collection.kind == SpanKind::kMap ? 2 : 1)]
          .start;
  const std::size_t end = collection.children.back().end;
  splice(end, end, "," + (begins_line(last) ? new_line(column_of(last)) : " ") + entry);
}

void YamlEditor::splice(std::size_t start, std::size_t end, const std::string& text) {
  text_.replace(start, end - start, text);
  root_ = parse_yaml_spans(text_);
}

std::size_t YamlEditor::column_of(std::size_t position) const {
  return position == 0 ? 0 : position - (text_.rfind('\n', position - 1) + 1);
}

bool YamlEditor::begins_line(std::size_t position) const {
  return text_.find_first_not_of(' ', position - column_of(position)) == position;
}

std::size_t YamlEditor::line_end(std::size_t position) const {
  return std::min(text_.find_first_of("\r\n", position), text_.size());
}

std::string YamlEditor::new_line(std::size_t column) const {
  return (text_.find("\r\n") == std::string::npos ? "\n" : "\r\n") + std::string(column, ' ');
}

}  // namespace tendril::sim
