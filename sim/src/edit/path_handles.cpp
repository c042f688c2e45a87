#include "sim/src/edit/path_handles.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <optional>

namespace tendril::sim {
namespace {

constexpr int kOrigin = -1;

// One coordinate of a handle, as the text has it.
struct Number {
  std::size_t start = 0;
  std::size_t end = 0;  // equal to `start` for the one that H or V leaves out
  double value = 0;
  int relative_to = kOrigin;  // the index of a handle
};

struct Spelling {
  Number x;
  Number y;
  bool is_control = false;
};

// What each command takes: a control point, an end point, x or y alone, a number, or a flag.
std::string_view arguments_of(char command) {
  constexpr std::string_view kCommands = "mltqschva";
  constexpr std::string_view kArguments[] = {"e", "e", "e", "ce", "ce", "cce", "x", "y", "nnnffe"};
  const std::size_t found = kCommands.find(static_cast<char>(std::tolower(command & 0xff)));
  return found == std::string_view::npos ? "" : kArguments[found];
}

class Scanner {
 public:
  explicit Scanner(std::string_view data) : data_(data) {}

  std::vector<Spelling> scan() && {
    char command = 0;
    while (skip_separators()) {
      const bool named = std::isalpha(data_[position_] & 0xff) != 0;
      if (named) command = data_[position_++];
      if (named && (command == 'Z' || command == 'z')) {
        current_ = subpath_start_;
        continue;
      }
      if (!scan_segment(command)) break;
      if (named && (command == 'M' || command == 'm')) subpath_start_ = current_;
    }
    return std::move(spellings_);
  }

 private:
  bool skip_separators() {
    position_ = std::min(data_.find_first_not_of(" \t\r\n,", position_), data_.size());
    return position_ < data_.size();
  }

  std::optional<Number> number(int relative_to, bool is_flag = false) {
    if (!skip_separators()) return std::nullopt;
    Number found{.start = position_, .relative_to = relative_to};
    const char* first = data_.data() + position_;
    const char* last = is_flag ? first + 1 : data_.data() + data_.size();
    const auto [end, error] = std::from_chars(*first == '+' ? first + 1 : first, last, found.value);
    if (error != std::errc()) return std::nullopt;
    found.end = position_ = static_cast<std::size_t>(end - data_.data());
    return found;
  }

  bool scan_segment(char command) {
    const int base = std::islower(command & 0xff) != 0 ? current_ : kOrigin;
    const Number unchanged{.relative_to = current_};
    for (const char argument : arguments_of(command)) {
      if (argument == 'n' || argument == 'f') {
        if (!number(kOrigin, argument == 'f')) return false;
        continue;
      }
      const std::optional<Number> x = argument == 'y' ? unchanged : number(base);
      const std::optional<Number> y = argument == 'x' ? unchanged : number(base);
      if (!x || !y) return false;
      spellings_.push_back({*x, *y, argument == 'c'});
    }
    current_ = static_cast<int>(spellings_.size()) - 1;
    return !arguments_of(command).empty();
  }

  std::string_view data_;
  std::size_t position_ = 0;
  int current_ = kOrigin;
  int subpath_start_ = kOrigin;
  std::vector<Spelling> spellings_;
};

Point base_of(const Spelling& spelling, const std::vector<PathHandle>& handles) {
  return {spelling.x.relative_to == kOrigin ? 0 : handles[spelling.x.relative_to].at.x,
          spelling.y.relative_to == kOrigin ? 0 : handles[spelling.y.relative_to].at.y};
}

std::vector<PathHandle> locate(const std::vector<Spelling>& spellings) {
  std::vector<PathHandle> handles;
  handles.reserve(spellings.size());
  for (const Spelling& spelling : spellings) {
    handles.push_back({base_of(spelling, handles) + Point{spelling.x.value, spelling.y.value},
                       spelling.is_control});
  }
  return handles;
}

// Copies path data, with other values for some of its numbers, which come in order.
class Rewriter {
 public:
  explicit Rewriter(std::string_view data) : data_(data) {}

  // Returns the value that the number now has.
  double rewrite(const Number& number, double wanted) {
    const double value = std::round(wanted * 1e6) / 1e6 + 0.0;
    if (number.start == number.end || std::abs(value - number.value) < 1e-6) return number.value;
    text_ += data_.substr(copied_, number.start - copied_);
    // A sign or a second decimal point may have been all that parted two numbers.
    if (!text_.empty() && is_numeral(text_.back())) text_ += ' ';
    text_ += fmt::format("{}", value);
    if (data_.substr(number.end).starts_with('.')) text_ += ' ';
    copied_ = number.end;
    return value;
  }

  std::string finish() && { return std::move(text_.append(data_.substr(copied_))); }

 private:
  static bool is_numeral(char letter) { return std::isdigit(letter & 0xff) != 0 || letter == '.'; }

  std::string_view data_;
  std::size_t copied_ = 0;
  std::string text_;
};

}  // namespace

std::vector<PathHandle> handles_of_path(std::string_view data) {
  return locate(Scanner(data).scan());
}

std::string with_handle_moved(std::string_view data, std::size_t index, Point to) {
  const std::vector<Spelling> spellings = Scanner(data).scan();
  if (index >= spellings.size()) throw InputError(fmt::format("the path has no point {}", index));
  std::vector<PathHandle> handles = locate(spellings);
  handles[index].at = to;
  Rewriter rewriter(data);
  for (std::size_t i = index; i < spellings.size(); ++i) {
    const Point base = base_of(spellings[i], handles);
    Point& at = handles[i].at;
    at.x = base.x + rewriter.rewrite(spellings[i].x, at.x - base.x);
    at.y = base.y + rewriter.rewrite(spellings[i].y, at.y - base.y);
  }
  return std::move(rewriter).finish();
}

}  // namespace tendril::sim
