#include "authoring/src/export/sprite_sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "sim/src/inspect/json.h"
#include "support/src/hash.h"
#include "support/src/sort_by.h"
#include "support/src/system/file_batch.h"
#include "support/src/system/inputs.h"
#include "support/src/version.h"

namespace tendril::sim {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kMaxFrames = 65'536;
constexpr std::size_t kMaxPages = 1'000;

// Sets boxes in rows, from the top left.
class Shelves {
 public:
  explicit Shelves(int width_px) : width_px_(width_px) {}

  PixelRect add(PixelSize box) {
    if (next_.x + box.width > width_px_) next_ = {0, size_.height};
    const PixelRect place{next_.x, next_.y, box.width, box.height};
    next_.x += box.width;
    size_ = {std::max(size_.width, next_.x), std::max(size_.height, next_.y + box.height)};
    return place;
  }

  PixelSize size() const { return size_; }
  bool fits(int max_side_px) const {
    return std::max(size_.width, size_.height) <= max_side_px &&
           std::int64_t{size_.width} * size_.height <= raster::kMaxPixels;
  }

 private:
  int width_px_;
  PixelRect next_;
  PixelSize size_;
};

struct Packing {
  PixelSize size;
  std::vector<PixelRect> places;

  // Small, and nearly square.
  double cost() const {
    const double longer = std::max(size.width, size.height);
    return 1.0 * size.width * size.height + longer * longer / 4;
  }
};

// The `boxes` are known to fit in their own order. Boxes of one size make a grid in that order.
Packing pack(const std::vector<PixelSize>& boxes, int max_side_px) {
  std::vector<std::size_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::optional<Packing> best;
  const auto attempt = [&](int width_px) {
    Shelves shelves(width_px);
    Packing packing{{}, std::vector<PixelRect>(boxes.size())};
    for (const std::size_t i : order) packing.places[i] = shelves.add(boxes[i]);
    packing.size = shelves.size();
    if (shelves.fits(max_side_px) && (!best || packing.cost() < best->cost())) best = packing;
  };
  attempt(max_side_px);
  sort_by(order, [&](std::size_t i) { return -boxes[i].height; });
  const double widest_px = std::min<double>(max_side_px, std::sqrt(2 * best->cost()));
  for (int width_px = 0; const std::size_t i : order) {
    if (width_px > widest_px) break;
    attempt(width_px += boxes[i].width);
  }
  return *best;
}

Json atlas_entry(const PixelRect& r) {
  return {{"x", r.x}, {"y", r.y}, {"w", r.width}, {"h", r.height}};
}
Json atlas_entry(PixelSize size) { return {{"w", size.width}, {"h", size.height}}; }

// Holds the pixels of one page at a time.
class SheetWriter {
 public:
  SheetWriter(const Film& film, const SheetLayout& layout, fs::path file)
      : film_(film), layout_(layout), file_(std::move(file)) {
    refuse_if_input(image_file(0));
    refuse_if_input(index_file(0));
  }

  void add(std::int64_t number, const Image& frame) {
    source_size_ = frame.size();
    const PixelRect drawn =
        layout_.trim
            ? bounds_where(frame.size(), [&](int x, int y) { return frame.at(x, y).a > 0; })
            : area_of(frame.size(), {});
    Image picture = cut_from(frame, drawn);
    const auto [stored, is_new] = cells_.try_emplace(hash_bytes(raw_bytes(picture), drawn.width));
    if (is_new) stored->second = store(std::move(picture));
    pages_[stored->second.page].frames.push_back({number, drawn, stored->second.picture});
  }

