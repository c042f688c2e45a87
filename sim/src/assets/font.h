#pragma once

#include <tendril/raster/path.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tendril::sim {

struct TextLine {
  // From left to right, in place from the origin on the baseline, with an em of 1. Each is what
  // spacing must not part: a letter with its marks, or a word whose letters join.
  std::vector<Path> glyphs;
  double width = 0;
  std::u32string missing;  // characters that the font lacks
};

// Outlines from a TrueType or OpenType font, unhinted, so they are the same everywhere.
class Font {
 public:
  // DejaVu Sans Bold.
  Font();
  // Throws InputError, without a place.
  explicit Font(std::string file_bytes);
  Font(Font&&) noexcept;
  ~Font();

  // Shaped by HarfBuzz, in the order of Unicode's bidirectional algorithm.
  TextLine set(std::u32string_view text) const;

 private:
  struct Face;
  std::unique_ptr<Face> face_;
};

}  // namespace tendril::sim
