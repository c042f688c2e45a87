#include <gif_lib.h>

#include <memory>
#include <utility>

#include "authoring/src/export/animation/encoders.h"
#include "authoring/src/export/animation/palette.h"

namespace tendril::sim {
namespace {

constexpr int kClearIndex = kMostPaletteColors;
// Viewers show a frame that is any briefer for a tenth of a second.
constexpr std::int64_t kLeastDelayCs = 2;

bool shows(Color pixel) { return pixel.a >= 128; }

// giflib is C, so nothing may be thrown through it: it writes to a buffer.
class GifWriter {
 public:
  GifWriter(PixelSize size, const std::vector<Color>& palette) {
    std::array<GifColorType, 256> colors{};
    std::ranges::transform(palette, colors.begin(),
                           [](Color c) { return GifColorType{c.r, c.g, c.b}; });
    const ColorMapObject map{colors.size(), 8, false, colors.data()};
    check(gif_ != nullptr);
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, kClearIndex, &map));
    constexpr GifByteType kForEver[] = {1, 0, 0};
    check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
    check(EGifPutExtensionBlock(gif_.get(), sizeof kForEver, kForEver));
    check(EGifPutExtensionTrailer(gif_.get()));
  }

  template <typename IndexAt>
  void add(const PixelRect& area, const GraphicsControlBlock& control, const IndexAt& index_at) {
    GifByteType block[4];
    EGifGCBToExtension(&control, block);
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, sizeof block, block));
    check(EGifPutImageDesc(gif_.get(), area.x, area.y, area.width, area.height, false, nullptr));
    std::vector<GifPixelType> row(area.width);
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) row[x] = index_at(area.x + x, area.y + y);
      check(EGifPutLine(gif_.get(), row.data(), area.width));
    }
  }

  void close() { check(EGifCloseFile(gif_.release(), nullptr)); }
  std::string take_bytes() { return std::exchange(bytes_, {}); }

 private:
  struct Close {
    void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
  };

  static int append(GifFileType* gif, const GifByteType* bytes, int count) try {
    static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
  } catch (const std::bad_alloc&) {
    return 0;
  }

  // With a buffer to write to, only memory can fail it.
  static void check(int succeeded) {
    if (succeeded == GIF_ERROR) throw std::bad_alloc();
  }

  std::string bytes_;
  std::unique_ptr<GifFileType, Close> gif_{EGifOpen(&bytes_, append, nullptr)};
};

}  // namespace

void encode_gif(Film film, const WriteBytes& write) {
  film.shot.is_sprite = true;
  const std::int64_t end_cs = film.time_of(film.ticks.count(), 100);
  film.ticks.every = std::max<std::int64_t>(film.ticks.every, 2);

  ColorCensus census;
  PixelSize size;
  bool has_holes = false;
  stream_frames(film, [&](std::int64_t /*index*/, const Image& frame) {
    size = frame.size();
    for (const Color pixel : frame.pixels())
      shows(pixel) ? census.add(pixel) : void(has_holes = true);
  });
  const std::vector<Color> palette = census.palette();
  Ditherer ditherer(palette);
  GifWriter gif(size, palette);

  // Each frame paints only what has changed, unless it has holes through which the last would show.
  std::vector<std::uint8_t> shown(std::size_t{1} * size.width * size.height, kClearIndex);
  std::vector<std::uint8_t> painted(shown.size());
  stream_frames(film, [&](std::int64_t index, const Image& frame) {
    const auto at = [&](int x, int y) { return static_cast<std::size_t>(y) * size.width + x; };
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const Color pixel = frame.at(x, y);
        const std::uint8_t wanted = shows(pixel) ? ditherer.index_of(pixel, x, y) : kClearIndex;
        const bool stays = !has_holes && std::exchange(shown[at(x, y)], wanted) == wanted;
        painted[at(x, y)] = stays ? kClearIndex : wanted;
      }
    }
    const auto index_at = [&](int x, int y) { return painted[at(x, y)]; };
    const std::int64_t delay_cs =
        std::min(film.time_of(index + 1, 100), end_cs) - film.time_of(index, 100);
    gif.add(index == 0
                ? area_of(size, {})
                : bounds_where(size, [&](int x, int y) { return index_at(x, y) != kClearIndex; }),
            {has_holes ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
             static_cast<int>(std::max(delay_cs, kLeastDelayCs)), kClearIndex},
            index_at);
    write(gif.take_bytes());
  });
  gif.close();
  write(gif.take_bytes());
}

}  // namespace tendril::sim
