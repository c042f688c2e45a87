#include <algorithm>
#include <cmath>

#include "sim/src/view/planes.h"

namespace tendril::sim {
namespace {

// The whole pixels that `area` touches inside the picture.
PixelRect pixels_under(const Bounds& area, PixelSize picture) {
  const auto within = [](double at, int side) {
    return static_cast<int>(at > 0 ? std::min<double>(at, side) : 0);
  };
  const int left = within(std::floor(area.low.x), picture.width);
  const int top = within(std::floor(area.low.y), picture.height);
  return {left, top, within(std::ceil(area.high.x), picture.width) - left,
          within(std::ceil(area.high.y), picture.height) - top};
}

}  // namespace

std::vector<ButtonArea> buttons_in(const Pose& pose, const View& view) {
  const PoseData& data = PoseData::of(pose);
  const Planes planes(data, view);
  std::vector<ButtonArea> buttons;
  for (const ObjectIndex index : drawing_order(data.data())) {
    if (!data.is_present(index)) continue;
    const ObjectAtTick now(data, index);
    const std::optional<Button> button = data.data().objects[index].object->button(now);
    if (!button || now.opacity() <= 0) continue;
    const PixelRect area =
        pixels_under(transformed(button->area, planes.to_picture(now)), planes.layout().size);
    if (area.width > 0 && area.height > 0) buttons.push_back({button->action, area});
  }
  return buttons;
}

}  // namespace tendril::sim
