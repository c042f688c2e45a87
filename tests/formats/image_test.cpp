#include <gmock/gmock.h>
#include <tendril/golden/matchers.h>
#include <tendril/raster/image_file.h>

#include <cstdio>
// jpeglib.h needs FILE.
#include <jpeglib.h>
#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include "raster/src/formats/image/png_rows.h"
#include "raster/src/formats/image_codec.h"
#include "support/src/base64.h"
#include "support/src/hash.h"
#include "support/src/random.h"
#include "tests/helpers/folders.h"
#include "tests/helpers/png_files.h"
#include "tests/helpers/refusal.h"

namespace tendril::raster {
namespace {

using namespace test;
using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;

std::vector<Color> pixels_of(const std::string& file) {
  const Image image = decode_image(file, {});
  return {image.pixels().begin(), image.pixels().end()};
}

std::string refusal(const std::string& file) {
  return refusal_of([&] { decode_image(file, {"in.png"}); });
}

Image noise(PixelSize size, bool opaque) {
  Image image(size);
  Random random(1);
  for (Color& pixel : image.pixels()) {
    pixel = std::bit_cast<Color>(static_cast<std::uint32_t>(random.bits()));
    if (opaque) pixel.a = 255;
  }
  return image;
}

std::string exif(char orientation) {
  return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + orientation + std::string(6, '\0');
}

// 16 x 8 pixels of one colour.
std::string jpeg(J_COLOR_SPACE space, const std::vector<JSAMPLE>& sample, bool progressive,
                 const std::string& app1 = "") {
  jpeg_compress_struct codec{};
  jpeg_error_mgr errors{};
  codec.err = jpeg_std_error(&errors);
  jpeg_create_compress(&codec);
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  jpeg_mem_dest(&codec, &bytes, &length);
  codec.image_width = 16;
  codec.image_height = 8;
  codec.input_components = static_cast<int>(sample.size());
  codec.in_color_space = space;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, 100, TRUE);
  if (progressive) jpeg_simple_progression(&codec);
  jpeg_start_compress(&codec, TRUE);
  if (!app1.empty())
    jpeg_write_marker(&codec, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(app1.data()),
                      app1.size());
  std::vector<JSAMPLE> row;
  for (int x = 0; x < 16; ++x) row.insert(row.end(), sample.begin(), sample.end());
  for (JSAMPROW rows = row.data(); codec.next_scanline < 8;) jpeg_write_scanlines(&codec, &rows, 1);
  jpeg_finish_compress(&codec);
  jpeg_destroy_compress(&codec);
  std::string file(bytes, bytes + length);
  std::free(bytes);
  return file;
}

TEST(CssColor, ReadsEveryForm) {
  const std::pair<const char*, Color> cases[] = {{"#1aF", {17, 170, 255}},
                                                 {"#1aF8", {17, 170, 255, 136}},
                                                 {" #010203 ", {1, 2, 3}},
                                                 {"#01020304", {1, 2, 3, 4}},
                                                 {"RebeccaPurple", {102, 51, 153}},
                                                 {"transparent", {0, 0, 0, 0}},
                                                 {"rgb(1.5, 300, -4)", {2, 255, 0}},
                                                 {"RGBA(10%, 50%, 100%, 25%)", {26, 128, 255, 64}},
                                                 {"rgb(50% 7 none / .5)", {128, 7, 0, 128}},
                                                 {"rgb(1 2 3 / none)", {1, 2, 3, 0}},
                                                 {"rgb(1e2 1e999 1e-999)", {100, 255, 0}},
                                                 {"/* a */rgb(1/**/2+3", {1, 2, 3}},
                                                 {"hsl(30, 100%, 50%)", {255, 128, 0}},
                                                 {"hsl(-120 100 25)", {0, 0, 128}},
                                                 {"hsla(200grad 50% 50% / 2)", {64, 191, 191}},
                                                 {"hsl(0.75turn 100% 50%)", {128, 0, 255}},
                                                 {"hsl(3.14159265rad 100% 50%)", {0, 255, 255}},
                                                 {"hsl(none 100% 50%)", {255, 0, 0}}};
  for (const auto& [text, color] : cases) EXPECT_EQ(parse_color(text), color) << text;
}

TEST(CssColor, RefusesWhatCssDoes) {
  for (const char* text : {"",
                           "#",
                           "#12345",
                           "#-12",
                           "# 123",
                           "reddish",
                           "red;",
                           "rgb (1 2 3)",
                           "rgb(1 2)",
                           "rgb(1, 2 3)",
                           "rgb(1 2 3, 1)",
                           "rgb(1%, 2, 3)",
                           "rgb(none, 2, 3)",
                           "rgb(1none 2 3)",
                           "rgb(1px 2 3)",
                           "rgb(1. 2 3)",
                           "rgb(1 2 3))",
                           "rgb(1 2 3 /)",
                           "hsl(1, 2, 3)",
                           "hsl(10% 2% 3%)",
                           "lab(1 2 3)"}) {
    EXPECT_EQ(parse_color(text), std::nullopt) << text;
  }
}

TEST(Base64, RoundTripsEveryLengthAndRefusesOtherLetters) {
  EXPECT_EQ(encode_base64("hi?>"), "aGk/Pg==");
  for (const std::string& bytes : {""s, "\xff"s, "\0\x80"s, "abc"s})
    EXPECT_EQ(decode_base64(encode_base64(bytes)), bytes);
  EXPECT_EQ(decode_base64("aG\nk"), "hi");
  EXPECT_EQ(decode_base64("aG*k"), std::nullopt);
}

TEST(Png, RoundTripsAndDropsAnUnusedAlphaChannel) {
  constexpr std::size_t kColorTypeByte = 25;
  for (const bool opaque : {false, true}) {
    const Image image = noise({37, 5}, opaque);
    const std::string file = encode_png(image);
    EXPECT_THAT(decode_image(file, {}), SamePixelsAs(image));
    EXPECT_EQ(file[kColorTypeByte], opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA);
  }
}

TEST(Png, OneTooLargeToCompressAtOnceIsSavedInPieces) {
  Image image({4096, 2400}, {10, 20, 30, 40});
  const Image patch = noise({4096, 100}, /*opaque=*/false);
  std::ranges::copy(patch.pixels(), &image.at(0, 2300));
  const ScratchDir dir;
  save_image(image, dir / "large.png");
  EXPECT_TRUE(std::ranges::equal(load_image(dir / "large.png").pixels(), image.pixels()));
}

TEST(Png, ReadsEveryLayout) {
  EXPECT_THAT(pixels_of(png({{2, 1}, 2, PNG_COLOR_TYPE_GRAY, deflated("\0\x70"s)})),
              ElementsAre(Color{85, 85, 85}, Color{255, 255, 255}));
  EXPECT_THAT(pixels_of(png({{2, 1},
                             1,
                             PNG_COLOR_TYPE_PALETTE,
                             deflated("\0\x40"s),
                             chunk("PLTE", "\1\2\3\4\5\6") + chunk("tRNS", "\7")})),
              ElementsAre(Color{1, 2, 3, 7}, Color{4, 5, 6}));
  EXPECT_THAT(pixels_of(png({{2, 1},
                             8,
                             PNG_COLOR_TYPE_RGB,
                             deflated("\0\1\2\3\1\2\4"s),
                             chunk("tRNS", "\0\1\0\2\0\3"s)})),
              ElementsAre(Color{1, 2, 3, 0}, Color{1, 2, 4}));
  EXPECT_THAT(
      pixels_of(png({{1, 1}, 16, PNG_COLOR_TYPE_GRAY_ALPHA, deflated("\0\x40\x40\x80\x80"s)})),
      ElementsAre(Color{64, 64, 64, 128}));
  EXPECT_THAT(pixels_of(png({.size = {2, 2}, .data = deflated("\0\1\0\2\0\3\4"s), .interlace = 1})),
              ElementsAre(Color{1, 1, 1}, Color{2, 2, 2}, Color{3, 3, 3}, Color{4, 4, 4}));
}

TEST(Png, PlainOnesDecodeAsLibpngHasThem) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const PixelSize size{1 + round % 19, 1 + round % 41};
    const bool has_alpha = round % 2 == 0;
    std::string rows;
    for (int y = 0; y < size.height; ++y) {
      rows +=
          static_cast<char>(std::min<std::uint64_t>(random.bits() % 10, PNG_FILTER_VALUE_PAETH));
      // Small steps make the ties that Paeth's filter must break rightly.
      for (int i = 0; i < size.width * (has_alpha ? 4 : 3); ++i)
        rows += static_cast<char>(random.bits() % (round % 3 == 0 ? 3 : 256));
    }
    const char type = has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB;
    std::string file = png({size, 8, type, deflated(rows)});
    Image plain(size);
    ASSERT_TRUE(read_plain_png_rows(file, size, has_alpha, plain.pixels().data()));
    file.insert(file.size() - chunk("IEND", "").size(), chunk("unUs", ""));
    ASSERT_FALSE(read_plain_png_rows(file, size, has_alpha, Image(size).pixels().data()));
    ASSERT_THAT(plain, SamePixelsAs(decode_image(file, {}))) << round;
  }
}

