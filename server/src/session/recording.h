// Turns what was played into a test in the scene's file, with its golden images.

#pragma once

#include <functional>
#include <future>
#include <set>

#include "server/src/edits/document.h"
#include "server/src/play/timeline.h"

namespace tendril::server {

// Plays the named test of a scene file, and writes its golden images. Throws Error.
using GoldenWriter =
    std::function<void(const std::filesystem::path& file, const std::string& test)>;

struct TestPlan {
  std::string name;
  std::set<std::int64_t> marks;  // none: the tick on show
  bool second_shape = false;
};

// Writes the test at once, or throws Error and changes nothing. The images are drawn on another
// thread; if that fails, the test is taken out again and the future throws.
std::future<void> record_test(const TestPlan& plan, const Timeline& timeline,
                              const Document& document, const Library& library,
                              const GoldenWriter& write_goldens);

}  // namespace tendril::server
