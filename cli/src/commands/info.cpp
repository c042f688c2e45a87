#include <nlohmann/json.hpp>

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
    const nlohmann::ordered_json info{{"version", version()},
                                      {"renderer_revision", raster::kRendererRevision},
                                      {"physics_revision", sim::kPhysicsRevision},
                                      {"threads", available_threads()},
                                      {"portable_physics", true},
                                      {"simd", simd_targets()}};
    print_on_one_line(info.dump(0));
    return Outcome::kSuccess;
  }
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<Info>(); }

}  // namespace tendril::cli
