// How a body, a shape or a text is filled and stroked.

#pragma once

#include <optional>

#include "sim/src/kinds/kind.h"

namespace tendril::sim {

class Surface {
 public:
  static const Fields& fields();

  // What `rough` applies to: the object's `path`, or an outline that the owner chips itself.
  enum class Roughening { kOfPath, kByOwner };

  // Throws InputError.
  Surface(Settings& settings, Workshop& workshop, Roughening roughening = Roughening::kOfPath);

  // `bounds` are what a gradient or a stretched texture spans.
  void draw(Canvas& canvas, const Settings& now, const Path& outline, const Bounds& bounds) const;
  bool draws_once(const Settings& now) const {
    return (fill_.empty() || !now.has("stroke")) && !now.has("rim");
  }
  // How far the drawing may reach outside the path.
  static double margin_px(const Settings& now);

 private:
  Paint paint(const Settings& now, const Bounds& bounds) const;

  std::string_view fill_;  // the field that gives it, if any
  std::optional<Texture> texture_;
  Path rough_;  // in place of the outline, if it is not empty
};

}  // namespace tendril::sim
