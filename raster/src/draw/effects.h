// Shadows, blurs, blooms and ripples. A band cannot read its neighbours, so such a layer is drawn
// first, as a picture of its own, and the bands then composite that as an image. Its pixels are
// placed by the whole picture's, and only those that the window needs are drawn, so a crop still
// equals the picture.

#pragma once

#include <array>
#include <vector>

#include "raster/src/draw/pipeline.h"
#include "raster/src/limits.h"

namespace tendril::raster {

class Gaussian;

class EffectPainter {
 public:
  explicit EffectPainter(Pipeline& pipeline) : pipeline_(pipeline) {}

  // Draws the list's effects, and has the pipeline prepare the list with those in their place.
  // Throws InputError past the limit on their memory.
  void prepare(const ListData& list, const PixelBox& window);

  // Lets go of its textures and meshes, once it is drawn.
  void release_list();

 private:
  // The list's own, or one that a layer is drawn in.
  struct Picture {
    std::span<const Item> items;
    Range clips;
    Transform from_list;  // only scales and shifts
    PixelSize size;
    PixelBox window;
    int depth = 0;
  };

  struct Bloomed {
    DrawnEffect itself;
    DrawnEffect glow;
    double strength = 0;  // that is yet to multiply the glow
  };

  const Frame& prepare(const Picture& picture);
  // `layer` is as seen in the picture that it lies in. With a colour, this gives its shadow.
  DrawnEffect draw_blurred(Picture layer, double deviation_px, std::optional<Color> shadow);
  Bloomed draw_bloomed(Picture layer, const Bloom& bloom);
  // One for each row.
  std::vector<DrawnEffect> draw_rippled(Picture layer, const Ripple& ripple);
  Plane<Pixel> draw_whole(const Picture& picture);
  // `draw_source(plane, box)` is to fill in what is blurred.
  template <typename DrawSource>
  DrawnEffect blur(const Gaussian& gaussian, const PixelBox& texels, std::optional<Color> shadow,
                   int halvings_done, const DrawSource& draw_source, double gain = 1);
  void draw_halved(const PixelBox& drawn_box, const Plane<Pixel>& half, const PixelBox& box);
  std::vector<Pixel>& next_result(const PixelBox& box);

  Pipeline& pipeline_;
  const ListData* list_ = nullptr;
  ListData flat_;  // the list, with the items and clips of the picture in hand
  std::array<std::vector<Item>, kMaxEffectNesting + kMaxFilterNesting + 1>
      items_;  // of each picture that is open
  std::vector<DrawnEffect> drawn_;
  std::array<std::vector<Pixel>, 3> scratch_;
  std::vector<std::vector<Pixel>> results_;
  std::size_t result_count_ = 0;
  std::size_t result_bytes_ = 0;
};

}  // namespace tendril::raster
