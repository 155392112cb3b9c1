#include <pluck/softmax.h>

#include "kernels/common/loop_nest.h"
#include "kernels/elementwise/quantization_check.h"
#include "kernels/reduction/logits.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "runtime/parallel.h"

namespace pluck {
namespace detail {
namespace {

bool plan(Call& call, const TensorView& data, Quantization quantization, SoftmaxOptions& options) {
  return call.input(data, make_role(kShortIntegers | kSingleDtypes, kBuiltData), "data") &&
         check_quantization(call, quantization, data.dtype()) &&
         call.axis(options.axis, data.rank()) &&
         check_scale(call, options.temperature, "temperature");
}

PLUCK_NOINLINE float peak_of(Isa isa, const KeyRun& run) {
  std::ptrdiff_t best = 0;
  find_extremes({run.first, 1, 0, run.count, run.step, &best, {run.dtype, run.order, false, isa}});
  return real_at(run.at(best), run.dtype);
}

struct SoftmaxJob {
  PLUCK_ALWAYS_INLINE void run_line(const Byte* from, Byte* to) const {
    const KeyRun run{from, line.step[1], line.size, dtype, Order::greatest_first};
    const float peak = peak_of(isa, run);
    if (PLUCK_UNLIKELY(!is_finite(peak))) {
      for (std::ptrdiff_t i = 0; i < run.count; ++i) store(to + i * line.step[0], kNanBits);
      return;
    }
    const float reciprocal = 1 / total_weight(isa, run, peak, factor, to, line.step[0]);
    scale_weights_loop(isa)(
        one_row(run.count, address_of(to), line.step[0], address_of(to), line.step[0]),
        &reciprocal);
  }

  PLUCK_NOINLINE void run_chunk(int /*chunk*/, std::ptrdiff_t begin, std::ptrdiff_t end) const {
    for (Walk walk(lines, begin, end); walk.next_line();) {
      for (std::ptrdiff_t i = 0; i < walk.columns(); ++i) {
        run_line(data + walk.offset(1) + i * lines[0].step[1],
                 out + walk.offset(0) + i * lines[0].step[0]);
      }
    }
  }

  Isa isa;
  Dtype dtype;
  float factor;
  const Byte* data;
  Byte* out;
  Loop line;
  LoopNest lines;
};

PLUCK_NOINLINE bool accept(const CallScope& scope, const TensorView& data,
                           Quantization quantization, SoftmaxOptions& options, Tensor& out) {
  Call call(scope);
  if (!plan(call, data, quantization, options) ||
      !call.output(out, data.shape(), exactly(Dtype::f32), "out", kFirstInput)) {
    return false;
  }
  set_shape(out, data.shape());
  return true;
}

PLUCK_NOINLINE void run(const KernelContext& ctx, const TensorView& data, int along, float factor,
                        const Tensor& out) {
  SoftmaxJob job{ctx.isa(),
                 data.dtype(),
                 factor,
                 bytes_of(data),
                 bytes_of(out),
                 {axis_size(data, along), {axis_step(out, along), axis_step(data, along)}},
                 {}};
  for (int axis = data.rank() - 1; axis >= 0; --axis) {
    if (axis != along) {
      job.lines.add_outer({data.shape()[axis], {step_of(out, axis), step_of(data, axis)}});
    }
  }
  parallel_for<&SoftmaxJob::run_chunk>(ctx, job, job.lines.count(), cost_of(job.line.size, 32));
}

}  // namespace
}  // namespace detail

using namespace detail;

Error softmax_out(KernelContext& ctx, const TensorView& data, Quantization quantization, Output out,
                  const SoftmaxOptions& options) {
  CallScope scope(ctx, "softmax");
  SoftmaxOptions checked = options;
  if (accept(scope, data, quantization, checked, *out) && data.count() != 0) {
    run(ctx, data, checked.axis, logit_factor(quantization.scale, checked.temperature), *out);
  }
  return scope.finish();
}

Shape softmax_shape(const TensorView& data, Quantization quantization,
                    const SoftmaxOptions& options) {
  Query query;
  SoftmaxOptions checked = options;
  plan(query.call(), data, quantization, checked);
  return query.answer(data.shape());
}

ScratchSize softmax_scratch(const TensorView& data, Quantization quantization,
                            const SoftmaxOptions& options) {
  return no_scratch(softmax_shape(data, quantization, options));
}

}  // namespace pluck
