#include "raster/src/prepare/mesh.h"

#include <bit>

namespace tendril::raster {
namespace {

// Fits values at a triangle's corners with a slope.
class SlopeFitter {
 public:
  SlopeFitter(Point a, Point b, Point c, Point anchor_px) : to_anchor_(anchor_px - a) {
    const double per_area = 1 / cross(b - a, c - a);
    towards_b_ = perpendicular(a - c) * per_area;
    towards_c_ = perpendicular(b - a) * per_area;
    if (!is_finite(towards_b_) || !is_finite(towards_c_)) towards_b_ = towards_c_ = {};
  }

  Slope fit(double a, double b, double c) const {
    const Point per_px = towards_b_ * (b - a) + towards_c_ * (c - a);
    return {a + dot(per_px, to_anchor_), per_px};
  }

 private:
  Point to_anchor_;
  Point towards_b_;
  Point towards_c_;
};

PixelBox around_pixels(const std::vector<PixelBox>& of_vertices, const Corners& corners) {
  const PixelBox& a = of_vertices[corners[0]];
  const PixelBox& b = of_vertices[corners[1]];
  const PixelBox& c = of_vertices[corners[2]];
  return {std::min(std::min(a.left, b.left), c.left), std::min(std::min(a.top, b.top), c.top),
          std::max(std::max(a.right, b.right), c.right),
          std::max(std::max(a.bottom, b.bottom), c.bottom)};
}

void set_sides(const std::array<Point, 3>& corners_px, unsigned rim_edges, bool is_layered,
               Triangle& whole) {
  TriangleSides& triangle = whole.sides;
  // Of level corners, the earlier counts as higher.
  const auto above = [&](int i, int j) -> int { return corners_px[i].y < corners_px[j].y; };
  const int top = above(2, above(1, 0)) != 0 ? 2 : above(1, 0);
  const int bottom = above(2, 1 - above(1, 0)) != 0 ? 1 - above(1, 0) : 2;
  const int middle = 3 - top - bottom;

  triangle.on_rim = 0;
  const auto set = [&](int index, int upper, int lower, int opposite) {
    const auto narrow = [](double px) { return static_cast<float>(px); };
    Side side{narrow(corners_px[upper].x), narrow(corners_px[upper].y), narrow(corners_px[lower].x),
              narrow(corners_px[lower].y)};
    side.x_per_y = (side.bottom_x - side.top_x) / std::max(side.bottom_y - side.top_y, 1e-9F);
    triangle.sides[index] = side;
    const int edge = opposite == 2 ? 0 : opposite + 1;
    triangle.on_rim |= (rim_edges >> edge & 1) << index;
    if (is_layered) whole.side_of_edge[edge] = static_cast<std::uint8_t>(index);
  };
  set(0, top, bottom, middle);
  set(1, top, middle, bottom);
  set(2, middle, bottom, top);
}

void fit_colors(const Mesh& mesh, const Corners& corners, const SlopeFitter& fitter,
                Triangle& triangle) {
  std::array<Pixel, 3> colors{~0U, ~0U, ~0U};
  for (int i = 0; i < 3 && !mesh.colors.empty(); ++i) {
    colors[i] = premultiplied(mesh.colors[corners[i]]);
  }
  triangle.ramps.least_color = triangle.ramps.most_color = 0;
  for (int c = 0; c < 4; ++c) {
    const unsigned first = channel(colors[0], c);
    const unsigned second = channel(colors[1], c);
    const unsigned third = channel(colors[2], c);
    triangle.ramps.color[c] = fitter.fit(first, second, third).narrowed();
    triangle.ramps.least_color |= std::min(std::min(first, second), third) << (8 * c);
    triangle.ramps.most_color |= std::max(std::max(first, second), third) << (8 * c);
  }
}

void fit_texture(const MeshRecord& record, const Corners& corners, const Sampler& sampler,
                 const SlopeFitter& fitter, Triangle& triangle) {
  const auto& [a, b, c] = corners;
  const std::vector<Point>& uvs = record.mesh->uvs;
  Slope u = fitter.fit(uvs[a].x, uvs[b].x, uvs[c].x);
  Slope v = fitter.fit(uvs[a].y, uvs[b].y, uvs[c].y);
  u.at_anchor += record.uv_offset.x;
  v.at_anchor += record.uv_offset.y;
  triangle.ramps.u = texel_ramp(u, sampler.u, sampler.edge());
  triangle.ramps.v = texel_ramp(v, sampler.v, sampler.edge());
}

}  // namespace

void MeshStore::clear(Allowance& allowance) {
  boxes_.clear();
  forgotten_ = open_edge_count_ = 0;
  allowance_ = &allowance;
}

void MeshStore::grow() {
  constexpr std::size_t kMore = 256;
  if (!allowance_->take(kMore * sizeof(Triangle))) {
    forgotten_ += boxes_.size();
    boxes_.clear();
  }
  if (triangles_.size() == boxes_.size()) triangles_.resize(boxes_.size() + kMore);
}

PreparedMesh MeshStore::add(const ListData& list, const Item& item, const MeshRecord& record,
                            const PixelBox& window, EdgeList& edges, Shape& shape,
                            Texturing* texturing) {
  const Mesh& mesh = *record.mesh;
  Bounds bounds;
  positions_px_.clear();
  for (const Point position : mesh.positions) {
    positions_px_.push_back(within_reach(item.transform(position)));
    bounds.add(positions_px_.back());
  }
  shape = {.box = overlap(pixels_touched(bounds), window)};
  if (shape.box.empty()) return {};
  boxes_of_vertices_.clear();
  for (const Point px : positions_px_) boxes_of_vertices_.emplace_back() = pixels_touched({px, px});
  gather_triangles(mesh, item.transform);

  own_filters_.clear();
  if (texturing != nullptr && item.smoothing) choose_filter(mesh, *texturing);
  const bool is_near = inside_guard(bounds.low) && inside_guard(bounds.high);
  const bool is_sheet = is_near && (add_rim(mesh, window, edges, shape) ||
                                    (weld(mesh) && add_rim(mesh, window, edges, shape)));
  PreparedMesh prepared{.is_sheet = is_sheet,
                        .is_layered = is_near && !is_sheet && add_open_edges(window, edges, shape),
                        .has_colors = texturing == nullptr || !mesh.colors.empty(),
                        .has_fades = std::ranges::adjacent_find(mesh.colors, std::not_equal_to{}) !=
                                     mesh.colors.end(),
                        .has_own_filters = !own_filters_.empty(),
                        .triangles = {static_cast<std::uint32_t>(boxes_.size())}};

  const Sampler sampler = texturing == nullptr
                              ? Sampler{}
                              : texturing->source.sampler(texturing->filter.largest_size());
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Point& a = positions_px_[corners_[i][0]];
    const Point& b = positions_px_[corners_[i][1]];
    const Point& c = positions_px_[corners_[i][2]];
    const PixelBox box = overlap(around_pixels(boxes_of_vertices_, corners_[i]), window);
    if (box.empty()) continue;

    if (triangles_.size() == boxes_.size()) grow();
    Triangle& triangle = triangles_[boxes_.size()];
    boxes_.emplace_back() = box;
    if (is_sheet || prepared.is_layered)
      set_sides({a, b, c}, is_sheet ? rim_edges_[i] : 0, !is_sheet, triangle);
    if (!is_sheet) {
      triangle.corners_px = {a, b, c};
      triangle.vertices = corners_[i];
      triangle.open_edges = rim_edges_[i];
    }
    triangle.ramps.anchor = anchor_near(a, list.size);
    const SlopeFitter fitter(a, b, c, centre_of(triangle.ramps.anchor));
    if (prepared.has_colors) fit_colors(mesh, corners_[i], fitter, triangle);
    if (texturing != nullptr) fit_texture(record, corners_[i], sampler, fitter, triangle);
    if (prepared.has_own_filters) triangle.filter = own_filters_[i];
  }
  prepared.triangles.count = static_cast<std::uint32_t>(boxes_.size()) - prepared.triangles.first;
  if (prepared.triangles.count == 0) shape = {};
  return prepared;
}

