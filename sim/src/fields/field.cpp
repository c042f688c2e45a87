#include "sim/src/fields/field.h"

#include <algorithm>

#include "sim/src/fields/read_settings.h"

namespace tendril::sim {

bool Field::can_animate() const {
  using enum FieldType;
  return !is_constant && (type == kNumber || type == kInteger || type == kColor || type == kPoint ||
                          type == kRect || type == kNumbers || type == kColors ||
                          type == kGradient || type == kAnchor);
}

void Table::add(const Fields& fields) {
  for (const Field& field : fields) {
    fields_.push_back(field);
    defaults_.push_back(field.fallback.empty() ? nullptr : read_default(field));
  }
}

bool Table::needs_keys() const {
  return std::any_of(fields_.begin(), fields_.end(),
                     [](const Field& field) { return field.required; });
}

std::size_t Table::index_of(std::string_view name) const {
  std::size_t index = 0;
  while (index < fields_.size() && fields_[index].name != name) ++index;
  return index;
}

}  // namespace tendril::sim
