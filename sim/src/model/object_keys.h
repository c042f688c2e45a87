// Keys that the loader and the view read of an object, whatever its kind.

#pragma once

#include <tendril/raster/paint.h>

#include "sim/src/fields/field.h"

namespace tendril::sim {

inline constexpr Option<Composite> kBlends[] = {{"normal", Composite::kSourceOver},
                                                {"add", Composite::kLighter},
                                                {"multiply", Composite::kMultiply},
                                                {"screen", Composite::kScreen}};

inline constexpr struct ShadowKeys {
  static constexpr std::string_view kNoun = "a shadow";
  Key<Color> color = Field("color", "'#000000a0'", "Of the shadow.");
  Key<double> blur = Field("blur", "4", "Its standard deviation.").in("px", 0, 1000).usually(0, 30);
  Key<Point> offset =
      Field("offset", "[3, 3]", "From the object.").in("px", -1e4, 1e4).usually(-40, 40);
} kShadow;

// Every kind's table starts with these.
inline constexpr struct ObjectKeys {
  Key<std::string> kind = Field("kind", "", "What it is.").needed().affects_motion();
  Key<std::string> id =
      Field("id", "",
            "Its name, which also keys its random stream. The second river is `river-2` unless "
            "it has one.")
          .affects_motion();
  Key<double> opacity = Field("opacity", "1", "Of the object as a whole.").in("", 0, 1);
  Choice<kBlends> blend = Field("blend", "normal", "How it mixes with what is behind it.");
  Key<Path> clip = Field("clip", "", "It shows only inside this path.");
  Key<double> blur = Field("blur", "0", "The standard deviation of a Gaussian blur.")
                         .in("px", 0, 1000)
                         .usually(0, 20);
  Key<Group> shadow =
      Field("shadow", "", "A blurred copy of its shape behind it.").holding<kShadow>(kShadow.color);
  Key<bool> lit =
      Field("lit", "true", "Off, it shines by itself, as it does by default with another `blend`.");
  Key<std::string> corridor =
      Field("corridor", "", "It is there only while this corridor, which a level names, is active.")
          .affects_motion();
} kObject;

// As shares of the picture's width and height.
inline constexpr Option<Point> kViewAnchors[] = {
    {"top_left", {0, 0}},    {"top", {0.5, 0}},      {"top_right", {1, 0}},
    {"left", {0, 0.5}},      {"centre", {0.5, 0.5}}, {"right", {1, 0.5}},
    {"bottom_left", {0, 1}}, {"bottom", {0.5, 1}},   {"bottom_right", {1, 1}}};

inline constexpr struct UiKeys {
  static constexpr std::string_view kNoun = "a UI piece";
  Choice<kViewAnchors> anchor =
      Field("anchor", "top_left", "The part of the view that `at` is measured from.");
  Key<bool> scaled = Field("scaled", "true",
                           "It grows and shrinks with the view. Off, its pixels are the window's.");
} kUi;

// A kind takes up one of these abilities by listing its key.
inline constexpr Key<double> kDepth =
    Field("depth", "1",
          "0 stays with the screen when the camera moves, 1 with the world; more is in front.")
        .in("", 0, 10)
        .usually(0, 2);
inline constexpr Key<Group> kInUi =
    Field("ui", "", "Draws it over the world, anchored to the view.").holding<kUi>(kUi.anchor);
inline constexpr Key<bool> kCasts = Field("casts", "false", "It throws shadows from lights.");
inline constexpr Key<ObjectId> kFollow =
    Field("follow", "", "An object to ride on: a body, or a tentacle's tip.");

}  // namespace tendril::sim
