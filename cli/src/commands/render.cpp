#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "authoring/src/export/animation/animation.h"
#include "authoring/src/export/loop.h"
#include "authoring/src/export/sprite_sheet.h"
#include "authoring/src/scenes/scene_source.h"
#include "cli/src/common_flags.h"
#include "cli/src/reporting.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "raster/src/formats/draw_list/replay.h"
#include "raster/src/limits.h"
#include "support/src/text.h"

namespace tendril::cli {
namespace {

using sim::AnimationFormat;

constexpr int kMostPadPx = 256;
constexpr std::string_view kVideoExtensions[] = {"mp4", "m4v", "mov", "mkv", "webm", "avi"};

sim::Part parse_part(const std::string& text) {
  if (lower_case(text) == "body") return sim::Part::kBody;
  if (lower_case(text) == "glow") return sim::Part::kGlow;
  throw InputError("expected body or glow, not " + in_quotes(text));
}

std::string parse_format(const std::string& text) {
  if (lower_case(text) == "rgba" || sim::animation_format(text)) return lower_case(text);
  throw InputError("expected rgba, y4m, gif or webp, not " + in_quotes(text));
}

double parse_loop_ticks(const std::string& text) {
  const double ticks = parse_positive(text) * kTicksPerSecond;
  if (ticks <= sim::kMaxLoopTicks) return ticks;
  throw InputError(text + " is past the limit of 600 seconds");
}

class Render : public Command {
 public:
  Usage usage() override {
    const auto for_scenes = [this](Flag flag) { return noting(scene_flag_, std::move(flag)); };
    const auto for_many = [&](Flag flag) {
      return for_scenes(noting(many_flag_, std::move(flag)));
    };
    const auto for_sheets = [&](Flag flag) {
      return for_scenes(noting(sheet_flag_, std::move(flag)));
    };
    sim::Shot& shot = film_.shot;
    Usage usage{
        "Draw a scene or a draw list to files or to a pipe",
        {{"FILE", "", "A scene or a draw list", text_into(file_), /*required=*/true},
         {"-o,--output", "OUT", ".png, .jpg, .svg, .draw.json, .gif, .webp or .y4m; - is a pipe",
          text_into(output_), /*required=*/true},
         for_scenes(noting(tick_flag_, tick_flag(film_.ticks.first))),
         for_scenes(noting(ticks_flag_, ticks_flag(film_.ticks))),
         for_scenes({"--loop", "SECONDS", "Many frames: one seamless period",
                     parsed_into(loop_ticks_, parse_loop_ticks)}),
         for_many(every_flag(film_.ticks)),
         for_many({"--sheet", "", "Put the frames on a sprite sheet, with its JSON beside it",
                   switch_on(sheet_)}),
         for_sheets({"--pad", "N", "Edge pixels round each frame of a sheet (default: 2)",
                     integer_into(layout_.pad_px, 0, kMostPadPx)}),
         for_sheets(
             {"--trim", "", "Cut each frame of a sheet to what is drawn", switch_on(layout_.trim)}),
         for_sheets({"--max-size", "N", "The longest side of a sheet's page (default: 4096)",
                     integer_into(layout_.max_side_px, 1, raster::kMaxSidePx)}),
         for_scenes({"--part", "body|glow", "Only what covers, or only what adds",
                     parsed_into(shot.part, parse_part)}),
         {"--format", "NAME", "Of a pipe: rgba (the default), y4m or gif",
          parsed_into(format_, parse_format)},
         {"--quality", "N", "Make a WebP lossy, from 1 to 100", integer_into(quality_, 1, 100)},
         for_scenes(test_flag(test_)),
         scale_flag(shot.view.scale),
         {"--crop", "X,Y,W,H", "Only this part, after scaling", parsed_into(shot.crop, parse_rect)},
         for_scenes({"--window", "WxH", "Fit the picture to a window",
                     parsed_into(shot.view.window, parse_size)}),
         for_scenes({"--second-shape", "", "The view's second shape, as on the Y key",
                     switch_on(shot.view.second_shape)}),
         for_scenes(only_flag(shot.view.only, "Only these objects, on transparency")),
         for_scenes(set_flag(overrides_)),
         threads_flag(film_.render),
         simd_flag(film_.render)},
        {"tendril render cave.yaml --tick 120 --scale 2 -o cave.png",
         "tendril render cave.yaml --ticks 0..119 -o frames/%04d.png",
         "tendril render cave.yaml --loop 2 --every 4 --only vine --sheet --trim -o vine.png",
         "tendril render cave.yaml --loop 4 --scale 0.5 -o cave.gif",
         "tendril render cave.yaml --ticks 0..599 --format y4m -o - | ffmpeg -i - cave.mp4"}};
    for (Flag& flag : usage.flags) keep_for_recipe(flag);
    return usage;
  }

