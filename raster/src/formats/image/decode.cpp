#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "raster/src/formats/image/decoder.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"

namespace tendril::raster {
namespace {

// A larger image must show that its pixels are all there before memory is taken for them.
constexpr std::int64_t kPixelsTakenOnTrust = std::int64_t{16} << 20;

constexpr std::size_t kOrientationTag = 0x112;
constexpr std::size_t kEntryBytes = 12;

std::size_t orientation_in(std::string_view tiff) {
  const bool big_endian = tiff.starts_with("MM");
  if (!big_endian && !tiff.starts_with("II")) return 1;
  const auto number = [&](std::size_t at, std::size_t length) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < length && at + length <= tiff.size(); ++i) {
      value = value << 8 | static_cast<unsigned char>(tiff[at + (big_endian ? i : length - 1 - i)]);
    }
    return value;
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * kEntryBytes;
    if (number(entry, 2) == kOrientationTag) return number(entry + 8, 2);
  }
  return 1;
}

// As in browsers, EXIF data that makes no sense changes nothing.
class Orientation {
 public:
  explicit Orientation(std::string_view exif) : tag_(orientation_in(exif)) {}

  bool is_upright() const { return tag_ < 2 || tag_ > 8; }
  PixelSize turned(PixelSize stored) const {
    return tag_ >= 5 ? PixelSize{stored.height, stored.width} : stored;
  }

  // Copies an image with this many values for each pixel, turning and flipping it.
  template <int kValues, typename Value>
  void copy(const Value* from, PixelSize stored, Value* to) const {
    const auto [width, height] = turned(stored);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const std::size_t across = tag_ % 4 >= 2 ? width - 1 - x : x;
        const std::size_t down = (tag_ - 1) % 4 >= 2 ? height - 1 - y : y;
        const std::size_t index =
            tag_ >= 5 ? across * stored.width + down : down * stored.width + across;
        to = std::copy_n(from + index * kValues, kValues, to);
      }
    }
  }

 private:
  std::size_t tag_;
};

std::string why_unreadable(std::string_view bytes) {
  if (bytes.empty()) return "the file is empty, not a PNG or a JPEG";
  if (bytes.starts_with("version https://git-lfs")) {
    return "this is a Git LFS pointer, not the image; run `git lfs pull`";
  }
  if (bytes.starts_with("\x89PNG")) {
    return "the PNG is damaged: it is cut short, or its line endings were converted";
  }
  return "this is not a PNG or a JPEG; convert it to one";
}

std::unique_ptr<Decoder> open_image(std::string_view bytes, const Place& place) {
  const bool png = bytes.starts_with("\x89PNG\r\n\x1a\n");
  if (!png && !bytes.starts_with("\xff\xd8\xff")) throw InputError(place, why_unreadable(bytes));
  std::unique_ptr<Decoder> decoder = png ? open_png(bytes, place) : open_jpeg(bytes, place);
  check_picture_size(decoder->size().width, decoder->size().height, place);
  return decoder;
}

void check_pixels_are_there(std::string_view bytes, const Place& place, PixelSize size) {
  if (std::int64_t{size.width} * size.height <= kPixelsTakenOnTrust) return;
  std::vector<Color> row(size.width);
  open_image(bytes, place)->read_rows(row.data(), 0);
}

std::vector<std::uint16_t> deep_samples(Decoder& decoder, const SrgbConverter& converter) {
  std::vector<std::uint16_t> samples(std::size_t{4} * decoder.size().width * decoder.size().height);
  decoder.read_deep_rows(samples.data());
  converter.convert(samples);
  return samples;
}

}  // namespace

PixelSize stored_image_size(std::string_view bytes, const Place& place) {
  return open_image(bytes, place)->size();
}

Image decode_image(std::string_view bytes, const Place& place, ImageColors colors) {
  const std::unique_ptr<Decoder> decoder = open_image(bytes, place);
  const PixelSize size = decoder->size();
  check_pixels_are_there(bytes, place, size);
  const ColorSpace space = decoder->color_space();
  const SrgbConverter converter(colors == ImageColors::kAsShown ? space : ColorSpace{space.inks});
  Image image(size);
  if (decoder->is_deep() && converter.has_work()) {
    // Rounding first would band the shadows of a linear image.
    std::ranges::transform(
        deep_samples(*decoder, converter), reinterpret_cast<std::uint8_t*>(image.pixels().data()),
        [](int sample) { return static_cast<std::uint8_t>((sample + 128) / 257); });
  } else {
    decoder->read_rows(image.pixels().data(), size.width);
    converter.convert(image.pixels());
  }
  const Orientation orientation(decoder->exif());
  if (orientation.is_upright()) return image;
  Image turned(orientation.turned(size));
  orientation.copy<1>(image.pixels().data(), size, turned.pixels().data());
  return turned;
}

std::vector<std::uint16_t> decode_deep_samples(std::string_view bytes, const Place& place) {
  const std::unique_ptr<Decoder> decoder = open_image(bytes, place);
  if (!decoder->is_deep()) return {};
  check_pixels_are_there(bytes, place, decoder->size());
  std::vector<std::uint16_t> samples =
      deep_samples(*decoder, SrgbConverter(decoder->color_space()));
  const Orientation orientation(decoder->exif());
  if (orientation.is_upright()) return samples;
  std::vector<std::uint16_t> turned(samples.size());
  orientation.copy<4>(samples.data(), decoder->size(), turned.data());
  return turned;
}

}  // namespace tendril::raster
