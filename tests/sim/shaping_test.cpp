#include "sim/src/assets/font.h"
#include "sim/src/geometry/polyline.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

sim::TextLine line_of(std::u32string_view text) { return sim::Font().set(text); }

Point size_of(const Path& glyph) {
  const Bounds box = sim::bounds_of(glyph.points());
  return box.high - box.low;
}

TEST(Shaping, Kerns) { EXPECT_LT(line_of(U"AVAVAVAV").width, line_of(U"AAAAVVVV").width - 0.3); }

TEST(Shaping, TakesATabForASpace) {
  const auto drawn = [](const std::string& text) {
    return picture(scene_of(small("{kind: text, text: '" + text + "', at: [0, 40]}")));
  };
  EXPECT_TRUE(drawn("a\tb") == drawn("a b"));
}

TEST(Shaping, JoinsLettersUnlessTheyAreSpacedOut) {
  EXPECT_EQ(line_of(U"fi").glyphs.size(), 1);
  const Image spaced =
      picture(scene_of(small("{kind: text, text: fi, at: [0, 40], spacing: 100}")));
  EXPECT_GT(spaced.at(119, 35).a, 0);
}

TEST(Shaping, PutsMarksOnTheirLetters) {
  const sim::TextLine marked = line_of(U"Q\u0301");
  ASSERT_EQ(marked.glyphs.size(), 1);
  EXPECT_EQ(marked.width, line_of(U"Q").width);
  EXPECT_GT(size_of(marked.glyphs[0]).y, size_of(line_of(U"Q").glyphs[0]).y + 0.1);
  EXPECT_THAT(size_of(line_of(U"e\u0301").glyphs[0]),
              IsNear(size_of(line_of(U"\u00e9").glyphs[0]), 1e-9));
}

TEST(Shaping, SetsHebrewFromTheRightAndItsNumbersFromTheLeft) {
  const sim::TextLine line = line_of(U"a \u05d0\u05dc 12");
  const std::u32string seen = U"a 12 \u05dc\u05d0";
  ASSERT_EQ(line.glyphs.size(), seen.size());
  for (const std::size_t i : {0, 2, 3, 5, 6})
    EXPECT_THAT(size_of(line.glyphs[i]),
                IsNear(size_of(line_of(seen.substr(i, 1)).glyphs[0]), 1e-9))
        << i;
}

TEST(Shaping, GivesArabicLettersTheirJoinedForms) {
  // Beh three times, against its initial, medial and final forms.
  EXPECT_NEAR(line_of(U"\u0628\u0628\u0628").width, line_of(U"\ufe91\ufe92\ufe90").width, 1e-9);
  EXPECT_EQ(line_of(U"\u0628\u0628\u0628").glyphs.size(), 1);
}

}  // namespace
}  // namespace tendril::test
