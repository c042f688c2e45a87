// Numbers are written in the fewest digits that read back to the same bits, and each item keeps its
// own coordinates and transform, so that the list draws the very same pixels.

#include "raster/src/formats/draw_list/writer.h"

#include <fmt/core.h>
#include <tendril/raster/draw_list.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/formats/draw_list/vocabulary.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "raster/src/record/list_data.h"
#include "support/src/base64.h"
#include "support/src/system/files.h"

namespace tendril::raster {
namespace {

// Leaves room for the saves that layers make.
constexpr std::size_t kMostSaves = kMaxSaveNesting - 2 * kMaxLayerNesting;

std::string json(double number) {
  if (std::isnan(number)) return R"("NaN")";
  if (std::isinf(number)) return number > 0 ? R"("Infinity")" : R"("-Infinity")";
  return number == 0 && std::signbit(number) ? "-0.0" : fmt::format("{}", number);
}
std::string json(std::uint32_t number) { return std::to_string(number); }
std::string json(Point p) { return json(p.x) + "," + json(p.y); }
std::string json(const Rect& r) {
  return json(Point{r.x, r.y}) + "," + json(Point{r.width, r.height});
}
std::string json(const Transform& t) {
  return json(Rect{t.a, t.b, t.c, t.d}) + "," + json(Point{t.e, t.f});
}
std::string json(Color c) { return fmt::format("{},{},{},{}", c.r, c.g, c.b, c.a); }
std::string css(Color c) {
  return fmt::format("\"#{:02x}{:02x}{:02x}{:02x}\"", c.r, c.g, c.b, c.a);
}
std::string json(const ColorStop& stop) {
  return "[" + json(stop.offset) + "," + css(stop.color) + "]";
}

template <typename Values>
std::string joined(const Values& values) {
  std::string text;
  for (const auto& value : values) text += (text.empty() ? "" : ",") + json(value);
  return text;
}

template <typename Enum>
std::string keyword(const std::string_view* names, Enum value) {
  return fmt::format("\"{}\"", names[static_cast<int>(value)]);
}

// The value last written for each property.
using Properties = std::map<std::string_view, std::string>;

// What has been set inside one layer, or outside any.
struct Level {
  Properties properties;
  std::vector<Index> clips;  // outermost first
  struct Save {
    std::size_t clip_count;
    Properties properties;
  };
  std::vector<Save> saves;
};

class Writer {
 public:
  explicit Writer(const ListData& list) : list_(list) {}

  std::string write() && {
    for (const Item& item : list_.items) write_item(item);
    return fmt::format(
        "{{\"tendril_draw\":{},\"width\":{},\"height\":{},\n\"images\":{{{}}},\n\"commands\":[{}\n]"
        "}}\n",
        kDrawListVersion, list_.size.width, list_.size.height, images_, commands_);
  }

 private:
  void write_item(const Item& item) {
    if (item.kind == ItemKind::kEndLayer) {
      while (!level().saves.empty()) restore();
      levels_.pop_back();
      return call("endLayer");
    }
    move_to_clip(item.clip);
    set("globalAlpha", json(item.alpha / 255.0));
    set("globalCompositeOperation", keyword(kCompositeNames, item.composite));
    if (item.kind == ItemKind::kBeginLayer) {
      levels_.emplace_back();
      return call("beginLayer");
    }
    set("imageSmoothingEnabled", item.smoothing ? "true" : "false");
    set("setTransform", json(item.transform));
    if (item.kind == ItemKind::kImage) return write_image(list_.images[item.detail]);
    if (item.kind == ItemKind::kMesh) return write_mesh(list_.meshes[item.detail]);
    write_path(item.path);
    if (item.kind == ItemKind::kStroke) return write_stroke(item);
    set("fillStyle", paint_of(item));
    call("fill", keyword(kFillRuleNames, item.rule));
  }

  void move_to_clip(Index innermost) {
    std::vector<Index>& open = level().clips;
    if (innermost == (open.empty() ? kNone : open.back())) return;
    std::vector<Index> wanted;
    for (Index clip = innermost; clip != kNone; clip = list_.clips[clip].parent) {
      wanted.push_back(clip);
    }
    std::ranges::reverse(wanted);
    const std::size_t shared = std::ranges::mismatch(open, wanted).in1 - open.begin();
    while (open.size() > shared) restore();
    while (open.size() < wanted.size()) add_clip(wanted[open.size()]);
  }

  // Past the limit on saves, clips share one, and are set again if only some are wanted.
  void add_clip(Index index) {
    if (level().saves.empty() || save_count_ < kMostSaves) {
      level().saves.push_back({level().clips.size(), level().properties});
      ++save_count_;
      call("save");
    }
    const Clip& clip = list_.clips[index];
    set("setTransform", json(clip.transform));
    write_path(clip.path);
    call("clip", keyword(kFillRuleNames, clip.rule));
    level().clips.push_back(index);
  }

