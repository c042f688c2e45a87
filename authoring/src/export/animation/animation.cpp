#include "authoring/src/export/animation/animation.h"

#include "support/src/system/file_batch.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

// A GIF's delays have 16 bits.
constexpr std::int64_t kLongestFrameTicks = 36'000;

}  // namespace

std::optional<AnimationFormat> animation_format(std::string_view name) {
  const std::string word = lower_case(name);
  if (word == "gif") return AnimationFormat::kGif;
  if (word == "webp") return AnimationFormat::kWebp;
  if (word == "y4m") return AnimationFormat::kY4m;
  return std::nullopt;
}

std::string encode_animation(const Film& film, const Encoding& encoding, const WriteBytes& write) {
  if (film.ticks.every > kLongestFrameTicks) {
    throw InputError("--every is past the limit of 36,000 (ten minutes) for an animation");
  }
  if (encoding.format == AnimationFormat::kWebp) return encode_webp(film, encoding.quality, write);
  (encoding.format == AnimationFormat::kGif ? encode_gif : encode_y4m)(film, write);
  return {};
}

void save_animation(const Film& film, const Encoding& encoding, const std::filesystem::path& file) {
  FileBatch draft(FileBatch::Pace::kLong);
  draft.add(file, "");
  std::size_t written = 0;
  const std::string start = encode_animation(film, encoding, [&](std::string_view bytes) {
    draft.write_at(written, bytes);
    written += bytes.size();
  });
  draft.write_at(0, start);
  draft.commit();
}

}  // namespace tendril::sim
