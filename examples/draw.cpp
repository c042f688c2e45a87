// Draws into memory that the program owns, and prints it as a PPM image.

#include <tendril/raster/canvas.h>
#include <tendril/raster/render.h>

#include <cstdio>

int main() {
  using namespace tendril;
  static unsigned char pixels[200][1536];  // rows of 320 px, with room to spare

  Canvas canvas({320, 200});
  const LinearGradient dusk{{0, 0}, {0, 200}, {{0, {20, 18, 56}}, {1, {255, 178, 122}}}};
  canvas.fill_rect({0, 0, 320, 200}, dusk);
  const Path vine = Path().move_to({40, 0}).cubic_to({60, 220}, {220, 200}, {250, 90});
  canvas.stroke(vine, Color{11, 7, 20}, {.width = 14, .cap = LineCap::kRound});
  Renderer().render(canvas.finish(), Surface{pixels, {320, 200}, sizeof pixels[0]});

  std::printf("P6 320 200 255\n");
  for (const auto& row : pixels) {
    for (int x = 0; x < 320; ++x) std::fwrite(&row[4 * x], 1, 3, stdout);
  }
}
