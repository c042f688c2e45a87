// A hydra's life: pieces that are picked draw in, and new ones grow in their place.

#pragma once

#include <utility>

#include "sim/src/kinds/hydra/anatomy.h"
#include "sim/src/kinds/hydra/silhouette.h"
#include "support/src/random.h"

namespace tendril::sim::hydra {

// What a scene says of a hydra. Coordinates are relative to its `at`.
struct Genome {
  // It starts as one of `firsts`, at `size_px`, or as `figure` if there are none.
  Silhouettes firsts;
  double size_px = 0;
  Figure figure;
  Silhouettes library;
  double sprout_size_px = 0;
  Bounds room;  // the picture
};

// How much of its way a limb has gone at `time`, both from 0 to 1. It goes in quick darts with
// near halts between them, and never backwards.
double insect_ease(double time);

class Creature {
 public:
  // `genome` must outlive it.
  Creature(const Genome& genome, Random random);

  const Anatomy& anatomy() const { return anatomy_; }
  // How many shapes have sprouted since it started.
  int generation() const { return generation_; }

  void start_again();
  void cut(const Segment& stroke);
  // The middle of each stroke that has parted something since this was last asked.
  std::vector<Point> take_cuts() { return std::exchange(cuts_, {}); }
  // A piece that can be picked.
  void pick(std::size_t piece) { draw_in(piece, Motion::Way::kShrinking); }
  // Draws in the outermost pieces for good. Once there are none, the first shape grows again.
  void wither();
  void advance(double seconds);

 private:
  void draw_in(std::size_t piece, Motion::Way way);
  void begin(std::size_t piece, Motion::Way way, const std::vector<Segment>& roots);
  // False once the piece has gone.
  bool advance_piece(Piece& piece, double seconds);
  void sprout(std::size_t stump, const Segment& face);

  const Genome& genome_;
  Random random_;
  Anatomy anatomy_;
  int generation_ = 0;
  std::vector<Point> cuts_;
};

}  // namespace tendril::sim::hydra
