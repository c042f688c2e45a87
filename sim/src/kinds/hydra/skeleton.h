// A figure's medial axis, measured from its roots: the cuts that it hangs by.
//
// Close points along the outline are triangulated. Each triangle's circle is a disc of the axis,
// and between two triangles the discs pass through both ends of the side that they share. So the
// union of all discs up to some distance is whole triangles, with one arc wherever the front
// crosses a side, and no union has to be computed. A root is left as one long side, which lets the
// axis run out through it: the last arc flattens into the cut, and does not pinch off as a bubble.

#pragma once

#include <span>
#include <vector>

#include "sim/src/geometry/delaunay.h"
#include "sim/src/kinds/hydra/segment.h"

namespace tendril::sim::hydra {

struct Disc {
  Point centre;
  double radius = 0;
};

class Skeleton {
 public:
  // `roots` run along the outline, the same way. If none does, the side nearest to the first stands
  // in. Without any, it is measured from its widest disc.
  explicit Skeleton(Figure figure, std::span<const Segment> roots = {});

  // How far the front travels from the roots to the farthest tip.
  double length_px() const { return length_px_; }
  // The part of the figure under the discs behind the front. All of it hangs on the roots.
  Figure within(double front_px) const;

  // A step along the axis, away from the roots.
  struct Bone {
    Disc from;
    Disc to;
    double reach_px = 0;  // the front at which `to` is covered
  };
  struct Axis {
    std::vector<Bone> bones;
    std::vector<Point> ends;
  };
  // Without the twigs that run into every corner and ripple of the outline.
  Axis axis() const;

 private:
  struct Side {
    int triangle = 0;
    int index = 0;
  };

  struct Cap {
    Side side;
    double bulge_px = 0;
  };
  struct Node {  // one for each triangle
    Disc disc;
    double reach_px = 0;
    int parent = Triangulation::kOutside;
  };

  void find_roots(std::span<const Segment> roots);
  void measure();
  // How far a triangle's circle stands out from one of its sides, into the triangle or out of it.
  double bulge_in(Side side) const;
  double bulge_out(Side side) const;
  // Of the neighbour across `side`.
  Side facing(Side side) const;
  // How far the front travels from a triangle's circle to its neighbour's.
  double stride(Side side) const;
  Segment segment(Side side) const;
  template <typename Holds>
  Figure outline_of(std::span<const int> triangles, const Holds& holds,
                    std::vector<bool>& traced) const;
  std::vector<Cap> caps_at(double front_px, std::span<const int> covered) const;
  Figure fill_caps(std::span<const Cap> caps, double front_px, std::vector<bool>& traced) const;
  std::vector<double> limb_lengths() const;

  Figure figure_;
  double diagonal_px_;
  Triangulation mesh_;
  std::vector<Node> nodes_;
  std::vector<Side> roots_;
  std::vector<int> order_;  // of the nodes that the front reaches
  double length_px_ = 0;
};

}  // namespace tendril::sim::hydra
