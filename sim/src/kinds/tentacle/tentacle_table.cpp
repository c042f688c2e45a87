#include "sim/src/kinds/kind.h"
#include "sim/src/looks/eye.h"

namespace tendril::sim {

const Table& tentacle_table() {
  using enum FieldType;
  static const Table grab(
      "a grab",
      {{
          Field("body", kId, "", "What the tip reaches for, or may be dragged onto.").needed(),
          Field("within", kNumber, "120", "It reaches when the body is this near to the tip.")
              .in("px", 0)
              .usually(0, 500),
          Field("break_at", kNumber, "150",
                "It lets go when pulled this far beyond its `length`, or on a click.")
              .in("px", 0)
              .usually(0, 600),
      }});
  static const Table sprite(
      "an end's sprite",
      {{
          Field("texture", kTexture, "", "The image.").needed(),
          Field("scale", kNumber, "1", "The size of one texel.").in("px", 0, 1000).usually(0, 4),
      }});
  static const Fields motion{
      Field("from", kAnchor, "", "Its root: a point, or a body's id.").in("px").needed().moves(),
      Field("to", kAnchor, "", "Its tip, likewise. Without it the tip is free.").in("px").moves(),
      Field("angle", kNumber, "90", "The way a free one starts out.")
          .in("degrees")
          .usually(-180, 180)
          .moves(),
      Field("curl", kNumbers, "0",
            "How far a free one curls, mostly at its tip; or [bend, curl], with an even bend too.")
          .in("degrees", -3600, 3600)
          .usually(-540, 540)
          .moves(),
      Field("length", kNumber, "", "At rest. By default from end to end, or 200.")
          .in("px", 1, 1e5)
          .usually(20, 1200)
          .moves(),
      Field("links", kInteger, "", "By default one for every 18 px, from 4 to 40.")
          .in("", 1, 1000)
          .usually(2, 60)
          .constant()
          .moves(),
      Field("joint", kChoice, "hinge",
            "`hinge` keeps its length, `rope` can also go slack, `elastic` stretches.")
          .one_of({"hinge", "rope", "elastic"})
          .moves(),
      Field("stiffness", kNumber, "",
            "How fast an `elastic` bounces with its load (1.5). The others spring back to their "
            "starting pose at this rate (0, which is limp).")
          .in("Hz", 0, 1000)
          .usually(0, 10)
          .moves(),
      Field("damping", kNumber, "0.3", "A ratio: 0 swings for ever, 1 hardly overshoots.")
          .in("", 0, 100)
          .usually(0, 2)
          .moves(),
      Field("mass", kNumber, "0.3", "Of all its links.").in("kg", 1e-4).usually(0.05, 10).moves(),
      Field("sway", kNumber, "0", "How far it waves when idle.")
          .in("degrees", 0, 360)
          .usually(0, 60)
          .moves(),
      Field("sway_rate", kNumber, "0.3", "How fast.").in("Hz", 0, 30).usually(0, 2).moves(),
      Field("collide", kBoolean, "true",
            "With bodies, other than those that it is tied to or grabs; never with tentacles.")
          .moves(),
      Field("thickness", kNumber, "12", "Its width for collisions. `width` is only its look.")
          .in("px", 1, 1e4)
          .usually(1, 80)
          .moves(),
      Field("friction", kNumber, "0.4", "Against bodies.").in("", 0, 100).usually(0, 2).moves(),
      Field("grab", kGroup, "", "A free tip takes hold of a body.").holding(grab, "body").moves(),
  };
  static const Fields looks{
      Field("width", kNumbers, "[28, 10]", "From root to tip.").in("px", 0, 1e4).usually(0, 120),
      Field("color", kColor, "", "A solid body. With no other look it is `#c4627a`."),
      Field("gradient", kColors, "", "Colours from root to tip."),
      Field("texture", kTexture, "", "An image whose x runs along the body."),
      Field("period", kNumber, "",
            "One repeat of it, at rest. By default it keeps its proportions.")
          .in("px", 1)
          .usually(4, 256),
      Field("back", kColor, "", "Under the texture. For `canvas` the default is `#2a1530`."),
      Field("technique", kChoice, "mesh", "Triangles as in OpenGL, or paths as in Canvas 2D.")
          .one_of({"mesh", "canvas"}),
      Field("ends", kChoice, "square", "How the body ends.").one_of({"square", "round"}),
      Field("root_sprite", kGroup, "", "Centred on the root, with +x towards the tip.")
          .holding(sprite, "texture"),
      Field("tip_sprite", kGroup, "", "Centred on the tip, likewise.").holding(sprite, "texture"),
      Eye::field("An eye at its root."),
  };
  static const Table table("a tentacle", {common_fields(), motion, looks});
  return table;
}

}  // namespace tendril::sim
