#include "sim/src/assets/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <tendril/error.h>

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

}  // namespace

// Each has a library of its own, so that fonts on different threads share nothing.
struct Font::Face {
  Face() = default;
  Face(const Face&) = delete;
  Face& operator=(const Face&) = delete;
  ~Face() { FT_Done_FreeType(library); }

  void open(std::string_view bytes) {
    if (bytes.empty()) throw InputError("the file is empty");
    if (FT_Init_FreeType(&library) != 0) throw EnvironmentError("cannot start FreeType");
    if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()),
                           static_cast<FT_Long>(bytes.size()), 0, &face) != 0 ||
        !FT_IS_SCALABLE(face) || face->units_per_EM == 0) {
      throw InputError("this is not a TrueType or OpenType font with outlines");
    }
  }

  std::string file;
  FT_Library library = nullptr;
  FT_Face face = nullptr;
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
  TextLine line;
  FT_UInt previous = 0;
  for (const char32_t letter : text) {
    const FT_UInt glyph = FT_Get_Char_Index(face, letter);
    if (glyph == 0) line.missing += letter;
    if (FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) != 0) continue;
    FT_Vector kerning{};
    FT_Get_Kerning(face, previous, glyph, FT_KERNING_UNSCALED, &kerning);
    line.width += unit * kerning.x;
    line.glyphs.emplace_back().append(path_of(face->glyph->outline),
                                      {unit, 0, 0, -unit, line.width, 0});
    line.width += unit * face->glyph->metrics.horiAdvance;
    previous = glyph;
  }
  return line;
}

}  // namespace tendril::sim
