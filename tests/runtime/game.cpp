#include "tests/runtime/game.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "sim/src/files/scene_file.h"
#include "tests/helpers/folders.h"

namespace tendril::test {
namespace {

using Channels = std::array<float, 4>;

Channels sample(const Image& texture, bool smooth, float u, float v) {
  const float x = u * static_cast<float>(texture.width()) - 0.5F;
  const float y = v * static_cast<float>(texture.height()) - 0.5F;
  const float left = smooth ? std::floor(x) : std::round(x);
  const float top = smooth ? std::floor(y) : std::round(y);
  Channels sum{};
  for (int i = 0; i < (smooth ? 4 : 1); ++i) {
    const float weight =
        !smooth ? 1 : (i % 2 == 1 ? x - left : 1 - x + left) * (i > 1 ? y - top : 1 - y + top);
    const auto texel = std::bit_cast<std::array<std::uint8_t, 4>>(
        texture.at(std::clamp(static_cast<int>(left) + i % 2, 0, texture.width() - 1),
                   std::clamp(static_cast<int>(top) + i / 2, 0, texture.height() - 1)));
    for (int c = 0; c < 4; ++c) sum[c] += weight * texel[c] / 255;
  }
  return sum;
}

void blend(Color& under, const Channels& over, tendril_blend mode) {
  std::uint8_t* const channels[] = {&under.r, &under.g, &under.b};
  for (int c = 0; c < 3; ++c) {
    const float was = *channels[c] / 255.0F;
    const float kept =
        mode == TENDRIL_BLEND_ADD ? 1 : 1 - over[mode == TENDRIL_BLEND_SCREEN ? c : 3];
    const float sum = over[c] * (mode == TENDRIL_BLEND_MULTIPLY ? was : 1) + was * kept;
    *channels[c] = static_cast<std::uint8_t>(std::lround(255 * std::clamp(sum, 0.0F, 1.0F)));
  }
}

// Calls shade(x, y, weights) for each pixel whose centre it owns.
template <typename Shade>
void scan(const float* positions, const std::uint32_t* corners, PixelSize size,
          const Shade& shade) {
  std::array<std::int64_t, 3> xs{};
  std::array<std::int64_t, 3> ys{};
  for (int i = 0; i < 3; ++i) {
    xs[i] = std::lround(256 * positions[2 * corners[i]]);
    ys[i] = std::lround(256 * positions[2 * corners[i] + 1]);
  }
  const std::int64_t area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (ys[1] - ys[0]) * (xs[2] - xs[0]);
  const std::int64_t way = area < 0 ? -1 : 1;
  const auto [left, right] = std::ranges::minmax(xs);
  const auto [top, bottom] = std::ranges::minmax(ys);
  for (std::int64_t y = top / 256;
       area != 0 && y <= std::min<std::int64_t>(bottom / 256, size.height - 1); ++y) {
    for (std::int64_t x = left / 256; x <= std::min<std::int64_t>(right / 256, size.width - 1);
         ++x) {
      std::array<float, 3> weights{};
      int i = 0;
      for (; i < 3; ++i) {
        const int from = (i + 1) % 3;
        const std::int64_t dx = way * (xs[(i + 2) % 3] - xs[from]);
        const std::int64_t dy = way * (ys[(i + 2) % 3] - ys[from]);
        const std::int64_t inside =
            dx * (256 * y + 128 - ys[from]) - dy * (256 * x + 128 - xs[from]);
        if (inside < (dy < 0 || (dy == 0 && dx > 0) ? 0 : 1)) break;
        weights[i] = static_cast<float>(inside) / static_cast<float>(way * area);
      }
      if (i == 3) shade(static_cast<int>(x), static_cast<int>(y), weights);
    }
  }
}

}  // namespace

std::string pack_of_file(const std::filesystem::path& scene) {
  return sim::pack_scene_file(scene, {});
}

std::string pack_of_text(const std::string& yaml) {
  return sim::pack_scene_file("/home/me/cave.yaml",
                              {.read = [&](const auto&, std::size_t) { return yaml; }});
}

std::vector<std::filesystem::path> gallery() {
  std::vector<std::filesystem::path> scenes;
  for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "scenes")) {
    if (entry.path().extension() == ".yaml") scenes.push_back(entry.path());
  }
  std::ranges::sort(scenes);
  return scenes;
}

void check(tendril_status status) {
  if (status != TENDRIL_OK) throw std::runtime_error(tendril_message());
}

Game::Game(const std::string& pack) {
  tendril_scene* loaded = nullptr;
  check(tendril_scene_load(pack.data(), pack.size(), &loaded));
  scene_.reset(loaded);
  tendril_world* made = nullptr;
  check(tendril_world_new(loaded, &made));
  world_.reset(made);
}

Game& Game::step(int ticks) {
  check(tendril_world_step(world(), ticks));
  return *this;
}

std::string Game::inspect() const {
  const char* json = nullptr;
  check(tendril_world_inspect(world(), nullptr, &json));
  return json;
}

Image Game::pixels(const tendril_view& view) const {
  tendril_image given{};
  check(tendril_world_pixels(world(), &view, &given));
  Image image({given.width, given.height});
  std::memcpy(static_cast<void*>(image.pixels().data()), given.data, image.pixels().size_bytes());
  return image;
}

tendril_triangles Game::triangles(const tendril_view& view) const {
  tendril_triangles all{};
  check(tendril_world_triangles(world(), &view, &all));
  return all;
}

Image Game::drawn(const tendril_view& view) const {
  const tendril_triangles all = triangles(view);
  Image picture({all.width, all.height}, {0, 0, 0});
  for (const tendril_batch& batch : std::span(all.batches, all.batch_count)) {
    tendril_texture about{};
    check(tendril_scene_texture(scene(), batch.texture, &about, nullptr, 0));
    Image texture({about.width, about.height});
    check(tendril_scene_texture(scene(), batch.texture, &about, texture.pixels().data(),
                                texture.pixels().size_bytes()));
    for (std::uint32_t first = batch.first; first < batch.first + batch.count; first += 3) {
      const std::uint32_t* corners = all.indices + first;
      scan(all.positions, corners, picture.size(),
           [&](int x, int y, const std::array<float, 3>& weights) {
             const auto mixed = [&](const auto* values, int stride) {
               return weights[0] * values[stride * corners[0]] +
                      weights[1] * values[stride * corners[1]] +
                      weights[2] * values[stride * corners[2]];
             };
             Channels color = sample(texture, about.smooth != 0 && batch.texture != 0,
                                     mixed(all.uvs, 2), mixed(all.uvs + 1, 2));
             for (int c = 3; c >= 0; --c)
               color[c] *= mixed(all.colors + c, 4) / 255 *
                           (c < 3 && view.premultiplied == 0 ? color[3] : 1);
             blend(picture.at(x, y), color, batch.blend);
           });
    }
  }
  return picture;
}

}  // namespace tendril::test
