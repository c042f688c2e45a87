#include "sim/src/kinds/river/channels.h"

#include <algorithm>
#include <cmath>

#include "sim/src/assets/textures/noise.h"
#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/kinds/river/shore.h"

namespace tendril::sim {
namespace {

struct Course {
  Polyline line;
  std::vector<double> widths_px;
  std::optional<std::size_t> branch;
  std::vector<Rib> ribs;
  bool start_joins = false;
  bool end_joins = false;
};

std::vector<Course> courses_of(const Settings& now) {
  std::vector<Course> courses;
  const auto add = [&](const Settings& source, std::optional<std::size_t> branch) {
    const std::vector<double> widths = (source.has(kRiver.width) ? source : now).get(kRiver.width);
    for (Polyline& line : sample_path(source.get(kRiver.path), now.get(kRiver.quality))) {
      std::vector<Rib> ribs = ribs_along(line, widths);
      courses.push_back({std::move(line), widths, branch, std::move(ribs)});
    }
  };
  add(now, std::nullopt);
  std::size_t index = 0;
  for (const Settings& branch : now.get(kRiver.branches)) add(branch, index++);
  return courses;
}

// Whether `point` is in the water of a course other than `own`.
bool is_in_another(const std::vector<Course>& courses, const Course& own, Point point) {
  const auto covers = [&](const Course& course) {
    for (std::size_t i = 0; &course != &own && i + 1 < course.ribs.size(); ++i) {
      const Point ends[] = {course.ribs[i].centre, course.ribs[i + 1].centre};
      if (nearest_on(ends, point).distance <= course.ribs[i].half_width) return true;
    }
    return false;
  };
  return std::any_of(courses.begin(), courses.end(), covers);
}

// Fades the ends that join nothing, as `fade` asks.
void fade_ends(Course& course, const std::vector<double>& fade_px) {
  const double length_px = course.ribs.back().along_px;
  for (Rib& rib : course.ribs) {
    double opacity = 1;
    if (fade_px.front() > 0 && !course.start_joins)
      opacity *= smoothstep(0, fade_px.front(), rib.along_px);
    if (fade_px.back() > 0 && !course.end_joins)
      opacity *= smoothstep(0, fade_px.back(), length_px - rib.along_px);
    rib.color = faded(kWhite, opacity);
  }
}

std::vector<Rib> colored(std::vector<Rib> ribs, Color color) {
  for (Rib& rib : ribs) rib.color = tinted(rib.color, color);
  return ribs;
}

std::vector<Rib> rounded(std::vector<Rib> ribs, bool start, bool end) {
  if (start) round_off_start(ribs);
  if (end) round_off_end(ribs);
  return ribs;
}

std::vector<Lane> soft_lanes(double solid, double edge) {
  return {{-edge, 0}, {-solid, 1}, {0, 1}, {solid, 1}, {edge, 0}};
}

// Carries both ends on by `reach` half widths, fading to nothing.
std::vector<Rib> tailed_off(std::vector<Rib> ribs, double reach) {
  constexpr int kSteps = 6;
  const auto beyond = [&](Rib end, double share) {
    end.centre = end.centre - perpendicular(end.normal) * (share * reach * end.half_width);
    end.color = faded(end.color, smoothstep(1, 0, std::abs(share)));
    return end;
  };
  const Rib first = ribs.front();
  const Rib last = ribs.back();
  for (int i = 1; i <= kSteps; ++i) {
    ribs.insert(ribs.begin(), beyond(first, -1.0 * i / kSteps));
    ribs.push_back(beyond(last, 1.0 * i / kSteps));
  }
  return ribs;
}

// A glow has no edge to show its facets, so it does without every other rib that bends it little.
std::vector<Rib> thinned(const std::vector<Rib>& ribs, double spread) {
  constexpr double kLeewayPx = 1.5;  // at its rim, where it has faded out
  std::vector<Rib> kept;
  for (std::size_t i = 0; i < ribs.size(); ++i) {
    kept.push_back(ribs[i]);
    if (i + 2 >= ribs.size()) continue;
    const auto keeps_shape = [&](double across) {
      const auto end_of = [&](std::size_t k) {
        return ribs[k].centre + ribs[k].normal * (across * ribs[k].half_width);
      };
      const Point chord[] = {end_of(i), end_of(i + 2)};
      return nearest_on(chord, end_of(i + 1)).distance < kLeewayPx;
    };
    const bool is_even = ribs[i].color == ribs[i + 1].color && ribs[i].color == ribs[i + 2].color;
    if (is_even && keeps_shape(-spread) && keeps_shape(spread)) ++i;
  }
  return kept;
}

void add_glow(Channels::Light& light, const Settings& now, const Course& course,
              bool on_transparency) {
  const Settings glow = *now.get(kShore.glow);
  const double spread = glow.get(kGlow.spread);
  const double inside = glow.get(kGlow.inside);
  std::vector<Rib> lit_ribs =
      course.line.closed ? course.ribs : tailed_off(course.ribs, spread / 2);
  std::vector<Rib> shaded_ribs = rounded(course.ribs, course.start_joins, course.end_joins);
  for (Rib& rib : lit_ribs) {
    rib.color = Glow::dimmed(kWhite, rib.color.a / 255.0, on_transparency);
    rib.room_left_px = rib.room_right_px = Rib::kNoLimit;
  }
  for (Rib& rib : shaded_ribs) {
    rib.color = on_transparency
                    ? faded(kWhite, 1 - inside)
                    : Glow::dimmed(glow.get(kGlow.color), inside * rib.color.a / 255, false);
  }
  light.glow.emplace_back(thinned(lit_ribs, spread), glow_style(spread, kFarPx));
  light.shade.emplace_back(
      std::move(shaded_ribs),
      RibbonStyle{now.has(kShore.banks) ? soft_lanes(0.62, 1.05) : soft_lanes(0.5, 1)});
}

// A branch keeps the texture's proportions too, unless the scene gives a period.
double water_period_px(const Settings& now, const Course& course, const Texture& water) {
  const bool natural = course.branch && !now.given(kRiver.period);
  if (natural && now.get(kRiver.wrap) == Wrap::kClamp) return course.ribs.back().along_px;
  const double period_px =
      natural ? natural_period_px(water, course.widths_px) : now.get(kRiver.period);
  return course.line.closed ? looped_period_px(course.ribs, period_px) : period_px;
}

void add_course(Channels& channels, const Settings& now, const Course& course,
                const std::optional<Texture>& water, const std::optional<Texture>& banks) {
  const double period_px = water ? water_period_px(now, course, *water) : 0;
  channels.flows.push_back({course.branch, period_px, course.ribs.back().along_px});
  const std::vector<Rib> ribs = rounded(course.ribs, course.start_joins, course.end_joins);
  const std::vector<Rib> wet = colored(ribs, water ? kWhite : opaque(now.get(kRiver.color)));
  channels.water.emplace_back(wet, RibbonStyle{even_lanes(water ? 4 : 2), period_px});
  if (channels.overlaps && (banks || (water && now.has(kRiver.branches)))) {
    channels.cores.emplace_back(wet, RibbonStyle{soft_lanes(0.7, banks ? 0.88 : 1), period_px});
  }
  if (banks) {
    channels.banks.push_back(
        bank_ribbon(now, *banks, ribs, course.line.closed, course.widths_px,
                    {even_lanes(4, kBanksSpread), 0, -kBanksSpread, kBanksSpread}));
  }
  if (!now.has(kShore.glow)) return;
  add_glow(channels.on_black, now, course, false);
  add_glow(channels.on_transparency, now, course, true);
}

}  // namespace

Channels dig_channels(const Settings& now, const std::optional<Texture>& water,
                      const std::optional<Texture>& banks) {
  std::vector<Course> courses = courses_of(now);
  Channels channels;
  channels.overlaps = courses.size() > 1;
  for (Course& course : courses) {
    const std::vector<Point>& points = course.line.points;
    if (!course.branch)
      channels.centre_line.insert(channels.centre_line.end(), points.begin(), points.end());
    // The river's own ends stay square where a branch leaves from them.
    if (course.branch && !course.line.closed) {
      course.start_joins = is_in_another(courses, course, points.front());
      course.end_joins = is_in_another(courses, course, points.back());
    }
    if (!course.line.closed) fade_ends(course, now.get(kRiver.fade));
    channels.overlaps |= unfold(course.ribs, banks ? kBanksSpread : 1) || course.line.closed;
  }
  std::reverse(courses.begin(), courses.end());
  for (const Course& course : courses) add_course(channels, now, course, water, banks);
  return channels;
}

bool channels_change(const Settings& settings) {
  const std::vector<Settings> branches = settings.get(kRiver.branches);
  return settings.any_animated(kRiver.width, kRiver.quality, kRiver.color, kRiver.period,
                               kRiver.fade) ||
         shore_changes(settings) ||
         std::any_of(branches.begin(), branches.end(),
                     [](const Settings& branch) { return branch.animated(kRiver.width); });
}

}  // namespace tendril::sim