  void restore() {
    level().clips.resize(level().saves.back().clip_count);
    level().properties = std::move(level().saves.back().properties);
    level().saves.pop_back();
    --save_count_;
    call("restore");
  }

  void write_path(const PathRange& range) {
    constexpr std::pair<std::string_view, std::size_t> kVerbs[] = {{"moveTo", 1},
                                                                   {"lineTo", 1},
                                                                   {"quadraticCurveTo", 2},
                                                                   {"bezierCurveTo", 3},
                                                                   {"closePath", 0}};
    call("beginPath");
    auto [verbs, points] = list_.view(range);
    for (const Path::Verb verb : verbs) {
      const auto& [name, count] = kVerbs[static_cast<int>(verb)];
      call(name, joined(points.first(count)));
      points = points.subspan(count);
    }
  }

  void write_stroke(const Item& item) {
    const StrokeRecord& stroke = list_.strokes[item.detail];
    set("strokeStyle", paint_of(item));
    set("lineWidth", json(stroke.width));
    set("lineCap", keyword(kLineCapNames, stroke.cap));
    set("lineJoin", keyword(kLineJoinNames, stroke.join));
    set("miterLimit", json(stroke.miter_limit));
    set("setLineDash", "[" + joined(stroke.dashes.of(list_.dashes)) + "]");
    set("lineDashOffset", json(stroke.dash_offset));
    call("stroke");
  }

  void write_image(const ImageRecord& image) {
    call("drawImage",
         fmt::format("{},{},{}", name_of(image.texture), json(image.from_texels), json(image.to)));
  }

  void write_mesh(const MeshRecord& record) {
    const Mesh& mesh = *record.mesh;
    std::string keys = fmt::format(R"("positions":[{}],"indices":[{}])", joined(mesh.positions),
                                   joined(mesh.indices));
    if (!mesh.colors.empty()) keys += fmt::format(R"(,"colors":[{}])", joined(mesh.colors));
    if (record.texture != kNone) {
      keys +=
          fmt::format(R"(,"image":{},"uvs":[{}],"wrap":[{},{}],"uvOffset":[{}])",
                      name_of(record.texture), joined(mesh.uvs), keyword(kWrapNames, record.wrap_u),
                      keyword(kWrapNames, record.wrap_v), json(record.uv_offset));
    }
    call("drawMesh", "{" + keys + "}");
  }

  std::string paint_of(const Item& item) {
    if (item.paint == kNone) return css(item.color);
    if (const auto* pattern = std::get_if<PatternRecord>(&list_.paints[item.paint])) {
      return fmt::format(R"({{"pattern":{},"repeat":{},"transform":[{}]}})",
                         name_of(pattern->texture), keyword(kRepeatNames, pattern->repeat),
                         json(pattern->transform));
    }
    const auto& gradient = std::get<GradientRecord>(list_.paints[item.paint]);
    const std::string stops = joined(gradient.stops.of(list_.stops));
    if (!gradient.radial) {
      return fmt::format(R"({{"linear":[{},{}],"stops":[{}]}})", json(gradient.from),
                         json(gradient.to), stops);
    }
    return fmt::format(R"({{"radial":[{},{},{},{}],"stops":[{}]}})", json(gradient.from),
                       json(gradient.from_radius), json(gradient.to), json(gradient.to_radius),
                       stops);
  }

  // Embeds the texture at its first use.
  std::string name_of(Index index) {
    const Texture& texture = list_.textures[index];
    const auto [entry, is_new] =
        image_numbers_.emplace(content_hash(texture), image_numbers_.size() + 1);
    std::string name = fmt::format("\"image-{}\"", entry->second);
    if (is_new) {
      images_ += fmt::format("{}\n{}:\"data:image/png;base64,{}\"", images_.empty() ? "" : ",",
                             name, encode_base64(encode_png(texture.image())));
    }
    return name;
  }

  void set(std::string_view property, std::string value) {
    std::string& current = level().properties[property];
    if (current == value) return;
    call(property, value);
    current = std::move(value);
  }

  void call(std::string_view name, std::string_view arguments = {}) {
    constexpr std::size_t kRoomForTheRest = 128;
    commands_ += fmt::format("{}\n[\"{}\"{}{}]", commands_.empty() ? "" : ",", name,
                             arguments.empty() ? "" : ",", arguments);
    if (commands_.size() + images_.size() + kRoomForTheRest > kMaxDrawListBytes) {
      throw InputError("as a draw list, this frame is past the limit of 256 MB");
    }
  }

  Level& level() { return levels_.back(); }

  const ListData& list_;
  std::string commands_;
  std::string images_;
  std::map<std::uint64_t, std::size_t> image_numbers_;
  std::vector<Level> levels_{1};
  std::size_t save_count_ = 0;
};

}  // namespace

std::string draw_list_text(const DisplayList& list) { return Writer(ListData::of(list)).write(); }

}  // namespace tendril::raster

void tendril::save_draw_list(const DisplayList& list, const std::filesystem::path& file) {
  write_file_atomically(file, raster::draw_list_text(list));
}
