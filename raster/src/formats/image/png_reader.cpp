#include <png.h>

#include <csetjmp>
#include <cstring>
#include <new>
#include <string>
#include <utility>

#include "raster/src/formats/image/decoder.h"

namespace tendril::raster {
namespace {

class PngDecoder final : public Decoder {
 public:
  PngDecoder(std::string_view bytes, Place place) : unread_(bytes), place_(std::move(place)) {}
  ~PngDecoder() override { png_destroy_read_struct(&png_, &info_, nullptr); }

  void read_header() {
    png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, warn);
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) throw std::bad_alloc();
    guarded([this] {
      png_set_read_fn(png_, this, feed);
      png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours have better messages
      png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
      // Skips gamma, profiles and text, which may inflate to any size.
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
      png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                  reinterpret_cast<png_const_bytep>("eXIf"), 1);
      png_read_info(png_, info_);
    });
  }

  PixelSize size() const override {
    return {static_cast<int>(png_get_image_width(png_, info_)),
            static_cast<int>(png_get_image_height(png_, info_))};
  }

  void read_rows(Color* top_row, std::size_t stride_px) override {
    guarded([&] {
      png_set_expand(png_);
      png_set_scale_16(png_);
      png_set_gray_to_rgb(png_);
      png_set_add_alpha(png_, 255, PNG_FILLER_AFTER);
      const int passes = png_set_interlace_handling(png_);
      png_read_update_info(png_, info_);
      for (int pass = 0; pass < passes; ++pass) {
        for (int y = 0; y < size().height; ++y) {
          png_read_row(png_, reinterpret_cast<png_bytep>(top_row + y * stride_px), nullptr);
        }
      }
      png_read_end(png_, info_);
    });
  }

  std::string_view exif() const override {
    png_uint_32 length = 0;
    png_bytep data = nullptr;
    png_get_eXIf_1(png_, info_, &length, &data);
    return {reinterpret_cast<const char*>(data), length};
  }

 private:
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
