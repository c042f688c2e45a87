#include <tendril/error.h>

#include <utility>

namespace tendril {
namespace {

std::string describe(const Place& place, const std::string& cause) {
  std::string text = place.file;
  if (place.line > 0) text += ":" + std::to_string(place.line);
  if (place.line > 0 && place.column > 0) text += ":" + std::to_string(place.column);
  return text + (text.empty() ? "error: " : ": error: ") + cause;
}

}  // namespace

Error::Error(Place place, std::string cause)
    : std::runtime_error(describe(place, cause)),
      place_(std::move(place)),
      cause_(std::move(cause)) {}

}  // namespace tendril
