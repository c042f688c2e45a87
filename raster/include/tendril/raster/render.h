#pragma once

#include <tendril/raster/display_list.h>
#include <tendril/raster/image.h>

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace tendril {

// Memory that the caller owns: R, G, B, A bytes with premultiplied alpha, at any alignment.
struct Surface {
  void* pixels = nullptr;  // the top row
  PixelSize size;
  std::ptrdiff_t stride_bytes = 0;  // from one row to the next; negative for bottom-up memory
};

// Neither setting changes a byte of the result.
struct RenderOptions {
  int threads = 0;   // 0: as many as the process may use
  std::string simd;  // one of `simd_targets()`; empty: the best
};

// The SIMD targets that this CPU can run, best first.
std::vector<std::string> simd_targets();

// Turns display lists into pixels. It keeps its threads and scratch memory, and nothing else, from
// one frame to the next. Use each from one thread at a time.
class Renderer {
 public:
  // Throws InputError for a SIMD target that this CPU cannot run.
  explicit Renderer(const RenderOptions& options = {});
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  // Replaces all of `target` with the part of the picture whose top left is (left_px, top_px).
  // Throws InputError if that part is not inside the picture, or the frame is past a limit.
  void render(const DisplayList& list, const Surface& target, int left_px = 0, int top_px = 0);
  // Likewise, with straight alpha.
  void render(const DisplayList& list, Image& target, int left_px = 0, int top_px = 0);
  Image render(const DisplayList& list);

 private:
  class Pipeline;
  std::unique_ptr<Pipeline> pipeline_;
};

// For a single picture. Keep a Renderer to draw many.
Image render(const DisplayList& list, const RenderOptions& options = {});

}  // namespace tendril
