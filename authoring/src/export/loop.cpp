#include "authoring/src/export/loop.h"

#include <fmt/core.h>
#include <tendril/raster/render.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <memory>

#include "authoring/src/scenes/scene_source.h"
#include "sim/src/assets/textures/made_textures.h"
#include "sim/src/assets/textures/noise.h"
#include "sim/src/model/pose_data.h"
#include "support/src/sort_by.h"
#include "support/src/text.h"

namespace tendril::sim {
namespace {

using enum LoopNote::Outcome;

constexpr std::int64_t kMostWarmingTicks = std::int64_t{60} * kTicksPerSecond;
// No picture shows a gap this small.
constexpr double kClosedPx = 0.05;
// What is tied up cannot go anywhere, but its own swing may take minutes to die away.
constexpr double kSwingingSlackPx = 64;
// A turn counts by how far it moves a point that is this far out.
constexpr double kLeverPx = 32;
constexpr int kMostSeamLevels = 24;

double seconds_of(std::int64_t ticks) { return static_cast<double>(ticks) / kTicksPerSecond; }

// The objects that `settings` name with keys of that type, or in the maps that such keys hold.
std::vector<ObjectIndex> named_by(const SceneData& scene, const Settings& settings,
                                  FieldType type) {
  std::vector<ObjectIndex> named;
  for (const Field& field : settings.table().fields()) {
    const Value* value = settings.find(field);
    if (value == nullptr || field.type != type) continue;
    if (const auto found = scene.indices.find(value->text); found != scene.indices.end())
      named.push_back(found->second);
    for (const Settings& site : value->groups)
      std::ranges::copy(named_by(scene, site, FieldType::kId), std::back_inserter(named));
  }
  return named;
}

// Marks the objects that `settings` are tied to or ride on, and theirs in turn.
void mark_carriers(const SceneData& scene, const Settings& settings, std::vector<bool>& marks) {
  for (const FieldType type : {FieldType::kAnchor, FieldType::kId}) {
    for (const ObjectIndex carrier : named_by(scene, settings, type)) {
      if (marks[carrier]) continue;
      marks[carrier] = true;
      mark_carriers(scene, scene.objects[carrier].settings, marks);
    }
  }
}

std::vector<bool> objects_that_matter(const SceneData& scene, const View& view) {
  std::vector<bool> marks = scene.select(view.only);
  for (ObjectIndex i = 0; view.only.empty() && i < marks.size(); ++i) {
    marks[i] = scene.objects[i].is_in(scene.first_corridor);
  }
  for (ObjectIndex i = 0; i < marks.size(); ++i) {
    if (scene.objects[i].kind->shines && scene.objects[i].is_in(scene.first_corridor))
      marks[i] = true;
    if (marks[i]) mark_carriers(scene, scene.objects[i].settings, marks);
  }
  mark_carriers(scene, *scene.settings.get(kScene.camera), marks);
  return marks;
}

// A loop in which all stood still would be no use, so then even the slowest things move.
Scene fitted_scene(const std::filesystem::path& file, LoadOptions options, std::int64_t ticks,
                   const View& view) {
  MadeTextures textures;
  options.textures = &textures;
  options.loop = {seconds_of(ticks)};
  Scene scene = load_scene(file, options);
  const std::vector<bool> matters = objects_that_matter(SceneData::of(scene), view);
  bool stops = false;
  for (const LoopNote& note : SceneData::of(scene).loop_notes) {
    if (note.object && !matters[*note.object]) continue;
    if (note.outcome != kStopped) return scene;
    stops = true;
  }
  options.loop.may_stop = false;
  return stops ? load_scene(file, options) : scene;
}

double gap_px(const Pose& one, const Pose& other, ObjectIndex index) {
  const auto marks_of = [index](const Pose& pose) {
    const PoseData& data = PoseData::of(pose);
    std::vector<Point> marks = data.data().objects[index].object->points({data, index});
    marks.push_back(data.placement_of(index)({kLeverPx, 0}));
    return marks;
  };
  const std::vector<Point> first = marks_of(one);
  const std::vector<Point> second = marks_of(other);
  if (first.size() != second.size()) return HUGE_VAL;
  double gap = 0;
  for (std::size_t i = 0; i < first.size(); ++i) gap = std::max(gap, distance(first[i], second[i]));
  return gap;
}

double camera_gap_px(const Pose& one, const Pose& other) {
  return distance(PoseData::of(one).followed.value_or(Point{}),
                  PoseData::of(other).followed.value_or(Point{}));
}

// Where a lap ends, against where it began.
struct Seam {
  std::int64_t first_tick = 0;
  std::vector<double> gaps_px;  // for each object
  double widest_px = 0;
  bool can_be_hidden = true;

