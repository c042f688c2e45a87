#pragma once

#include <tendril/raster/image.h>

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "sim/src/fields/settings.h"

namespace tendril::sim {

struct SvgFigure;
struct TextLine;

// A picture is converted to sRGB. The colours of a diagram are data, and stay as they are.
enum class ImageUse { kPicture, kData };

// An image whose size is known before it takes its memory.
struct StoredImage {
  PixelSize size;
  std::uint64_t digest = 0;  // the same only for the same contents
  std::function<Image(ImageUse)> decode;
  std::string warning;  // empty unless something was left out
};

// Gives a scene the files that it names, from a disk or from anywhere else. Fonts and SVGs come
// as outlines, so that a pack can answer without the libraries that read them.
class Resolver {
 public:
  virtual ~Resolver() = default;

  // These take a name as the scene writes it. The first four throw InputError.
  virtual std::string bytes(const std::string& name) const = 0;
  virtual StoredImage image(const std::string& name) const = 0;
  // Without a name, the font is the built-in one.
  virtual TextLine line(const std::string& font, std::u32string_view text) const = 0;
  virtual SvgFigure figure(const std::string& name, double side_px) const = 0;
  // What messages call the file.
  virtual std::string locate(const std::string& name) const { return name; }

  // Calls task(i) for each i below `count`, in any order and on any threads.
  virtual void for_each(int count, const std::function<void(int)>& task) const {
    for (int i = 0; i < count; ++i) task(i);
  }

  // An InputError from `work` is thrown again at the key, naming the file that the key names.
  template <typename Work>
  auto blaming(const Settings& settings, const Field& key, const Work& work) const {
    try {
      return work();
    } catch (const InputError& error) {
      settings.fail(key, locate(settings.text(key)) + ": " + error.cause());
    }
  }
};

}  // namespace tendril::sim
