// Loads a scene, drags its hero aside and lets go, prints where it swings, and draws the scene
// into a picture of its own:
//
//   swing scenes/demo.yaml swing.png

#include <tendril/error.h>
#include <tendril/raster/image_file.h>
#include <tendril/raster/render.h>
#include <tendril/sim/world.h>

#include <iostream>
#include <vector>

using tendril::Point;
using tendril::PointerInput;

namespace {

void run(const char* scene_file, const char* picture_file) {
  const auto scene = tendril::Scene::load(scene_file);
  tendril::World world(scene);

  const Point hero = world.pose().points("hero").front();
  world.step(std::vector<tendril::Input>{
      PointerInput{PointerInput::Phase::kDown, hero},
      PointerInput{PointerInput::Phase::kMove, hero + Point{160, -40}}});
  while (world.tick() < 30) world.step();
  world.step(std::vector<tendril::Input>{PointerInput{PointerInput::Phase::kUp}});

  tendril::Path way;
  while (world.tick() < 120) {
    world.step();
    const Point at = world.pose().points("hero").front();
    way.line_to(at);
    if (world.tick() % 30 == 0) std::cout << world.tick() << ": " << at.x << ", " << at.y << '\n';
  }

  tendril::Canvas canvas({scene.size().width / 2, scene.size().height / 2});
  canvas.scale(0.5, 0.5);
  world.pose().draw(canvas);
  canvas.stroke(way, tendril::Color{255, 255, 255}, {.width = 3, .dashes = {8, 8}});
  tendril::save_image(tendril::render(canvas.finish()), picture_file);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: swing SCENE OUT.png\n";
    return 2;
  }
  try {
    run(argv[1], argv[2]);
  } catch (const tendril::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