// Turns every triangle clockwise, and leaves out those with no area or with a non-finite number.
// The turn is judged before the transform, whose rounding could flip a sliver.
void MeshStore::gather_triangles(const Mesh& mesh, const Transform& to_px) {
  const bool mirrored = to_px.a * to_px.d < to_px.b * to_px.c;
  corners_.clear();
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    Corners corners{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]};
    const Point a = mesh.positions[corners[0]];
    const double area = cross(mesh.positions[corners[1]] - a, mesh.positions[corners[2]] - a);
    if (area == 0 || !std::isfinite(area)) continue;
    if ((area < 0) != mirrored) std::swap(corners[1], corners[2]);
    corners_.emplace_back() = {corners[0], corners[1], corners[2]};
  }
  rim_edges_.assign(corners_.size(), 0);
}

// Makes one of vertices that are alike in every way. False if none are.
bool MeshStore::weld(const Mesh& mesh) {
  constexpr std::uint32_t kFree = ~0U;
  constexpr int kMostProbes = 16;
  const std::size_t count = mesh.positions.size();
  const auto are_alike = [&](std::uint32_t a, std::uint32_t b) {
    return mesh.positions[a] == mesh.positions[b] &&
           (mesh.uvs.size() != count || mesh.uvs[a] == mesh.uvs[b]) &&
           (mesh.colors.empty() || mesh.colors[a] == mesh.colors[b]);
  };
  by_hash_.assign(std::bit_ceil(2 * count), kFree);
  welded_.resize(count);
  bool any = false;
  for (std::uint32_t vertex = 0; vertex < count; ++vertex) {
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
    const auto [x, y] = mesh.positions[vertex];
    // Adding zero drops a zero's sign.
    std::uint64_t hash = std::bit_cast<std::uint64_t>(x + 0.0) ^
                         std::rotl(std::bit_cast<std::uint64_t>(y + 0.0), 29);
    hash = (hash ^ hash >> 32) * kMixer >> 32;
    welded_[vertex] = vertex;
    for (int probe = 0; probe < kMostProbes && is_finite(mesh.positions[vertex]); ++probe) {
      std::uint32_t& slot = by_hash_[(hash + probe) & (by_hash_.size() - 1)];
      if (slot == kFree) slot = vertex;
      if (slot != vertex && !are_alike(slot, vertex)) continue;
      any |= slot != vertex;
      welded_[vertex] = slot;
      break;
    }
  }
  for (Corners& corners : corners_) {
    for (std::uint32_t& vertex : corners) vertex = welded_[vertex];
  }
  return any;
}

