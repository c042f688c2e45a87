// libwebp encodes each frame. Its own animation encoder would keep them all until the end, so the
// few chunks round them are written here, as RFC 9649 lays them out.

#include <fmt/core.h>
#include <webp/encode.h>

#include <memory>

#include "authoring/src/export/animation/encoders.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kMaxFileBytes = 0xffff'fff0;
constexpr std::size_t kRiffHeaderBytes = 12;
constexpr std::size_t kVp8xChunkBytes = 18;
constexpr int kAnimatedFlag = 0x02;
constexpr int kAlphaFlag = 0x10;
constexpr int kReplacesFlag = 0x02;  // of a frame, which otherwise is blended over the last

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i));
  return text;
}

// Every `body` here has an even length, so none needs padding.
std::string chunk(const char* name, const std::string& body) {
  return name + little_endian(body.size(), 4) + body;
}

std::string size_fields(PixelSize size) {
  return little_endian(size.width - 1, 3) + little_endian(size.height - 1, 3);
}

std::string file_header(std::size_t file_bytes, PixelSize size, bool has_alpha) {
  return "RIFF" + little_endian(file_bytes - 8, 4) + "WEBP" +
         chunk("VP8X",
               little_endian(kAnimatedFlag | (has_alpha ? kAlphaFlag : 0), 4) + size_fields(size)) +
         chunk("ANIM", little_endian(0, 6));  // on transparency, for ever
}

// The chunks that hold one picture.
std::string encoded(const Image& image, std::optional<int> quality) {
  WebPConfig config;
  WebPPicture picture;
  if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
    throw EnvironmentError("libwebp is of another version");
  if (quality) {
    config.quality = static_cast<float>(*quality);
    config.use_sharp_yuv = 1;
  } else {
    WebPConfigLosslessPreset(&config, 2);  // more effort is several times slower, for a few percent
  }
  WebPMemoryWriter file;
  WebPMemoryWriterInit(&file);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> free_file(
      &file, WebPMemoryWriterClear);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> free_picture(&picture,
                                                                          WebPPictureFree);
  picture.use_argb = 1;
  picture.width = image.width();
  picture.height = image.height();
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &file;
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.pixels().data());
  if (!WebPPictureImportRGBA(&picture, pixels, 4 * image.width()) ||
      !WebPEncode(&config, &picture)) {
    throw EnvironmentError(fmt::format("libwebp could not encode a frame (its error {})",
                                       static_cast<int>(picture.error_code)));
  }
  std::string_view chunks(reinterpret_cast<const char*>(file.mem), file.size);
  chunks.remove_prefix(kRiffHeaderBytes);
  if (chunks.starts_with("VP8X")) chunks.remove_prefix(kVp8xChunkBytes);
  return std::string(chunks);
}

// What has changed since the `last` frame, which is empty before the first.
std::string frame_chunk(const Image& frame, const Image& last, std::int64_t duration_ms,
                        std::optional<int> quality) {
  const bool is_first = last.pixels().empty();
  const auto changed = [&](int x, int y) { return is_first || frame.at(x, y) != last.at(x, y); };
  PixelRect area = bounds_where(frame.size(), changed);
  // A frame starts at an even pixel.
  area = {area.x / 2 * 2, area.y / 2 * 2, area.width + area.x % 2, area.height + area.y % 2};
  Image part = cut_from(frame, area);
  const bool blends = !quality && !is_first && is_opaque(part);
  for (int y = 0; blends && y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      if (!changed(area.x + x, area.y + y)) part.at(x, y) = {0, 0, 0, 0};
    }
  }
  return chunk("ANMF", little_endian(area.x / 2, 3) + little_endian(area.y / 2, 3) +
                           size_fields(part.size()) + little_endian(duration_ms, 3) +
                           little_endian(blends ? 0 : kReplacesFlag, 1) + encoded(part, quality));
}

}  // namespace

std::string encode_webp(Film film, std::optional<int> quality, const WriteBytes& write) {
  film.shot.is_sprite = true;
  std::size_t file_bytes = 0;
  const auto add = [&](const std::string& bytes) {
    file_bytes += bytes.size();
    if (file_bytes > kMaxFileBytes) throw InputError("the animation is past WebP's limit of 4 GB");
    write(bytes);
  };
  Image last;
  bool has_alpha = false;
  stream_frames(film, [&](std::int64_t index, const Image& frame) {
    if (std::max(frame.width(), frame.height()) > WEBP_MAX_DIMENSION) {
      throw InputError("the picture is past WebP's limit of 16,383 px a side");
    }
    if (index == 0) add(file_header(0, frame.size(), false));
    add(frame_chunk(frame, last, film.time_of(index + 1, 1000) - film.time_of(index, 1000),
                    quality));
    has_alpha = has_alpha || !is_opaque(frame);
    last = frame;
  });
  return file_header(file_bytes, last.size(), has_alpha);
}

}  // namespace tendril::sim