  bool operator<(const Seam& other) const {
    return can_be_hidden != other.can_be_hidden ? can_be_hidden : widest_px < other.widest_px;
  }
};

// For each object, the widest gap that may be spread over the loop.
std::vector<double> slacks_px(const SceneData& scene) {
  std::vector<double> slacks;
  slacks.reserve(scene.objects.size());
  for (const SceneObject& entry : scene.objects) {
    slacks.push_back(std::max(entry.object->loop_slack_px().value_or(0), kClosedPx));
  }
  for (const SceneObject& entry : scene.objects) {
    for (const ObjectIndex tied : named_by(scene, entry.settings, FieldType::kAnchor)) {
      if (slacks[tied] > kClosedPx) slacks[tied] = std::max(slacks[tied], kSwingingSlackPx);
    }
  }
  return slacks;
}

bool look_alike(const Pose& one, const Pose& other, View view) {
  view.backdrop = Color{128, 128, 128};
  const Image first = render(draw_frame(one, view));
  const Image second = render(draw_frame(other, view));
  return std::ranges::equal(first.pixels(), second.pixels(), [](Color a, Color b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) <=
           kMostSeamLevels;
  });
}

}  // namespace

Loop::Loop(const std::filesystem::path& file, LoadOptions options, std::int64_t ticks,
           const View& view)
    : ticks_(ticks),
      scene_(fitted_scene(file, std::move(options), ticks, view)),
      matters_(objects_that_matter(SceneData::of(scene_), view)) {
  read_notes();
  warm_up();
  check_pictures(view);
}

void Loop::refuse(std::size_t object, const std::string& why) const {
  SceneData::of(scene_).objects[object].settings.fail("it cannot loop: " + why +
                                                      "; leave it out with --only, or use --ticks");
}

void Loop::read_notes() {
  const SceneData& scene = SceneData::of(scene_);
  std::vector<LoopNote> notes = scene.loop_notes;
  sort_by(notes, [](const LoopNote& note) { return note.object; });
  for (const auto& [object, outcome, place, text] : notes) {
    if (outcome == kKept || (object && !matters_[*object])) continue;
    // Its clock may never start. If it does, the pictures will tell.
    if (outcome == kRefused && object && scene.objects[*object].is_held_back) continue;
    const std::string id = object ? scene.objects[*object].id : "scene";
    if (outcome == kRefused)
      throw InputError(place, fmt::format("{} cannot loop: {}", in_quotes(id), text));
    const std::string line = fmt::format("{}.{}", id, text);
    if (changes_.empty() || changes_.back() != line) changes_.push_back(line);
  }
  for (ObjectIndex i = 0; i < matters_.size(); ++i) {
    const Object& object = *scene.objects[i].object;
    if (matters_[i] && object.has_history() && !object.loop_slack_px())
      refuse(i, "it never repeats itself");
  }
}

