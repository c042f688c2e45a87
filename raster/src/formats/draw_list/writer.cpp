// Numbers are written in digits that read back to the same bits, and each item keeps its
// own coordinates and transform, so that the list draws the very same pixels.

#include "raster/src/formats/draw_list/writer.h"

#include <fmt/core.h>
#include <tendril/raster/draw_list.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "raster/src/color/css_color.h"
#include "raster/src/formats/draw_list/commands.h"
#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "raster/src/record/list_data.h"
#include "raster/src/record/vocabulary.h"
#include "raster/src/texture/texture_data.h"
#include "support/src/base64.h"
#include "support/src/system/files.h"

namespace tendril::raster {
namespace {

// Leaves room for the saves that layers make.
constexpr std::size_t kMostSaves = kMaxSaveNesting - 2 * kMaxLayerNesting;

using Json = nlohmann::ordered_json;

// Each `put` appends a value to an array, as the numbers that it is made of.
void put(Json& array, Json value) { array.push_back(std::move(value)); }

void put(Json& array, double number) {
  if (std::isnan(number)) return array.push_back("NaN");
  if (std::isinf(number)) return array.push_back(number > 0 ? "Infinity" : "-Infinity");
  const bool whole = std::abs(number) < 0x1p53 && number == std::floor(number) &&
                     (number != 0 || !std::signbit(number));
  array.push_back(whole ? Json(static_cast<std::int64_t>(number)) : Json(number));
}

void put_each(Json& array, std::initializer_list<double> numbers) {
  for (const double number : numbers) put(array, number);
}

void put(Json& array, Point p) { put_each(array, {p.x, p.y}); }
void put(Json& array, const Rect& r) { put_each(array, {r.x, r.y, r.width, r.height}); }
void put(Json& array, const Transform& t) { put_each(array, {t.a, t.b, t.c, t.d, t.e, t.f}); }
void put(Json& array, Color c) { array.insert(array.end(), {c.r, c.g, c.b, c.a}); }

template <typename... Values>
Json flat(const Values&... values) {
  Json array = Json::array();
  (put(array, values), ...);
  return array;
}

void put(Json& array, const ColorStop& stop) {
  array.push_back(flat(stop.offset, Json(hex_of(stop.color))));
}

template <typename Values>
Json flat_all(const Values& values, Json array = Json::array()) {
  for (const auto& value : values) put(array, value);
  return array;
}

template <typename Enum>
Json keyword(const std::string_view* names, Enum value) {
  return names[static_cast<int>(value)];
}

// The command last written for each property.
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
    const Json top{{"tendril_draw", kDrawListVersion},
                   {"width", list_.size.width},
                   {"height", list_.size.height},
                   {"images", images_},
                   {"commands", Json::array()}};
    // The commands go into that empty array, a line each.
    std::string text = top.dump();
    return text.insert(text.rfind(']'), commands_ + "\n") + "\n";
  }

 private:
  void write_item(const Item& item) {
    match(
        item.content,
        [&](const FillItem& fill) {
          set_up_shape(item);
          write_path(fill.path);
          set("fillStyle", paint_of(fill.ink));
          call("fill", keyword(kFillRuleNames, fill.rule));
        },
        [&](const StrokeItem& stroke) {
          set_up_shape(item);
          write_stroke(stroke);
        },
        [&](ImageItem image) {
          set_up_shape(item);
          const auto& [texture, from_texels, to] = list_.images[image.image];
          call("drawImage", name_of(texture), from_texels, to);
        },
        [&](MeshItem mesh) {
          set_up_shape(item);
          write_mesh(list_.meshes[mesh.mesh]);
        },
        [&](BeginLayer layer) {
          const EffectsRecord record =
              layer.effects == kNone ? EffectsRecord{} : list_.effects[layer.effects];
          set_up_compositing(item, record.effects);
          levels_.emplace_back();
          if (const auto& bloom = record.bloom) {
            call("beginBloom", bloom->threshold, bloom->strength, bloom->blur);
          } else if (record.ripple) {
            call("beginRipple", Json(record.ripple->top), flat_all(record.ripple->shifts));
          } else {
            call("beginLayer");
          }
        },
        [&](DotsItem dots) {
          set_up_shape(item);
          write_dots(*list_.dots[dots.dots]);
        },
        [&](LightItem light) {
          set_own_flag("ditheringEnabled", item.dithering, dithers_);
          write_lighting(*list_.lightings[light.lighting]->given);
        },
        [&](EndLayer) {
          while (!level().saves.empty()) restore();
          levels_.pop_back();
          call("endLayer");
        });
  }

  void set_up_compositing(const Item& item, const Effects& effects = {}) {
    move_to_clip(item.clip);
    set("globalAlpha", item.alpha / 255.0);
    set("globalCompositeOperation", keyword(kCompositeNames, item.composite));
    set_own_flag("ditheringEnabled", item.dithering, dithers_);
    if (list_.effects.empty()) return;
    set("filter", Json(effects.blur_px > 0 ? fmt::format("blur({}px)", effects.blur_px) : "none"));
    set("shadowColor", Json(hex_of(effects.shadow.color)));
    set("shadowBlur", effects.shadow.blur);
    set("shadowOffsetX", effects.shadow.offset.x);
    set("shadowOffsetY", effects.shadow.offset.y);
  }

  // Canvas lacks these properties, so a list has them only from their first use on.
  void set_own_flag(std::string_view property, bool value, bool& used) {
    used |= value;
    if (used) set(property, Json(value));
  }

