#include <fmt/core.h>
#include <tendril/raster/image_file.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/export/annotate.h"
#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "sim/src/inspect/json.h"
#include "support/src/system/files.h"

namespace tendril::cli {
namespace {

PixelSize parse_cell(const std::string& text) {
  const PixelSize cell = parse_size(text);
  if (std::min(cell.width, cell.height) < sim::kLeastCellPx ||
      std::max(cell.width, cell.height) > raster::kMaxSidePx) {
    throw InputError(fmt::format(R"(expected sides from {} to {} px, such as 80x48, not "{}")",
                                 sim::kLeastCellPx, raster::kMaxSidePx, text));
  }
  return cell;
}

Color parse_css_color(const std::string& text) {
  if (const std::optional<Color> color = parse_color(text)) return *color;
  throw InputError(
      fmt::format(R"(expected a CSS colour, such as black or '#ff8800', not "{}")", text));
}

class Level : public Command {
 public:
  Usage usage() override {
    return {"Print the colliders of a level's diagram as JSON",
            {{"DIAGRAM", "", "A PNG, painted in cells", text_into(file_), /*required=*/true},
             {"--solid", "COLOR", "What is solid (default: all but black and transparent)",
              parsed_into(rules_.solid, parse_css_color)},
             {"--cell", "WxH", "The size of a cell (default: 80x48)",
              parsed_into(rules_.cell, parse_cell)},
             {"--px-per-unit", "N", "Print in units of this many pixels; 20 gives metres",
              parsed_into(units_.px_per_unit, parse_positive)},
             {"--y-up", "", "Measure y up from the diagram's bottom edge", switch_on(y_up_)},
             {"--offset", "X,Y", "Add this to every corner, in the printed units",
              parsed_into(units_.offset, parse_point)},
             {"--annotate", "OUT.png", "Also draw each collider and its numbers over the diagram",
              text_into(annotated_)},
             threads_flag(options_),
             simd_flag(options_)},
            {"tendril level cave.png --annotate check.png",
             "tendril level cave.png --solid '#00ff00' --px-per-unit 20 --y-up --offset -8,0"}};
  }

  Outcome run() override {
    const Image diagram = raster::decode_image(read_file(file_, raster::kMaxDecodedImageBytes),
                                               {file_}, raster::ImageColors::kAsStored);
    if (y_up_) units_.y_up_from_px = diagram.height();
    const Bounds reach = units_(Bounds{{}, {}}.grown(2.0 * raster::kMaxSidePx));
    if (!is_finite(reach.low) || !is_finite(reach.high)) {
      throw InputError("--px-per-unit and --offset give numbers too large to print");
    }
    const sim::Colliders colliders = read(diagram);
    if (!annotated_.empty()) {
      save_image(render(sim::annotate(diagram, rules_.cell, colliders, units_), options_),
                 annotated_);
    }
    print_result(sim::laid_out(sim::json_of(sim::Readings()
                                                .set("blocks", units_(colliders.blocks))
                                                .set("platforms", units_(colliders.platforms)))));
    return Outcome::kSuccess;
  }

 private:
  sim::Colliders read(const Image& diagram) const {
    sim::Colliders colliders;
    try {
      colliders = sim::read_diagram(diagram, rules_);
    } catch (const InputError& error) {
      throw InputError({file_.string()}, error.cause());
    }
    for (const std::string& warning : colliders.warnings) {
      print_message(file_.string() + ": warning: " + warning);
    }
    return colliders;
  }

  std::filesystem::path file_;
  std::filesystem::path annotated_;
  sim::DiagramRules rules_;
  sim::Units units_;
  bool y_up_ = false;
  RenderOptions options_;
};

}  // namespace

std::unique_ptr<Command> level_command() { return std::make_unique<Level>(); }

}  // namespace tendril::cli