TEST(Png, TurnsAsExifSays) {
  const char* const turned[] = {"abcdef", "cbafed", "fedcba", "defabc",
                                "adbecf", "daebfc", "fcebda", "cfbead"};
  for (char orientation = 1; orientation <= 8; ++orientation) {
    const Image image = decode_image(png({.size = {3, 2},
                                          .data = deflated("\0abc\0def"s),
                                          .chunks = chunk("eXIf", exif(orientation))}),
                                     {});
    std::string greys;
    for (const Color pixel : image.pixels()) greys += static_cast<char>(pixel.r);
    EXPECT_EQ(greys, turned[orientation - 1]);
    EXPECT_EQ(image.width(), orientation <= 4 ? 3 : 2);
  }
}

TEST(Png, RefusesEveryTruncationAndEveryFlippedBit) {
  const std::string file = encode_png(noise({3, 3}, true));
  for (std::size_t at = 0; at < file.size(); ++at) {
    std::string flipped = file;
    flipped[at] ^= 4;
    EXPECT_THAT(refusal(file.substr(0, at)), HasSubstr("in.png: error:")) << at;
    EXPECT_THAT(refusal(flipped), HasSubstr("in.png: error:")) << at;
  }
  std::string wrong_sum = deflated("\0\1"s);
  wrong_sum.back() ^= 1;
  EXPECT_THAT(refusal(png({.size = {1, 1}, .data = wrong_sum})), HasSubstr("damaged"));
}

