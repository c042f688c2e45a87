// Changes values in a YAML or JSON file and leaves every other byte alone.

#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "authoring/src/edit/text_encoding.h"
#include "authoring/src/edit/yaml_spans.h"

namespace tendril::sim {

// Every function throws InputError if the text is broken or has no place for the change.
class YamlEditor {
 public:
  using Value = nlohmann::ordered_json;

  explicit YamlEditor(std::string_view bytes);

  // `path` has keys, and indices from 0. Missing keys are added.
  void set(std::span<const std::string> path, const Value& value);
  // Gives path data the words of `data`, and keeps its lines and its quotes. False, with nothing
  // changed, if it is not written there in a way that allows that.
  bool replace_words(std::span<const std::string> path, std::string_view data);
  // Adds a map to the list under a top-level key, which is added if need be.
  void append(const std::string& key, const Value& item);
  bool has(const std::string& key) const { return member(root_, key) != nullptr; }

  std::string bytes() const { return encode_text(text_, encoding_); }

 private:
  // Changes the text once, after which no span holds. False if that only made way for the value.
  bool work_towards(const YamlSpan& node, std::span<const std::string> path, const Value& value);
  bool work_in_map(const YamlSpan& map, std::span<const std::string> path, const Value& value);
  bool replace_differences(const YamlSpan& node, const Value& value);

  static const YamlSpan* member(const YamlSpan& map, const std::string& key);
  const YamlSpan* inherited(const YamlSpan& source, const std::string& key, int depth) const;
  const YamlSpan& resolved(const YamlSpan& node) const;

  std::string copy_of(const YamlSpan& node) const;
  std::string flow_text(const Value& value) const;
  std::string block_item(const Value& map, std::size_t column) const;

  void replace(const YamlSpan& node, std::string text);
  void add_entry(const YamlSpan& collection, const std::string& entry);
  void splice(std::size_t start, std::size_t end, const std::string& text);

  std::size_t column_of(std::size_t position) const;
  bool begins_line(std::size_t position) const;
  std::size_t line_end(std::size_t position) const;
  std::string new_line(std::size_t column) const;

  std::string encoding_;
  std::string text_;
  YamlSpan root_;
  bool is_json_;
};

}  // namespace tendril::sim
