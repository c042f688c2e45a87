// A stroke is what a line held square to the path sweeps over. The spine is the positions of that
// line, close enough together that straight edges between them stay within tolerance.

#pragma once

#include <cstdint>
#include <span>

#include "raster/src/geometry/bezier.h"
#include "raster/src/plain_vector.h"

namespace tendril::raster {

struct Pen {
  double half_width = 0;
  double tolerance = 0;
};

// How a station is reached from the one before.
enum class Step : std::uint8_t {
  kAlong,
  kOutOfView,  // along, but nothing drawn there can be seen
  kCorner,     // turning on the spot between two segments
  kCusp,       // turning on the spot inside a curve
};

struct Station {
  Point at;
  Point heading;  // of length 1
  double step_length = 0;
  Step step = Step::kAlong;
};

class Spine {
 public:
  // `view` is grown by as far as the pen reaches.
  void set_up(const Pen& pen, const Bounds& view);

  void begin(Point start);
  void add_line(Point to);
  template <int kPoints>
  void add_curve(const Bezier<kPoints>& curve);
  // Goes back to the start, and turns to face as it did there.
  void close();

  // Empty if the subpath has no length.
  std::span<const Station> stations() const { return stations_; }

 private:
  template <int kPoints>
  void add_piece(const Bezier<kPoints>& curve);
  template <int kPoints>
  void follow(const Bezier<kPoints>& curve, double from_t, double to_t, int halvings_left);
  bool is_smooth(Point to, Point heading, double chord_length) const;
  void face(Point heading);
  void advance(Point to, Point heading, double step_length, Step step);
  void advance(Point to, Point heading, Step step);

  Pen pen_;
  Bounds view_;
  Point current_;
  PlainVector<Station> stations_;
  PlainVector<Station> stops_;  // along the piece in hand, if it proves smooth
};

}  // namespace tendril::raster
