#pragma once

#include "authoring/src/export/animation/encoders.h"

namespace tendril::sim {

enum class AnimationFormat { kGif, kWebp, kY4m };

struct Encoding {
  AnimationFormat format = AnimationFormat::kGif;
  std::optional<int> quality;  // makes a WebP lossy
};

// From "gif", "webp" or "y4m", in either case.
std::optional<AnimationFormat> animation_format(std::string_view name);

// Returns bytes that must replace the first that were written; only a WebP has any. Both throw
// InputError.
std::string encode_animation(const Film& film, const Encoding& encoding, const WriteBytes& write);
void save_animation(const Film& film, const Encoding& encoding, const std::filesystem::path& file);

}  // namespace tendril::sim
