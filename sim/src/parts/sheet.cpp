#include "sim/src/parts/sheet.h"

#include <fmt/core.h>

namespace tendril::sim {

int cells_in_grid(const Settings& settings) {
  const Point grid = settings.get(kGrid);
  return static_cast<int>(grid.x) * static_cast<int>(grid.y);
}

std::vector<Texture> cut_sheet(const Settings& settings, const Key<TextureName>& texture,
                               TextureShelf& shelf, int count, Color tint) {
  const PixelSize sheet = shelf.get(settings, texture).size();
  const Point grid = settings.get(kGrid);
  const int columns = static_cast<int>(grid.x);
  const int rows = static_cast<int>(grid.y);
  if (columns != grid.x || rows != grid.y || sheet.width % columns != 0 ||
      sheet.height % rows != 0) {
    settings.fail(kGrid,
                  fmt::format("the {} x {} image does not divide into {} columns and {} rows",
                              sheet.width, sheet.height, grid.x, grid.y));
  }

  const int width = sheet.width / columns;
  const int height = sheet.height / rows;
  std::vector<Texture> frames;
  frames.reserve(count);
  for (int i = 0; i < count; ++i) {
    frames.push_back(shelf.cell(settings, texture,
                                {i % columns * width, i / columns * height, width, height}, tint));
  }
  return frames;
}

}  // namespace tendril::sim
