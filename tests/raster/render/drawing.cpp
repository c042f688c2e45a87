// Random draws sit in braced lists or statements of their own, whose order every compiler keeps.

#include "tests/raster/render/drawing.h"

#include <tendril/error.h>

#include <cmath>

#include "support/src/portable_math.h"

namespace tendril::test {
namespace {

template <typename Enum>
Enum one_of(Random& random, Enum last) {
  return static_cast<Enum>(random.integer(0, static_cast<int>(last)));
}

class Scribbler {
 public:
  Scribbler(Canvas& canvas, std::uint64_t seed, bool wild)
      : canvas_(canvas), random_(seed, "scribbler"), wild_(wild) {
    const PixelSize size{random_.integer(1, 40), random_.integer(1, 20)};
    textures_ = {Texture(random_image(random_, size)), Texture(hills())};
  }

  void draw_group(int depth) {
    for (int count = random_.integer(2, 5); count > 0; --count) {
      canvas_.save();
      try {
        change_state();
        if (depth < 2 && random_.chance(0.2)) {
          const bool layer = random_.chance(0.6);
          if (layer) canvas_.begin_layer();
          draw_group(depth + 1);
          if (layer) canvas_.end_layer();
        } else {
          draw_one();
        }
      } catch (const InputError&) {
        if (!wild_) throw;
      }
      canvas_.restore();
    }
  }

 private:
  double number(double low, double high) {
    constexpr double kExtremes[] = {0,   1e-9, 1e-30, 1e-310, 3e4,      131072, 2147483648.0,
                                    1e9, 1e15, 1e30,  1e300,  INFINITY, NAN};
    if (!wild_ || !random_.chance(0.06)) return random_.between(low, high);
    const double extreme = kExtremes[random_.integer(0, std::size(kExtremes) - 1)];
    return random_.chance(0.6) ? extreme : -extreme;
  }
  Point point() {
    return {number(-20, canvas_.size().width + 20), number(-20, canvas_.size().height + 20)};
  }
  Rect rect() { return {point().x, point().y, number(-90, 90), number(-90, 90)}; }
  const Texture& texture() { return textures_[random_.integer(0, 1)]; }

  Transform transform() {
    if (random_.chance(0.3)) return Transform::translation({number(-30, 30), number(-30, 30)});
    if (random_.chance(0.3)) return {number(0.1, 3), 0, 0, number(0.1, 3), number(-30, 30), 0};
    return random_transform(random_, point());
  }

  // Has long opaque and transparent runs, as a scrolling layer does.
  Image hills() {
    Image image = random_image(random_, {70, 24});
    for (int x = 0; x < image.width(); ++x) {
      for (int y = 0; y < image.height(); ++y) {
        const int depth = y - 6 - std::abs(x - 35) / 3;
        image.at(x, y).a = depth < 0 ? 0 : depth == 0 ? 99 : 255;
      }
    }
    return image;
  }

  Path path() {
    Path path;
    if (random_.chance(0.15)) return path.rect({4, 8, 1.0 * random_.integer(9, 99), 40});
    for (int count = random_.integer(2, 6); count > 0; --count) {
      const Point p[] = {point(), point(), point()};
      const double n[] = {number(0, 40), number(0, 40), number(-7, 7), number(-7, 7)};
      const int kind = random_.integer(0, 6);
      if (kind <= 1) path.line_to(p[0]).line_to(p[1]);
      if (kind == 2) path.quadratic_to(p[0], p[1]);
      if (kind == 3) path.cubic_to(p[0], p[1], p[2]);
      if (kind == 4) path.arc({p[0], n[0], n[1], n[2]}, n[2], n[3], n[0] < n[1]);
      if (kind == 5) path.arc_to(p[0], p[1], n[0]);
      if (kind == 6) path.close();
    }
    return path;
  }

