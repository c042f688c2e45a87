// Draws each object's part of one pixel on black and on white. That tells how much light it gives
// and how much it lets through, whatever its blend, so a faint veil counts for as little as it
// shows.

#include "server/src/picture/probe.h"

#include <algorithm>

#include "raster/src/record/list_data.h"
#include "support/src/sort_by.h"

namespace tendril::server {
namespace {

using raster::Item;
using raster::ListData;

constexpr double kLeastVisible = 0.5 / 255;

class PixelPainter {
 public:
  PixelPainter(const ListData& whole, int x, int y, Renderer& renderer)
      : list_(std::make_shared<ListData>(whole)), x_(x), y_(y), renderer_(renderer) {
    const auto corners = raster::corners_of({1.0 * x, 1.0 * y, 1, 1});
    ground_ = {{static_cast<std::uint32_t>(list_->verbs.size()), raster::kRectVerbs.size()},
               {static_cast<std::uint32_t>(list_->points.size()), corners.size()}};
    list_->verbs.insert(list_->verbs.end(), raster::kRectVerbs.begin(), raster::kRectVerbs.end());
    list_->points.insert(list_->points.end(), corners.begin(), corners.end());
  }

  Color paint(std::span<const Item> items, Color ground) {
    list_->items = {Item{raster::FillItem{{ground}, ground_}}};
    list_->items.insert(list_->items.end(), items.begin(), items.end());
    Image pixel({1, 1});
    renderer_.render(ListData::share(list_), pixel, x_, y_);
    return pixel.at(0, 0);
  }

 private:
  std::shared_ptr<ListData> list_;
  raster::PathRange ground_;
  int x_;
  int y_;
  Renderer& renderer_;
};

// The last of the items, as far as one object drew them. A layer is not split.
std::span<const Item> topmost_run(std::span<const Item> items) {
  std::size_t count = 0;
  for (int depth = 0; count < items.size(); ++count) {
    const Item& item = items[items.size() - 1 - count];
    if (depth == 0 && item.object != items.back().object) break;
    depth -= item.layers_opened();
  }
  return items.last(count);
}

}  // namespace

std::optional<ProbeResult> probe(const DisplayList& list, Point at_px, Renderer& renderer) {
  const ListData& whole = ListData::of(list);
  if (at_px.x < 0 || at_px.y < 0 || at_px.x >= whole.size.width || at_px.y >= whole.size.height) {
    return std::nullopt;
  }
  ProbeResult result{static_cast<int>(at_px.x), static_cast<int>(at_px.y)};
  PixelPainter painter(whole, result.x, result.y, renderer);
  result.color = painter.paint(whole.items, {0, 0, 0, 0});

  std::vector<Contribution>& found = result.contributions;
  double total = 0;
  double visible = 1;  // through what lies above
  for (std::span<const Item> below = whole.items; !below.empty() && visible > kLeastVisible;) {
    const std::span<const Item> run = topmost_run(below);
    below = below.first(below.size() - run.size());
    const Color dark = painter.paint(run, {0, 0, 0, 255});
    const Color light = painter.paint(run, {255, 255, 255, 255});
    const double gives = (dark.r + dark.g + dark.b) / 765.0;
    const double keeps = (light.r + light.g + light.b) / 765.0;
    const double lets_through = std::clamp(keeps - gives, 0.0, 1.0);
    const double weight = visible * (1 - lets_through);
    visible *= lets_through;
    if (weight < kLeastVisible) continue;

    const raster::Index object = run.back().object;
    const std::string name = object == raster::kNone ? "" : whole.objects[object];
    auto same = std::ranges::find(found, name, &Contribution::object);
    if (same == found.end()) same = found.insert(same, {name});
    same->share += weight;
    total += weight;
  }
  for (Contribution& each : found) each.share /= total;
  sort_by(found, [](const Contribution& each) { return -each.share; });
  return result;
}

}  // namespace tendril::server