void Loop::warm_up() {
  const SceneData& scene = SceneData::of(scene_);
  if (!scene.has_history) return;
  // Two ticks of each lap, so that speeds must agree as well as places.
  Playback playback(scene_);
  const auto glimpse = [&](std::int64_t tick) {
    return std::array{playback.pose_at(tick), playback.pose_at(tick + 1)};
  };
  const std::int64_t last_tick = std::max(kMostWarmingTicks, ticks_);
  const std::vector<double> slacks = slacks_px(scene);
  std::optional<Seam> best;
  std::array<Pose, 2> start = glimpse(0);
  for (std::int64_t tick = 0; tick <= last_tick; tick += ticks_) {
    const std::array<Pose, 2> end = glimpse(tick + ticks_);
    Seam seam{tick, std::vector<double>(matters_.size()), camera_gap_px(start[0], end[0])};
    for (ObjectIndex i = 0; i < matters_.size(); ++i) {
      if (!matters_[i] || !scene.objects[i].object->has_history()) continue;
      seam.gaps_px[i] = std::max(gap_px(start[0], end[0], i), gap_px(start[1], end[1], i));
      seam.widest_px = std::max(seam.widest_px, seam.gaps_px[i]);
      seam.can_be_hidden &= seam.gaps_px[i] <= slacks[i];
    }
    start = end;
    // An early lap may only seem calm, before things have got going.
    const bool is_closed = seam.widest_px <= kClosedPx;
    if (is_closed || (2 * tick >= last_tick && (!best || seam < *best))) best = std::move(seam);
    if (is_closed) break;
  }

  first_tick_ = best->first_tick;
  if (first_tick_ > 0)
    changes_.push_back(fmt::format("warmed up for {:.4g} s", seconds_of(first_tick_)));
  for (ObjectIndex i = 0; i < matters_.size(); ++i) {
    const double gap = best->gaps_px[i];
    if (gap > slacks[i]) {
      refuse(i, fmt::format("after {:.4g} s it still does not come back to where it was",
                            seconds_of(last_tick)));
    }
    if (gap > 0) bridged_.push_back(i);
    if (gap > 1) {
      changes_.push_back(
          fmt::format("{}: never quite repeats, so {:.1f} px are spread over the loop",
                      scene.objects[i].id, gap));
    }
  }
}

// This finds what no kind has spoken of, such as an eye that watches something hidden.
void Loop::check_pictures(const View& view) const {
  // A jump that falls exactly on a tick may be rounded to either side of it, so any of a few will
  // do.
  const std::int64_t tries = std::min<std::int64_t>(ticks_, 3);
  Playback playback(scene_);
  std::vector<Pose> starts;
  std::vector<Pose> ends;
  starts.reserve(tries);
  for (std::int64_t i = 0; i < tries; ++i) starts.push_back(playback.pose_at(first_tick_ + i));
  for (std::int64_t i = 0; i < tries; ++i) {
    ends.push_back(playback.pose_at(first_tick_ + ticks_ + i));
    starts[i] = bridged(starts[i], ends[i], 0);
  }
  const auto closes = [&](const std::vector<std::string>& only) {
    const View shown{.window = view.window,
                     .second_shape = view.second_shape,
                     .scale = std::min(view.scale, 1.0),
                     .only = only};
    for (std::int64_t i = 0; i < tries; ++i) {
      if (look_alike(starts[i], ends[i], shown)) return true;
    }
    return false;
  };
  if (closes(view.only)) return;
  const SceneData& scene = SceneData::of(scene_);
  const std::string why = "it does not look at the end as it did at the start";
  for (ObjectIndex i = 0; i < matters_.size(); ++i) {
    if (matters_[i] && !closes({scene.objects[i].id})) refuse(i, why);
  }
  scene.settings.fail("the scene cannot loop: " + why);
}

Pose Loop::bridged(const Pose& early, const Pose& late, double share_of_early) const {
  auto pose = std::make_shared<PoseData>(PoseData::of(early));
  const PoseData& later = PoseData::of(late);
  for (const ObjectIndex i : bridged_) {
    const Object& object = *pose->data().objects[i].object;
    if (auto state = object.between(*later.states[i], *pose->states[i], share_of_early)) {
      pose->states[i] = std::move(state);
    }
  }
  if (pose->followed && later.followed)
    pose->followed = mix(*later.followed, *pose->followed, share_of_early);
  return PoseData::share(std::move(pose));
}

Poses Loop::play() const {
  return [this, early = std::make_shared<Playback>(scene_),
          late = std::make_shared<Playback>(scene_)](std::int64_t tick) {
    Pose pose = early->pose_at(first_tick_ + tick);
    if (first_tick_ == 0 && bridged_.empty()) return pose;
    return bridged(pose, late->pose_at(first_tick_ + ticks_ + tick),
                   smoothstep(0, static_cast<double>(ticks_), static_cast<double>(tick)));
  };
}

}  // namespace tendril::sim
