#pragma once

#include "sim/src/parts/eye.h"
#include "sim/src/parts/glow.h"
#include "sim/src/parts/paintwork.h"
#include "sim/src/parts/tinted_texture.h"

namespace tendril::sim {

enum class Linkage { kHinge, kRope, kElastic };
enum class Technique { kMesh, kCanvas };

inline constexpr Option<Linkage> kLinkages[] = {
    {"hinge", Linkage::kHinge}, {"rope", Linkage::kRope}, {"elastic", Linkage::kElastic}};
inline constexpr Option<Technique> kTechniques[] = {{"mesh", Technique::kMesh},
                                                    {"canvas", Technique::kCanvas}};
inline constexpr Option<LineCap> kEnds[] = {{"square", LineCap::kButt}, {"round", LineCap::kRound}};

inline constexpr struct GrabKeys {
  static constexpr std::string_view kNoun = "a grab";
  Key<ObjectId> body =
      Field("body", "", "What the tip reaches for, or may be dragged onto.").needed();
  Key<double> within = Field("within", "120", "It reaches when the body is this near to the tip.")
                           .in("px", 0)
                           .usually(0, 500);
  Key<double> break_at =
      Field("break_at", "150",
            "It lets go when pulled this far beyond its `length`, or on a click.")
          .in("px", 0)
          .usually(0, 600);
} kGrab;

inline constexpr struct SiteKeys {
  static constexpr std::string_view kNoun = "a place to tie an end";
  Key<ObjectId> body =
      Field("body", "", "A body, a mover or a player. A free tentacle turns with it.");
  Key<Point> at = Field("at", "[0, 0]", "Where on it, in its own coordinates.").in("px").constant();
  Key<ObjectId> tentacle = Field("tentacle", "", "Another tentacle, in place of a body.");
  Key<double> along =
      Field("along", "1", "Where on that: 0 is its root and 1 its tip.").in("", 0, 1).constant();
} kSite;

inline constexpr struct ReachKeys {
  static constexpr std::string_view kNoun = "a reach";
  Key<Anchor> target =
      Field("for", "", "A point, any object's id, or `pointer`.").in("px").needed();
  Key<double> within =
      Field("within", "",
            "It relaxes while that is further from its root. By default it never does.")
          .in("px", 0)
          .usually(0, 1200);
} kReach;

inline constexpr struct EndSpriteKeys {
  static constexpr std::string_view kNoun = "an end's sprite";
  Key<TextureName> texture = Field("texture", "", "The image.").needed();
  Key<double> scale = Field("scale", "1", "The size of one texel.").in("px", 0, 1000).usually(0, 4);
} kEndSprite;

inline constexpr struct ChainKeys {
  Key<Anchor> from =
      Field("from", "", "Its root: a point, a body's id, or a place on a body or a tentacle.")
          .in("px")
          .holding<kSite>()
          .needed()
          .affects_motion();
  Key<Anchor> to = Field("to", "", "Its tip, likewise. Without it the tip is free.")
                       .in("px")
                       .holding<kSite>()
                       .affects_motion();
  Key<Path> via =
      Field("via", "", "A line that it starts along, between its ends: over a pulley, say.")
          .affects_motion();
  Key<double> angle = Field("angle", "90", "The way a free one starts out.")
                          .in("degrees")
                          .usually(-180, 180)
                          .affects_motion();
  Key<Numbers> curl =
      Field("curl", "0",
            "How far a free one curls, mostly at its tip; or [bend, curl], with an even bend too.")
          .in("degrees", -3600, 3600)
          .usually(-540, 540)
          .affects_motion();
  Key<double> length = Field("length", "", "At rest. By default from end to end, or 200.")
                           .in("px", 1, 1e5)
                           .usually(20, 1200)
                           .affects_motion();
  Key<int> links = Field("links", "", "By default one for every 18 px, from 4 to 40.")
                       .in("", 1, 1000)
                       .usually(2, 60)
                       .constant()
                       .affects_motion();
  Choice<kLinkages> joint =
      Field("joint", "hinge",
            "`hinge` keeps its length, `rope` can also go slack, `elastic` stretches.")
          .affects_motion();
  Key<double> stiffness =
      Field("stiffness", "",
            "How fast an `elastic` bounces with its load (1.5). The others spring back to their "
            "starting pose at this rate (0, which is limp).")
          .in("Hz", 0, 1000)
          .usually(0, 10)
          .affects_motion();
  Key<double> damping = Field("damping", "0.3", "A ratio: 0 swings for ever, 1 hardly overshoots.")
                            .in("", 0, 100)
                            .usually(0, 2)
                            .affects_motion();
  Key<double> mass =
      Field("mass", "0.3", "Of all its links.").in("kg", 1e-4).usually(0.05, 10).affects_motion();
  Key<double> sway = Field("sway", "0", "How far it waves when idle.")
                         .in("degrees", 0, 360)
                         .usually(0, 60)
                         .affects_motion();
  Key<double> sway_rate =
      Field("sway_rate", "0.3", "How fast.").in("Hz", 0, 30).usually(0, 2).affects_motion();
  Key<bool> collide = Field("collide", "true",
                            "With bodies, other than those that it is tied to, grabs or reaches "
                            "for; never with tentacles.")
                          .affects_motion();
  Key<double> thickness =
      Field("thickness", "12", "Its width for collisions. `width` is only its look.")
          .in("px", 1, 1e4)
          .usually(1, 80)
          .affects_motion();
  Key<double> friction =
      Field("friction", "0.4", "Against bodies.").in("", 0, 100).usually(0, 2).affects_motion();
  Key<Group> grab = Field("grab", "", "A free tip takes hold of a body.")
                        .holding<kGrab>(kGrab.body)
                        .affects_motion();
  Key<Group> reach =
      Field("reach", "", "A free tip curves to touch something, or points at it if it is too far.")
          .holding<kReach>(kReach.target)
          .affects_motion();
  Key<bool> cuttable =
      Field("cuttable", "false", "A pointer that swipes across it cuts it.").affects_motion();
  Key<double> snaps_at =
      Field("snaps_at", "", "It snaps under a pull of this weight, at the default gravity.")
          .in("kg", 0, 1e9)
          .usually(0, 100)
          .affects_motion();
} kChain;

inline constexpr struct SkinKeys {
  Key<Numbers> width =
      Field("width", "[28, 10]", "From root to tip.").in("px", 0, 1e4).usually(0, 120);
  Key<Color> color = Field("color", "", "A solid body. With no other look it is `#c4627a`.");
  Key<Gradient> gradient =
      Field("gradient", "", "Colours from root to tip. They multiply a texture.");
  Key<TextureName> texture = Field("texture", "", "An image whose x runs along the body.");
  Key<double> period =
      Field("period", "", "One repeat of it, at rest. By default it keeps its proportions.")
          .in("px", 1)
          .usually(4, 256);
  Key<bool> taper_texture = Field("taper_texture", "false",
                                  "Repeats shrink with the width, so the texture keeps its "
                                  "proportions. `period` is then that at the widest.");
  Key<bool> mirror = Field("mirror", "false", "Flips the texture to the body's other side.");
  Key<Color> tint = Field(kTint).explained("Multiplies the body's colours.");
  Key<Color> back = Field("back", "", "Under the texture. For `canvas` the default is `#2a1530`.");
  Choice<kTechniques> technique =
      Field("technique", "mesh", "Triangles as in OpenGL, or paths as in Canvas 2D.");
  Choice<kEnds> ends = Field("ends", "square", "How the body ends.");
  Key<Group> root_sprite = Field("root_sprite", "", "Centred on the root, with +x towards the tip.")
                               .holding<kEndSprite>(kEndSprite.texture);
  Key<Group> tip_sprite = Field("tip_sprite", "", "Centred on the tip, likewise.")
                              .holding<kEndSprite>(kEndSprite.texture);
  Key<Group> eye = Field(kHasEye).explained("An eye at its root.");
  Key<Group> rim = kPaintwork.rim;
  Key<Group> glow = kGlowing;
  Key<bool> casts = kCasts;
  Key<double> depth = kDepth;
} kSkin;

}  // namespace tendril::sim
