#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "raster/src/formats/draw_list/operands.h"

namespace tendril::raster {

// Checks commands one at a time and appends them to a list. Errors are as in values.h.
class CommandParser {
 public:
  CommandParser(DrawCommands& list, const ImageTable& images, Warn warn)
      : list_(list), images_(images), warn_(std::move(warn)) {}

  void add(const Json& command);
  bool layer_is_open() const { return open_saves_.size() > 1; }

 private:
  using Arguments = std::span<const Json>;
  using Operand = std::optional<std::uint32_t>;  // empty if the command is to be ignored

  Operand operand_of(Op op, Arguments arguments, std::span<const double> numbers);
  Operand nest(Op op);
  Operand keyword_or_ignore(const Json& value, Keywords keywords);
  Operand add_dashes(const Json& value);
  Operand ignore(const std::string& cause);

  DrawCommands& list_;
  const ImageTable& images_;
  Warn warn_;
  std::vector<int> open_saves_{0};  // outside any layer, then in each open one
};

}  // namespace tendril::raster
