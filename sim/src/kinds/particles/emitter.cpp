#include "sim/src/kinds/particles/emitter.h"

#include <fmt/core.h>

#include "sim/src/geometry/angles.h"
#include "sim/src/kinds/particles/keys.h"
#include "sim/src/model/pose_data.h"

namespace tendril::sim {
namespace {

constexpr SceneLimit kAlive{1e6, "the scene is past the limit of a million particles at once"};
// A source that goes further in a tick was sent there.
constexpr double kLongestStridePx = 200;

// As `direction`, to 1e-8, and several times quicker.
Point heading(double degrees) {
  const auto quarters = static_cast<std::int64_t>(degrees / 90 + (degrees < 0 ? -0.5 : 0.5));
  const double x = to_radians(degrees - 90 * static_cast<double>(quarters));
  const double xx = x * x;
  const double sine =
      x * (1 - xx * (1 / 6.0 - xx * (1 / 120.0 - xx * (1 / 5040.0 - xx * (1 / 362880.0)))));
  const double cosine = std::sqrt(1 - sine * sine);
  const double sides[] = {cosine, -sine, -cosine, sine};
  return {sides[quarters & 3], sides[(quarters + 3) & 3]};
}

// At any time.
double greatest(const Settings& settings, const Field& key) {
  double most = 0;
  for (const Track& track : settings.find(key)->tracks) {
    for (const Numbers& values : track.keys) most = std::max(most, std::ranges::max(values));
  }
  return most;
}

// A range of rates counts as its middle. Before the start, all is as it is then.
double births_until(const Settings& settings, double seconds) {
  double sum = 0;
  int count = 0;
  for (const Track& track : settings.find(kBirth.rate)->tracks) {
    for (std::size_t i = 0; i < track.channels(); ++i, ++count)
      sum += seconds > 0 ? track.travel(seconds, i) : track.at(0, i) * seconds;
  }
  return sum / count;
}

// Such a track remembers; see lifetime.h.
const Track* changed_by_input(const Settings& settings, const Field& key) {
  const Track& track = settings.find(key)->tracks.front();
  return track.motion == Track::Motion::kSet ? &track : nullptr;
}

std::size_t held_at(const Track& track, double world_s) {
  const std::span<const double> ends = std::span(track.times_s).subspan(1);
  return std::ranges::upper_bound(ends, world_s - 1e-6, std::greater{}) - ends.begin();
}

double births_between(const Track& rate, double from_s, double to_s) {
  double sum = 0;
  for (std::size_t i = 0; to_s > from_s; ++i) {
    const double start_s =
        i + 1 < rate.keys.size() ? std::max(rate.times_s[i + 1], from_s) : from_s;
    sum += rate.keys[i].front() * (to_s - start_s);
    to_s = start_s;
  }
  return sum;
}

}  // namespace

struct Emitter::Moment {
  double seconds = 0;
  double births = 0;  // so far
  Point at;
  Point area;  // the size of `rect`
  double radius = 0;
  Between life;
  Between speed;
  Between angle;
  Between spread;
  double inherit = 0;
  double least_speed = 0;
};

Emitter::Emitter(Settings& settings, BuildContext& build) : seed_(build.random().bits()) {
  settings.choose({kBirth.path, kBirth.rect});
  if (!settings.has(kBirth.path) && !settings.has(kBirth.rect))
    settings.assume(kBirth.from, Point{});
  settings.assume(kBirth.rate, settings.get(kBirth.burst) > 0 ? 0.0 : 40.0);
  for (const Field& key : Fields{kBirth.rate, kBirth.life, kBirth.speed, kBirth.angle,
                                 kBirth.spread, kParticle.spin}) {
    if (settings.has(key) && settings.numbers(key).size() > 2)
      settings.fail(key, fmt::format(R"("{}" is one number or [least, most])", key.name));
  }
  const double life_s = greatest(settings, kBirth.life);
  build.reserve(kAlive, settings.get(kBirth.burst), settings, kBirth.burst);
  build.reserve(kAlive, greatest(settings, kBirth.rate) * life_s, settings, kBirth.rate);
  if (settings.has(kBirth.from) && !settings.get(kBirth.from).id.empty()) {
    source_ = build.find(settings, kBirth.from);
    // Or else they could go round in a circle.
    const std::vector<SceneObject>& objects = build.scene().objects;
    const Settings& own = objects[*source_].settings;
    if (objects[own.offers(kFollow) ? build.find(own, kFollow) : *source_].kind ==
        build.entry().kind) {
      settings.fail(kBirth.from, "particles cannot come from particles, or from what follows them");
    }
  }
  if (settings.has(kBirth.path)) {
    for (const Polyline& line : sample_path(settings.get(kBirth.path), 24)) {
      for (std::size_t i = 1; i < line.points.size(); ++i) {
        segments_.emplace_back(line.points[i - 1], line.points[i]);
        lengths_px_.push_back((lengths_px_.empty() ? 0 : lengths_px_.back()) +
                              distance(line.points[i - 1], line.points[i]));
      }
    }
    if (segments_.empty())
      settings.fail(kBirth.path, "its path has no length; add a line or a curve after the M");
  }

  const LoopFitter loop = build.loop();
  if (!loop.wanted()) return;
  loop_s_ = loop.seconds();
  if (settings.get(kBirth.burst) > 0 && life_s > loop_s_)
    loop.refuse(settings, kBirth.burst, "lives longer than the loop");
  const double births = births_until(settings, loop_s_);
  births_in_loop_ = std::llround(loop.fitted_hz(births / loop_s_, "rate") * loop_s_);
  rate_factor_ = births > 0 ? static_cast<double>(births_in_loop_) / births : 0;
}

std::size_t Emitter::ticks_to_remember(const Settings& settings) {
  return static_cast<std::size_t>(greatest(settings, kBirth.life) * kTicksPerSecond) + 3;
}

std::size_t Emitter::likely_count(const Settings& now) {
  return now.get(kBirth.burst) + static_cast<std::size_t>(Between(now.get(kBirth.rate)).at(0.5) *
                                                          now.get(kBirth.life).back());
}

Emitter::Moment Emitter::moment_at(const ObjectAtTick& now, double seconds) const {
  const Settings then = now.settings.at(std::max(seconds, 0.0));
  const double world_s = now.pose.seconds() - now.seconds + seconds;
  const auto numbers = [&](const Field& key, std::size_t count = 1) {
    if (!then.has(key) || then.find(key)->tracks.empty()) return Numbers(count);
    const Track* changed = changed_by_input(then, key);
    return changed != nullptr ? changed->keys[held_at(*changed, world_s)] : then.numbers(key);
  };
  const Numbers area = numbers(kBirth.rect, 4);
  const Numbers from = numbers(kBirth.from, 2);
  const Numbers offset = numbers(kBirth.offset);
  const Track* rate = changed_by_input(then, kBirth.rate);
  return {seconds,
          rate != nullptr
              ? rate->travel(now.seconds, 0) - births_between(*rate, world_s, now.pose.seconds())
              : births_until(then, seconds) * rate_factor_,
          {from[0] + offset[0] + area[0], from[1] + offset[1] + area[1]},
          {area[2], area[3]},
          numbers(kBirth.radius).front(),
          Between(numbers(kBirth.life)),
          Between(numbers(kBirth.speed)),
          Between(numbers(kBirth.angle)),
          Between(numbers(kBirth.spread)),
          numbers(kBirth.inherit).front(),
          numbers(kBirth.least_speed).front()};
}

Point Emitter::along_path(double share) const {
  const double along_px = share * lengths_px_.back();
  const auto i = std::ranges::lower_bound(lengths_px_, along_px) - lengths_px_.begin();
  const auto [from, to] = segments_[i];
  return to + unit_or(from - to, {}) * (lengths_px_[i] - along_px);
}

// Its life is 0 if it is not born after all.
Birth Emitter::bear(const Moment& before, const Moment& after, double share, Random random) const {
  const auto picked = [&](Between Moment::* range) {
    const double luck = random.unit();
    const double then = (before.*range).at(luck);
    return then + ((after.*range).at(luck) - then) * share;
  };
  const Point stride = after.at - before.at;
  const bool was_sent = dot(stride, stride) > kLongestStridePx * kLongestStridePx;
  const Point carried = was_sent ? Point{} : stride * kTicksPerSecond;
  const bool is_born = dot(carried, carried) >= before.least_speed * before.least_speed;
  const double life_s = picked(&Moment::life);
  const double speed = picked(&Moment::speed);
  const double angle = picked(&Moment::angle);
  const double spread = picked(&Moment::spread);
  const Point velocity = heading(angle + spread * (random.unit() - 0.5)) * speed;
  Point at = was_sent ? after.at : before.at + stride * share;
  at.x += before.area.x * random.unit();
  at.y += before.area.y * random.unit();
  if (!segments_.empty()) at = at + along_path(random.unit());
  const double turn = random.unit();
  const double out = random.unit();
  if (before.radius > 0) at = at + heading(360 * turn) * (before.radius * std::sqrt(out));
  return {0, is_born ? life_s : 0, at, velocity + carried * before.inherit, random};
}

void Emitter::for_each_alive(const ObjectAtTick& now, std::span<const Point> trail,
                             const std::function<void(Birth&)>& visit) const {
  const Settings& settings = now.settings;
  const SceneData& scene = now.pose.data();
  if (!now.pose.progress.start_of(scene, now.index)) return;
  const double life_s = greatest(settings, kBirth.life);
  // In a loop, it is always a lap so late that all who are alive were born after the start.
  const double lap_start_s = loop_s_ > 0 ? loop_s_ * std::ceil(life_s / loop_s_) : 0;
  const std::int64_t loop_ticks = std::llround(loop_s_ * kTicksPerSecond);
  std::int64_t tick = std::llround(now.seconds * kTicksPerSecond);
  if (loop_ticks > 0) tick = tick % loop_ticks + std::llround(lap_start_s * kTicksPerSecond);
  const auto at_tick = [&](std::int64_t then) {
    Moment moment = moment_at(now, static_cast<double>(then) / kTicksPerSecond);
    if (trail.empty()) return moment;
    moment.at = moment.at + trail[std::clamp<std::int64_t>(tick - then, 0, std::ssize(trail) - 1)];
    return moment;
  };
  const double now_s = static_cast<double>(tick) / kTicksPerSecond;
  const auto offer = [&](Birth birth, double born_s) {
    birth.age_s = now_s - born_s;
    if (birth.age_s < birth.life_s) visit(birth);
  };

  if (now_s - lap_start_s < life_s) {
    const Moment start = at_tick(std::llround(lap_start_s * kTicksPerSecond));
    for (int i = 0, count = settings.get(kBirth.burst); i < count; ++i)
      offer(bear(start, start, 0, Random(seed_ - 1 - i)), lap_start_s);
  }

  const bool is_warm =
      loop_ticks > 0 || (settings.given(kBirth.warm) ? settings.get(kBirth.warm)
                                                     : !scene.objects[now.index].is_held_back);
  std::int64_t first = tick - static_cast<std::int64_t>(std::ceil(life_s * kTicksPerSecond));
  if (!is_warm) first = std::max<std::int64_t>(first, 0);
  const bool changes =
      !trail.empty() || std::ranges::any_of(fields_of(kBirth), [&](const Field& key) {
        return settings.animated(key);
      });
  const std::int64_t stride = changes ? 1 : std::max<std::int64_t>(tick - first, 1);
  Moment before = at_tick(first);
  // A running game may have raised the rate since it was checked.
  auto allowed = static_cast<std::int64_t>(2 * kAlive.most);
  for (std::int64_t then = first + stride; then <= tick; then += stride) {
    const Moment after = at_tick(then);
    for (auto number = static_cast<std::int64_t>(std::floor(before.births));
         static_cast<double>(number) < after.births && allowed-- > 0; ++number) {
      Random random(seed_ + (births_in_loop_ > 0 ? number % births_in_loop_ : number));
      const double due = static_cast<double>(number) + random.unit();
      if (due < before.births || due >= after.births) continue;
      const double share = (due - before.births) / (after.births - before.births);
      offer(bear(before, after, share, random),
            before.seconds + (after.seconds - before.seconds) * share);
    }
    before = after;
  }
}

}  // namespace tendril::sim
