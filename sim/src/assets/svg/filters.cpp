// The primitives that editors write for blurs, shadows and inverted masks.

#include "sim/src/assets/svg/filters.h"

#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "raster/src/record/vocabulary.h"
#include "sim/src/assets/svg/styles.h"
#include "sim/src/geometry/colors.h"
#include "support/src/portable_math.h"
#include "support/src/text.h"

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

// From sRGB's levels to those of linear light, or back, in 8 bits as browsers do.
Image encoded(Image image, bool as_linear) {
  const Levels light = light_levels(/*is_linear=*/true);
  std::array<std::uint8_t, 256> table{};
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] =
        as_linear ? to_level(255 * light[i]) : nearest_level(light, static_cast<double>(i) / 255);
  for (Color& pixel : image.pixels())
    pixel = {table[pixel.r], table[pixel.g], table[pixel.b], pixel.a};
  return image;
}

// For one of CSS's functions. One that is not known keeps its name, and is left out with a warning.
XmlElement primitive_for(const std::string& name, std::string_view inside) {
  const auto number = [](std::string_view text, double usual) {
    return fmt::format("{}", length_of(trimmed(text), 1, usual));
  };
  if (name == "blur") return {"feGaussianBlur", {{"stdDeviation", number(inside, 0)}}};
  if (name == "saturate" || name == "grayscale") {
    const double amount = length_of(trimmed(inside), 1, 1);
    const double kept = name == "saturate" ? amount : std::max(1 - amount, 0.0);
    return {"feColorMatrix", {{"type", "saturate"}, {"values", fmt::format("{}", kept)}}};
  }
  if (name != "drop-shadow") return {name + "()"};
  XmlElement shadow{"feDropShadow", {{"stdDeviation", "0"}, {"flood-color", "currentColor"}}};
  constexpr const char* kLengths[] = {"dx", "dy", "stdDeviation"};
  std::size_t count = 0;
  while (!(inside = trimmed(inside)).empty()) {
    std::size_t end = std::min(inside.find_first_of(" ("), inside.size());
    if (inside.substr(end).starts_with('(')) end = closing_bracket(inside, end) + 1;
    const std::string_view word = inside.substr(0, end);
    const bool is_length = word.find_first_of("+-.0123456789") == 0 && count < std::size(kLengths);
    shadow.attributes[is_length ? kLengths[count++] : "flood-color"] =
        is_length ? number(word, 0) : std::string(word);
    inside.remove_prefix(word.size());
  }
  return shadow;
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
  Chain(Document& document, const XmlElement& owner, const Image& source,
        const Transform& to_pixels)
      : document_(document),
        context_(document.inherit(owner, document.around(owner))),
        source_(source),
        last_(source),
        to_pixels_(to_pixels) {}

  Image run(std::span<const XmlElement> steps) {
    for (const XmlElement& step : steps) {
      if (!step.name.starts_with("fe") && !step.name.ends_with("()")) continue;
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
    return faded(color_of(attribute(step, "flood-color"), context_).value_or(rgb(0)),
                 std::min(1.0, length_of(attribute(step, "flood-opacity"), 1, 1)));
  }

  Image result_of(const XmlElement& step) const {
    const std::string_view how = attribute(step, "operator");
    if (step.name == "feFlood") return Image(source_.size(), flood(step));
    if (step.name == "feComposite" && how == "arithmetic")
      return combined(input(step), input(step, "in2"), step);
    std::string_view space = attribute(step, "color-interpolation-filters");
    if (space.empty()) space = context_["color-interpolation-filters"];
    if (const auto matrix = matrix_of(step); step.name == "feColorMatrix" && !matrix.empty())
      return recoloured(input(step), matrix, space != "sRGB");
    if (step.name == "feGaussianBlur") return blurred(step, space != "sRGB");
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
    if (step.name == "feDropShadow") {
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

  Image blurred(const XmlElement& step, bool is_linear) const {
    const std::vector<double> sizes = number_list(attribute(step, "stdDeviation"));
    if (sizes.empty() || std::ranges::min(sizes) < 0 || std::ranges::max(sizes) == 0)
      return input(step);
    const Point one = Point{to_pixels_.a, to_pixels_.b} * sizes.front();
    const Point other = Point{to_pixels_.c, to_pixels_.d} * sizes.back();
    // A round blur, and then what is left along the longer axis.
    const bool is_first_longer = length(one) > length(other);
    const Point longer = is_first_longer ? one : other;
    const double round_px = length(is_first_longer ? other : one);
    const double rest_px = std::sqrt(std::max(dot(longer, longer) - round_px * round_px, 0.0));
    Image image = picture_of(document_, source_.size(), [&](Canvas& canvas) {
      canvas.set_blur(round_px);
      put(canvas, is_linear ? encoded(input(step), /*as_linear=*/true) : input(step));
    });
    if (rest_px > 0.1 * round_px)
      image = streaked(std::move(image), longer / length(longer), rest_px);
    return is_linear ? encoded(std::move(image), /*as_linear=*/false) : image;
  }

  // Each pass is the mean of two shifts, and adds the square of one to the variance. Shifts that
  // grow no faster than the blur so far keep it smooth and near a Gaussian.
  Image streaked(Image image, Point way, double deviation_px) const {
    const double wanted = std::min(deviation_px * deviation_px, 1e7);
    for (double done = 0; done < wanted - 0.01;) {
      const double shift_px =
          std::sqrt(std::min({std::max(done / 2, 0.25), wanted / 5 + 0.25, wanted - done}));
      image = picture_of(document_, image.size(), [&](Canvas& pass) {
        // Drawn as an image, it would keep to whole pixels.
        const Texture texture(image);
        for (const int side : {-1, 1}) {
          pass.set_alpha((side < 0 ? 128.0 : 127.0) / 255);
          pass.fill_rect(
              {0, 0, 1.0 * image.width(), 1.0 * image.height()},
              Pattern{texture, Repeat::kNone, Transform::translation(way * (side * shift_px))});
          pass.set_composite(kLighter);
        }
      });
      done += shift_px * shift_px + 1.0 / 6;
    }
    return image;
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
  Context context_;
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

Image filtered(Document& document, const XmlElement& owner, std::span<const XmlElement> steps,
               const Image& source, const Transform& to_pixels) {
  return Chain(document, owner, source, to_pixels).run(steps);
}

std::vector<XmlElement> filter_functions(const XmlElement& element) {
  std::vector<XmlElement> steps;
  std::string_view rest = trimmed(attribute(element, "filter"));
  for (std::size_t open = rest.find('('); open != std::string_view::npos; open = rest.find('(')) {
    const std::size_t close = closing_bracket(rest, open);
    const std::string name = lower_case(trimmed(rest.substr(0, open)));
    if (name != "url") {
      XmlElement& step =
          steps.emplace_back(primitive_for(name, rest.substr(open + 1, close - open - 1)));
      step.attributes["color-interpolation-filters"] = "sRGB";
      step.line = element.line;
    }
    rest.remove_prefix(std::min(close + 1, rest.size()));
  }
  return steps;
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
