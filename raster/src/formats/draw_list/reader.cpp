// Reads a draw list as a stream: only one command is held as JSON at a time. Commands are checked
// against the version and the images, so a file that gives those last is read twice.

#include <fmt/core.h>
#include <tendril/error.h>

#include <cmath>
#include <iterator>
#include <memory>
#include <set>

#include "raster/src/formats/draw_list/command_parser.h"
#include "raster/src/limits.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril::raster {
namespace {

constexpr std::size_t kMaxWarnings = 20;
constexpr std::string_view kTopKeys[] = {"tendril_draw", "width", "height", "images", "commands"};

// Walks the text, and shows how far the JSON parser has got.
struct Cursor {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char& operator*() const { return *at; }
  Cursor& operator++() {
    *last_read = at++;
    return *this;
  }
  bool operator==(const Cursor& other) const { return at == other.at; }

  const char* at;
  const char** last_read;
};

// The library's message without its code and place, and without a long token.
std::string syntax_cause(std::string_view message) {
  constexpr std::size_t kLongest = 160;
  const std::size_t dash = message.find(" - ");
  message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
  return "this is not valid JSON: " +
         std::string(message.substr(0, std::min(message.find("; last read"), kLongest)));
}

class Reader {
 public:
  Reader(std::string_view text, const std::filesystem::path& file)
      : text_(text), folder_(file.parent_path()), last_read_(std::to_address(text.begin())) {
    list_.file = file.string();
  }

  DrawCommands read() && {
    const Json top = scan();
    at_key("", [&] {
      if (!top.is_object())
        throw InputError("a draw list must be a JSON object, not " + shown(top));
      required_key(top, "a draw list", "tendril_draw");
    });
    for (const auto& item : top.items()) {
      at_key(item.key(), [&] { check_keys({{item.key(), 0}}, "a draw list", kTopKeys); });
    }
    at_key("width", [&] { read_size(top); });
    at_key("commands",
           [&] { array_of(required_key(top, "a draw list", "commands"), "\"commands\""); });
    if (postponed_) {
      postponed_ = false;
      last_pass_ = true;
      scan();
    }
    finish();
    return std::move(list_);
  }

