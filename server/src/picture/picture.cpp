#include "server/src/picture/picture.h"

#include <algorithm>
#include <cmath>

#include "raster/src/tessellate/tessellate.h"
#include "server/src/picture/overlays.h"

namespace tendril::server {
namespace {

// No viewer can make a picture grow past this.
constexpr double kMaxRoomPixels = 3840 * 2400;
constexpr std::size_t kMaxPixelsHeld = std::size_t{64} << 20;
// Two cores draw and encode about this much fifteen times a second.
constexpr double kMostPixelsForEach = 7e6;
constexpr double kOverheadPixels = 3e5;  // what a picture costs however small it is
constexpr auto kLeastCostToWait = std::chrono::milliseconds(15);
constexpr auto kInUseFor = std::chrono::seconds(1);
constexpr double kStepBetweenCrowdSizes = 0.75;

}  // namespace

Framing framing_for(const command::ViewRequest& look, const Scene& scene) {
  Framing framing{{.second_shape = look.second_shape,
                   .zoom = look.zoom,
                   .pan_px = look.pan_px,
                   .show_physics = look.overlays.physics},
                  look.overlays};
  if (!look.room) return framing;
  const std::optional<PixelSize> window =
      look.fill ? look.room : sim::window_without_enlarging(scene, *look.room, look.second_shape);
  if (!window) return framing;
  const auto [width, height] = *window;
  const double shrink = std::min(1.0, std::sqrt(kMaxRoomPixels / width / height));
  framing.view.window = {static_cast<int>(width * shrink), static_cast<int>(height * shrink)};
  return framing;
}

Framing crowds_framing_for(const command::ViewRequest& look, const Scene& scene) {
  command::ViewRequest shared = look;
  shared.fill = false;
  if (!look.room) return framing_for(shared, scene);
  const auto [width, height] = scene.size();
  double scale = 1;
  while (width * scale > look.room->width || height * scale > look.room->height) {
    scale *= kStepBetweenCrowdSizes;
  }
  shared.room = {std::max(1, static_cast<int>(width * scale)),
                 std::max(1, static_cast<int>(height * scale))};
  return framing_for(shared, scene);
}

double magnification(PixelSize picture, const command::ViewRequest& look, const Scene& scene) {
  if (!look.room) return 1;
  const double most_height =
      look.fill ? look.room->height : std::min(look.room->height, scene.size().height);
  return std::max(1.0,
                  std::min(1.0 * look.room->width / picture.width, most_height / picture.height));
}

void Picture::draw(const Pose& pose, std::uint64_t revision) {
  if (revision == revision_) return;
  const Time start = Clock::now();
  list_ = sim::draw_frame(pose, framing_.view);
  overlaid_ = with_overlays(*list_, framing_.overlays);
  world_to_picture_ = sim::world_to_picture(pose, framing_.view);
  buttons_ = sim::buttons_in(pose, framing_.view);
  draw_time_ = Clock::now() - start;
  drawn_at_ = start;
  revision_ = revision;
  rasterized_ = false;
  vertices_.reset();
  obstacle_.clear();
}

TiledImage& Picture::tiles(Time now) {
  if (rasterized_) return tiles_;
  const Time start = Clock::now();
  if (spare_.size() != list_->size()) spare_ = Image(list_->size());
  renderer_.render(*overlaid_, spare_);
  tiles_.replace(spare_, now);
  render_time_ = Clock::now() - start;
  rasterized_ = true;
  return tiles_;
}

const std::shared_ptr<VertexFrame>& Picture::vertices(Time now) {
  if (vertices_ || !obstacle_.empty()) return vertices_;
  const Time start = Clock::now();
  try {
    vertices_ = std::make_shared<VertexFrame>(raster::tessellate(*overlaid_));
    if (std::exchange(vertices_hash_, vertices_->hash()) != vertices_->hash()) {
      vertices_changed_at_ = now;
    }
  } catch (const raster::NotForGpu& obstacle) {
    obstacle_ = obstacle.what();
  }
  render_time_ = Clock::now() - start;
  return vertices_;
}

std::shared_ptr<Picture> Pictures::with(const Framing& framing) {
  std::erase_if(pictures_, [](const auto& picture) { return picture.expired(); });
  std::size_t pixels = 0;
  for (const auto& weak : pictures_) {
    std::shared_ptr<Picture> picture = weak.lock();
    if (picture->framing() == framing) return picture;
    pixels += picture->pixels_held();
  }
  if (pixels > kMaxPixelsHeld && framing != Framing{}) return nullptr;
  auto fresh = std::make_shared<Picture>(framing, renderer_);
  pictures_.push_back(fresh);
  return fresh;
}

void Pictures::expect(std::span<const command::ViewRequest> looks, const Scene& scene) {
  std::vector<Framing> distinct;
  double pixels = 0;
  is_crowded_ = false;
  for (const command::ViewRequest& look : looks) {
    const Framing framing = framing_for(look, scene);
    if (std::ranges::find(distinct, framing) != distinct.end()) continue;
    distinct.push_back(framing);
    const PixelSize size = framing.view.window.value_or(scene.size());
    pixels += 1.0 * size.width * size.height + kOverheadPixels;
    is_crowded_ = distinct.size() > 2 && pixels > kMostPixelsForEach;
    if (is_crowded_) return;
  }
}

Time Pictures::turn_of(const Picture& picture) const {
  const auto cost_of = [](const Picture& each) { return each.draw_time() + each.render_time(); };
  const Duration cost = cost_of(picture);
  if (is_crowded_ || cost < kLeastCostToWait) return {};
  const bool is_in_the_way = std::ranges::any_of(pictures_, [&](const auto& weak) {
    const std::shared_ptr<Picture> other = weak.lock();
    return other && other->drawn_at() + kInUseFor > picture.drawn_at() &&
           3 * cost_of(*other) < cost;
  });
  // Encoding it takes as long again.
  return is_in_the_way ? picture.drawn_at() + 6 * cost : Time{};
}

}  // namespace tendril::server
