// A draw list once parsed: flat, typed and checked, with its colours parsed and images decoded.

#pragma once

#include <tendril/raster/atmosphere.h>
#include <tendril/raster/mesh.h>
#include <tendril/raster/paint.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tendril::raster {

inline constexpr int kDrawListVersion = 1;

enum class Op : std::uint8_t {
  kIgnored,
  kSave,
  kRestore,
  kBeginLayer,
  kBeginBloom,
  kBeginRipple,
  kEndLayer,
  kGlobalAlpha,
  kComposite,
  kSmoothing,
  kSpriteEdges,
  kDithering,
  kShadowColor,
  kShadowBlur,
  kShadowOffsetX,
  kShadowOffsetY,
  kFilter,
  kTranslate,
  kRotate,
  kScale,
  kTransform,
  kSetTransform,
  kResetTransform,
  kBeginPath,
  kClosePath,
  kMoveTo,
  kLineTo,
  kQuadraticTo,
  kCubicTo,
  kArc,
  kArcTo,
  kEllipse,
  kRect,
  kRoundRect,
  kFill,
  kClip,
  kStroke,
  kFillRect,
  kStrokeRect,
  kClearRect,
  kLineWidth,
  kLineCap,
  kLineJoin,
  kMiterLimit,
  kLineDash,
  kLineDashOffset,
  kFillStyle,
  kStrokeStyle,
  kDrawImage,
  kDrawMesh,
  kDrawDots,
  kIlluminate,
};

struct Command {
  Op op = Op::kIgnored;
  std::uint8_t number_count = 0;  // it takes this many of `numbers`, after the command before it
  std::uint32_t operand =
      0;  // a flag, a colour, an enumerator, or an index into the table for its kind
};

struct MeshCall {
  std::shared_ptr<const Mesh> mesh;
  std::optional<MeshTexture> texture;
};

struct DrawCommands {
  std::string file;
  PixelSize size;
  std::vector<Command> commands;  // one for each in the file
  std::vector<double> numbers;
  std::vector<Paint> paints{Color{}};                              // the first is the default
  std::vector<std::vector<double>> dashes{std::vector<double>()};  // likewise
  std::vector<double> blurs_px;
  std::vector<Texture> textures;
  std::vector<std::filesystem::path> image_files;  // those of them that are not inside the list
  std::vector<MeshCall> meshes;
  std::vector<Dots> dots;
  std::vector<Lighting> lightings;
  std::vector<Ripple> ripples;
  std::vector<std::string> warnings;  // lines for standard error
};

// Throws InputError.
DrawCommands read_draw_commands(const std::filesystem::path& file);
// Likewise, from the bytes of `file`. Images are still read from beside it.
DrawCommands parse_draw_commands(std::string bytes, const std::filesystem::path& file);

// Whether the name ends in .draw.json.
bool has_draw_list_name(const std::filesystem::path& file);
// By its name, or as a .json file that mentions "tendril_draw".
bool is_draw_list(const std::filesystem::path& file);

}  // namespace tendril::raster
