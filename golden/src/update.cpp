#include "golden/src/update.h"

#include <tendril/error.h>

#include "golden/src/suite/suite.h"

namespace tendril::golden {

void update_goldens(const std::filesystem::path& scene_file, const std::string& test_name,
                    const RenderOptions& options) {
  const Report report = run_suite(
      {.paths = {scene_file}, .only_test = test_name, .accept = Accept::kAll, .render = options},
      Attachments({}));
  if (report.count(Status::kError) > 0) {
    throw InputError("cannot write the golden images: " + report.results.front().message);
  }
}

}  // namespace tendril::golden
