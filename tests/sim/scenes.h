#pragma once

#include <gmock/gmock.h>
#include <tendril/raster/image.h>
#include <tendril/sim/world.h>

#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "authoring/src/play/playback.h"
#include "authoring/src/scenes/scene_tests.h"
#include "sim/src/view/view.h"
#include "tests/helpers/pictures.h"

namespace tendril {

inline void PrintTo(const Point& p, std::ostream* out) { *out << '(' << p.x << ", " << p.y << ')'; }
inline void PrintTo(const Color& c, std::ostream* out) {
  *out << "rgba(" << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ')';
}

}  // namespace tendril

namespace tendril::test {

using Files = std::map<std::string, Image>;

// Loads `yaml` as "cave.yaml", with images beside it that are never on a disk.
Scene scene_of(const std::string& yaml, const Files& images = {},
               const std::vector<std::string>& overrides = {});
// The message with which it is refused.
std::string refusal(const std::string& yaml, const std::vector<std::string>& overrides = {});
// A weightless, transparent 200 x 100 scene of the `objects`, which are inside [ ].
std::string small(const std::string& objects, const std::string& more_keys = "");

// Plays the input of the scene's first test.
Pose pose_at(const Scene& scene, std::int64_t tick);
Image picture(const Scene& scene, std::int64_t tick = 0, const sim::View& view = {});
// What `inspect` shows of one key of one object, as compact JSON.
std::string shown(const Pose& pose, const std::string& id, const std::string& key);

// In levels, of any channel.
int largest_difference(const Image& a, const Image& b);
// Left to right.
Image stripes(const std::vector<Color>& colors, int stripe_width, int height = 8);
double length_of(const std::vector<Point>& line);

::testing::Matcher<Point> IsNear(Point wanted, double within_px);

inline constexpr Color kBlack{0, 0, 0};
inline constexpr Color kWhite{255, 255, 255};
inline constexpr Color kRed{255, 0, 0};
inline constexpr Color kBlue{0, 0, 255};

}  // namespace tendril::test
