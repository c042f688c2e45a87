#include "authoring/src/export/shot.h"

#include <tendril/raster/image_file.h>

#include <algorithm>
#include <array>
#include <utility>

#include "raster/src/formats/image_codec.h"
#include "raster/src/record/list_data.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/model/pose_data.h"

namespace tendril::sim {
namespace {

using raster::Item;
using raster::ListData;
using Levels = std::array<int, 3>;  // red, green and blue, times alpha

constexpr Color kBlack;
constexpr Color kClear{0, 0, 0, 0};
// Enough for filtering, and for three levels of mipmaps.
constexpr int kSpreadPx = 8;

inline int times(int level, int alpha) { return (level * alpha + 127) / 255; }

inline Levels levels_of(Color c) { return {times(c.r, c.a), times(c.g, c.a), times(c.b, c.a)}; }

inline Color straight(const Levels& levels, int alpha) {
  if (alpha <= 0) return kClear;
  const auto level = [&](int i) { return to_level(255.0 * levels[i] / alpha); };
  return {level(0), level(1), level(2), to_level(alpha)};
}

// With the layer of a bloom undone, so that what it held meets the picture itself.
std::vector<Item> unbloomed(const ListData& list) {
  std::vector<Item> items = list.items;
  if (list.effects.empty() || !list.effects.front().bloom) return items;
  items.erase(items.begin() + 1 + std::ssize(raster::inside_of(items)));
  items.erase(items.begin());
  return items;
}

// Without the bloom, and the items and layers that are added to the picture.
DisplayList without_light(const DisplayList& frame) {
  const ListData& all = ListData::of(frame);
  auto kept = std::make_shared<ListData>(all);
  kept->items.clear();
  int depth = 0;
  bool is_dropped = false;
  for (const Item& item : unbloomed(all)) {
    if (depth == 0) is_dropped = item.composite == Composite::kLighter;
    if (!is_dropped) kept->items.push_back(item);
    depth += item.layers_opened();
  }
  return ListData::share(std::move(kept));
}

bool has_blend(const DisplayList& frame, Composite blend) {
  const std::vector<Item> items = unbloomed(ListData::of(frame));
  if (blend == Composite::kLighter && items.size() < ListData::of(frame).items.size()) return true;
  int depth = 0;
  for (const Item& item : items) {
    if (depth == 0 && item.composite == blend) return true;
    depth += item.layers_opened();
  }
  return false;
}

// The body that darkens black and white as these do; of a tinted shadow, by its mean.
inline Color body_between(Color on_black, Color on_white) {
  const int through = on_white.r - on_black.r + on_white.g - on_black.g + on_white.b - on_black.b;
  return straight(levels_of(on_black), 255 - (through + 1) / 3);
}

inline Levels light_of(Color body, Color lit_on_black) {
  Levels light = levels_of(lit_on_black);
  for (int i = 0; i < 3; ++i) light[i] = std::max(0, light[i] - levels_of(body)[i]);
  return light;
}

// The least opaque pixel that turns `behind` into what the body and its light turn it into.
inline Color merged(Color body, const Levels& light, Color behind) {
  if (light == Levels{}) return body;
  const Levels under = levels_of(behind);
  Levels wanted = levels_of(body);
  int alpha = body.a;
  for (int i = 0; i < 3; ++i) {
    wanted[i] = std::min(255, wanted[i] + light[i] + times(under[i], 255 - body.a));
    const int room = 255 - under[i];
    if (room > 0) alpha = std::max(alpha, ((wanted[i] - under[i]) * 255 + room - 1) / room);
  }
  for (int i = 0; i < 3; ++i) wanted[i] -= times(under[i], 255 - alpha);
  return straight(wanted, alpha);
}

// Gives transparent pixels the colour of their neighbours, ring by ring, so that filtering
// straight alpha draws no dark rim.
void spread_colors(Image& image) {
  struct Pixel {
    int x = 0;
    int y = 0;
  };
  // How much a pixel's colour counts: its alpha, or 1 once it has been given one.
  std::vector<std::uint8_t> weights(image.pixels().size());
  std::ranges::transform(image.pixels(), weights.begin(), &Color::a);
  std::vector<bool> is_listed(weights.size());
  const auto index_of = [&](Pixel p) {
    return static_cast<std::size_t>(p.y) * image.width() + p.x;
  };
  const auto around = [&](Pixel centre, const auto& visit) {
    for (int y = std::max(0, centre.y - 1); y <= std::min(image.height() - 1, centre.y + 1); ++y) {
      for (int x = std::max(0, centre.x - 1); x <= std::min(image.width() - 1, centre.x + 1); ++x)
        visit(Pixel{x, y});
    }
  };
  std::vector<Pixel> next;
  const auto list_if_bare = [&](Pixel p) {
    if (weights[index_of(p)] > 0 || is_listed[index_of(p)]) return;
    is_listed[index_of(p)] = true;
    next.push_back(p);
  };
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      if (image.at(x, y).a > 0) around({x, y}, list_if_bare);
    }
  }
  for (int i = 0; i < kSpreadPx; ++i) {
    const std::vector<Pixel> ring = std::exchange(next, {});
    for (const Pixel bare : ring) {
      Levels sum{};
      int total = 0;
      around(bare, [&](Pixel p) {
        const int weight = weights[index_of(p)];
        const Color color = image.at(p.x, p.y);
        sum = {sum[0] + color.r * weight, sum[1] + color.g * weight, sum[2] + color.b * weight};
        total += weight;
      });
      image.at(bare.x, bare.y) = faded(straight(sum, 255 * total), 0);
    }
    for (const Pixel done : ring) weights[index_of(done)] = 1;
    for (const Pixel done : ring) around(done, list_if_bare);
  }
}

