#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "raster/src/formats/image/decoder.h"
#include "raster/src/formats/image/jpeg_errors.h"
// After jpeglib.h, whose settings choose its codes.
#include <jerror.h>

namespace tendril::raster {
namespace {

// Each scan of a progressive file is a pass over the whole image, and costs the file a few bytes.
constexpr int kMaxScans = 500;
constexpr std::string_view kExifHeader("Exif\0\0", 6);

// libjpeg only warns of missing or garbled pixel data, and paints it grey.
void on_message(j_common_ptr codec, int level) {
  const int code = codec->err->msg_code;
  const bool harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                        code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC ||
                        code == JWRN_EXTRANEOUS_DATA;
  if (level < 0 && !harmless) codec->err->error_exit(codec);
}

void on_progress(j_common_ptr codec) {
  if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > kMaxScans) {
    std::longjmp(static_cast<JpegErrors*>(codec->err)->escape, 1);
  }
}

class JpegDecoder final : public Decoder {
 public:
  JpegDecoder(std::string_view bytes, Place place) : bytes_(bytes), place_(std::move(place)) {
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
    codec_.err = &errors_;
  }
  ~JpegDecoder() override {
    jpeg_destroy_decompress(&codec_);
    std::free(icc_profile_);
  }

  void read_header() {
    guarded([this] {
      jpeg_create_decompress(&codec_);
      codec_.progress = &progress_;
      jpeg_mem_src(&codec_, reinterpret_cast<const unsigned char*>(bytes_.data()), bytes_.size());
      jpeg_save_markers(&codec_, JPEG_APP0 + 1, 0xffff);
      jpeg_save_markers(&codec_, JPEG_APP0 + 2, 0xffff);
      jpeg_read_header(&codec_, TRUE);
      jpeg_read_icc_profile(&codec_, &icc_profile_, &icc_length_);
    });
    for (auto* marker = codec_.marker_list; marker && exif_.empty(); marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(kExifHeader)) exif_ = data.substr(kExifHeader.size());
    }
  }

  PixelSize size() const override {
    return {static_cast<int>(codec_.image_width), static_cast<int>(codec_.image_height)};
  }

  ColorSpace color_space() const override {
    return {has_inks(), {icc_profile_, icc_profile_ + icc_length_}};
  }

  void read_rows(Color* top_row, std::size_t stride_px) override {
    check_length();
    codec_.out_color_space = has_inks() ? JCS_CMYK : JCS_EXT_RGBA;
    guarded([&] {
      jpeg_start_decompress(&codec_);
      while (codec_.output_scanline < codec_.output_height) {
        Color* row = top_row + codec_.output_scanline * stride_px;
        auto* samples = reinterpret_cast<JSAMPROW>(row);
        jpeg_read_scanlines(&codec_, &samples, 1);
      }
      jpeg_finish_decompress(&codec_);
    });
  }

  std::string_view exif() const override { return exif_; }

 private:
  bool has_inks() const {
    return codec_.jpeg_color_space == JCS_CMYK || codec_.jpeg_color_space == JCS_YCCK;
  }

  // libjpeg takes the memory for a whole progressive image before it reads any. Huffman coding
  // spends at least a bit on each block of 8 x 8.
  void check_length() const {
    const std::size_t blocks = std::size_t{codec_.image_width} * codec_.image_height / 64;
    if (codec_.arith_code || blocks <= bytes_.size() * 8) return;
    throw InputError(place_, fmt::format("the JPEG is damaged: {} bytes cannot hold {} x {} px",
                                         bytes_.size(), size().width, size().height));
  }

  template <typename Calls>
  void guarded(const Calls& calls) {
    if (errors_.succeeds(calls)) return;
    if (codec_.input_scan_number > kMaxScans) {
      throw InputError(place_, fmt::format("the JPEG is past the limit of {} scans", kMaxScans));
    }
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    throw InputError(place_, fmt::format("the JPEG is damaged: {}", errors_.message));
  }

  std::string_view bytes_;
  Place place_;
  std::string exif_;
  JOCTET* icc_profile_ = nullptr;
  unsigned icc_length_ = 0;
  JpegErrors errors_;
  jpeg_progress_mgr progress_{};
  jpeg_decompress_struct codec_{};
};

}  // namespace

std::unique_ptr<Decoder> open_jpeg(std::string_view bytes, const Place& place) {
  auto decoder = std::make_unique<JpegDecoder>(bytes, place);
  decoder->read_header();
  return decoder;
}

}  // namespace tendril::raster
