#include "raster/src/formats/image/color_space.h"

#define CMS_NO_REGISTER_KEYWORD
#include <lcms2.h>

#include <algorithm>
#include <new>
#include <vector>

#include "raster/src/pixel.h"

namespace tendril::raster {
namespace {

using Handle = std::shared_ptr<void>;
using Curve = std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)>;

Handle owned_profile(cmsHPROFILE profile) {
  return profile == nullptr ? nullptr : Handle(profile, cmsCloseProfile);
}

Handle profile_of(const Chromaticities& xy, const cmsToneCurve* curve) {
  if (curve == nullptr) return nullptr;
  const cmsCIExyY white{xy[0], xy[1], 1};
  const cmsCIExyYTRIPLE primaries{{xy[2], xy[3], 1}, {xy[4], xy[5], 1}, {xy[6], xy[7], 1}};
  auto* copied = const_cast<cmsToneCurve*>(curve);
  cmsToneCurve* const curves[] = {copied, copied, copied};
  return owned_profile(cmsCreateRGBProfile(&white, &primaries, curves));
}

// Grey is read as equal red, green and blue, so a grey profile's curve goes on all three.
Handle embedded_profile(const ColorSpace& space) {
  Handle profile =
      owned_profile(cmsOpenProfileFromMem(space.icc_profile.data(), space.icc_profile.size()));
  if (!profile) return nullptr;
  const cmsColorSpaceSignature model = cmsGetColorSpace(profile.get());
  if (model == (space.inks ? cmsSigCmykData : cmsSigRgbData)) return profile;
  if (model != cmsSigGrayData || space.inks) return nullptr;
  return profile_of(kSrgbChromaticities,
                    static_cast<const cmsToneCurve*>(cmsReadTag(profile.get(), cmsSigGrayTRCTag)));
}

Handle source_profile(const ColorSpace& space) {
  if (Handle embedded = space.icc_profile.empty() ? nullptr : embedded_profile(space))
    return embedded;
  if (!space.exponent && space.chromaticities == kSrgbChromaticities) return nullptr;
  constexpr int kSrgbCurveType = 4;
  constexpr double kSrgbCurve[] = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const Curve curve(space.exponent
                        ? cmsBuildGamma(nullptr, *space.exponent)
                        : cmsBuildParametricToneCurve(nullptr, kSrgbCurveType, kSrgbCurve),
                    cmsFreeToneCurve);
  return profile_of(space.chromaticities, curve.get());
}

// Alpha is left as it is.
Handle transform_from(const Handle& source, cmsUInt32Number from, cmsUInt32Number to,
                      cmsUInt32Number flags) {
  const Handle srgb = owned_profile(cmsCreate_sRGBProfile());
  if (!srgb) throw std::bad_alloc();
  // Version 4 would move the black point, which browsers do not.
  cmsSetProfileVersion(srgb.get(), 2.1);
  cmsHTRANSFORM transform =
      cmsCreateTransform(source.get(), from, srgb.get(), to, INTENT_PERCEPTUAL, flags);
  return transform == nullptr ? nullptr : Handle(transform, cmsDeleteTransform);
}

// Many files carry one of the many profiles of sRGB itself, which would only add rounding.
bool changes_nothing(const Handle& transform) {
  std::vector<Color> probes;
  for (int level = 0; level < 256; level += 3) {
    const auto some = static_cast<std::uint8_t>(level);
    probes.insert(probes.end(),
                  {{some, some, some}, {some, 192, 64}, {64, some, 192}, {192, 64, some}});
  }
  std::vector<Color> shown = probes;
  cmsDoTransform(transform.get(), probes.data(), shown.data(), probes.size());
  return std::ranges::equal(probes, shown, [](Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <= 1;
  });
}

}  // namespace

SrgbConverter::SrgbConverter(const ColorSpace& space)
    : inks_(space.inks), source_(source_profile(space)) {
  if (!source_) return;
  of_bytes_ = transform_from(source_, inks_ ? TYPE_CMYK_8_REV : TYPE_RGBA_8, TYPE_RGBA_8, 0);
  if (!of_bytes_ || (!inks_ && changes_nothing(of_bytes_))) source_ = nullptr;
}

void SrgbConverter::convert(std::span<Color> pixels) const {
  if (has_work()) cmsDoTransform(of_bytes_.get(), pixels.data(), pixels.data(), pixels.size());
  if (!inks_) return;
  // Without a profile, browsers take each ink to darken one channel, and black all three.
  for (Color& pixel : pixels) {
    if (!has_work()) pixel = std::bit_cast<Color>(premultiplied(pixel));
    pixel.a = 255;
  }
}

void SrgbConverter::convert(std::span<std::uint16_t> samples) const {
  if (!has_work()) return;
  // The library's shortcut for 16 bits is a coarse table.
  const Handle transform = transform_from(source_, TYPE_RGBA_16, TYPE_RGBA_16, cmsFLAGS_NOOPTIMIZE);
  if (!transform) throw std::bad_alloc();
  cmsDoTransform(transform.get(), samples.data(), samples.data(), samples.size() / 4);
}

}  // namespace tendril::raster
