// libm's transcendental functions differ in their last bits between CPUs and versions. These use
// only operations that IEEE 754 defines exactly, so they give the same bits everywhere. Anything
// on the way to a pixel or a position calls them instead; sqrt, floor and fmod are exact already.

#pragma once

#include <numbers>

namespace tendril::portable {

inline constexpr double kPi = std::numbers::pi;
inline constexpr double kTau = 2 * kPi;

double sin(double radians);
double cos(double radians);
double atan2(double y, double x);
double exp(double x);
double log(double x);
// For base >= 0.
double pow(double base, double exponent);

}  // namespace tendril::portable
