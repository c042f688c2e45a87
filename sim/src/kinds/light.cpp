#include "sim/src/geometry/angles.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/parts/placed_object.h"

namespace tendril::sim {
namespace {

constexpr struct LightKeys {
  Key<double> radius =
      Field("radius", "300", "Where it has fallen to nothing.").in("px", 0).usually(0, 1200);
  Key<Color> color = Field("color", "white", "At its centre.");
  Key<double> strength =
      Field("strength", "1", "Multiplies the colour. Give it noise to make it flicker.")
          .in("", 0, 100)
          .usually(0, 3);
  Key<double> size = Field("size", "8", "The radius of what shines. More softens its shadows.")
                         .in("px", 0, 1e4)
                         .usually(0, 60);
  Key<double> cone =
      Field("cone", "360", "The whole width of its beam, which points along `angle`.")
          .in("degrees", 0, 360);
  Key<double> softness =
      Field("softness", "0.5", "The share of the beam that fades out.").in("", 0, 1);
  Key<bool> shadows = Field("shadows", "true", "Off, it shines through everything.");
  Key<double> haze =
      Field("haze", "0", "The share of it that shows in the air, over what is drawn before it.")
          .in("", 0, 1);
} kLight;

constexpr SceneLimit kLights{1000, "the scene is past the limit of 1,000 lights"};

class LightSource : public PlacedObject {
 public:
  LightSource(Settings& settings, BuildContext& build) : PlacedObject(settings, build) {
    build.reserve(kLights, 1, settings, kObject.kind);
    if (settings.has(kPlaced.follow)) carrier_ = build.find_leader(settings);
  }

  Lamp lamp(const ObjectAtTick& now) const override {
    const Settings& settings = now.settings;
    const Transform place = scaled_placement(now);
    const double scale = largest_stretch(place);
    return {{.at = place({}),
             .radius = settings.get(kLight.radius) * scale,
             .color = settings.get(kLight.color),
             .strength = settings.get(kLight.strength),
             .size = settings.get(kLight.size) * scale,
             .direction = unit_or({place.a, place.b}, {1, 0}),
             .cone_degrees = settings.get(kLight.cone),
             .cone_softness = settings.get(kLight.softness)},
            carrier_,
            settings.get(kLight.shadows),
            settings.get(kLight.haze)};
  }

  void draw(const DrawContext& /*context*/) const override {}

  void draw_overlay(const DrawContext& context) const override {
    const Light light = lamp(context).light;
    trace(context.canvas, Path().circle(light.at, light.size).circle(light.at, light.radius),
          kJointOverlay);
  }

 private:
  std::optional<ObjectIndex> carrier_;
};

}  // namespace

const Kind& light_kind() {
  static const Kind kind{
      .name = "light",
      .help =
          "Brightens all that is `lit`, wherever that is in the list. What "
          "`casts` throws its shadows, apart from the object that it follows. `inspect` adds its "
          "`position`.",
      .table = Table("a light", kObject, kLight, kPlaced),
      .build = construct<LightSource>,
      .shines = true};
  return kind;
}

}  // namespace tendril::sim
