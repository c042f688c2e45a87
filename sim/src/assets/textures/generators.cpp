#include "sim/src/assets/textures/generators.h"

#include "sim/src/assets/textures/painters.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {

std::span<const Generator> all_generators() {
  static const std::vector<Color> stone{rgb(0x0b0714), rgb(0x2b1d30), rgb(0x5a4352)};
  static const Generator generators[] = {
      {"lava",
       "Plates of crust on molten rock. Colours run from cold to hot.",
       {512, 128},
       {rgb(0x1a0710), rgb(0x4a0d12), rgb(0xb3200c), rgb(0xf2600c), rgb(0xffae2a), rgb(0xfff3b8)},
       paint_lava},
      {"water",
       "Ripples drawn out along x. Colours run from deep to foam.",
       {512, 128},
       {rgb(0x0c2448), rgb(0x15528a), rgb(0x2f92b8), rgb(0x86d6dc), rgb(0xf0fffa)},
       paint_water},
      {"cobbles",
       "Paving. Colours run from the gaps to the highlights.",
       {256, 128},
       {rgb(0x17111f), rgb(0x54465c), rgb(0xa8939a)},
       paint_cobbles},
      {"banks",
       "Cobbles along both edges, transparent in the middle. It tiles along x.",
       {512, 192},
       stone,
       paint_banks},
      {"rock", "Cracked ground. Colours run from dark to light.", {256, 256}, stone, paint_rock},
      {"rope",
       "One slanted stripe of each colour, shaded as a cylinder. It tiles along x.",
       {64, 32},
       {rgb(0x2a1530), rgb(0xf4d9a6)},
       paint_rope},
      {"chain",
       "Two links on transparency. It tiles along x. Colours run from dark to light.",
       {128, 48},
       {rgb(0x1c1626), rgb(0x77708a), rgb(0xf0e6e0)},
       paint_chain},
      {"suckers",
       "An arm with two rows of suckers along its lower side. It tiles along x. Colours run from "
       "its back to their rims.",
       {256, 128},
       {rgb(0x3a1238), rgb(0x9c3458), rgb(0xf0907c), rgb(0xffe6c8)},
       paint_suckers},
      {"ridges",
       "A mountain range under transparency. It tiles along x. Colours run downwards.",
       {1280, 256},
       {rgb(0x46306e), rgb(0x8a4a78)},
       paint_ridges},
      {"clouds",
       "A band of cloud on transparency. Colours run from its shade to its lit underside.",
       {1024, 160},
       {rgb(0x6a3f7c), rgb(0xc4627a), rgb(0xffc79a)},
       paint_clouds},
      {"stars",
       "Specks on transparency: stars, embers or snow. Each takes one of the colours.",
       {512, 256},
       {rgb(0xffffff), rgb(0xffe2c0), rgb(0xc8d4ff)},
       paint_stars},
      {"glow",
       "A round light that fades to nothing. Colours run outwards.",
       {128, 128},
       {rgb(0xffffff)},
       paint_glow},
  };
  return generators;
}

std::vector<std::string> generator_names() {
  std::vector<std::string> names;
  for (const Generator& generator : all_generators()) names.emplace_back(generator.name);
  return names;
}

const Generator* find_generator(std::string_view name) {
  for (const Generator& generator : all_generators()) {
    if (generator.name == name) return &generator;
  }
  return nullptr;
}

}  // namespace tendril::sim
