#include "sim/src/kinds/hydra/anatomy.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "support/src/sort_by.h"

namespace tendril::sim::hydra {
namespace {

// Where a cut meets the outline at a slant, a little hair is only the tip of a wedge.
constexpr double kHarmlessHairPx = 0.5;

// What one stroke would do.
struct Slice {
  std::vector<std::pair<std::size_t, Parts>> cuts;  // by piece
  std::size_t piece_count = 0;
  double seams_px = 0;
  double hair_px = 0;

  // Moving deeper into the flesh would only thicken a hair, and leave the seams as long.
  bool sheds_hair_of(const Slice& other) const {
    return piece_count >= other.piece_count && hair_px < other.hair_px - kHarmlessHairPx &&
           seams_px < other.seams_px - kHarmlessHairPx;
  }
};

Slice slice_of(const std::vector<Piece>& pieces, const Segment& stroke) {
  const Bounds swept = bounds_of(std::array{stroke.from, stroke.to});
  Slice slice{.piece_count = pieces.size()};
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!pieces[i].flesh->bounds.touches(swept)) continue;
    Parts parts = cut_figure(pieces[i].flesh->figure, stroke);
    if (parts.figures.empty()) continue;
    const std::size_t piece_count = slice.piece_count + parts.figures.size() - 1;
    if (piece_count > Anatomy::kMaxPieces) continue;
    slice.piece_count = piece_count;
    for (const Seam& seam : parts.seams) slice.seams_px += seam.line.length();
    slice.hair_px += hair_length_px(parts);
    slice.cuts.emplace_back(i, std::move(parts));
  }
  return slice;
}

bool touches(const Seam& seam, std::size_t piece) {
  return seam.first == piece || seam.second == piece;
}

}  // namespace

std::uint64_t hash_of(const Figure& figure) {
  Hasher hasher;
  for (const Polygon& ring : figure) hasher.add_all(ring);
  return hasher.value();
}

Flesh::Flesh(Figure of_figure)
    : figure(std::move(of_figure)),
      bounds(bounds_of(figure)),
      area_px2(area_of(figure)),
      hash(hash_of(figure)) {}

const Skeleton::Axis& Flesh::axis() const {
  std::call_once(axis_found_, [this] { axis_ = Skeleton(figure).axis(); });
  return axis_;
}

std::vector<Seam> Anatomy::seams_of(std::size_t piece) const {
  std::vector<Seam> own;
  for (const Seam& seam : seams_) {
    if (seam.first == piece) own.push_back(seam);
    if (seam.second == piece) own.push_back({piece, seam.first, seam.line.reversed()});
  }
  sort_by(own, [](const Seam& seam) { return -seam.line.length(); });
  return own;
}

std::vector<std::size_t> Anatomy::neighbours(std::size_t piece) const {
  std::vector<std::size_t> others;
  for (const Seam& seam : seams_of(piece)) others.push_back(seam.second);
  sort_all(others);
  others.erase(std::unique(others.begin(), others.end()), others.end());
  return others;
}

bool Anatomy::is_still() const {
  return std::ranges::none_of(pieces_, [](const Piece& piece) { return piece.motion.has_value(); });
}

bool Anatomy::can_pick(std::size_t piece) const {
  const std::vector<std::size_t> others = neighbours(piece);
  return others.size() == 1 && !pieces_[piece].motion && !pieces_[others.front()].motion;
}

std::optional<std::size_t> Anatomy::pick_at(Point point, double reach_px) const {
  std::optional<std::size_t> nearest;
  for (std::size_t i = pieces_.size(); i-- > 0;) {
    const Flesh& flesh = *pieces_[i].flesh;
    if (!flesh.bounds.grown(reach_px).contains({point, point})) continue;
    const double away_px = distance_from(flesh.figure, point);
    if (away_px == 0) return can_pick(i) ? std::optional(i) : std::nullopt;
    if (away_px < reach_px && can_pick(i)) {
      nearest = i;
      reach_px = away_px;
    }
  }
  return nearest;
}

double Anatomy::distance_to(Point point) const {
  double least = std::numeric_limits<double>::infinity();
  for (const Piece& piece : pieces_) {
    if (piece.flesh->bounds.grown(std::min(least, 1e9)).contains({point, point}))
      least = std::min(least, distance_from(piece.flesh->figure, point));
  }
  return least;
}

void Anatomy::hash(Hasher& hasher) const {
  for (const Piece& piece : pieces_) hasher.add(piece.flesh->hash);
  struct Stored {
    std::uint64_t first;
    std::uint64_t second;
    Segment line;
  };
  std::vector<Stored> seams;
  seams.reserve(seams_.size());
  for (const Seam& seam : seams_) seams.push_back({seam.first, seam.second, seam.line});
  hasher.add_all(seams);
}

std::size_t Anatomy::add(Figure figure) {
  pieces_.push_back({std::make_shared<const Flesh>(std::move(figure))});
  return pieces_.size() - 1;
}

void Anatomy::remove(std::size_t piece) {
  pieces_.erase(pieces_.begin() + static_cast<std::ptrdiff_t>(piece));
  std::erase_if(seams_, [&](const Seam& seam) { return touches(seam, piece); });
  for (Seam& seam : seams_) {
    if (seam.first > piece) --seam.first;
    if (seam.second > piece) --seam.second;
  }
}

void Anatomy::cut(const Segment& stroke) {
  Slice best = slice_of(pieces_, stroke);
  // Just inside an edge, a stroke would leave a hair that ties together what looks apart.
  for (const double aside_px : {kHairPx, -kHairPx}) {
    if (best.hair_px <= kHarmlessHairPx) break;
    const Point aside = perpendicular(stroke.heading()) * aside_px;
    Slice next = slice_of(pieces_, {stroke.from + aside, stroke.to + aside});
    if (next.sheds_hair_of(best)) best = std::move(next);
  }
  for (auto& [piece, parts] : best.cuts) replace(piece, std::move(parts));
}

void Anatomy::replace(std::size_t piece, Parts parts) {
  const std::vector<Seam> old_seams = seams_of(piece);
  std::erase_if(seams_, [&](const Seam& seam) { return touches(seam, piece); });
  std::vector<std::size_t> places{piece};
  pieces_[piece] = {std::make_shared<const Flesh>(std::move(parts.figures.front()))};
  for (std::size_t i = 1; i < parts.figures.size(); ++i)
    places.push_back(add(std::move(parts.figures[i])));

  for (const Seam& seam : old_seams) {
    for (const std::size_t part : places) {
      for (const Segment& line : contacts(pieces_[part].flesh->figure, seam.line))
        join({part, seam.second, line});
    }
  }
  for (const Seam& seam : parts.seams) join({places[seam.first], places[seam.second], seam.line});
}

}  // namespace tendril::sim::hydra
