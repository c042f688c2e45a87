// GoogleTest matchers for pictures. Link tendril::compare and GoogleMock.
//
//   EXPECT_THAT(render(list), tendril::SamePixelsAs(expected));
//   EXPECT_THAT(render(list), tendril::MatchesGolden("golden/rope.png", {.levels = 1}));

#pragma once

#include <gmock/gmock-matchers.h>
#include <tendril/golden/compare.h>

#include <ostream>
#include <utility>

namespace tendril {

inline void PrintTo(const Image& image, std::ostream* out) {
  *out << "a picture of " << image.width() << " x " << image.height() << " px";
}

namespace golden {

// Not promised: make one with the functions below.
class PictureMatcher {
 public:
  using is_gtest_matcher = void;

  PictureMatcher(Image expected, Tolerance tolerance)
      : expected_(std::move(expected)), tolerance_(std::move(tolerance)) {}
  PictureMatcher(std::filesystem::path golden, Tolerance tolerance)
      : golden_(std::move(golden)), tolerance_(std::move(tolerance)) {}

  bool MatchAndExplain(const Image& actual, std::ostream* out) const {
    const std::optional<std::string> mismatch =
        golden_ ? find_golden_mismatch(*golden_, actual, tolerance_)
                : find_mismatch(expected_, actual, tolerance_);
    if (mismatch && out != nullptr) *out << "where " << *mismatch;
    return !mismatch;
  }

  void DescribeTo(std::ostream* out) const { *out << "has the pixels of " << subject(); }
  void DescribeNegationTo(std::ostream* out) const { *out << "differs from " << subject(); }

 private:
  std::string subject() const { return golden_ ? golden_->string() : "the expected picture"; }

  Image expected_;
  std::optional<std::filesystem::path> golden_;
  Tolerance tolerance_;
};

}  // namespace golden

inline golden::PictureMatcher SamePixelsAs(Image expected, Tolerance tolerance = {}) {
  return {std::move(expected), std::move(tolerance)};
}

// Run the test with TENDRIL_UPDATE_GOLDENS=1 to write the file.
inline golden::PictureMatcher MatchesGolden(std::filesystem::path png_file,
                                            Tolerance tolerance = {}) {
  return {std::move(png_file), std::move(tolerance)};
}

}  // namespace tendril
