// What a Canvas can draw beyond Canvas 2D: particles, light, bloom and ripples.

#pragma once

#include <tendril/raster/color.h>
#include <tendril/raster/geometry.h>

#include <string>
#include <vector>

namespace tendril {

struct Dot {
  Point at;
  double radius = 0;
  Color color;
  Point tail;  // from `at`; it is drawn out to there, fading
};

// Discs, drawn in order and many times quicker than paths. They stay round under any transform.
struct Dots {
  std::vector<Dot> dots;
  double softness = 0;  // the share of each radius that fades out
};

// From here on, lengths are in the picture's pixels, whatever the transform.

// It is lit itself, and darkens what lies beyond it.
struct Caster {
  std::vector<Point> outline;  // closed; clockwise on the screen, and a hole's the other way
  double opacity = 1;
};

struct Light {
  Point at;
  double radius = 0;  // where it has fallen to nothing
  Color color{255, 255, 255};
  double strength = 1;  // multiplies the colour, as its alpha does
  double size = 0;      // the radius of what shines, which softens shadows
  Point direction{1, 0};
  double cone_degrees = 360;
  double cone_softness = 0;  // the share of the cone that fades out
  std::vector<Caster> casters;
  std::string object;  // as in Canvas::set_object
};

// A pixel's colour is multiplied by the sum of `ambient` and the lights that reach it, up to 2.
struct Lighting {
  Color ambient{255, 255, 255};
  std::vector<Light> lights;
};

// What is brighter than the threshold is blurred and added.
struct Bloom {
  double threshold = 0.7;  // of a pixel's greatest channel, from 0 to 1
  double strength = 1;     // up to 4
  double blur = 0;         // a standard deviation
};

// Each row from `top` on shows what lies at its shift from it. Other rows show nothing.
struct Ripple {
  static constexpr double kMostShift = 120;

  int top = 0;
  std::vector<Point> shifts;
};

}  // namespace tendril
