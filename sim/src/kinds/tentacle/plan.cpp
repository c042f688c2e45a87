#include "sim/src/kinds/tentacle/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/src/geometry/angles.h"
#include "sim/src/model/build_context.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

constexpr double kShortestLinkPx = 0.2;
constexpr std::size_t kMostAncestors = 64;

constexpr double kLongestPx = 1e5;

// Equal links on a circular arc that bulges towards `down`.
std::vector<Point> sagging_pose(Point from, Point to, double length_px, int links, Point down) {
  std::vector<Point> points{from};
  const double span_px = distance(from, to);
  const double link_px = length_px / links;
  double low = 0;
  double high = 360.0 / links;
  for (int i = 0; i < 50; ++i) {
    const double turn = (low + high) / 2;
    const double reach_px = link_px * direction(turn * links / 2).y / direction(turn / 2).y;
    (reach_px > span_px ? low : high) = turn;
  }
  const Point along = unit_or(to - from, {1, 0});
  const double turn = cross(along, down) >= 0 ? low : -low;
  for (int i = 1; i < links; ++i) {
    const Point step = rotation(turn * ((links + 1) / 2.0 - i))(along) * link_px;
    points.push_back(length_px > span_px ? points.back() + step : mix(from, to, 1.0 * i / links));
  }
  points.push_back(to);
  return points;
}

// As many of `links` equal chords as fit along `line`.
std::vector<Point> chords_along(const Polygon& line, double chord_px, int links) {
  std::vector<Point> points{line.front()};
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Point way = unit_or(line[i] - line[i - 1], {});
    while (std::ssize(points) <= links && distance(points.back(), line[i]) >= chord_px) {
      const Point foot = line[i - 1] + way * dot(points.back() - line[i - 1], way);
      const Point aside = points.back() - foot;
      points.push_back(foot +
                       way * std::sqrt(std::max(0.0, chord_px * chord_px - dot(aside, aside))));
    }
  }
  return points;
}

double length_along(const Polygon& line) {
  double px = 0;
  for (std::size_t i = 1; i < line.size(); ++i) px += distance(line[i - 1], line[i]);
  return px;
}

int links_for(double length_px) {
  return std::clamp(static_cast<int>(std::lround(length_px / 18)), 4, 40);
}

// Equal links from one end, along `via`, to the other.
std::vector<Point> threaded_pose(Settings& settings, Point from, Point to) {
  constexpr double kFlatnessPx = 0.1;
  Polygon line{from};
  for (const Polygon& part : flatten_path(settings.get(kChain.via), kFlatnessPx))
    line.insert(line.end(), part.begin(), part.end());
  line.push_back(to);
  settings.assume(kChain.links, links_for(std::min(length_along(line), kLongestPx)));
  const int links = settings.get(kChain.links);
  double low = 0;
  double high = length_along(line) / links;
  for (int i = 0; i < 40; ++i) {
    const double chord_px = (low + high) / 2;
    (std::ssize(chords_along(line, chord_px, links)) > links ? low : high) = chord_px;
  }
  std::vector<Point> points = chords_along(line, low, links);
  points.back() = to;
  return points;
}

void settle_length(Settings& settings, double scale, std::optional<double> span_px) {
  if (!settings.has(kChain.length) && span_px) {
    if (*span_px < 1)
      settings.fail(kChain.to, R"(its ends are in the same place; part them, or give a "length")");
    if (*span_px > kLongestPx)
      settings.fail(kChain.to, "its length is past the limit of 100000 px");
  }
  settings.assume(kChain.length, span_px.value_or(200));
  const double length_px = settings.get(kChain.length);
  settings.assume(kChain.links, links_for(length_px));
  if (length_px * scale > kLongestPx)
    settings.fail(kChain.length, "at its group's scale, its length is past the limit of 100000 px");
  if (length_px * scale / settings.get(kChain.links) < kShortestLinkPx) {
    settings.fail(kChain.links,
                  fmt::format(R"({}its links would be under {} px each; give it fewer "links" )"
                              R"(or more "length")",
                              scale < 1 ? "at its group's scale, " : "", kShortestLinkPx));
  }
  const Linkage joint = settings.get(kChain.joint);
  if (!span_px || joint == Linkage::kElastic) return;
  if (length_px < *span_px - 0.01) {
    settings.fail(kChain.length,
                  fmt::format("a {} {} px long cannot reach across the {:.2f} px between its "
                              "ends; lengthen it, or use joint: elastic",
                              settings.text(kChain.joint), length_px, *span_px));
  }
  if (joint == Linkage::kHinge && settings.get(kChain.links) == 1 && length_px > *span_px + 0.01) {
    settings.fail(kChain.links,
                  "one hinged link cannot sag; give it more links, or use joint: rope");
  }
}

