// Draws one pixel with ever fewer items, and finds by bisection the item that settles its colour.
// So an object that lies over the pixel but is transparent there is passed over.

#include "server/src/picture/probe.h"

#include "raster/src/record/list_data.h"

namespace tendril::server {

using raster::Item;
using raster::ListData;

std::optional<ProbeResult> probe(const DisplayList& list, Point at_px, Renderer& renderer) {
  const ListData& whole = ListData::of(list);
  if (at_px.x < 0 || at_px.y < 0 || at_px.x >= whole.size.width || at_px.y >= whole.size.height) {
    return std::nullopt;
  }
  ProbeResult result{static_cast<int>(at_px.x), static_cast<int>(at_px.y)};
  const auto partial = std::make_shared<ListData>(whole);
  const auto color_after = [&](std::size_t count) {
    partial->items.clear();
    for (std::size_t i = 0; i < whole.items.size(); ++i) {
      const Item& item = whole.items[i];
      if (i < count || item.layers_opened() != 0) partial->items.push_back(item);
    }
    Image pixel({1, 1});
    renderer.render(ListData::share(partial), pixel, result.x, result.y);
    return pixel.at(0, 0);
  };

  std::size_t too_few = 0;
  std::size_t enough = whole.items.size();
  result.color = color_after(enough);
  if (color_after(too_few) == result.color) return result;
  while (enough - too_few > 1) {
    const std::size_t middle = (too_few + enough) / 2;
    (color_after(middle) == result.color ? enough : too_few) = middle;
  }
  const raster::Index object = whole.items[too_few].object;
  if (object != raster::kNone) result.object = whole.objects[object];
  return result;
}

}  // namespace tendril::server
