// An SVG file's structure: its page, its links, and what each element inherits.

#pragma once

#include <functional>
#include <map>
#include <optional>

#include "sim/src/assets/svg/elements.h"
#include "sim/src/assets/svg/svg_file.h"

namespace tendril::sim::svg {

struct Context {
  std::map<std::string_view, std::string_view> inherited{{"fill", "black"}, {"color", "black"}};
  Transform transform;  // to the picture that is being drawn
  Transform from_page;  // likewise
  Point viewport;
  const XmlElement* user = nullptr;  // the <use> that brings the element in, if one does
  int depth = 0;

  // Empty if it has no value.
  std::string_view operator[](std::string_view name) const {
    const auto found = inherited.find(name);
    return found == inherited.end() ? "" : found->second;
  }
  double diagonal() const { return length(viewport) / std::sqrt(2.0); }
  Context moved(const Transform& by) const;
};

// Its functions throw InputError, without a place, only past a limit.
class Document {
 public:
  // Also throws for what is not SVG.
  Document(std::string_view bytes, ImageDecoder decoder);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  const ImageDecoder decode_image;

  const XmlElement& root() const { return root_; }
  // What a browser shows of it, in CSS pixels; without a size or a viewBox, all that it draws.
  const Rect& page() const { return page_; }
  bool states_its_page() const { return states_its_page_; }
  // What the root is entered from. `to_picture` takes the page there.
  Context outside(const Transform& to_picture) const;

  // Of `#id` or `url(#id)`; null if it is not in this file.
  const XmlElement* target_of(std::string_view link) const;
  // By its id, or else by its label in Inkscape.
  const XmlElement* named(std::string_view name) const;
  // The context that an element is entered from where it is written.
  Context around(const XmlElement& element);

  // Empty if it is not displayed there.
  std::optional<Context> enter(const XmlElement& element, Context outer);
  // Likewise, displayed or not.
  Context inherit(const XmlElement& element, Context outer);
  // Visits what an entered element holds or uses. `clip` gets its viewport first, if it has one.
  using Visit = std::function<void(const XmlElement&, const Context&)>;
  void for_each_child(const XmlElement& element, Context context, const Visit& visit,
                      const std::function<void(const Rect&, const Transform&)>& clip = {});
  // Visits each shape at or under an entered element, with the context inside it.
  void for_each_shape(const XmlElement& element, const Context& context,
                      const std::function<void(const Path&, const Context&)>& visit);

  Path outline(const XmlElement& element, const Context& context);
  // Of an entered element's outlines, in its own coordinates.
  Rect box_of(const XmlElement& element, Context context);

  // Only the first is kept.
  void warn(const XmlElement& element, const std::string& cause);
  const std::string& warning() const { return warning_; }
  // Each unit takes about as long as a point of a path.
  void spend(std::size_t work);

 private:
  void index(const XmlElement& element);
  void measure_page();
  Context open_viewport(const XmlElement& element, Context context, Rect& area) const;

  XmlElement root_;
  std::map<std::string_view, const XmlElement*> ids_;
  std::map<std::string_view, const XmlElement*> labels_;
  std::map<const XmlElement*, const XmlElement*> parents_;
  std::vector<const XmlElement*> uses_;  // that are being visited
  Rect page_;
  bool states_its_page_ = true;
  std::string warning_;
  std::size_t work_ = 0;
};

// Of its curves themselves, however small its units are.
Bounds tight_bounds(const Path& path);

// As `currentColor` and CSS have it.
std::optional<Color> color_of(std::string_view text, const Context& context);

}  // namespace tendril::sim::svg
