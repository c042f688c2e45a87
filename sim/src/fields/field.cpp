#include "sim/src/fields/field.h"

#include <algorithm>
#include <utility>

#include "sim/src/fields/read_settings.h"

namespace tendril::sim {

Field& Field::in(std::string_view unit_name, double lowest, double highest) {
  unit = unit_name;
  min = lowest;
  max = highest;
  return usually(lowest, highest);
}

Field& Field::usually(double lowest, double highest) {
  slider_min = lowest;
  slider_max = highest;
  return *this;
}

Field& Field::one_of(std::vector<std::string> words) {
  choices = std::move(words);
  return *this;
}

Field& Field::holding(const Table& inner, std::string_view shorthand_key) {
  table = &inner;
  shorthand = shorthand_key;
  return *this;
}

Field& Field::moves() {
  motion = true;
  return *this;
}

Field& Field::needed() {
  required = true;
  return *this;
}

Field& Field::constant() {
  is_constant = true;
  return *this;
}

bool Field::can_animate() const {
  using enum FieldType;
  return !is_constant && (type == kNumber || type == kInteger || type == kColor || type == kPoint ||
                          type == kRect || type == kNumbers || type == kColors || type == kAnchor);
}

Table::Table(std::string_view noun, std::initializer_list<Fields> parts) : noun_(noun) {
  for (const Fields& part : parts) fields_.insert(fields_.end(), part.begin(), part.end());
  for (const Field& field : fields_) {
    defaults_.push_back(field.fallback.empty() ? nullptr : read_default(field, field.fallback));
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
