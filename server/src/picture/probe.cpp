// Draws each object's part of one pixel on black and on white. That tells how much light it gives
// and how much it lets through, whatever its blend, so a faint veil counts for as little as it
// shows.

#include "server/src/picture/probe.h"

#include <algorithm>
#include <utility>

#include "raster/src/geometry/vector_math.h"
#include "raster/src/record/list_data.h"
#include "support/src/sort_by.h"

namespace tendril::server {
namespace {

using raster::Item;
using raster::ListData;

constexpr double kLeastVisible = 0.5 / 255;

double brightness_of(Color color) { return (color.r + color.g + color.b) / 765.0; }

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

  // How much brighter the pixel is for a light, in each lighting that has it.
  double gain_from(const std::string& light, const ListData& whole, Color with_it) {
    for (auto& lighting : list_->lightings) {
      Lighting others = *lighting->given;
      for (Light& each : others.lights) each.strength *= each.object == light ? 0 : 1;
      lighting = std::make_shared<const raster::LightingRecord>(raster::LightingRecord{
          std::make_shared<const Lighting>(std::move(others)), lighting->shadows});
    }
    const Color without = paint(whole.items, {0, 0, 0, 0});
    list_->lightings = whole.lightings;
    return brightness_of(with_it) - brightness_of(without);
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

// What one object drew in one go, inside the layers that it shares with others.
struct Run {
  raster::Index object = raster::kNone;
  std::vector<Item> items;
};

// Lighting and bloom change how things look, not which show, so they are left out.
void split(const ListData& list, std::span<const Item> items, std::vector<Item>& open,
           std::vector<Run>& runs) {
  bool is_new = true;
  while (!items.empty()) {
    const Item& first = items.front();
    const auto* layer = std::get_if<raster::BeginLayer>(&first.content);
    const std::span<const Item> inside = layer ? raster::inside_of(items) : items.first(0);
    const std::span<const Item> whole = items.first(layer ? inside.size() + 2 : 1);
    items = items.subspan(whole.size());
    if (first.is<raster::LightItem>()) continue;
    const bool blooms =
        layer && layer->effects != raster::kNone && list.effects[layer->effects].bloom;
    if (blooms || std::ranges::any_of(
                      inside, [&](const Item& item) { return item.object != first.object; })) {
      if (!blooms) open.push_back(first);
      split(list, inside, open, runs);
      if (!blooms) open.pop_back();
      is_new = true;
      continue;
    }
    if (std::exchange(is_new, false) || runs.back().object != first.object) {
      Run& run = runs.emplace_back(Run{first.object, open});
      for (std::size_t i = open.size(); i-- > 0;)
        run.items.emplace_back(open[i]).content = raster::EndLayer{};
    }
    std::vector<Item>& drawn = runs.back().items;
    drawn.insert(drawn.end() - std::ssize(open), whole.begin(), whole.end());
  }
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
  const auto add = [&](const std::string& name, double weight) {
    if (weight < kLeastVisible) return;
    auto same = std::ranges::find(found, name, &Contribution::object);
    if (same == found.end()) same = found.insert(same, {name});
    same->share += weight;
    total += weight;
  };
  std::vector<Item> open;
  std::vector<Run> runs;
  split(whole, whole.items, open, runs);
  double visible = 1;  // through what lies above
  for (auto run = runs.rbegin(); run != runs.rend() && visible > kLeastVisible; ++run) {
    const double gives = brightness_of(painter.paint(run->items, {0, 0, 0, 255}));
    const double keeps = brightness_of(painter.paint(run->items, {255, 255, 255, 255}));
    const double lets_through = std::clamp(keeps - gives, 0.0, 1.0);
    add(run->object == raster::kNone ? "" : whole.objects[run->object],
        visible * (1 - lets_through));
    visible *= lets_through;
  }
  // Halved, so that what is lit comes before what lights it.
  for (const Light& light : whole.lightings.empty() ? std::span<const Light>()
                                                    : whole.lightings.front()->given->lights) {
    if (distance(light.at, at_px) < light.radius)
      add(light.object, painter.gain_from(light.object, whole, result.color) / 2);
  }
  for (Contribution& each : found) each.share /= total;
  sort_by(found, [](const Contribution& each) { return -each.share; });
  return result;
}

}  // namespace tendril::server
