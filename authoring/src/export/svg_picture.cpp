// Each item becomes one element in its own coordinates, so curves stay curves. What it refers to is
// defined just before it.

#include "authoring/src/export/svg_picture.h"

#include <fmt/core.h>
#include <tendril/error.h>
#include <tendril/raster/canvas.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <map>
#include <utility>

#include "authoring/src/export/flat_mesh.h"
#include "authoring/src/export/frame_file.h"
#include "raster/src/color/css_color.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/record/vocabulary.h"
#include "raster/src/texture/texture_data.h"
#include "sim/src/geometry/colors.h"
#include "support/src/base64.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using raster::Index;
using raster::Item;
using raster::kNone;

constexpr std::size_t kMaxBytes = std::size_t{256} << 20;

// Viewers work in single precision.
std::string text_of(double number) { return fmt::format("{:.7g}", number + 0.0); }
std::string text_of(Point p) { return text_of(p.x) + " " + text_of(p.y); }

template <typename Value>
std::string attribute(std::string_view name, const Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return fmt::format(R"( {}="{}")", name, text_of(value));
  } else {
    return fmt::format(R"( {}="{}")", name, value);
  }
}

std::string matrix(std::string_view name, const Transform& t) {
  if (t == Transform()) return "";
  return attribute(name, fmt::format("matrix({} {} {})", text_of({t.a, t.b}), text_of({t.c, t.d}),
                                     text_of({t.e, t.f})));
}

std::string box(const Rect& r) {
  return attribute("x", r.x) + attribute("y", r.y) + attribute("width", r.width) +
         attribute("height", r.height);
}

std::string view_box(const Rect& r) {
  return attribute("viewBox", text_of({r.x, r.y}) + " " + text_of({r.width, r.height}));
}

std::string colored(std::string_view name, std::string_view opacity_name, Color c) {
  return attribute(name, raster::hex_of(c, raster::HexAlpha::kNever)) +
         (c.a < 255 ? attribute(opacity_name, c.a / 255.0) : "");
}

std::string path_data(raster::PathView path) {
  constexpr std::pair<char, std::size_t> kVerbs[] = {
      {'M', 1}, {'L', 1}, {'Q', 2}, {'C', 3}, {'Z', 0}};
  std::string data;
  for (const Path::Verb verb : path.verbs) {
    const auto [letter, count] = kVerbs[static_cast<int>(verb)];
    data += letter;
    for (std::size_t i = 0; i < count; ++i) data += (i > 0 ? " " : "") + text_of(path.points[i]);
    path.points = path.points.subspan(count);
  }
  return attribute("d", data);
}

bool is_light(const Item& item) { return item.composite == Composite::kLighter; }

// Whether all the `area` is opaque before any light is added to it.
bool is_lit_on_opaque(const raster::ListData& list, const PixelRect& area) {
  int depth = 0;
  const auto first_light = std::ranges::find_if(list.items, [&](const Item& item) {
    return std::exchange(depth, depth + item.layers_opened()) == 0 && is_light(item);
  });
  if (first_light == list.items.end()) return false;
  auto before = std::make_shared<raster::ListData>(list);
  before->items.resize(first_light - list.items.begin());
  Image image({area.width, area.height});
  Renderer({.threads = 1}).render(raster::ListData::share(before), image, area.x, area.y);
  return is_opaque(image);
}

class SvgWriter {
 public:
  explicit SvgWriter(const raster::ListData& list) : list_(list) {}

