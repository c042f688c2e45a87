// A hydra's pieces and the seams between them, which make the graph of neighbours.

#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "sim/src/kinds/hydra/cut.h"
#include "sim/src/kinds/hydra/skeleton.h"
#include "support/src/hash.h"

namespace tendril::sim::hydra {

std::uint64_t hash_of(const Figure& figure);

// A figure that many poses share, with what is worth working out only once.
class Flesh {
 public:
  explicit Flesh(Figure of_figure);

  const Skeleton::Axis& axis() const;

  const Figure figure;
  const Bounds bounds;
  const double area_px2;
  const std::uint64_t hash;

 private:
  mutable std::once_flag axis_found_;
  mutable Skeleton::Axis axis_;
};

// A piece on its way along its skeleton.
struct Motion {
  enum class Way { kGrowing, kShrinking, kWithering };  // nothing grows back after withering

  Way way = Way::kGrowing;
  std::shared_ptr<const Skeleton> skeleton;
  double progress = 0;  // of its time, from 0 to 1
  double front_px = 0;
};

struct Piece {
  std::shared_ptr<const Flesh> flesh;
  std::optional<Motion> motion;
};

class Anatomy {
 public:
  static constexpr std::size_t kMaxPieces = 1'000;

  const std::vector<Piece>& pieces() const { return pieces_; }
  const std::vector<Seam>& seams() const { return seams_; }
  Piece& piece(std::size_t index) { return pieces_[index]; }

  // In rising order.
  std::vector<std::size_t> neighbours(std::size_t piece) const;
  // A piece's seams, with it as their first, the longest first.
  std::vector<Seam> seams_of(std::size_t piece) const;
  bool is_still() const;
  // Whether it has just one neighbour, and neither is moving.
  bool can_pick(std::size_t piece) const;
  // The newest piece that holds the point, if it can be picked. Outside them all, the nearest one
  // within reach that can.
  std::optional<std::size_t> pick_at(Point point, double reach_px) const;
  double distance_to(Point point) const;
  void hash(Hasher& hasher) const;

  std::size_t add(Figure figure);
  void join(const Seam& seam) { seams_.push_back(seam); }
  // Later pieces move down by one.
  void remove(std::size_t piece);
  // A piece's largest part keeps its place, and the others go last. One that is moving stops as it
  // is. Past the limit on pieces, nothing more is cut.
  void cut(const Segment& stroke);

 private:
  void replace(std::size_t piece, Parts parts);

  std::vector<Piece> pieces_;
  std::vector<Seam> seams_;
};

}  // namespace tendril::sim::hydra
