#include "sim/src/assets/svg/marks.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <utility>

#include "sim/src/assets/svg/elements.h"
#include "sim/src/assets/svg/styles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/geometry/polyline.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr int kMaxDepth = 128;
constexpr std::size_t kMaxVisits = 500'000;  // of elements and of their points
// Anything fainter is a shadow or a guide, and no part of a silhouette.
constexpr double kLeastOpacity = 0.25;

constexpr std::string_view kInherited[] = {"fill",
                                           "fill-rule",
                                           "fill-opacity",
                                           "clip-rule",
                                           "color",
                                           "visibility",
                                           "stroke",
                                           "stroke-opacity",
                                           "stroke-width",
                                           "stroke-linecap",
                                           "stroke-linejoin",
                                           "stroke-miterlimit",
                                           "stroke-dasharray",
                                           "stroke-dashoffset"};

struct Context {
  std::map<std::string_view, std::string_view> inherited{{"fill", "black"}, {"color", "black"}};
  Transform transform;
  Point viewport;
  double opacity = 1;
  bool in_clip = false;
  int depth = 0;
  std::vector<std::shared_ptr<const Marks>> stencils;

  std::string_view operator[](std::string_view name) const {
    const auto found = inherited.find(name);
    return found == inherited.end() ? "" : found->second;
  }
};

Stroke stroke_in(const Context& context) {
  const std::string_view cap = context["stroke-linecap"];
  const std::string_view join = context["stroke-linejoin"];
  const std::string_view dashes = context["stroke-dasharray"];
  return {length_of(context["stroke-width"], length(context.viewport) / std::sqrt(2.0), 1),
          cap == "round"    ? LineCap::kRound
          : cap == "square" ? LineCap::kSquare
                            : LineCap::kButt,
          join == "round"   ? LineJoin::kRound
          : join == "bevel" ? LineJoin::kBevel
                            : LineJoin::kMiter,
          length_of(context["stroke-miterlimit"], 1, 4),
          number_list(dashes == "none" ? "" : dashes),
          length_of(context["stroke-dashoffset"], 1)};
}

bool has_words(const XmlElement& element) {
  return !trimmed(element.text).empty() || std::ranges::any_of(element.children, has_words);
}

class Walker {
 public:
  explicit Walker(const XmlElement& root) { note_ids(root); }

  int line() const { return line_; }
  int text_line() const { return text_line_; }

  // `user` is the <use> that brings the element in, if one does.
  void visit(const XmlElement& element, Context context, Marks& marks,
             const XmlElement* user = nullptr) {
    const std::string& name = element.name;
    const bool is_viewport = name == "svg" || (name == "symbol" && user != nullptr);
    const bool is_group = is_viewport || name == "g" || name == "a" || name == "switch";
    line_ = element.line;
    if (attribute(element, "display") == "none") return;
    const Path outline = outline_of(element, context.viewport);
    spend(1 + outline.points().size());
    if (!is_group && outline.empty() && name != "use" && name != "text") return;
    enter(element, context);
    if (name == "use") context.transform = context.transform * offset_of(element, context);
    for (const std::string_view stencil : {"clip-path", "mask"})
      add_stencil(attribute(element, stencil), outline, context);

    if (name == "use") {
      const std::string_view link = attribute(element, "href");
      const XmlElement* target = target_of(link);
      if (target == nullptr) throw InputError(in_quotes(link) + " is not in this file");
      visit(*target, context, marks, &element);
    } else if (is_group) {
      if (is_viewport && context.depth > 1) open_viewport(element, user, context);
      for (const XmlElement& child : element.children) {
        // Illustrator offers its own data first.
        if (name == "switch" && child.attributes.contains("requiredExtensions")) continue;
        visit(child, context, marks);
        if (name == "switch") break;
      }
    } else if (context["visibility"] != "hidden" && context["visibility"] != "collapse") {
      if (name == "text" && text_line_ == 0 && has_words(element)) text_line_ = element.line;
      if (!outline.empty()) paint(outline, context, marks);
    }
  }

 private:
  void note_ids(const XmlElement& element) {
    if (const std::string_view id = attribute(element, "id"); !id.empty())
      ids_.emplace(id, &element);
    for (const XmlElement& child : element.children) note_ids(child);
  }

  void spend(std::size_t visits) {
    visits_ += visits;
    if (visits_ > kMaxVisits)
      throw InputError("it is past the limit of 500,000 elements and points");
  }

  // Of `#id` or `url(#id)`; null if it is not in this file.
  const XmlElement* target_of(std::string_view link) const {
    const std::string_view id = link.substr(link.find('#') + 1);
    const auto found = ids_.find(id.substr(0, id.find_first_of("\"')")));
    return found == ids_.end() ? nullptr : found->second;
  }

  static Transform offset_of(const XmlElement& element, const Context& context) {
    return Transform::translation({length_of(attribute(element, "x"), context.viewport.x),
                                   length_of(attribute(element, "y"), context.viewport.y)});
  }

