// The frame's rows become lines, which are kept while they are of use, and one or two lines a row
// of levels. If those are not the result's own bytes, they go to scratch for a second pass.
#include <new>

#include "kernels/spatial/camera/loops/finish_lines.h"
#include "kernels/spatial/camera/loops/map_levels.h"
#include "kernels/spatial/camera/rows/column_groups.h"
#include "kernels/spatial/camera/rows/frame_task.h"

#if PLUCK_GATHERS_PIXELS

namespace pluck::detail {
namespace {

// One thread's lines, and the rows of the frame that they hold.
struct LineCache {
  std::uint16_t* lines[2];
  int rows[2];
};

class VectorJob {
 public:
  explicit VectorJob(const FrameTask& task) : task_(task) {}  // NOLINT(*-member-init)

  bool prepare() {
    const FramePlan& plan = task_.plan;
    if (!plan_resampling(plan, task_.frame, task_.scratch.columns(), columns_)) return false;
    resample_ = plan.loops().lines[plan.channels == 1 ? 1 : 0];
    pixel_step_ = task_.picture.steps[0];
    channel_step_ = task_.picture.channel_step;
    blend_ = blend_loop(plan.channels, pixel_step_, channel_step_);
    is_direct_ = task_.map.keeps_levels && blend_ != nullptr;
    if (!is_direct_) prepare_second_pass();
    return true;
  }

  PLUCK_NOINLINE void run(int thread, int begin, int end) const {
    const FrameScratch& scratch = task_.scratch;
    const FrameFilter filter = task_.plan.filter;
    const std::ptrdiff_t row_step = task_.picture.steps[1];
    LineCache cache{{scratch.line(thread, 0), scratch.line(thread, 1)}, {-1, -1}};
    TapWalk down = task_.plan.down.walk(filter, begin);
    Byte* to = task_.picture.data + begin * row_step;
    BlendedRow row{(is_direct_ ? to : scratch.levels(thread)) + task_.red_offset(channel_step_),
                   pixel_step_, task_.color_step(channel_step_), task_.plan.across.picture().count,
                   is_direct_ ? task_.map.flip : 0};
    // Neighbouring rows differ in their lowest bit, which so picks a line for each.
    const auto line = [&](int y) PLUCK_INLINE_LAMBDA {
      if (cache.rows[y & 1] != y) resample_(columns_, cache.rows[y & 1] = y, cache.lines[y & 1]);
      return cache.lines[y & 1];
    };
    for (int left = end - begin; left != 0; --left, to += row_step) {
      const FrameTaps taps = down.next(filter);
      if (PLUCK_UNLIKELY(filter == FrameFilter::area)) {
        average(cache, scratch.sums(thread), down.area, taps);
        blend_(row, cache.lines[1], cache.lines[1], 0);
      } else {
        const std::uint16_t* const top = line(taps.first);
        blend_(row, top, taps.weight != 0 ? line(taps.first + 1) : top, taps.weight);
      }
      if (is_direct_) {
        row.red += row_step;
      } else {
        map_row(scratch.levels(thread), to);
      }
    }
  }

 private:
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

  // Leaves the mean in the second line.
  PLUCK_NOINLINE void average(LineCache& cache, std::int32_t* sums, AreaWeights down,
                              FrameTaps taps) const {
    const int vectors = columns_.group_count * task_.plan.channels;
    int left = down.total;
    for (auto [y, weight] = taps; left != 0; left -= weight, weight = lesser(left, down.unit())) {
      if (cache.rows[0] != y) resample_(columns_, cache.rows[0] = y, cache.lines[0]);
      add_line(cache.lines[0], vectors, weight, y++ == taps.first, sums);
    }
    scale_sums(sums, vectors, task_.plan.reciprocal(), cache.lines[1]);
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
  VectorJob job(task);
  if (!job.prepare()) return false;
  task.each_row<&VectorJob::run>(job, task.scratch.threads());
  return true;
}

}  // namespace pluck::detail

#endif
