// The primitives that editors write for blurs, shadows and inverted masks.

#include "sim/src/assets/svg/filters.h"

#include <tendril/raster/render.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "raster/src/record/vocabulary.h"
#include "sim/src/geometry/colors.h"
#include "support/src/portable_math.h"

namespace tendril::sim::svg {
namespace {

using enum Composite;

constexpr std::size_t kFilteredPixelsPerWork = 128;

using Levels = std::array<double, 256>;

// From 0 to 1, for each level.
Levels light_levels(bool is_linear) {
  Levels levels{};
  for (std::size_t i = 0; i < levels.size(); ++i) {
    const double share = static_cast<double>(i) / 255;
    levels[i] = !is_linear         ? share
                : share <= 0.04045 ? share / 12.92
                                   : portable::pow((share + 0.055) / 1.055, 2.4);
  }
  return levels;
}

std::uint8_t nearest_level(const Levels& levels, double light) {
  const auto above = std::lower_bound(levels.begin() + 1, levels.end() - 1, light);
  return static_cast<std::uint8_t>(above - levels.begin() -
                                   (light - above[-1] < *above - light ? 1 : 0));
}

// Four rows of five. Empty for what is not supported.
std::vector<double> matrix_of(const XmlElement& step) {
  const std::string_view type = attribute(step, "type");
  std::vector<double> values = number_list(attribute(step, "values"));
  constexpr std::array kLuma{0.213, 0.715, 0.072};
  if (type.empty() || type == "matrix") return values.size() == 20 ? values : std::vector<double>();
  if (type != "saturate" && type != "luminanceToAlpha") return {};
  std::vector<double> matrix(20);
  if (type == "luminanceToAlpha") {
    std::ranges::copy(kLuma, matrix.begin() + 15);
    return matrix;
  }
  const double kept = values.empty() ? 1 : values.front();
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t i = 0; i < 3; ++i)
      matrix[5 * row + i] = kLuma[i] * (1 - kept) + (i == row ? kept : 0);
  }
  matrix[18] = 1;
  return matrix;
}

Image recoloured(Image image, const std::vector<double>& matrix, bool is_linear) {
  const Levels levels = light_levels(is_linear);
  std::optional<std::pair<Color, Color>> last;
  for (Color& pixel : image.pixels()) {
    if (!last || last->first != pixel) {
      const auto row = [&](std::size_t at) {
        return matrix[at] * levels[pixel.r] + matrix[at + 1] * levels[pixel.g] +
               matrix[at + 2] * levels[pixel.b] + matrix[at + 3] * pixel.a / 255 + matrix[at + 4];
      };
      last = {pixel,
              {nearest_level(levels, row(0)), nearest_level(levels, row(5)),
               nearest_level(levels, row(10)), to_level(255 * row(15))}};
    }
    pixel = last->second;
  }
  return image;
}

Image combined(Image first, const Image& second, const XmlElement& step) {
  const auto k = [&](std::string_view name) { return length_of(attribute(step, name), 1); };
  const std::array weights{k("k1") / 255, k("k2"), k("k3"), k("k4") * 255};
  const auto sum = [&](double a, double b) {
    return std::clamp(weights[0] * a * b + weights[1] * a + weights[2] * b + weights[3], 0.0,
                      255.0);
  };
  for (std::size_t i = 0; i < first.pixels().size(); ++i) {
    const Color a = first.pixels()[i];
    const Color b = second.pixels()[i];
    const double alpha = sum(a.a, b.a);
    const auto channel = [&](int one, int other) {
      return to_level(alpha > 0 ? 255 * sum(one * a.a / 255.0, other * b.a / 255.0) / alpha : 0);
    };
    first.pixels()[i] = {channel(a.r, b.r), channel(a.g, b.g), channel(a.b, b.b), to_level(alpha)};
  }
  return first;
}

class Chain {
 public:
  Chain(Document& document, const Image& source, const Transform& to_pixels)
      : document_(document), source_(source), last_(source), to_pixels_(to_pixels) {}

  Image run(const XmlElement& filter) {
    for (const XmlElement& step : filter.children) {
      if (!step.name.starts_with("fe")) continue;
      // Results that are kept for later steps count as work, which bounds their memory.
      document_.spend(source_.pixels().size() / 16);
      last_ = result_of(step);
      if (const auto name = attribute(step, "result"); !name.empty()) results_[name] = last_;
    }
    return std::move(last_);
  }

 private:
  Image input(const XmlElement& step, std::string_view key = "in") const {
    const std::string_view name = attribute(step, key);
    if (name == "SourceGraphic") return source_;
    if (name.starts_with("Background")) return Image(source_.size());
    if (name != "SourceAlpha") return results_.contains(name) ? results_.at(name) : last_;
    Image alpha = source_;
    for (Color& pixel : alpha.pixels()) pixel = {0, 0, 0, pixel.a};
    return alpha;
  }

