// SPDX-License-Identifier: Apache-2.0
#include <new>
#include <utility>

#include "kernels/spatial/camera/rows/frame_task.h"

namespace pluck::detail {
namespace {

class PixelJob {
 public:
  PLUCK_COLD explicit PixelJob(const FrameTask& task) : task_(task) {  // NOLINT(*-member-init)
    const FramePlan& plan = task.plan;
    const ResultImage& picture = task.picture;
    const std::ptrdiff_t unit = plan.reader->is_yuv() ? 1 : task.frame.steps[0];
    auto* const columns = static_cast<FrameColumn*>(task.scratch.columns());
    rows_.frame = &task.frame;
    rows_.columns = columns;
    rows_.end = columns + plan.across.picture().count;
    rows_.filter = plan.filter;
    rows_.unit = unit;
    rows_.next = plan.across.has_two_samples() ? unit : 0;
    if (plan.filter == FrameFilter::area) {
      rows_.across = plan.across.area();
      rows_.reciprocal = plan.reciprocal();
    }
    rows_.pixel_step = picture.steps[0];
    rows_.channel_step = plan.channels == 1 ? 0 : task.color_step(picture.channel_step);
    rows_.row_step = picture.steps[1];
    rows_.has_floats = task.map.is_float();
    rows_.flip = static_cast<std::uint8_t>(task.map.flip);
    fill_columns(columns);
    choose_loop();
  }

  PLUCK_NOINLINE void run(int /*chunk*/, int begin, int end) const {
    const ResultImage& picture = task_.picture;
    TapWalk down = task_.plan.down.walk(task_.plan.filter, begin);
    loop_(rows_, down, end - begin,
          picture.data + begin * picture.steps[1] + task_.red_offset(picture.channel_step));
  }

 private:
  PLUCK_NOINLINE void fill_columns(FrameColumn* columns) const {
    const FrameAxis& across = task_.plan.across;
    const FrameFilter filter = task_.plan.filter;
    const auto unit = static_cast<std::int32_t>(kWideRegisters ? 1 : rows_.unit);
    const int count = across.picture().count;
    const int step = across.is_reversed() ? -1 : 1;
    TapWalk walk = across.walk(filter);
    FrameColumn* const column = columns + (step > 0 ? 0 : count - 1);
    // A column of that filter would otherwise cost as much as three of its pixels.
    if (has_packed_loops(FrameFilter::nearest, true) && filter == FrameFilter::nearest) {
      TapWalk in_registers = walk;
      for (int i = 0; i != count * step; i += step) {
        column[i] = {in_registers.next(FrameFilter::nearest).first * unit, kFullWeight};
      }
      return;
    }
    for (int i = 0; i != count * step; i += step) {
      const FrameTaps taps = walk.next_pair(filter);
      column[i] = {taps.first * unit, filter == FrameFilter::area
                                          ? static_cast<std::uint32_t>(taps.weight)
                                          : pair_of_weights(taps.weight)};
    }
  }

  void choose_loop() {
    const FramePlan& plan = task_.plan;
    const int gray = plan.channels == 1 ? 1 : 0;
    rows_.read = plan.loops().reads[gray];
    PixelResult result = task_.map.is_float() ? PixelResult::floats : PixelResult::bytes;
    if (task_.map.keeps_levels) result = PixelResult::levels;
    loop_ = plan.loops().packed_pixels[gray][static_cast<int>(result)];
    if (!has_packed_loops(FrameFilter::nearest, true) || loop_ == nullptr || rows_.next == 0 ||
        !task_.has_packed_rows(true)) {
      loop_ = plan.loops().pixels[gray];
    } else if (result == PixelResult::levels) {
      return;
    }
    task_.fill_tables(rows_.tables);
    if (task_.is_bgr) std::swap(rows_.tables[0], rows_.tables[2]);
  }

  const FrameTask& task_;
  PixelRows rows_;
  PixelLoop loop_;
};

}  // namespace

void write_by_pixels(const FrameTask& task) {
  static_assert(sizeof(PixelJob) <= FrameScratch::kJobBytes);
  task.each_row<&PixelJob::run>(*new (task.scratch.job()) PixelJob(task), kMaxChunks);
}

}  // namespace pluck::detail
