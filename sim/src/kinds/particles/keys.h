#pragma once

#include "sim/src/model/lifetime.h"
#include "sim/src/model/object_keys.h"

namespace tendril::sim {

// A particle keeps what these were when it was born.
inline constexpr struct BirthKeys {
  Key<Anchor> from =
      Field("from", "", "Where they are born: a point, or an object. By default [0, 0].")
          .in("px")
          .affects_motion();
  Key<Path> path = Field("path", "", "They are born all along it; with `from`, relative to that.");
  Key<Rect> rect = Field("rect", "", "Or anywhere in this, likewise.").in("px");
  Key<Point> offset = Field("offset", "[0, 0]", "Added to where they are born.").in("px");
  Key<double> radius =
      Field("radius", "0", "Scatters them this far from there.").in("px", 0).usually(0, 100);
  Key<Numbers> rate = Field("rate", "", "Births a second. By default 40, or with `burst` 0.")
                          .in("1/s", 0)
                          .usually(0, 400);
  Key<int> burst =
      Field("burst", "0", "So many are born at once as its clock starts, which a trigger may do.")
          .in("", 0)
          .usually(0, 200)
          .constant();
  Key<bool> warm = Field("warm", "true",
                         "They are in full flow from the start; by default not if a trigger starts "
                         "them.");
  Key<Numbers> life = kLife;
  Key<Numbers> speed = Field("speed", "60", "At birth; likewise.").in("px/s").usually(0, 600);
  Key<Numbers> angle =
      Field("angle", "-90", "Which way; likewise.").in("degrees").usually(-180, 180);
  Key<Numbers> spread = Field("spread", "20", "The whole width of the fan about that; likewise.")
                            .in("degrees", 0, 360);
  Key<double> inherit =
      Field("inherit", "0", "The share of a moving source's velocity that they keep.")
          .in("", -10, 10)
          .usually(-1, 1);
  Key<double> least_speed =
      Field("least_speed", "0", "None are born while their source is slower than this.")
          .in("px/s", 0)
          .usually(0, 300);
} kBirth;

inline constexpr struct ParticleKeys {
  Key<Point> gravity = Field("gravity", "[0, 0]", "Pulls on them, in place of the scene's.")
                           .in("px/s²")
                           .usually(-1000, 1000);
  Key<double> drag =
      Field("drag", "0", "How fast the air slows them.").in("1/s", 0, 1000).usually(0, 5);
  Key<double> wander =
      Field("wander", "0", "How far each strays from its course.").in("px", 0).usually(0, 100);
  Key<double> wander_rate = Field("wander_rate", "0.3", "About how often it turns.")
                                .in("Hz", 0, 100)
                                .usually(0, 3)
                                .constant();
  Key<Numbers> size =
      Field("size", "6", "Diameters, from birth to death.").in("px", 0, 1e4).usually(0, 40);
  Key<double> vary = Field("vary", "0", "The share by which one may be smaller.").in("", 0, 1);
  Key<Color> color = Field("color", "", "Of a disc, or a texture's tint. By default white.");
  Key<Gradient> gradient = Field("gradient", "", "Colours from birth to death, in place of one.");
  Key<double> fade =
      Field("fade", "0", "The share of its life over which each fades in, and again out.")
          .in("", 0, 0.5);
  Key<double> twinkle =
      Field("twinkle", "0", "The share of its opacity that each loses now and then.").in("", 0, 1);
  Key<double> twinkle_rate =
      Field("twinkle_rate", "1", "About how often.").in("Hz", 0, 100).usually(0, 8).constant();
  Key<double> softness =
      Field("softness", "0", "The share of a disc's radius that fades out.").in("", 0, 1);
  Key<double> streak = Field("streak", "0", "Draws a disc out along the way it came in this time.")
                           .in("s", 0, 10)
                           .usually(0, 0.2);
  Key<TextureName> texture = Field("texture", "", "An image `size` wide, in place of a disc.");
  Key<Numbers> spin =
      Field("spin", "", "It turns from a random angle at this rate, or [least, most].")
          .in("degrees/s")
          .usually(-360, 360)
          .constant();
  Key<double> depth = kDepth;
} kParticle;

}  // namespace tendril::sim
