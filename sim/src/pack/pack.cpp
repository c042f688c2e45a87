// After the header come the release that wrote it, the document, and then the images, lines of text
// and figures, each list led by its length. Stored packs must go on opening: a change to any of
// this raises kVersion, and keeps the reading of those before.

#include "sim/src/pack/pack.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "raster/src/limits.h"
#include "sim/src/assets/assets.h"
#include "sim/src/load/build_scene.h"
#include "sim/src/pack/bytes.h"
#include "sim/src/pack/packed_image.h"
#include "support/src/text.h"
#include "support/src/version.h"

namespace tendril::sim {
namespace {

constexpr std::string_view kMagic = "TENDRIL\x1a";
constexpr std::uint32_t kVersion = 1;
constexpr int kDeepestNode = 4 * raster::kMaxFileNesting;

// Packs store these as numbers.
static_assert(static_cast<int>(Node::Type::kMap) == 3 && static_cast<int>(Origin::kOverride) == 3 &&
              static_cast<int>(Path::Verb::kClose) == 4);

// Follows the magic.
struct Header {
  std::uint32_t version = kVersion;
  std::uint32_t body_bytes = 0;
  std::uint64_t checksum = 0;
};
constexpr std::size_t kBodyStart = kMagic.size() + sizeof(Header);

class PackWriter : ByteWriter {
 public:
  std::string write(const Node& document, const Assets& assets) && {
    bytes = kMagic;
    fixed(Header{});
    text(version());
    node(document);
    whole(assets.images.size());
    std::map<std::uint64_t, std::size_t> numbers;  // a file may go by several names
    for (const auto& [name, stored] : assets.images) {
      text(name);
      const auto [known, is_new] = numbers.emplace(stored.digest, numbers.size());
      whole(known->second);
      if (!is_new) continue;
      whole(stored.size.width);
      whole(stored.size.height);
      for (const ImageUse use : {ImageUse::kPicture, ImageUse::kData})
        text(assets.decoded.contains({stored.digest, use}) ? packed_image(stored.decode(use)) : "");
    }
    whole(assets.lines.size());
    for (const auto& [question, line] : assets.lines) {
      text(question.first);
      letters(question.second);
      whole(line.glyphs.size());
      for (const Path& glyph : line.glyphs) path(glyph);
      fixed(line.width);
      letters(line.missing);
    }
    whole(assets.figures.size());
    for (const auto& [question, drawing] : assets.figures) {
      text(question.first);
      fixed(question.second);
      whole(drawing.figure.size());
      for (const Polygon& ring : drawing.figure) {
        whole(ring.size());
        for (const Point point : ring) fixed(point);
      }
    }
    if (bytes.size() > INT32_MAX) throw InputError("the pack would be past the limit of 2 GB");
    seal(bytes);
    return std::move(bytes);
  }

 private:
  void node(const Node& value) {
    whole(static_cast<unsigned>(value.type));
    whole(static_cast<unsigned>(value.origin));
    whole(value.layer);
    whole(value.quoted ? 1 : 0);
    text(value.key);
    text(value.text);
    // Messages name a value's file and line, but not the author's folders.
    const std::string file =
        value.file ? value.file->substr(value.file->find_last_of("/\\") + 1) : "";
    const auto [known, is_new] = files_.emplace(without_stray_bytes(file), files_.size());
    whole(known->second);
    if (is_new) text(known->first);
    whole(value.line);
    whole(value.column);
    whole(value.items.size());
    for (const Node& item : value.items) node(item);
  }

  void letters(std::u32string_view all) {
    whole(all.size());
    for (const char32_t letter : all) whole(letter);
  }

  void path(const Path& outline) {
    whole(outline.verbs().size());
    for (const Path::Verb verb : outline.verbs()) fixed(verb);
    for (const Point point : outline.points()) fixed(point);
  }

  std::map<std::string, std::size_t> files_;
};

class PackReader : ByteReader {
 public:
  explicit PackReader(std::string_view body) : ByteReader{body} {}

  Scene read(Kinds kinds) && {
    const std::string release = words();
    Node document = node(0);
    Assets assets;
    std::vector<StoredImage> images;
    for (int left = count(); left > 0; --left) {
      const std::string name = words();
      const std::size_t known = whole(images.size());
      if (known == images.size()) images.push_back(image());
      assets.images[name] = images[known];
    }
    for (int left = count(); left > 0; --left) {
      const std::string font = words();
      TextLine& line = assets.lines[{font, letters()}];
      for (int glyphs = count(); glyphs > 0; --glyphs) line.glyphs.push_back(path());
      line.width = number();
      line.missing = letters();
    }
    for (int left = count(); left > 0; --left) {
      const std::string name = words();
      Figure& figure = assets.figures[{name, number()}].figure;
      for (int rings = count(); rings > 0; --rings) {
        Polygon& ring = figure.emplace_back();
        for (int points = count(); points > 0; --points) ring.push_back(point());
        if (ring.size() < 3) refuse_as_damaged("a figure has no area");
      }
    }
    if (!rest.empty() || !document.is_map()) refuse_as_damaged("it is not laid out as a pack is");
    try {
      return build_scene(std::move(document), kinds, assets);
    } catch (const InputError& error) {
      if (release == version()) throw;
      throw InputError(error.place(), fmt::format("{}; Tendril {} packed this, and this is {}",
                                                  error.cause(), release, version()));
    }
  }

