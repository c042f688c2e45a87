#include "sim/src/looks/sheet.h"

#include <fmt/core.h>

namespace tendril::sim {

Field grid_field() {
  return Field("grid", FieldType::kPoint, "[1, 1]", "The sheet's columns and rows.")
      .in("", 1, 256)
      .constant();
}

int cells_in_grid(const Settings& settings) {
  const Point grid = settings.point("grid");
  return static_cast<int>(grid.x) * static_cast<int>(grid.y);
}

std::vector<Texture> cut_sheet(const Settings& settings, TextureShelf& shelf, int count,
                               Color tint) {
  const PixelSize sheet = shelf.get(settings, "texture").size();
  const Point grid = settings.point("grid");
  const int columns = static_cast<int>(grid.x);
  const int rows = static_cast<int>(grid.y);
  if (columns != grid.x || rows != grid.y || sheet.width % columns != 0 ||
      sheet.height % rows != 0) {
    settings.fail("grid",
                  fmt::format("the {} x {} image does not divide into {} columns and {} rows",
                              sheet.width, sheet.height, grid.x, grid.y));
  }
  if (count > columns * rows) {
    settings.fail("frames", fmt::format(R"("grid" has only {} cells)", columns * rows));
  }
  const int width = sheet.width / columns;
  const int height = sheet.height / rows;
  std::vector<Texture> frames;
  frames.reserve(count);
  for (int i = 0; i < count; ++i) {
    frames.push_back(shelf.cell(settings, "texture",
                                {i % columns * width, i / columns * height, width, height}, tint));
  }
  return frames;
}

}  // namespace tendril::sim