  Outcome run() override {
    const bool draw_list = raster::is_draw_list(file_);
    if (draw_list) refuse_for_draw_list(file_, scene_flag_);
    check_frames();
    check_output();
    if (draw_list) {
      write_draw_list();
    } else if (loop_ticks_) {
      write_loop();
    } else {
      const Scene scene = open_scene(file_, overrides_, film_.render.threads);
      film_.play = [&]() -> sim::Poses {
        return [playback = std::make_shared<sim::Playback>(start_playback(scene, test_))](
                   std::int64_t tick) { return playback->pose_at(tick); };
      };
      is_many() ? write_frames() : write_frame(film_.play()(film_.ticks.first));
    }
    return Outcome::kSuccess;
  }

 private:
  void keep_for_recipe(Flag& flag) {
    if (flag.name.starts_with("-o") || flag.name == "--format" || flag.name == "--quality") return;
    flag.take = [this, given = flag](const std::string& value) {
      given.take(value);
      const bool is_named = given.name.starts_with('-');
      if (is_named) recipe_ += " " + given.name;
      if (!is_named || !given.value.empty()) recipe_ += argument(value);
    };
  }

  bool is_many() const { return loop_ticks_ || !ticks_flag_.empty(); }
  bool to_pipe() const { return output_ == "-"; }

  std::string format() const {
    if (!format_.empty() || to_pipe()) return format_;
    return output_.has_extension() ? lower_case(output_.extension().string().substr(1)) : "";
  }

  void check_frames() const {
    if (!tick_flag_.empty() && !ticks_flag_.empty())
      throw InputError("give --tick or --ticks, not both");
    if (loop_ticks_ && !(tick_flag_ + ticks_flag_).empty()) {
      throw InputError("give " + tick_flag_ + ticks_flag_ + " or --loop, not both");
    }
    if (loop_ticks_ && !test_.empty())
      throw InputError("a test's input cannot loop; give --test with --ticks");
    if (!is_many() && !many_flag_.empty())
      throw InputError(many_flag_ + " needs --ticks A..B or --loop SECONDS");
    if (!sheet_ && !sheet_flag_.empty()) throw InputError(sheet_flag_ + " needs --sheet");
  }

  void check_output() const {
    const std::optional<AnimationFormat> animation = sim::animation_format(format());
    if (std::ranges::count(kVideoExtensions, format()) > 0) {
      throw InputError(
          {output_.string()},
          fmt::format("ffmpeg makes videos; run:\n  {}{} --format y4m -o - | ffmpeg -i -{}",
                      recipe_, is_many() || !tick_flag_.empty() ? "" : " --ticks 0..299",
                      argument(output_.string())));
    }
    if (!format_.empty() && !to_pipe() &&
        lower_case(output_.extension().string()) != "." + format_) {
      throw InputError("--format is for -o -; a file's format is told by its name");
    }
    if (quality_ && animation != AnimationFormat::kWebp)
      throw InputError("--quality is for -o NAME.webp");
    if (sheet_ && (to_pipe() || animation))
      throw InputError("--sheet writes two files; give it -o NAME.png");
    if (animation && !is_many()) {
      throw InputError({output_.string()}, "an animation needs --ticks A..B or --loop SECONDS");
    }
    if (!to_pipe()) {
      if (!animation) sim::check_frame_file(output_, film_.shot.crop);
      return;
    }
    if (animation == AnimationFormat::kWebp) {
      throw InputError(
          "a WebP starts with its length, so it cannot go to a pipe; give -o NAME.webp");
    }
    if (output_is_terminal())
      throw InputError("-o - writes raw pixels; send them to a pipe or a file");
  }