 private:
  std::string words() {
    const std::string_view all = text();
    if (without_stray_bytes(all) != all) refuse_as_damaged("some text is not UTF-8");
    return std::string(all);
  }

  double number() {
    const auto value = fixed<double>();
    if (std::isnan(value) || std::abs(value) > kFarPx)
      refuse_as_damaged("a number is out of range");
    return value;
  }

  Point point() {
    const double x = number();
    return {x, number()};
  }

  Node node(int depth) {
    if (depth > kDeepestNode) refuse_as_damaged("it is nested too deeply");
    Node value;
    value.type = static_cast<Node::Type>(whole(static_cast<unsigned>(Node::Type::kMap)));
    value.origin = static_cast<Origin>(whole(static_cast<unsigned>(Origin::kOverride)));
    value.layer = whole();
    value.quoted = whole(1) == 1;
    value.key = words();
    value.text = words();
    const std::size_t file = whole(files_.size());
    if (file == files_.size()) files_.push_back(std::make_shared<const std::string>(words()));
    value.file = files_[file];
    value.line = value.key_line = whole(INT32_MAX / 2);
    value.column = value.key_column = whole(INT32_MAX / 2);
    for (int left = count(); left > 0; --left) value.items.push_back(node(depth + 1));
    return value;
  }

  StoredImage image() {
    StoredImage stored;
    stored.size.width = whole(raster::kMaxSidePx);
    stored.size.height = whole(raster::kMaxSidePx);
    const auto uses = std::make_shared<std::array<std::string, 2>>();
    Hasher hasher;
    hasher.add(stored.size);
    for (std::string& coded : *uses) hasher.add_all(coded = text());
    stored.digest = hasher.value();
    stored.decode = [uses, size = stored.size](ImageUse use) {
      return unpacked_image((*uses)[use == ImageUse::kData ? 1 : 0], size);
    };
    return stored;
  }

  std::u32string letters() {
    std::u32string all;
    for (int left = count(); left > 0; --left) all += static_cast<char32_t>(whole());
    return all;
  }

  Path path() {
    Path outline;
    for (const char code : text()) {
      const auto verb = static_cast<Path::Verb>(code);
      if (verb > Path::Verb::kClose) refuse_as_damaged("an outline has an unknown step");
      if (verb == Path::Verb::kClose) {
        outline.close();
        continue;
      }
      const Point first = point();
      if (verb == Path::Verb::kMove) outline.move_to(first);
      if (verb == Path::Verb::kLine) outline.line_to(first);
      if (verb == Path::Verb::kQuadratic) outline.quadratic_to(first, point());
      if (verb != Path::Verb::kCubic) continue;
      const Point second = point();
      outline.cubic_to(first, second, point());
    }
    return outline;
  }

  std::vector<std::shared_ptr<const std::string>> files_;
};

}  // namespace

std::string pack_of(Node document, Kinds kinds, const Resolver& files) {
  std::erase_if(document.items, [](const Node& entry) {
    return keyword(entry.key) == kScene.tests.name || keyword(entry.key) == kScene.define.name;
  });
  const Scene scene = build_scene(document, kinds, files);
  return PackWriter().write(document, *SceneData::of(scene).assets);
}

void seal(std::string& pack) {
  if (pack.size() < kBodyStart) return;
  Header header;
  std::memcpy(&header, &pack[kMagic.size()], sizeof header);
  header.body_bytes = static_cast<std::uint32_t>(pack.size() - kBodyStart);
  header.checksum = hash_bytes(std::string_view(pack).substr(kBodyStart));
  std::memcpy(&pack[kMagic.size()], &header, sizeof header);
}

Scene unpack(std::string_view pack, Kinds kinds) {
  if (!pack.starts_with(kMagic))
    throw InputError(
        "this is not a Tendril pack; make one with: tendril pack SCENE -o NAME.tendril");
  ByteReader reader{pack.substr(kMagic.size())};
  const auto header = reader.fixed<Header>();
  if (header.version > kVersion) {
    throw InputError(
        fmt::format("this pack is in version {} of the format, which needs a newer Tendril than {}",
                    header.version, version()));
  }
  if (header.body_bytes != reader.rest.size())
    refuse_as_damaged(fmt::format("it has {} bytes, and should have {}", pack.size(),
                                  std::uint64_t{header.body_bytes} + kBodyStart));
  if (header.version == 0 || header.checksum != hash_bytes(reader.rest))
    refuse_as_damaged("its checksum is wrong");
  return PackReader(reader.rest).read(kinds);
}

}  // namespace tendril::sim
