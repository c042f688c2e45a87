#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>

#include "sim/src/assets/font.h"
#include "sim/src/assets/resolver.h"
#include "sim/src/assets/svg/svg_file.h"
#include "sim/src/assets/textures/made_textures.h"

namespace tendril::sim {

// Every answer that a resolver gave while a scene was built. With them it can be built again
// without its files: from a pack, or when input first changes one of an object's settings.
struct Assets : Resolver {
  std::string bytes(const std::string& name) const override;
  StoredImage image(const std::string& name) const override;
  TextLine line(const std::string& font, std::u32string_view text) const override;
  SvgFigure figure(const std::string& name, double side_px) const override;

  std::map<std::string, StoredImage> images;
  std::set<std::pair<std::uint64_t, ImageUse>> decoded;  // by digest
  std::map<std::pair<std::string, std::u32string>, TextLine> lines;
  std::map<std::pair<std::string, double>, SvgFigure> figures;
  MadeTextures textures;
};

// Asks `source`, and keeps its answers.
class AssetRecorder : public Resolver {
 public:
  AssetRecorder(const Resolver& source, Assets& kept) : source_(source), kept_(kept) {}

  std::string bytes(const std::string& name) const override { return source_.bytes(name); }
  StoredImage image(const std::string& name) const override;
  TextLine line(const std::string& font, std::u32string_view text) const override;
  SvgFigure figure(const std::string& name, double side_px) const override;
  std::string locate(const std::string& name) const override { return source_.locate(name); }
  void for_each(int count, const std::function<void(int)>& task) const override {
    source_.for_each(count, task);
  }

 private:
  const Resolver& source_;
  Assets& kept_;
};

}  // namespace tendril::sim
