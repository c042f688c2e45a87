#include <algorithm>
#include <array>
#include <vector>

#include "raster/src/formats/image/jpeg_errors.h"
#include "raster/src/formats/image/opacity.h"
#include "raster/src/formats/image_codec.h"

namespace tendril::raster {
namespace {

// From this quality up, colour keeps its full resolution.
constexpr int kFullChromaQuality = 90;

struct Destination : jpeg_destination_mgr {
  Destination() {
    init_destination = [](j_compress_ptr codec) { of(codec).drain(0); };
    empty_output_buffer = [](j_compress_ptr codec) -> boolean {
      of(codec).drain(kChunkBytes);
      return TRUE;
    };
    term_destination = [](j_compress_ptr codec) {
      of(codec).drain(kChunkBytes - codec->dest->free_in_buffer);
    };
  }

  static Destination& of(j_compress_ptr codec) { return *static_cast<Destination*>(codec->dest); }

  void drain(std::size_t count) {
    bytes.append(reinterpret_cast<const char*>(chunk.data()), count);
    next_output_byte = chunk.data();
    free_in_buffer = kChunkBytes;
  }

  static constexpr std::size_t kChunkBytes = 16'384;
  std::array<JOCTET, kChunkBytes> chunk;
  std::string bytes;
};

Color over_black(Color pixel) {
  const auto faded = [&](int channel) {
    return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255);
  };
  return {faded(pixel.r), faded(pixel.g), faded(pixel.b)};
}

void configure(jpeg_compress_struct& codec, const PixelRect& area, int quality) {
  codec.image_width = area.width;
  codec.image_height = area.height;
  codec.input_components = 4;
  codec.in_color_space = JCS_EXT_RGBX;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, quality, TRUE);
  if (quality >= kFullChromaQuality) {
    codec.comp_info[0].h_samp_factor = 1;
    codec.comp_info[0].v_samp_factor = 1;
  }
}

}  // namespace

std::string encode_jpeg(const Image& image, const PixelRect& area, int quality) {
  if (area.x < 0 || area.y < 0 || area.width < 1 || area.height < 1 ||
      area.width > image.width() - area.x || area.height > image.height() - area.y) {
    throw InputError("the area to encode is not inside the image");
  }
  JpegErrors errors;
  Destination destination;
  std::vector<Color> flattened(area.width);
  jpeg_compress_struct codec{};
  codec.err = &errors;
  const bool encoded = errors.succeeds([&] {
    jpeg_create_compress(&codec);
    codec.dest = &destination;
    configure(codec, area, quality);
    jpeg_start_compress(&codec, TRUE);
    for (int y = area.y; y < area.y + area.height; ++y) {
      auto row = image.pixels().subspan(std::size_t{1} * y * image.width() + area.x, area.width);
      if (!all_opaque(row)) {
        std::ranges::transform(row, flattened.begin(), over_black);
        row = flattened;
      }
      auto* samples = reinterpret_cast<JSAMPROW>(const_cast<Color*>(row.data()));
      jpeg_write_scanlines(&codec, &samples, 1);
    }
    jpeg_finish_compress(&codec);
  });
  jpeg_destroy_compress(&codec);
  if (!encoded) throw EnvironmentError(std::string("cannot encode a JPEG: ") + errors.message);
  return std::move(destination.bytes);
}

}  // namespace tendril::raster
