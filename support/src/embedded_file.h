#pragma once

#include <span>
#include <string_view>

namespace tendril {

// A file compiled into the binary by `tendril_embed` in cmake/embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

}  // namespace tendril