// Lays out a tentacle, and first those that it is tied to, which may not have been built yet.
class Planner {
 public:
  explicit Planner(const BuildContext& build) : build_(build) {}

  ChainPlan lay_out(Settings& settings, ObjectIndex self) {
    plans_[self] = std::nullopt;
    const SceneObject& entry = build_.scene().objects[self];
    const Space& space = entry.space;
    ChainPlan plan{settings, {self, space, entry.is_carried}};
    settings.assume(kChain.stiffness, settings.get(kChain.joint) == Linkage::kElastic ? 1.5 : 0.0);
    if (settings.get(kChain.curl).size() > 2)
      settings.fail(kChain.curl, R"("curl" is one angle or two)");
    const Point root = moor(plan, plan.root, kChain.from);
    if (settings.has(kChain.to)) {
      const Point tip = moor(plan, plan.tip.emplace(), kChain.to);
      if (settings.has(kChain.via)) {
        plan.start = threaded_pose(settings, root, tip);
        settle_length(settings, space.scale(), length_along(plan.start));
        if (settings.get(kChain.joint) == Linkage::kHinge &&
            settings.get(kChain.length) > 1.01 * length_along(plan.start)) {
          settings.fail(
              kChain.length,
              R"(a hinge is as long as its way along "via"; leave "length" out, or use joint: rope)");
        }
      } else {
        settle_length(settings, space.scale(), distance(root, tip));
        const Point gravity = build_.scene().settings.get(kScene.physics)->get(kPhysics.gravity);
        plan.start =
            sagging_pose(root, tip, settings.get(kChain.length), settings.get(kChain.links),
                         space.vector_from_world(unit_or(gravity, {0, 1})));
      }
    } else {
      if (settings.has(kChain.via)) settings.fail(kChain.via, R"("via" needs a "to")");
      settle_length(settings, space.scale(), std::nullopt);
      plan.start = Posture().points(settings, root, std::nullopt);
      for (Point& point : plan.start)
        point.x = plan.root.facing < 0 ? 2 * root.x - point.x : point.x;
    }
    plan.settings = settings;
    return plan;
  }

 private:
  // Returns where that end starts.
  Point moor(ChainPlan& plan, Mooring& mooring, const Key<Anchor>& key) {
    const Anchor anchor = plan.settings.get(key);
    Groups site = plan.settings.groups(key);
    if (site.empty() && anchor.id.empty()) return anchor.at;
    if (site.empty()) {
      mooring.body = build_.find_solid(plan.settings, key);
    } else {
      Settings& on = site.front();
      const Field* form = on.choose({kSite.body, kSite.tentacle});
      if (form == nullptr) on.fail(fmt::format(R"("{}" needs "body" or "tentacle")", key.name));
      mooring.turns = true;
      on.refuse_beside(*form, {on.has(kSite.body) ? Field(kSite.along) : Field(kSite.at)});
      if (on.has(kSite.tentacle)) return branch(plan, mooring, on);
      mooring.body = build_.find_solid(on, kSite.body);
      mooring.local = on.get(kSite.at);
    }
    const SceneObject& tied = build_.scene().objects[*mooring.body];
    const Transform start =
        plan.standing.space.from_world(tied.space.to_world(tied.kind->starts_at(tied.settings)));
    if (mooring.turns) mooring.facing = facing_of(start);
    return start(mooring.local);
  }

