#include "authoring/src/export/animation.h"
#include "authoring/src/export/frame_file.h"
#include "authoring/src/export/sprite_sheet.h"
#include "cli/src/common_flags.h"
#include "cli/src/terminal.h"
#include "cli/src/values.h"
#include "raster/src/formats/draw_list/replay.h"
#include "support/src/system/inputs.h"

namespace tendril::cli {
namespace {

class Render : public Command {
 public:
  Usage usage() override {
    const auto for_scenes = [this](Flag flag) { return noting(scene_flag_, std::move(flag)); };
    const auto add_ids = [this](const std::string& ids) {
      for (std::string& id : split(ids, ",")) film_.view.only.push_back(std::move(id));
    };
    return {
        "Draw a scene or a draw list to files or to a pipe",
        {{"FILE", "", "A scene or a draw list", text_into(file_), /*required=*/true},
         {"-o,--output", "OUT", ".png, .jpg, .svg or .draw.json; or - for raw RGBA",
          text_into(output_),
          /*required=*/true},
         for_scenes(noting(single_tick_flag_, tick_flag(film_.ticks.first))),
         for_scenes({"--ticks", "A..B", "Many frames, both ends included",
                     [this](const std::string& text) { take_ticks(text); }}),
         for_scenes(noting(range_flag_, {"--every", "N", "With --ticks: one frame every N ticks",
                                         integer_into(film_.ticks.every, 1, kLastTick)})),
         for_scenes(noting(range_flag_,
                           {"--sheet", "", "With --ticks: one sprite sheet, and its JSON beside it",
                            switch_on(sheet_)})),
         for_scenes(test_flag(test_)),
         scale_flag(film_.view.scale),
         {"--crop", "X,Y,W,H", "Only this part, after scaling",
          parsed_into(film_.crop, parse_rect)},
         for_scenes({"--window", "WxH", "Fit the picture to a window",
                     parsed_into(film_.view.window, parse_size)}),
         for_scenes({"--second-shape", "", "The view's second shape, as on the Y key",
                     switch_on(film_.view.second_shape)}),
         for_scenes({"--only", "ID,...", "Only these objects, on transparency", add_ids,
                     /*required=*/false, /*repeats=*/true}),
         for_scenes(set_flag(overrides_)),
         threads_flag(film_.render),
         simd_flag(film_.render)},
        {"tendril render cave.yaml --tick 120 --scale 2 -o cave.png",
         "tendril render cave.yaml --ticks 0..119 -o frames/%04d.png",
         "tendril render cave.yaml --ticks 0..59 --every 5 --only vine --sheet -o vine.png",
         "tendril render cave.yaml --ticks 0..599 -o - |\n"
         "    ffmpeg -f rawvideo -pix_fmt rgba -s 1280x720 -r 60 -i - cave.mp4"}};
  }

  Outcome run() override {
    const bool draw_list = raster::is_draw_list(file_);
    if (draw_list) refuse_for_draw_list(file_, scene_flag_);
    check_combination();
    if (draw_list) {
      write_frame(raster::record(open_draw_list(file_), film_.view.scale));
      return Outcome::kSuccess;
    }
    sim::Playback playback =
        start_playback(open_scene(file_, overrides_, film_.render.threads), test_);
    if (many_) {
      write_frames(playback);
    } else {
      write_frame(sim::draw_frame(playback.pose_at(film_.ticks.first), film_.view));
    }
    return Outcome::kSuccess;
  }

 private:
  void take_ticks(const std::string& text) {
    const std::vector<std::string> ends = split(text, "..");
    if (ends.size() != 2) throw InputError("expected A..B, such as 0..59, not \"" + text + "\"");
    film_.ticks.first = parse_integer(ends[0], 0, kLastTick);
    film_.ticks.last = parse_integer(ends[1], 0, kLastTick);
    if (film_.ticks.last < film_.ticks.first)
      throw InputError(text + " runs backwards; put the earlier tick first");
    many_ = true;
  }

  bool to_pipe() const { return output_ == "-"; }

  void check_combination() const {
    if (many_ && !single_tick_flag_.empty()) throw InputError("give --tick or --ticks, not both");
    if (!many_ && !range_flag_.empty()) throw InputError(range_flag_ + " needs --ticks A..B");
    if (to_pipe()) {
      if (sheet_) throw InputError("--sheet writes two files; give it -o NAME.png");
      if (output_is_terminal())
        throw InputError("-o - writes raw pixels; send them to a pipe or a file");
      return;
    }
    sim::check_frame_file(output_, film_.crop);
  }

  void write_frame(const DisplayList& frame) const {
    Renderer renderer(film_.render);
    if (to_pipe()) {
      write_result(sim::raw_bytes(sim::render_part(frame, film_.crop, renderer)));
    } else {
      sim::save_frame(frame, film_.crop, renderer, output_);
    }
  }

  void write_frames(sim::Playback& playback) {
    ProgressBar bar("frames");
    film_.progress = [&bar](std::int64_t done, std::int64_t total) { bar.show(done, total); };
    if (sheet_) {
      refuse_if_input(output_);
      refuse_if_input(sim::sheet_index_file(output_));
      sim::save_sprite_sheet(playback, film_, output_);
    } else if (to_pipe()) {
      sim::stream_frames(playback, film_, write_result);
    } else {
      sim::save_frames(playback, film_, output_.string());
    }
  }

  std::filesystem::path file_;
  std::filesystem::path output_;
  sim::Film film_;
  std::string test_;
  std::vector<std::string> overrides_;
  bool many_ = false;
  bool sheet_ = false;
  // The last flag given of each sort.
  std::string scene_flag_;
  std::string single_tick_flag_;
  std::string range_flag_;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<Render>(); }

}  // namespace tendril::cli
