#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "tests/raster/render/drawing.h"

namespace {
std::atomic<long> allocations = 0;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes);
}
void* operator new(std::size_t bytes) {
  void* memory = operator new(bytes, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  ++allocations;
  void* memory = std::aligned_alloc(static_cast<std::size_t>(alignment), bytes);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace tendril::test {
namespace {

TEST(Render, AllocatesNothingInASteadyState) {
  Canvas canvas({300, 200});
  for (int seed = 0; seed < 30; ++seed) draw_at_random(canvas, seed);
  const DisplayList list = canvas.finish();
  Image image(list.size());
  for (const int threads : {1, 3}) {
    Renderer renderer({threads});
    const long at_start = allocations;
    renderer.render(list, image);
    const long after_first = allocations;
    for (int frame = 0; frame < 5; ++frame) renderer.render(list, image);
    EXPECT_GT(after_first, at_start);
    EXPECT_EQ(allocations, after_first) << threads << " threads";
  }
}

}  // namespace
}  // namespace tendril::test
