#include "server/src/picture/picture.h"

#include <algorithm>
#include <cmath>

#include "raster/src/tessellate/tessellate.h"
#include "server/src/picture/overlays.h"

namespace tendril::server {
namespace {

// No viewer can make a picture grow past this.
constexpr double kMaxRoomPixels = 3840 * 2400;

}  // namespace

Framing framing_for(const command::Look& look, const Scene& scene) {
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

void Picture::draw(const Pose& pose, std::uint64_t revision) {
  if (revision == revision_) return;
  const Time start = Clock::now();
  list_ = sim::draw_frame(pose, framing_.view);
  overlaid_ = with_overlays(*list_, framing_.overlays);
  world_to_picture_ = sim::world_to_picture(pose, framing_.view);
  buttons_ = sim::buttons_in(pose, framing_.view);
  draw_time_ = Clock::now() - start;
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

const std::shared_ptr<VertexFrame>& Picture::vertices() {
  if (vertices_ || !obstacle_.empty()) return vertices_;
  const Time start = Clock::now();
  try {
    vertices_ = std::make_shared<VertexFrame>(raster::tessellate(*overlaid_));
  } catch (const raster::NotForGpu& obstacle) {
    obstacle_ = obstacle.what();
  }
  render_time_ = Clock::now() - start;
  return vertices_;
}

}  // namespace tendril::server
