#include "support/src/portable_math.h"

#include <array>
#include <cmath>
#include <limits>

namespace tendril::portable {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

// sign^i / (first + i * step)!: the terms of the Taylor series for sin, cos and exp.
template <int kCount>
constexpr std::array<double, kCount> over_factorials(int first, int step, double sign) {
  std::array<double, kCount> terms{};
  double numerator = 1;
  for (int i = 0; i < kCount; ++i, numerator *= sign) {
    double factorial = 1;
    for (int k = 2; k <= first + i * step; ++k) factorial *= k;
    terms[i] = numerator / factorial;
  }
  return terms;
}

constexpr auto kSineTerms = over_factorials<9>(1, 2, -1);
constexpr auto kCosineTerms = over_factorials<9>(0, 2, -1);
constexpr auto kExpTerms = over_factorials<14>(0, 1, 1);

// 1, 1/3, 1/5...: the series for atan and atanh.
constexpr auto kOverOdds = [] {
  std::array<double, 13> terms{};
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = 1 / (2.0 * static_cast<double>(i) + 1);
  return terms;
}();

template <std::size_t kCount>
double polynomial(const std::array<double, kCount>& terms, double x) {
  double sum = terms.back();
  for (std::size_t i = kCount - 1; i-- > 0;) sum = sum * x + terms[i];
  return sum;
}

// sin(radians + quarter_turns * pi / 2).
double turned_sine(double radians, int quarter_turns) {
  if (!std::isfinite(radians)) return kNotANumber;
  if (std::abs(radians) > 1e6) radians = std::fmod(radians, kTau);
  // pi / 2 in two parts, the first short enough that its product with `turns` is exact.
  constexpr double kQuarterHigh = 0x1.921fb544p0;
  constexpr double kQuarterLow = 0x1.0b4611a626331p-34;
  const double turns = std::floor(radians * (2 / kPi) + 0.5);
  const double x = (radians - turns * kQuarterHigh) - turns * kQuarterLow;
  const int quadrant = (static_cast<int>(turns) + quarter_turns) & 3;
  const double value =
      quadrant % 2 == 0 ? x * polynomial(kSineTerms, x * x) : polynomial(kCosineTerms, x * x);
  return quadrant < 2 ? value : -value;
}

// For 0 <= x <= 1. Halving the angle twice brings it to where the series is short.
double arctangent(double x) {
  for (int i = 0; i < 2; ++i) x /= 1 + std::sqrt(1 + x * x);
  return 4 * x * polynomial(kOverOdds, -x * x);
}

}  // namespace

double sin(double radians) { return turned_sine(radians, 0); }

double cos(double radians) { return turned_sine(radians, 1); }

double atan2(double y, double x) {
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = 0;
  if (rise == run) {
    angle = rise == 0 ? 0 : kPi / 4;
  } else {
    angle = rise < run ? arctangent(rise / run) : kPi / 2 - arctangent(run / rise);
  }
  return std::copysign(std::signbit(x) ? kPi - angle : angle, y);
}

double exp(double x) {
  if (std::isnan(x)) return x;
  if (std::abs(x) > 750) return x > 0 ? kInfinity : 0;
  const double doublings = std::floor(x / std::numbers::ln2 + 0.5);
  const double rest = x - doublings * std::numbers::ln2;
  return std::ldexp(polynomial(kExpTerms, rest), static_cast<int>(doublings));
}

double log(double x) {
  if (x == 0) return -kInfinity;
  if (!(x > 0)) return kNotANumber;
  if (x == kInfinity) return x;
  int exponent = 0;
  double mantissa = std::frexp(x, &exponent);
  if (mantissa < std::numbers::sqrt2 / 2) {
    mantissa *= 2;
    --exponent;
  }
  const double s = (mantissa - 1) / (mantissa + 1);
  return exponent * std::numbers::ln2 + 2 * s * polynomial(kOverOdds, s * s);
}

double pow(double base, double exponent) { return exponent == 0 ? 1 : exp(exponent * log(base)); }

}  // namespace tendril::portable