void bake(const Pose& pose, const Shot& shot, Color background, Renderer& renderer, Image& image) {
  const auto drawn_on = [&](Color backdrop) {
    View view = shot.view;
    view.backdrop = backdrop;
    return draw_frame(pose, view);
  };
  const auto combine_with = [&](const DisplayList& frame, const auto& rule) {
    const Image other = render_part(frame, shot.crop, renderer);
    std::ranges::transform(image.pixels(), other.pixels(), image.pixels().begin(), rule);
  };
  const DisplayList cut_out = drawn_on(kClear);
  // These blends are plain paint where nothing is behind them.
  if ((shot.part != Part::kAll || shot.is_sprite) &&
      (has_blend(cut_out, Composite::kMultiply) || has_blend(cut_out, Composite::kScreen))) {
    render_part(without_light(drawn_on(kBlack)), shot.crop, renderer, image);
    combine_with(without_light(drawn_on(kWhite)), body_between);
  } else {
    render_part(without_light(cut_out), shot.crop, renderer, image);
  }
  if (shot.part == Part::kGlow) {
    combine_with(drawn_on(kBlack), [](Color body, Color lit) {
      const Levels light = light_of(body, lit);
      return straight(light, std::ranges::max(light));
    });
  } else if (shot.part == Part::kAll && has_blend(cut_out, Composite::kLighter)) {
    combine_with(drawn_on(kBlack), [&](Color body, Color lit) {
      return merged(body, light_of(body, lit), background);
    });
  }
  spread_colors(image);
}

}  // namespace

void render_shot(const Pose& pose, const Shot& shot, Renderer& renderer, Image& image) {
  const PoseData& data = PoseData::of(pose);
  const Color background = data.data().settings.at(data.seconds()).get(kScene.background);
  const bool is_cut_out = !shot.view.only.empty() || (shot.is_sprite && background.a < 255);
  if (shot.part != Part::kAll || (is_cut_out && !shot.view.backdrop)) {
    bake(pose, shot, background, renderer, image);
  } else {
    render_part(draw_frame(pose, shot.view), shot.crop, renderer, image);
  }
}

void save_shot(const Pose& pose, Shot shot, Renderer& renderer, const std::filesystem::path& file) {
  const std::optional<raster::ImageFormat> format = raster::format_by_name(file);
  if (!format) {
    if (shot.part != Part::kAll)
      throw InputError({file.string()}, "--part needs pixels; write a PNG");
    return save_frame(draw_frame(pose, shot.view), shot.crop, renderer, file);
  }
  if (format == raster::ImageFormat::kJpeg && !shot.view.only.empty()) shot.view.backdrop = kBlack;
  Image image;
  render_shot(pose, shot, renderer, image);
  save_image(image, file);
}

}  // namespace tendril::sim
