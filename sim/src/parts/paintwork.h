// How an outline is filled and stroked.

#pragma once

#include <optional>

#include "sim/src/model/kind.h"

namespace tendril::sim {

enum class Fit { kTile, kStretch };

inline constexpr Option<Fit> kFits[] = {{"tile", Fit::kTile}, {"stretch", Fit::kStretch}};
inline constexpr Option<LineCap> kCaps[] = {
    {"butt", LineCap::kButt}, {"round", LineCap::kRound}, {"square", LineCap::kSquare}};
inline constexpr Option<LineJoin> kJoins[] = {
    {"miter", LineJoin::kMiter}, {"round", LineJoin::kRound}, {"bevel", LineJoin::kBevel}};

inline constexpr struct StrokeKeys {
  static constexpr std::string_view kNoun = "a stroke";
  Key<Color> color = Field("color", "white", "Of the line.");
  Key<double> width = Field("width", "2", "Of the line.").in("px", 0, 1e4).usually(0, 40);
  Choice<kCaps> cap = Field("cap", "round", "The ends of lines.");
  Choice<kJoins> join = Field("join", "round", "The corners.");
  Key<Numbers> dashes =
      Field("dashes", "", "Lengths on and off, in turn.").in("px", 0).usually(0, 60);
  Key<double> march =
      Field("march", "0", "The dashes' speed along the path.").in("px/s").usually(-200, 200);
} kStroke;

inline constexpr struct RimKeys {
  static constexpr std::string_view kNoun = "a rim";
  Key<Color> color = Field("color", "'#f2600c'", "Of the light.");
  Key<Point> offset =
      Field("offset", "[0, 3]", "Towards the light.").in("px", -1000, 1000).usually(-10, 10);
} kRim;

inline constexpr struct PaintworkKeys {
  Key<Color> color =
      Field("color", "", "A plain fill. With no fill and no stroke it is `#f4d9a6`.");
  Key<Gradient> gradient =
      Field("gradient", "", "A fill of evenly spaced colours, or stops, from edge to edge.");
  Key<double> gradient_angle =
      Field("gradient_angle", "90", "Which way the gradient runs; 90 is downwards.")
          .in("degrees")
          .usually(-180, 180);
  Key<bool> radial = Field("radial", "false", "The gradient runs from the centre outwards.");
  Key<TextureName> texture = Field("texture", "", "A fill with an image.");
  Choice<kFits> fit =
      Field("fit", "",
            "Repeat the texture, or stretch it over the whole. A round body stretches it by "
            "default, and the rest repeat it.");
  Key<double> texture_scale =
      Field("texture_scale", "1", "Of a repeated texture.").in("", 0.01, 100).usually(0.1, 4);
  Key<Group> stroke =
      Field("stroke", "", "A line along the outline.").holding<kStroke>(kStroke.color);
  Key<Group> rim = Field("rim", "", "A lit edge: a copy of the outline, offset behind it.")
                       .holding<kRim>(kRim.color);
  Key<double> rough = Field("rough", "0", "Chips a closed `path` like rock, in its looks only.")
                          .in("px", 0, 1000)
                          .usually(0, 12)
                          .constant();
} kPaintwork;

struct PaintedOutline {
  const Path* path = nullptr;  // what `rough` chips, if it is a fixed one
  bool chips_itself = false;   // its owner applies `rough`
  Fit fit = Fit::kTile;        // by default
};

class Paintwork {
 public:
  // Throws InputError.
  Paintwork(Settings& settings, BuildContext& build, const PaintedOutline& outline = {});

  // `bounds` are what a gradient or a stretched texture spans.
  void draw(Canvas& canvas, const Settings& now, const Path& outline, const Bounds& bounds) const;
  bool draws_once(const Settings& now) const {
    return (!is_filled_ || !now.offers(kPaintwork.stroke)) && !now.has(kPaintwork.rim);
  }
  // What `draw` covers of `outline`, if it `casts`. Throws InputError.
  Figure cover(const Settings& settings, const Path& outline) const;
  static bool cover_changes(const Settings& settings);
  // How far the drawing may reach outside the path.
  static double margin_px(const Settings& now);

 private:
  Paint paint(const Settings& now, const Bounds& bounds) const;

  bool is_filled_ = true;
  std::optional<Texture> texture_;
  Path rough_;  // in place of the outline, if it is not empty
};

}  // namespace tendril::sim