TEST(Png, RefusesAFileThatLiesAboutItsSize) {
  const std::string data = deflated("\0\1\0\2"s);
  EXPECT_THAT(refusal(png({.size = {100'000, 1}, .data = data})), HasSubstr("16,384 px a side"));
  EXPECT_THAT(refusal(png({.size = {16'000, 16'000}, .data = data})), HasSubstr("128 megapixels"));
  EXPECT_THAT(refusal(png({.size = {16'000, 8'000}, .data = data})), HasSubstr("damaged"));
  EXPECT_THAT(refusal(png({.size = {1, 1}, .data = data})), HasSubstr("damaged"));
}

TEST(Jpeg, ReadsGreyProgressiveCmykAndExif) {
  const auto is = [](Color color) { return SamePixelsAs(Image({16, 8}, color), {.levels = 2}); };
  EXPECT_THAT(decode_image(jpeg(JCS_GRAYSCALE, {90}, false), {}), is({90, 90, 90}));
  EXPECT_THAT(decode_image(jpeg(JCS_RGB, {200, 100, 50}, true), {}), is({200, 100, 50}));
  EXPECT_THAT(decode_image(jpeg(JCS_CMYK, {255, 128, 0, 128}, false), {}), is({128, 64, 0}));
  EXPECT_EQ(decode_image(jpeg(JCS_GRAYSCALE, {90}, false, "Exif\0\0"s + exif(6)), {}).size(),
            (PixelSize{8, 16}));
}

TEST(Jpeg, RefusesAFileThatIsCutShortOrLies) {
  const std::string file = encode_jpeg(noise({32, 32}, true), {0, 0, 32, 32}, 80);
  EXPECT_THAT(refusal(file.substr(0, file.size() - 40)), HasSubstr("JPEG is damaged"));
  std::string huge = jpeg(JCS_RGB, {1, 2, 3}, true);
  huge.replace(huge.find("\xff\xc2") + 5, 4, "\x1f\x40\x3e\x80");
  EXPECT_THAT(refusal(huge), HasSubstr("cannot hold 16000 x 8000 px"));
}

TEST(Jpeg, SkipsPaddingBeforeAnyMarker) {
  const std::string file = jpeg(JCS_RGB, {200, 80, 40}, /*progressive=*/true);
  for (std::size_t at = file.find("\xff\xdb"); at != std::string::npos;
       at = file.find('\xff', at + 1)) {
    const bool is_marker =
        std::string_view("\xdb\xc2\xc4\xda\xd9").find(file[at + 1]) != std::string_view::npos;
    if (!is_marker) continue;
    EXPECT_EQ(pixels_of(std::string(file).insert(at, 20, '\0')), pixels_of(file)) << at;
    EXPECT_THAT(refusal(file.substr(0, at) + std::string(20, '\0')), HasSubstr("damaged")) << at;
  }
}

std::string bytes_of_profile(cmsHPROFILE profile) {
  cmsUInt32Number length = 0;
  cmsSaveProfileToMem(profile, nullptr, &length);
  std::string bytes(length, '\0');
  cmsSaveProfileToMem(profile, bytes.data(), &length);
  cmsCloseProfile(profile);
  return bytes;
}

std::string adobe_rgb() {
  const cmsCIExyY white{0.3127, 0.329, 1};
  const cmsCIExyYTRIPLE primaries{{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}};
  cmsToneCurve* curve = cmsBuildGamma(nullptr, 563.0 / 256);
  cmsToneCurve* const curves[] = {curve, curve, curve};
  std::string bytes = bytes_of_profile(cmsCreateRGBProfile(&white, &primaries, curves));
  cmsFreeToneCurve(curve);
  return bytes;
}

// A press whose cyan ink is sRGB's red, and whose other inks are clear.
std::string red_press() {
  cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
  cmsSetProfileVersion(profile, 2.1);
  cmsSetDeviceClass(profile, cmsSigOutputClass);
  cmsSetColorSpace(profile, cmsSigCmykData);
  cmsSetPCS(profile, cmsSigLabData);
  std::array<cmsUInt16Number, 16 * 3> table{};
  for (std::size_t corner = 0; corner < 16; ++corner) {
    const cmsCIELab lab = corner < 8 ? cmsCIELab{100, 0, 0} : cmsCIELab{54.29, 80.81, 69.89};
    cmsFloat2LabEncodedV2(&table[3 * corner], &lab);
  }
  cmsPipeline* inks = cmsPipelineAlloc(nullptr, 4, 3);
  cmsPipelineInsertStage(inks, cmsAT_END, cmsStageAllocCLut16bit(nullptr, 2, 4, 3, table.data()));
  cmsWriteTag(profile, cmsSigAToB0Tag, inks);
  cmsPipelineFree(inks);
  return bytes_of_profile(profile);
}

std::string icc_chunk(const std::string& profile) {
  return chunk("iCCP", "a\0\0"s + deflated(profile));
}

std::string with_profile(std::string jpeg_file, const std::string& profile) {
  const std::string data = "ICC_PROFILE\0\1\1"s + profile;
  return jpeg_file.insert(2, "\xff\xe2" + big_endian(data.size() + 2).substr(2) + data);
}

std::string rust_png(const std::string& chunks) {
  return png({{1, 1}, 8, PNG_COLOR_TYPE_RGB, deflated("\0\xc8\x50\x28"s), chunks});
}

// The colours are those that Chromium shows.
TEST(ColorSpace, IsConvertedAsInABrowser) {
  const Color rust{200, 80, 40};
  const auto gamma = [](int value) { return chunk("gAMA", big_endian(value)); };
  std::string p3;
  for (const int value : {31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000})
    p3 += big_endian(value);
  const std::pair<std::string, Color> cases[] = {
      {gamma(100'000), {229, 152, 110}},
      {gamma(55'556), {210, 99, 53}},
      {gamma(45'455), rust},
      {gamma(45'455) + chunk("cHRM", p3), {218, 67, 3}},
      {chunk("cHRM", p3), rust},
      {chunk("sRGB", "\0"s) + gamma(100'000), rust},
      {gamma(100'000) + chunk("sRGB", "\0"s), rust},
      {chunk("cICP", "\x0c\x0d\0\1"s) + gamma(100'000), {216, 69, 17}},
      {icc_chunk(adobe_rgb()), {230, 79, 32}},
      {icc_chunk(std::string(200, 'x')), rust}};
  for (const auto& [chunks, shown] : cases) {
    const std::string file = rust_png(chunks);
    EXPECT_THAT(decode_image(file, {}), SamePixelsAs(Image({1, 1}, shown), {.levels = 1}))
        << chunks.substr(4, 4);
    EXPECT_EQ(decode_image(file, {}, ImageColors::kAsStored).at(0, 0), rust);
  }
}

TEST(ColorSpace, AJpegsProfileAppliesIfItFitsItsSamples) {
  const auto is = [](Color color) { return SamePixelsAs(Image({16, 8}, color), {.levels = 3}); };
  const std::string rust = jpeg(JCS_RGB, {200, 80, 40}, false);
  const std::string cyan = jpeg(JCS_CMYK, {0, 255, 255, 255}, false);
  EXPECT_THAT(decode_image(with_profile(rust, adobe_rgb()), {}), is({230, 79, 32}));
  EXPECT_THAT(decode_image(with_profile(rust, red_press()), {}), is({200, 80, 40}));
  EXPECT_THAT(decode_image(with_profile(cyan, red_press()), {}), is({255, 0, 0}));
  EXPECT_THAT(decode_image(with_profile(cyan, adobe_rgb()), {}), is({0, 255, 255}));
}

TEST(ColorSpace, SixteenBitsAreConvertedWholeAndTurned) {
  const auto file = [](const std::string& chunks) {
    return png({{2, 1}, 16, PNG_COLOR_TYPE_GRAY, deflated("\0\0\x50\x12\x34"s), chunks});
  };
  EXPECT_THAT(decode_deep_samples(file(chunk("eXIf", exif(2))), {}),
              ElementsAre(0x1234, 0x1234, 0x1234, 0xffff, 0x50, 0x50, 0x50, 0xffff));
  EXPECT_THAT(pixels_of(file(chunk("gAMA", big_endian(100'000)))),
              ElementsAre(Color{4, 4, 4}, Color{75, 75, 75}));
  EXPECT_THAT(decode_deep_samples(rust_png(""), {}), testing::IsEmpty());
}

TEST(Pinned, ProfilesConvertToTheSameBytesAndSrgbsOwnToNoOthers) {
  const std::string plain = encode_png(noise({64, 64}, false));
  const auto tagged = [&](const std::string& profile) {
    constexpr std::size_t kAfterHeader = 33;
    return pixels_of(std::string(plain).insert(kAfterHeader, icc_chunk(profile)));
  };
  EXPECT_EQ(tagged(bytes_of_profile(cmsCreate_sRGBProfile())), pixels_of(plain));
  Hasher hasher;
  hasher.add_all(tagged(adobe_rgb()));
  for (JSAMPLE ink = 0; ink < 250; ink += 50) {
    hasher.add_all(pixels_of(with_profile(jpeg(JCS_CMYK, {ink, 9, 99, 199}, false), red_press())));
  }
  EXPECT_EQ(hasher.value(), 0x8390494ba3aca05aU);
}

TEST(Jpeg, EncodesAnAreaOverBlack) {
  Image image({32, 16}, {200, 100, 50, 128});
  for (int y = 0; y < 16; ++y) image.at(15, y) = {0, 255, 0};
  EXPECT_THAT(decode_image(encode_jpeg(image, {16, 8, 16, 8}, 95), {}),
              SamePixelsAs(Image({16, 8}, {100, 50, 25}), {.levels = 2}));
  EXPECT_THROW(encode_jpeg(image, {17, 8, 16, 8}, 95), InputError);
}

TEST(ImageFile, GoesByTheExtensionAndNamesWhatElseAFileIs) {
  const test::ScratchDir dir;
  const Image image = noise({4, 4}, false);
  save_image(image, dir / "a.PNG");
  EXPECT_THAT(load_image(dir / "a.PNG"), SamePixelsAs(image));
  EXPECT_THAT(refusal_of([&] { save_image(image, dir / "a.gif"); }), HasSubstr(".png or .jpg"));
  EXPECT_THAT(refusal("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(refusal("GIF89a"), HasSubstr("not a PNG or a JPEG"));
}

}  // namespace
}  // namespace tendril::raster
