#include <pluck/compare.h>

#include "kernels/common/exact_number.h"
#include "kernels/common/keys/threshold_keys.h"
#include "kernels/common/loop_nest.h"
#include "kernels/elementwise/loops/compare_lines.h"
#include "runtime/broadcast.h"
#include "runtime/parallel.h"

namespace pluck {
namespace detail {
namespace {

Verdicts verdicts_of(Relation relation) {
  static constexpr Verdicts kVerdicts[] = {{0, 1, 0, 0}, {1, 0, 1, 1}, {1, 0, 0, 0},
                                           {1, 1, 0, 0}, {0, 0, 1, 0}, {0, 1, 1, 0}};
  return kVerdicts[static_cast<int>(relation)];
}

bool check_relation(Call& call, Relation relation) {
  return relation <= Relation::greater_equal ||
         call.fail(Error::invalid_argument, "relation", static_cast<std::ptrdiff_t>(relation));
}

bool plan(Call& call, const TensorView& a, const TensorView& b, Relation relation, Shape& shape) {
  if (!call.input(a, kData, "a") || !call.input(b, exactly(a.dtype()), "b") ||
      !check_relation(call, relation)) {
    return false;
  }
  shape = a.shape();
  return broadcast_with(call, shape, b.shape(), "b");
}

bool plan(Call& call, const TensorView& a, double value, Relation relation) {
  return call.input(a, kData, "a") && check_relation(call, relation) &&
         (!is_nan_threshold(value) || call.fail_nan("value"));
}

struct CompareJob {
  // `b` is null if the operand at `b_first` is one element.
  static void run(const KernelContext& ctx, const TensorView& a, const TensorView* b,
                  const Byte* b_first, Verdicts verdicts, const Tensor& mask) {
    if (mask.count() == 0) return;
    CompareJob job{ctx.isa(), a, b_first, verdicts, bytes_of(mask), {}};
    for (int rank = mask.rank(), axis = rank - 1; axis >= 0; --axis) {
      job.nest.add_outer({mask.shape()[axis],
                          {step_of(mask, axis), broadcast_step(a, axis, rank),
                           b != nullptr ? broadcast_step(*b, axis, rank) : 0}});
    }
    parallel_for<&CompareJob::run_chunk>(ctx, job, mask.count(), 2 * width_of(a));
  }

  PLUCK_NOINLINE void run_chunk(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    const std::ptrdiff_t* const step = nest[0].step;
    for (Walk walk(nest, begin, end); walk.next_line();) {
      compare_line(isa,
                   {to + walk.offset(0), step[0], bytes_of(left) + walk.offset(1), step[1],
                    right + walk.offset(2), step[2], walk.columns()},
                   left.dtype(), results);
    }
  }

  Isa isa;
  const TensorView& left;
  const Byte* right;
  Verdicts results;
  Byte* to;
  LoopNest nest;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error compare_out(KernelContext& ctx, const TensorView& a, const TensorView& b, Relation relation,
                  Output mask) {
  Call call(ctx, "compare");
  Shape shape;
  if (plan(call, a, b, relation, shape) && call.output(*mask, shape, kMask, "mask")) {
    set_shape(*mask, shape);
    CompareJob::run(ctx, a, &b, bytes_of(b), verdicts_of(relation), *mask);
  }
  return call.finish();
}

Shape compare_shape(const TensorView& a, const TensorView& b, Relation relation) {
  Query query;
  Shape shape;
  plan(query.call(), a, b, relation, shape);
  return query.answer(shape);
}

ScratchSize compare_scratch(const TensorView& a, const TensorView& b, Relation relation) {
  return no_scratch(compare_shape(a, b, relation));
}

Error compare_scalar_out(KernelContext& ctx, const TensorView& a, double value, Relation relation,
                         Output mask) {
  Call call(ctx, "compare_scalar");
  if (plan(call, a, value, relation) && call.output(*mask, a.shape(), kMask, "mask")) {
    set_shape(*mask, a.shape());
    // No element lies between the value and its rounding, so only a tie needs to know which is
    // more.
    const ExactNumber number = exact_number(bit_cast<std::uint64_t>(value), Dtype::f64);
    const Rounded rounded = round_to(number, a.dtype());
    Verdicts verdicts = verdicts_of(relation);
    if (rounded.excess != 0) {
      verdicts.if_equal =
          (rounded.excess > 0) != number.negative ? verdicts.if_greater : verdicts.if_less;
    }
    CompareJob::run(ctx, a, nullptr, reinterpret_cast<const Byte*>(&rounded.bits), verdicts, *mask);
  }
  return call.finish();
}

Shape compare_scalar_shape(const TensorView& a, double value, Relation relation) {
  Query query;
  plan(query.call(), a, value, relation);
  return query.answer(a.shape());
}

ScratchSize compare_scalar_scratch(const TensorView& a, double value, Relation relation) {
  return no_scratch(compare_scalar_shape(a, value, relation));
}

}  // namespace pluck
