// How shapes are coloured, stroked and composited. Meanings are those of Canvas 2D.

#pragma once

#include <tendril/raster/color.h>
#include <tendril/raster/geometry.h>
#include <tendril/raster/image.h>

#include <cstdint>
#include <variant>
#include <vector>

namespace tendril {

struct ColorStop {
  double offset = 0;  // 0 to 1
  Color color;
};

struct LinearGradient {
  Point from;
  Point to;
  std::vector<ColorStop> stops;
};

struct RadialGradient {
  Point from;
  double from_radius = 0;
  Point to;
  double to_radius = 0;
  std::vector<ColorStop> stops;
};

// Its stops run clockwise on the screen, once round from `angle`, which is in radians from +x.
struct ConicGradient {
  Point centre;
  double angle = 0;
  std::vector<ColorStop> stops;
};

enum class Repeat : std::uint8_t { kBoth, kX, kY, kNone };

struct Pattern {
  Texture texture;
  Repeat repeat = Repeat::kBoth;
  Transform transform;  // from texels to the coordinates in force when drawing
};

using Paint = std::variant<Color, LinearGradient, RadialGradient, Pattern, ConicGradient>;

enum class FillRule : std::uint8_t { kNonZero, kEvenOdd };
enum class LineCap : std::uint8_t { kButt, kRound, kSquare };
enum class LineJoin : std::uint8_t { kMiter, kRound, kBevel };

// Lengths are in the coordinates in force when drawing.
struct Stroke {
  double width = 1;
  LineCap cap = LineCap::kButt;
  LineJoin join = LineJoin::kMiter;
  double miter_limit = 10;
  std::vector<double> dashes;  // on, off, on...; an odd count is doubled
  double dash_offset = 0;
};

// Lengths are in the picture's pixels, whatever the transform.
struct Shadow {
  Color color{0, 0, 0, 0};
  double blur = 0;  // twice the Gaussian's standard deviation
  Point offset;

  bool operator==(const Shadow&) const = default;
};

enum class Composite : std::uint8_t {
  kSourceOver,
  kSourceIn,
  kSourceOut,
  kSourceAtop,
  kDestinationOver,
  kDestinationIn,
  kDestinationOut,
  kDestinationAtop,
  kCopy,
  kXor,
  kLighter,
  kMultiply,
  kScreen,
  kLighten,
  kOverlay,
  kDarken,
  kColorDodge,
  kColorBurn,
  kHardLight,
  kSoftLight,
  kDifference,
  kExclusion,
  kHue,
  kSaturation,
  kColor,
  kLuminosity,
};

}  // namespace tendril
