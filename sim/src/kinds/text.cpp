#include "sim/src/document/text.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/src/geometry/polyline.h"
#include "sim/src/looks/font.h"
#include "sim/src/looks/surface.h"
#include "sim/src/scene/workshop.h"
#include "sim/src/screen/piece.h"

namespace tendril::sim {
namespace {

constexpr double kVerticesPerLetter = 50;

Font font_for(const Settings& settings, const Workshop& workshop) {
  if (!settings.has("font")) return {};
  return workshop.files().read(settings, "font",
                               [](std::string bytes) { return Font(std::move(bytes)); });
}

class Text : public Piece {
 public:
  Text(Settings& settings, Workshop& workshop)
      : Piece(settings, workshop), surface_(settings, workshop) {
    const std::u32string text = code_points(settings.text("text"));
    workshop.reserve_vertices(settings, kVerticesPerLetter * static_cast<double>(text.size()));
    const Font font = font_for(settings, workshop);
    std::u32string missing;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
      end = std::min(text.size(), text.find('\n', start));
      lines_.push_back(font.set(std::u32string_view(text).substr(start, end - start)));
      missing += lines_.back().missing;
    }
    if (!missing.empty()) {
      workshop.warn(settings.place("text"),
                    fmt::format(R"(the font has no U+{:04X}; name one that does with "font")",
                                static_cast<std::uint32_t>(missing.front())));
    }
    if (!settings.any_animated({"size", "spacing", "line_height"})) fixed_ = lay_out(settings);
  }

  void draw(const Frame& frame) const override {
    const Path moving = fixed_.empty() ? lay_out(frame.settings) : Path();
    const Path& outline = fixed_.empty() ? moving : fixed_;
    const Bounds bounds = bounds_of(outline.points());
    if (outline.empty() || !enter_piece(frame, bounds.grown(Surface::margin_px(frame.settings))))
      return;
    surface_.draw(frame.canvas, frame.settings, outline, bounds);
  }

  bool draws_once(const Moment& now) const override { return surface_.draws_once(now.settings); }

 private:
  Bounds extent(const Settings& now) const override {
    return fixed_.empty() ? bounds_of(lay_out(now).points()) : bounds_of(fixed_.points());
  }

  Path lay_out(const Settings& now) const {
    const double size = now.number("size");
    const double spacing = now.number("spacing");
    Path outline;
    double baseline = 0;
    for (const Font::Line& line : lines_) {
      const double gaps = static_cast<double>(line.glyphs.size()) - 1;
      double left = -(line.width * size + gaps * spacing) * now.integer("align") / 2;
      for (const Path& glyph : line.glyphs) {
        outline.append(glyph, {size, 0, 0, size, left, baseline});
        left += spacing;
      }
      baseline += size * now.number("line_height");
    }
    return outline;
  }

  Surface surface_;
  std::vector<Font::Line> lines_;
  Path fixed_;
};

}  // namespace

const Kind& text_kind() {
  using enum FieldType;
  static const Kind kind{
      "text",
      "Words as outlines, left to right, with `at` on the first baseline. `inspect` adds its "
      "`position`.",
      Table("a text", {common_fields(),
                       {
                           Field("text", kText, "", "The words, on one line or several.").needed(),
                           Field("size", kNumber, "32", "The height of an em.")
                               .in("px", 0, 1e4)
                               .usually(6, 200),
                           Field("font", kText, "",
                                 "A TrueType or OpenType file. By default DejaVu Sans Bold."),
                           Field("align", kChoice, "left", "Which part of each line is at `at`.")
                               .one_of({"left", "centre", "right"}),
                           Field("spacing", kNumber, "0", "Added between letters.")
                               .in("px", -1e4, 1e4)
                               .usually(-5, 30),
                           Field("line_height", kNumber, "1.25", "From one baseline to the next.")
                               .in("ems", 0, 100)
                               .usually(0.8, 2),
                       },
                       Surface::fields(),
                       Piece::fields()}),
      construct<Text>};
  return kind;
}

}  // namespace tendril::sim
