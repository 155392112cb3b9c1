// SPDX-License-Identifier: Apache-2.0
// The frame's rows become lines, which are kept while they are of use, and one or two lines a row
// of levels. If those are not the result's own bytes, they go to scratch for a second pass.
#include <new>
#include <utility>

#include "kernels/spatial/camera/loops/finish_lines.h"
#include "kernels/spatial/camera/loops/halve_rows.h"
#include "kernels/spatial/camera/loops/map_levels.h"
#include "kernels/spatial/camera/rows/column_groups.h"
#include "kernels/spatial/camera/rows/frame_task.h"
#include "kernels/spatial/camera/rows/sparse_columns.h"

#if PLUCK_GATHERS_PIXELS

namespace pluck::detail {
namespace {

// A line, and the row of the frame that it holds.
struct Line {
  std::uint16_t* values;
  int row = -1;
};

class VectorJob {
 public:
  explicit VectorJob(const FrameTask& task) : task_(task) {}  // NOLINT(*-member-init)

  PLUCK_COLD bool prepare() {
    const FramePlan& plan = task_.plan;
    if (!plan_resampling(plan, task_.frame, task_.scratch.columns(), columns_)) return false;
    resample_ = plan.loops().lines[plan.channels == 1 ? 1 : 0];
    pixel_step_ = task_.picture.steps[0];
    channel_step_ = task_.picture.channel_step;
    blend_ = blend_loop(plan.channels, pixel_step_, channel_step_);
    plain_ratio_ = kGathersFromWindows ? find_plain_ratio() : 0;
    is_direct_ = task_.map.keeps_levels && blend_ != nullptr && plain_ratio_ == 0;
    if (!is_direct_) prepare_second_pass();
    return true;
  }

  PLUCK_ALWAYS_INLINE void run(int thread, int begin, int end) const {
    if constexpr (kGathersFromWindows) {
      if (plain_ratio_ != 0 && pixel_step_ == task_.plan.channels) {
        return pass_rows(thread, begin, end);
      }
    }
    task_.plan.filter == FrameFilter::area ? average_rows(thread, begin, end)
                                           : blend_rows(thread, begin, end);
  }

 private:
  // 1 if the frame's bytes are the result's levels, in their order, and 2 if a gray frame is
  // halved. Neither needs lines. Else 0.
  int find_plain_ratio() const {
    const FramePlan& plan = task_.plan;
    if (plan.reader->kind != PixelKind::bytes || plan.reader->pixel_bytes != plan.channels ||
        plan.across.is_reversed()) {
      return 0;
    }
    const int ratio = plan.across.whole_ratio();
    if (plan.channels == 3) {
      const bool is_alike =
          plan.reader->apart == task_.color_step(1) && pixel_step_ == 3 * task_.map.width();
      return is_alike && plan.filter == FrameFilter::nearest && ratio == 1 ? 1 : 0;
    }
    if (plan.filter == FrameFilter::nearest) return ratio == 1 ? 1 : 0;
    return plan.filter == FrameFilter::bilinear && ratio == 2 && plan.down.whole_ratio() == 2 ? 2
                                                                                              : 0;
  }

  // The row of levels is laid out as the result's if vectors can map it, and else in planes.
  void prepare_second_pass() {
    const FramePlan& plan = task_.plan;
    const LevelMap& map = task_.map;
    const bool is_planar = pixel_step_ == map.width();
    const bool is_interleaved =
        plan.channels == 3 && pixel_step_ == 3 * map.width() && channel_step_ == map.width();
    map_dense_ = is_planar || is_interleaved ? dense_level_loop(map.dtype, is_planar) : nullptr;
    pixel_step_ = map_dense_ != nullptr && is_interleaved ? 3 : 1;
    channel_step_ = pixel_step_ == 3 ? 1 : plan.across.picture().count;
    blend_ = blend_loop(plan.channels, pixel_step_, channel_step_);
    if (map_dense_ == nullptr) return task_.fill_tables(tables_);
    // It takes the place of the tables.
    static_assert(sizeof(RepeatedMap) <= kLevels);
    repeated_map_ = new (task_.scratch.tables()) RepeatedMap(map);
  }

  // Where the first pass writes row `y`.
  BlendedRow first_pass(int thread, int y) const {
    Byte* const first = is_direct_ ? row_at(y) : task_.scratch.levels(thread);
    return {first + task_.red_offset(channel_step_), pixel_step_, task_.color_step(channel_step_),
            task_.plan.across.picture().count, is_direct_ ? task_.map.flip : 0};
  }
  Byte* row_at(int y) const { return task_.picture.data + y * task_.picture.steps[1]; }

  PLUCK_ALWAYS_INLINE void finish_row(int thread, int y, BlendedRow& row) const {
    if (is_direct_) {
      row.red += task_.picture.steps[1];
    } else {
      map_row(task_.scratch.levels(thread), row_at(y));
    }
  }

