#include "authoring/src/export/frame_file.h"

#include <fmt/core.h>
#include <tendril/raster/draw_list.h>
#include <tendril/raster/image_file.h>

#include "authoring/src/export/svg_picture.h"
#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

bool has_svg_name(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".svg";
}

std::string svg_for(const std::filesystem::path& file, const DisplayList& frame,
                    const PixelRect& area) {
  try {
    return svg_picture(frame, area);
  } catch (const InputError& error) {
    throw InputError({file.string()}, error.cause());
  }
}

}  // namespace

PixelRect area_of(PixelSize picture, const Crop& crop) {
  if (!crop) return {0, 0, picture.width, picture.height};
  const auto [x, y, width, height] = *crop;
  if (x >= 0 && y >= 0 && width <= picture.width - x && height <= picture.height - y) return *crop;
  throw InputError(
      fmt::format("the crop {},{},{},{} is not inside the picture, which is {} x {} px", x, y,
                  width, height, picture.width, picture.height));
}

void render_part(const DisplayList& frame, const Crop& crop, Renderer& renderer, Image& image) {
  const PixelRect area = area_of(frame.size(), crop);
  const PixelSize size{area.width, area.height};
  if (image.size() != size) image = Image(size);
  renderer.render(frame, image, area.x, area.y);
}

Image render_part(const DisplayList& frame, const Crop& crop, Renderer& renderer) {
  Image image;
  render_part(frame, crop, renderer, image);
  return image;
}

Image cut_from(const Image& image, const PixelRect& area) {
  Image part({area.width, area.height});
  for (int y = 0; y < area.height; ++y) {
    const std::size_t first = static_cast<std::size_t>(area.y + y) * image.width() + area.x;
    std::ranges::copy(image.pixels().subspan(first, area.width), &part.at(0, y));
  }
  return part;
}

bool is_opaque(const Image& image) {
  return std::ranges::all_of(image.pixels(), [](Color pixel) { return pixel.a == 255; });
}

std::string_view raw_bytes(const Image& image) {
  return {reinterpret_cast<const char*>(image.pixels().data()), image.pixels().size_bytes()};
}

void check_frame_file(const std::filesystem::path& file, const Crop& crop) {
  if (raster::has_draw_list_name(file)) {
    if (crop)
      throw InputError({file.string()}, "a draw list holds a whole frame; leave out --crop");
    return;
  }
  if (has_svg_name(file)) return;
  try {
    raster::image_format_of(file);
  } catch (const InputError& error) {
    throw InputError(error.place(),
                     "cannot tell the format; end the name in .png, .jpg, .svg or .draw.json, "
                     "or for an animation in .gif, .webp or .y4m");
  }
}

void save_frame(const DisplayList& frame, const Crop& crop, Renderer& renderer,
                const std::filesystem::path& file) {
  check_frame_file(file, crop);
  if (raster::has_draw_list_name(file)) {
    save_draw_list(frame, file);
  } else if (has_svg_name(file)) {
    write_file_atomically(file, svg_for(file, frame, area_of(frame.size(), crop)));
  } else {
    save_image(render_part(frame, crop, renderer), file);
  }
}

}  // namespace tendril::sim
