#include "cli/src/command.h"

namespace tendril::cli {

// Each file in commands/ defines its own.
#define TENDRIL_COMMAND(name, make)       \
  extern std::unique_ptr<Command> make(); \
  entries.push_back({name, make()})

std::vector<Entry> all_commands() {
  std::vector<Entry> entries;
#ifndef TENDRIL_NO_SERVER
  TENDRIL_COMMAND("serve", serve_command);
#endif
  TENDRIL_COMMAND("render", render_command);
  TENDRIL_COMMAND("inspect", inspect_command);
  TENDRIL_COMMAND("pack", pack_command);
  TENDRIL_COMMAND("test", test_command);
  TENDRIL_COMMAND("report approve", report_approve_command);
  TENDRIL_COMMAND("report merge", report_merge_command);
  TENDRIL_COMMAND("diff", diff_command);
  TENDRIL_COMMAND("level", level_command);
  TENDRIL_COMMAND("texture generate", texture_generate_command);
  TENDRIL_COMMAND("texture offset", texture_offset_command);
  TENDRIL_COMMAND("texture seams", texture_seams_command);
  TENDRIL_COMMAND("new", new_command);
  TENDRIL_COMMAND("check", check_command);
  TENDRIL_COMMAND("schema", schema_command);
  TENDRIL_COMMAND("bench", bench_command);
  TENDRIL_COMMAND("info", info_command);
  return entries;
}

}  // namespace tendril::cli
