#pragma once

namespace tendril::raster {

// Rises whenever a release changes any pixel, so that a failed golden test can say so.
inline constexpr int kRendererRevision = 3;

}  // namespace tendril::raster
