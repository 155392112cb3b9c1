#include <pluck/softmax.h>

#include "kernels/common/float_bits.h"
#include "kernels/common/reduce.h"
#include "kernels/elementwise/loops/exponential.h"
#include "kernels/elementwise/quantization_check.h"
#include "kernels/reduction/load_f32.h"
#include "kernels/reduction/loops/extreme_lines.h"
#include "kernels/reduction/reduction_tuning.h"
#include "kernels/reduction/softmax_weights.h"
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

// Three passes over each line: for its peak, for its weights and their sum, and to normalize them.
class LineSoftmax {
 public:
  LineSoftmax(Isa isa, Dtype dtype, float factor, const Loop& along)
      : rule_{dtype, Order::greatest_first, false, isa},
        find_peak_(choose_extreme_loop({nullptr, 1, 0, along.size, along.step[0], nullptr, rule_})),
        factor_(factor) {}

  void operator()(const LineBlock& block) const {
    const std::ptrdiff_t step = block.along.step[1];
    for (std::ptrdiff_t line = 0; line < block.across.size; ++line) {
      const KeyRun run{block.data + line * block.across.step[0], block.along.step[0],
                       block.along.size, rule_.dtype, rule_.order};
      Byte* const out = block.out[0] + line * block.across.step[1];
      const float peak = peak_of(run);
      if (is_finite(peak)) {
        const float reciprocal = 1 / total_weight(rule_.isa, run, peak, factor_, out, step);
        scale_weights_loop(rule_.isa)(
            one_row(run.count, address_of(out), step, address_of(out), step), &reciprocal);
      } else {
        for (std::ptrdiff_t i = 0; i < run.count; ++i) store(out + i * step, kNanBits);
      }
    }
  }

 private:
  float peak_of(const KeyRun& run) const {
    std::ptrdiff_t position = 0;
    find_peak_({run.first, 1, 0, run.count, run.step, &position, rule_});
    return load_as_f32(run.at(position), run.dtype);
  }

  ExtremeRule rule_;
  ExtremeLoop find_peak_;
  float factor_;
};

void run(const KernelContext& ctx, const TensorView& data, int axis, float factor,
         const Tensor& out) {
  const Reduction lines(data, axis, &out);
  const Loop& along = lines.block().along;
  lines.run(ctx, cost_of(along.size, tuning::kSoftmaxTermCost),
            LineSoftmax(ctx.isa(), data.dtype(), factor, along));
}

}  // namespace
}  // namespace detail

using namespace detail;

Error softmax_out(KernelContext& ctx, const TensorView& data, Quantization quantization, Output out,
                  const SoftmaxOptions& options) {
  Call call(ctx, "softmax");
  SoftmaxOptions checked = options;
  if (plan(call, data, quantization, checked) &&
      call.output(*out, data.shape(), exactly(Dtype::f32), "out", kFirstInput)) {
    set_shape(*out, data.shape());
    const float factor = logit_factor(quantization.scale, checked.temperature);
    if (data.count() != 0) run(ctx, data, checked.axis, factor, *out);
  }
  return call.finish();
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
