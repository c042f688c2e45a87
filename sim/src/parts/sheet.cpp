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
  const int spacing = settings.get(kSpacing);
  const int margin = settings.get(kMargin);
  const PixelSize cells{sheet.width - 2 * margin - (columns - 1) * spacing,
                        sheet.height - 2 * margin - (rows - 1) * spacing};
  if (columns != grid.x || rows != grid.y || cells.width <= 0 || cells.height <= 0 ||
      cells.width % columns != 0 || cells.height % rows != 0) {
    const std::string gaps =
        spacing + margin > 0
            ? fmt::format(" with a spacing of {} and a margin of {}", spacing, margin)
            : R"(; if it has gaps, give "spacing" and "margin")";
    settings.fail(kGrid,
                  fmt::format("the {} x {} image does not divide into {} columns and {} rows{}",
                              sheet.width, sheet.height, grid.x, grid.y, gaps));
  }

  const int width = cells.width / columns;
  const int height = cells.height / rows;
  std::vector<Texture> frames;
  frames.reserve(count);
  for (int i = 0; i < count; ++i) {
    frames.push_back(shelf.cell(settings, texture,
                                {margin + i % columns * (width + spacing),
                                 margin + i / columns * (height + spacing), width, height},
                                tint));
  }
  return frames;
}

}  // namespace tendril::sim
