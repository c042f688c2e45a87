#include "sim/src/kinds/hydra/genome.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "sim/src/assets/font.h"
#include "sim/src/assets/svg/svg_file.h"
#include "sim/src/geometry/islands.h"
#include "sim/src/geometry/svg_path.h"
#include "sim/src/kinds/hydra/drawings.h"
#include "sim/src/model/build_context.h"
#include "support/src/text.h"

namespace tendril::sim::hydra {
namespace {

constexpr double kGenomeFlatnessPx = 0.05;
constexpr double kShareOfScene = 0.6;
constexpr double kSproutShare = 0.6;
constexpr std::u32string_view kDefaultLetters = U"AKRSY&";
constexpr std::u32string_view kFontLetters = U"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
// What these count for against the scene's limit. Finding a shape's foot takes milliseconds.
constexpr double kVerticesPerHydra = 2'000;
constexpr double kVerticesPerShape = 8'000;

bool is_path_data(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\n");
  if (start == std::string_view::npos || (text[start] != 'M' && text[start] != 'm')) return false;
  const std::size_t next = text.find_first_not_of(" \t\n,", start + 1);
  return next != std::string_view::npos &&
         std::string_view("0123456789+-.").find(text[next]) != std::string_view::npos;
}

Figure figure_of(const Path& path) {
  const std::vector<Polygon> polygons = flatten_path(path, kGenomeFlatnessPx);
  check_intricacy(polygons);
  return filled(polygons);
}

// Flattened at the size at which silhouettes are kept.
std::shared_ptr<const Silhouette> silhouette_of(Path path) {
  const Bounds bounds = bounds_of(path.points());
  if (longer_side(bounds) > 1e-6) path.transform(fitting(bounds, Silhouette::kSidePx));
  return std::make_shared<const Silhouette>(standing(figure_of(path)));
}

// Of those that the font has.
std::vector<Path> glyphs_of(const Resolver& files, const std::string& font,
                            std::u32string_view letters) {
  files.line(font, {});  // a broken font is refused even if nothing is set in it
  std::vector<Path> glyphs;
  for (const char32_t letter : letters) {
    const TextLine line = files.line(font, {&letter, 1});
    if (line.missing.empty() && !line.glyphs.empty() && !line.glyphs.front().empty())
      glyphs.push_back(line.glyphs.front());
  }
  return glyphs;
}

Silhouettes silhouettes_of(const std::vector<Path>& glyphs) {
  Silhouettes shapes;
  for (const Path& glyph : glyphs) shapes.push_back(silhouette_of(glyph));
  return shapes;
}

// Every hydra of a scene asks for the same ones. An older pack may hold other outlines.
Silhouettes default_letters(const Resolver& files) {
  const std::vector<Path> glyphs = glyphs_of(files, "", kDefaultLetters);
  static const std::pair first(glyphs, silhouettes_of(glyphs));
  const auto is_same = [](const Path& a, const Path& b) {
    return std::ranges::equal(a.verbs(), b.verbs()) && std::ranges::equal(a.points(), b.points());
  };
  return std::ranges::equal(glyphs, first.first, is_same) ? first.second : silhouettes_of(glyphs);
}

class ShapeReader {
 public:
  ShapeReader(const Settings& hydra, BuildContext& build) : hydra_(hydra), build_(build) {}

  // All that the `shape` of a hydra or of an entry in its library stands for.
  const Silhouettes& read(const Settings& owner) {
    Silhouettes& shapes = known_[owner.get(kHydra.shape)];
    if (shapes.empty()) shapes = load(owner);
    return shapes;
  }

  Silhouettes default_library() {
    Silhouettes shapes = all_drawings();
    const Silhouettes letters =
        hydra_.has(kHydra.font) ? glyphs(kDefaultLetters) : default_letters(build_.files());
    shapes.insert(shapes.end(), letters.begin(), letters.end());
    return shapes;
  }

  // In the hydra's `font`.
  Silhouettes glyphs(std::u32string_view letters) {
    const Resolver& files = build_.files();
    if (!hydra_.has(kHydra.font)) return counted(silhouettes_of(glyphs_of(files, "", letters)));
    return counted(files.blaming(hydra_, kHydra.font, [&] {
      return silhouettes_of(glyphs_of(files, hydra_.get(kHydra.font), letters));
    }));
  }

  template <typename Use>
  static std::invoke_result_t<Use, Path> with_path(const Settings& owner, const Use& use) {
    try {
      return use(parse_svg_path(owner.get(kHydra.shape)));
    } catch (const InputError& error) {
      owner.fail(kHydra.shape, R"(the path data in "shape" will not do: )" + error.cause());
    }
  }

