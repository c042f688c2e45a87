// Ropes under every load, and bodies against seams and thin walls.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "authoring/src/inspect/inspection.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/polyline.h"
#include "sim/src/physics/physics.h"
#include "sim/src/physics/ropes/rope.h"
#include "support/src/random.h"
#include "tests/sim/scenes.h"

namespace tendril::test {
namespace {

using Phase = PointerInput::Phase;

std::string world(const std::string& objects, const std::string& gravity = "[0, 900]") {
  return "size: [1280, 720]\nphysics: {gravity: " + gravity + "}\nobjects: [" + objects + "]\n";
}

Point place_at(const std::string& yaml, const std::string& id, int tick) {
  return pose_at(scene_of(yaml), tick).points(id).back();
}

Point velocity_of(const Pose& pose, const std::string& id) {
  const nlohmann::ordered_json pair = sim::inspect_objects(pose)[id]["velocity"];
  return {pair[0], pair[1]};
}

double spread(Random& random, double low, double high) {
  return low * portable::pow(high / low, random.unit());
}

// More with ROUNDS=N, for a deeper search.
template <typename Check>
void for_each_round(int usual, const Check& check) {
  const char* more = std::getenv("ROUNDS");
  for (int round = 0; round < (more != nullptr ? std::stoi(more) : usual); ++round) check(round);
}

TEST(Rope, ABridgeCarriesABallOfAThousandTimesItsMass) {
  for (const double kg : {5, 10, 300}) {
    const std::string yaml =
        world(fmt::format("{{kind: tentacle, from: [300, 400], to: [900, 400], length: 630}}, "
                          "{{kind: body, id: load, at: [607, 68], mass: {}}}",
                          kg));
    EXPECT_THAT(place_at(yaml, "load", 240), IsNear({600, 466}, 12)) << kg;
  }
}

TEST(Rope, AHeavyOneStaysOverItsPeg) {
  for (const double kg : {1, 20, 300}) {
    const std::string yaml =
        world(fmt::format("{{kind: body, static: true, at: [500, 218], radius: 10}}, "
                          "{{kind: tentacle, from: [300, 200], to: load, joint: rope}}, "
                          "{{kind: body, id: load, at: [700, 200], radius: 16, mass: {}, drag: 1}}",
                          kg));
    EXPECT_THAT(place_at(yaml, "load", 900), IsNear({516, 393}, 10)) << kg;
  }
}

TEST(Rope, ALightBodyThatJamsAtAPulleyHoldsAHeavyOne) {
  const std::string yaml = world(
      "{kind: body, static: true, path: M 0 300 H 390 V 320 H 0 Z M 410 300 H 800 V 320 H 410 Z}, "
      "{kind: body, id: knot, at: [400, 100], mass: 0.1}, "
      "{kind: tentacle, from: knot, to: load, joint: rope}, "
      "{kind: body, id: load, at: [400, 400], mass: 300}");
  EXPECT_THAT(place_at(yaml, "knot", 120), IsNear({400, 278}, 1));
  EXPECT_THAT(place_at(yaml, "load", 120), IsNear({400, 578}, 2));
}

TEST(Rope, FrictionHoldsACrateAgainstAWeakPullAndNoStrongerOne) {
  const auto crate_x = [](double kg) {
    return place_at(
               world(fmt::format(
                   "{{kind: body, static: true, path: M 0 320 H 480 V 340 H 0 Z, friction: 0.5}}, "
                   "{{kind: body, static: true, at: [520, 316], radius: 10, friction: 0}}, "
                   "{{kind: body, id: crate, at: [200, 299.5], mass: 10, friction: 0.5, path: M "
                   "-30 -20 H 30 V 20 H -30 Z}}, "
                   "{{kind: tentacle, from: crate, to: load, mass: 0.01}}, "
                   "{{kind: body, id: load, at: [560, 299.5], radius: 5, drag: 5, mass: {}}}",
                   kg)),
               "crate", 240)
        .x;
  };
  EXPECT_NEAR(crate_x(3), 200, 1.5);
  EXPECT_GT(crate_x(6.5), 300);
}

TEST(Rope, AThousandLinksKeepTheirLength) {
  for (const char* joint : {"hinge", "rope"}) {
    World swing(scene_of(world(fmt::format(
        "{{kind: tentacle, id: t, from: [100, 100], to: load, links: 1000, joint: {}}}, "
        "{{kind: body, id: load, at: [500, 100], mass: 300}}",
        joint))));
    double longest = 0;
    while (swing.tick() < 60) {
      swing.step();
      longest = std::max(longest, length_of(swing.pose().points("t")));
    }
    EXPECT_LT(longest, 400 * 1.002) << joint;
    EXPECT_GT(swing.pose().points("load")[0].y, 400) << joint;
  }
}

TEST(Rope, OneThatWouldStartInTheGroundIsLaidOnIt) {
  for (const char* keys :
       {"from: [400, 560], to: [800, 560], length: 440",
        "from: [400, 560], to: [600, 560], length: 440", "from: [400, 300], length: 440"}) {
    for (const char* joint : {"hinge", "rope"}) {
      const Scene scene = scene_of(
          world(fmt::format("{{kind: tentacle, id: r, {}, joint: {}}}, {{kind: body, static: true, "
                            "path: M 0 600 H 1280 L 900 660 600 630 300 660 Z}}",
                            keys, joint)));
      for (const int tick : {0, 10, 120}) {
        const std::vector<Point> line = pose_at(scene, tick).points("r");
        EXPECT_LE(sim::bounds_of(line).high.y, 600) << keys << joint << tick;
        EXPECT_LT(length_of(line), 440 * 1.01) << keys << joint << tick;
      }
    }
  }
}

// The turns that `line` makes round `point`. It changes by one when the two cross.
double turns_round(const std::vector<Point>& line, Point point) {
  double radians = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point a = line[i - 1] - point;
    const Point b = line[i] - point;
    radians += portable::atan2(cross(a, b), dot(a, b));
  }
  return radians / portable::kTau;
}

struct Rig {
  explicit Rig(Random& random)
      : links(static_cast<int>(spread(random, 1, 120))),
        kg(spread(random, 1e-3, 1e3)),
        load_kg(kg * (random.chance(0.4) ? 1000 : spread(random, 0.1, 1000))),
        speed(random.chance(0.4) ? sim::kTopSpeedPxPerS : spread(random, 100, 7680)),
        radius_px(spread(random, 0.5, 60)) {
    rope = fmt::format(
        "kind: tentacle, id: r, links: {}, mass: {}, joint: {}, thickness: {}, friction: {}, "
        "damping: {}",
        links += 2, kg, random.chance(0.5) ? "hinge" : "rope", spread(random, 1, 30),
        random.chance(0.3) ? 0 : random.between(0, 2),
        random.chance(0.3) ? 0 : spread(random, 0.01, 3));
    shape = random.chance(0.5) ? fmt::format("radius: {}", radius_px)
                               : fmt::format("angle: {1}, path: M -{0} -{0} H {0} V {0} H -{0} Z",
                                             radius_px + 1, random.between(0, 90));
  }

