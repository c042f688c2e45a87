#include "raster/src/draw/layered_mesh.h"

#include <algorithm>
#include <utility>

namespace tendril::raster {

void LayeredMeshPainter::reserve(int width) {
  for (BandBits* bits : {&touched_, &tangled_, &rim_, &taken_}) bits->reserve(width);
  touches_buffer_.reserve(width);
  areas_.reserve(width);
  coverage_buffer_.reserve(width);
}

void LayeredMeshPainter::draw(const PreparedItem& mesh, std::span<const std::uint32_t> listed,
                              const PixelBox& box, const Destination& destination,
                              MeshShader& shader, std::int32_t* cells) {
  destination_ = &destination;
  shader_ = &shader;
  box_ = box;
  tangled_box_ = taken_box_ = {};
  for (BandBits* bits : {&touched_, &tangled_, &rim_, &taken_}) bits->start(box);
  touches_ = touches_buffer_.over(box);
  coverage_ = coverage_buffer_.over(box);

  const std::span<const Triangle> triangles = mesh.batch->meshes().triangles_of(mesh.mesh);
  const std::span<const PixelBox> boxes = mesh.batch->meshes().boxes_of(mesh.mesh);
  for (const std::uint32_t i : listed) {
    for (unsigned open = triangles[i].open_edges; open != 0; open &= open - 1)
      touch(triangles[i], std::countr_zero(open), overlap(boxes[i], box));
  }
  sort_touched(mesh.batch->edges_in(mesh.shape.edges), cells);
  for (const std::uint32_t i : listed) add(triangles[i], overlap(boxes[i], box));
  paint_taken();

  const Filter common = shader.common_filter();
  for (int y = box.top; y < box.bottom; ++y) {
    rim_.for_each_run(
        {box.left, box.right, y},
        [&](std::size_t word, std::uint64_t /*all*/) { return rim_[word]; },
        [&](const Span& run) {
          queue({run.left, run.right, y, coverage_.at(run.left, y)}, common);
        });
  }
  paint_queued(common);
}

// Notes the pixels along the edge from this corner to the next.
void LayeredMeshPainter::touch(const Triangle& triangle, int side, const PixelBox& part) {
  const int next = side == 2 ? 0 : side + 1;
  const Point start = triangle.corners_px[side];
  const Point end = triangle.corners_px[next];
  const std::uint32_t from = triangle.vertices[side];
  const std::uint32_t to = triangle.vertices[next];
  const Side& line = triangle.sides.sides[triangle.side_of_edge[side]];
  Span* const rows = rows_.data();
  const Span* const last = destination_->kernels.sheet_rows({{line, line, line}, 1}, part, rows);
  // Those whose centres no triangle holds still need a colour.
  shader_->interpolate(triangle, {rows, last});
  for (const Span* row = rows; row != last; ++row) {
    for (int x = row->left; x < row->right; ++x) {
      Touch& touch = *touches_.at(x, row->y);
      const bool is_inside = cross(end - start, Point{x + 0.5, row->y + 0.5} - start) > 0;
      touched_.for_each_word({x, x + 1, row->y}, [&](std::size_t word, std::uint64_t bit) {
        if ((touched_[word] & bit) == 0) {
          touch = {from, to, 1, is_inside};
        } else {
          const bool bends = touch.count == 1 && (touch.to == from) != (touch.from == to);
          touch.count = bends ? 2 : 3;
          touch.is_inside_all &= is_inside;
        }
        touched_[word] |= bit;
      });
    }
  }
}

// One bend parts a pixel into two depths, one apart. Its area says whether they are none and one.
void LayeredMeshPainter::sort_touched(const EdgeRun& open_edges, std::int32_t* cells) {
  constexpr std::int32_t kRounding = 4;
  Span* const rows = rows_.data();
  const Span* const last =
      destination_->kernels.measure(open_edges, box_, cells, areas_.data(), rows);
  const Span* measured = rows;
  for (int y = box_.top; y < box_.bottom; ++y) {
    const Span with_area = measured != last && measured->y == y ? *measured++ : Span{};
    int left = box_.left;
    touched_.for_each_word({box_.left, box_.right, y}, [&](std::size_t word,
                                                           std::uint64_t /*all*/) {
      for (std::uint64_t bits = touched_[word]; bits != 0; bits &= bits - 1) {
        const int x = left + std::countr_zero(bits);
        const Touch& touch = *touches_.at(x, y);
        const std::int32_t area = x >= with_area.left && x < with_area.right
                                      ? areas_.data()[(x - box_.left) * kBandRows + (y - box_.top)]
                                      : 0;
        if (touch.count <= 2 &&
            area <= kFullArea + (touch.is_inside_all ? kRounding : -kRounding)) {
          *coverage_.at(x, y) = static_cast<std::uint8_t>(
              (std::clamp(area, 0, kFullArea) * 255 + kFullArea / 2) / kFullArea);
          rim_[word] |= bits & -bits;
        } else {
          tangled_[word] |= bits & -bits;
          tangled_box_ = around(tangled_box_, {x, y, x + 1, y + 1});
        }
      }
      left += 64;
    });
  }
}

void LayeredMeshPainter::add(const Triangle& triangle, const PixelBox& part) {
  Span* const room = rows_.data();
  const std::span<const Span> rows(room,
                                   destination_->kernels.sheet_rows(triangle.sides, part, room));
  std::uint64_t overlapping = 0;
  for (const Span& row : rows) {
    taken_.for_each_word(
        row, [&](std::size_t word, std::uint64_t bits) { overlapping |= taken_[word] & bits; });
  }
  if (overlapping != 0) paint_taken();
  shader_->interpolate(triangle, rows);

  const Filter filter = shader_->filter_of(triangle);
  if (filter == shader_->common_filter()) {
    for (const Span& row : rows) {
      taken_.for_each_word(row, [&](std::size_t word, std::uint64_t bits) {
        taken_[word] |= bits & ~touched_[word];
      });
    }
    taken_box_ = around(taken_box_, part);
    return;
  }
  for (const Span& row : rows) {
    touched_.for_each_run(
        row, [&](std::size_t word, std::uint64_t bits) { return bits & ~touched_[word]; },
        [&](const Span& run) { queue(run, filter); });
    rim_.for_each_run(
        row,
        [&](std::size_t word, std::uint64_t bits) {
          return bits & std::exchange(rim_[word], rim_[word] & ~bits);
        },
        [&](const Span& run) {
          queue({run.left, run.right, run.y, coverage_.at(run.left, run.y)}, filter);
        });
  }
  paint_queued(filter);
}

void LayeredMeshPainter::queue(const Span& span, const Filter& filter) {
  queue_[queued_++] = span;
  if (queued_ == queue_.size()) paint_queued(filter);
}

void LayeredMeshPainter::paint_queued(const Filter& filter) {
  if (queued_ == 0) return;
  destination_->paint({queue_.data(), std::exchange(queued_, 0)}, shader_->brush_for(filter));
}

void LayeredMeshPainter::paint_taken() {
  const Filter common = shader_->common_filter();
  for (int y = taken_box_.top; y < taken_box_.bottom; ++y) {
    taken_.for_each_run(
        {taken_box_.left, taken_box_.right, y},
        [&](std::size_t word, std::uint64_t /*all*/) { return std::exchange(taken_[word], 0); },
        [&](const Span& run) { queue(run, common); });
  }
  paint_queued(common);
  taken_box_ = {};
}

}  // namespace tendril::raster
