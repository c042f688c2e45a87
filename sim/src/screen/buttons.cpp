#include <algorithm>
#include <cmath>

#include "sim/src/screen/piece.h"
#include "sim/src/screen/planes.h"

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
    const auto* piece = dynamic_cast<const Piece*>(data.data().objects[index].object.get());
    if (piece == nullptr || piece->action().empty() || !data.is_present(index)) continue;
    const Moment now(data, index);
    if (now.settings.number("opacity") <= 0) continue;
    const PixelRect area = pixels_under(
        transformed(piece->area(now), planes.to_picture(now.settings)), planes.layout().size);
    if (area.width > 0 && area.height > 0) buttons.push_back({piece->action(), area});
  }
  return buttons;
}

}  // namespace tendril::sim
