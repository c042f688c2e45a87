#pragma once

#include <memory>

#include "raster/src/record/list_data.h"

namespace tendril::raster {

// Copies what Canvas is given into a list's flat arrays.
class ListBuilder {
 public:
  explicit ListBuilder(PixelSize size);

  ListData& list() { return *list_; }

  PathRange add_path(const Path& drawn);
  PathRange add_rect(const Rect& rect);
  Index add_texture(const Texture& texture);
  Ink add_paint(const Paint& paint) {
    const auto* color = std::get_if<Color>(&paint);
    return color != nullptr ? Ink{*color} : add_varying(paint);
  }
  Index add_stroke(const Stroke& stroke);

  // Hands over the list and starts another.
  DisplayList finish();

 private:
  Ink add_varying(const Paint& paint);
  Range add_stops(const std::vector<ColorStop>& stops);

  // A list that nobody holds any more comes back here, so the next frame reuses its memory.
  struct Spare;
  std::shared_ptr<Spare> spare_;
  std::unique_ptr<ListData> list_;
  PathRange last_path_;  // at the end of its arrays
  Range rect_verbs_;
  std::size_t points_drawn_ = 0;
};

// Appends to one of a list's arrays and says where.
template <typename T>
Index append(std::vector<T>& all, T value) {
  all.push_back(std::move(value));
  return static_cast<Index>(all.size() - 1);
}

}  // namespace tendril::raster
