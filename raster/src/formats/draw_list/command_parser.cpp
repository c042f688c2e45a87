#include "raster/src/formats/draw_list/command_parser.h"

#include <fmt/core.h>
#include <tendril/error.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "raster/src/limits.h"
#include "raster/src/record/vocabulary.h"
#include "support/src/text.h"

namespace tendril::raster {
namespace {

// A command takes `numbers` numbers, then `others` arguments, then perhaps `optional` more.
struct Signature {
  std::string_view name;
  Op op;
  std::size_t numbers = 0;
  std::size_t others = 0;
  std::size_t optional = 0;
};

// The commonest come first.
constexpr Signature kSignatures[] = {
    {"lineTo", Op::kLineTo, 2},
    {"moveTo", Op::kMoveTo, 2},
    {"quadraticCurveTo", Op::kQuadraticTo, 4},
    {"bezierCurveTo", Op::kCubicTo, 6},
    {"beginPath", Op::kBeginPath},
    {"closePath", Op::kClosePath},
    {"arc", Op::kArc, 5, 0, 1},
    {"arcTo", Op::kArcTo, 5},
    {"ellipse", Op::kEllipse, 7, 0, 1},
    {"rect", Op::kRect, 4},
    {"roundRect", Op::kRoundRect, 4, 0, 1},
    {"fill", Op::kFill, 0, 0, 1},
    {"clip", Op::kClip, 0, 0, 1},
    {"stroke", Op::kStroke},
    {"fillRect", Op::kFillRect, 4},
    {"strokeRect", Op::kStrokeRect, 4},
    {"clearRect", Op::kClearRect, 4},
    {"fillStyle", Op::kFillStyle, 0, 1},
    {"strokeStyle", Op::kStrokeStyle, 0, 1},
    {"save", Op::kSave},
    {"restore", Op::kRestore},
    {"translate", Op::kTranslate, 2},
    {"rotate", Op::kRotate, 1},
    {"scale", Op::kScale, 2},
    {"transform", Op::kTransform, 6},
    {"setTransform", Op::kSetTransform, 6},
    {"resetTransform", Op::kResetTransform},
    {"drawImage", Op::kDrawImage},  // see `numbers_among`
    {"drawMesh", Op::kDrawMesh, 0, 1},
    {"globalAlpha", Op::kGlobalAlpha, 1},
    {"globalCompositeOperation", Op::kComposite, 0, 1},
    {"imageSmoothingEnabled", Op::kSmoothing, 0, 1},
    {"spriteEdgesEnabled", Op::kSpriteEdges, 0, 1},
    {"ditheringEnabled", Op::kDithering, 0, 1},
    {"shadowColor", Op::kShadowColor, 0, 1},
    {"shadowBlur", Op::kShadowBlur, 1},
    {"shadowOffsetX", Op::kShadowOffsetX, 1},
    {"shadowOffsetY", Op::kShadowOffsetY, 1},
    {"filter", Op::kFilter, 0, 1},
    {"lineWidth", Op::kLineWidth, 1},
    {"lineCap", Op::kLineCap, 0, 1},
    {"lineJoin", Op::kLineJoin, 0, 1},
    {"miterLimit", Op::kMiterLimit, 1},
    {"setLineDash", Op::kLineDash, 0, 1},
    {"lineDashOffset", Op::kLineDashOffset, 1},
    {"beginLayer", Op::kBeginLayer},
    {"endLayer", Op::kEndLayer},
    {"beginBloom", Op::kBeginBloom, 3},
    {"beginRipple", Op::kBeginRipple, 1, 1},
    {"drawDots", Op::kDrawDots, 0, 1},
    {"illuminate", Op::kIlluminate, 0, 1},
};

constexpr std::string_view kUnsupportedBlendModes[] = {"normal", "clear"};

const Signature& signature_of(const Json& command) {
  if (!command.is_array() || command.empty() || !command[0].is_string()) {
    throw InputError(R"(a command must be an array that starts with its name, as ["fill"], not )" +
                     shown(command));
  }
  const std::string_view name = command[0].get_ref<const std::string&>();
  const auto* found = std::ranges::find(kSignatures, name, &Signature::name);
  if (found != std::end(kSignatures)) return *found;
  std::array<std::string_view, std::size(kSignatures)> names;
  std::ranges::transform(kSignatures, names.begin(), &Signature::name);
  throw InputError("there is no such command" + did_you_mean(name, names));
}

// Also checks how many arguments there are.
std::span<const Json> numbers_among(std::span<const Json> arguments, const Signature& signature) {
  const std::size_t count = arguments.size();
  if (signature.op == Op::kDrawImage) {
    if (count == 3 || count == 5 || count == 9) return arguments.subspan(1);
    throw InputError(
        fmt::format("it takes an image's name and 2, 4 or 8 numbers, not {} arguments", count));
  }
  const std::size_t least = signature.numbers + signature.others;
  const std::size_t most = least + signature.optional;
  if (count >= least && count <= most) return arguments.first(signature.numbers);
  throw InputError(fmt::format("it takes {}{} argument{}, not {}",
                               least < most ? fmt::format("{} or ", least) : "", most,
                               most == 1 ? "" : "s", count));
}

void check_radius(double radius) {
  if (radius < 0) throw InputError(fmt::format("a radius must not be negative, as {} is", radius));
}

template <typename T>
std::optional<std::uint32_t> appended(std::vector<T>& table, std::optional<T> entry) {
  if (!entry) return std::nullopt;
  table.push_back(std::move(*entry));
  return static_cast<std::uint32_t>(table.size() - 1);
}

}  // namespace

void CommandParser::add(const Json& command) {
  const Signature& signature = signature_of(command);
  const Arguments arguments = Arguments(command.get_ref<const Json::array_t&>()).subspan(1);
  const std::size_t first = list_.numbers.size();
  for (const Json& number : numbers_among(arguments, signature)) {
    list_.numbers.push_back(number_of(number, "an argument"));
  }
  if (signature.op == Op::kRoundRect) {
    for (const Point radius : radii_of(arguments.size() > 4 ? arguments[4] : Json(0)))
      list_.numbers.insert(list_.numbers.end(), {radius.x, radius.y});
  }
  const std::span<const double> numbers = std::span(list_.numbers).subspan(first);
  const bool finite = all_finite(numbers);
  // An unknown image is refused wherever it would have been drawn.
  const bool checked = finite || signature.op == Op::kDrawImage;
  const Operand operand = checked ? operand_of(signature.op, arguments, numbers) : std::nullopt;
  if (!finite) warn_("a number is not finite");
  const auto count = static_cast<std::uint8_t>(numbers.size());
  list_.commands.push_back(
      {finite && operand ? signature.op : Op::kIgnored, count, operand.value_or(0)});
}

CommandParser::Operand CommandParser::operand_of(Op op, Arguments arguments,
                                                 std::span<const double> numbers) {
  switch (op) {
    case Op::kSave:
    case Op::kRestore:
    case Op::kBeginLayer:
    case Op::kEndLayer:
      return nest(op);
    case Op::kBeginBloom:
      return nest(Op::kBeginLayer);
    case Op::kBeginRipple:
      nest(Op::kBeginLayer);
      return appended(list_.ripples, std::optional(ripple_of(numbers[0], arguments[1])));
    case Op::kDrawDots:
      return appended(list_.dots, std::optional(dots_of(arguments[0])));
    case Op::kIlluminate:
      return appended(list_.lightings, std::optional(lighting_of(arguments[0])));
    case Op::kGlobalAlpha:
      return numbers[0] >= 0 && numbers[0] <= 1 ? 0 : ignore("the alpha is not from 0 to 1");
    case Op::kLineWidth:
    case Op::kMiterLimit:
      return numbers[0] > 0 ? 0 : ignore("the value is not above 0");
    case Op::kComposite:
      if (find_keyword(text_of(arguments[0], "the value"), kUnsupportedBlendModes)) {
        throw InputError(fmt::format("the blend mode {} is not supported", shown(arguments[0])));
      }
      return keyword_or_ignore(arguments[0], kCompositeNames);
    case Op::kLineCap:
      return keyword_or_ignore(arguments[0], kLineCapNames);
    case Op::kLineJoin:
      return keyword_or_ignore(arguments[0], kLineJoinNames);
    case Op::kSmoothing:
    case Op::kSpriteEdges:
    case Op::kDithering:
      return flag_of(arguments[0], "the value");
    case Op::kEllipse:
      check_radius(numbers[3]);
      [[fallthrough]];
    case Op::kArc:
      check_radius(numbers[2]);
      return arguments.size() > numbers.size() && flag_of(arguments.back(), "the last argument");
    case Op::kRoundRect:
      check_radius(std::ranges::min(numbers.subspan(4)));
      return 0;
    case Op::kShadowBlur:
      return numbers[0] >= 0 ? 0 : ignore("the blur is negative");
    case Op::kShadowColor:
      if (const auto color = parse_color(text_of(arguments[0], "the value")))
        return std::bit_cast<std::uint32_t>(*color);
      return ignore(shown(arguments[0]) + " is not a CSS colour");
    case Op::kFilter:
      return appended(list_.blurs_px, blur_of(arguments[0], warn_));
    case Op::kArcTo:
      check_radius(numbers[4]);
      return 0;
    case Op::kFill:
    case Op::kClip:
      return arguments.empty() ? 0 : keyword_of(arguments[0], "the fill rule", kFillRuleNames);
    case Op::kLineDash:
      return add_dashes(arguments[0]);
    case Op::kFillStyle:
    case Op::kStrokeStyle:
      return appended(list_.paints, paint_of(arguments[0], images_, warn_));
    case Op::kDrawImage:
      return images_.index_of(arguments[0]);
    case Op::kDrawMesh:
      return appended(list_.meshes, std::optional(mesh_of(arguments[0], images_, warn_)));
    default:
      return 0;
  }
}

// The operand of endLayer is the count of saves that were left open inside the layer.
CommandParser::Operand CommandParser::nest(Op op) {
  const int saves_here = open_saves_.back();
  if (op == Op::kSave) {
    if (std::reduce(open_saves_.begin(), open_saves_.end()) == kMaxSaveNesting) {
      throw InputError("saves are nested past the limit of 1,024; is a restore missing?");
    }
    ++open_saves_.back();
  } else if (op == Op::kRestore) {
    if (saves_here == 0) return ignore("there is no save to go back to");
    --open_saves_.back();
  } else if (op == Op::kBeginLayer) {
    if (std::ssize(open_saves_) > kMaxLayerNesting) {
      throw InputError("layers are nested past the limit of 32; is an endLayer missing?");
    }
    open_saves_.push_back(0);
  } else {
    if (!layer_is_open()) throw InputError("there is no beginLayer for it to end");
    open_saves_.pop_back();
  }
  return saves_here;
}

CommandParser::Operand CommandParser::keyword_or_ignore(const Json& value, Keywords keywords) {
  const std::string& word = text_of(value, "the value");
  if (const Operand index = find_keyword(word, keywords)) return index;
  return ignore(shown(value) + " is not one of its values" + did_you_mean(word, keywords));
}

CommandParser::Operand CommandParser::add_dashes(const Json& value) {
  std::vector<double> dashes = numbers_of(value, "the dash list");
  if (!all_finite(dashes) || std::ranges::any_of(dashes, [](double dash) { return dash < 0; })) {
    return ignore("a dash is negative or not finite");
  }
  return appended(list_.dashes, std::optional(std::move(dashes)));
}

CommandParser::Operand CommandParser::ignore(const std::string& cause) {
  warn_(cause);
  return std::nullopt;
}

}  // namespace tendril::raster
