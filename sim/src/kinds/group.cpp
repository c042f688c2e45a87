// The loader puts a group's members after it in the scene's list, and gives them its coordinates.

#include "sim/src/model/group_keys.h"
#include "sim/src/model/kind.h"

namespace tendril::sim {
namespace {

class Grouping : public Object {
 public:
  Grouping(Settings& /*settings*/, BuildContext& /*build*/) {}

  void draw(const DrawContext& /*context*/) const override {}

  Transform placement(const ObjectAtTick& now) const override {
    const Settings& own = now.settings;
    return placed(own.get(kGrouping.at), direction(own.get(kGrouping.angle))) *
           Transform::scaling(own.get(kGrouping.mirror) ? -1 : 1, 1);
  }

  Transform frame_of(const ObjectAtTick& now, std::string_view key) const override {
    const double scale = now.settings.get(kGrouping.scale);
    return key == kGrouping.at.name ? Transform{}
                                    : placement(now) * Transform::scaling(scale, scale);
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    shown.set("position", now.space().to_world(now.settings.get(kGrouping.at)));
  }
};

}  // namespace

const Kind& group_kind() {
  static const Kind kind{
      .name = "group",
      .help =
          "Objects that are placed as one, physics and looks alike. Their ids start with its own "
          "and a slash. Its `clip`, `blur` and `shadow` are in its own coordinates. `inspect` adds "
          "its `position`.",
      .table = Table("a group", kObject, kGrouping),
      .build = construct<Grouping>,
      .holds_objects = true};
  return kind;
}

}  // namespace tendril::sim