 private:
  Silhouettes load(const Settings& owner) {
    const std::string& text = owner.get(kHydra.shape);
    const std::string name = lower_case(text);
    if (name.ends_with(".svg")) {
      return counted({build_.files().blaming(owner, kHydra.shape, [&] {
        const auto [figure, warning] = build_.files().figure(text, Silhouette::kSidePx);
        if (!warning.empty()) build_.warn(owner.place(kHydra.shape), text + ": " + warning);
        return std::make_shared<const Silhouette>(standing(figure));
      })});
    }
    if (name.ends_with(".ttf") || name.ends_with(".otf")) {
      return counted(build_.files().blaming(owner, kHydra.shape, [&] {
        Silhouettes shapes = silhouettes_of(glyphs_of(build_.files(), text, kFontLetters));
        if (shapes.empty()) {
          throw InputError(
              R"(the font has no capitals or digits; name it as "font", and its characters here)");
        }
        return shapes;
      }));
    }
    if (is_path_data(text))
      return counted({with_path(owner, [](const Path& path) { return silhouette_of(path); })});
    if (const std::u32string letters = code_points(text); letters.size() == 1) {
      Silhouettes shapes = glyphs(letters);
      if (!shapes.empty()) return shapes;
      owner.fail(
          kHydra.shape,
          fmt::format(R"({} has no outline for U+{:04X}; name a "font" that has)",
                      hydra_.has(kHydra.font) ? hydra_.get(kHydra.font) : "the built-in font",
                      static_cast<std::uint32_t>(letters.front())));
    }
    if (name == "drawings") return all_drawings();
    if (auto drawing = find_drawing(name)) return {std::move(drawing)};
    const std::string cure = suggest(name, drawing_names(), "drawings");
    owner.fail(kHydra.shape,
               (text.empty() ? "the shape is empty" : "there is no shape " + in_quotes(text)) +
                   (cure.ends_with('?') ? cure
                                        : "; give path data such as M 0 0 H 90 V 90 Z, one "
                                          "character, an SVG or font file, or one of " +
                                              list_of(drawing_names())));
  }

  Silhouettes counted(Silhouettes shapes) {
    build_.reserve_vertices(hydra_, kVerticesPerShape * static_cast<double>(shapes.size()));
    return shapes;
  }

  const Settings& hydra_;
  BuildContext& build_;
  std::map<std::string, Silhouettes> known_;
};

// Path data stays where it is, and `size` scales it about its centre.
Figure own_figure(const Settings& settings, Path path) {
  const Bounds bounds = bounds_of(path);
  if (settings.has(kHydra.size) && longer_side(bounds) > 1e-6) {
    path.transform(Transform::translation(centre_of(bounds)) *
                   fitting(bounds, settings.get(kHydra.size)));
  }
  Figure figure = figure_of(path);
  if (figure.empty()) throw InputError("it encloses no area");
  if (std::ranges::all_of(islands_of(figure), is_sliver))
    throw InputError(R"(it is too small or too thin to cut; give it a larger "size")");
  return figure;
}

}  // namespace

Genome read_genome(Settings& settings, BuildContext& build) {
  const Point corner = build.scene_size();
  const double usual_size_px = std::max(8.0, kShareOfScene * std::min(corner.x, corner.y));
  build.reserve_vertices(settings, kVerticesPerHydra);
  ShapeReader reader(settings, build);
  reader.glyphs({});  // to refuse a broken font

  Genome genome;
  const std::string shape = settings.has(kHydra.shape) ? settings.get(kHydra.shape) : "";
  if (is_path_data(shape) && !lower_case(shape).ends_with(".svg")) {
    genome.figure = ShapeReader::with_path(
        settings, [&](const Path& path) { return own_figure(settings, path); });
    settings.assume(kHydra.at, Point());
    settings.assume(kHydra.size, longer_side(bounds_of(genome.figure)));
  } else if (settings.has(kHydra.shape)) {
    genome.firsts = reader.read(settings);
  }
  settings.assume(kHydra.at, corner / 2);
  settings.assume(kHydra.size, usual_size_px);
  settings.assume(kHydra.sprout_size, std::max(8.0, kSproutShare * settings.get(kHydra.size)));

  if (settings.has(kHydra.library)) {
    for (const Settings& entry : settings.get(kHydra.library)) {
      const Silhouettes& shapes = reader.read(entry);
      genome.library.insert(genome.library.end(), shapes.begin(), shapes.end());
    }
    if (genome.library.empty())
      settings.fail(kHydra.library, R"("library" is empty; name a shape in it, or leave it out)");
  } else {
    genome.library = reader.default_library();
  }
  if (!settings.has(kHydra.shape)) genome.firsts = genome.library;
  genome.size_px = settings.get(kHydra.size);
  genome.sprout_size_px = settings.get(kHydra.sprout_size);
  genome.room = {-settings.get(kHydra.at), corner - settings.get(kHydra.at)};
  return genome;
}

std::uint64_t digest_of(const Genome& genome) {
  Hasher hasher;
  for (const Silhouettes* shapes : {&genome.firsts, &genome.library}) {
    for (const auto& shape : *shapes) hasher.add(hash_of(shape->figure));
  }
  hasher.add(genome.room);
  return hasher.value();
}

}  // namespace tendril::sim::hydra