  std::string write(const PixelRect& area) && {
    const Rect shown{1.0 * area.x, 1.0 * area.y, 1.0 * area.width, 1.0 * area.height};
    area_ = area;
    out_ = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(width="{}" height="{}"{} style="isolation:isolate">)"
        "\n",
        area.width, area.height, view_box(shown));
    // Only browsers can add. The others skip this rule, and are left with the nearest blend.
    if (std::ranges::any_of(list_.items, is_light)) {
      out_ += R"(<style>@supports (mix-blend-mode:plus-lighter){)"
              R"(.light{mix-blend-mode:plus-lighter!important}}</style>)"
              "\n";
    }
    for (std::size_t i = 0; i < list_.clips.size(); ++i) {
      const raster::Clip& clip = list_.clips[i];
      out_ += fmt::format("<clipPath id=\"clip{}\"{}><path{}{}{}/></clipPath>\n", i,
                          clipped(clip.parent), path_data(list_.view(clip.path)),
                          matrix("transform", clip.transform),
                          clip.rule == FillRule::kEvenOdd ? R"( clip-rule="evenodd")" : "");
    }
    if (needs_pixels(list_.items)) {
      write_as_pixels({raster::BeginLayer{}}, list_.items);
      return std::move(out_ += "</svg>\n");
    }
    const bool is_opaque = is_lit_on_opaque(list_, area);
    int depth = 0;
    std::string light;  // the id of the one that is being written
    for (std::size_t i = 0; i < list_.items.size(); ++i) {
      Item item = list_.items[i];
      if (depth == 0 && is_opaque && is_light(item) && !casts_shadow(item)) {
        light = new_id("light");
        out_ += "<defs><g" + attribute("id", light) + "><rect" + box(shown) + "/>\n";
        item.composite = Composite::kSourceOver;
      }
      if (const std::span<const Item> inside = needing_pixels(i); !inside.empty()) {
        write_as_pixels(item, inside);
        i += inside.size() + 1;
      } else {
        write_item(item);
        depth += item.layers_opened();
      }
      if (depth == 0 && !light.empty()) add_light(std::exchange(light, ""));
      if (out_.size() > kMaxBytes)
        throw InputError("as SVG, this frame is past the limit of 256 MB");
    }
    return std::move(out_ += "</svg>\n");
  }

 private:
  [[noreturn]] void refuse(const Item& item, const std::string& what) const {
    const bool is_named = item.object != kNone && !list_.objects[item.object].empty();
    throw InputError(
        fmt::format("SVG cannot express the {}; {}write a PNG",
                    is_named ? what + " of " + in_quotes(list_.objects[item.object]) : what,
                    is_named ? "leave that object out with --only, or " : ""));
  }

  bool casts_shadow(const Item& item) const {
    const auto* layer = std::get_if<raster::BeginLayer>(&item.content);
    return layer != nullptr && layer->effects != kNone &&
           list_.effects[layer->effects].effects.casts_shadow();
  }

  // Light L, on black, dodges what is behind it to B / (1 - L). Screening that with L again gives
  // exactly B + L, out of two blends that every viewer has.
  void add_light(const std::string& id) {
    out_ += "</g></defs>\n";
    for (const char* blend : {"color-dodge", "screen"}) {
      out_ += fmt::format(R"(<g style="mix-blend-mode:{}"><use xlink:href="#{}"/></g>)", blend, id);
    }
    out_ += "\n";
  }

  static std::string clipped(Index clip) {
    return clip == kNone ? "" : attribute("clip-path", fmt::format("url(#clip{})", clip));
  }

  std::string blend_style(const Item& item) const {
    using enum Composite;
    if (item.composite == kSourceOver) return "";
    if (item.composite == kLighter) return "mix-blend-mode:screen;";
    const std::string name(raster::kCompositeNames[static_cast<int>(item.composite)]);
    if (item.composite < kMultiply) refuse(item, name + " compositing");
    return "mix-blend-mode:" + name + ";";
  }

  // The attributes that composite an item.
  std::string group_of(const Item& item, const std::string& own_style = "") const {
    const std::string style =
        blend_style(item) + own_style + (item.smoothing ? "" : "image-rendering:pixelated;");
    return clipped(item.clip) + (item.alpha < 255 ? attribute("opacity", item.alpha / 255.0) : "") +
           (is_light(item) ? R"( class="light")" : "") +
           (style.empty() ? "" : attribute("style", style));
  }

  void write_item(const Item& item) {
    const std::string placement = matrix("transform", item.transform);
    const auto add = [&](const std::string& element) {
      const std::string group = group_of(item);
      out_ += (group.empty() ? element : "<g" + group + ">" + element + "</g>") + "\n";
    };
    const auto add_path = [&](const std::string& looks, const raster::PathView& path) {
      add("<path" + placement + looks + path_data(path) + "/>");
    };
    raster::match(
        item.content,
        [&](const raster::FillItem& fill) {
          const char* rule = fill.rule == FillRule::kEvenOdd ? R"( fill-rule="evenodd")" : "";
          add_path(paint_of(item, "fill", fill.ink) + rule, list_.view(fill.path));
        },
        [&](const raster::StrokeItem& stroke) {
          add_path(paint_of(item, "stroke", stroke.ink) + pen_of(list_.style_of(stroke)),
                   list_.view(stroke.path));
        },
        [&](raster::ImageItem drawn) {
          const raster::ImageRecord& image = list_.images[drawn.image];
          const std::string use = use_of(list_.textures[image.texture]);
          add(fmt::format(R"(<g{}><svg{}{} preserveAspectRatio="none">{}</svg></g>)", placement,
                          box(image.to), view_box(image.from_texels), use));
        },
        [&](raster::MeshItem drawn) {
          const std::optional<FlatMesh> flat = flattened(list_.meshes[drawn.mesh], list_);
          if (!flat) refuse(item, "bent or shaded mesh");
          add_path(flat->tile
                       ? attribute("fill", pattern(Texture(*flat->tile), flat->tile_transform))
                       : colored("fill", "fill-opacity", flat->color),
                   {flat->triangles.verbs(), flat->triangles.points()});
        },
        [&](raster::BeginLayer layer) {
          const raster::EffectsRecord record =
              layer.effects == kNone ? raster::EffectsRecord{} : list_.effects[layer.effects];
          const std::string filter = record.bloom           ? filter_of(*record.bloom)
                                     : record.effects.any() ? filter_of(item, record.effects)
                                                            : "";
          out_ += "<g" + filter + group_of(item, "isolation:isolate;") + ">\n";
        },
        [&](raster::DotsItem drawn) { write_dots(item, *list_.dots[drawn.dots]); },
        [&](raster::LightItem) { write_light(item); }, [&](raster::EndLayer) { out_ += "</g>\n"; });
  }

  // The inside of the layer that starts there, if SVG has nothing like what it does: lighting what
  // is translucent, or rippling.
  std::span<const Item> needing_pixels(std::size_t first) const {
    if (!list_.items[first].is<raster::BeginLayer>()) return {};
    const std::span<const Item> inside = raster::inside_of(std::span(list_.items).subspan(first));
    const raster::EffectsRecord* own = record_of(list_.items[first]);
    return (own != nullptr && own->ripple) || needs_pixels(inside) ? inside
                                                                   : std::span<const Item>();
  }

  const raster::EffectsRecord* record_of(const Item& item) const {
    const auto* layer = std::get_if<raster::BeginLayer>(&item.content);
    return layer == nullptr || layer->effects == kNone ? nullptr : &list_.effects[layer->effects];
  }

  bool needs_pixels(std::span<const Item> items) const {
    int depth = 0;
    for (std::size_t i = 0; i < items.size(); depth += items[i++].layers_opened()) {
      if (depth > 0) continue;
      const raster::EffectsRecord* record = record_of(items[i]);
      if (record != nullptr && record->ripple && items[i].composite == Composite::kSourceAtop)
        return true;
      if (items[i].is<raster::LightItem>() && !is_opaque(pixels_of(items.first(i)))) return true;
    }
    return false;
  }

  Image pixels_of(std::span<const Item> items) const {
    auto part = std::make_shared<raster::ListData>(list_);
    part->items.assign(items.begin(), items.end());
    Image image({area_.width, area_.height});
    Renderer({.threads = 1}).render(raster::ListData::share(part), image, area_.x, area_.y);
    return image;
  }

  std::string placed(const Image& image) {
    return "<g" + matrix("transform", Transform::translation({1.0 * area_.x, 1.0 * area_.y})) +
           ">" + use_of(Texture(image)) + "</g>";
  }

  void write_as_pixels(const Item& layer, std::span<const Item> inside) {
    std::vector<Item> items{Item{layer.content}};
    items.insert(items.end(), inside.begin(), inside.end());
    items.push_back({raster::EndLayer{}});
    const std::string image = placed(pixels_of(items));
    out_ += "<g" + group_of(layer) + ">" + image + "</g>\n";
  }

  // Over what is opaque, light up to 1 multiplies. Dodging by 1 - 1 / L multiplies by the rest.
  void write_light(const Item& light) {
    Canvas canvas(list_.size);
    canvas.fill_rect({0, 0, 1.0 * list_.size.width, 1.0 * list_.size.height}, Color{127, 127, 127});
    canvas.illuminate(list_.lightings[std::get<raster::LightItem>(light.content).lighting]->given);
    Image dims({area_.width, area_.height});
    Renderer({.threads = 1}).render(canvas.finish(), dims, area_.x, area_.y);
    Image boosts = dims;
    const auto each_level = [](Image& image, const auto& rule) {
      for (Color& c : image.pixels()) c = {rule(c.r), rule(c.g), rule(c.b)};
    };
    each_level(dims, [](double half) { return to_level(half * 255 / 127); });
    each_level(boosts, [](double half) { return to_level(255 - 255 * 127 / std::max(half, 1.0)); });
    for (const auto& [blend, image] : {std::pair("multiply", &dims), {"color-dodge", &boosts}}) {
      const std::string element = placed(*image);
      out_ += fmt::format("<g style=\"mix-blend-mode:{}\">{}</g>\n", blend, element);
    }
  }

  void write_dots(const Item& item, const Dots& dots) {
    std::string shapes;
    for (const auto& [at, radius, color, tail] : dots.dots) {
      // Where a soft one is half covered.
      const double width = radius * (2 - dots.softness);
      shapes += fmt::format(
          R"(<path d="M{}l{}"{}{}/>)", text_of(at), text_of(tail), attribute("stroke-width", width),
          colored("stroke", "stroke-opacity",
                  faded(color, (width + length(tail) / 2) / (width + length(tail)))));
    }
    out_ += fmt::format("<g{}><g stroke-linecap=\"round\"{}>{}</g></g>\n", group_of(item),
                        matrix("transform", item.transform), shapes);
  }

  std::string filter_of(const Bloom& bloom) {
    const std::string id = new_id("filter");
    out_ += fmt::format(
        R"(<filter id="{}" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB"{}>)", id,
        box({0, 0, 1.0 * list_.size.width, 1.0 * list_.size.height}));
    // How far each channel is past the threshold, as a grey; the lightest scales the picture.
    const double gain = 1 / std::max(1 - bloom.threshold, 1e-3);
    for (int channel = 0; channel < 3; ++channel) {
      std::array<double, 3> weights{};
      weights[channel] = gain;
      const std::string row =
          fmt::format("{} {} {} 0 {} ", text_of(weights[0]), text_of(weights[1]),
                      text_of(weights[2]), text_of(-bloom.threshold * gain));
      out_ += fmt::format(
          R"(<feColorMatrix in="SourceGraphic" values="{0}{0}{0}0 0 0 0 1" result="c{1}"/>)", row,
          channel);
    }
    out_ += fmt::format(
        R"(<feBlend in2="c0" mode="lighten"/><feBlend in2="c1" mode="lighten"/>)"
        R"(<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0"/>)"
        R"(<feComposite in="SourceGraphic" operator="in"/><feGaussianBlur stdDeviation="{}"/>)"
        R"(<feComposite in2="SourceGraphic" operator="arithmetic" k2="{}" k3="1"/></filter>)"
        "\n",
        text_of(bloom.blur), text_of(bloom.strength));
    return attribute("filter", "url(#" + id + ")");
  }

  std::string filter_of(const Item& layer, const raster::Effects& effects) {
    // SVG composites a shadow and its caster as one, and a canvas each in turn.
    if (effects.casts_shadow() && (layer.alpha < 255 || layer.composite != Composite::kSourceOver))
      refuse(layer, "faded or blended shadow");
    const auto& [color, blur, offset] = effects.shadow;
    const double reach =
        3 * effects.blur_px + 1.5 * blur + std::max(std::abs(offset.x), std::abs(offset.y));
    const std::string id = new_id("filter");
    out_ += fmt::format(
        R"(<filter id="{}" filterUnits="userSpaceOnUse" color-interpolation-filters="sRGB"{}>)", id,
        box({-reach, -reach, list_.size.width + 2 * reach, list_.size.height + 2 * reach}));
    if (effects.blur_px > 0)
      out_ += "<feGaussianBlur" + attribute("stdDeviation", effects.blur_px) + "/>";
    if (effects.casts_shadow()) {
      out_ += "<feDropShadow" + attribute("dx", offset.x) + attribute("dy", offset.y) +
              attribute("stdDeviation", blur / 2) + colored("flood-color", "flood-opacity", color) +
              "/>";
    }
    out_ += "</filter>\n";
    return attribute("filter", "url(#" + id + ")");
  }

  static std::string pen_of(const raster::StrokeView& pen) {
    std::string dashes;
    for (const double dash : pen.dashes) dashes += (dashes.empty() ? "" : " ") + text_of(dash);
    return R"( fill="none")" + attribute("stroke-width", pen.width) +
           attribute("stroke-linecap", raster::kLineCapNames[static_cast<int>(pen.cap)]) +
           attribute("stroke-linejoin", raster::kLineJoinNames[static_cast<int>(pen.join)]) +
           attribute("stroke-miterlimit", std::max(1.0, pen.miter_limit)) +
           (dashes.empty() ? ""
                           : attribute("stroke-dasharray", dashes) +
                                 attribute("stroke-dashoffset", pen.dash_offset));
  }

  std::string paint_of(const Item& item, const std::string& name, const raster::Ink& ink) {
    if (ink.paint == kNone) return colored(name, name + "-opacity", ink.color);
    if (const auto* ramp = std::get_if<raster::GradientRecord>(&list_.paints[ink.paint]))
      return attribute(name, gradient(item, *ramp));
    const auto& tiling = std::get<raster::PatternRecord>(list_.paints[ink.paint]);
    const Texture& texture = list_.textures[tiling.texture];
    std::string paint = attribute(name, pattern(texture, tiling.transform));
    if (tiling.repeat == Repeat::kBoth) return paint;
    // SVG's patterns always repeat both ways.
    constexpr double kFar = 1e6;
    const double wide = tiling.repeat == Repeat::kX ? kFar : 0;
    const double tall = tiling.repeat == Repeat::kY ? kFar : 0;
    const std::string id = new_id("band");
    out_ +=
        fmt::format("<clipPath id=\"{}\"><rect{}{}/></clipPath>\n", id,
                    box({-wide, -tall, texture.width() + 2 * wide, texture.height() + 2 * tall}),
                    matrix("transform", tiling.transform));
    return paint + attribute("clip-path", "url(#" + id + ")");
  }

  std::string gradient(const Item& item, const raster::GradientRecord& ramp) {
    if (ramp.kind == raster::GradientKind::kConic) refuse(item, "conic gradient");
    const bool radial = ramp.kind == raster::GradientKind::kRadial;
    if (ramp.from == ramp.to && ramp.from_radius == ramp.to_radius) return "none";
    const std::string id = new_id("gradient");
    const char* tag = radial ? "radialGradient" : "linearGradient";
    out_ += fmt::format(R"(<{} id="{}" gradientUnits="userSpaceOnUse")", tag, id);
    out_ += attribute(radial ? "fx" : "x1", ramp.from.x) +
            attribute(radial ? "fy" : "y1", ramp.from.y) +
            attribute(radial ? "cx" : "x2", ramp.to.x) + attribute(radial ? "cy" : "y2", ramp.to.y);
    if (radial) out_ += attribute("fr", ramp.from_radius) + attribute("r", ramp.to_radius);
    out_ += ">";
    for (const ColorStop& stop : ramp.stops.of(list_.stops))
      out_ += "<stop" + attribute("offset", stop.offset) +
              colored("stop-color", "stop-opacity", stop.color) + "/>";
    out_ += fmt::format("</{}>\n", tag);
    return "url(#" + id + ")";
  }

  std::string pattern(const Texture& texture, const Transform& transform) {
    const std::string use = use_of(texture);
    const std::string id = new_id("pattern");
    out_ += fmt::format("<pattern id=\"{}\" patternUnits=\"userSpaceOnUse\"{}{}>{}</pattern>\n", id,
                        box({0, 0, 1.0 * texture.width(), 1.0 * texture.height()}),
                        matrix("patternTransform", transform), use);
    return "url(#" + id + ")";
  }

  // Embeds the texture at its first use.
  std::string use_of(const Texture& texture) {
    std::string& id = image_ids_[raster::content_hash(texture)];
    if (id.empty()) {
      id = new_id("image");
      out_ += fmt::format(
          "<defs><image id=\"{}\" width=\"{}\" height=\"{}\" "
          "xlink:href=\"data:image/png;base64,{}\"/></defs>\n",
          id, texture.width(), texture.height(),
          encode_base64(raster::encode_png(texture.image())));
    }
    return "<use" + attribute("xlink:href", "#" + id) + "/>";
  }

  std::string new_id(std::string_view stem) { return fmt::format("{}{}", stem, ++id_count_); }

  const raster::ListData& list_;
  PixelRect area_;
  std::string out_;
  std::map<std::uint64_t, std::string> image_ids_;
  int id_count_ = 0;
};

}  // namespace

std::string svg_picture(const DisplayList& frame, const PixelRect& area) {
  return SvgWriter(raster::ListData::of(frame)).write(area);
}

}  // namespace tendril::sim
