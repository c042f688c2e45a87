#include "golden/src/tolerance_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "raster/src/limits.h"
#include "sim/src/document/node.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril::golden {
namespace {

using sim::Node;

constexpr int kFarthestPx = 1'000'000;

void check_keys(const Node& node, const std::vector<std::string_view>& keys, const char* example) {
  if (!node.is_map())
    throw InputError(node.place(), fmt::format("expected a map, as in {}", example));
  for (const Node& entry : node.items) {
    if (std::ranges::find(keys, sim::keyword(entry.key)) != keys.end()) continue;
    throw InputError(entry.key_place(), fmt::format(R"(there is no key "{}" here{})", entry.key,
                                                    did_you_mean(entry.key, keys)));
  }
}

int whole_number(const Node& node, std::int64_t least, std::int64_t most) {
  const char* end = node.text.data() + node.text.size();
  int number = 0;
  const auto [stop, error] = std::from_chars(node.text.data(), end, number);
  if (error == std::errc() && stop == end && number >= least && number <= most) return number;
  throw InputError(node.place(), fmt::format("expected a whole number from {} to {}", least, most));
}

PixelRect rect_of(const Node& node) {
  if (!node.is_list() || node.items.size() != 4) {
    throw InputError(node.place(), "expected masks as [[x, y, width, height], ...]");
  }
  return {whole_number(node.items[0], -kFarthestPx, kFarthestPx),
          whole_number(node.items[1], -kFarthestPx, kFarthestPx),
          whole_number(node.items[2], 1, kFarthestPx), whole_number(node.items[3], 1, kFarthestPx)};
}

void read_allowance(const Node& node, Tolerance& tolerance) {
  if (!node.is_scalar()) check_keys(node, {"levels", "pixels"}, "{ levels: 2, pixels: 10 }");
  const Node* levels = node.is_scalar() ? &node : node.find("levels");
  if (levels != nullptr) tolerance.levels = whole_number(*levels, 0, 255);
  if (const Node* pixels = node.find("pixels"))
    tolerance.pixels = whole_number(*pixels, 0, raster::kMaxPixels);
}

}  // namespace

std::filesystem::path tolerance_file_of(const std::filesystem::path& expected_picture) {
  return expected_picture.string() + ".yaml";
}

Tolerance tolerance_beside(const std::filesystem::path& expected_picture, Tolerance usual) {
  const std::filesystem::path file = tolerance_file_of(expected_picture);
  if (std::error_code absent; !std::filesystem::exists(file, absent)) return usual;
  const Node root = sim::parse_yaml(read_file(file, sim::kMaxSceneBytes), file.string());
  if (root.is_null()) return usual;
  check_keys(root, {"tolerance", "mask", "ignore_antialiasing"}, "mask: [[0, 0, 80, 20]]");
  if (const Node* allowance = root.find("tolerance")) read_allowance(*allowance, usual);
  if (const Node* masks = root.find("mask")) {
    if (masks->is_list() && (masks->items.empty() || masks->items[0].is_list())) {
      std::ranges::transform(masks->items, std::back_inserter(usual.masks), rect_of);
    } else {
      usual.masks.push_back(rect_of(*masks));
    }
  }
  if (const Node* flag = root.find("ignore_antialiasing")) {
    const std::string word = lower_case(flag->text);
    if (word != "true" && word != "false")
      throw InputError(flag->place(), "expected true or false");
    usual.ignore_antialiasing = word == "true";
  }
  return usual;
}

}  // namespace tendril::golden
