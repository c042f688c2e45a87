#include "tests/fuzz/targets.h"

#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <cmath>

#include "authoring/src/edit/path_handles.h"
#include "authoring/src/edit/tunables.h"
#include "authoring/src/inspect/inspection.h"
#include "authoring/src/play/playback.h"
#include "authoring/src/scenes/scene_source.h"
#include "authoring/src/scenes/scene_tests.h"
#include "raster/src/formats/draw_list/replay.h"
#include "raster/src/formats/draw_list/writer.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/tessellate/tessellate.h"
#include "runtime/src/triangles/triangles.h"
#include "sim/src/assets/svg/svg_file.h"
#include "sim/src/geometry/svg_path.h"
#include "sim/src/kinds/registry.h"
#include "sim/src/pack/pack.h"
#include "sim/src/view/view.h"

namespace tendril::fuzz {
namespace {

// A large picture is slow to draw, and no fault.
constexpr int kWindowPx = 72;
constexpr int kTicks = 6;

Image corner_of(const DisplayList& list, Renderer& renderer, int inset_px = 0) {
  Image corner({std::min(list.size().width, kWindowPx) - inset_px,
                std::min(list.size().height, kWindowPx) - inset_px});
  renderer.render(list, corner, inset_px, inset_px);
  return corner;
}

// The bytes depend on neither the SIMD target nor the crop.
Image drawn_alike_everywhere(const DisplayList& list) {
  static Renderer best({.threads = 1});
  static Renderer plain({.threads = 1, .simd = simd_targets().back()});
  Image whole = corner_of(list, best);
  const int inset_px = std::min({3, whole.width() - 1, whole.height() - 1});
  const Image crop = corner_of(list, plain, inset_px);
  for (int y = 0; y < crop.height(); ++y) {
    for (int x = 0; x < crop.width(); ++x) {
      require(crop.at(x, y) == whole.at(x + inset_px, y + inset_px), "the same bytes everywhere");
    }
  }
  return whole;
}

DisplayList list_from(std::string_view text) {
  return raster::record(raster::parse_draw_commands(std::string(text), "none/fuzz.draw.json"));
}

// What a fuzzed scene finds beside it.
std::string file_named(const std::filesystem::path& name) {
  if (name != "a.png") throw InputError({name.string()}, "no such file");
  Image image({160, 96});
  for (int y = 48; y < 96; ++y) std::fill_n(&image.at(0, y), 130, Color{200, 90, 20});
  static const std::string png = raster::encode_png(image);
  return png;
}

}  // namespace

std::span<const Target> all_targets() {
  static constexpr Target kTargets[] = {
      {"color", use_color, with_hard_number},
      {"svg-path", use_svg_path, with_hard_number},
      {"svg-file", use_svg_file, with_lines_varied},
      {"draw-list", use_draw_list, with_lines_varied},
      {"scene", use_scene, with_scene_varied},
      {"pack", use_pack, with_hard_number},
      {"viewer", use_viewer_messages, with_lines_varied},
  };
  return kTargets;
}

bool accepts(const Target& target, std::string_view input) {
  try {
    target.use(input);
    return true;
  } catch (const InputError& error) {
    require(!error.cause().empty(), "a refusal has a cause");
    return false;
  }
}

void use_color(std::string_view input) {
  const std::optional<Color> color = parse_color(input);
  if (!color) throw InputError("that is no colour");
  const auto [r, g, b, a] = *color;
  require(parse_color(fmt::format("#{:02x}{:02x}{:02x}{:02x}", r, g, b, a)) == color,
          "a colour can be written down");
}

void use_svg_path(std::string_view input) {
  const std::size_t handles = sim::handles_of_path(input).size();
  const Path path = sim::parse_svg_path(input);
  Canvas canvas({24, 24});
  canvas.fill(path, Color{});
  drawn_alike_everywhere(canvas.finish());
  if (handles == 0) return;
  const std::string moved = sim::with_handle_moved(input, input.size() % handles, {3, 4});
  require(sim::handles_of_path(moved).size() >= handles, "moving a handle loses none");
}

void use_svg_file(std::string_view input) {
  const auto decode = [](std::string_view bytes) { return raster::decode_image(bytes, {}); };
  for (const sim::Polygon& polygon : sim::svg_figure(input, 100, decode).figure) {
    require(std::ranges::all_of(polygon, [](Point p) { return std::isfinite(p.x + p.y); }),
            "a silhouette is finite");
  }
}

void use_draw_list(std::string_view input) {
  const DisplayList list = list_from(input);
  const Image picture = drawn_alike_everywhere(list);
  try {
    raster::tessellate(list);
  } catch (const raster::NotForGpu& obstacle) {
    require(*obstacle.what() != 0, "an obstacle has a name");
  }
  const std::string written = raster::draw_list_text(list);
  try {
    require(drawn_alike_everywhere(list_from(written)) == picture, "a written list draws the same");
  } catch (const InputError& error) {
    throw std::logic_error(std::string("a written list is refused: ") + error.what());
  }
}

void use_scene(std::string_view input) {
  const auto read = [&](const std::filesystem::path& file, std::size_t /*limit_bytes*/) {
    return file == "fuzz.yaml" ? std::string(input) : file_named(file);
  };
  sim::looks_like_scene(std::string(input));
  const Scene scene = sim::load_scene("fuzz.yaml", {.read = read, .threads = 1});
  sim::settings_to_match(scene, scene);
  const Pose pose = sim::Playback(scene, sim::tests_of(scene).front().input).pose_at(kTicks);
  sim::inspect_json(pose);
  drawn_alike_everywhere(sim::draw_frame(pose, {.show_physics = true}));
}

void use_pack(std::string_view input) {
  std::string pack(input);
  sim::seal(pack);
  const Pose pose = sim::Playback(sim::unpack(pack, sim::all_kinds())).pose_at(kTicks);
  sim::inspect_json(pose);
  const DisplayList list = sim::draw_frame(pose, {.backdrop = Color{0, 0, 0, 0}});
  drawn_alike_everywhere(list);
  runtime::TextureTable textures;
  runtime::Triangles frame;
  runtime::make_triangles(list, false, textures, frame);
  for (const auto& [x, y] : frame.positions) require(std::isfinite(x + y), "a vertex is finite");
}

}  // namespace tendril::fuzz
