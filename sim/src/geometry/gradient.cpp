#include "sim/src/geometry/gradient.h"

#include "sim/src/geometry/colors.h"

namespace tendril::sim {

Color Gradient::at(double t) const {
  if (offsets.empty()) return ramp(colors, t);
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(offsets, t) - offsets.begin());
  if (next == 0) return colors.front();
  if (next == colors.size()) return colors.back();
  return mix(colors[next - 1], colors[next],
             (t - offsets[next - 1]) / (offsets[next] - offsets[next - 1]));
}

std::vector<ColorStop> Gradient::stops() const {
  std::vector<ColorStop> all;
  all.reserve(colors.size());
  const auto gaps = static_cast<double>(std::max<std::size_t>(1, colors.size() - 1));
  for (std::size_t i = 0; i < colors.size(); ++i)
    all.push_back({offsets.empty() ? static_cast<double>(i) / gaps : offsets[i], colors[i]});
  return all;
}

}  // namespace tendril::sim
