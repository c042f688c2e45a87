#include <fmt/core.h>
#include <tendril/raster/image_file.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/textures/textures.h"
#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/text.h"

namespace tendril::cli {
namespace {

using sim::Axis;
using Json = nlohmann::ordered_json;

Flag image_argument(std::filesystem::path& file) {
  return {"IMAGE", "", "A PNG or a JPEG", text_into(file), /*required=*/true};
}

Flag output_flag(std::filesystem::path& file) {
  return {"-o,--output", "OUT", "The .png or .jpg to write", text_into(file), /*required=*/true};
}

class Generate : public Command {
 public:
  Usage usage() override {
    const auto setting = [this](const char* key, const char* before = "",
                                const char* after = "") -> Take {
      return [=, this](const std::string& text) {
        settings_.emplace_back(key, before + text + after);
      };
    };
    const Take take_size = [this](const std::string& text) {
      const PixelSize size = parse_size(text);
      settings_.emplace_back("size", fmt::format("[{}, {}]", size.width, size.height));
    };
    return {
        "Write a built-in texture, or one of a scene's",
        {{"NAME", "", list_of(sim::built_in_texture_names()), text_into(name_),
          /*required=*/true},
         output_flag(output_),
         {"--size", "WxH", "In place of its own", take_size},
         {"--seed", "N", "Another of the same kind (default: 1)", setting("seed")},
         {"--colors", "A,B,...", "In place of its own", setting("colors", "[", "]")},
         {"--detail", "N", "2 makes its features half as large", setting("detail")},
         {"--scene", "FILE", "Write this scene's texture NAME, as it draws it", text_into(scene_)},
         set_flag(overrides_),
         threads_flag(options_)},
        {"tendril texture generate lava -o lava.png",
         "tendril texture generate ridges --size 2048x400 --seed 3 --colors '#245,#9bc' -o far.png",
         "tendril texture generate far --scene cave.yaml -o far.png"}};
  }

  Outcome run() override {
    if (!scene_.empty() && !settings_.empty()) {
      const std::string& key = settings_.front().first;
      throw InputError(fmt::format(
          "--{0} does not go with --scene; use --set scene.textures.{1}.{0}=...", key, name_));
    }
    if (scene_.empty() && !overrides_.empty()) throw InputError("--set needs --scene");
    save_image(scene_.empty()
                   ? sim::built_in_texture(name_, settings_, options_.threads)
                   : sim::scene_texture(open_scene(scene_, overrides_), name_, options_.threads),
               output_);
    return Outcome::kSuccess;
  }

 private:
  std::string name_;
  std::filesystem::path output_;
  std::filesystem::path scene_;
  std::vector<std::pair<std::string, std::string>> settings_;
  std::vector<std::string> overrides_;
  RenderOptions options_;
};

PixelSize parse_shift(const std::string& text) {
  const std::vector<std::string> parts = split(text, ",");
  if (parts.size() != 2) throw InputError("expected X,Y, such as 256,0, not \"" + text + "\"");
  const auto whole = [](const std::string& part) {
    return static_cast<int>(parse_integer(part, -1e9, 1e9));
  };
  return {whole(parts[0]), whole(parts[1])};
}

class Offset : public Command {
 public:
  Usage usage() override {
    return {"Roll an image, which brings its seams to the middle to be painted out",
            {image_argument(input_),
             output_flag(output_),
             {"--by", "X,Y", "Pixels right and down (default: half its size)",
              parsed_into(by_, parse_shift)},
             {"--back", "", "Roll the other way, to undo it", switch_on(back_)}},
            {"tendril texture offset rock.png -o rolled.png",
             "tendril texture offset rolled.png --back -o rock.png"}};
  }

  // One name given twice is no slip, and --back undoes it.
  bool edits_its_input() const override {
    return input_.native() == output_.native() &&
           raster::format_by_name(input_) == raster::ImageFormat::kPng;
  }

  Outcome run() override {
    const Image image = load_image(input_);
    const PixelSize by = by_.value_or(PixelSize{image.width() / 2, image.height() / 2});
    const int way = back_ ? -1 : 1;
    save_image(sim::rolled(image, way * by.width, way * by.height), output_);
    if (!by_ && !back_ && (image.width() % 2 != 0 || image.height() % 2 != 0)) {
      print_message("note: the image has an odd size, so use --back to undo this exactly");
    }
    return Outcome::kSuccess;
  }

 private:
  std::filesystem::path input_;
  std::filesystem::path output_;
  std::optional<PixelSize> by_;
  bool back_ = false;
};

std::vector<Axis> parse_axes(const std::string& text) {
  if (text == "x" || text == "y") return {text == "x" ? Axis::kX : Axis::kY};
  if (text != "both") throw InputError("expected x, y or both, not \"" + text + "\"");
  return {Axis::kX, Axis::kY};
}

class Seams : public Command {
 public:
  Usage usage() override {
    return {
        "Measure how badly an image's opposite edges match, and mend them",
        {image_argument(input_),
         {"-o,--output", "OUT", "Write a mended image, and measure that too", text_into(output_)},
         {"--axis", "x|y|both", "Which way it must tile (default: both)",
          parsed_into(axes_, parse_axes)},
         {"--blend", "PX", "How far in from each edge to mend (default: an eighth)",
          integer_into(band_px_, 1, raster::kMaxSidePx)}},
        {"tendril texture seams rock.png",
         "tendril texture seams hills.png --axis x -o tiling.png"}};
  }

  Outcome run() override {
    if (band_px_ > 0 && output_.empty())
      throw InputError("--blend needs -o, to write the mended image");
    Image image = load_image(input_);
    Json json = measures(image);
    if (!output_.empty()) {
      for (const Axis axis : axes_) {
        const int side = axis == Axis::kX ? image.width() : image.height();
        image = sim::mended(image, axis, band_px_ > 0 ? band_px_ : std::max(1, side / 8));
      }
      save_image(image, output_);
      json["mended"] = measures(image);
    }
    print_on_one_line(json.dump(0));
    return Outcome::kSuccess;
  }

 private:
  Json measures(const Image& image) const {
    const auto rounded = [](double levels) { return std::round(levels * 100) / 100; };
    Json json;
    bool tiles = true;
    for (const Axis axis : axes_) {
      const sim::EdgeMismatch seam = sim::measure_seam(image, axis);
      json[axis == Axis::kX ? "x" : "y"] = {{"seam", rounded(seam.across_edge)},
                                            {"nearby", rounded(seam.nearby)}};
      tiles &= !seam.shows();
    }
    json["tiles"] = tiles;
    return json;
  }

  std::filesystem::path input_;
  std::filesystem::path output_;
  std::vector<Axis> axes_{Axis::kX, Axis::kY};
  int band_px_ = 0;
};

}  // namespace

std::unique_ptr<Command> texture_generate_command() { return std::make_unique<Generate>(); }
std::unique_ptr<Command> texture_offset_command() { return std::make_unique<Offset>(); }
std::unique_ptr<Command> texture_seams_command() { return std::make_unique<Seams>(); }

}  // namespace tendril::cli