// False if there are so many that few pixels would be clear of them.
bool MeshStore::add_open_edges(const PixelBox& window, EdgeList& edges, Shape& shape) {
  const std::span<const RimFinder::RimEdge> open = rim_finder_.open_edges();
  if (open.empty() || 2 * open.size() > 3 * corners_.size()) return false;
  const std::size_t before = edges.edge_count();
  for (const auto [from, triangle] : open) {
    const Corners& corners = corners_[triangle];
    const int edge = corners[0] == from ? 0 : corners[1] == from ? 1 : 2;
    rim_edges_[triangle] |= 1 << edge;
    // Backwards, since the left side must go downwards for the areas to be positive.
    edges.add(to_fixed(load(positions_px_[corners[(edge + 1) % 3]])),
              to_fixed(load(positions_px_[from])), window);
  }
  open_edge_count_ += edges.edge_count() - before;
  shape.edges = edges.end_run();
  return true;
}

bool MeshStore::add_rim(const Mesh& mesh, const PixelBox& window, EdgeList& edges, Shape& shape) {
  rim_.clear();
  for (const auto [from, triangle] : rim_finder_.find(corners_, mesh.positions)) {
    rim_.points.push_back(positions_px_[from]);
    const Corners& corners = corners_[triangle];
    rim_edges_[triangle] |= corners[0] == from ? 1 : corners[1] == from ? 2 : 4;
  }
  if (rim_.points.empty()) return false;
  rim_.close();
  make_simple_shape(rim_, window, edges, shape);
  return true;
}

// One filter for the whole mesh shows no step in sharpness, and is quickest. A triangle that it
// would blur or alias takes the nearest that will do.
void MeshStore::choose_filter(const Mesh& mesh, Texturing& texturing) {
  const TextureSource& source = texturing.source;
  densities_.clear();
  double area = 0;
  Footprint sum;
  for (const auto& [a, b, c] : corners_) {
    const Point corner = positions_px_[a];
    const SlopeFitter fitter(corner, positions_px_[b], positions_px_[c], {});
    const Footprint own = Footprint::of(
        fitter.fit(mesh.uvs[a].x, mesh.uvs[b].x, mesh.uvs[c].x).per_px * source.columns.count,
        fitter.fit(mesh.uvs[a].y, mesh.uvs[b].y, mesh.uvs[c].y).per_px * source.rows.count);
    densities_.push_back(own.texels);
    const double own_area = std::abs(cross(positions_px_[b] - corner, positions_px_[c] - corner));
    if (!is_finite(own.texels * own_area)) continue;
    area += own_area;
    sum = {sum.texels + own.texels * own_area, sum.slant + own.slant * own_area};
  }
  if (!(area > 0)) return;
  const Footprint mean{sum.texels / area, sum.slant / area};
  texturing.filter = source.filter_for(mean);
  texturing.enlarged = mean.is_enlarged();

  const auto nearest = [](double wanted, double own) {
    constexpr double kLeeway = 1.5;
    return std::min(std::max(wanted, own / kLeeway), own * kLeeway);
  };
  for (std::size_t i = 0; i < corners_.size(); ++i) {
    const Point texels{nearest(mean.texels.x, densities_[i].x),
                       nearest(mean.texels.y, densities_[i].y)};
    if (texels == mean.texels) continue;
    const Filter own = source.filter_for({texels, mean.slant});
    if (own == texturing.filter) continue;
    own_filters_.resize(corners_.size(), texturing.filter);
    own_filters_[i] = own;
  }
}

}  // namespace tendril::raster
