#include "authoring/src/textures/textures.h"

#include "sim/src/assets/textures/generators.h"
#include "sim/src/assets/textures/texture_shelf.h"
#include "sim/src/document/node.h"
#include "sim/src/fields/read_settings.h"
#include "sim/src/files/scene_file.h"
#include "sim/src/load/overrides.h"
#include "sim/src/model/scene_data.h"
#include "support/src/text.h"

namespace tendril::sim {

std::vector<std::string> built_in_texture_names() { return generator_names(); }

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

  return generate_texture(read_settings(map, table_of<kTextureEntry>(), ""), 1, keyword(name),
                          *files_beside("", {.threads = threads}));
}

Image scene_texture(const Scene& scene, const std::string& name, int threads) {
  const SceneData& data = SceneData::of(scene);
  const auto files = files_beside(data.settings.place().file, {.threads = threads});
  TextureShelf shelf(data.settings.get(kScene.textures), data.seed(), *files, nullptr);
  if (const Image* image = shelf.find(name)) return *image;
  data.settings.fail(shelf.objection_to(name));
}

}  // namespace tendril::sim
