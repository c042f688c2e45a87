// Draws a mesh with holes, separate pieces or overlaps. Each pixel sums its triangles' exact areas
// and their colours by area, and is composited once, so shared edges leave no seam. Where triangles
// overlap inside a pixel, the part that they share is composited twice, and the rest once.

#pragma once

#include <array>
#include <optional>
#include <utility>

#include "raster/src/draw/destination.h"
#include "raster/src/draw/layered_mesh.h"
#include "raster/src/draw/mesh_shader.h"
#include "raster/src/draw/pixel_part.h"
#include "raster/src/prepare/batch.h"

namespace tendril::raster {

class LooseMeshPainter {
 public:
  void reserve(int width);

  // `cells` is zero, and is left so.
  void draw(const PreparedItem& mesh, const PixelBox& allowed, const Destination& destination,
            MeshShader& shader, std::int32_t* cells);

 private:
  using Channels = std::array<std::int32_t, 4>;  // each times its area

  struct Sum {
    PixelPart part;
    Channels channels{};

    void add(const Sum& other);
    Pixel color() const;
    std::uint8_t coverage() const;
  };

  enum class State : std::uint8_t { kComplete, kJoined, kPending };

  // Most pixels that are not complete hold a few triangles that are joined side to side. Those
  // cannot overlap, so where they lie in it is not needed.
  struct Joined {
    std::int32_t area = 0;
    Channels channels{};
    std::uint32_t count = 0;
    std::array<std::uint32_t, 6> triangles{};
  };

  // Any other. Neighbouring triangles are summed apart from those before them,
  // so that an overlap parts the two surfaces, and not the upper one's own triangles.
  struct Pending {
    Sum earlier;
    Sum recent;
    std::uint32_t last_triangle = 0;
    // After an overlap, `earlier` holds the colours that the picture is to have, not those to
    // paint.
    bool is_composited = false;
  };

  PixelBox tangled_part_of(const PixelBox& box) const;
  void add_triangle(std::uint32_t index, const PixelBox& part, bool only_tangled,
                    MeshShader& shader, std::int32_t* cells);
  std::span<Span> find_areas(const Triangle& triangle, const PixelBox& box, const Kernels& kernels,
                             std::int32_t* cells);
  void merge(const Span& span, const std::int32_t* areas, std::uint32_t index);
  bool joins(const Joined& joined, std::uint32_t index);
  PixelPoints points_of(std::uint32_t index, int x, int y);
  bool add(Pending& pending, const Sum& piece, std::uint32_t index, int x, int y);
  void fold(Pending& pending, int x, int y) const;
  std::array<Pixel, 2> composited(Pixel source, std::array<Pixel, 2> below) const;
  void paint_earlier(const Pending& pending, int x, int y) const;
  void finish();

  LayeredMeshPainter layers_;
  BandBuffer<Pending> pending_buffer_;
  BandBuffer<Joined> joined_buffer_;
  BandBuffer<State> states_buffer_;
  BandBuffer<std::int32_t> areas_;
  EdgeList edges_;

  BandBuffer<std::uint8_t> coverage_buffer_;

  // For the mesh in hand.
  const Destination* destination_ = nullptr;
  std::span<const Triangle> triangles_;
  Plane<Pending> pending_;
  Plane<Joined> joined_;
  Plane<State> states_;
  std::array<std::uint32_t, 2> last_joined_{};  // two triangles known to share a side
  Plane<Pixel> colors_;
  Plane<std::uint8_t> coverage_;
  PixelBox touched_;
  // The last few that were asked for their points.
  std::array<std::pair<std::uint32_t, std::optional<ConvexShape>>, 16> shapes_;
  std::array<Span, 4 * kBandRows> runs_;
  std::array<Span, kBandRows + 1> spans_;
};

}  // namespace tendril::raster
