#include "authoring/src/edit/path_handles.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <cctype>
#include <cmath>

#include "sim/src/geometry/svg_path.h"

namespace tendril::sim {
namespace {

Point base_of(const WrittenPoint& point, const std::vector<PathHandle>& handles) {
  return {point.x.relative_to == PathNumber::kOrigin ? 0 : handles[point.x.relative_to].at.x,
          point.y.relative_to == PathNumber::kOrigin ? 0 : handles[point.y.relative_to].at.y};
}

std::vector<PathHandle> locate(const std::vector<WrittenPoint>& points) {
  std::vector<PathHandle> handles;
  handles.reserve(points.size());
  for (const WrittenPoint& point : points) {
    handles.push_back(
        {base_of(point, handles) + Point{point.x.value, point.y.value}, point.is_control});
  }
  return handles;
}

// Copies path data, with other values for some of its numbers, which come in order.
class Rewriter {
 public:
  explicit Rewriter(std::string_view data) : data_(data) {}

  // Returns the value that the number now has.
  double rewrite(const PathNumber& number, double wanted) {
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

std::vector<std::string_view> words_of(std::string_view data) {
  constexpr std::string_view kBlanks = " \t\r\n";
  std::vector<std::string_view> words;
  for (auto start = data.find_first_not_of(kBlanks); start != std::string_view::npos;) {
    const std::size_t end = data.find_first_of(kBlanks, start);
    words.push_back(data.substr(start, end - start));
    start = data.find_first_not_of(kBlanks, end);
  }
  return words;
}

std::vector<PathHandle> handles_of_path(std::string_view data) {
  return locate(written_points(data));
}

std::string with_handle_moved(std::string_view data, std::size_t index, Point to) {
  const std::vector<WrittenPoint> points = written_points(data);
  if (index >= points.size()) throw InputError(fmt::format("the path has no point {}", index));
  std::vector<PathHandle> handles = locate(points);
  handles[index].at = to;
  Rewriter rewriter(data);
  for (std::size_t i = index; i < points.size(); ++i) {
    const Point base = base_of(points[i], handles);
    Point& at = handles[i].at;
    at.x = base.x + rewriter.rewrite(points[i].x, at.x - base.x);
    at.y = base.y + rewriter.rewrite(points[i].y, at.y - base.y);
  }
  return std::move(rewriter).finish();
}

}  // namespace tendril::sim