  // The load's, over the most that it could have had from its start, its fall and the rope's.
  double energy_share(const Pose& pose) const {
    const Point velocity = velocity_of(pose, "load");
    return dot(velocity, velocity) /
           (speed * speed + 2 * 900 * (pose.points("load")[0].y + 150 + 800 * kg / load_kg));
  }

  int links;
  double kg;
  double load_kg;
  double speed;
  double radius_px;
  std::string rope;
  std::string shape;
};

TEST(Rope, NoBodyPassesThroughOneAtAnySpeed) {
  for_each_round(60, [](int round) {
    Random random(round, "bridge");
    const Rig rig(random);
    const std::string yaml = world(
        fmt::format("{{{}, from: [0, 0], to: [600, 0], length: {}}}, "
                    "{{kind: body, id: load, at: [{}, -150], velocity: [0, {}], mass: {}, {}}}",
                    rig.rope, random.between(600, 750), random.between(150, 450), rig.speed,
                    rig.load_kg, rig.shape));
    World bridge(scene_of(yaml));
    const double length_px = length_of(bridge.pose().points("r"));
    while (bridge.tick() < 40) {
      bridge.step();
      const Point load = bridge.pose().points("load")[0];
      if (load.x < 40 || load.x > 560) break;  // it may leap over an end
      ASSERT_LT(turns_round(bridge.pose().points("r"), load), 0)
          << round << " " << bridge.tick() << "\n"
          << yaml;
      ASSERT_LT(length_of(bridge.pose().points("r")), 1.02 * length_px)
          << round << " " << bridge.tick() << "\n"
          << yaml;
      ASSERT_LT(rig.energy_share(bridge.pose()), 1.02) << round << "\n" << yaml;
    }
  });
}

TEST(Rope, NonePassesThroughAPegAtAnySpeed) {
  for_each_round(30, [](int round) {
    Random random(round, "peg");
    const Rig rig(random);
    const Point peg{random.between(150, 250), 110};
    const std::string yaml = world(fmt::format(
        "{{{}, from: [0, 0], to: load}}, {{kind: body, static: true, at: [{}, {}], {}}}, "
        "{{kind: body, id: load, at: [800, 0], velocity: [0, {}], mass: {}, drag: 1}}",
        rig.rope, peg.x, peg.y, rig.shape, rig.speed, rig.load_kg));
    World swing(scene_of(yaml));
    // A crossing is a leap of a whole turn. The load cannot go far round the peg in one tick.
    double turns = turns_round(swing.pose().points("r"), peg);
    while (swing.tick() < 90) {
      swing.step();
      const std::vector<Point> line = swing.pose().points("r");
      const double before = std::exchange(turns, turns_round(line, peg));
      ASSERT_NEAR(turns, before, 0.55) << round << " " << swing.tick() << "\n" << yaml;
      ASSERT_LT(length_of(line), 1.02 * 800) << round << " " << swing.tick() << "\n" << yaml;
      ASSERT_LT(rig.energy_share(swing.pose()), 1.02) << round << "\n" << yaml;
    }
  });
}

// A rope and its load, made directly so that all of their energy can be seen.
class Pendulum {
 public:
  explicit Pendulum(Random& random) : rope_(physics_.add_rope(0, line(random), 0)) {
    const int linkage = random.integer(0, 2);
    const double load_kg = spread(random, 1e-4, 1e6);
    const double damping = random.chance(0.4) ? 0 : spread(random, 1e-3, 100);
    const double hz = random.chance(0.3) ? 0 : spread(random, 0.05, 1000);
    load_ = physics_.add_body({.at = rope_.nodes.back().at});
    physics_.set_circle(load_, 10);
    physics_.set_mass(load_, load_kg);
    physics_.set_gravity({0, kGravity});
    rope_.kg = random.chance(0.5) ? spread(random, 1e-4, 1e6) : load_kg * spread(random, 1e-3, 1);
    rope_.root = sim::Rope::Tie{.site = {physics_.add_body({.mobility = sim::Mobility::kStatic})}};
    rope_.tip = sim::Rope::Tie{.site = {load_}};
    rope_.spread_mass();
    rope_.drag_per_s = 4 * damping;
    rope_.leeway = {linkage == 0 ? kLengthPx : kLengthPx / 4, kLengthPx,
                    linkage == 2 ? 1e6 : kLengthPx};
    if (linkage == 2) rope_.leeway.spring = {load_kg + 0.4 * rope_.kg, hz, damping};
    for (sim::Rope::Node& node : rope_.nodes) {
      node.pose_hz = linkage == 2 ? 0 : hz;
      node.tip_share = node.along;
    }
    description = fmt::format("linkage {}, {} links, {} kg, load {} kg, {} Hz, damping {}", linkage,
                              rope_.nodes.size() - 1, rope_.kg, load_kg, hz, damping);
  }

