#include "tests/sim/scenes.h"

#include <tendril/raster/render.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "authoring/src/scenes/scene_source.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/geometry/vector_math.h"
#include "tests/helpers/refusal.h"

namespace tendril::test {

Scene scene_of(const std::string& yaml, const Files& images,
               const std::vector<std::string>& overrides) {
  const auto read = [&](const std::filesystem::path& file, std::size_t /*limit*/) {
    if (file == "cave.yaml") return yaml;
    if (!images.contains(file)) throw InputError({file}, "no such file");
    return raster::encode_png(images.at(file));
  };
  return sim::load_scene("cave.yaml", {overrides, read, 1});
}

std::string refusal(const std::string& yaml, const std::vector<std::string>& overrides) {
  return refusal_of([&] { scene_of(yaml, {}, overrides); });
}

std::string small(const std::string& objects, const std::string& more_keys) {
  return "objects: [" + objects +
         "]\nsize: [200, 100]\nbackground: transparent\nphysics: {gravity: [0, 0]}\n" + more_keys;
}

Pose pose_at(const Scene& scene, std::int64_t tick) {
  return sim::Playback(scene, sim::tests_of(scene).front().input).pose_at(tick);
}

Image picture(const Scene& scene, std::int64_t tick, const sim::View& view) {
  return render(sim::draw_frame(pose_at(scene, tick), view), {.threads = 1});
}

std::string shown(const Pose& pose, const std::string& id, const std::string& key) {
  return nlohmann::json::parse(sim::inspect_json(pose)).at("objects").at(id).at(key).dump();
}

int largest_difference(const Image& a, const Image& b) {
  if (a.size() != b.size()) return 255;
  int largest = 0;
  for (std::size_t i = 0; i < a.pixels().size(); ++i) {
    const Color p = a.pixels()[i];
    const Color q = b.pixels()[i];
    const auto apart = [&](int from, int to) {
      return (std::abs(from * p.a - to * q.a) + 127) / 255;
    };
    largest =
        std::max({largest, apart(p.r, q.r), apart(p.g, q.g), apart(p.b, q.b), apart(255, 255)});
  }
  return largest;
}

Image stripes(const std::vector<Color>& colors, int stripe_width, int height) {
  Image image({static_cast<int>(colors.size()) * stripe_width, height});
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < image.width(); ++x) image.at(x, y) = colors[x / stripe_width];
  }
  return image;
}

double length_of(const std::vector<Point>& line) {
  double sum = 0;
  for (std::size_t i = 1; i < line.size(); ++i) sum += distance(line[i - 1], line[i]);
  return sum;
}

::testing::Matcher<Point> IsNear(Point wanted, double within_px) {
  return ::testing::ResultOf(
      "the distance from " + ::testing::PrintToString(wanted),
      [wanted](Point point) { return distance(point, wanted); }, ::testing::Le(within_px));
}

}  // namespace tendril::test
