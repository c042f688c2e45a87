#pragma once

namespace tendril::raster {

// Rises whenever a release changes any pixel, so that a failed golden test can say so.
inline constexpr int kRendererRevision = 1;

}  // namespace tendril::raster
