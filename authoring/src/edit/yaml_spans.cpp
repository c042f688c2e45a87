// yaml-cpp tells where nodes begin, but not where they end.

#include "authoring/src/edit/yaml_spans.h"
#include "sim/src/document/yaml_masks.h"

#include <tendril/error.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <string_view>

namespace tendril::sim {
namespace {

using SpanKind = YamlSpan::Kind;

constexpr std::string_view kBlanks = " \t\r\n";
constexpr std::string_view kWordEnds = " \t\r\n,[]{}";

bool is_one_of(char letter, std::string_view letters) {
  return letters.find(letter) != std::string_view::npos;
}

class SpanBuilder final : public YAML::EventHandler {
 public:
  explicit SpanBuilder(const std::string& text) : text_(text), open_(1) {}

  YamlSpan root() && {
    return open_.front().children.empty() ? YamlSpan{} : std::move(open_.front().children.front());
  }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}

  // The mark of an empty value is that of whatever follows it.
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const YamlSpan& parent = open_.back();
    std::size_t start = position_of(mark);
    if (parent.kind == SpanKind::kMap && parent.children.size() % 2 == 1) {
      start = parent.children.back().end;
      if (const std::size_t colon = skip_blanks(start); at(colon) == ':') start = colon + 1;
    }
    const std::size_t word = std::min(text_.find_first_not_of(" \t", start), text_.size());
    const std::string spelling = text_.substr(word, word_end(word) - word);
    const bool spelt =
        spelling == "~" || spelling == "null" || spelling == "Null" || spelling == "NULL";
    add({SpanKind::kNull, false, spelt ? word : start, spelt ? word_end(word) : start, anchor});
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({SpanKind::kAlias, false, position_of(mark), word_end(position_of(mark)), anchor});
  }

  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t start = skip_properties(position_of(mark));
    add({SpanKind::kScalar, false, start, scalar_end(start, value), anchor,
         unmasked(value, text_, start)});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    begin(SpanKind::kSequence, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    begin(SpanKind::kMap, mark, anchor, style);
  }
  void OnSequenceEnd() override { finish(); }
  void OnMapEnd() override { finish(); }

 private:
  char at(std::size_t position) const { return position < text_.size() ? text_[position] : '\0'; }

  std::size_t position_of(const YAML::Mark& mark) const {
    return std::min(static_cast<std::size_t>(mark.pos), text_.size());
  }

  std::size_t word_end(std::size_t position) const {
    return std::min(text_.find_first_of(kWordEnds, position), text_.size());
  }

  std::size_t line_end(std::size_t position) const {
    return std::min(text_.find('\n', position), text_.size());
  }

  // Comments count as blank.
  std::size_t skip_blanks(std::size_t position) const {
    while (is_one_of(at(position), kBlanks) || at(position) == '#') {
      position = at(position) == '#' ? line_end(position) : position + 1;
    }
    return position;
  }

  std::size_t skip_properties(std::size_t position) const {
    while (is_one_of(at(position), "&!")) position = skip_blanks(word_end(position));
    return position;
  }

  std::size_t quoted_end(std::size_t start) const {
    const char quote = at(start);
    std::size_t position = start + 1;
    for (; position < text_.size(); ++position) {
      const bool escape =
          quote == '"' ? at(position) == '\\' : at(position) == quote && at(position + 1) == quote;
      if (!escape && at(position) == quote) return position + 1;
      if (escape) ++position;
    }
    return text_.size();
  }

  // Folding lines changes only the blanks, so the text ends where its other characters do.
  std::size_t scalar_end(std::size_t start, const std::string& value) const {
    if (is_one_of(at(start), "\"'")) return quoted_end(start);
    std::size_t position = is_one_of(at(start), "|>") ? line_end(start) : start;
    for (const char letter : value) {
      if (is_one_of(letter, kBlanks)) continue;
      while (is_one_of(at(position), kBlanks)) ++position;
      ++position;
    }
    return std::min(position, text_.size());
  }

  void begin(SpanKind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
             YAML::EmitterStyle::value style) {
    const std::size_t start = skip_properties(position_of(mark));
    const bool flow = style == YAML::EmitterStyle::Flow && is_one_of(at(start), "[{");
    open_.push_back({kind, flow, start, start + 1, anchor});
  }

  void finish() {
    YamlSpan node = std::move(open_.back());
    open_.pop_back();
    if (!node.children.empty()) node.end = node.children.back().end;
    if (node.flow) {
      node.end = skip_blanks(node.end);
      while (at(node.end) == ',') node.end = skip_blanks(node.end + 1);
      node.end = std::min(node.end + 1, text_.size());
    }
    add(std::move(node));
  }

  void add(YamlSpan node) { open_.back().children.push_back(std::move(node)); }

  const std::string& text_;
  std::vector<YamlSpan> open_;  // the first stands for the document
};

}  // namespace

YamlSpan parse_yaml_spans(const std::string& text) {
  SpanBuilder builder(text);
  try {
    std::istringstream stream(masked(text));
    YAML::Parser(stream).HandleNextDocument(builder);
  } catch (const YAML::Exception& error) {
    throw InputError({"", error.mark.line + 1, error.mark.column + 1}, error.msg);
  }
  return std::move(builder).root();
}

}  // namespace tendril::sim
