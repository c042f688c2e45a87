#include "sim/src/load/drawn_paths.h"

#include <algorithm>

#include "sim/src/assets/svg/svg_file.h"
#include "sim/src/assets/svg_name.h"
#include "sim/src/geometry/svg_path.h"
#include "sim/src/load/values.h"

namespace tendril::sim {
namespace {

bool names_an_svg(const Node& node) {
  return svg_name_in(node.text) || std::ranges::any_of(node.items, names_an_svg);
}

}  // namespace

std::size_t DrawnPaths::spell_out(Node& object, const Table& table) {
  std::size_t added = 0;
  if (!names_an_svg(object)) return added;
  for_each_value(object, table, [&](Node& value, const Field& field, const std::string& /*path*/) {
    const std::optional<SvgName> name = svg_name_in(value.text);
    if (field.type != FieldType::kPath || !name) return;
    std::string& data = data_[value.text];
    try {
      if (data.empty()) data = svg_path_data(svg_outline(files_.bytes(name->file), name->fragment));
    } catch (const InputError& error) {
      throw InputError(value.place(), files_.locate(name->file) + ": " + error.cause());
    }
    value.text = data;
    if (value.origin == Origin::kFile) value.origin = Origin::kIndirect;
    added += data.size();
  });
  return added;
}

}  // namespace tendril::sim
