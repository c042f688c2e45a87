#include "sim/src/assets/svg/painter.h"

#include <algorithm>
#include <cmath>

#include "sim/src/assets/svg/filters.h"
#include "sim/src/assets/svg/gradients.h"
#include "sim/src/assets/svg/lines.h"
#include "sim/src/assets/svg/styles.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "support/src/base64.h"

namespace tendril::sim::svg {
namespace {

constexpr Rect kUsualRegion{-0.1, -0.1, 1.2, 1.2};  // of a mask or a filter
constexpr double kMostTilePx = 4096;
constexpr double kFilterMarginPx = 256;  // beyond the picture, from where a blur may reach in

double opacity_of(std::string_view text) { return std::clamp(length_of(text, 1, 1), 0.0, 1.0); }

bool is_visible(const Context& context) {
  return context["visibility"] != "hidden" && context["visibility"] != "collapse";
}

bool has_words(const XmlElement& element) {
  return !trimmed(element.text).empty() || std::ranges::any_of(element.children, has_words);
}

void clip_to(Canvas& canvas, const Rect& rect, const Transform& transform) {
  canvas.set_transform(transform);
  canvas.clip(Path().rect(rect));
}

class Painter {
 public:
  Painter(Document& document, Marks marks) : document_(document), marks_(marks) {}

  void draw(Canvas& canvas, const XmlElement& element, const Context& outer) {
    const std::optional<Context> context = document_.enter(element, outer);
    if (!context) return;
    const XmlElement* clip = linked(element, "clip-path", "clipPath");
    const XmlElement* mask = in_clip_ ? nullptr : linked(element, "mask", "mask");
    const XmlElement* filter = in_clip_ ? nullptr : linked(element, "filter", "filter");
    const double opacity = in_clip_ ? 1 : opacity_of(attribute(element, "opacity"));
    const Composite blend = blend_named(attribute(element, "mix-blend-mode"));
    if (opacity == 0) return;
    const std::vector<XmlElement> css_filters =
        in_clip_ ? std::vector<XmlElement>() : filter_functions(element);
    const bool is_layer = opacity < 1 || blend != Composite::kSourceOver || clip || mask ||
                          attribute(element, "isolation") == "isolate";
    const Rect box = clip || mask || filter ? document_.box_of(element, *context) : Rect{};
    canvas.save();
    canvas.set_alpha(opacity);
    canvas.set_composite(blend);
    if (is_layer) canvas.begin_layer();
    if (filter != nullptr) {
      draw_filtered(canvas, element, *context, *filter, box);
    } else if (!css_filters.empty()) {
      draw_through(canvas, element, *context, css_filters);
    } else {
      draw_content(canvas, element, *context);
    }
    if (clip) cut_to_clip(canvas, *clip, *context, box);
    if (mask) cut_to_mask(canvas, *mask, *context, box);
    if (is_layer) canvas.end_layer();
    canvas.restore();
  }

 private:
  // Editors leave links to what has been deleted, and browsers pass over them.
  const XmlElement* resource(std::string_view link, std::string_view kind) const {
    const XmlElement* target = link.starts_with("url(") ? document_.target_of(link) : nullptr;
    const bool is_usable = target != nullptr && target->name.ends_with(kind) &&
                           std::ranges::count(resources_, target) == 0;
    return is_usable ? target : nullptr;
  }
  const XmlElement* linked(const XmlElement& element, std::string_view key,
                           std::string_view kind) const {
    return resource(attribute(element, key), kind);
  }

  void draw_children(Canvas& canvas, const XmlElement& element, const Context& context) {
    document_.for_each_child(
        element, context,
        [&](const XmlElement& child, const Context& outer) { draw(canvas, child, outer); },
        [&](const Rect& area, const Transform& outer) { clip_to(canvas, area, outer); });
  }

