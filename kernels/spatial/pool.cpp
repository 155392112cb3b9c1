// SPDX-License-Identifier: Apache-2.0
#include "kernels/spatial/pool.h"

#include "kernels/common/tuning.h"
#include "runtime/parallel.h"
#include "runtime/scratch_layout.h"

namespace pluck::detail {
namespace {

// So that a window and its padding fit 32 bits.
constexpr std::int64_t kLongestWindow = 1 << 29;

struct Plan {
  Slide down;
  Slide across;
  // Null for one pass. Otherwise the best scratch is `band`.
  PoolBand in_two_passes;
  Band band;
};

// Says what is wrong with the lists, if anything is.
PLUCK_COLD bool check_lists(Call& call, const PoolArguments& given) {
  const auto is_pair = [&](const IntList& list, Name name) {
    return (list.ok() && list.size() == 2) ||
           call.fail(Error::invalid_argument, name, list.size(), 2);
  };
  const auto is_within = [&](std::int64_t value, std::int64_t least, std::int64_t most, Name name) {
    return (value >= least && value <= most) ||
           call.fail_wide(Error::invalid_argument, name, value, value < least ? least : most);
  };
  const PoolOptions& options = given.options;
  bool is_good = is_pair(given.window, "window") && is_pair(given.stride, "stride") &&
                 is_pair(options.before, "before") && is_pair(options.after, "after");
  for (int i = 0; is_good && i < 2; ++i) {
    is_good = is_within(given.window[i], 1, kLongestWindow, "window") &&
              is_within(given.stride[i], 1, INT64_MAX, "stride") &&
              is_within(options.before[i], 0, given.window[i] - 1, "before") &&
              is_within(options.after[i], 0, given.window[i] - 1, "after");
  }
  return is_good;
}

// Whether the lists are pairs within [0, kLongestWindow), whose other checks need no 64 bits.
PLUCK_ALWAYS_INLINE bool are_small_pairs(const PoolArguments& given) {
  std::int64_t bits = 0;
  const auto take = [&bits](const IntList& list) PLUCK_INLINE_LAMBDA {
    bits |= list[0] | list[1];
    return list.ok() && list.size() == 2;
  };
  return take(given.window) && take(given.stride) && take(given.options.before) &&
         take(given.options.after) && static_cast<std::uint64_t>(bits) < kLongestWindow;
}

// Gives the result's size along the axis, or 0 if the call is rejected.
PLUCK_FAST_INLINE std::ptrdiff_t plan_axis(Call& call, const PoolArguments& given, int i,
                                           Slide& slide) {
  const int axis = given.data.rank() - 3 + i;
  const auto after = static_cast<std::ptrdiff_t>(given.options.after[i]);
  slide = {given.data.shape()[axis], static_cast<std::ptrdiff_t>(given.window[i]),
           saturate_to_ptrdiff(given.stride[i]),
           static_cast<std::ptrdiff_t>(given.options.before[i])};
  if (PLUCK_UNLIKELY(slide.stride == 0 || greater(slide.before, after) >= slide.window)) {
    check_lists(call, given);
    return 0;
  }
  // Only a broadcast axis is long enough to overflow.
  if (!call.size_at_most(slide.length, PTRDIFF_MAX - 2 * kLongestWindow, "data", axis)) return 0;
  const std::ptrdiff_t padded = slide.length == 0 ? 0 : slide.length + slide.before + after;
  if (slide.window > padded) {
    call.fail(Error::invalid_argument, "window", slide.window, padded);
    return 0;
  }
  return (padded - slide.window) / slide.stride + 1;
}

// Whether two passes read fewer elements for each result than one.
bool is_separable(const Slide& down, const Slide& across) {
  return across.stride < across.window && cost_of(down.window - 1, across.window - across.stride) >
                                              across.stride + tuning::kPoolPassTaps;
}

// Whether only the rows can give lanes, and at this stride at least two of a vector's count.
bool needs_every_column(const TensorView& data, const Slide& across) {
  const std::ptrdiff_t channels = data.size(-1);
  const bool is_planar = data.stride(-2) == 1 && channels > 1;
  const bool has_few =
      channels < 4 && data.stride(-2) == channels && (channels == 1 || data.stride(-1) == 1);
  const std::ptrdiff_t lanes = data.dtype() == Dtype::i8 ? 8 : 4;
  return is_among(data.dtype(), PLUCK_BUILD_I8 | PLUCK_BUILD_F32) && (is_planar || has_few) &&
         across.stride <= lanes / 2 &&
         (across.length - across.window) * (is_planar ? 1 : channels) >= lanes;
}

PLUCK_FAST_INLINE void plan_band(const PoolArguments& given, const Shape& shape, Plan& plan) {
  const TensorView& data = given.data;
  const std::ptrdiff_t columns = shape[shape.rank() - 2], channels = shape[shape.rank() - 1];
  if (given.rule.separably != nullptr && is_separable(plan.down, plan.across)) {
    plan.in_two_passes = given.rule.separably;
    plan.band.length = plan.across.length;
    if (PLUCK_HAS_VECTORS && (channels < 4 || data.stride(-1) != 1)) {
      const std::ptrdiff_t reach = (columns - 1) * plan.across.stride + plan.across.window;
      const std::ptrdiff_t padded = greater(reach, plan.across.before + plan.across.length);
      if (padded / 2 <= plan.across.length) plan.band.length = padded;
    }
  } else if (PLUCK_HAS_VECTORS && shape.count() >= tuning::kLeastSubsampledResults &&
             (channels < 4 || !data.is_dense()) && needs_every_column(data, plan.across)) {
    plan.in_two_passes = pool_every_column;
    plan.band.length = (columns - 1) * plan.across.stride + 1;
  } else {
    return;
  }
  const std::ptrdiff_t rows = tuning::kPoolBandBytes / width_of(data) / channels / plan.band.length;
  plan.band.rows =
      lesser(shape.count() / (columns * channels), greater(rows, tuning::kLeastPoolBandRows));
}

bool make_plan(Call& call, const PoolArguments& given, Plan& plan, Shape& shape) {
  if (!check_images(call, given.data, kPixels)) return false;
  if ((kPreferSize || !are_small_pairs(given)) && !check_lists(call, given)) return false;
  const std::ptrdiff_t height = plan_axis(call, given, 0, plan.down);
  const std::ptrdiff_t width = height == 0 ? 0 : plan_axis(call, given, 1, plan.across);
  if (width == 0) return false;
  shape = given.data.shape();
  set_sides(shape, height, width);
  plan.in_two_passes = nullptr;
  if (!kPreferSize && shape.count() != 0) plan_band(given, shape, plan);
  return call.valid_shape(shape, "out");
}

ScratchSize scratch_of(const TensorView& data, const Plan& plan) {
  if (plan.in_two_passes == nullptr) return {};
  std::ptrdiff_t pixels = 0;
  if (!multiply_sizes(plan.band.rows, plan.band.length, pixels)) pixels = PTRDIFF_MAX;
  return {0, ScratchLayout()
                 .add(pixels, static_cast<std::size_t>(data.size(-1) * width_of(data)))
                 .bytes()};
}

// Plans and checks the call. Not inlined, so that its shape is not on the stack while the call
// runs.
PLUCK_NOINLINE bool prepare(Call& call, const PoolArguments& given, Tensor& out, Plan& plan) {
  Shape shape = Access::uncleared_shape();
  if (!make_plan(call, given, plan, shape) ||
      !call.output(out, shape, exactly(given.data.dtype()), "out"))
    return false;
  if (plan.in_two_passes != nullptr) {
    ScratchArena granted;
    if (!call.scratch(scratch_of(given.data, plan), granted)) return false;
    plan.band.memory = take<Byte>(granted, 1);
    // At a stride of 1, a result that is laid out like the data has the lanes already.
    const bool has_lanes =
        plan.in_two_passes != given.rule.separably && plan.across.stride == 1 &&
        (out.is_room() ? given.data.is_dense() : out.stride(-2) == given.data.stride(-2));
    if (plan.band.memory == nullptr || has_lanes) plan.in_two_passes = nullptr;
  }
  set_shape(out, shape);
  return out.count() != 0;
}

struct PoolJob {
  // Threads split the rows of the band, if there is one, and each takes a like share of the result.
  std::ptrdiff_t shares() const {
    return plan.in_two_passes != nullptr ? plan.band.rows : images.row_count();
  }
  std::ptrdiff_t first_row(std::ptrdiff_t share) const {
    return images.row_count() / shares() * share + lesser(share, images.row_count() % shares());
  }