  static void put(Canvas& canvas, const Image& image, Point at = {}) {
    canvas.draw_image(Texture(image), {at.x, at.y, 1.0 * image.width(), 1.0 * image.height()});
  }

  double pixels(const XmlElement& step, std::string_view key, double usual) const {
    const std::vector<double> sizes = number_list(attribute(step, key));
    return std::max(0.0, sizes.empty() ? usual : (sizes.front() + sizes.back()) / 2) *
           largest_stretch(to_pixels_);
  }

  Point offset(const XmlElement& step, double usual) const {
    return to_pixels_({length_of(attribute(step, "dx"), 1, usual),
                       length_of(attribute(step, "dy"), 1, usual)}) -
           to_pixels_({});
  }

  Color flood(const XmlElement& step) const {
    return faded(color_of(attribute(step, "flood-color"), document_.around(step)).value_or(rgb(0)),
                 std::min(1.0, length_of(attribute(step, "flood-opacity"), 1, 1)));
  }

  Image result_of(const XmlElement& step) const {
    const std::string_view how = attribute(step, "operator");
    if (step.name == "feFlood") return Image(source_.size(), flood(step));
    if (step.name == "feComposite" && how == "arithmetic")
      return combined(input(step), input(step, "in2"), step);
    if (const auto matrix = matrix_of(step); step.name == "feColorMatrix" && !matrix.empty()) {
      std::string_view space = attribute(step, "color-interpolation-filters");
      if (space.empty()) space = document_.around(step)["color-interpolation-filters"];
      return recoloured(input(step), matrix, space != "sRGB");
    }
    return picture_of(document_, source_.size(), [&](Canvas& canvas) { draw(canvas, step, how); });
  }

  void draw(Canvas& canvas, const XmlElement& step, std::string_view how) const {
    if (step.name == "feMerge") {
      for (const XmlElement& node : step.children) {
        document_.spend(source_.pixels().size() / 16);
        put(canvas, input(node));
      }
      return;
    }
    if (step.name == "feOffset") return put(canvas, input(step), offset(step, 0));
    if (step.name == "feMorphology") return swell(canvas, step, how == "dilate");
    if (step.name == "feGaussianBlur") {
      canvas.set_blur(pixels(step, "stdDeviation", 0));
    } else if (step.name == "feDropShadow") {
      canvas.set_shadow({flood(step), 2 * pixels(step, "stdDeviation", 2), offset(step, 2)});
    } else if (step.name == "feBlend" || step.name == "feComposite") {
      put(canvas, input(step, "in2"));
      canvas.set_composite(step.name == "feBlend" ? blend_named(attribute(step, "mode"))
                           : how == "in"          ? kSourceIn
                           : how == "out"         ? kSourceOut
                           : how == "atop"        ? kSourceAtop
                           : how == "xor"         ? kXor
                           : how == "lighter"     ? kLighter
                                                  : kSourceOver);
    } else {
      document_.warn(step, "the filter's " + step.name + " is left out");
    }
    put(canvas, input(step));
  }

  // Each pass triples the reach along one axis.
  void swell(Canvas& canvas, const XmlElement& step, bool grows) const {
    const auto radius = static_cast<int>(std::lround(std::min(pixels(step, "radius", 0), 4096.0)));
    Image image = input(step);
    for (const Point axis : {Point{1, 0}, Point{0, 1}}) {
      for (int reached = 0, stride = 0; reached < radius; reached += stride) {
        stride = std::min(2 * reached + 1, radius - reached);
        image = picture_of(document_, image.size(), [&](Canvas& pass) {
          put(pass, image);
          pass.set_composite(grows ? kDestinationOver : kDestinationIn);
          for (const int way : {-stride, stride}) put(pass, image, axis * way);
        });
      }
    }
    put(canvas, image);
  }

  Document& document_;
  const Image& source_;
  Image last_;
  Transform to_pixels_;
  std::map<std::string_view, Image> results_;
};

}  // namespace

Image picture_of(Document& document, PixelSize size, const std::function<void(Canvas&)>& draw) {
  document.spend(kFilteredPixelsPerWork +
                 static_cast<std::size_t>(size.width) * size.height / kFilteredPixelsPerWork);
  Canvas canvas(size);
  draw(canvas);
  return render(canvas.finish(), {.threads = 1});
}

Image filtered(Document& document, const XmlElement& filter, const Image& source,
               const Transform& to_pixels) {
  return Chain(document, source, to_pixels).run(filter);
}

Composite blend_named(std::string_view name) {
  if (name == "plus-lighter") return kLighter;
  // The names before these are not CSS's.
  const auto* const first = &raster::kCompositeNames[static_cast<int>(kMultiply)];
  const auto* const found = std::find(first, std::end(raster::kCompositeNames), name);
  if (found == std::end(raster::kCompositeNames)) return kSourceOver;
  return static_cast<Composite>(found - raster::kCompositeNames);
}

}  // namespace tendril::sim::svg