  void drag(Random& random) {
    rope_.pulls.push_back({random.unit(), {}, kg()});
    for (int tick = 0; tick < 12; ++tick) {
      if (tick % 4 == 0)
        rope_.pulls.front().target = {random.between(-900, 900), random.between(-900, 900)};
      step();
    }
    rope_.pulls.clear();
  }

  void step() { ASSERT_FALSE(physics_.step()) << description; }
  double kg() const { return rope_.kg + physics_.mass(load_); }

  // As the height in pixels to which it would lift the whole.
  double energy_px() const {
    const auto of_mass = [](double kg, Point at, Point velocity) {
      return kg * (dot(velocity, velocity) / 2 - kGravity * at.y);
    };
    const auto of_spring = [](double kg, double hz, double px) {
      return kg * std::pow(portable::kTau * hz * px, 2) / 2;
    };
    const Point tip = physics_.position(load_);
    const auto links = static_cast<double>(rope_.nodes.size() - 1);
    double energy = of_mass(physics_.mass(load_), tip, physics_.velocity(load_));
    for (const sim::Rope::Node& node : rope_.nodes) {
      const double node_kg = rope_.kg * node.mass_share;
      energy += of_mass(node_kg, node.at, node.velocity) +
                of_spring(node_kg, node.pose_hz, distance(node.at, tip * node.along));
      if (node.along == 1) break;
      energy += of_spring(rope_.leeway.spring.kg * links, rope_.leeway.spring.hz,
                          distance(node.at, (&node)[1].at) - kLengthPx / links);
    }
    return energy / (kg() * kGravity);
  }

