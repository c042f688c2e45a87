// Builds Nodes from yaml-cpp's events. Its own tree accepts repeated keys, alias bombs and cycles.

#include <fmt/core.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "raster/src/limits.h"
#include "sim/src/document/node.h"
#include "sim/src/document/yaml_masks.h"
#include "sim/src/document/yaml_slips.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxExpandedBytes = 32 * kMaxSceneBytes;

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(const std::string& file, const std::string& text, const Slips& slips)
      : file_(std::make_shared<const std::string>(file)), text_(text), slips_(slips) {
    root_.file = file_;
  }

  Node take_root() { return std::move(root_); }

  // Blames a colour without quotes, if there is one on these lines.
  void suspect_colors(int first_line, int last_line, bool in_brackets) const {
    for (const Slip& slip : slips_.bare_colors) {
      if (slip.line >= first_line && slip.line <= last_line && slip.in_brackets == in_brackets) {
        throw InputError({*file_, slip.line, slip.column}, slip.cause);
      }
    }
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Node node = make(Node::Type::kNull, mark);
    if (!open_.empty()) {
      const Open& parent = open_.back();
      // An empty value is reported at whatever follows it.
      if (parent.key)
        std::tie(node.line, node.column) = std::pair(parent.key->line, parent.key->column);
      suspect_colors(parent.key ? node.line : parent.node.line, node.line, false);
    }
    add(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw InputError(place(mark), "this alias contains itself");
    count_all(found->second, open_.size(), mark);
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    Node node = make(Node::Type::kScalar, mark);
    node.quoted = tag == "!";
    try {
      node.text = unmasked(value, text_, mark.pos);
    } catch (const InputError& error) {
      throw InputError(node.place(), error.cause());
    }
    if (without_stray_bytes(node.text) != node.text) {
      throw InputError(node.place(),
                       "this text is in an encoding other than UTF-8; save the file as UTF-8");
    }
    add(std::move(node), anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({make(Node::Type::kList, mark), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back({make(Node::Type::kMap, mark), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::optional<Node> key;  // waiting for its value
    std::map<std::string, int> key_lines;
    std::vector<Node> merged;  // the maps after "<<"
  };

  Place place(const YAML::Mark& mark) const { return {*file_, mark.line + 1, mark.column + 1}; }

  void count(std::size_t depth, std::size_t bytes, const YAML::Mark& mark) {
    if (depth > raster::kMaxFileNesting) {
      throw InputError(place(mark), fmt::format("nesting is past the limit of {} levels",
                                                raster::kMaxFileNesting));
    }
    if (++nodes_ > kMaxNodes) {
      throw InputError(place(mark),
                       "the file is past the limit of 250,000 nodes once its aliases "
                       "are expanded");
    }
    bytes_ += bytes;
    if (bytes_ > kMaxExpandedBytes) {
      throw InputError(place(mark),
                       "the file is past the limit of 64 MB once its aliases are "
                       "expanded");
    }
  }

  void count_all(const Node& node, std::size_t depth, const YAML::Mark& mark) {
    count(depth, node.text.size() + node.key.size(), mark);
    for (const Node& item : node.items) count_all(item, depth + 1, mark);
  }

  Node make(Node::Type type, const YAML::Mark& mark) {
    count(open_.size(), 0, mark);
    return {.type = type, .file = file_, .line = mark.line + 1, .column = mark.column + 1};
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
    if (open_.empty()) {
      if (!root_.is_null() && !node.is_null()) {
        throw InputError(node.place(), "a second document starts here; a file holds one scene");
      }
      if (!node.is_null()) root_ = std::move(node);
    } else if (Open& parent = open_.back(); parent.node.is_list()) {
      parent.node.items.push_back(std::move(node));
    } else if (parent.key) {
      add_value(parent, std::move(node));
    } else if (node.is_scalar() && !node.text.empty()) {
      parent.key = std::move(node);
    } else {
      throw InputError(node.place(), "a key must be a word");
    }
  }

  static void add_value(Open& map, Node value) {
    const Node key = *std::exchange(map.key, std::nullopt);
    if (key.text == "<<" && !key.quoted) {
      if (!value.is_list()) map.merged.push_back(value);
      if (value.is_list())
        map.merged.insert(map.merged.end(), value.items.begin(), value.items.end());
      return;
    }
    const auto [first, is_new] = map.key_lines.emplace(key.text, key.line);
    // A repeated number without a value is the tail of a decimal comma, which is named later.
    if (!is_new && !(value.is_null() && parse_number(key.text))) {
      throw InputError(key.place(), fmt::format("the key {} is repeated; it is also on line {}",
                                                in_quotes(key.text), first->second));
    }
    value.key = key.text;
    value.key_line = key.line;
    value.key_column = key.column;
    map.node.items.push_back(std::move(value));
  }

  static void merge(Open& map) {
    std::set<std::string> present;
    for (const Node& item : map.node.items) present.insert(keyword(item.key));
    for (Node& source : map.merged) {
      if (!source.is_map()) throw InputError(map.node.place(), "\"<<\" takes a map, such as *name");
      for (Node& item : source.items) {
        if (present.insert(keyword(item.key)).second) map.node.items.push_back(std::move(item));
      }
    }
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    if (!done.merged.empty()) merge(done);
    add(std::move(done.node), done.anchor);
  }

  std::shared_ptr<const std::string> file_;
  const std::string& text_;
  const Slips& slips_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  Node root_;
  std::size_t nodes_ = 0;
  std::size_t bytes_ = 0;
};

// With "\n" between lines. Joining files leaves byte-order marks inside.
std::string tidied(const std::string& text) {
  std::string tidy;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\n' || i == 0 || text[i - 1] != '\r') tidy += text[i] == '\r' ? '\n' : text[i];
    if (tidy.ends_with("\uFEFF")) tidy.resize(tidy.size() - 3);
  }
  return tidy;
}

std::string explain(const std::string& complaint) {
  if (complaint == YAML::ErrorMsg::END_OF_SEQ_FLOW) return "a [ is not closed, or lacks a comma";
  if (complaint == YAML::ErrorMsg::END_OF_MAP_FLOW) return "a { is not closed, or lacks a comma";
  if (complaint.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) ||
      complaint == YAML::ErrorMsg::INVALID_HEX) {
    return "a backslash in double quotes starts an escape; use / or single quotes";
  }
  if (complaint == YAML::ErrorMsg::END_OF_MAP || complaint == YAML::ErrorMsg::END_OF_SEQ ||
      complaint == YAML::ErrorMsg::MAP_VALUE) {
    return complaint + "; check the indentation, and the colons on this line and the one before";
  }
  return complaint;
}

}  // namespace

Node parse_yaml(std::string_view bytes, const std::string& file_name) {
  const std::string text = tidied(as_utf8(std::string(bytes)));
  if (text.find('\0') != std::string::npos) {
    throw InputError(
        {file_name},
        "this is not a text file, or is UTF-16 without its mark; a scene is YAML in UTF-8");
  }
  const Slips slips = find_slips(text);
  if (const auto& slip = slips.certain) {
    throw InputError({file_name, slip->line, slip->column}, slip->cause);
  }
  TreeBuilder builder(file_name, text, slips);
  std::istringstream stream(masked(text) + "\n");
  try {
    YAML::Parser parser(stream);
    // yaml-cpp finds empty documents for ever at a stray comma.
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents > 8) throw InputError({file_name}, "broken YAML: text follows the scene's end");
    }
  } catch (const YAML::Exception& error) {
    builder.suspect_colors(1, error.mark.line + 1, true);
    throw InputError({file_name, error.mark.line + 1, error.mark.column + 1},
                     "broken YAML: " + explain(error.msg));
  }
  // Inside brackets, such a comment can swallow a value and leave valid YAML.
  for (const Slip& slip : slips.bare_colors) {
    if (slip.in_brackets && slip.certain) {
      throw InputError({file_name, slip.line, slip.column}, slip.cause);
    }
  }
  return builder.take_root();
}

}  // namespace tendril::sim
