#include "sim/src/geometry/angles.h"
#include "sim/src/geometry/colors.h"
#include "sim/src/kinds/particles/emitter.h"
#include "sim/src/kinds/particles/keys.h"
#include "sim/src/model/pose_data.h"
#include "sim/src/parts/overlay.h"
#include "sim/src/parts/wake.h"

namespace tendril::sim {
namespace {

// Close to a sine, and much quicker.
double swing(double turns) {
  const double x = 2 * (turns - std::floor(turns)) - 1;
  return 2.598 * x * (x * x - 1) * (1.0 + 0.58 * (1.0 / 3 - x * x));
}

constexpr int kPaletteSteps = 256;

Gradient colors_of(const Settings& now) {
  return now.has(kParticle.gradient) ? now.get(kParticle.gradient)
                                     : Gradient{{now.get(kParticle.color)}};
}

// How particles fly and look at one tick.
class Flight {
 public:
  Flight(const Settings& now, const Colors& palette)
      : palette_(palette),
        gravity_(now.get(kParticle.gravity)),
        drag_(now.get(kParticle.drag)),
        wander_(now.get(kParticle.wander)),
        wander_hz_(now.get(kParticle.wander_rate)),
        sizes_(now.get(kParticle.size)),
        vary_(now.get(kParticle.vary)),
        colors_(colors_of(now)),
        fade_(now.get(kParticle.fade)),
        twinkle_(now.get(kParticle.twinkle)),
        twinkle_hz_(now.get(kParticle.twinkle_rate)),
        streak_s_(now.get(kParticle.streak)) {}

  Dot dot_of(Birth& birth) const {
    const Random course(birth.random);
    for (int i = 0; i < 4; ++i) birth.random.bits();  // those are the course's
    const double share = birth.age_s / birth.life_s;
    Dot dot{place_at(birth, birth.age_s, course),
            sample_evenly(sizes_, share) / 2 * (1 - vary_ * birth.random.unit()),
            palette_.empty() ? colors_.at(share)
                             : palette_[static_cast<int>(share * kPaletteSteps * 2 + 1) / 2]};
    if (streak_s_ > 0)
      dot.tail = place_at(birth, std::max(birth.age_s - streak_s_, 0.0), course) - dot.at;
    const double pace = birth.random.between(0.6, 1.4);
    const double phase = birth.random.unit();
    double opacity = 1;
    if (fade_ > 0) opacity = smoothstep(std::min(std::min(share, 1 - share) / fade_, 1.0));
    if (twinkle_ > 0) {
      const double dip = (1 + swing(birth.age_s * twinkle_hz_ * pace + phase)) / 2;
      opacity *= 1 - twinkle_ * smoothstep(std::clamp(dip, 0.0, 1.0));
    }
    if (opacity < 1) dot.color = faded(dot.color, opacity);
    return dot;
  }

 private:
  Point place_at(const Birth& birth, double age_s, Random course) const {
    // How far a unit of speed, and of acceleration, has carried it.
    double coasted = age_s;
    double fallen = age_s * age_s / 2;
    if (drag_ > 1e-4) {
      coasted = (1 - portable::exp(-std::min(drag_ * age_s, 50.0))) / drag_;
      fallen = (age_s - coasted) / drag_;
    }
    const Point at = birth.at + birth.velocity * coasted + gravity_ * fallen;
    if (wander_ == 0) return at;
    const auto stray = [&] {
      const double turns = age_s * wander_hz_ * course.between(0.5, 1.2);
      const double phase = course.unit();
      return 0.4 * (swing(turns + phase) - swing(phase)) +
             0.15 * (swing(2.3 * turns + 7 * phase) - swing(7 * phase));
    };
    const double across = stray();
    return at + Point{across, stray()} * wander_;
  }

  const Colors& palette_;
  Point gravity_;
  double drag_;
  double wander_;
  double wander_hz_;
  Numbers sizes_;
  double vary_;
  Gradient colors_;
  double fade_;
  double twinkle_;
  double twinkle_hz_;
  double streak_s_;
};

class Particles : public Object {
 public:
  Particles(Settings& settings, BuildContext& build) : emitter_(settings, build) {
    if (settings.choose({kParticle.color, kParticle.gradient}) == nullptr)
      settings.assume(kParticle.color, kWhite);
    if (settings.has(kParticle.texture))
      texture_ = build.textures().get(settings, kParticle.texture);
    if (settings.any_animated(kParticle.color, kParticle.gradient)) return;
    const Gradient colors = colors_of(settings);
    for (int i = 0; i <= kPaletteSteps; ++i) palette_.push_back(colors.at(1.0 * i / kPaletteSteps));
  }

  bool has_history() const override { return emitter_.source().has_value(); }
  std::optional<double> loop_slack_px() const override { return kFarPx; }