  std::string description;

 private:
  static constexpr double kLengthPx = 300;
  static constexpr double kGravity = 900;

  static std::vector<Point> line(Random& random) {
    const int links = static_cast<int>(spread(random, 1, random.chance(0.1) ? 1001 : 60));
    const Point way = sim::direction(random.between(0, 360));
    std::vector<Point> points;
    for (int i = 0; i <= links; ++i) points.push_back(way * (kLengthPx * i / links));
    return points;
  }

  sim::Physics physics_;
  sim::Rope& rope_;
  sim::BodyId load_{};
};

TEST(Rope, NoKindGainsEnergyAtAnyStiffnessDampingMassOrNumberOfLinks) {
  for_each_round(40, [](int round) {
    Random random(round, "energy");
    Pendulum pendulum(random);
    if (round % 2 == 1) pendulum.drag(random);
    // A limit that was under a pointer's strain gives a little back.
    pendulum.step();
    double least_px = pendulum.energy_px();
    for (int tick = 0; tick < 60; ++tick) {
      pendulum.step();
      // Half a step's fall is the most by which places and velocities disagree.
      const double slack_px = 1 + 0.02 * std::abs(least_px);
      ASSERT_LT(pendulum.energy_px(), least_px + slack_px)
          << round << " " << tick << ": " << pendulum.description;

      least_px = std::min(least_px, pendulum.energy_px());
    }
  });
}

TEST(Rope, AStiffElasticComesToRest) {
  for (const char* keys : {"stiffness: 5", "stiffness: 1000", "stiffness: 10, links: 100"}) {
    const Scene scene =
        scene_of(world(fmt::format("{{kind: tentacle, from: [640, 50], to: b, joint: elastic, "
                                   "{}}}, {{kind: body, id: b, at: [640, 350]}}",
                                   keys)));
    EXPECT_THAT(pose_at(scene, 200).points("b")[0], IsNear({640, 350.5}, 0.6)) << keys;
  }
}

TEST(Rope, BallsOnRopesPassOnABlow) {
  std::string objects;
  for (int i = 0; i < 4; ++i) {
    objects += fmt::format(
        "{{kind: tentacle, from: [{0}, 0], to: b{1}, mass: 0.01, links: 4, damping: 0}}, "
        "{{kind: body, id: b{1}, at: [{0}, 300], radius: 20, bounce: 1, velocity: [{2}, 0]}}, ",
        41 * i, i, i == 0 ? 200 : 0);
  }
  EXPECT_NEAR(place_at(world(objects), "b0", 40).x, 0, 5);
  EXPECT_GT(place_at(world(objects), "b3", 40).x, 123 + 95);
}

TEST(Bodies, SlideAndRollOverEverySeam) {
  std::string tiles;
  for (int i = 0; i < 30; ++i)
    tiles += fmt::format(
        "{{kind: body, static: true, friction: 0, at: [{}, 100], path: M 0 0 H 40 V 20 H 0 Z}}, ",
        40 * i);
  for (const std::string& floor :
       {tiles,
        std::string("{kind: body, static: true, friction: 0, path: M 0 100 H 1200 L 560 150 480 "
                    "120 400 170 320 125 240 180 160 120 80 160 Z}, "),
        std::string(
            "{kind: body, static: true, friction: 0, path: M 0 100 H 1200 Q 600 400 0 100 Z}, ")}) {
    for (const char* shape : {"radius: 16", "path: M -16 -16 H 16 V 16 H -16 Z",
                              "path: M -30 16 V -16 H -10 V 0 H 10 V -16 H 30 V 16 Z"}) {
      for (const double speed : {20, 60, 300, 1000}) {
        const Pose pose = pose_at(
            scene_of(world(floor +
                           fmt::format("{{kind: body, id: b, at: [60, 84], velocity: [{}, 0], {}}}",
                                       speed, shape))),
            60);
        EXPECT_THAT(pose.points("b")[0], IsNear({60 + speed, 84}, 1)) << shape << speed << floor;
        EXPECT_THAT(velocity_of(pose, "b"), IsNear({speed, 0}, 0.5)) << shape << speed << floor;
      }
    }
  }
}

TEST(Bodies, StopAtAWallThatStandsOnTheFloor) {
  const std::string yaml = world(
      "{kind: body, static: true, path: M 0 100 H 400 V 120 H 0 Z}, {kind: body, static: true, "
      "path: M 300 98 H 400 V 100 H 300 Z}, "
      "{kind: body, id: b, at: [200, 84], friction: 0, bounce: 0, turns: false, velocity: [200, "
      "0], path: M -16 -16 H 16 V 16 H -16 Z}");
  EXPECT_THAT(place_at(yaml, "b", 90), IsNear({284, 84}, 1));
}

TEST(Bodies, NeverTunnelThroughAThinWall) {
  for (const char* wall :
       {"static: true", "mass: 1e6", "static: true, at: {keys: {0: [600, 0], 1: [0, 0]}}"}) {
    for (const char* shape : {"radius: 0.5", "radius: 4", "path: M 0 0 H 2 V 2 H 0 Z"}) {
      std::string objects = fmt::format(
          "{{kind: body, id: wall, <<: {{at: [600, 0]}}, {}, path: M -0.5 -350 H 0.5 V 350 H -0.5 "
          "Z}}",
          wall);
      for (int i = 0; i < 16; ++i) {
        objects += fmt::format(", {{kind: body, id: b{}, at: [{}, {}], velocity: [7680, 0], {}}}",
                               i, 300 + i, 20 * i - 150, shape);
      }
      const Pose pose = pose_at(scene_of(world(objects, "[0, 0]")), 20);
      for (int i = 0; i < 16; ++i)
        EXPECT_LT(pose.points(fmt::format("b{}", i))[0].x, pose.points("wall")[0].x)
            << wall << shape << i;
    }
  }
}

TEST(Bodies, BounceAndSpinAsAsked) {
  const Pose pose = pose_at(
      scene_of(world("{kind: body, static: true, at: [200, 0], path: M 0 0 H 40 V 720 H 0 Z}, "
                     "{kind: body, static: true, at: [200, 900], bounce: 0.8}, "
                     "{kind: body, id: slow, at: [150, 100], bounce: 1, velocity: [30, 0]}, "
                     "{kind: body, id: dead, at: [100, 300], bounce: 0, velocity: [900, 0]}, "
                     "{kind: body, id: plain, at: [100, 500], velocity: [900, 0]}, "
                     "{kind: body, id: sprung, at: [100, 900], velocity: [100, 0]}, "
                     "{kind: body, id: drifter, at: [900, 100], velocity: [0.1, 0]}, "
                     "{kind: body, id: spinner, at: [600, 500], spin: 1.9}",
                     "[0, 0]")),
      240);
  for (const auto& [id, speed] :
       {std::pair("slow", -30.0), {"dead", 0}, {"plain", -90}, {"sprung", -80}, {"drifter", 0.1}}) {
    EXPECT_THAT(velocity_of(pose, id), IsNear({speed, 0}, 0.01)) << id;
  }
  EXPECT_NEAR(std::stod(shown(pose, "spinner", "spin")), 1.9, 1e-4);
}

TEST(Bodies, WakeAndSlideWhenTheirGroundThaws) {
  const std::string yaml = world(
      "{kind: body, static: true, at: [600, 400], angle: 20, path: M -600 0 H 600 V 40 H -600 Z, "
      "friction: {keys: {0: 2, 2: 2, 2.5: 0}}}, "
      "{kind: body, id: crate, at: [607, 380], angle: 20, path: M -20 -20 H 20 V 20 H -20 Z}");
  EXPECT_NEAR(place_at(yaml, "crate", 120).x, 607, 2);
  EXPECT_GT(place_at(yaml, "crate", 210).x, 740);
}

}  // namespace
}  // namespace tendril::test
