#include "sim/src/geometry/ribbon.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"

namespace tendril::sim {
namespace {

constexpr std::size_t kQuadsPerChunk = 8;
constexpr double kFanStepDegrees = 10;
// The arms of a bend end at different points, and would leave cracks if they only met.
constexpr double kOverlapPx = 1.5;

// Ribs that turn about the centre of `rib`, not counting it.
void add_fan(std::vector<Rib>& ribs, Rib rib, double degrees) {
  const int steps = static_cast<int>(std::ceil(std::abs(degrees) / kFanStepDegrees));
  const Point normal = rib.normal;
  for (int i = 1; i <= steps; ++i) {
    rib.normal = rotation(degrees * i / steps)(normal);
    ribs.push_back(rib);
  }
}

// How far a rib reaches to each side before it is nearer to another part of the centre line.
std::pair<double, double> room_of(const std::vector<Rib>& ribs, std::size_t index, double spread) {
  const Rib& rib = ribs[index];
  std::pair room(Rib::kNoLimit, Rib::kNoLimit);
  for (const int way : {-1, 1}) {
    for (std::size_t step = 1;; step += 1 + step / 8) {
      const std::size_t other = index + way * step;
      if (other >= ribs.size()) break;
      const Point to = ribs[other].centre - rib.centre;
      const double aside = dot(to, rib.normal);
      double& side = aside < 0 ? room.first : room.second;
      if (std::abs(aside) > 1e-6) side = std::min(side, dot(to, to) / (2 * std::abs(aside)));
      if (std::abs(ribs[other].along_px - rib.along_px) > 3 * spread * rib.half_width) break;
    }
  }
  return room;
}

// How far along a rib, to one side, it first and last crosses its neighbours.
std::pair<double, double> crossings_of(std::span<const Rib> ribs, std::size_t index, double side) {
  const Rib& rib = ribs[index];
  const auto crossing = [&](int way) {
    if (index + way >= ribs.size()) return Rib::kNoLimit;
    const Rib& other = ribs[index + way];
    const double sine = cross(rib.normal, other.normal);
    if (sine * way * side < 1e-9) return Rib::kNoLimit;
    return std::max(side * cross(other.centre - rib.centre, other.normal) / sine, 0.0);
  };
  return std::minmax({crossing(-1), crossing(1)});
}

// The outermost lanes go on until the quads on both hands have folded. The others stop before
// either does, so that only slivers are turned over.
double before_fold(std::span<const Rib> ribs, const Rib& rib, double offset_px, bool is_outermost) {
  const double side = offset_px < 0 ? -1 : 1;
  const auto [first_px, last_px] = crossings_of(ribs, &rib - ribs.data(), side);
  return side *
         std::min(std::abs(offset_px), is_outermost ? last_px + kOverlapPx : 0.99 * first_px);
}

}  // namespace

std::vector<Lane> even_lanes(int columns, double spread) {
  std::vector<Lane> lanes;
  for (int i = 0; i <= columns; ++i) lanes.push_back({spread * (2.0 * i / columns - 1)});
  return lanes;
}

RibbonStyle glow_style(double spread, double period_px) {
  return {{{-spread}, {-spread}, {0}, {spread}, {spread}}, period_px, -spread, spread, true};
}

double natural_period_px(const Texture& texture, std::span<const double> widths_px) {
  double mean_px = 0;
  for (const double width : widths_px) mean_px += width / static_cast<double>(widths_px.size());
  return std::max(1.0, mean_px * texture.width() / texture.height());
}

double looped_period_px(std::span<const Rib> ribs, double wanted_px) {
  const double length_px = ribs.back().along_px;
  return length_px / std::max(1.0, std::round(length_px / wanted_px));
}

std::vector<double> widths_along(const Polyline& line, std::span<const double> widths_px) {
  std::vector<double> along{0};
  for (std::size_t i = 1; i < line.points.size(); ++i) {
    along.push_back(along.back() + distance(line.points[i - 1], line.points[i]));
  }
  const double length_px = along.back();
  for (double& value : along)
    value = sample_evenly(widths_px, length_px > 0 ? value / length_px : 0);
  return along;
}

std::vector<Rib> ribs_along(const Polyline& line, std::span<const double> widths_px) {
  const std::vector<double> widths = widths_along(line, widths_px);
  std::vector<Rib> ribs;
  double along_px = 0;
  for (std::size_t i = 0; i < line.points.size(); ++i) {
    if (i > 0) along_px += distance(line.points[i - 1], line.points[i]);
    const Point in = line.arriving[i];
    const Point out = line.leaving[i];
    ribs.push_back({line.points[i], perpendicular(in), widths[i] / 2, along_px});
    if (dot(in, out) < 0.99999) {
      add_fan(ribs, ribs.back(), to_degrees(portable::atan2(cross(in, out), dot(in, out))));
    }
  }
  return ribs;
}

bool unfold(std::vector<Rib>& ribs, double spread) {
  std::vector<std::pair<double, double>> rooms(ribs.size());
  for (std::size_t i = 0; i < ribs.size(); ++i) rooms[i] = room_of(ribs, i, spread);
  bool folds = false;
  for (std::size_t i = 0; i < ribs.size(); ++i) {
    // Each takes the room of its roomiest neighbour, so the two arms of a bend overlap a little.
    const auto& before = rooms[i > 0 ? i - 1 : 0];
    const auto& after = rooms[std::min(i + 1, ribs.size() - 1)];
    ribs[i].room_left_px = std::max({before.first, rooms[i].first, after.first}) + kOverlapPx;
    ribs[i].room_right_px = std::max({before.second, rooms[i].second, after.second}) + kOverlapPx;
    folds |= std::min(rooms[i].first, rooms[i].second) < spread * ribs[i].half_width;
  }
  return folds;
}

void round_off_end(std::vector<Rib>& ribs) {
  Rib pivot = ribs.back();
  pivot.room_right_px = 0;
  ribs.push_back(pivot);
  add_fan(ribs, pivot, 180);
}

void round_off_start(std::vector<Rib>& ribs) {
  Rib pivot = ribs.front();
  pivot.room_right_px = 0;
  std::vector<Rib> cap{pivot};
  add_fan(cap, pivot, -180);
  ribs.insert(ribs.begin(), cap.rbegin(), cap.rend());
}

void append_ribbon(Mesh& mesh, std::span<const Rib> ribs, const RibbonStyle& style) {
  const auto lanes = static_cast<std::uint32_t>(style.lanes.size());
  const std::size_t first = mesh.positions.size();
  for (const Rib& rib : ribs) {
    for (const Lane& lane : style.lanes) {
      const double wanted_px = lane.across * rib.half_width;
      double offset_px = std::clamp(wanted_px, -rib.room_left_px, rib.room_right_px);
      if (style.drops_folds) {
        offset_px = before_fold(ribs, rib, offset_px,
                                &lane == &style.lanes.front() || &lane == &style.lanes.back());
      }
      const auto corner = static_cast<std::uint32_t>(mesh.positions.size());
      if (corner >= first + lanes && &lane != style.lanes.data()) {
        // The diagonals mirror about the centre line, so neither side is favoured.
        const std::uint32_t a = corner - lanes - 1, b = a + 1, c = corner, d = c - 1;
        mesh.indices.insert(mesh.indices.end(), {a, b, lane.across > 0 ? c : d});
        mesh.indices.insert(mesh.indices.end(), {lane.across > 0 ? a : b, c, d});
      }
      mesh.positions.push_back(rib.centre + rib.normal * offset_px);
      mesh.colors.push_back(faded(rib.color, lane.opacity));
      if (style.period_px <= 0) continue;
      const double across = offset_px == wanted_px ? lane.across : offset_px / rib.half_width;
      mesh.uvs.push_back({rib.along_px / style.period_px,
                          (across - style.v0_across) / (style.v1_across - style.v0_across)});
    }
  }
}

LongRibbon::LongRibbon(std::vector<Rib> ribs, RibbonStyle style)
    : ribs_(std::move(ribs)), style_(std::move(style)) {
  for (std::size_t first = 0; first + 1 < ribs_.size(); first += kQuadsPerChunk) {
    Bounds& bounds = chunks_.emplace_back();
    for (std::size_t i = first; i <= first + kQuadsPerChunk && i < ribs_.size(); ++i) {
      for (const double across : {style_.lanes.front().across, 0.0, style_.lanes.back().across}) {
        bounds.add(ribs_[i].centre + ribs_[i].normal * (across * ribs_[i].half_width));
      }
    }
  }
}

std::shared_ptr<const Mesh> LongRibbon::within(const Bounds& view) const {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < chunks_.size(); ++i) {
    if (chunks_[i].touches(view)) shown.push_back(i);
  }
  if (shown.empty()) return nullptr;
  const std::lock_guard guard(cache_->lock);
  if (shown == cache_->chunks) return cache_->mesh;

  Mesh mesh;
  for (std::size_t i = 0, run = 0; i < shown.size(); ++i) {
    if (i + 1 < shown.size() && shown[i + 1] == shown[i] + 1) continue;
    const std::size_t first = shown[run] * kQuadsPerChunk;
    const std::size_t end = std::min((shown[i] + 1) * kQuadsPerChunk + 1, ribs_.size());
    append_ribbon(mesh, std::span(ribs_).subspan(first, end - first), style_);
    run = i + 1;
  }
  if (std::ranges::all_of(mesh.colors, [](Color color) { return color == kWhite; }))
    mesh.colors.clear();
  cache_->chunks = std::move(shown);
  return cache_->mesh = std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace tendril::sim
