#include "golden/src/suite/tested_file.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "authoring/src/scenes/scene_source.h"
#include "raster/src/formats/draw_list/replay.h"
#include "raster/src/limits.h"
#include "sim/src/document/node.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril::golden {
namespace {

namespace fs = std::filesystem;

void add_values(Hasher& hasher, const sim::Node& node) {
  hasher.add(node.is_map() ? 'm' : node.is_list() ? 'l' : node.is_null() ? 'n' : 's');
  hasher.add_all(node.key);
  if (node.is_scalar()) hasher.add_all(node.text);
  for (const sim::Node& item : node.items) add_values(hasher, item);
  hasher.add('.');
}

// Git may convert the line ends of an SVG.
std::uint64_t hash_of_asset(const fs::path& file, std::string_view bytes) {
  if (lower_case(file.extension().string()) != ".svg") return hash_bytes(bytes);
  std::string text(bytes);
  std::erase(text, '\r');
  return hash_bytes(text);
}

void load_scene(TestedFile& file, const std::vector<std::string>& overrides, int threads) {
  std::mutex mutex;
  std::optional<std::string> scene_bytes;
  std::map<std::string, std::uint64_t> assets;
  const auto read = [&](const fs::path& path, std::size_t limit_bytes) {
    std::string bytes = read_file(path, limit_bytes);
    const std::lock_guard lock(mutex);
    if (path == file.path) {
      scene_bytes = bytes;
    } else {
      // As the scene names it, wherever the scene is.
      std::string name = path.string();
      const std::string folder = (file.path.parent_path() / "").string();
      assets[name.starts_with(folder) ? name.substr(folder.size()) : name] =
          hash_of_asset(path, bytes);
    }
    return bytes;
  };
  file.scene =
      sim::load_scene(file.path, {.overrides = overrides, .read = read, .threads = threads});
  file.tests = sim::tests_of(*file.scene);
  file.warnings = sim::warnings_of(*file.scene);

  Hasher hasher;
  for (const sim::Node& entry : sim::parse_yaml(scene_bytes.value(), file.path.string()).items) {
    // What is defined counts where it is used.
    const std::string key = sim::keyword(entry.key);
    if (key != "tests" && key != "define") add_values(hasher, entry);
  }
  for (const std::string& setting : overrides) hasher.add_all(setting);
  for (const auto& [name, hash] : assets) {
    hasher.add_all(name);
    hasher.add(hash);
  }
  file.content_hash = hasher.value();
}

void load_draw_list(TestedFile& file) {
  const std::string bytes = read_file(file.path, raster::kMaxDrawListBytes);
  const raster::DrawCommands commands = raster::parse_draw_commands(bytes, file.path);
  file.frame = raster::record(commands);
  file.tests = {{.name = "default", .snapshots = {0}}};
  file.warnings = commands.warnings;

  Hasher hasher;
  std::string text = bytes;
  std::erase_if(text, [](char letter) { return letter == '\r' || letter == '\n'; });
  hasher.add_all(text);
  for (const fs::path& image : commands.image_files) {
    hasher.add(hash_bytes(read_file(image, raster::kMaxDecodedImageBytes)));
  }
  file.content_hash = hasher.value();
}

void add_input(Hasher& hasher, const PointerInput& pointer) {
  hasher.add('p');
  hasher.add(static_cast<std::int32_t>(pointer.phase));
  hasher.add(pointer.at_world_px);
  hasher.add(pointer.pointer);
}

void add_input(Hasher& hasher, const KeyInput& key) {
  hasher.add('k');
  hasher.add(key.down);
  hasher.add_all(key.code);
}

void add_input(Hasher& hasher, const ActionInput& action) {
  hasher.add('a');
  hasher.add_all(action.name);
  hasher.add(action.value);
}

void add_input(Hasher& hasher, const SetInput& change) {
  hasher.add('s');
  hasher.add_all(change.path);
  hasher.add_all(change.numbers);
}

}  // namespace

TestedFile load_tested_file(const fs::path& path, const std::vector<std::string>& overrides,
                            int threads) {
  TestedFile file{path};
  try {
    raster::is_draw_list(path) ? load_draw_list(file) : load_scene(file, overrides, threads);
  } catch (const InputError& error) {
    file.error = error.what();
  }
  return file;
}

OriginHasher::OriginHasher(const TestedFile& file, const sim::SceneTest& test)
    : input_to_come_(test.input) {
  hasher_.add(file.content_hash);
  hasher_.add(test.view.window.value_or(PixelSize{}));
  hasher_.add(test.view.second_shape);
  hasher_.add(test.crop.value_or(PixelRect{}));
}

std::uint64_t OriginHasher::at(std::int64_t tick) {
  while (!input_to_come_.empty() && input_to_come_.front().tick < tick) {
    hasher_.add(input_to_come_.front().tick);
    std::visit([&](const auto& input) { add_input(hasher_, input); }, input_to_come_.front().input);
    input_to_come_ = input_to_come_.subspan(1);
  }
  return hasher_.value();
}

}  // namespace tendril::golden