  std::shared_ptr<const State> between(const State& from, const State& to,
                                       double share) const override {
    return wake_between(from, to, share);
  }

  std::unique_ptr<Actor> start(Physics& /*physics*/) const override {
    if (!emitter_.source()) return nullptr;
    return start_wake(*emitter_.source(), Emitter::ticks_to_remember);
  }

  void draw(const DrawContext& context) const override {
    const Settings& now = context.settings;
    const Flight flight(now, palette_);
    const Numbers spin = now.has(kParticle.spin) ? now.get(kParticle.spin) : Numbers();
    const double tallness = texture_ ? 1.0 * texture_->height() / texture_->width() : 1;
    // A dot is never drawn smaller than a pixel or two.
    const Bounds visible =
        context.visible.grown(2 / largest_stretch(context.canvas.current_transform()));
    Dots dots{.softness = now.get(kParticle.softness)};
    if (!texture_) dots.dots.reserve(Emitter::likely_count(now) + 2);
    Mesh quads;
    emitter_.for_each_alive(context, trail(context), [&](Birth& birth) {
      const Dot dot = flight.dot_of(birth);
      const double reach =
          dot.radius * (1 + tallness) + std::abs(dot.tail.x) + std::abs(dot.tail.y);
      if (dot.color.a == 0 || !Bounds{dot.at, dot.at}.grown(reach).touches(visible)) return;
      if (!texture_) return dots.dots.push_back(dot);
      const double start = 360 * birth.random.unit();
      const Point right =
          direction(spin.empty() ? 0
                                 : start + Between(spin).at(birth.random.unit()) * birth.age_s) *
          dot.radius;
      const Point down = perpendicular(right) * tallness;
      const auto n = static_cast<std::uint32_t>(quads.positions.size());
      quads.indices.insert(quads.indices.end(), {n, n + 1, n + 2, n, n + 2, n + 3});
      quads.positions.insert(quads.positions.end(), {dot.at - right - down, dot.at + right - down,
                                                     dot.at + right + down, dot.at - right + down});
      quads.uvs.insert(quads.uvs.end(), {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
      quads.colors.insert(quads.colors.end(), 4, dot.color);
    });
    // Sparks add up among themselves too, inside whatever layer they are given.
    if (now.get(kObject.blend) == Composite::kLighter)
      context.canvas.set_composite(Composite::kLighter);
    if (texture_) return context.canvas.draw_mesh(std::move(quads), MeshTexture{*texture_});
    context.canvas.draw_dots(std::move(dots));
  }

  // Each fades by itself, as motes do.
  bool draws_once(const ObjectAtTick& /*now*/) const override { return true; }

  void draw_overlay(const DrawContext& context) const override {
    const Settings& now = context.settings;
    context.canvas.transform(placement(context));
    Path source = now.has(kBirth.path) ? now.get(kBirth.path) : Path();
    now.has(kBirth.rect) ? source.rect(now.get(kBirth.rect))
                         : source.circle({}, now.get(kBirth.radius));
    trace(context.canvas, source, kJointOverlay);
  }

  Transform placement(const ObjectAtTick& now) const override {
    const Settings& settings = now.settings;
    const Point from = emitter_.source()           ? now.placement_of(*emitter_.source())({})
                       : settings.has(kBirth.from) ? settings.get(kBirth.from).at
                                                   : Point{};
    return Transform::translation(from + settings.get(kBirth.offset));
  }

  Transform frame_of(const ObjectAtTick& now, std::string_view key) const override {
    return key == kBirth.path.name || key == kBirth.rect.name ? placement(now) : Transform{};
  }

  std::vector<Point> points(const ObjectAtTick& now) const override {
    const Flight flight(now.settings, palette_);
    std::vector<Point> all;
    emitter_.for_each_alive(now, trail(now),
                            [&](Birth& birth) { all.push_back(flight.dot_of(birth).at); });
    return all;
  }

  void inspect(const ObjectAtTick& now, Readings& shown) const override {
    int count = 0;
    emitter_.for_each_alive(now, trail(now), [&](Birth& /*birth*/) { ++count; });
    shown.set("count", count);
  }

 private:
  std::vector<Point> trail(const ObjectAtTick& now) const {
    return emitter_.source() ? wake_of(now, *emitter_.source()) : std::vector<Point>();
  }

  Emitter emitter_;
  Colors palette_;  // from birth to death, unless that is animated
  std::optional<Texture> texture_;
};

}  // namespace

const Kind& particles_kind() {
  static const Kind kind{.name = "particles",
                         .help =
                             "Embers, spray, fireflies, rain or dust. Nothing collides with them. "
                             "`inspect` adds their "
                             "`count`.",
                         .table = Table("a set of particles", kObject, kBirth, kParticle),
                         .build = construct<Particles>};
  return kind;
}

}  // namespace tendril::sim
