#include <pluck/cumsum.h>

#include "kernels/common/loop_nest.h"
#include "kernels/reduction/loops/running_sum.h"
#include "runtime/call.h"
#include "runtime/parallel.h"

namespace pluck {
namespace detail {
namespace {

// What one addition costs, in bytes scanned.
constexpr std::ptrdiff_t kTermCost = 16;

bool plan(Call& call, const TensorView& data, int& axis) {
  return call.input(data, kData, "data") && call.axis(axis, data.rank());
}

Role role_of_sums(Dtype terms) {
  return (bit_of(terms) & kFloatDtypes) != 0 ? exactly(terms)
                                             : make_role(kIntegerDtypes, kBuiltSums);
}

PLUCK_ALWAYS_INLINE bool accept(const CallScope& scope, const TensorView& data, int& axis,
                                Tensor& out) {
  Call call(scope);
  if (!plan(call, data, axis) ||
      !call.output(out, data.shape(), role_of_sums(data.dtype()), "out", kFirstInput)) {
    return false;
  }
  set_shape(out, data.shape());
  return true;
}

// Walks a nest over the lines of the data and the sums.
class Sums {
 public:
  Sums(const TensorView& data, int axis, const Tensor& out, const CumsumOptions& options, Isa isa)
      : first_{bytes_of(data),
               bytes_of(out),
               0,
               0,
               0,
               axis_size(data, axis),
               axis_step(data, axis),
               axis_step(out, axis),
               width_of(out),
               data.dtype(),
               options.exclusive,
               isa} {
    for (int other = data.rank() - 1; other >= 0; --other) {
      if (other != axis) {
        nest_.add_outer({data.shape()[other], {step_of(data, other), step_of(out, other)}});
      }
    }
    first_.data_line_step = nest_[0].step[0];
    first_.out_line_step = nest_[0].step[1];
    if (options.reverse) {
      first_.data += (first_.length - 1) * first_.data_step;
      first_.out += (first_.length - 1) * first_.out_step;
      first_.data_step = -first_.data_step;
      first_.out_step = -first_.out_step;
    }
  }

  std::ptrdiff_t count() const { return nest_.count(); }
  std::ptrdiff_t line_cost() const { return cost_of(first_.length, kTermCost); }

  PLUCK_NOINLINE void run(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    for (Walk walk(nest_, begin, end); walk.next_line();) {
      SumLines lines = first_;
      lines.data += walk.offset(0);
      lines.out += walk.offset(1);
      lines.count = walk.columns();
      sum_lines(lines);
    }
  }

 private:
  SumLines first_;
  LoopNest nest_;
};

}  // namespace
}  // namespace detail

using namespace detail;

Error cumsum_out(KernelContext& ctx, const TensorView& data, int axis, Output out,
                 const CumsumOptions& options) {
  CallScope scope(ctx, "cumsum");
  if (accept(scope, data, axis, *out) && data.count() != 0) {
    const Sums job(data, axis, *out, options, ctx.isa());
    parallel_for<&Sums::run>(ctx, job, job.count(), job.line_cost());
  }
  return scope.finish();
}

Shape cumsum_shape(const TensorView& data, int axis, const CumsumOptions& /*options*/) {
  Query query;
  plan(query.call(), data, axis);
  return query.answer(data.shape());
}

ScratchSize cumsum_scratch(const TensorView& data, int axis, const CumsumOptions& options) {
  return no_scratch(cumsum_shape(data, axis, options));
}

}  // namespace pluck