  int finish() {
    write_page();
    for (std::size_t page = 0; page < pages_.size(); ++page) {
      files_.add(index_file(page),
                 index_of(page).dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
    }
    files_.commit();
    return static_cast<int>(pages_.size());
  }

 private:
  struct Cell {
    std::size_t page = 0;
    std::size_t picture = 0;
  };
  struct Frame {
    std::int64_t number = 0;
    PixelRect drawn;
    std::size_t picture = 0;
  };
  struct Page {
    std::vector<Frame> frames;
    Packing packing;
  };

  fs::path image_file(std::size_t page) const {
    if (page == 0) return file_;
    return file_.parent_path() /
           fmt::format("{}-{}{}", file_.stem().string(), page, file_.extension().string());
  }
  fs::path index_file(std::size_t page) const {
    return image_file(page).replace_extension(".json");
  }

  PixelSize padded(const Image& picture) const {
    return {picture.width() + 2 * layout_.pad_px, picture.height() + 2 * layout_.pad_px};
  }

  Cell store(Image picture) {
    const PixelSize box = padded(picture);
    filled_.add(box);
    if (!filled_.fits(layout_.max_side_px) && !pictures_.empty()) {
      write_page();
      pages_.emplace_back();
      (filled_ = Shelves(layout_.max_side_px)).add(box);
    }
    if (!filled_.fits(layout_.max_side_px)) {
      throw InputError(
          {file_.string()},
          fmt::format("a frame with its padding is {} x {} px, past the limit of {} px a side "
                      "for a page; use --scale, --crop, --trim or --max-size",
                      box.width, box.height, layout_.max_side_px));
    }
    if (pages_.size() > kMaxPages) {
      throw InputError(
          {file_.string()},
          "the sheet is past the limit of 1,000 pages; use --every, --scale or --max-size");
    }
    pictures_.push_back(std::move(picture));
    return {pages_.size() - 1, pictures_.size() - 1};
  }

  void write_page() {
    std::vector<PixelSize> boxes(pictures_.size());
    std::ranges::transform(pictures_, boxes.begin(), [&](const Image& one) { return padded(one); });
    const Packing& packing = pages_.back().packing = pack(boxes, layout_.max_side_px);
    Image page(packing.size);
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      const Image& picture = pictures_[i];
      const PixelRect place = packing.places[i];
      for (int y = 0; y < place.height; ++y) {
        const int row = std::clamp(y - layout_.pad_px, 0, picture.height() - 1);
        for (int x = 0; x < place.width; ++x) {
          page.at(place.x + x, place.y + y) =
              picture.at(std::clamp(x - layout_.pad_px, 0, picture.width() - 1), row);
        }
      }
    }
    pictures_.clear();
    files_.add(image_file(pages_.size() - 1), raster::encode_image(page, format_));
  }

  // Phaser reads `frameTags` and looks frames up by number; PixiJS reads `animations`.
  Json index_of(std::size_t page_number) const {
    const Page& page = pages_[page_number];
    Json::object_t frames;
    Json names;
    for (const auto& [number, drawn, picture] : page.frames) {
      const PixelRect place = page.packing.places[picture];
      names.push_back(std::to_string(number));
      frames.emplace_back(
          std::to_string(number),
          Json{{"frame", atlas_entry({place.x + layout_.pad_px, place.y + layout_.pad_px,
                                      drawn.width, drawn.height})},
               {"rotated", false},
               {"trimmed", PixelSize{drawn.width, drawn.height} != source_size_},
               {"spriteSourceSize", atlas_entry(drawn)},
               {"sourceSize", atlas_entry(source_size_)},
               {"duration", film_.time_of(number + 1, 1000) - film_.time_of(number, 1000)}});
    }
    const std::string name = file_.stem().string();
    const Json tag{{"name", name},
                   {"from", page.frames.front().number},
                   {"to", page.frames.back().number},
                   {"direction", "forward"}};
    Json meta{{"app", "Tendril"},
              {"version", version()},
              {"image", image_file(page_number).filename().string()},
              {"format", "RGBA8888"},
              {"size", atlas_entry(page.packing.size)},
              {"scale", "1"},
              {"frameTags", Json::array({tag})}};
    for (std::size_t other = 1; page_number == 0 && other < pages_.size(); ++other) {
      meta["related_multi_packs"].push_back(index_file(other).filename().string());
    }
    Json index{{"frames", std::move(frames)}};
    index["animations"][name] = std::move(names);
    index["meta"] = std::move(meta);
    return index;
  }

  const Film& film_;
  SheetLayout layout_;
  fs::path file_;
  raster::ImageFormat format_ = raster::image_format_of(file_);
  FileBatch files_{FileBatch::Pace::kLong};
  PixelSize source_size_;
  std::map<std::uint64_t, Cell> cells_;  // by the hash of their pixels
  std::vector<Page> pages_{1};
  std::vector<Image> pictures_;  // of the last page
  Shelves filled_{layout_.max_side_px};
};

}  // namespace

int save_sprite_sheet(Film film, const SheetLayout& layout, const fs::path& image_file) {
  if (film.ticks.count() > kMaxFrames) {
    throw InputError({image_file.string()},
                     fmt::format("a sheet of {} frames is past the limit of 65,536; use --every",
                                 film.ticks.count()));
  }
  film.shot.is_sprite = true;
  if (raster::format_by_name(image_file) == raster::ImageFormat::kJpeg)
    film.shot.view.backdrop = Color{};
  SheetWriter sheet(film, layout, image_file);
  stream_frames(film, [&](std::int64_t index, const Image& frame) { sheet.add(index, frame); });
  return sheet.finish();
}

}  // namespace tendril::sim
