// One view of a scene, shared by all who have that view. Each form of it is made only when asked
// for, and once for each pose.

#pragma once

#include <tendril/raster/render.h>

#include <memory>
#include <optional>
#include <span>

#include "server/src/protocol/commands.h"
#include "server/src/stream/tiled_image.h"
#include "server/src/stream/vertex_frame.h"
#include "sim/src/view/view.h"

namespace tendril::server {

struct Framing {
  sim::View view;
  Overlays overlays;

  bool operator==(const Framing&) const = default;
};

// How a viewer who asks for `look` sees the scene.
Framing framing_for(const command::ViewRequest& look, const Scene& scene);
// The nearest to that among a few sizes, which many viewers can share. It is never larger.
Framing crowds_framing_for(const command::ViewRequest& look, const Scene& scene);
// By how much such a picture should be enlarged, to look as large as the viewer's own.
double magnification(PixelSize picture, const command::ViewRequest& look, const Scene& scene);

// The functions that draw throw InputError for a frame past the limits.
class Picture : public std::enable_shared_from_this<Picture> {
 public:
  Picture(Framing framing, Renderer& renderer)
      : framing_(std::move(framing)), renderer_(renderer) {}

  const Framing& framing() const { return framing_; }
  std::size_t pixels_held() const { return tiles_.image().pixels().size(); }
  bool audience_is_large() const { return weak_from_this().use_count() > 4; }
  std::uint64_t revision() const { return revision_; }
  // When its tiles or its vertices last differed from those before.
  Time changed_at() const { return std::max(tiles_.changed_at(), vertices_changed_at_); }

  // Call it before the rest. Does nothing if the pose's `revision` is the one last drawn.
  void draw(const Pose& pose, std::uint64_t revision);

  // Without wireframes and clip regions.
  const DisplayList& list() const { return *list_; }
  const Transform& world_to_picture() const { return world_to_picture_; }
  const std::vector<sim::ButtonArea>& buttons() const { return buttons_; }
  TiledImage& tiles(Time now);
  // Null if WebGL cannot draw this frame, and `obstacle` then names the cause.
  const std::shared_ptr<VertexFrame>& vertices(Time now);
  const std::string& obstacle() const { return obstacle_; }

  Time drawn_at() const { return drawn_at_; }
  Duration draw_time() const { return draw_time_; }
  // To rasterize or to tessellate, whichever was last done.
  Duration render_time() const { return render_time_; }

 private:
  Framing framing_;
  Renderer& renderer_;
  std::uint64_t revision_ = 0;
  std::optional<DisplayList> list_;
  std::optional<DisplayList> overlaid_;
  Transform world_to_picture_;
  std::vector<sim::ButtonArea> buttons_;

  bool rasterized_ = false;
  TiledImage tiles_;
  Image spare_;
  std::shared_ptr<VertexFrame> vertices_;
  std::uint64_t vertices_hash_ = 0;
  Time vertices_changed_at_;
  std::string obstacle_;

  Time drawn_at_;
  Duration draw_time_{};
  Duration render_time_{};
};

// All the pictures of one scene.
class Pictures {
 public:
  explicit Pictures(const RenderOptions& options) : renderer_(options) {}

  Renderer& renderer() { return renderer_; }
  // Null if the others hold too much memory already, unless it is the plain view.
  std::shared_ptr<Picture> with(const Framing& framing);

  // Tells it what all the viewers ask for.
  void expect(std::span<const command::ViewRequest> looks, const Scene& scene);
  // Whether that is too much to draw for each, so that they should share while the scene moves.
  bool is_crowded() const { return is_crowded_; }
  // When it may be drawn again. A costly one leaves most of the time to any that are far cheaper.
  Time turn_of(const Picture& picture) const;

 private:
  Renderer renderer_;
  std::vector<std::weak_ptr<Picture>> pictures_;
  bool is_crowded_ = false;
};

}  // namespace tendril::server
