#include <array>
#include <cmath>

#include "sim/src/assets/textures/noise.h"
#include "sim/src/assets/textures/painters.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

// A line through `count` peaks and as many valleys, from -1 to 1, that repeats with a period of 1.
class Zigzag {
 public:
  Zigzag(Random& random, double count) {
    const int corners = 2 * static_cast<int>(std::clamp(count + 0.5, 1.0, 4096.0));
    shift_ = random.unit();
    for (int i = 0; i < corners; ++i) {
      const double x = (i + (i > 0 ? random.between(-0.35, 0.35) : 0)) / corners;
      corners_.push_back({x, random.between(0.05, 1) * (i % 2 == 0 ? 1 : -1)});
    }
    corners_.push_back({1, corners_.front().y});
  }

  double at(double x) const {
    x = std::fmod(x + shift_, 1.0);
    const auto next = std::upper_bound(corners_.begin(), corners_.end(), x,
                                       [](double value, Point corner) { return value < corner.x; });
    return mix(next[-1], *next, (x - next[-1].x) / (next->x - next[-1].x)).y;
  }

 private:
  std::vector<Point> corners_;
  double shift_ = 0;
};

// For each column, how far down the crest is, in texels. Coarser octaves come first.
std::vector<double> crest_line(const std::vector<Zigzag>& octaves, std::size_t used,
                               PixelSize size) {
  std::vector<double> crest(size.width);
  for (int x = 0; x < size.width; ++x) {
    double height = 0;
    double weight = 0.2;
    for (std::size_t i = 0; i < used; ++i, weight *= 0.42) {
      height += weight * octaves[i].at((x + 0.5) / size.width);
    }
    crest[x] = (0.36 - height) * size.height;
  }
  return crest;
}

}  // namespace

// Slopes that face left catch the light. The line between light and shade wanders down from each
// peak, and both fade into the haze below.
RowPainter paint_ridges(Recipe& recipe) {
  const auto [width, height] = recipe.size;
  std::vector<Zigzag> octaves;
  double peaks = 0.8 * recipe.detail * width / height;
  for (int i = 0; i < 5; ++i, peaks *= 2.4) octaves.emplace_back(recipe.random, peaks);
  const std::vector<double> crest = crest_line(octaves, 5, recipe.size);
  const std::vector<double> mass = crest_line(octaves, 2, recipe.size);
  std::vector<double> sunny(width);
  for (int x = 0; x < width; ++x) {
    sunny[x] = smoothstep(-0.15, 0.15, (mass[(x + width - 1) % width] - mass[(x + 1) % width]) / 2);
  }
  sunny.push_back(sunny.front());
  const Zigzag spur(recipe.random, 5);
  const Zigzag crag(recipe.random, 17);
  return [=, size = recipe.size, colors = recipe.colors](int y, std::span<Color> row) {
    const double v = (y + 0.5) / size.height;
    const Color shade = ramp(colors, v);
    const Color light = lit(shade, 1 + 0.22 * smoothstep(0.75, 0.05, v));
    const double wander = 0.2 * spur.at(v) + 0.06 * crag.at(v) - 0.45;
    std::array<Color, 17> tones;
    for (std::size_t i = 0; i < tones.size(); ++i)
      tones[i] = mix(shade, light, static_cast<double>(i) / 16);
    const auto tone_at = [&](int x) {
      const double below = std::max(0.0, y - mass[x]);
      double source = x + wander * below * size.height / (size.height + 2 * below);
      if (source < 0 || source >= size.width) source = wrapped(source, size.width);
      const auto column = static_cast<std::size_t>(source);
      const double sun = sunny[column] + (sunny[column + 1] - sunny[column]) *
                                             (source - static_cast<double>(column));
      return tones[static_cast<std::size_t>(sun * 16)];
    };
    for (int x = 0; x < size.width; ++x) {
      const double cover = (y + 0.5 - crest[x]) * 0.7 + 0.5;
      if (cover <= 0) continue;
      row[x] = light == shade ? shade : tone_at(x);
      if (cover < 1) row[x] = faded(row[x], cover);
    }
  };
}

RowPainter paint_clouds(Recipe& recipe) {
  const double rows = 4 * recipe.detail;
  const double columns = rows * recipe.size.width / recipe.size.height / 5;
  const ValueNoise banks(recipe.random, columns, rows);
  const ValueNoise wisps(recipe.random, columns * 3, rows * 2.5, 3);
  return each_texel(recipe, [=, colors = recipe.colors](Point p) {
    const double edge = 2 * p.y - 1;
    const double bank = banks.at(p);
    const double room = 0.68 * bank - 0.45 * edge * edge * edge * edge - 0.55;
    if (room < -0.32) return Color{0, 0, 0, 0};
    const double wisp = wisps.at(p);
    const double density = room + 0.32 * wisp;
    if (density <= 0) return Color{0, 0, 0, 0};
    const double underside = bank - banks.at(p + Point{0, 0.2 / rows});
    return faded(ramp(colors, 0.75 + 2.2 * underside - 1.4 * density + 0.6 * (0.5 - wisp)),
                 smoothstep(0, 0.24, density) * smoothstep(1, 0.9, std::abs(edge)));
  });
}

RowPainter paint_stars(Recipe& recipe) {
  struct Star {
    Point at;
    double radius = 0;
    Color color;
  };
  const PixelSize size = recipe.size;
  Random& random = recipe.random;
  std::vector<Star> stars(static_cast<std::size_t>(
      std::min(1e5, recipe.detail * recipe.detail * size.width * size.height / 2600 + 1)));
  for (Star& star : stars) {
    const double bright = random.unit();
    star = {{random.between(0, size.width), random.between(0, size.height)},
            1.3 + 1.5 * bright * bright * bright * bright,
            faded(ramp(recipe.colors, random.unit()), 0.35 + 0.65 * bright)};
  }
  return [=](int y, std::span<Color> row) {
    for (const Star& star : stars) {
      const double straight = std::abs(y + 0.5 - star.at.y);
      const double down = std::min(straight, size.height - straight);
      for (int i = -3; down < star.radius && i <= 3; ++i) {
        const int x = static_cast<int>(star.at.x) + i;
        const double away = length({x + 0.5 - star.at.x, down});
        const Color color = faded(star.color, smoothstep(star.radius, 0.2, away));
        Color& texel = row[(x + 3 * size.width) % size.width];
        if (color.a > texel.a) texel = color;
      }
    }
  };
}

RowPainter paint_glow(Recipe& recipe) {
  return each_texel(recipe, [colors = recipe.colors](Point p) {
    const double out = length(p * 2 - Point{1, 1});
    const double left = std::max(0.0, 1 - out * out);
    return faded(ramp(colors, out), left * left * left);
  });
}

}  // namespace tendril::sim
