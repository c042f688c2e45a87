#pragma once

#include <tendril/raster/atmosphere.h>
#include <tendril/raster/display_list.h>
#include <tendril/raster/mesh.h>
#include <tendril/raster/paint.h>
#include <tendril/raster/path.h>

#include <memory>
#include <optional>
#include <string_view>

namespace tendril {

// Records drawing into a DisplayList, by the rules of Canvas 2D. Where that standard ignores a call
// or a value, such as a non-finite number, so does this; where it throws, this throws InputError.
class Canvas {
 public:
  explicit Canvas(PixelSize size);
  Canvas(Canvas&&) noexcept;
  Canvas& operator=(Canvas&&) noexcept;
  ~Canvas();

  PixelSize size() const;

  // The transform, the clip and these settings are saved and restored.
  void save();
  void restore();
  void set_alpha(double alpha);
  void set_composite(Composite operation);
  void set_smoothing(bool enabled);
  // Smooth images get anti-aliased edges that still meet without a crack, and a part of one takes
  // nothing from the texels beside it. Off, they fill whole pixels if upright, as in browsers.
  void set_sprite_edges(bool enabled);
  // Breaks up the bands in gradients, meshes' fades and enlarged images.
  void set_dithering(bool enabled);
  // These apply to each thing drawn, or to a layer as a whole. The blur is a Gaussian's standard
  // deviation, in the picture's pixels.
  void set_shadow(const Shadow& shadow);
  void set_blur(double deviation_px);
  double alpha() const;

  void translate(Point by) { transform(Transform::translation(by)); }
  void scale(double x, double y) { transform(Transform::scaling(x, y)); }
  void rotate(double radians) { transform(Transform::rotation(radians)); }
  void transform(const Transform& inner);
  void set_transform(const Transform& transform);
  const Transform& current_transform() const;

  void clip(const Path& path, FillRule rule = FillRule::kNonZero);
  void fill(const Path& path, const Paint& paint, FillRule rule = FillRule::kNonZero);
  void fill_rect(const Rect& rect, const Paint& paint);
  void clear_rect(const Rect& rect);
  void stroke(const Path& path, const Paint& paint, const Stroke& stroke = {});
  void draw_image(const Texture& texture, const Rect& to);
  void draw_image(const Texture& texture, const Rect& from_texels, const Rect& to);
  // Share a mesh that does not change: it is then neither copied nor streamed twice.
  void draw_mesh(std::shared_ptr<const Mesh> mesh, const std::optional<MeshTexture>& texture = {});
  void draw_mesh(Mesh mesh, const std::optional<MeshTexture>& texture = {});
  // Those with a number that is not finite are left out.
  void draw_dots(Dots dots);
  // Lights all that the open layer holds so far, whatever the clip. Share one lighting between
  // layers: it is then worked out once.
  void illuminate(std::shared_ptr<const Lighting> lighting);

  // What is drawn between these is composited as one, with the alpha, operation, shadow, blur and
  // clip in force at `begin_layer`. They also save and restore.
  void begin_layer();
  // These take no shadow or blur.
  void begin_layer(const Bloom& bloom);
  void begin_layer(Ripple ripple);
  void end_layer();

  // Names who draws from here on, so that a probe or a failed test can name a culprit.
  void set_object(std::string_view id);

  // Ends open layers and hands over the frame. The canvas is then as new.
  DisplayList finish();

 private:
  struct Recording;
  std::unique_ptr<Recording> recording_;
};

}  // namespace tendril