  Point branch(ChainPlan& plan, Mooring& mooring, const Settings& on) {
    const ObjectIndex index = *(mooring.parent = build_.find(on, kSite.tentacle));
    const SceneObject& found = build_.scene().objects[index];
    if (found.kind != build_.scene().objects[plan.standing.self].kind) {
      on.fail(kSite.tentacle, fmt::format(R"({} is {}; tie it to a "body")", in_quotes(found.id),
                                          found.kind->table.noun()));
    }
    if (!plans_.contains(index)) {
      if (plans_.size() > kMostAncestors)
        on.fail(kSite.tentacle, "it hangs on more than the limit of 64 other tentacles");
      Settings settings = found.settings;
      ChainPlan laid_out = lay_out(settings, index);
      plans_[index] = std::move(laid_out);
    }
    const std::optional<ChainPlan>& parent = plans_[index];
    if (!parent)
      on.fail(kSite.tentacle,
              in_quotes(found.id) + " itself hangs on this one, so neither has a place to start");
    plan.rank = std::max(plan.rank, parent->rank + 1);
    mooring.along = on.get(kSite.along);
    return plan.standing.space.from_world(
        found.space.to_world(point_along(parent->start, mooring.along)));
  }

  const BuildContext& build_;
  std::map<ObjectIndex, std::optional<ChainPlan>> plans_;  // none while it is being laid out
};

// Both waves of the sway, and both of the gusts, must come round in a loop.
void fit_waves(ChainPlan& plan, Settings& settings, BuildContext& build) {
  const LoopFitter loop = build.loop();
  const auto fit_ratio = [](SwayWave& waves, double turns) {
    const double whole = std::round(turns);
    if (whole != 0) waves.ratio = std::round(waves.ratio * whole) / whole;
  };
  if (settings.animated(kChain.sway) || settings.get(kChain.sway) != 0) {
    loop.fit_speed(settings, kChain.sway_rate, 1);
    fit_ratio(plan.sway, settings.at(loop.seconds()).travel(kChain.sway_rate));
    plan.settings = settings;
  }
  const Settings air = *build.scene().settings.get(kScene.physics);
  if ((air.animated(kPhysics.wind) || air.get(kPhysics.wind) != Point{}) &&
      (air.animated(kPhysics.gusts) || air.get(kPhysics.gusts) != 0)) {
    plan.gusts_hz = loop.fitted_hz(plan.gusts_hz, "gusts");
    fit_ratio(plan.gusts, plan.gusts_hz * loop.seconds());
  }
}

}  // namespace

Point point_along(std::span<const Point> joints, double along) {
  const double joint = along * static_cast<double>(joints.size() - 1);
  const std::size_t link = std::min(static_cast<std::size_t>(joint), joints.size() - 2);
  return mix(joints[link], joints[link + 1], joint - static_cast<double>(link));
}

ChainPlan plan_chain(Settings& settings, BuildContext& build) {
  if (settings.has(kChain.to)) {
    for (const Field& key : Fields{kChain.grab, kChain.reach}) {
      if (settings.has(key))
        settings.fail(key, fmt::format(R"(only a free tip can {}; remove "to")", key.name));
    }
    for (const Field& key : Fields{kChain.angle, kChain.curl}) {
      if (!settings.given(key)) continue;
      build.warn(settings.place(key), fmt::format(R"("{}" has no effect beside "to")", key.name));
    }
  }
  ChainPlan plan = Planner(build).lay_out(settings, build.self());
  plan.sway.turns = build.random().between(0, 10);
  if (build.loop().wanted()) fit_waves(plan, settings, build);
  if (const Group grab = settings.get(kChain.grab)) plan.prey = build.find_solid(*grab, kGrab.body);
  const Group reach = settings.get(kChain.reach);
  if (!reach) return plan;
  const std::string id = reach->get(kReach.target).id;
  plan.reaches_for_pointer = id == "pointer" && !build.scene().indices.contains(id);
  if (!id.empty() && !plan.reaches_for_pointer) plan.quarry = build.find(*reach, kReach.target);
  if (plan.quarry == plan.standing.self) reach->fail(kReach.target, "it cannot reach for itself");
  return plan;
}

}  // namespace tendril::sim