  Paint paint() {
    std::vector<ColorStop> stops(random_.integer(1, 4));
    for (ColorStop& stop : stops) stop = {random_.integer(0, 5) / 5.0, random_color(random_)};
    switch (random_.integer(0, 4)) {
      case 0:
        return LinearGradient{point(), point(), stops};
      case 1:
        return RadialGradient{point(), number(0, 30), point(), number(0, 90), stops};
      case 2:
        return Pattern{texture(), one_of(random_, Repeat::kNone), transform()};
      default:
        if (random_.chance(0.1))
          return ConicGradient{
              point(), number(-7, 7), {{0, random_color(random_)}, {0.7, random_color(random_)}}};
        return random_color(random_);
    }
  }

  void change_state() {
    canvas_.set_sprite_edges(random_.chance(0.4));
    canvas_.set_dithering(random_.chance(0.4));
    if (random_.chance(0.4)) canvas_.transform(transform());
    if (random_.chance(0.3)) canvas_.set_alpha(number(0, 1));
    if (random_.chance(0.25))
      canvas_.set_composite(
          one_of(random_, random_.chance(0.7) ? Composite::kLighten : Composite::kLuminosity));
    if (random_.chance(0.08)) canvas_.set_blur(random_.chance(0.8) ? number(0, 8) : number(0, 150));
    if (random_.chance(0.08))
      canvas_.set_shadow(
          {random_color(random_), number(-4, 20), {number(-30, 30), number(-30, 30)}});
    if (random_.chance(0.15)) canvas_.set_smoothing(false);
    while (random_.chance(0.25)) {
      const FillRule rule = one_of(random_, FillRule::kEvenOdd);
      canvas_.clip(path(), rule);
    }
  }

  void draw_mesh() {
    const Rect area{random_.between(-20, 40), random_.between(-20, 40), 80, 60};
    const int cells = random_.integer(3, 5);
    Mesh mesh = random_patch(random_, area, cells, random_.chance(0.3)).mesh;
    const bool colored = random_.chance(0.6);
    for (const Point position : mesh.positions) {
      mesh.uvs.push_back(position / 50 + Point{number(0, 0.1), number(0, 0.1)});
      if (colored) mesh.colors.push_back(random_color(random_));
    }
    while (random_.chance(0.3)) mesh.positions[random_.integer(0, 15)] = point();
    std::optional<MeshTexture> skin;
    if (random_.chance(0.6)) {
      skin = {texture(), one_of(random_, Wrap::kMirror), one_of(random_, Wrap::kMirror), point()};
    }
    canvas_.draw_mesh(std::move(mesh), skin);
  }

  void draw_one() {
    const Path shape = path();
    const Paint ink = paint();
    const Rect boxes[] = {rect(), {number(-3, 9), number(-3, 9), number(1, 50), number(1, 20)}};
    Stroke pen{number(0.3, 14), one_of(random_, LineCap::kSquare),
               one_of(random_, LineJoin::kBevel), number(1, 10)};
    pen.dash_offset = number(-20, 20);
    while (random_.chance(0.5)) pen.dashes.push_back(number(1, 20));
    const int kind = random_.integer(0, 10);
    if (kind <= 1) canvas_.fill(shape, ink, one_of(random_, FillRule::kEvenOdd));
    if (kind == 2 || kind == 3) canvas_.stroke(shape, ink, pen);
    if (kind == 4) canvas_.fill_rect(boxes[0], ink);
    if (kind == 5) canvas_.fill_rect({-5, boxes[1].y, 999, 999}, ink);
    if (kind == 6) canvas_.draw_image(texture(), boxes[0]);
    if (kind == 7) canvas_.draw_image(texture(), boxes[1], boxes[0]);
    if (kind == 8 || kind == 9) draw_mesh();
    if (kind == 10) canvas_.clear_rect(boxes[0]);
  }