  void set_up_shape(const Item& item) {
    set_up_compositing(item);
    set("imageSmoothingEnabled", Json(item.smoothing));
    set_own_flag("spriteEdgesEnabled", item.sprite_edges, has_sprites_);
    set("setTransform", item.transform);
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
    set("setTransform", clip.transform);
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
      add_line(flat_all(points.first(count), Json::array({name})).dump());
      points = points.subspan(count);
    }
  }

  void write_stroke(const StrokeItem& item) {
    const StrokeView stroke = list_.style_of(item);
    write_path(item.path);
    set("strokeStyle", paint_of(item.ink));
    set("lineWidth", stroke.width);
    set("lineCap", keyword(kLineCapNames, stroke.cap));
    set("lineJoin", keyword(kLineJoinNames, stroke.join));
    set("miterLimit", stroke.miter_limit);
    set("setLineDash", flat_all(stroke.dashes));
    set("lineDashOffset", stroke.dash_offset);
    call("stroke");
  }

  void write_mesh(const MeshRecord& record) {
    const Mesh& mesh = *record.mesh;
    Json keys{{"positions", flat_all(mesh.positions)}, {"indices", mesh.indices}};
    if (!mesh.colors.empty()) keys["colors"] = flat_all(mesh.colors);
    if (record.texture != kNone) {
      keys["image"] = name_of(record.texture);
      keys["uvs"] = flat_all(mesh.uvs);
      keys["wrap"] = flat(keyword(kWrapNames, record.wrap_u), keyword(kWrapNames, record.wrap_v));
      keys["uvOffset"] = flat(record.uv_offset);
    }
    call("drawMesh", keys);
  }

  void write_dots(const Dots& dots) {
    const auto each = [&](auto member) {
      Json all = Json::array();
      for (const Dot& dot : dots.dots) put(all, dot.*member);
      return all;
    };
    call("drawDots", Json{{"positions", each(&Dot::at)},
                          {"radii", each(&Dot::radius)},
                          {"colors", each(&Dot::color)},
                          {"tails", each(&Dot::tail)},
                          {"softness", dots.softness}});
  }

  void write_lighting(const Lighting& lighting) {
    Json lights = Json::array();
    for (const Light& light : lighting.lights) {
      Json casters = Json::array();
      Json opacities = Json::array();
      for (const auto& [outline, opacity] : light.casters) {
        casters.push_back(flat_all(outline));
        opacities.push_back(opacity);
      }
      lights.push_back({{"at", flat(light.at)},
                        {"radius", light.radius},
                        {"color", hex_of(light.color)},
                        {"strength", light.strength},
                        {"size", light.size},
                        {"direction", flat(light.direction)},
                        {"cone", light.cone_degrees},
                        {"softness", light.cone_softness},
                        {"casters", std::move(casters)},
                        {"opacities", std::move(opacities)}});
    }
    call("illuminate", Json{{"ambient", hex_of(lighting.ambient)}, {"lights", std::move(lights)}});
  }

  Json paint_of(const Ink& ink) {
    if (ink.paint == kNone) return hex_of(ink.color);
    return match(
        list_.paints[ink.paint],
        [&](const PatternRecord& pattern) {
          return Json{{"pattern", name_of(pattern.texture)},
                      {"repeat", keyword(kRepeatNames, pattern.repeat)},
                      {"transform", flat(pattern.transform)}};
        },
        [&](const GradientRecord& gradient) {
          const auto& [kind, from, to, from_radius, to_radius, range, angle] = gradient;
          const Json stops = flat_all(range.of(list_.stops));
          if (kind == GradientKind::kConic)
            return Json{{"conic", flat(angle, from)}, {"stops", stops}};
          if (kind == GradientKind::kLinear)
            return Json{{"linear", flat(from, to)}, {"stops", stops}};
          return Json{{"radial", flat(from, from_radius, to, to_radius)}, {"stops", stops}};
        });
  }

  // Embeds the texture at its first use.
  Json name_of(Index index) {
    const Texture& texture = list_.textures[index];
    std::string& name = image_names_[content_hash(texture)];
    if (name.empty()) {
      name = "image-" + std::to_string(image_names_.size());
      std::string url = "data:image/png;base64," + encode_base64(encode_png(texture.image()));
      image_bytes_ += name.size() + url.size() + 6;
      images_[name] = std::move(url);
    }
    return name;
  }

  template <typename Value>
  void set(std::string_view property, const Value& value) {
    std::string command = flat(Json(property), value).dump();
    std::string& current = level().properties[property];
    if (current != command) add_line(current = std::move(command));
  }

  template <typename... Values>
  void call(std::string_view name, const Values&... arguments) {
    add_line(flat(Json(name), arguments...).dump());
  }

  void add_line(const std::string& command) {
    constexpr std::size_t kRoomForTheRest = 128;
    commands_.append(commands_.empty() ? "\n" : ",\n").append(command);
    if (commands_.size() + image_bytes_ + kRoomForTheRest > kMaxDrawListBytes) {
      throw InputError("as a draw list, this frame is past the limit of 256 MB");
    }
  }

  Level& level() { return levels_.back(); }

  const ListData& list_;
  std::string commands_;
  std::map<std::string, std::string> images_;
  std::size_t image_bytes_ = 0;
  std::map<std::uint64_t, std::string> image_names_;
  std::vector<Level> levels_{1};
  std::size_t save_count_ = 0;
  bool dithers_ = false;
  bool has_sprites_ = false;
};

}  // namespace

std::string draw_list_text(const DisplayList& list) { return Writer(ListData::of(list)).write(); }

}  // namespace tendril::raster

void tendril::save_draw_list(const DisplayList& list, const std::filesystem::path& file) {
  write_file_atomically(file, raster::draw_list_text(list));
}
