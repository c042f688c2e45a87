#include "sim/src/assets/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <fribidi.h>
#include <hb-ft.h>
#include <tendril/error.h>

#include <algorithm>
#include <span>
#include <utility>

#include "support/src/embedded_file.h"

namespace tendril {
std::span<const EmbeddedFile> built_in_fonts();
}

namespace tendril::sim {
namespace {

Point point_of(const FT_Vector* vector) { return {1.0 * vector->x, 1.0 * vector->y}; }

// In font units, with y up.
Path path_of(FT_Outline& outline) {
  using Vector = const FT_Vector*;
  static constexpr FT_Outline_Funcs kCalls{
      [](Vector to, void* path) {
        Path& glyph = *static_cast<Path*>(path);
        if (!glyph.empty()) glyph.close();
        glyph.move_to(point_of(to));
        return 0;
      },
      [](Vector to, void* path) {
        static_cast<Path*>(path)->line_to(point_of(to));
        return 0;
      },
      [](Vector control, Vector to, void* path) {
        static_cast<Path*>(path)->quadratic_to(point_of(control), point_of(to));
        return 0;
      },
      [](Vector first, Vector second, Vector to, void* path) {
        static_cast<Path*>(path)->cubic_to(point_of(first), point_of(second), point_of(to));
        return 0;
      }};
  Path path;
  FT_Outline_Decompose(&outline, &kCalls, &path);
  if (!path.empty()) path.close();
  return path;
}

// Letters of one script and one direction.
struct Run {
  std::size_t start = 0;
  std::size_t end = 0;
  FriBidiLevel level = 0;  // odd from right to left
  hb_script_t script = HB_SCRIPT_COMMON;
};

// From left to right.
std::vector<Run> runs_of(const std::vector<std::uint32_t>& text) {
  std::vector<FriBidiLevel> levels(text.size());
  std::vector<FriBidiStrIndex> places(text.size());
  FriBidiParType direction = FRIBIDI_PAR_ON;
  if (!text.empty() &&
      fribidi_log2vis(text.data(), static_cast<FriBidiStrIndex>(text.size()), &direction, nullptr,
                      places.data(), nullptr, levels.data()) == 0) {
    throw EnvironmentError("cannot order the text");
  }
  std::vector<Run> runs;
  for (std::size_t i = 0; i < text.size(); ++i) {
    hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), text[i]);
    if (script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) script = HB_SCRIPT_COMMON;
    const bool goes_on = !runs.empty() && runs.back().level == levels[i] &&
                         (script == runs.back().script || script == HB_SCRIPT_COMMON ||
                          runs.back().script == HB_SCRIPT_COMMON);
    if (!goes_on) runs.push_back({i, i, levels[i]});
    runs.back().end = i + 1;
    if (script != HB_SCRIPT_COMMON) runs.back().script = script;
  }
  std::ranges::sort(runs, {}, [&](const Run& run) { return places[run.start]; });
  return runs;
}

}  // namespace

// Each has a library of its own, so that fonts on different threads share nothing.
struct Font::Face {
  Face() = default;
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  ~Face() {
    hb_font_destroy(shaper);
    FT_Done_FreeType(library);
  }

  void open(std::string_view bytes) {
    if (bytes.empty()) throw InputError("the file is empty");
    if (FT_Init_FreeType(&library) != 0) throw EnvironmentError("cannot start FreeType");
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), 0, &face) != 0 ||
        !FT_IS_SCALABLE(face) || face->units_per_EM == 0) {
      throw InputError("this is not a TrueType or OpenType font with outlines");
    }
    // HarfBuzz reads the tables itself, in font units, but through FreeType, which unpacks them.
    hb_face_t* tables = hb_ft_face_create(face, nullptr);
    shaper = FT_IS_SFNT(face) ? hb_font_create(tables) : nullptr;
    hb_face_destroy(tables);
    if (shaper != nullptr) return;
    FT_Set_Char_Size(face, face->units_per_EM, face->units_per_EM, 0, 0);
    shaper = hb_ft_font_create(face, nullptr);
  }

  std::string file;
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  hb_font_t* shaper = nullptr;
};

Font::Font() : face_(std::make_unique<Face>()) { face_->open(built_in_fonts().front().bytes); }

Font::Font(std::string file_bytes) : face_(std::make_unique<Face>()) {
  face_->file = std::move(file_bytes);
  face_->open(face_->file);
}

Font::Font(Font&&) noexcept = default;
Font::~Font() = default;

TextLine Font::set(std::u32string_view text) const {
  FT_Face face = face_->face;
  const double unit = 1.0 / face->units_per_EM;
  const std::vector<std::uint32_t> letters(text.begin(), text.end());
  TextLine line;
  for (const Run& run : runs_of(letters)) {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(),
                                                                      hb_buffer_destroy);
    hb_buffer_set_flags(buffer.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_add_utf32(buffer.get(), letters.data(), static_cast<int>(letters.size()),
                        static_cast<unsigned>(run.start), static_cast<int>(run.end - run.start));
    hb_buffer_set_direction(buffer.get(), run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
    hb_buffer_set_script(buffer.get(), run.script);  // and no language, which the locale would give
    hb_shape(face_->shaper, buffer.get(), nullptr, 0);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const bool is_cursive = run.script == HB_SCRIPT_ARABIC || run.script == HB_SCRIPT_SYRIAC;
    for (unsigned i = 0; i < count; ++i) {
      const char32_t letter = text[glyphs[i].cluster];
      if (glyphs[i].codepoint == 0) line.missing += letter;
      if (i == 0 || (glyphs[i].cluster != glyphs[i - 1].cluster && (!is_cursive || letter == ' ')))
        line.glyphs.emplace_back();
      if (FT_Load_Glyph(face, glyphs[i].codepoint, FT_LOAD_NO_SCALE) == 0) {
        line.glyphs.back().append(path_of(face->glyph->outline),
                                  {unit, 0, 0, -unit, line.width + unit * places[i].x_offset,
                                   -unit * places[i].y_offset});
      }
      line.width += unit * places[i].x_advance;
    }
  }
  return line;
}

}  // namespace tendril::sim