  void write_draw_list() const {
    const DisplayList frame = raster::record(open_draw_list(file_), film_.shot.view.scale);
    Renderer renderer(film_.render);
    if (to_pipe()) {
      write_result(sim::raw_bytes(sim::render_part(frame, film_.shot.crop, renderer)));
    } else {
      sim::save_frame(frame, film_.shot.crop, renderer, output_);
    }
  }

  void write_frame(const Pose& pose) const {
    Renderer renderer(film_.render);
    if (!to_pipe()) return sim::save_shot(pose, film_.shot, renderer, output_);
    Image image;
    sim::render_shot(pose, film_.shot, renderer, image);
    write_result(sim::raw_bytes(image));
  }

  void write_loop() {
    // The step from the last frame to the first must be as long as the others.
    const std::int64_t every = film_.ticks.every;
    const std::int64_t frames = std::llround(*loop_ticks_ / static_cast<double>(every));
    if (frames < 2)
      throw InputError("--loop is too short for two frames; make it longer, or lower --every");
    const std::int64_t ticks = frames * every;
    const sim::Loop loop(file_, {.overrides = overrides_, .threads = film_.render.threads}, ticks,
                         film_.shot.view);
    std::ranges::for_each(sim::warnings_of(loop.scene()), print_message);
    if (const auto fitted = static_cast<double>(ticks); std::abs(fitted - *loop_ticks_) > 1e-6) {
      print_message(fmt::format("loop: {:.5g} -> {:.5g} s, for a whole number of frames",
                                *loop_ticks_ / kTicksPerSecond, fitted / kTicksPerSecond));
    }
    for (const std::string& change : loop.changes()) print_message("loop: " + change);
    film_.ticks.last = ticks - every;
    film_.play = [&loop] { return loop.play(); };
    write_frames();
  }

  void write_frames() {
    int pages = 0;
    {
      ProgressBar bar("frames");
      film_.progress = [&bar](std::int64_t done, std::int64_t total) { bar.show(done, total); };
      const std::optional<AnimationFormat> animation = sim::animation_format(format());
      if (sheet_) {
        pages = sim::save_sprite_sheet(film_, layout_, output_);
      } else if (animation && to_pipe()) {
        sim::encode_animation(film_, {*animation}, write_result);
      } else if (animation) {
        sim::save_animation(film_, {*animation, quality_}, output_);
      } else if (to_pipe()) {
        sim::stream_frames(film_, [](std::int64_t /*index*/, const Image& frame) {
          write_result(sim::raw_bytes(frame));
        });
      } else {
        sim::save_frames(film_, output_.string());
      }
    }
    if (pages > 1) {
      print_message(fmt::format(
          "{}: note: the sheet has {} pages; --trim, --every and --scale make it smaller",
          output_.string(), pages));
    }
  }

  std::filesystem::path file_;
  std::filesystem::path output_;
  sim::Film film_;
  std::optional<double> loop_ticks_;
  bool sheet_ = false;
  sim::SheetLayout layout_;
  std::string format_;
  std::optional<int> quality_;
  std::string test_;
  std::vector<std::string> overrides_;
  std::string recipe_ = "tendril render";  // the command as it was given, without its output
  // The last flag given of each sort.
  std::string scene_flag_;
  std::string tick_flag_;
  std::string ticks_flag_;
  std::string many_flag_;
  std::string sheet_flag_;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<Render>(); }

}  // namespace tendril::cli
