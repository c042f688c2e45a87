#include "authoring/src/export/timing.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <functional>

#include "raster/src/formats/draw_list/replay.h"
#include "sim/src/view/view.h"
#include "support/src/system/thread_pool.h"

namespace tendril::sim {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

std::string time_frames(const Trial& trial, const std::function<DisplayList()>& record_frame) {
  Renderer renderer(trial.render);
  std::vector<Color> pixels;
  const auto rasterize = [&](const DisplayList& frame) {
    const PixelSize size = frame.size();
    pixels.resize(std::size_t{1} * size.width * size.height);
    renderer.render(frame, {pixels.data(), size, std::ptrdiff_t{4} * size.width});
    return size;
  };
  const PixelSize size = rasterize(record_frame());

  std::vector<double> whole_ms;
  std::vector<double> record_ms;
  std::vector<double> cpu_ms;
  for (int i = 0; i < trial.frames; ++i) {
    const std::clock_t cpu_start = std::clock();
    const Clock::time_point start = Clock::now();
    {
      const DisplayList frame = record_frame();
      record_ms.push_back(milliseconds_since(start));
      rasterize(frame);
    }
    whole_ms.push_back(milliseconds_since(start));
    cpu_ms.push_back(1000.0 * static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC);
  }
  return fmt::format(
      R"({{"width":{},"height":{},"frames":{},"threads":{},"simd":"{}","ms_min":{:.3f},)"
      R"("ms_median":{:.3f},"ms_max":{:.3f},"cpu_ms_min":{:.3f},"record_ms_median":{:.3f}}})",
      size.width, size.height, trial.frames,
      trial.render.threads > 0 ? trial.render.threads : available_threads(),
      trial.render.simd.empty() ? simd_targets().front() : trial.render.simd,
      std::ranges::min(whole_ms), median(whole_ms), std::ranges::max(whole_ms),
      std::ranges::min(cpu_ms), median(record_ms));
}

}  // namespace

std::string time_draw_list(const raster::DrawCommands& list, const Trial& trial) {
  Canvas canvas(raster::scaled_size(list, trial.scale));
  return time_frames(trial, [&] {
    raster::replay(list, canvas, Transform::scaling(trial.scale, trial.scale));
    return canvas.finish();
  });
}

std::string time_scene(Playback playback, std::int64_t first_tick, const Trial& trial) {
  std::int64_t tick = first_tick;
  return time_frames(trial,
                     [&] { return draw_frame(playback.pose_at(tick++), {.scale = trial.scale}); });
}

}  // namespace tendril::sim