  // A resource's children inherit from where they are written, and are placed by their `user`.
  void draw_resource(Canvas& canvas, const XmlElement& source, const Context& user,
                     const Transform& transform) {
    if (source.children.empty()) return;
    Context context = document_.around(source.children.front());
    context.transform = transform;
    context.from_page = user.from_page;
    context.viewport = user.viewport;
    context.depth = user.depth + 1;
    context.inherited["context-fill"] = user["fill"];
    context.inherited["context-stroke"] = user["stroke"];
    const bool was_in_clip = std::exchange(in_clip_, source.name == "clipPath");
    resources_.push_back(&source);
    draw_children(canvas, source, context);
    resources_.pop_back();
    in_clip_ = was_in_clip;
  }

  void draw_content(Canvas& canvas, const XmlElement& element, const Context& context) {
    canvas.save();
    draw_children(canvas, element, context);
    canvas.restore();
    if (!is_visible(context)) return;
    if ((element.name == "text" || element.name == "flowRoot") && has_words(element))
      document_.warn(element, "text is left out; to keep it, convert it to paths");
    if (element.name == "image" && !in_clip_) draw_image(canvas, element, context);
    const Path path = document_.outline(element, context);
    if (path.empty()) return;
    canvas.set_transform(context.transform);
    if (in_clip_) pay_for(canvas, Bounds{{}, {}}.grown(kFarPx), context);
    if (in_clip_) return canvas.fill(path, kWhite, rule_named(context["clip-rule"]));
    std::vector<std::string_view> order = words_of(context["paint-order"], " ");
    for (const std::string_view part : {"fill", "stroke", "markers"}) {
      if (std::ranges::count(order, part) == 0) order.push_back(part);
    }
    for (const std::string_view part : order) {
      if (part == "fill" || part == "stroke") draw_part(canvas, element, path, context, part);
      if (part == "markers") draw_markers(canvas, element, path, context);
    }
  }

  void pay_for(const Canvas& canvas, const Bounds& drawn, const Context& context) {
    constexpr double kPixelsPerWork = 2048;
    const Rect seen = rect_of(transformed(drawn, context.transform));
    document_.spend(static_cast<std::size_t>(std::min<double>(seen.width, canvas.size().width) *
                                             std::min<double>(seen.height, canvas.size().height) /
                                             kPixelsPerWork));
  }

  bool takes_next_mark() {
    if (!resources_.empty() || marks_ == Marks::kAll) return true;
    return std::exchange(is_first_mark_, false) == (marks_ == Marks::kFirst);
  }

  void draw_part(Canvas& canvas, const XmlElement& element, const Path& path,
                 const Context& context, std::string_view part) {
    std::string_view name = context[part];
    if (name.starts_with("context-")) name = context[name];
    const XmlElement* server = resource(name, "Gradient");
    if (server == nullptr) server = resource(name, "pattern");
    if (name.starts_with("url(")) name = trimmed(name.substr(name.find(')') + 1));
    const std::optional<Color> color = server != nullptr ? kWhite : color_of(name, context);
    const Stroke pen = part == "stroke" ? stroke_of(element, path, context) : Stroke{};
    if (!color || !(pen.width > 0) || !takes_next_mark()) return;
    pay_for(canvas, bounds_of(path.points()).grown(pen.width), context);
    canvas.save();
    canvas.set_alpha(opacity_of(context[part == "fill" ? "fill-opacity" : "stroke-opacity"]));
    canvas.set_transform(context.transform);
    // A gradient has coordinates of its own, so it is laid into the shape afterwards.
    if (server != nullptr) canvas.begin_layer();
    if (part == "fill") {
      canvas.fill(path, *color, rule_named(context["fill-rule"]));
    } else if (attribute(element, "vector-effect") == "non-scaling-stroke") {
      canvas.set_transform(context.from_page);
      const Transform to_page =
          context.from_page.inverse().value_or(Transform{}) * context.transform;
      canvas.stroke(with_dots_opened(Path().append(path, to_page), pen.width), *color, pen);
    } else {
      canvas.stroke(with_dots_opened(path, pen.width), *color, pen);
    }
    if (server != nullptr) {
      lay_in(canvas, PaintServer(document_, *server), context, tight_bounds(path),
             part == "fill" ? 0 : pen.width * std::max(pen.miter_limit, 2.0) / 2);
      canvas.end_layer();
    }
    canvas.restore();
  }

