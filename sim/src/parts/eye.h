#pragma once

#include <optional>

#include "sim/src/model/kind.h"

namespace tendril::sim {

inline constexpr struct EyeKeys {
  static constexpr std::string_view kNoun = "an eye";
  Key<ObjectId> watch =
      Field("watch", "",
            "The object that it looks at. By default a tentacle watches its tip, and a body "
            "looks where it is going.");
  Key<double> radius =
      Field("radius", "", "By default 0.62 of what it sits in.").in("px", 0, 1e4).usually(0, 60);
  Key<Point> at =
      Field("at", "[0, 0]", "From the root or the centre; +x is along a tentacle.").in("px");
  Key<Color> color = Field("color", "'#fff3d6'", "Of its white.");
  Key<Color> iris = Field("iris", "'#f2600c'", "Of its iris.");
  Key<Color> pupil = Field("pupil", "'#0b0714'", "Of its pupil.");
  Key<double> open = Field("open", "1", "0 shuts it; animate this to blink.").in("", 0, 1);
} kEye;

inline constexpr Key<Group> kHasEye =
    Field("eye", "", "An eye in its middle.").holding<kEye>(kEye.watch);

class Eye {
 public:
  // Does nothing if `settings` have no eye. Throws InputError.
  Eye(const Settings& settings, const BuildContext& build);

  // `head` places it, and `head_radius_px` sizes it by default. It looks at `fallback` unless it
  // has an object to watch.
  void draw(const DrawContext& context, const Transform& head, double head_radius_px,
            Point fallback) const;

 private:
  std::optional<ObjectIndex> watched_;
};

}  // namespace tendril::sim
