// Flags that mean the same to every command that takes them.

#pragma once

#include <tendril/raster/render.h>
#include <tendril/sim/scene.h>

#include <cstdint>
#include <filesystem>

#include "authoring/src/play/playback.h"
#include "cli/src/command.h"
#include "raster/src/formats/draw_list/commands.h"

namespace tendril::cli {

// Small enough for a double to hold exactly. A scene with physics has a limit of its own.
inline constexpr std::int64_t kLastTick = 1'000'000'000'000'000;

Flag threads_flag(RenderOptions& options);
Flag simd_flag(RenderOptions& options);
Flag set_flag(std::vector<std::string>& overrides);
Flag tick_flag(std::int64_t& tick);
Flag ticks_flag(sim::TickRange& ticks);
Flag every_flag(sim::TickRange& ticks);
Flag only_flag(std::vector<std::string>& ids, std::string help);
Flag test_flag(std::string& test_name);
Flag scale_flag(double& scale);

// Makes `flag` also leave its name in `given`, for a command that must refuse some combinations.
Flag noting(std::string& given, Flag flag);
// Throws InputError unless `scene_flag`, the name of one that was given, is empty.
void refuse_for_draw_list(const std::filesystem::path& file, const std::string& scene_flag);

// Both print the file's warnings.
Scene open_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                 int threads = 0);
raster::DrawCommands open_draw_list(const std::filesystem::path& file);

// With the input of the named test, or none for an empty name.
sim::Playback start_playback(const Scene& scene, const std::string& test_name);

}  // namespace tendril::cli