  void lay_in(Canvas& canvas, const PaintServer& server, const Context& context, const Bounds& box,
              double reach_px) {
    const Bounds area = box.grown(reach_px + 2 / largest_stretch(context.transform));
    const std::optional<PlacedPaint> placed =
        server.own.name == "pattern"
            ? pattern_of(server, rect_of(box), context)
            : gradient_of(document_, server, rect_of(box), area, context.viewport);
    const auto [paint, to_user] = placed.value_or(PlacedPaint{Color{0, 0, 0, 0}});
    canvas.set_composite(Composite::kSourceIn);
    canvas.set_transform(context.transform * to_user);
    canvas.fill_rect(rect_of(transformed(area, to_user.inverse().value_or(Transform{}))), paint);
  }

  std::optional<PlacedPaint> pattern_of(const PaintServer& server, const Rect& box,
                                        const Context& context) {
    const XmlElement& own = server.own;
    const Rect tile = region_of(own, {}, attribute(own, "patternUnits") != "userSpaceOnUse", box,
                                context.viewport);
    const Transform to_user =
        parse_transform(attribute(own, "patternTransform")).value_or(Transform{});
    if (tile.width <= 0 || tile.height <= 0 || !to_user.inverse()) return std::nullopt;
    const double scale = largest_stretch(context.transform * to_user);
    const auto texels = [&](double side) {
      return static_cast<int>(side * scale < kMostTilePx ? std::max(1.0, std::round(side * scale))
                                                         : kMostTilePx);
    };
    const PixelSize size{texels(tile.width), texels(tile.height)};
    Transform to_texels = Transform::scaling(size.width / tile.width, size.height / tile.height);
    if (const std::optional<Rect> view = view_box_of(own)) {
      to_texels = to_texels * fit_view_box(own, *view, {tile.width, tile.height});
    } else if (attribute(own, "patternContentUnits") == "objectBoundingBox") {
      to_texels = to_texels * Transform::scaling(box.width, box.height);
    }
    const Image image = picture_of(document_, size, [&](Canvas& canvas) {
      if (std::ranges::count(resources_, server.parent_of_content) == 0)
        draw_resource(canvas, *server.parent_of_content, context, to_texels);
    });
    document_.spend(image.pixels().size() / 16);  // it is kept until the picture is drawn
    return PlacedPaint{
        Pattern{Texture(image),
                Repeat::kBoth,
                {tile.width / size.width, 0, 0, tile.height / size.height, tile.x, tile.y}},
        to_user};
  }

  void draw_markers(Canvas& canvas, const XmlElement& element, const Path& path,
                    const Context& context) {
    if (element.name != "path" && element.name.find("line") == std::string::npos &&
        element.name != "polygon")
      return;
    const std::array markers{resource(context["marker-start"], "marker"),
                             resource(context["marker-mid"], "marker"),
                             resource(context["marker-end"], "marker")};
    if (std::ranges::count(markers, nullptr) == 3) return;
    const std::vector<Vertex> vertices = vertices_of(path, written_verbs(element));
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const XmlElement* marker = markers[i == 0 ? 0 : i + 1 < vertices.size() ? 1 : 2];
      if (marker != nullptr) draw_marker(canvas, *marker, vertices[i], i == 0, context);
    }
  }

