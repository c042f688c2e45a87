// Past a limit, input is refused by name before the memory is taken. A limit may rise, never fall.

#pragma once

#include <tendril/error.h>

#include <cstddef>
#include <cstdint>

namespace tendril::raster {

inline constexpr int kMaxSidePx = 16'384;
inline constexpr std::int64_t kMaxPixels = std::int64_t{128} << 20;
inline constexpr std::size_t kMaxDecodedImageBytes = std::size_t{1} << 30;
inline constexpr std::size_t kMaxDrawListBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxVerticesInView = 10'000'000;
// In view or not. A short list can draw one long path many times over.
inline constexpr std::size_t kMaxRecordedValues = 32'000'000;
inline constexpr int kMaxFileNesting = 64;
inline constexpr int kMaxLayerNesting = 32;
// Each is drawn apart for its shadow and again for its blur, so the work can double with each.
inline constexpr int kMaxEffectNesting = 4;
inline constexpr int kMaxFilterNesting = 4;  // of blooms and ripples
inline constexpr std::size_t kMaxEffectBytes = std::size_t{1} << 30;
inline constexpr int kMaxSaveNesting = 1024;

// Throws InputError at `place` unless a picture may be this large. Takes doubles so that a size
// can be checked before it is narrowed.
void check_picture_size(double width_px, double height_px, const Place& place = {});

// Throws InputError if a frame would need this many vertices.
void check_vertex_count(double count);

}  // namespace tendril::raster
