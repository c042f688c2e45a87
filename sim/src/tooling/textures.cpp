#include "sim/src/tooling/textures.h"

#include "sim/src/document/text.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/scene/overrides.h"
#include "sim/src/scene/scene_data.h"
#include "sim/src/textures/generators.h"
#include "sim/src/textures/texture_shelf.h"

namespace tendril::sim {

std::vector<std::string> built_in_texture_names() {
  std::vector<std::string> names;
  for (const Generator& generator : all_generators()) names.emplace_back(generator.name);
  return names;
}

Image built_in_texture(const std::string& name,
                       const std::vector<std::pair<std::string, std::string>>& settings,
                       int threads) {
  if (find_generator(keyword(name)) == nullptr) {
    throw InputError("there is no built-in texture " + in_quotes(name) +
                     suggest(name, built_in_texture_names(), "textures"));
  }
  Node map = parse_yaml("generate: " + keyword(name), "");
  for (const auto& [key, value] : settings) {
    map.items.push_back(read_flag_value(value, "--" + key));
    map.items.back().key = key;
  }
  ThreadPool pool(threads);
  return generate_texture(read_settings(map, texture_table(), ""), 1, keyword(name), pool);
}

Image scene_texture(const Scene& scene, const std::string& name, int threads) {
  const SceneData& data = SceneData::of(scene);
  const SceneFiles files = SceneFiles::beside(data.settings.place().file, {});
  return TextureShelf(data.settings, files, seed_of(data.settings), {.threads = threads})
      .image(name, data.settings, "");
}

}  // namespace tendril::sim
