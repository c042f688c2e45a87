#include "raster/src/geometry/shadows.h"

#include "raster/src/geometry/vector_math.h"
#include "support/src/portable_math.h"

namespace tendril::raster {
namespace {

// A shadow starts this far inside its caster, or the caster's anti-aliased edge would be a halo.
constexpr double kInsetPx = 1.2;
constexpr double kMostPullPx = 2;

Point unit(Point p) { return p / std::max(length(p), 1e-9); }

double distance_to_edge(Point from, Point to) {
  const Point way = to - from;
  return length(from +
                way * std::clamp(-dot(from, way) / std::max(dot(way, way), 1e-18), 0.0, 1.0));
}

// Works with the light at the origin.
class ShadowFinder {
 public:
  explicit ShadowFinder(const Light& light) : light_(light), size_(light.size) {
    for (const Caster& caster : light.casters) add_ring(caster);
  }

  std::vector<ShadowPiece> find() && {
    for (const auto& [ring, opacity] : rings_) {
      opacity_ = opacity;
      std::vector<Point> run;
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Point from = ring[i];
        const Point to = ring[(i + 1) % ring.size()];
        // How far the light is on the caster's side of this edge.
        const double behind = cross(from, to) / distance(from, to);
        const bool casts = behind > -size_ && distance_to_edge(from, to) < light_.radius;
        const bool is_far_side = casts && behind > size_;
        if (!run.empty() &&
            (!is_far_side || dot(run.front(), to) < 0 || cross(run.front(), to) < 0))
          end_run(run);
        if (!casts) continue;
        if (run.empty()) run.push_back(from);
        run.push_back(to);
        // Only a part of the light is behind it, so it counts by itself.
        if (!is_far_side) end_run(run);
      }
      if (!run.empty()) end_run(run);
    }
    return std::move(pieces_);
  }

 private:
  // Corners move straight towards the light, which opens no seam.
  void add_ring(const Caster& caster) {
    std::vector<Point> corners;
    for (const Point corner : caster.outline) {
      const Point relative = corner - light_.at;
      if (corners.empty() || distance(corners.back(), relative) > 1e-6) corners.push_back(relative);
    }
    while (corners.size() > 1 && distance(corners.back(), corners.front()) <= 1e-6)
      corners.pop_back();
    if (corners.size() < 2) return;
    std::vector<Point>& ring = rings_.emplace_back(Caster{{}, caster.opacity}).outline;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point here = corners[i];
      const Point next = corners[(i + 1) % corners.size()];
      const Point before = corners[(i + corners.size() - 1) % corners.size()];
      // A light is never so large that it reaches into a caster.
      size_ = std::min(size_, 0.7 * distance_to_edge(here, next));
      const Point away = unit(here);
      const double slant = std::min(std::abs(cross(away, unit(next - here))),
                                    std::abs(cross(away, unit(here - before))));
      const double pull = kInsetPx / std::max(slant, kInsetPx / kMostPullPx);
      ring.push_back(here - away * std::min(pull, length(here) / 8));
    }
  }

  ShadowCorner corner_at(Point at) const {
    const double sine = std::min(size_ / std::max(length(at), 1e-9), 0.8);
    return {at + light_.at, unit(at), sine / std::sqrt(1 - sine * sine)};
  }

  void end_run(std::vector<Point>& run) {
    ShadowPiece piece{{}, corner_at(run.front()), corner_at(run.back()), size_, opacity_};
    double far = light_.radius;
    for (const Point corner : run) far = std::max(far, length(corner));
    far *= 2;
    const auto add = [&](Point corner) { piece.outline.push_back(corner + light_.at); };
    const Point first = piece.first.away;
    const Point last = piece.last.away;
    const Point before = run.front() - perpendicular(first) * (3 * kPenumbraRimPx);
    const Point after = run.back() + perpendicular(last) * (3 * kPenumbraRimPx);
    add(before + (first - perpendicular(first) * piece.first.spread) * far);
    add(before);
    for (const Point corner : run) add(corner);
    add(after);
    add(after + (last + perpendicular(last) * piece.last.spread) * far);
    add(unit(first + last + perpendicular(first - last)) * (2 * far));
    pieces_.push_back(std::move(piece));
    run.clear();
  }

  const Light& light_;
  double size_;
  std::vector<Caster> rings_;
  double opacity_ = 1;  // of the one in hand
  std::vector<ShadowPiece> pieces_;
};

}  // namespace

std::vector<ShadowPiece> shadows_of(const Light& light) { return ShadowFinder(light).find(); }

ConeEdges cone_edges_of(const Light& light) {
  if (light.cone_degrees >= 360) return {-2, -3};
  const double outer = light.cone_degrees / 2;
  // Half a degree anti-aliases a hard one.
  const double inner = std::max(outer - std::max(outer * light.cone_softness, 0.5), 0.0);
  const auto cosine = [](double degrees) { return portable::cos(degrees * portable::kPi / 180); };
  return {std::max(cosine(inner), cosine(outer) + 1e-6), cosine(outer)};
}

}  // namespace tendril::raster