  void draw_marker(Canvas& canvas, const XmlElement& marker, Vertex vertex, bool is_start,
                   const Context& context) {
    const auto number = [&](std::string_view name, double usual) {
      return length_of(attribute(marker, name), 1, usual);
    };
    const std::string_view orient = attribute(marker, "orient");
    if (!orient.starts_with("auto")) vertex.way = direction(number("orient", 0));
    if (is_start && orient == "auto-start-reverse") vertex.way = -vertex.way;
    const double unit = attribute(marker, "markerUnits") == "userSpaceOnUse"
                            ? 1
                            : length_of(context["stroke-width"], context.diagonal(), 1);
    const Point size{number("markerWidth", 3), number("markerHeight", 3)};
    const std::optional<Rect> view = view_box_of(marker);
    const Transform fit = view ? fit_view_box(marker, *view, size) : Transform{};
    const Transform place = context.transform * placed(vertex.at, vertex.way * unit) *
                            Transform::translation(-fit({number("refX", 0), number("refY", 0)}));
    canvas.save();
    if (const auto overflow = attribute(marker, "overflow");
        overflow != "visible" && overflow != "auto")
      clip_to(canvas, {0, 0, size.x, size.y}, place);
    if (marks_ != Marks::kFirst) draw_resource(canvas, marker, context, place * fit);
    canvas.restore();
  }

  void draw_image(Canvas& canvas, const XmlElement& element, const Context& context) {
    if (!images_.contains(&element)) {
      std::optional<Texture>& texture = images_[&element];
      try {
        texture.emplace(document_.decode_image(bytes_of_data_url(attribute(element, "href"))));
      } catch (const InputError&) {
        document_.warn(element, "an image is left out; embed it as a PNG or a JPEG");
      }
      if (texture)
        document_.spend(static_cast<std::size_t>(texture->width()) * texture->height() / 16);
    }
    const std::optional<Texture>& texture = images_.at(&element);
    if (!texture || !takes_next_mark()) return;
    const Rect whole{0, 0, 1.0 * texture->width(), 1.0 * texture->height()};
    Rect area = region_of(element, {}, false, {}, context.viewport);
    if (area.width <= 0)
      area.width = area.height > 0 ? area.height * whole.width / whole.height : whole.width;
    if (area.height <= 0) area.height = area.width * whole.height / whole.width;
    pay_for(canvas, bounds_of(area), context);
    canvas.save();
    clip_to(canvas, area, context.transform);
    canvas.translate({area.x, area.y});
    canvas.transform(fit_view_box(element, whole, {area.width, area.height}));
    canvas.set_smoothing(context["image-rendering"] != "pixelated" &&
                         context["image-rendering"] != "optimizeSpeed");
    canvas.draw_image(*texture, whole);
    canvas.restore();
  }

  void cut_to_clip(Canvas& canvas, const XmlElement& clip, const Context& context,
                   const Rect& box) {
    Transform transform =
        context.transform * parse_transform(attribute(clip, "transform")).value_or(Transform{});
    if (attribute(clip, "clipPathUnits") == "objectBoundingBox")
      transform = transform * from_shares_of(box);
    canvas.set_composite(Composite::kDestinationIn);
    canvas.begin_layer();
    draw_resource(canvas, clip, context, transform);
    canvas.end_layer();
    resources_.push_back(&clip);
    if (const XmlElement* next = linked(clip, "clip-path", "clipPath"))
      cut_to_clip(canvas, *next, context, box);
    resources_.pop_back();
  }

  // Draws the part of the picture under `region` apart, lets `change` have it, and puts it back.
  void draw_apart(Canvas& canvas, const Rect& region, const Context& context, double margin_px,
                  const std::function<void(Canvas&, const Context&)>& draw_it,
                  const std::function<void(Image&)>& change) {
    const Bounds seen = transformed(bounds_of(region), context.transform);
    const auto within = [&](double at, int side) {
      return std::clamp(at, -margin_px, side + margin_px);
    };
    const auto [width, height] = canvas.size();
    const Point corner{std::floor(within(seen.low.x, width)),
                       std::floor(within(seen.low.y, height))};
    const Point size{std::max(1.0, std::ceil(within(seen.high.x, width)) - corner.x),
                     std::max(1.0, std::ceil(within(seen.high.y, height)) - corner.y)};
    const Context moved = context.moved(Transform::translation(-corner));
    Image image = picture_of(document_, {static_cast<int>(size.x), static_cast<int>(size.y)},
                             [&](Canvas& apart) {
                               clip_to(apart, region, moved.transform);
                               if (region.width > 0 && region.height > 0) draw_it(apart, moved);
                             });
    change(image);
    document_.spend(image.pixels().size() / 16);
    canvas.set_transform({});
    canvas.draw_image(Texture(image), {corner.x, corner.y, size.x, size.y});
  }