  PLUCK_NOINLINE void pass_rows(int thread, int begin, int end) const {
    const FramePlan& plan = task_.plan;
    const FrameBytes& frame = task_.frame;
    const std::ptrdiff_t left =
        plan.across.samples_needed(plan.filter).first * frame.steps[0] - frame.origins[0];
    TapWalk down = plan.down.walk(plan.filter, begin);
    for (int y = begin; y != end; ++y) {
      const Byte* levels = frame.line(down.next(plan.filter).first).first + left;
      if (plain_ratio_ == 2) {
        Byte* const means = task_.scratch.levels(thread);
        halve_rows(levels, levels + frame.row_steps[0], plan.across.picture().count, means);
        levels = means;
      }
      map_row(levels, row_at(y));
    }
  }

  PLUCK_NOINLINE void blend_rows(int thread, int begin, int end) const {
    const FrameFilter filter = task_.plan.filter;
    TapWalk down = task_.plan.down.walk(filter, begin);
    BlendedRow row = first_pass(thread, begin);
    Line top{task_.scratch.line(thread, 0)};
    Line bottom{task_.scratch.line(thread, 1)};
    for (int y = begin; y != end; ++y) {
      const FrameTaps taps = down.next_out_of_line(filter);
      if (bottom.row == taps.first) std::swap(top, bottom);
      hold(top, taps.first);
      if (taps.weight != 0) hold(bottom, taps.first + 1);
      blend_(row, top.values, taps.weight != 0 ? bottom.values : top.values, taps.weight);
      finish_row(thread, y, row);
    }
  }

  PLUCK_NOINLINE void average_rows(int thread, int begin, int end) const {
    const FrameScratch& scratch = task_.scratch;
    const int vectors = columns_.group_count * task_.plan.channels;
    const std::uint32_t reciprocal = task_.plan.reciprocal();
    TapWalk down = task_.plan.down.walk(FrameFilter::area, begin);
    BlendedRow row = first_pass(thread, begin);
    Line line{scratch.line(thread, 0)};
    for (int y = begin; y != end; ++y) {
      FrameTaps tap = down.next_out_of_line(FrameFilter::area);
      for (int left = down.area.total; left != 0;) {
        hold(line, tap.first);
        add_line(line.values, vectors, tap.weight, left == down.area.total, scratch.sums(thread));
        left -= tap.weight;
        tap = {tap.first + 1, lesser(left, down.area.unit())};
      }
      std::uint16_t* const mean = scratch.line(thread, 1);
      scale_sums(scratch.sums(thread), vectors, reciprocal, mean);
      blend_(row, mean, mean, 0);
      finish_row(thread, y, row);
    }
  }

  PLUCK_ALWAYS_INLINE void hold(Line& line, int row) const {
    if (line.row == row) return;
    line.row = row;
    if constexpr (kGathersFromWindows) {
      if (columns_.slot_bytes != 0) {
        return resample_slots(resample_, columns_, row, task_.plan.channels, line.values);
      }
    }
    resample_(columns_, row, line.values);
  }

  PLUCK_NOINLINE void map_row(const Byte* levels, Byte* to) const {
    const ResultImage& picture = task_.picture;
    const int count = task_.plan.across.picture().count;
    const int planes = pixel_step_ == 1 ? task_.plan.channels : 1;
    for (int c = 0; c < planes; ++c) {
      const Byte* const from = levels + c * channel_step_;
      Byte* const plane = to + c * picture.channel_step;
      if (map_dense_ != nullptr) {
        map_dense_(*repeated_map_, c, from, count, plane);
      } else {
        look_up_levels(from, count, tables_[c], task_.map.width(), plane, picture.steps[0]);
      }
    }
  }

  const FrameTask& task_;
  ResampleTask columns_;
  ResampleLoop resample_;
  BlendLoop blend_;
  // The steps with which the levels are written: in the result, or in scratch.
  std::ptrdiff_t pixel_step_;
  std::ptrdiff_t channel_step_;
  bool is_direct_;
  int plain_ratio_;

  // The second pass: by vectors if there is a loop, else by a table for each channel.
  DenseLevelLoop map_dense_;
  const RepeatedMap* repeated_map_;
  const Byte* tables_[3];
};

}  // namespace

bool write_by_vectors(const FrameTask& task) {
  if ((PLUCK_HAS_AVX2_PATH && task.ctx.isa() != Isa::avx2) ||
      task.plan.across.picture().count < kGroupColumns ||
      !task.has_packed_rows(!kGathersFromWindows)) {
    return false;
  }
  // A build has such loops only where they are the faster.
  if (task.plan.loops().packed_pixels[task.plan.channels == 1 ? 1 : 0][0] != nullptr) return false;
  static_assert(sizeof(VectorJob) <= FrameScratch::kJobBytes);
  VectorJob& job = *new (task.scratch.job()) VectorJob(task);
  if (!job.prepare()) return false;
  task.each_row<&VectorJob::run>(job, task.scratch.threads());
  return true;
}

}  // namespace pluck::detail

#endif
