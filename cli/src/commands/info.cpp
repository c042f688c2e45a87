#include <fmt/core.h>

#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "raster/src/revision.h"
#include "support/src/system/thread_pool.h"
#include "support/src/version.h"

namespace tendril::cli {
namespace {

class Info : public Command {
 public:
  Usage usage() override {
    return {"Print the version and what this machine offers, as JSON", {}, {"tendril info"}};
  }

  Outcome run() override {
    std::string targets;
    for (const std::string& target : simd_targets()) {
      targets += fmt::format("{}\"{}\"", targets.empty() ? "" : ", ", target);
    }
    print_result(fmt::format(R"({{"version": "{}", "renderer_revision": {}, "threads": {}, )"
                             R"("portable_physics": {}, "simd": [{}]}})",
                             version(), raster::kRendererRevision, available_threads(),
                             sim::physics_is_portable(), targets));
    return Outcome::kSuccess;
  }
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<Info>(); }

}  // namespace tendril::cli
