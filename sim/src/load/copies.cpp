#include "sim/src/load/copies.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/src/load/values.h"
#include "sim/src/model/group_keys.h"
#include "support/src/random.h"

namespace tendril::sim {
namespace {

// Places that are evenly spaced along a path, whose gaps take no room.
class Stations {
 public:
  Stations(const Settings& copies, int count) {
    constexpr double kFlatnessPx = 0.01;
    const Path& path = copies.get(kCopies.along);
    const bool is_closed = !path.empty() && path.verbs().back() == Path::Verb::kClose;
    std::vector<Polygon> lines = flatten_path(path, kFlatnessPx);
    if (is_closed && !lines.empty()) lines.back().push_back(lines.back().front());
    double whole_px = 0;
    for (const Polygon& line : lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        if (line[i - 1] == line[i]) continue;
        legs_.push_back({whole_px, line[i - 1], unit_or(line[i] - line[i - 1], {1, 0})});
        whole_px += distance(line[i - 1], line[i]);
      }
    }
    if (legs_.empty()) copies.fail(kCopies.along, R"("along" has no length)");
    gap_px_ = whole_px / std::max(1, is_closed ? count : count - 1);
  }

  Transform at(int index) const {
    const double px = gap_px_ * index;
    const Leg& leg = *std::prev(std::ranges::upper_bound(legs_, px, {}, &Leg::start_px));
    return placed(leg.from + leg.way * (px - leg.start_px), leg.way);
  }

 private:
  struct Leg {
    double start_px = 0;
    Point from;
    Point way;
  };

  std::vector<Leg> legs_;
  double gap_px_ = 0;
};

// Messages about it point at `copies`.
Node made_for(const Node& group, Node::Type type, std::string_view key = {},
              std::string text = {}) {
  const Node& source = *group.find(kGrouping.copies.name);
  return {.type = type,
          .text = std::move(text),
          .key = std::string(key),
          .origin = Origin::kIndirect,
          .file = source.file,
          .line = source.line,
          .column = source.column};
}

}  // namespace

std::vector<Node> take_varying_keys(Node& group) {
  std::vector<Node> varying;
  for (const Field& key : Fields{kGrouping.scale, kGrouping.angle, kGrouping.mirror,
                                 kGrouping.depth, kObject.opacity}) {
    const Node* value = group.find(key.name);
    if (value == nullptr || !has_dice(*value)) continue;
    varying.push_back(*value);
    group.items.erase(group.items.begin() + (value - group.items.data()));
  }
  return varying;
}

std::vector<Node> lay_out_copies(const Node& group, Settings copies,
                                 const std::vector<Node>& varying, const Namer& inside) {
  using enum Node::Type;
  const auto number = [&](double value, std::string_view key = {}) {
    return made_for(group, kScalar, key, fmt::format("{}", value));
  };
  const int count = copies.get(kCopies.count);
  const Field* form = copies.choose({kCopies.step, kCopies.along, kCopies.in});
  std::optional<Stations> stations;
  if (copies.has(kCopies.along)) {
    stations.emplace(copies, count);
  } else if (copies.get(kCopies.turn)) {
    copies.fail(kCopies.turn, R"("turn" needs "along")");
  }
  std::vector<Node> all;
  for (int index = 0; index < count; ++index) {
    Node& copy = all.emplace_back(made_for(group, kMap));
    copy.items = varying;
    copy.items.push_back(*group.find(kObject.kind.name));
    copy.items.push_back(number(index, kObject.id.name));
    if (form == nullptr) continue;
    Point at;
    if (copies.has(kCopies.step)) at = copies.get(kCopies.step) * index;
    if (copies.has(kCopies.in)) {
      const Rect area = copies.get(kCopies.in);
      Random random(inside.seed(), inside.draft(copy).stream + " place");
      at.x = area.x + area.width * random.unit();
      at.y = area.y + area.height * random.unit();
    }
    if (stations) at = stations->at(index)({});
    Node& place = copy.items.emplace_back(made_for(group, kList, kGrouping.at.name));
    place.items = {number(at.x), number(at.y)};
    if (!stations || !copies.get(kCopies.turn)) continue;
    if (copy.find(kGrouping.angle.name) != nullptr)
      copies.fail(kCopies.turn,
                  R"("turn" does not go with a random "angle"; put that on a member)");
    const Transform heading = stations->at(index);
    copy.items.push_back(
        number(to_degrees(portable::atan2(heading.b, heading.a)), kGrouping.angle.name));
  }
  return all;
}

}  // namespace tendril::sim