  void cut_to_mask(Canvas& canvas, const XmlElement& mask, const Context& context,
                   const Rect& box) {
    const Transform units = attribute(mask, "maskContentUnits") == "objectBoundingBox"
                                ? from_shares_of(box)
                                : Transform{};
    canvas.set_composite(Composite::kDestinationIn);
    draw_apart(
        canvas,
        region_of(mask, kUsualRegion, attribute(mask, "maskUnits") != "userSpaceOnUse", box,
                  context.viewport),
        context, 0,
        [&](Canvas& apart, const Context& moved) {
          draw_resource(apart, mask, moved, moved.transform * units);
        },
        [&](Image& image) {
          if (attribute(mask, "mask-type") == "alpha") return;
          for (Color& pixel : image.pixels())
            pixel.a = static_cast<std::uint8_t>((54 * pixel.r + 183 * pixel.g + 19 * pixel.b) *
                                                pixel.a / (256 * 255));
        });
  }

  void draw_filtered(Canvas& canvas, const XmlElement& element, const Context& context,
                     const XmlElement& filter, const Rect& box) {
    const Transform units = attribute(filter, "primitiveUnits") == "objectBoundingBox"
                                ? from_shares_of(box)
                                : Transform{};
    const Rect region =
        region_of(filter, kUsualRegion, attribute(filter, "filterUnits") != "userSpaceOnUse", box,
                  context.viewport);
    canvas.save();
    clip_to(canvas, region, context.transform);
    draw_apart(
        canvas, region, context, kFilterMarginPx,
        [&](Canvas& apart, const Context& moved) { draw_content(apart, element, moved); },
        [&](Image& image) {
          image = filtered(document_, filter, filter.children, image, context.transform * units);
        });
    canvas.restore();
  }

  // CSS's filters have no region, and work in sRGB.
  void draw_through(Canvas& canvas, const XmlElement& element, const Context& context,
                    const std::vector<XmlElement>& steps) {
    const std::optional<Transform> from_px = context.transform.inverse();
    if (!from_px) return;
    const Bounds picture{{}, {1.0 * canvas.size().width, 1.0 * canvas.size().height}};
    const Bounds drawn =
        transformed(bounds_of(document_.box_of(element, context)), context.transform);
    const Bounds region = overlap(drawn.grown(kFilterMarginPx), picture.grown(kFilterMarginPx));
    draw_apart(
        canvas, rect_of(transformed(region, *from_px)), context, kFilterMarginPx,
        [&](Canvas& apart, const Context& moved) { draw_content(apart, element, moved); },
        [&](Image& image) {
          image = filtered(document_, element, steps, image, context.transform);
        });
  }

  Document& document_;
  Marks marks_;
  bool is_first_mark_ = true;
  bool in_clip_ = false;
  std::vector<const XmlElement*> resources_;  // that are being drawn
  std::map<const XmlElement*, std::optional<Texture>> images_;
};

}  // namespace

Image paint(Document& document, const Rect& area, PixelSize size, Marks marks) {
  const Transform to_picture =
      Transform::scaling(size.width / area.width, size.height / area.height) *
      Transform::translation({-area.x, -area.y});
  return picture_of(document, size, [&](Canvas& canvas) {
    Painter(document, marks).draw(canvas, document.root(), document.outside(to_picture));
  });
}

}  // namespace tendril::sim::svg