  static void enter(const XmlElement& element, Context& context) {
    if (++context.depth > kMaxDepth) throw InputError("an element refers to itself");
    for (const std::string_view name : kInherited) {
      const std::string_view value = attribute(element, name);
      if (!value.empty() && value != "inherit") context.inherited[name] = value;
    }
    context.opacity *= length_of(attribute(element, "opacity"), 1, 1);
    context.transform = context.transform * parse_transform(attribute(element, "transform"));
  }

  static void open_viewport(const XmlElement& element, const XmlElement* user, Context& context) {
    const auto side = [&](std::string_view name, double whole) {
      const double own = length_of(attribute(element, name), whole, whole);
      return user != nullptr ? length_of(attribute(*user, name), whole, own) : own;
    };
    const Point size{side("width", context.viewport.x), side("height", context.viewport.y)};
    context.transform = context.transform * offset_of(element, context);
    const std::string_view overflow = attribute(element, "overflow");
    if (overflow != "visible" && overflow != "auto") {
      context.stencils.push_back(std::make_shared<const Marks>(
          Marks{{Path().rect({0, 0, size.x, size.y}), context.transform}}));
    }
    const Rect box = view_box_of(element).value_or(Rect{0, 0, size.x, size.y});
    context.transform = context.transform * fit_view_box(element, box, size);
    context.viewport = {box.width, box.height};
  }

  void add_stencil(std::string_view link, const Path& outline, Context& context) {
    // Editors leave links to clips that have been deleted, and browsers pass over them.
    const XmlElement* target = link.starts_with("url(") ? target_of(link) : nullptr;
    if (target == nullptr) return;
    const XmlElement& source = *target;
    Context inner{
        .transform = context.transform, .viewport = context.viewport, .depth = context.depth};
    inner.in_clip = source.name == "clipPath";
    if (attribute(source, inner.in_clip ? "clipPathUnits" : "maskContentUnits") ==
        "objectBoundingBox") {
      if (outline.empty())
        throw InputError("a group's clip or mask must be in userSpaceOnUse units");
      const Rect box = rect_of(bounds_of(outline));
      inner.transform = inner.transform * Transform{box.width, 0, 0, box.height, box.x, box.y};
    }
    enter(source, inner);
    Marks marks;
    for (const XmlElement& child : source.children) visit(child, inner, marks);
    // Figma's masks go by opacity alone.
    for (Mark& mark : marks) {
      if (attribute(source, "mask-type") == "alpha") mark.color.reset();
    }
    context.stencils.push_back(std::make_shared<const Marks>(std::move(marks)));
  }

  void paint(const Path& outline, const Context& context, Marks& marks) {
    spend(context.stencils.size());
    Mark mark{.path = outline, .transform = context.transform, .stencils = context.stencils};
    if (context[context.in_clip ? "clip-rule" : "fill-rule"] == "evenodd")
      mark.rule = FillRule::kEvenOdd;
    if (context.in_clip) return marks.push_back(std::move(mark));
    for (const std::string part : {"fill", "stroke"}) {
      const std::string paint = lower_case(context[part]);
      if (paint.empty() || paint == "none") continue;
      mark.color = parse_color(paint == "currentcolor" ? context["color"] : paint);
      const double opacity = context.opacity * length_of(context[part + "-opacity"], 1, 1) *
                             mark.color.value_or(kWhite).a / 255;
      if (part == "stroke") mark.stroke = stroke_in(context);
      if (opacity >= kLeastOpacity) marks.push_back(mark);
    }
  }

  std::map<std::string_view, const XmlElement*> ids_;
  std::size_t visits_ = 0;
  int line_ = 0;
  int text_line_ = 0;
};

}  // namespace

Artwork artwork_of(const XmlElement& root) {
  if (root.name != "svg")
    throw InputError("this is XML, but not SVG: it does not start with <svg>");
  Walker walker(root);
  try {
    Artwork artwork{.page = view_box_of(root)};
    const Point size{length_of(attribute(root, "width"), 0),
                     length_of(attribute(root, "height"), 0)};
    Context context{.viewport = {300, 150}};
    if (size.x > 0 && size.y > 0 && !artwork.page) artwork.page = {0, 0, size.x, size.y};
    if (artwork.page) context.viewport = {artwork.page->width, artwork.page->height};
    if (size.x > 0 && size.y > 0) {
      context.transform = fit_view_box(root, *artwork.page, size);
      artwork.page = rect_of(transformed(bounds_of(*artwork.page), context.transform));
    }
    walker.visit(root, context, artwork.marks);
    artwork.text_line = walker.text_line();
    return artwork;
  } catch (const InputError& error) {
    throw InputError(fmt::format("line {}: {}", std::max(root.line, walker.line()), error.cause()));
  }
}

}  // namespace tendril::sim