  void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    Band band{nullptr, PTRDIFF_MAX, 0};
    if (!kPreferSize && plan.in_two_passes != nullptr) {
      const std::ptrdiff_t row = plan.band.length * images.channels.size * pass.width;
      band = {plan.band.memory + begin * row,
              lesser(end - begin, (tuning::kPoolBandBytes - 1) / row + 1), plan.band.length};
      begin = first_row(begin), end = first_row(end);
    }
    do {
      ImageRows image = images.find(begin, begin + lesser(end - begin, band.rows));
      begin += image.end - image.begin;
      image.to += image.begin * images.rows.to_step;
      band.memory != nullptr ? plan.in_two_passes(pass, image, band) : pool_rows(pass, image);
    } while (begin != end);
  }

  const Plan& plan;
  Images images;
  PoolPass pass;
};

}  // namespace

Error pool_out(KernelContext& ctx, const PoolArguments& given, Tensor& out) {
  Call call(ctx, given.rule.name);
  if (Plan plan; prepare(call, given, out, plan)) {
    const TensorView& data = given.data;
    const PoolJob job{plan,
                      Images(ctx, data, out),
                      {given.rule.choose, ctx.isa(), data.dtype(), Access::width(data), &job.images,
                       &plan.down, &plan.across}};
    const std::ptrdiff_t cost = ctx.executor() == nullptr
                                    ? 0
                                    : cost_of(out.count() / job.shares() * width_of(data),
                                              cost_of(plan.down.window, plan.across.window));
    parallel_for<&PoolJob::run>(ctx, job, job.shares(), cost);
  }
  return call.finish();
}

Shape pool_shape(const PoolArguments& given) {
  Query query;
  Plan plan;
  Shape shape = Access::uncleared_shape();
  make_plan(query.call(), given, plan, shape);
  return query.answer(shape);
}

ScratchSize pool_scratch(const PoolArguments& given) {
  Query query;
  Plan plan;
  Shape shape = Access::uncleared_shape();
  return query.answer(make_plan(query.call(), given, plan, shape) ? scratch_of(given.data, plan)
                                                                  : ScratchSize{});
}

}  // namespace pluck::detail
