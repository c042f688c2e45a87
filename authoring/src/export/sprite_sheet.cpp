#include "authoring/src/export/sprite_sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/system/file_batch.h"
#include "support/src/version.h"

namespace tendril::sim {
namespace {

using Json = nlohmann::ordered_json;

struct Grid {
  PixelSize cell;
  int columns = 1;
  int rows = 1;

  PixelSize size() const { return {cell.width * columns, cell.height * rows}; }
  PixelRect cell_at(int index) const {
    return {index % columns * cell.width, index / columns * cell.height, cell.width, cell.height};
  }
};

// The squarest that is within the limits.
Grid grid_for(PixelSize cell, std::int64_t count, const Place& place) {
  std::optional<Grid> best;
  const auto longer_side = [](const Grid& grid) {
    return std::max(grid.size().width, grid.size().height);
  };
  for (int columns = 1; columns <= count && columns * cell.width <= raster::kMaxSidePx; ++columns) {
    const std::int64_t rows = (count + columns - 1) / columns;
    if (rows > raster::kMaxSidePx / cell.height) continue;
    if (rows * cell.height * columns * cell.width > raster::kMaxPixels) continue;
    const Grid grid{cell, columns, static_cast<int>(rows)};
    if (!best || longer_side(grid) < longer_side(*best)) best = grid;
  }
  if (best) return *best;
  throw InputError(
      place, fmt::format("a sheet of {} frames of {} x {} px is past the limit of 16,384 px a "
                         "side and 128 megapixels; use --every, --scale or --crop",
                         count, cell.width, cell.height));
}

// Durations are whole milliseconds, rounded so that their sum does not drift.
std::int64_t milliseconds_at(std::int64_t tick) {
  return (tick * 1000 + kTicksPerSecond / 2) / kTicksPerSecond;
}

Json json_of(const PixelRect& r) {
  return {{"x", r.x}, {"y", r.y}, {"w", r.width}, {"h", r.height}};
}
Json json_of(PixelSize size) { return {{"w", size.width}, {"h", size.height}}; }

std::string index_text(const Grid& grid, const TickRange& ticks,
                       const std::filesystem::path& image_file) {
  const std::string name = image_file.stem().string();
  const std::size_t digits = std::max<std::size_t>(std::to_string(ticks.last).size(), 4);
  Json::object_t frames;
  for (int i = 0; i < ticks.count(); ++i) {
    const std::int64_t duration =
        milliseconds_at((i + 1) * ticks.every) - milliseconds_at(i * ticks.every);
    frames.emplace_back(fmt::format("{}-{:0{}}", name, ticks.at(i), digits),
                        Json{{"frame", json_of(grid.cell_at(i))},
                             {"rotated", false},
                             {"trimmed", false},
                             {"spriteSourceSize", json_of(grid.cell_at(0))},
                             {"sourceSize", json_of(grid.cell)},
                             {"duration", duration}});
  }
  const Json tag{{"name", name}, {"from", 0}, {"to", ticks.count() - 1}, {"direction", "forward"}};
  const Json meta{{"app", "Tendril"},
                  {"version", version()},
                  {"image", image_file.filename().string()},
                  {"format", "RGBA8888"},
                  {"size", json_of(grid.size())},
                  {"scale", "1"},
                  {"frameTags", Json::array({tag})}};
  return Json{{"frames", std::move(frames)}, {"meta", meta}}.dump(1, ' ', false,
                                                                  Json::error_handler_t::replace) +
         "\n";
}

}  // namespace

std::filesystem::path sheet_index_file(const std::filesystem::path& image_file) {
  return std::filesystem::path(image_file).replace_extension(".json");
}

void save_sprite_sheet(Playback& playback, const Film& film,
                       const std::filesystem::path& image_file) {
  const raster::ImageFormat format = raster::image_format_of(image_file);
  const Grid grid = grid_for(frame_size(playback, film), film.ticks.count(), {image_file.string()});
  Image sheet(grid.size());
  int placed = 0;
  stream_frames(playback, film, [&](std::string_view pixels) {
    const PixelRect cell = grid.cell_at(placed++);
    const std::size_t row_bytes = sizeof(Color) * cell.width;
    for (int y = 0; y < cell.height; ++y) {
      std::memcpy(static_cast<void*>(&sheet.at(cell.x, cell.y + y)), &pixels[y * row_bytes],
                  row_bytes);
    }
  });
  const std::string index = index_text(grid, film.ticks, image_file);
  const std::string image = raster::encode_image(sheet, format);
  FileBatch both;
  both.add(image_file, image);
  both.add(sheet_index_file(image_file), index);
  both.commit();
}

}  // namespace tendril::sim
