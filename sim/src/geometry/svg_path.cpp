#include "sim/src/geometry/svg_path.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

// SVG gives an arc by its ends; Path wants its centre. The ellipse is made a unit circle to find
// it.
void add_arc(Path& path, Point from, Point to, Point radii, double degrees, bool large,
             bool sweep) {
  if (distance(from, to) < 1e-9) return;
  if (radii.x < 1e-9 || radii.y < 1e-9) {
    path.line_to(to);
    return;
  }
  const Point turned = rotation(-degrees)((from - to) / 2);
  Point half{turned.x / radii.x, turned.y / radii.y};
  const double excess = std::max(1.0, length(half));
  radii = radii * excess;
  half = half / excess;
  const double reach = std::sqrt(std::max(0.0, 1 / dot(half, half) - 1));
  const Point centre = perpendicular(half) * (large == sweep ? reach : -reach);
  const Point start = half - centre;
  const Point end = -half - centre;
  const Point offset = rotation(degrees)({centre.x * radii.x, centre.y * radii.y});
  path.arc({mix(from, to, 0.5) + offset, radii.x, radii.y, to_radians(degrees)},
           portable::atan2(start.y, start.x), portable::atan2(end.y, end.x), !sweep);
}

class PathReader {
 public:
  explicit PathReader(std::string_view data) : data_(data), rest_(data) {}

  std::vector<WrittenPoint> written;
  std::vector<bool> ends_command;  // for each verb

  const Path& so_far() const { return path_; }

  Path read() {
    skip_separators();
    if (!rest_.starts_with('M') && !rest_.starts_with('m')) fail("M, to start the path");
    while (!rest_.empty()) {
      read_command();
      ends_command.resize(path_.verbs().size());
      if (!ends_command.empty()) ends_command.back() = true;
      skip_separators();
    }
    return std::move(path_);
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw InputError(fmt::format("expected {} at {}", wanted,
                                 rest_.empty() ? "its end" : in_quotes(rest_.substr(0, 20))));
  }

  void skip_separators() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n\r,")));
  }

  double number() {
    skip_separators();
    if (rest_.starts_with('+')) rest_.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (error != std::errc()) fail("a number");
    if (!(std::abs(value) <= kFarPx)) fail("a finite number within the limit of 1000000");
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    return value;
  }

  bool flag() {
    skip_separators();
    if (!rest_.starts_with('0') && !rest_.starts_with('1')) fail("0 or 1");
    const bool set = rest_.front() == '1';
    rest_.remove_prefix(1);
    return set;
  }

  PathNumber coordinate(bool is_written) {
    if (!is_written) return {.relative_to = pen_index_};
    skip_separators();
    const std::size_t start = data_.size() - rest_.size();
    const double value = number();
    return {start, data_.size() - rest_.size(), value,
            relative_ ? pen_index_ : PathNumber::kOrigin};
  }

  Point point(bool is_control = false) {
    const WrittenPoint found{coordinate(command_ != 'V'), coordinate(command_ != 'H'), is_control};
    written.push_back(found);
    return {command_ == 'V' ? pen_.x : origin_.x + found.x.value,
            command_ == 'H' ? pen_.y : origin_.y + found.y.value};
  }

  // Numbers without a letter repeat the last command, or draw lines after a move.
  void read_command() {
    constexpr std::string_view kLetters = "MLHVCSQTAZmlhvcsqtaz";
    const char previous = command_;
    if (const std::size_t found = kLetters.find(rest_.front()); found != std::string_view::npos) {
      command_ = kLetters[found % 10];
      relative_ = found >= 10;
      rest_.remove_prefix(1);
    } else if (command_ == 'Z') {
      fail("a command");
    } else if (command_ == 'M') {
      command_ = 'L';
    }
    origin_ = relative_ ? pen_ : Point{};
    const bool continues =
        command_ == 'S' ? previous == 'C' || previous == 'S' : previous == 'Q' || previous == 'T';
    draw(continues ? pen_ * 2 - control_ : pen_);
    pen_index_ = command_ == 'Z' ? start_index_ : static_cast<int>(written.size()) - 1;
    if (command_ == 'M') start_index_ = pen_index_;
    if (std::max(std::abs(pen_.x), std::abs(pen_.y)) > kFarPx) {
      fail("the path to stay within the limit of 1000000 px");
    }
  }

  void draw(Point mirrored_control) {
    switch (command_) {
      case 'M':
        path_.move_to(pen_ = start_ = point());
        break;
      case 'L':
      case 'H':
      case 'V':
        path_.line_to(pen_ = point());
        break;
      case 'Q':
      case 'T':
        control_ = command_ == 'Q' ? point(/*is_control=*/true) : mirrored_control;
        path_.quadratic_to(control_, pen_ = point());
        break;
      case 'C':
      case 'S': {
        const Point first = command_ == 'C' ? point(/*is_control=*/true) : mirrored_control;
        control_ = point(/*is_control=*/true);
        path_.cubic_to(first, control_, pen_ = point());
        break;
      }
      case 'A':
        draw_arc();
        break;
      default:
        path_.close();
        pen_ = start_;
    }
  }

  void draw_arc() {
    const Point radii{std::abs(number()), std::abs(number())};
    const double degrees = number();
    const bool large = flag();
    const bool sweep = flag();
    const Point to = point();
    add_arc(path_, pen_, to, radii, degrees, large, sweep);
    pen_ = to;
  }

  std::string_view data_;
  std::string_view rest_;
  Path path_;
  char command_ = 0;
  bool relative_ = false;
  Point origin_;
  Point start_;
  Point pen_;
  Point control_;
  // Among the written points.
  int pen_index_ = PathNumber::kOrigin;
  int start_index_ = PathNumber::kOrigin;
};

PathReader read_up_to_any_error(std::string_view data) {
  PathReader reader(data);
  try {
    reader.read();
  } catch (const InputError&) {
    return reader;
  }
  return reader;
}

}  // namespace

Path parse_svg_path(std::string_view data) { return PathReader(data).read(); }

Path svg_path_before_mistake(std::string_view data, std::string& mistake) {
  PathReader reader(data);
  try {
    return reader.read();
  } catch (const InputError& error) {
    mistake = error.cause();
    return reader.so_far();
  }
}

std::string svg_path_data(const Path& path) {
  constexpr std::pair<char, int> kCommands[] = {{'M', 1}, {'L', 1}, {'Q', 2}, {'C', 3}, {'Z', 0}};
  std::string data;
  const Point* point = path.points().data();
  for (const Path::Verb verb : path.verbs()) {
    const auto [letter, count] = kCommands[static_cast<int>(verb)];
    data += fmt::format("{}{}", data.empty() ? "" : " ", letter);
    for (int i = 0; i < count; ++i, ++point)
      data += fmt::format(" {:.9g} {:.9g}", point->x, point->y);
  }
  return data;
}

std::vector<bool> command_ends(std::string_view data) {
  return read_up_to_any_error(data).ends_command;
}

std::vector<WrittenPoint> written_points(std::string_view data) {
  return read_up_to_any_error(data).written;
}

}  // namespace tendril::sim
