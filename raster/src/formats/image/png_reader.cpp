#include <png.h>

#include <cmath>
#include <csetjmp>
#include <cstring>
#include <new>
#include <string>
#include <utility>

#include "raster/src/formats/image/decoder.h"
#include "raster/src/formats/image/png_rows.h"

namespace tendril::raster {
namespace {

// A cICP chunk's codes, from ITU-T H.273. Empty for those that are not known, such as HDR's.
std::optional<ColorSpace> coded_space(int primaries, int transfer) {
  ColorSpace space;
  if (primaries == 9) {
    space.chromaticities = {0.3127, 0.329, 0.708, 0.292, 0.17, 0.797, 0.131, 0.046};
  } else if (primaries == 11) {
    space.chromaticities = {0.314, 0.351, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};
  } else if (primaries == 12) {
    space.chromaticities = {0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06};
  } else if (primaries != 1) {
    return std::nullopt;
  }
  constexpr std::pair<int, double> kExponents[] = {{1, 2.4}, {4, 2.2},  {5, 2.8}, {6, 2.4},
                                                   {8, 1},   {14, 2.4}, {15, 2.4}};
  for (const auto& [code, exponent] : kExponents) {
    if (code == transfer) space.exponent = exponent;
  }
  return space.exponent || transfer == 13 ? std::optional(space) : std::nullopt;
}

class PngDecoder final : public Decoder {
 public:
  PngDecoder(std::string_view bytes, Place place)
      : file_(bytes), unread_(bytes), place_(std::move(place)) {}
  ~PngDecoder() override { png_destroy_read_struct(&png_, &info_, nullptr); }

  void read_header() {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, warn);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([this] {
      png_set_read_fn(png_, this, feed);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours have better messages
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      // Skips text, which may inflate to any size.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                  reinterpret_cast<png_const_bytep>("eXIf\0iCCP\0sRGB\0gAMA\0cHRM"),
                                  5);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_ALWAYS,
                                  reinterpret_cast<png_const_bytep>("cICP"), 1);
      png_read_info(png_, info_);
    });
  }

  PixelSize size() const override {
    return {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
  }

  // The first kind of chunk that the file has decides, in the standard's order.
  ColorSpace color_space() const override {
    png_unknown_chunkp coded = nullptr;
    if (png_get_unknown_chunks(png_, info_, &coded) > 0 && coded->size == 4) {
      if (const auto space = coded_space(coded->data[0], coded->data[1])) return *space;
    }
    png_charp name = nullptr;
    int compression = 0;
    png_bytep profile = nullptr;
    png_uint_32 length = 0;
    if (png_get_iCCP(png_, info_, &name, &compression, &profile, &length) != 0) {
      return {.icc_profile = {profile, profile + length}};
    }
    double gamma = 0;
    if (png_get_valid(png_, info_, PNG_INFO_sRGB) != 0 || png_get_gAMA(png_, info_, &gamma) == 0)
      return {};
    ColorSpace space{.exponent = 1 / gamma};
    double* xy = space.chromaticities.data();
    const bool has_primaries =
        png_get_cHRM(png_, info_, xy, xy + 1, xy + 2, xy + 3, xy + 4, xy + 5, xy + 6, xy + 7) != 0;
    // Browsers take a lone gamma near 2.2 to mean sRGB.
    return has_primaries || std::abs(gamma * 2.2 - 1) > 0.05 ? space : ColorSpace{};
  }

  void read_rows(Color* top_row, std::size_t stride_px) override {
    const bool has_alpha = png_get_color_type(png_, info_) == PNG_COLOR_TYPE_RGBA;
    if (stride_px != 0 && is_plain() && read_plain_png_rows(file_, size(), has_alpha, top_row))
      return;
    png_set_scale_16(png_);
    read_into(reinterpret_cast<png_bytep>(top_row), stride_px * sizeof(Color));
  }

  bool is_deep() const override { return png_get_bit_depth(png_, info_) == 16; }

  void read_deep_rows(std::uint16_t* samples) override {
    png_set_swap(png_);
    read_into(reinterpret_cast<png_bytep>(samples), 4 * sizeof *samples * size().width);
  }

  std::string_view exif() const override {
    png_uint_32 length = 0;
    png_bytep data = nullptr;
    png_get_eXIf_1(png_, info_, &length, &data);
    return {reinterpret_cast<const char*>(data), length};
  }

 private:
  bool is_plain() const {
    return (png_get_color_type(png_, info_) & ~PNG_COLOR_MASK_ALPHA) == PNG_COLOR_TYPE_RGB &&
           png_get_bit_depth(png_, info_) == 8 &&
           png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE &&
           png_get_valid(png_, info_, PNG_INFO_tRNS) == 0;
  }

  void read_into(png_bytep top_row, std::size_t stride_bytes) {
    guarded([&] {
      png_set_expand(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < size().height; ++y)
          png_read_row(png_, top_row + y * stride_bytes, nullptr);
      }
      png_read_end(png_, info_);
    });
  }

  // libpng fails by longjmp, so `calls` may own nothing that needs destroying.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) throw InputError(place_, "the PNG is damaged: " + failure_);
    calls();
  }

  static void feed(png_structp png, png_bytep into, std::size_t count) {
    std::string_view& unread = static_cast<PngDecoder*>(png_get_io_ptr(png))->unread_;
    if (count > unread.size()) png_error(png, "the file ends too soon");
    std::memcpy(into, unread.data(), count);
    unread.remove_prefix(count);
  }

  static void fail(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->failure_ = message;
    png_longjmp(png, 1);
  }

  // libpng only warns of a wrong checksum or a surplus in the pixel data.
  static void warn(png_structp png, png_const_charp message) {
    if (std::string_view(message).starts_with("IDAT")) fail(png, message);
  }

  std::string_view file_;
  std::string_view unread_;
  Place place_;
  std::string failure_;
  png_structp png_ = nullptr;
  png_infop info_ = nullptr;
};

}  // namespace

std::unique_ptr<Decoder> open_png(std::string_view bytes, const Place& place) {
  auto decoder = std::make_unique<PngDecoder>(bytes, place);
  decoder->read_header();
  return decoder;
}

}  // namespace tendril::raster
