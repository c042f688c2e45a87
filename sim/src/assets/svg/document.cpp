#include "sim/src/assets/svg/document.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>

#include "sim/src/assets/svg/styles.h"
#include "support/src/text.h"

namespace tendril::sim::svg {
namespace {

constexpr int kMaxDepth = 128;
constexpr std::size_t kMaxWork = 20'000'000;
constexpr std::size_t kWorkPerElement = 8;
constexpr std::string_view kLabel = "http://www.inkscape.org/namespaces/inkscape label";

const std::vector<std::string_view>& inherited_names() {
  static const std::vector<std::string_view> names = words_of(
      "color fill fill-rule fill-opacity clip-rule visibility paint-order stroke stroke-opacity "
      "stroke-width stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray "
      "stroke-dashoffset marker-start marker-mid marker-end color-interpolation-filters "
      "image-rendering",
      " ");
  return names;
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::count(names, name) > 0;
}

bool is_drawn(const XmlElement& element, const Context& context) {
  return is_one_of(element.name,
                   {"svg", "g", "a", "switch", "use", "path", "rect", "circle", "ellipse", "line",
                    "polyline", "polygon", "image", "text", "flowRoot"}) ||
         (element.name == "symbol" && context.user != nullptr);
}

// Illustrator offers its own data first, and draw.io its text as HTML.
bool is_chosen(const XmlElement& option) {
  const std::string_view language = attribute(option, "systemLanguage");
  return is_drawn(option, {}) && !option.attributes.contains("requiredExtensions") &&
         (language.empty() || language.find("en") != std::string_view::npos);
}

}  // namespace

Bounds tight_bounds(const Path& path) {
  const Bounds hull = bounds_of(path.points());
  Bounds tight;
  for (const Polygon& line : flatten_path(path, 1e-4 * distance(hull.low, hull.high) + 1e-9)) {
    for (const Point point : line) tight.add(point);
  }
  return tight.low.x <= tight.high.x ? tight : hull;
}

std::optional<Color> color_of(std::string_view text, const Context& context) {
  return parse_color(lower_case(text) == "currentcolor" ? context["color"] : text);
}

Context Context::moved(const Transform& by) const {
  Context inner = *this;
  inner.transform = by * transform;
  inner.from_page = by * from_page;
  return inner;
}

Document::Document(std::string_view bytes, ImageDecoder decoder)
    : decode_image(decoder), root_(parse_xml(bytes)) {
  if (root_.name != "svg")
    throw InputError("this is XML, but not SVG: it does not start with <svg>");
  apply_styles(root_);
  index(root_);
  measure_page();
}

void Document::index(const XmlElement& element) {
  if (const auto id = attribute(element, "id"); !id.empty()) ids_.emplace(id, &element);
  if (const auto label = attribute(element, kLabel); !label.empty())
    labels_.emplace(label, &element);
  for (const XmlElement& child : element.children) {
    parents_[&child] = &element;
    index(child);
  }
}

void Document::measure_page() {
  Point size{length_of(attribute(root_, "width"), 0), length_of(attribute(root_, "height"), 0)};
  if (const std::optional<Rect> box = view_box_of(root_)) {
    if (size.x <= 0) size.x = size.y > 0 ? size.y * box->width / box->height : box->width;
    if (size.y <= 0) size.y = size.x * box->height / box->width;
  }
  states_its_page_ = size.x > 0 && size.y > 0;
  page_ = states_its_page_ ? Rect{0, 0, size.x, size.y} : Rect{0, 0, 300, 150};
  if (states_its_page_) return;
  Bounds all;
  for_each_shape(root_, outside({}), [&](const Path& path, const Context& context) {
    const double pen_px = length_of(context["stroke-width"], context.diagonal(), 1);
    const bool is_stroked = !is_one_of(context["stroke"], {"", "none"});
    const Bounds own =
        transformed(tight_bounds(path).grown(is_stroked ? 2 * pen_px : 0), context.transform);
    all.add(own.low);
    all.add(own.high);
  });
  if (all.low.x < all.high.x && all.low.y < all.high.y) page_ = rect_of(all);
}

Context Document::outside(const Transform& to_picture) const {
  return {.transform = to_picture,
          .from_page = to_picture,
          .viewport = states_its_page_ ? Point{page_.width, page_.height} : Point{300, 150}};
}

const XmlElement* Document::target_of(std::string_view link) const {
  const std::size_t hash = link.find('#');
  if (hash == std::string_view::npos) return nullptr;
  const std::string_view id = link.substr(hash + 1);
  const auto found = ids_.find(trimmed(id.substr(0, id.find_first_of("\"')"))));
  return found == ids_.end() ? nullptr : found->second;
}

const XmlElement* Document::named(std::string_view name) const {
  for (const auto* names : {&ids_, &labels_}) {
    if (const auto found = names->find(name); found != names->end()) return found->second;
  }
  return nullptr;
}

Context Document::around(const XmlElement& element) {
  if (&element == &root_) return outside({});
  const XmlElement& parent = *parents_.at(&element);
  const Context context = inherit(parent, around(parent));
  Rect area;
  return parent.name == "svg" ? open_viewport(parent, context, area) : context;
}

Context Document::inherit(const XmlElement& element, Context outer) {
  spend(kWorkPerElement + element.attributes.size());
  if (++outer.depth > kMaxDepth)
    throw InputError("it is nested past the limit of 128 levels, with its links");
  for (const std::string_view name : inherited_names()) {
    const std::string_view value = attribute(element, name);
    const bool is_paint = name == "fill" || name == "stroke";
    const bool is_known = is_paint ? value == "none" || value.starts_with("url(") ||
                                         value.starts_with("context-") || color_of(value, outer)
                          : name == "color" ? parse_color(value).has_value()
                                            : !value.empty() && value != "inherit";
    if (is_known) outer.inherited[name] = value;
  }
  if (const std::string_view text = attribute(element, "transform"); !text.empty()) {
    const bool in_own_box = attribute(element, "transform-box").ends_with("-box") &&
                            attribute(element, "transform-box") != "view-box";
    const Rect box =
        in_own_box ? box_of(element, outer) : Rect{0, 0, outer.viewport.x, outer.viewport.y};
    const std::string_view origin = attribute(element, "transform-origin");
    const Point pivot = parse_origin(origin.empty() && &element == &root_ ? "center" : origin, box);
    const std::optional<Transform> own = parse_transform(text, {box.width, box.height});
    if (!own) warn(element, "there is no transform " + in_quotes(text));
    outer.transform = outer.transform * Transform::translation(pivot) * own.value_or(Transform{}) *
                      Transform::translation(-pivot);
  }
  if (element.name != "use") return outer;
  const Rect place = region_of(element, {}, false, {}, outer.viewport);
  outer.transform = outer.transform * Transform::translation({place.x, place.y});
  return outer;
}

std::optional<Context> Document::enter(const XmlElement& element, Context outer) {
  spend(1);
  if (!is_drawn(element, outer) || attribute(element, "display") == "none") return std::nullopt;
  Context context = inherit(element, std::move(outer));
  if (!is_finite(context.transform) || !context.transform.inverse()) return std::nullopt;
  return context;
}

Context Document::open_viewport(const XmlElement& element, Context context, Rect& area) const {
  area = &element == &root_ ? Rect{0, 0, context.viewport.x, context.viewport.y}
                            : region_of(element, {0, 0, 1, 1}, false, {}, context.viewport);
  if (context.user != nullptr) {
    area.width = length_of(attribute(*context.user, "width"), context.viewport.x, area.width);
    area.height = length_of(attribute(*context.user, "height"), context.viewport.y, area.height);
  }
  const Rect box = view_box_of(element).value_or(Rect{0, 0, area.width, area.height});
  context.transform = context.transform * Transform::translation({area.x, area.y}) *
                      fit_view_box(element, box, {area.width, area.height});
  context.viewport = {box.width, box.height};
  return context;
}

void Document::for_each_child(const XmlElement& element, Context context, const Visit& visit,
                              const std::function<void(const Rect&, const Transform&)>& clip) {
  if (element.name == "use") {
    const std::string_view link = attribute(element, "href");
    const XmlElement* target = target_of(link);
    if (target == nullptr) return warn(element, in_quotes(link) + " is not in this file");
    if (std::ranges::count(uses_, &element) > 0)
      return warn(element, "an element refers to itself");
    context.user = &element;
    uses_.push_back(&element);
    visit(*target, context);
    return uses_.pop_back();
  }
  if (element.name == "svg" || element.name == "symbol") {
    const Transform outer = context.transform;
    Rect area;
    context = open_viewport(element, context, area);
    if (clip && &element != &root_ &&
        !is_one_of(attribute(element, "overflow"), {"visible", "auto"}))
      clip(area, outer);
  } else if (!is_one_of(element.name,
                        {"g", "a", "switch", "clipPath", "mask", "marker", "pattern"})) {
    return;
  }
  context.user = nullptr;
  for (const XmlElement& child : element.children) {
    if (element.name == "switch" && !is_chosen(child)) continue;
    visit(child, context);
    if (element.name == "switch") break;
  }
}

void Document::for_each_shape(const XmlElement& element, const Context& context,
                              const std::function<void(const Path&, const Context&)>& visit) {
  Path path = outline(element, context);
  if (element.name == "image") path.rect(region_of(element, {}, false, {}, context.viewport));
  if (!path.empty()) visit(path, context);
  for_each_child(element, context, [&](const XmlElement& child, const Context& outer) {
    if (const std::optional<Context> inner = enter(child, outer))
      for_each_shape(child, *inner, visit);
  });
}

Path Document::outline(const XmlElement& element, const Context& context) {
  std::string mistake;
  Path path = outline_of(element, context.viewport, mistake);
  if (!mistake.empty()) warn(element, mistake);
  spend(path.points().size());
  return path;
}

Rect Document::box_of(const XmlElement& element, Context context) {
  context.transform = {};
  Bounds all;
  for_each_shape(element, context, [&](const Path& path, const Context& inner) {
    const Bounds own = transformed(tight_bounds(path), inner.transform);
    all.add(own.low);
    all.add(own.high);
  });
  return all.low.x <= all.high.x ? rect_of(all) : Rect{};
}

void Document::warn(const XmlElement& element, const std::string& cause) {
  if (warning_.empty()) warning_ = fmt::format("line {}: {}", element.line, cause);
}

void Document::spend(std::size_t work) {
  work_ += work;
  if (work_ > kMaxWork)
    throw InputError("it has too many shapes, masks and filters to draw; flatten or simplify it");
}

}  // namespace tendril::sim::svg
