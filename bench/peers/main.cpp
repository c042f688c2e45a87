// Times one draw list on one existing CPU renderer and prints the result as a line of JSON.
// Exit status: 0 timed, 1 failed, 2 bad usage, 3 this renderer cannot draw this list.
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>

#include "backend.h"

namespace {

constexpr int kWarmUpFrames = 3;  // pays for JIT compilation and page faults

constexpr const char* kUsage =
    R"(usage: peers --backend NAME [--variant NAME] [--threads N] [--frames N] [--png OUT] FILE.draw.json

  backend   variants
  blend2d   queued: with one thread, record the frame and then draw it band by band
  cairo     literal: really clip, and fill each image's rectangle, as Canvas specifies
  llvmpipe  msaa: anti-alias edges with 4 samples (otherwise they are aliased)
  memset    draws nothing: the time to write one frame
  memcpy    draws nothing: the time to copy one frame
)";

class MemoryFloor final : public Backend {
 public:
  MemoryFloor(const Scene& scene, bool copy)
      : copy_(copy),
        source_(size_t(scene.width) * scene.height, 0xff808080),
        target_{scene.width, scene.height, true, source_} {}

  void drawFrame() override {
    const size_t bytes = source_.size() * sizeof(uint32_t);
    if (copy_)
      std::memcpy(target_.pixels.data(), source_.data(), bytes);
    else
      std::memset(target_.pixels.data(), 0, bytes);
  }

  Image snapshot() override { return target_; }

 private:
  bool copy_;
  std::vector<uint32_t> source_;
  Image target_;
};

std::unique_ptr<Backend> makeBackend(const std::string& name, const Scene& scene,
                                     const Settings& settings) {
#ifdef PEERS_BLEND2D
  if (name == "blend2d") return makeBlend2d(scene, settings);
#endif
#ifdef PEERS_CAIRO
  if (name == "cairo") return makeCairo(scene, settings);
#endif
#ifdef PEERS_LLVMPIPE
  if (name == "llvmpipe") return makeLlvmpipe(scene, settings);
#endif
  if (name != "memset" && name != "memcpy")
    throw Unsupported("no back end named " + name + " in this build");
  if (settings.threads != 1 || !settings.variant.empty()) throw Unsupported("threads or variants");
  return std::make_unique<MemoryFloor>(scene, name == "memcpy");
}

double wallMs() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

// Summed over all the threads of the process.
double cpuMs() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

void measure(Backend& backend, const std::string& label, int threads, int frames) {
  for (int i = 0; i < kWarmUpFrames; ++i) backend.drawFrame();
  std::vector<double> wall, cpu;
  for (int i = 0; i < frames; ++i) {
    const double cpuStart = cpuMs(), wallStart = wallMs();
    backend.drawFrame();
    wall.push_back(wallMs() - wallStart);
    cpu.push_back(cpuMs() - cpuStart);
  }
  std::ranges::sort(wall);
  std::printf(R"({"backend":"%s","threads":%d,"ms_min":%.3f,"ms_median":%.3f,"cpu_ms_min":%.3f})"
              "\n",
              label.c_str(), threads, wall.front(), wall[wall.size() / 2], std::ranges::min(cpu));
}

}  // namespace

int main(int argc, char** argv) {
  std::map<std::string, std::string> options{
      {"--backend", ""}, {"--variant", ""}, {"--threads", "1"}, {"--frames", "50"}, {"--png", ""}};
  std::vector<std::string> files;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    if (options.contains(word) && i + 1 < argc)
      options[word] = argv[++i];
    else
      files.push_back(word);
  }
  const std::string name = options["--backend"];
  const auto count = [&](const char* flag) {
    return static_cast<int>(std::strtol(options[flag].c_str(), nullptr, 10));
  };
  const Settings settings{count("--threads"), options["--variant"]};
  const int frames = count("--frames");
  if (files.size() != 1 || name.empty() || settings.threads < 1 || frames < 1) {
    std::fputs(kUsage, stderr);
    return 2;
  }

  // Keep freed memory. Otherwise llvmpipe can spend a third of a frame faulting it back in.
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  mallopt(M_MMAP_THRESHOLD, 1 << 25);

  try {
    const Scene scene = loadScene(files[0]);
    const auto backend = makeBackend(name, scene, settings);
    measure(*backend, settings.variant.empty() ? name : name + "-" + settings.variant,
            settings.threads, frames);
    if (!options["--png"].empty()) writePng(backend->snapshot(), options["--png"]);
    return 0;
  } catch (const Unsupported& error) {
    std::fprintf(stderr, "%s: unsupported: %s\n", name.c_str(), error.what());
    return 3;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", name.c_str(), error.what());
    return 1;
  }
}
