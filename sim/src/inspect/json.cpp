#include "sim/src/inspect/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "raster/src/color/css_color.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kLineWidth = 100;

struct ToJson {
  Json operator()(std::monostate /*none*/) const { return nullptr; }
  Json operator()(Point point) const { return (*this)(Numbers{point.x, point.y}); }
  Json operator()(const Bounds& box) const {
    return (*this)(Numbers{box.low.x, box.low.y, box.high.x, box.high.y});
  }
  Json operator()(Color color) const { return raster::hex_of(color); }
  Json operator()(double number) const { return json_of(number); }
  Json operator()(const Settings& settings) const { return json_of(settings); }
  Json operator()(const Readings& readings) const { return json_of(readings); }
  Json operator()(const auto& plain) const { return plain; }
  template <typename T>
  Json operator()(const std::vector<T>& items) const {
    Json list = Json::array();
    for (const T& item : items) list.push_back((*this)(item));
    return list;
  }
};

// `json`'s items between its brackets, each as `text_of(label, item)` gives it.
template <typename TextOf>
std::string bracketed(const Json& json, const std::string& before, const std::string& between,
                      const std::string& after, const TextOf& text_of) {
  std::string text = (json.is_object() ? "{" : "[") + before;
  for (auto item = json.begin(); item != json.end(); ++item) {
    const std::string label = json.is_object() ? Json(item.key()).dump() + ": " : "";
    if (item != json.begin()) text += between;
    text.append(label).append(text_of(label, *item));
  }
  return text + after + (json.is_object() ? "}" : "]");
}

std::string laid_out(const Json& json, const std::string& indent, std::size_t label_size) {
  std::string line = on_one_line(json);
  if (!json.is_structured() || json.empty() ||
      indent.size() + label_size + line.size() < kLineWidth)
    return line;
  const std::string inner = indent + "  ";
  return bracketed(json, "\n" + inner, ",\n" + inner, "\n" + indent,
                   [&](const std::string& label, const Json& item) {
                     return laid_out(item, inner, label.size());
                   });
}

}  // namespace

Json json_of(double number) {
  const bool is_whole = number == std::floor(number) && std::abs(number) < 1e16;
  return is_whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json json_of(const Settings& settings, const Field& field) {
  using enum FieldType;
  if (!settings.has(field)) return field.type == kGroup ? Json(false) : Json();
  const Numbers numbers = settings.numbers(field);
  switch (field.type) {
    case kInteger:
      return std::llround(numbers.front());
    case kBoolean:
      return numbers.front() != 0;
    case kColor:
      return raster::hex_of(settings.colors(field).front());
    case kGradient:
      if (!settings.find(field)->offsets.empty()) {
        Json stops = Json::object();
        for (const auto& [offset, color] : settings.get(Key<Gradient>(field)).stops())
          stops[json_of(offset).dump()] = raster::hex_of(color);
        return stops;
      }
      [[fallthrough]];
    case kColors:
      return json_of(settings.colors(field));
    case kAnchor:
      if (!settings.groups(field).empty()) return json_of(settings.groups(field).front());
      if (numbers.empty()) break;
      [[fallthrough]];
    case kNumber:
    case kNumbers:
    case kPoint:
    case kRect:
      return numbers.size() == 1 ? json_of(numbers.front()) : ToJson()(numbers);
    case kGroup:
      return json_of(settings.groups(field).front());
    case kGroups:
      return ToJson()(settings.groups(field));
    case kNamed: {
      Json all = Json::object();
      for (const auto& [name, inner] : settings.get(Key<NamedGroups>(field)))
        all[name] = json_of(inner);
      return all;
    }
    default:
      break;
  }
  return settings.text(field);
}

Json json_of(const Settings& settings) {
  Json all = Json::object();
  for (const Field& field : settings.table().fields()) {
    if (settings.has(field) || field.type == FieldType::kGroup)
      all[std::string(field.name)] = json_of(settings, field);
  }
  return all;
}

Json json_of(const Readings& readings) {
  Json all = Json::object();
  for (const auto& [name, reading] : readings.all)
    all[std::string(name)] = std::visit(ToJson(), reading);
  return all;
}

Json json_of(const Colors& colors) { return ToJson()(colors); }

std::string on_one_line(const Json& json) {
  if (!json.is_structured()) return json.dump();
  return bracketed(json, "", ", ", "", [](const std::string& /*label*/, const Json& item) {
    return on_one_line(item);
  });
}

std::string laid_out(const Json& json) { return laid_out(json, "", 0); }

}  // namespace tendril::sim