 private:
  // Returns the file's value without its commands and images.
  Json scan() {
    try {
      return Json::parse(
          Cursor{std::to_address(text_.begin()), &last_read_},
          Cursor{std::to_address(text_.end()), &last_read_},
          [this](int depth, Json::parse_event_t event, Json& value) {
            return keeps(depth, event, value);
          },
          /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
      throw InputError(place_of(last_read_), syntax_cause(error.what()) + syntax_cure());
    }
  }

  bool keeps(int depth, Json::parse_event_t event, Json& value) {
    using Event = Json::parse_event_t;
    if (event == Event::key) {
      note_key(depth, value.get_ref<const std::string&>());
      return true;
    }
    const bool starts = event == Event::object_start || event == Event::array_start;
    if (starts && depth >= kMaxFileNesting) {
      throw InputError(place_of(last_read_), "the file is nested past the limit of 64");
    }
    if (event == Event::object_start) open_objects_.emplace_back();
    if (event == Event::object_end) open_objects_.pop_back();
    if (depth == 1) in_commands_ = event == Event::array_start && top_key_ == "commands";
    if (depth == 2 && (starts || event == Event::value)) command_start_ = last_read_;
    if (starts) return true;
    if (depth == 1 && !last_pass_) at_key(top_key_, [&] { read_top_value(value); });
    if (depth != 2 || !in_commands_) return true;
    read_command(value);
    return false;
  }

  void note_key(int depth, const std::string& key) {
    if (!open_objects_.back().insert(key).second) {
      throw InputError(place_of(last_read_), fmt::format("the key {} is repeated", shown(key)));
    }
    if (depth != 1) return;
    top_key_ = key;
    top_key_positions_[key] = last_read_;
  }

  void read_top_value(Json& value) {
    if (top_key_ == "tendril_draw") {
      check_version(value);
    } else if (top_key_ == "images") {
      images_ = ImageTable(value, folder_);
      value = nullptr;
    }
  }

  static void check_version(const Json& value) {
    const double version = number_of(value, "\"tendril_draw\"");
    if (version == kDrawListVersion) return;
    throw InputError(version > kDrawListVersion
                         ? fmt::format("this is draw list format {}, newer than format {}, which "
                                       "this Tendril reads; upgrade Tendril",
                                       version, kDrawListVersion)
                         : "\"tendril_draw\" must be 1, not " + shown(value));
  }

  void read_size(const Json& top) {
    const double width = number_of(required_key(top, "a draw list", "width"), "\"width\"");
    const double height = number_of(required_key(top, "a draw list", "height"), "\"height\"");
    if (!std::isfinite(width + height) || width != std::floor(width) ||
        height != std::floor(height)) {
      throw InputError(
          fmt::format("the size must be finite and in whole pixels, not {} x {}", width, height));
    }
    check_picture_size(width, height);
    list_.size = {static_cast<int>(width), static_cast<int>(height)};
  }

  void read_command(const Json& command) {
    if (!last_pass_ && list_.commands.empty()) {
      postponed_ =
          !top_key_positions_.contains("tendril_draw") || !top_key_positions_.contains("images");
    }
    if (postponed_) return;
    command_ = &command;
    try {
      parser_.add(command);
    } catch (const InputError& error) {
      throw InputError(place_of(command_start_), command_label() + ": " + error.cause());
    }
  }

  std::string command_label() const {
    const bool named = command_->is_array() && !command_->empty() && command_->front().is_string();
    return fmt::format("command {}{}", list_.commands.size(),
                       named ? " (" + shown(command_->front()) + ")" : "");
  }

  void warn(const std::string& cause) {
    if (++warning_count_ > kMaxWarnings) return;
    const Place place = place_of(command_start_);
    list_.warnings.push_back(fmt::format("{}:{}:{}: warning: {}: ignored: {}", place.file,
                                         place.line, place.column, command_label(), cause));
  }

  void finish() {
    list_.textures = images_.textures();
    list_.image_files = images_.files();
    if (warning_count_ > kMaxWarnings) {
      list_.warnings.push_back(fmt::format("{}: warning: {} more values were ignored", list_.file,
                                           warning_count_ - kMaxWarnings));
    }
    if (parser_.layer_is_open()) {
      list_.warnings.push_back(list_.file + ": warning: a beginLayer has no endLayer");
    }
  }

  // Gives an error from `check` the place of a top-level key, if the file has it.
  template <typename Check>
  void at_key(const std::string& key, const Check& check) const {
    try {
      check();
    } catch (const InputError& error) {
      const auto found = top_key_positions_.find(key);
      throw InputError(
          found == top_key_positions_.end() ? Place{list_.file} : place_of(found->second),
          error.cause());
    }
  }

  std::string syntax_cure() const {
    if (text_.find_first_not_of(" \t\r\n") == std::string_view::npos) return "; the file is empty";
    const std::string_view before = text_.substr(0, last_read_ - text_.data());
    const std::size_t previous = before.find_last_not_of(" \t\r\n");
    const bool after_comma = previous != std::string_view::npos && before[previous] == ',';
    if (after_comma && (*last_read_ == ']' || *last_read_ == '}')) return "; remove the last comma";
    if (*last_read_ == '`') return "; remove the Markdown fence around it";
    if (*last_read_ == '\'' || *last_read_ == '\xe2') return "; strings take plain double quotes";
    if (*last_read_ == 'N' || *last_read_ == 'I')
      return R"(; write "NaN" and "Infinity" in quotes)";
    return {};
  }

  Place place_of(const char* position) const {
    return place_in(list_.file, text_, position - text_.data());
  }

  std::string_view text_;
  std::filesystem::path folder_;
  DrawCommands list_;
  ImageTable images_;
  CommandParser parser_{list_, images_, [this](const std::string& cause) { warn(cause); }};
  std::size_t warning_count_ = 0;

  const char* last_read_;
  std::vector<std::set<std::string>> open_objects_;  // the keys of each so far
  std::string top_key_;
  std::map<std::string, const char*> top_key_positions_;
  bool in_commands_ = false;
  bool postponed_ = false;
  bool last_pass_ = false;
  const Json* command_ = nullptr;
  const char* command_start_ = nullptr;
};

}  // namespace

DrawCommands parse_draw_commands(std::string bytes, const std::filesystem::path& file) {
  const std::string text = as_utf8(std::move(bytes));
  return Reader(text, file).read();
}

DrawCommands read_draw_commands(const std::filesystem::path& file) {
  return parse_draw_commands(read_file(file, kMaxDrawListBytes), file);
}

bool has_draw_list_name(const std::filesystem::path& file) {
  return lower_case(file.filename().string()).ends_with(".draw.json");
}

bool is_draw_list(const std::filesystem::path& file) {
  if (has_draw_list_name(file)) return true;
  return lower_case(file.extension().string()) == ".json" &&
         as_utf8(read_file(file, kMaxDrawListBytes)).find("\"tendril_draw\"") != std::string::npos;
}

}  // namespace tendril::raster