  Canvas& canvas_;
  Random random_;
  bool wild_;
  std::vector<Texture> textures_;
};

// The corners of the square of cells from `first` to `last`, clockwise.
Polygon ring_of(const Mesh& grid, int side, int first, int last) {
  Polygon ring;
  const auto add = [&](int x, int y) { ring.push_back(grid.positions[y * side + x]); };
  for (int i = first; i < last; ++i) add(i, first);
  for (int i = first; i < last; ++i) add(last, i);
  for (int i = last; i > first; --i) add(i, last);
  for (int i = last; i > first; --i) add(first, i);
  return ring;
}

}  // namespace

Image rendered(PixelSize size, const std::function<void(Canvas&)>& draw) {
  Canvas canvas(size);
  draw(canvas);
  return render(canvas.finish(), {.threads = 1});
}

Path path_of(const Polygon& polygon) {
  Path path;
  for (const Point point : polygon) path.line_to(point);
  return path.close();
}

std::vector<double> by_factors(double first, double factor, double end) {
  std::vector<double> all{first};
  while ((all.back() * factor < end) == (factor > 1)) all.push_back(all.back() * factor);
  return all;
}

Point random_point(Random& random, double low, double high) {
  return {random.between(low, high), random.between(low, high)};
}

Color random_color(Random& random) {
  const auto level = [&] { return static_cast<std::uint8_t>(random.integer(0, 255)); };
  return {level(), level(), level(), random.chance(0.5) ? std::uint8_t{255} : level()};
}

Image random_image(Random& random, PixelSize size) {
  Image image(size);
  for (Color& color : image.pixels()) color = random_color(random);
  return image;
}

Transform random_transform(Random& random, Point centre) {
  const Transform stretch{random.between(0.6, 1.6), 0, random.between(-0.3, 0.3),
                          random.between(0.6, 1.6), 0, 0};
  const Transform mirror = Transform::scaling(random.chance(0.5) ? 1 : -1, 1);
  return Transform::translation(centre) * Transform::rotation(random.between(-4, 4)) * stretch *
         mirror * Transform::translation(-centre);
}

Polygon random_star(Random& random, Point centre, double radius, int corners) {
  Polygon star;
  for (int i = 0; i < corners; ++i) {
    const double angle = (i + random.between(0, 0.45)) * portable::kTau / corners;
    star.push_back(centre + Transform::rotation(angle)({radius * random.between(0.1, 1), 0}));
  }
  return star;
}

Patch random_patch(Random& random, const Rect& area, int cells_across, bool with_hole) {
  Patch patch;
  const int side = cells_across + 1;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const Point cell = Point{1.0 * x, 1.0 * y} + random_point(random, -0.2, 0.2);
      patch.mesh.positions.push_back({area.x + cell.x * area.width / cells_across,
                                      area.y + cell.y * area.height / cells_across});
    }
  }
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (int cell = 0; cell < cells_across * cells_across; ++cell) {
    const std::uint32_t corner = cell / cells_across * side + cell % cells_across;
    if (with_hole && cell == cells_across + 1) continue;
    triangles.push_back({corner, corner + 1, corner + side});
    triangles.push_back({corner + 1, corner + side, corner + side + 1});
  }
  for (int left = static_cast<int>(triangles.size()); left > 0; --left) {
    std::swap(triangles[random.integer(0, left - 1)], triangles[left - 1]);
    for (const std::uint32_t index : triangles[left - 1]) patch.mesh.indices.push_back(index);
  }
  patch.outline.push_back(ring_of(patch.mesh, side, 0, cells_across));
  if (with_hole) {
    const Polygon hole = ring_of(patch.mesh, side, 1, 2);
    patch.outline.emplace_back(hole.rbegin(), hole.rend());
  }
  return patch;
}

void draw_at_random(Canvas& canvas, std::uint64_t seed, bool wild) {
  Scribbler scribbler(canvas, seed, wild);
  scribbler.draw_group(0);
  scribbler.draw_group(0);
}

DisplayList random_list(PixelSize size, std::uint64_t seed, bool wild) {
  Canvas canvas(size);
  draw_at_random(canvas, seed, wild);
  return canvas.finish();
}

}  // namespace tendril::test
