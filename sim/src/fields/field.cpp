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
  // Drawing asks many times for each object, and most names differ in their first letter.
  const auto found = std::ranges::find_if(fields_, [name](const Field& field) {
    return field.name.size() == name.size() && field.name.front() == name.front() &&
           (field.name.data() == name.data() || field.name == name);
  });
  return found - fields_.begin();
}

}  // namespace tendril::sim
