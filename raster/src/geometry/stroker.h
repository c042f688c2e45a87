// Outlines a spine: down its left side and back up its right. Every part winds the same way, so
// the non-zero rule gives their union. Parts overlap only where they must, because each
// crossing takes time to untangle.

#pragma once

#include <span>

#include "raster/src/geometry/path_view.h"
#include "raster/src/geometry/polygons.h"
#include "raster/src/geometry/spine.h"

namespace tendril::raster {

class Stroker {
 public:
  void set_up(const Pen& pen, const StrokeView& style, Polygons& out);

  // A single station gives two caps back to back.
  void stroke(std::span<const Station> stations, bool closed);

 private:
  // An arc of the pen's rim, cut into equal chords.
  struct Arc {
    int chords = 1;
    Transform turn;    // by one chord
    double bulge = 1;  // moves the points between chords out, to keep the area
  };

  // Stations with no corner between them.
  struct Run {
    std::size_t first_deep = 0;
    std::size_t last_deep = 0;
    std::size_t end = 0;
  };

  Arc arc_over(double radians) const;
  Point to_left(const Station& station) const;
  void sweep(const Station& from, const Station& to, const Station* next = nullptr);
  bool is_smooth_into(std::size_t index) const;
  bool is_deep_in_run();
  void survey_run();
  void extend_tip(const Station& from, const Station& to, double crossing_left, double sine);
  void end_tip();
  void join(const Station& from, const Station& to, double room);
  void pivot(const Station& from, const Station& to);
  void cap(Point centre, Point from_offset);
  static void add_arc(PlainVector<Point>& side, Point centre, Point from_offset, const Arc& arc);

  Pen pen_;
  StrokeView style_;
  double widest_chord_radians_ = 0;
  Arc half_turn_;
  Polygons* out_ = nullptr;  // whose points are the left side
  PlainVector<Point> right_;

  std::span<const Station> stations_;
  bool closed_ = false;
  std::size_t now_ = 0;  // the station that is being reached
  Run run_;              // the last that had a tight bend

  // The last edge that a side took backwards.
  struct Backwards {
    std::size_t next = 0;  // the station that it could go on to
    const PlainVector<Point>* side = nullptr;
    Point heading;  // of the pen, where it began
  } backwards_;

  // The steps so far of a bend that is tighter than the pen.
  PlainVector<Point>* tip_side_ = nullptr;
  PlainVector<Point> tip_rim_;
  PlainVector<Point> tip_crossings_;
};

}  // namespace tendril::raster
