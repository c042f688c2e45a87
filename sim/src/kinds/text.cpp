
#include <fmt/core.h>

#include <algorithm>

#include "sim/src/assets/font.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/model/build_context.h"
#include "sim/src/parts/paintwork.h"
#include "sim/src/parts/widget.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

// As shares of a line's width.
constexpr Option<double> kAlignments[] = {{"left", 0}, {"centre", 0.5}, {"right", 1}};

constexpr struct LetteringKeys {
  Key<std::string> text = Field("text", "", "The words, on one line or several.").needed();
  Key<double> size = Field("size", "32", "The height of an em.").in("px", 0, 1e4).usually(6, 200);
  Key<std::string> font =
      Field("font", "", "A TrueType or OpenType file. By default DejaVu Sans Bold.").naming_file();
  Choice<kAlignments> align = Field("align", "left", "Which part of each line is at `at`.");
  Key<double> spacing =
      Field("spacing", "0", "Added between letters.").in("px", -1e4, 1e4).usually(-5, 30);
  Key<double> line_height = Field("line_height", "1.25", "From one baseline to the next.")
                                .in("ems", 0, 100)
                                .usually(0.8, 2);
} kLettering;

constexpr double kVerticesPerLetter = 50;

TextLine set_line(const Settings& settings, const Resolver& files, std::u32string_view text) {
  if (!settings.has(kLettering.font)) return files.line("", text);
  return files.blaming(settings, kLettering.font,
                       [&] { return files.line(settings.get(kLettering.font), text); });
}

// As in CSS, letters that are spaced out do not join.
std::u32string without_ligatures(std::u32string_view text) {
  constexpr char32_t kNonJoiner = 0x200c;
  const auto is_latin = [](char32_t letter) { return letter >= 'A' && letter <= 'z'; };
  std::u32string parted;
  for (const char32_t letter : text) {
    if (is_latin(letter) && !parted.empty() && is_latin(parted.back())) parted += kNonJoiner;
    parted += letter;
  }
  return parted;
}

class Text : public Widget {
 public:
  Text(Settings& settings, BuildContext& build)
      : Widget(settings, build), paintwork_(settings, build) {
    std::u32string text = code_points(settings.get(kLettering.text));
    std::ranges::replace(text, U'\t', U' ');  // as in a canvas; fonts have no glyph for it
    build.reserve_vertices(settings, kVerticesPerLetter * static_cast<double>(text.size()));
    const bool is_spaced =
        settings.animated(kLettering.spacing) || settings.get(kLettering.spacing) != 0;
    std::u32string missing;
    for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
      end = std::min(text.size(), text.find('\n', start));
      const std::u32string_view line = std::u32string_view(text).substr(start, end - start);
      lines_.push_back(set_line(settings, build.files(), line));
      if (lines_.back().glyphs.size() < line.size()) {
        // This is set either way, so that a pack has it when a game spaces the letters out.
        TextLine parted = set_line(settings, build.files(), without_ligatures(line));
        if (is_spaced) lines_.back() = std::move(parted);
      }
      missing += lines_.back().missing;
    }
    if (!missing.empty()) {
      build.warn(settings.place(kLettering.text),
                 fmt::format(R"(the font has no U+{:04X}; name one that does with "font")",
                             static_cast<std::uint32_t>(missing.front())));
    }
    if (!settings.any_animated(kLettering.size, kLettering.spacing, kLettering.line_height))
      fixed_ = lay_out(settings);
  }

  void draw(const DrawContext& context) const override {
    const Path moving = fixed_.empty() ? lay_out(context.settings) : Path();
    const Path& outline = fixed_.empty() ? moving : fixed_;
    const Bounds bounds = bounds_of(outline.points());
    if (outline.empty() ||
        !enter_widget(context, bounds.grown(Paintwork::margin_px(context.settings))))
      return;
    paintwork_.draw(context.canvas, context.settings, outline, bounds);
  }

  bool draws_once(const ObjectAtTick& now) const override {
    return paintwork_.draws_once(now.settings);
  }

 private:
  Bounds extent(const Settings& now) const override {
    return fixed_.empty() ? bounds_of(lay_out(now).points()) : bounds_of(fixed_.points());
  }

  Path lay_out(const Settings& now) const {
    const double size = now.get(kLettering.size);
    const double spacing = now.get(kLettering.spacing);
    Path outline;
    double baseline = 0;
    for (const TextLine& line : lines_) {
      const double gaps = static_cast<double>(line.glyphs.size()) - 1;
      double left = -(line.width * size + gaps * spacing) * now.get(kLettering.align);
      for (const Path& glyph : line.glyphs) {
        outline.append(glyph, {size, 0, 0, size, left, baseline});
        left += spacing;
      }
      baseline += size * now.get(kLettering.line_height);
    }
    return outline;
  }

  Paintwork paintwork_;
  std::vector<TextLine> lines_;
  Path fixed_;
};

}  // namespace

const Kind& text_kind() {
  static const Kind kind{
      .name = "text",
      .help =
          "Words as outlines, in any direction that the font has, with `at` on the first baseline. "
          "`inspect` adds its "
          "`position`.",
      .table = Table("a text", kObject, kLettering, kPaintwork, kPlaced, kWidget),
      .build = construct<Text>};
  return kind;
}

}  // namespace tendril::sim
