#include "raster/src/formats/draw_list/image_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "raster/src/formats/image_codec.h"
#include "raster/src/limits.h"
#include "support/src/base64.h"
#include "support/src/system/files.h"
#include "support/src/text.h"

namespace tendril::raster {
namespace {

// Calls use(name, bytes, place) for each image, and names the image in an error.
template <typename Use>
void for_each_image(const Json& images, const std::filesystem::path& folder, const Use& use) {
  for (const auto& [name, value] : images.get_ref<const Json::object_t&>()) {
    try {
      const std::string& source = text_of(value, "its source");
      if (source.starts_with("data:")) {
        use(name, bytes_of_data_url(source), Place{});
        continue;
      }
      if (source.find("://") != std::string::npos) {
        throw InputError("only files and data: URLs are read; put the image beside the list");
      }
      std::string relative = source;
      std::ranges::replace(relative, '\\', '/');
      const std::filesystem::path file = folder / relative;
      use(name, read_file(file, kMaxDecodedImageBytes), Place{file.string()});
    } catch (const InputError& error) {
      const std::string& file = error.place().file;
      throw InputError(fmt::format("image {}: {}{}{}", shown(name), file, file.empty() ? "" : ": ",
                                   error.cause()));
    }
  }
}

}  // namespace

ImageTable::ImageTable(const Json& images, const std::filesystem::path& folder) {
  if (!images.is_object()) {
    throw InputError(R"("images" must be an object that maps names to files, not )" +
                     shown(images));
  }
  std::size_t decoded_bytes = 0;
  for_each_image(images, folder, [&](const auto&, std::string_view bytes, const Place& place) {
    const PixelSize size = stored_image_size(bytes, place);
    decoded_bytes += sizeof(Color) * size.width * size.height;
    if (decoded_bytes > kMaxDecodedImageBytes) {
      throw InputError("with it, the images are past the limit of 1 GB once decoded");
    }
  });
  for_each_image(images, folder, [&](const auto& name, std::string_view bytes, const Place& place) {
    indices_.emplace(name, textures_.size());
    textures_.emplace_back(decode_image(bytes, place));
    if (!place.file.empty()) files_.emplace_back(place.file);
  });
}

std::uint32_t ImageTable::index_of(const Json& name) const {
  const std::string& text = text_of(name, "an image's name");
  if (const auto found = indices_.find(text); found != indices_.end()) return found->second;
  std::vector<std::string_view> names;
  names.reserve(indices_.size());
  for (const auto& entry : indices_) names.push_back(entry.first);
  throw InputError(
      fmt::format(R"("images" has no image {}{})", shown(name), did_you_mean(text, names)));
}

}  // namespace tendril::raster
