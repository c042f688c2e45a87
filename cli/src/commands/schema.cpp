#include "authoring/src/inspect/inspection.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"

namespace tendril::cli {
namespace {

class Schema : public Command {
 public:
  Usage usage() override {
    return {"Print the JSON Schema of scene files, for editors",
            {{"--reference", "", "Print every key and default as Markdown instead",
              switch_on(reference_)}},
            {"tendril schema > scene.schema.json", "tendril schema --reference | less"}};
  }

  Outcome run() override {
    write_result(reference_ ? sim::scene_reference_markdown() : sim::scene_schema_json());
    return Outcome::kSuccess;
  }

 private:
  bool reference_ = false;
};

}  // namespace

std::unique_ptr<Command> schema_command() { return std::make_unique<Schema>(); }

}  // namespace tendril::cli
