#pragma once

#include <tendril/raster/render.h>

#include <filesystem>
#include <string>

namespace tendril::golden {

// Writes one test's golden images and record, as `tendril test --update` would. Throws InputError
// if the scene or the test cannot run, and EnvironmentError.
void update_goldens(const std::filesystem::path& scene_file, const std::string& test_name,
                    const RenderOptions& options);

}  // namespace tendril::golden
