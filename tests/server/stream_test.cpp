#include <gmock/gmock.h>
#include <tendril/raster/canvas.h>

#include <deque>

#include "raster/src/formats/image_codec.h"
#include "raster/src/tessellate/tessellate.h"
#include "server/src/picture/overlays.h"
#include "server/src/picture/probe.h"
#include "server/src/stream/flow_control.h"
#include "server/src/stream/tile_stream.h"
#include "server/src/stream/vertex_stream.h"
#include "support/src/random.h"

namespace tendril::server {
namespace {

using namespace std::chrono_literals;
using raster::DrawOp;
using testing::ElementsAre;
using testing::Gt;

constexpr Time kStart = Time{} + 1h;
constexpr Color kRed{255, 0, 0, 255};
constexpr Color kBlue{0, 0, 255, 255};

struct LinkResult {
  int packets = 0;
  Duration longest_delay{};  // from sending to arriving, once the rate has been learnt
};

// Ten seconds of offering a packet every 16 ms to a modelled link.
LinkResult run_link(double bytes_per_second, Duration round_trip, std::size_t packet_bytes) {
  FlowControl flow;
  flow.acknowledge(flow.sent(0, kStart - round_trip), kStart);
  LinkResult result;
  std::deque<std::pair<Time, std::uint32_t>> acknowledgements;
  Time link_free_at = kStart;
  Time offered_at = kStart;
  for (Time now = kStart; now < kStart + 10s; now += 1ms) {
    while (!acknowledgements.empty() && acknowledgements.front().first <= now) {
      flow.acknowledge(acknowledgements.front().second, now);
      acknowledgements.pop_front();
    }
    if (now < offered_at || flow.free_at(now) > now) continue;
    offered_at = now + 16ms;
    link_free_at = std::max(link_free_at, now) + from_seconds(packet_bytes / bytes_per_second);
    acknowledgements.emplace_back(link_free_at + round_trip, flow.sent(packet_bytes, now));
    ++result.packets;
    if (now < kStart + 3s) continue;
    result.longest_delay = std::max(result.longest_delay, link_free_at + round_trip / 2 - now);
  }
  return result;
}

TEST(FlowControl, FillsASlowLinkWithoutQueueing) {
  const LinkResult result = run_link(250'000, 100ms, 25'000);
  EXPECT_GT(result.packets, 90);
  EXPECT_LT(result.longest_delay, 180ms);  // 100 to cross and 50 to arrive
}

TEST(FlowControl, KeepsTheFullRateOnAFastButDistantLink) {
  EXPECT_GT(run_link(20e6, 150ms, 100'000).packets, 580);
  EXPECT_GT(run_link(250'000, 100ms, 200).packets, 580);
}

TEST(FlowControl, FollowsTheRoundTripDownAtOnceAndUpInTime) {
  FlowControl flow;
  Time now = kStart;
  const auto echo = [&](Duration delay) {
    ASSERT_TRUE(flow.wants_echo(now += 2s));
    flow.acknowledge(flow.sent(0, now), now + delay);
  };
  echo(400ms);
  echo(20ms);
  echo(90ms);
  EXPECT_EQ(flow.round_trip(), 20ms);
  for (int i = 0; i < 3; ++i) echo(90ms);
  EXPECT_EQ(flow.round_trip(), 90ms);
}

TEST(FlowControl, StopsAndThenGivesUpOnAViewerWhoDoesNotAcknowledge) {
  FlowControl flow;
  EXPECT_EQ(flow.stalls_at(), kNever);
  flow.sent(100, kStart);
  flow.sent(100, kStart);
  EXPECT_EQ(flow.free_at(kStart + 1s), kNever);
  EXPECT_LT(flow.stalls_at(), kStart + 11s);
  EXPECT_FALSE(flow.acknowledge(3, kStart));
  EXPECT_TRUE(flow.acknowledge(2, kStart + 1s));
  EXPECT_EQ(flow.stalls_at(), kNever);
}

TEST(FlowControl, OnlyALinkWithinTheMachineIsNeverBlamedForLateAcknowledgements) {
  const auto rate_after_a_busy_spell = [](bool may_be_local, Duration round_trip) {
    FlowControl flow(0, may_be_local);
    flow.acknowledge(flow.sent(0, kStart), kStart + round_trip);
    flow.acknowledge(flow.sent(100'000, kStart + 1s), kStart + 2s);
    return flow.link_bytes_per_second();
  };
  EXPECT_GT(rate_after_a_busy_spell(true, 2ms), 1e9);
  EXPECT_LT(rate_after_a_busy_spell(true, 60ms), 2e5);
  EXPECT_LT(rate_after_a_busy_spell(false, 2ms), 2e5);
}

// A viewer of the frame stream, written from docs/protocol.md.
struct TileViewer {
  Image picture;
  std::vector<int> qualities;
  int pixels_painted = 0;

  void paint(const Packet& packet) {
    for (const SharedBytes& patch : packet.body) paint(*patch);
  }

  void paint(std::string_view patch) {
    const auto take = [&](int bytes) {
      int value = 0;
      for (int i = 0; i < bytes; ++i) value |= (patch[i] & 0xff) << (8 * i);
      patch.remove_prefix(bytes);
      return value;
    };
    qualities.push_back(take(1));
    const int shrink = take(1);
    const int left = take(2);
    const int top = take(2);
    std::vector<PixelRect> areas(take(2));
    const int file_bytes = take(4);
    for (PixelRect& area : areas) area = {take(2), take(2), take(2), take(2)};
    ASSERT_EQ(std::ssize(patch), file_bytes);
    const Image file = raster::decode_image(patch, {});
    for (const PixelRect& area : areas) {
      for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x, ++pixels_painted) {
          picture.at(x, y) = file.at((x - left) / shrink, (y - top) / shrink);
        }
      }
    }
  }
};

class Tiles : public testing::Test {
 protected:
  static constexpr double kFast = 1e9;

  Tiles() {
    Random random(1);
    for (Color& pixel : truth_.pixels()) pixel.g = static_cast<std::uint8_t>(random.bits());
    show();
  }

  void show() {
    Image copy = truth_;
    tiled_.replace(copy, now_);
  }

  std::optional<Packet> send(double bytes_per_second = kFast) {
    std::optional<Packet> packet = stream_.next(tiled_, {bytes_per_second}, now_);
    if (packet) viewer_.paint(*packet);
    return packet;
  }

  Time now_ = kStart;
  Image truth_{{201, 131}, kRed};
  TiledImage tiled_;
  TileStream stream_;
  TileViewer viewer_{Image(truth_.size())};
};

TEST_F(Tiles, ComeToRestOnTheExactPictureAndThenSendNothing) {
  EXPECT_EQ(send()->flags, 0);
  EXPECT_NE(viewer_.picture, truth_);
  EXPECT_FALSE(send());
  now_ = stream_.due_at();
  EXPECT_EQ(send()->flags, kExactFlag);
  EXPECT_EQ(viewer_.picture, truth_);
  show();
  EXPECT_FALSE(send());
  EXPECT_EQ(stream_.due_at(), kNever);
}

TEST_F(Tiles, OnlyThoseThatChangedAreSentEvenAfterSkippedPictures) {
  send();
  viewer_.pixels_painted = 0;
  truth_.at(0, 0) = kBlue;
  show();
  truth_.at(200, 130) = kBlue;
  show();
  send();
  EXPECT_EQ(viewer_.pixels_painted, 64 * 64 + 9 * 3);
}

TEST_F(Tiles, MotionInterruptsTheRefreshOnASlowLink) {
  constexpr double kSlow = 200'000;
  send(kSlow);
  now_ += 1s;
  EXPECT_EQ(send(kSlow)->flags, 0);
  truth_.at(0, 0) = kBlue;
  show();
  send(kSlow);
  EXPECT_GT(viewer_.qualities.back(), 0);
  now_ += 1s;
  while (send(kSlow)) continue;
  EXPECT_EQ(viewer_.picture, truth_);
}

TEST_F(Tiles, WhatRestsBesideMotionIsRefreshedOnlyAlongWithIt) {
  send();
  now_ += 2s;
  truth_.at(0, 0) = kBlue;
  show();
  send();
  EXPECT_THAT(viewer_.qualities, ElementsAre(Gt(0), Gt(0), 0));
  EXPECT_FALSE(send());
  EXPECT_GT(stream_.due_at(), now_);
}

TEST_F(Tiles, QualityFollowsTheLinkAndEncodingsAreShared) {
  const auto first_patch = [&](double rate) {
    return TileStream().next(tiled_, {rate}, now_)->body[0];
  };
  EXPECT_EQ(first_patch(kFast), first_patch(kFast / 2));
  EXPECT_LT(first_patch(5'000)->size() * 4, first_patch(kFast)->size());
  send(5'000);
  EXPECT_NEAR(viewer_.picture.at(200, 130).r, 255, 60);
}

TEST_F(Tiles, KeepTheirAlphaWhileTheyMoveOnAnyLink) {
  for (const double rate : {kFast, 5'000.0}) {
    for (int y = 0; y < 64; ++y) {
      for (int x = 0; x < 64; ++x) truth_.at(x, y) = x < 33 ? Color{0, 0, 0, 0} : kBlue;
    }
    show();
    stream_.restart();
    send(rate);
    EXPECT_EQ(viewer_.picture.at(10, 10).a, 0) << rate;
    EXPECT_EQ(viewer_.picture.at(33, 10).b, 255) << rate;
    EXPECT_EQ(viewer_.picture.at(100, 10).a, 255) << rate;
  }
}

TEST_F(Tiles, ACrowdSharesOneEncodingWhateverEachHasSkipped) {
  const Delivery crowd{kFast, /*is_to_crowd=*/true};
  TileStream keen;
  TileStream slow;
  keen.next(tiled_, crowd, now_);
  slow.next(tiled_, crowd, now_);
  now_ += 1s;
  truth_.at(0, 0) = kBlue;
  show();
  keen.next(tiled_, crowd, now_);
  truth_.at(200, 130) = kBlue;
  show();
  EXPECT_EQ(keen.next(tiled_, crowd, now_)->body, slow.next(tiled_, crowd, now_)->body);
}

Path star() {
  return Path().move_to({50, 0}).line_to({80, 99}).line_to({0, 35}).line_to({99, 35}).line_to(
      {20, 99});
}

std::vector<DrawOp> ops_of(Canvas& canvas) {
  std::vector<DrawOp> ops;
  for (const raster::Draw& draw : raster::tessellate(canvas.finish()).draws) ops.push_back(draw.op);
  return ops;
}

TEST(Tessellate, UsesTheStencilOnlyWhereTrianglesCouldOverlap) {
  Canvas canvas({100, 100});
  canvas.fill(Path().circle({50, 50}, 20), kRed);
  canvas.fill(star(), kRed);
  canvas.fill_rect({200, 0, 10, 10}, kRed);
  EXPECT_THAT(ops_of(canvas), ElementsAre(DrawOp::kTriangles, DrawOp::kFill));
}

TEST(Tessellate, SetsALayersClipOutsideIt) {
  Canvas canvas({100, 100});
  canvas.save();
  canvas.clip(star());
  canvas.begin_layer();
  canvas.fill_rect({0, 0, 10, 10}, kRed);
  canvas.end_layer();
  canvas.restore();
  canvas.begin_layer();
  canvas.end_layer();
  canvas.fill_rect({0, 0, 10, 10}, kRed);
  EXPECT_THAT(ops_of(canvas), ElementsAre(DrawOp::kClip, DrawOp::kBeginLayer, DrawOp::kTriangles,
                                          DrawOp::kEndLayer, DrawOp::kUnclip, DrawOp::kTriangles));
}

TEST(Tessellate, RefusesWhatFixedBlendingCannotDo) {
  for (const Composite operation : {Composite::kCopy, Composite::kLighten}) {
    Canvas canvas({100, 100});
    canvas.set_composite(operation);
    canvas.fill(star(), Color{0, 0, 0, 128});
    EXPECT_THROW(raster::tessellate(canvas.finish()), raster::NotForGpu);
  }
}

TEST(Tessellate, LeavesAHugeCurveThatIsSquashedIntoViewToTheCpu) {
  Canvas canvas({100, 100});
  canvas.scale(1e-40, 1);
  canvas.fill(Path().move_to({0, 9}).quadratic_to({1e41, 99}, {1e43, 9}), Color{});
  EXPECT_THROW(raster::tessellate(canvas.finish()), raster::NotForGpu);
}

std::shared_ptr<VertexFrame> flowing_frame(double offset) {
  Mesh mesh;
  Random random(2);
  for (std::uint32_t i = 0; i < 900; ++i) {
    mesh.positions.push_back({random.between(0, 100), random.between(0, 100)});
    mesh.uvs.push_back(mesh.positions.back() / 100);
    mesh.indices.push_back(i);
  }
  Canvas canvas({100, 100});
  canvas.draw_mesh(mesh, MeshTexture{Texture(Image({4, 4}, kRed)), {}, {}, {offset, 0}});
  return std::make_shared<VertexFrame>(raster::tessellate(canvas.finish()));
}

TEST(VertexStream, SendsTexturesAndStillGeometryOnce) {
  VertexStream stream;
  const std::vector<Packet> first = stream.next(flowing_frame(0));
  ASSERT_EQ(first.size(), 2U);
  EXPECT_EQ(first[0].kind, PacketKind::kTextures);
  EXPECT_GT(size_of(first[1].body), 2000U);
  const std::vector<Packet> second = stream.next(flowing_frame(0.1));
  ASSERT_EQ(second.size(), 1U);
  EXPECT_LT(size_of(second[0].body), 70U);
  EXPECT_THAT(stream.next(flowing_frame(0.1)), testing::IsEmpty());
}

TEST(Probe, SeesThroughBloomAndLightingAndListsTheLights) {
  Canvas canvas({30, 10});
  const auto lighting = std::make_shared<const Lighting>(
      Lighting{{40, 40, 40}, {{.at = {2, 2}, .radius = 9, .object = "torch"}}});
  canvas.set_object("scene");
  canvas.begin_layer(Bloom{.blur = 2});
  canvas.begin_layer();
  canvas.set_object("wall");
  canvas.fill_rect({0, 0, 30, 10}, kRed);
  canvas.set_object("moth");
  canvas.draw_dots({{{{25, 2}, 4, kRed}}});
  canvas.set_object("scene");
  canvas.illuminate(lighting);
  const DisplayList list = canvas.finish();
  Renderer renderer({.threads = 1});
  const auto named = [](const char* id) { return ::testing::Field(&Contribution::object, id); };
  EXPECT_THAT(probe(list, {2, 2}, renderer)->contributions,
              ElementsAre(named("wall"), named("torch")));
  EXPECT_THAT(probe(list, {25, 2}, renderer)->contributions, ElementsAre(named("moth")));
  EXPECT_EQ(probe(list, {2, 2}, renderer)->color, render(list).at(2, 2));
}

TEST(Probe, NamesWhatContributesMostAndListsTheRest) {
  Canvas canvas({30, 10});
  canvas.set_object("hidden");
  canvas.fill_rect({0, 0, 15, 10}, kRed);
  canvas.set_object("lake");
  canvas.fill_rect({0, 0, 15, 10}, Color{10, 20, 40, 255});
  canvas.set_object("boat");
  canvas.begin_layer();
  canvas.fill_rect({0, 0, 30, 10}, Color{0, 0, 0, 0});
  canvas.fill_rect({0, 0, 5, 10}, Color{0, 0, 255, 200});
  canvas.end_layer();
  canvas.set_object("glow");
  canvas.set_composite(Composite::kLighter);
  canvas.fill_rect({0, 0, 20, 10}, Color{90, 40, 0, 255});
  canvas.set_object("vignette");
  canvas.set_composite(Composite::kMultiply);
  canvas.fill_rect({0, 0, 15, 10}, Color{240, 240, 240, 255});
  const DisplayList list = canvas.finish();
  Renderer renderer({.threads = 1});
  const auto names_at = [&](double x) {
    const ProbeResult result = probe(list, {x, 2}, renderer).value();
    EXPECT_EQ(result.color, render(list).at(result.x, 2));
    std::vector<std::string> names;
    names.reserve(result.contributions.size());
    for (const Contribution& each : result.contributions) names.push_back(each.object);
    return names;
  };
  EXPECT_THAT(names_at(10), ElementsAre("lake", "glow", "vignette"));
  EXPECT_THAT(names_at(2), ElementsAre("boat", "lake", "glow", "vignette"));
  EXPECT_THAT(names_at(17), ElementsAre("glow"));
  EXPECT_THAT(names_at(25), testing::IsEmpty());
  EXPECT_FALSE(probe(list, {30, 2}, renderer));
}

TEST(Overlays, OutlineShapesAndClips) {
  Canvas canvas({40, 40});
  canvas.scale(2, 2);
  canvas.clip(Path().rect({2.25, 2.25, 15, 15}));
  canvas.fill_rect({5.25, 5.25, 8, 8}, Color{0, 0, 0, 255});
  const DisplayList list = canvas.finish();
  const Image wires = render(with_overlays(list, {.wireframe = true}));
  const Image clips = render(with_overlays(list, {.clips = true}));
  EXPECT_GT(wires.at(10, 20).b, 100);
  EXPECT_EQ(wires.at(4, 20).a, 0);
  EXPECT_GT(clips.at(4, 20).a, 200);
  EXPECT_EQ(clips.at(10, 20).b, 0);
}

}  // namespace
}  // namespace tendril::server
