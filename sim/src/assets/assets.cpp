#include "sim/src/assets/assets.h"

namespace tendril::sim {
namespace {

constexpr const char* kMissing = "this was not packed with the scene";

template <typename Map>
const typename Map::mapped_type& answer_in(const Map& answers,
                                           const typename Map::key_type& question) {
  const auto found = answers.find(question);
  if (found == answers.end()) throw InputError(kMissing);
  return found->second;
}

template <typename Map, typename Ask>
const typename Map::mapped_type& kept_in(Map& answers, const typename Map::key_type& question,
                                         const Ask& ask) {
  const auto found = answers.find(question);
  return (found != answers.end() ? found : answers.emplace(question, ask()).first)->second;
}

}  // namespace

std::string Assets::bytes(const std::string& /*name*/) const { throw InputError(kMissing); }

StoredImage Assets::image(const std::string& name) const { return answer_in(images, name); }

TextLine Assets::line(const std::string& font, std::u32string_view text) const {
  return answer_in(lines, {font, std::u32string(text)});
}

SvgFigure Assets::figure(const std::string& name, double side_px) const {
  return answer_in(figures, {name, side_px});
}

StoredImage AssetRecorder::image(const std::string& name) const {
  const StoredImage& stored = kept_in(kept_.images, name, [&] { return source_.image(name); });
  return {stored.size, stored.digest,
          [this, &stored](ImageUse use) {
            kept_.decoded.emplace(stored.digest, use);
            return stored.decode(use);
          },
          stored.warning};
}

TextLine AssetRecorder::line(const std::string& font, std::u32string_view text) const {
  return kept_in(kept_.lines, {font, std::u32string(text)},
                 [&] { return source_.line(font, text); });
}

SvgFigure AssetRecorder::figure(const std::string& name, double side_px) const {
  return kept_in(kept_.figures, {name, side_px}, [&] { return source_.figure(name, side_px); });
}

}  // namespace tendril::sim
