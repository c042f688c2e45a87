#include "cli/src/common_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "authoring/src/scenes/scene_source.h"
#include "authoring/src/scenes/scene_tests.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "support/src/text.h"

namespace tendril::cli {
namespace {

constexpr int kMostThreads = 1024;

std::string parse_simd(std::string_view text) {
  for (const std::string& target : simd_targets()) {
    if (lower_case(target) == lower_case(text)) return target;
  }
  throw InputError(
      fmt::format(R"(this CPU cannot run "{}"; choose from {})", text, list_of(simd_targets())));
}

}  // namespace

Flag threads_flag(RenderOptions& options) {
  return {"--threads", "N", "Threads to use (default: all cores)",
          integer_into(options.threads, 0, kMostThreads)};
}

Flag simd_flag(RenderOptions& options) {
  return {"--simd", "NAME", "One of the targets in `tendril info` (default: the best)",
          parsed_into(options.simd, parse_simd)};
}

Flag set_flag(std::vector<std::string>& overrides) {
  return {"--set",
          "PATH=VALUE",
          "Change a setting, such as vine.width=30; may be repeated",
          append_to(overrides),
          /*required=*/false,
          /*repeats=*/true};
}

Flag tick_flag(std::int64_t& tick) {
  return {"--tick", "N", "The moment, in sixtieths of a second (default: 0)",
          integer_into(tick, 0, kLastTick)};
}

Flag ticks_flag(sim::TickRange& ticks) {
  const auto take = [&ticks](const std::string& text) {
    const std::vector<std::string> ends = split(text, "..");
    if (ends.size() != 2) throw InputError("expected A..B, such as 0..59, not \"" + text + "\"");
    ticks.first = parse_integer(ends[0], 0, kLastTick);
    ticks.last = parse_integer(ends[1], 0, kLastTick);
    if (ticks.last < ticks.first)
      throw InputError(text + " runs backwards; put the earlier tick first");
  };
  return {"--ticks", "A..B", "Many ticks, both ends included", take};
}

Flag every_flag(sim::TickRange& ticks) {
  return {"--every", "N", "Of many ticks, take one in N", integer_into(ticks.every, 1, kLastTick)};
}

Flag only_flag(std::vector<std::string>& ids, std::string help) {
  const auto take = [&ids](const std::string& text) {
    for (std::string& id : split(text, ",")) ids.push_back(std::move(id));
  };
  return {"--only", "ID,...", std::move(help), take, /*required=*/false, /*repeats=*/true};
}

Flag test_flag(std::string& test_name) {
  return {"--test", "NAME", "Play that test's input", text_into(test_name)};
}

Flag scale_flag(double& scale) {
  return {"--scale", "S", "Multiply the picture's size", parsed_into(scale, parse_positive)};
}

Flag noting(std::string& given, Flag flag) {
  flag.take = [&given, name = flag.name, take = std::move(flag.take)](const std::string& value) {
    given = name;
    take(value);
  };
  return flag;
}

void refuse_for_draw_list(const std::filesystem::path& file, const std::string& scene_flag) {
  if (scene_flag.empty()) return;
  throw InputError({file.string()}, scene_flag + " is for scenes, and this is a draw list");
}

Scene open_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                 int threads) {
  if (raster::has_draw_list_name(file)) {
    throw InputError({file.string()}, "this command takes a scene, and this is a draw list");
  }
  Scene scene = sim::load_scene(file, {.overrides = overrides, .threads = threads});
  std::ranges::for_each(sim::warnings_of(scene), print_message);
  return scene;
}

raster::DrawCommands open_draw_list(const std::filesystem::path& file) {
  raster::DrawCommands list = raster::read_draw_commands(file);
  std::ranges::for_each(list.warnings, print_message);
  return list;
}

sim::Playback start_playback(const Scene& scene, const std::string& test_name) {
  if (test_name.empty()) return sim::Playback(scene);
  return sim::Playback(scene, sim::find_test(scene, test_name).input);
}

}  // namespace tendril::cli
